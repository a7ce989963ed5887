//! Paper-and-pencil Go: nothing is erased, so a surrounded chain is marked and its points close.
//!
//! Go's own board serves. A marked chain comes off it, which makes its points liberties for good.
//! Only the chains that surrounded it touch those points, so Go's count gives them to the right side.

use super::common::{self, as_in_go, check_turn, colour_of};
use crate::board::{Points, Position};
use crate::game::{
    Action, BadOption, Game, Options, Refusal, Seat, Setting, Standing, Tried, View,
};
use crate::go::Go;
use crate::go::vertex::{self, illegal, move_of};

#[derive(Clone, Debug)]
pub struct Paper {
    go: Go,
    marked: Points,
}

impl Paper {
    pub const SETTINGS: &[Setting] = &[Go::SIZE, Go::KOMI];

    pub fn new(options: &Options) -> Result<Self, BadOption> {
        Ok(Self { go: common::empty_board(options)?, marked: Points::EMPTY })
    }

    pub fn marked(&self) -> Points {
        self.marked
    }
}

impl Game for Paper {
    as_in_go!(turn, give_turn);

    fn actions(&self, seat: Seat) -> Vec<Action> {
        if self.turn().mover() != Some(seat) {
            return Vec::new();
        }
        vertex::moves_on(self.go.position().empty() - self.marked)
    }

    fn attempt(&mut self, seat: Seat, action: Action) -> Result<Tried, Refusal> {
        check_turn(self.turn(), seat)?;
        self.force(seat, action)
    }

    fn force(&mut self, seat: Seat, action: Action) -> Result<Tried, Refusal> {
        let point = move_of(self.go.size(), action)?;
        if let Some(point) = point.filter(|&point| self.marked.contains(point)) {
            return Err(illegal(point, "is marked"));
        }
        let removed = self.go.play(colour_of(seat)?, point)?;
        self.marked |= removed.captured | removed.suicided;
        Ok(Tried::Played)
    }

    fn place(&mut self, position: &Position, to_move: Seat) -> bool {
        let placed = self.go.place(position, to_move);
        if placed {
            self.marked = Points::EMPTY;
        }
        placed
    }

    fn standing(&self) -> Standing {
        self.go.standing()
    }

    /// A chain beside a marked point cannot die, whatever the players agree.
    fn standing_without(&self, dead: Points) -> Standing {
        let board = self.go.position();
        let immortal = board.chains().filter(|(_, chain)| chain.neighbours().meets(self.marked));
        self.go.standing_without(immortal.fold(dead, |dead, (_, chain)| dead - chain))
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        self.go.view(viewer).with("marked", common::json_points(self.marked))
    }
}
