//! Capture Go: the first to capture enough stones wins, and so does the last to have a move.

use super::common::{self, as_in_go, check_turn};
use crate::board::Colour;
use crate::game::{
    Action, BadOption, EarlyEnd, Game, Options, Refusal, Seat, Setting, Standing, Tried, Turn, View,
};
use crate::go::{Go, Rules};

#[derive(Clone, Debug)]
pub struct Capture {
    go: Go,
    pub target: u32,
    pub may_pass: bool,
}

impl Capture {
    pub const SETTINGS: &[Setting] = &[
        Setting { default: "9", ..Go::SIZE },
        Setting { name: "target", default: "1", help: "how many stones to capture, in all" },
        Setting { name: "pass", default: "false", help: "whether passing is allowed" },
    ];

    pub fn new(options: &Options) -> Result<Self, BadOption> {
        Ok(Self {
            go: Go::new(options.get("size")?, Rules { agreed_dead: false, ..common::RULES }, 0.0),
            target: options.whole("target", 1..=1000)?,
            may_pass: options.flag("pass")?,
        })
    }

    fn captor(&self) -> Option<Colour> {
        Colour::BOTH.into_iter().find(|&colour| self.go.prisoners(colour) >= self.target)
    }

    fn winner(&self) -> Option<Colour> {
        let mover = self.go.to_move();
        let is_legal = |point| self.go.objection(mover, point).is_none();
        let is_stuck = || !self.may_pass && !self.go.position().empty().iter().any(is_legal);
        self.captor().or_else(|| is_stuck().then_some(!mover))
    }
}

impl Game for Capture {
    as_in_go!();

    fn turn(&self) -> Turn {
        if self.winner().is_some() { Turn::Over } else { self.go.turn() }
    }

    fn actions(&self, seat: Seat) -> Vec<Action> {
        let mut actions = if self.captor().is_some() { Vec::new() } else { self.go.actions(seat) };
        actions.retain(|&action| self.may_pass || action != Action::PASS);
        actions
    }

    fn attempt(&mut self, seat: Seat, action: Action) -> Result<Tried, Refusal> {
        check_turn(self.turn(), seat)?;
        if action == Action::PASS && !self.may_pass {
            return Err(Refusal::Illegal("there is no passing in Capture Go".into()));
        }
        self.go.attempt(seat, action)
    }

    fn force(&mut self, seat: Seat, action: Action) -> Result<Tried, Refusal> {
        // A GUI ends every game with passes. They must not undo the result.
        match (self.winner(), action) {
            (Some(_), Action::PASS) => Ok(Tried::Played),
            (Some(_), _) if self.captor().is_some() => Err(Refusal::Over),
            _ => self.go.force(seat, action),
        }
    }

    fn give_turn(&mut self, seat: Seat) -> bool {
        let mut given = self.clone();
        let can = self.winner().is_none() && given.go.give_turn(seat) && given.winner().is_none();
        if can {
            *self = given;
        }
        can
    }

    fn early_end(&self) -> Option<EarlyEnd> {
        let how = if self.captor().is_some() { EarlyEnd::Capture } else { EarlyEnd::NoMove };
        self.winner().map(|_| how)
    }

    /// The score is the difference in captures.
    fn standing(&self) -> Standing {
        let [black, white] = Colour::BOTH.map(|colour| f64::from(self.go.prisoners(colour)));
        let counted = Standing::by_score(black - white);
        let decided =
            |winner| Standing { winners: [Seat::from(winner)].into_iter().collect(), ..counted };
        self.winner().map_or(counted, decided)
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        View { score: Some(self.standing().score), komi: 0.0, ..self.go.view(viewer) }
            .with("target", self.target)
    }
}
