//! Blind Go: a player hears the moves but does not see the board.
//!
//! Nothing is secret from one who remembers, so an engine is told the moves and plays ordinary Go.

use super::common::{self, as_in_go, check_turn, colour_of};
use crate::board::{ByColour, Colour, Points, Position};
use crate::game::{
    Action, BadOption, EarlyEnd, Game, Options, Refusal, Seat, Setting, Standing, Tried, Turn, View,
};
use crate::go::Go;
use crate::go::vertex::{self, move_of};

/// What a player who lacks full sight is shown, made from the true view.
pub(super) type Veil = fn(View) -> View;

#[derive(Clone, Debug)]
pub struct Blind {
    go: Go,
    veils: ByColour<Option<Veil>>,
    /// Which illegal move loses; 0 for none.
    limit: u32,
    illegal_moves: ByColour<u32>,
    /// How many stones the last move took.
    taken: usize,
}

impl Blind {
    pub(super) const LIMIT: Setting = Setting {
        name: "illegal_limit",
        default: "0",
        help: "which illegal move loses the game; 0 for no limit",
    };
    pub const SETTINGS: &[Setting] = &[
        Go::SIZE,
        Go::KOMI,
        Go::RULES,
        Setting { name: "blind", default: "both", help: "who cannot see the board: both, B or W" },
        Self::LIMIT,
    ];

    pub fn new(options: &Options) -> Result<Self, BadOption> {
        let who = [("both", [true, true]), ("B", [true, false]), ("W", [false, true])];
        let no_stones: Veil = |mut view| {
            view.stones.iter_mut().for_each(|(_, stones)| *stones = Points::EMPTY);
            view
        };
        let blind = options.one_of("blind", &who)?;
        Self::veiled(options, ByColour(blind.map(|is_blind| is_blind.then_some(no_stones))))
    }

    pub(super) fn veiled(
        options: &Options,
        veils: ByColour<Option<Veil>>,
    ) -> Result<Self, BadOption> {
        Ok(Self {
            go: Go::from_options(options)?,
            veils,
            limit: options.whole(Self::LIMIT.name, 0..=1000)?,
            illegal_moves: ByColour::default(),
            taken: 0,
        })
    }

    fn forfeiter(&self) -> Option<Colour> {
        let has_lost =
            |&colour: &Colour| self.limit > 0 && self.illegal_moves[colour] >= self.limit;
        Colour::BOTH.into_iter().find(has_lost)
    }

    /// Answers an illegal move without a reason. Only where such moves are counted is it an event.
    fn object(&mut self, colour: Colour) -> Result<Tried, Refusal> {
        if self.limit == 0 {
            return Err(Refusal::Illegal("try again".into()));
        }
        self.illegal_moves[colour] += 1;
        Ok(Tried::Rebuffed("illegal"))
    }
}

impl Game for Blind {
    as_in_go!();

    fn turn(&self) -> Turn {
        if self.forfeiter().is_some() { Turn::Over } else { self.go.turn() }
    }

    fn actions(&self, seat: Seat) -> Vec<Action> {
        match self.limit {
            _ if self.turn().mover() != Some(seat) => Vec::new(),
            0 => self.go.actions(seat),
            _ => vertex::moves_on(self.go.size().all()),
        }
    }

    fn attempt(&mut self, seat: Seat, action: Action) -> Result<Tried, Refusal> {
        check_turn(self.turn(), seat)?;
        match move_of(self.go.size(), action)? {
            Some(point) if self.go.objection(seat.colour(), point).is_some() => {
                self.object(seat.colour())
            }
            _ => self.force(seat, action),
        }
    }

    fn force(&mut self, seat: Seat, action: Action) -> Result<Tried, Refusal> {
        let (colour, point) = (colour_of(seat)?, move_of(self.go.size(), action)?);
        if self.forfeiter().is_some() {
            return Err(Refusal::Over);
        }
        if self.limit > 0 && point.is_some_and(|point| self.go.objection(colour, point).is_some()) {
            return self.object(colour);
        }
        let Ok(removed) = self.go.play(colour, point) else { return self.object(colour) };
        self.taken = removed.captured.len();
        Ok(Tried::Played)
    }

    fn give_turn(&mut self, seat: Seat) -> bool {
        self.forfeiter().is_none() && self.go.give_turn(seat)
    }

    fn place(&mut self, position: &Position, to_move: Seat) -> bool {
        let placed = self.go.place(position, to_move);
        if placed {
            (self.illegal_moves, self.taken) = (ByColour::default(), 0);
        }
        placed
    }

    fn early_end(&self) -> Option<EarlyEnd> {
        self.forfeiter().map(|_| EarlyEnd::IllegalMoves)
    }

    fn standing(&self) -> Standing {
        self.standing_without(Points::EMPTY)
    }

    fn standing_without(&self, dead: Points) -> Standing {
        let counted = self.go.standing_without(dead);
        self.forfeiter().map_or(counted, |loser| Standing {
            winners: [Seat::from(!loser)].into_iter().collect(),
            ..counted
        })
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        let last = self.go.moves().last().map(|last| vertex::move_name(last.point.into()));
        let view = self.go.view(viewer).with("last_move", last).with("last_took", self.taken);
        let view = view.with("illegal_moves", common::json_pair(self.illegal_moves));
        match viewer.and_then(|seat| self.veils[seat.colour()]) {
            Some(veil) if self.turn() != Turn::Over => veil(View { score: None, ..view }),
            _ => view,
        }
    }
}
