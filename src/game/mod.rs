//! The contract that every game keeps, and all that referees, records and fronts know of one.
//!
//! A game says which seats may act, what a seat may *try* given what it knows, what a try does,
//! and how each seat stands. A seat is not a colour: rengo has four for two colours, and one seat
//! may act many times running, which is how a turn with a huge choice is spelt as small actions.
//! Chance is one more mover. There is no undo: keep a copy, or replay.

mod known;
mod options;
mod rulebook;
mod seat;
mod view;

pub use known::Known;
pub use options::{BadOption, Options, Setting};
pub(crate) use rulebook::say;
pub use rulebook::{Language, Section};
pub use seat::{Seat, Seats};
pub use view::View;

use crate::board::{ByColour, Colour, Points, Position};
use crate::random::Random;
use std::any::Any;
use std::time::Duration;

/// Something a seat may try, or an outcome of chance. Only its game knows what the number means,
/// but it means the same throughout that game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Action(pub u16);

impl Action {
    /// Passing, in every game that has it.
    pub const PASS: Self = Self(0);
}

/// Who acts next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// Any of these seats. There are several only in a secret phase, where order does not matter.
    Seats(Seats),
    /// A die or a card is due: [`Seat::CHANCE`] acts, by [`Game::odds`].
    Chance,
    Over,
}

impl Turn {
    pub fn of(seat: Seat) -> Self {
        Self::Seats(Seats::from_iter([seat]))
    }

    /// The first of those who may act, be it chance.
    pub fn mover(self) -> Option<Seat> {
        match self {
            Self::Seats(seats) => seats.iter().next(),
            Self::Chance => Some(Seat::CHANCE),
            Self::Over => None,
        }
    }
}

/// What became of a try that the referee took. Both are events of the game, and both are recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tried {
    Played,
    /// Something hidden from the mover stopped it; this is what the mover is told.
    Rebuffed(&'static str),
}

/// Why the referee would not take a try. The game is unchanged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the game is over")]
    Over,
    #[error("out of turn")]
    OutOfTurn,
    /// Against the rules, for this reason.
    #[error("illegal move: {0}")]
    Illegal(String),
}

/// Text that names no action of this game, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadAction(pub String);

/// The result if the game were counted now, with every stone alive. Once it is over, the result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    /// The lead of the first seat's side, with komi and bonuses; 0 in a game without points.
    pub score: f64,
    /// No seat, in a draw.
    pub winners: Seats,
}

impl Standing {
    /// A game of two seats, decided by the first one's lead.
    pub fn by_score(score: f64) -> Self {
        let winner = (score != 0.0).then_some(Seat(u8::from(score < 0.0)));
        Self { score, winners: winner.into_iter().collect() }
    }

    /// 1 for a win, 0 for a loss and a half for a draw.
    pub fn payoff(&self, seat: Seat) -> f64 {
        if self.winners.is_empty() { 0.5 } else { f64::from(self.winners.contains(seat)) }
    }
}

/// The named parts of each colour's score.
pub type CountRows = Vec<(&'static str, ByColour<f64>)>;

/// What has decided a game of Go, so that its points do not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EarlyEnd {
    Time,
    /// The loser has tried too many illegal moves.
    IllegalMoves,
    /// All the other sides have resigned.
    Resignation,
    /// The winner has captured enough stones.
    Capture,
    /// The loser has no legal move, and may not pass.
    NoMove,
}

/// A game in progress, as its referee sees it.
pub trait Game: Any + Send + Sync + Duplicate {
    /// The names of the seats, in the order of their numbers.
    fn seats(&self) -> &[&'static str] {
        &["B", "W"]
    }

    /// The seats that win or lose with `seat`, itself included.
    fn partners(&self, seat: Seat) -> Seats {
        Seats::from_iter([seat])
    }

    /// The seat that a client means by a colour: the next to play it.
    fn seat_for(&self, colour: Colour) -> Seat {
        colour.into()
    }

    fn turn(&self) -> Turn;

    /// What `seat` may try, given only what it knows. Nothing if it is not to act.
    fn actions(&self, seat: Seat) -> Vec<Action>;

    /// The outcomes of chance and their probabilities, while chance is to act.
    fn odds(&self) -> Vec<(Action, f64)> {
        Vec::new()
    }

    /// The referee's strict move: it takes what [`actions`](Self::actions) or
    /// [`odds`](Self::odds) lists, and refuses all else.
    fn attempt(&mut self, seat: Seat, action: Action) -> Result<Tried, Refusal>;

    /// The lenient move, for clients and records that are their own authority: where the game can
    /// make sense of it, an action out of turn, after the end, or against ko or suicide rules.
    fn force(&mut self, seat: Seat, action: Action) -> Result<Tried, Refusal> {
        self.attempt(seat, action)
    }

    /// Gives `seat` the turn, reopening a finished game, as clients do when they ask for a move
    /// or for analysis. False, with no change, where the game cannot make sense of that.
    fn give_turn(&mut self, seat: Seat) -> bool {
        matches!(self.turn(), Turn::Seats(seats) if seats.contains(seat))
    }

    /// Tells the game how long `seat` thought, before the try that it thought about.
    fn spend(&mut self, _seat: Seat, _elapsed: Duration) {}

    /// The time that `seat` has left, in a game whose own rules keep a clock.
    fn time_left(&self, _seat: Seat) -> Option<Duration> {
        None
    }

    /// Replaces the board, with `to_move` to act and no history. False, with no change, in a game
    /// that is not played with Go stones.
    fn place(&mut self, position: &Position, to_move: Seat) -> bool {
        self.base_mut().is_some_and(|base| base.place(position, to_move))
    }

    fn standing(&self) -> Standing;

    /// What has ended a variant of Go, if not passes.
    fn early_end(&self) -> Option<EarlyEnd> {
        None
    }

    /// The result once the stones on `dead` are agreed dead, in a game that takes them off.
    fn standing_without(&self, _dead: Points) -> Standing {
        self.standing()
    }

    /// In a variant that does not count as Go does, the points that each colour owns and the rows
    /// that add up to [that result](Self::standing_without).
    fn own_count(&self, _dead: Points) -> Option<(ByColour<Points>, CountRows)> {
        None
    }

    /// [`place`](Self::place) for a diagram whose rows are parted by `/`, and which may show other
    /// pieces than Go's.
    fn load_diagram(&mut self, diagram: &str, to_move: Seat) -> Result<(), String> {
        let position = diagram.parse::<Position>().map_err(|bad| bad.to_string())?;
        self.place(&position, to_move).then_some(()).ok_or("this game takes no diagram".into())
    }

    /// Starts again with these Black stones as a handicap. False in a game that has none.
    fn take_handicap(&mut self, stones: Points) -> bool {
        self.base_mut().is_some_and(|base| base.take_handicap(stones))
    }

    /// Reads an action as GTP spells it, such as `D4`, `pass`, `bid 7` or `h3e3`.
    fn parse_action(&self, text: &str) -> Result<Action, BadAction>;

    fn action_name(&self, action: Action) -> String;

    /// What `viewer` may see, or everything if there is none.
    fn view(&self, viewer: Option<Seat>) -> View;

    /// The game's own answer to [`perft`](Self::perft), if it counts faster or by other rules.
    fn count_plies(&self, _depth: u32, _give_up: &mut dyn FnMut() -> bool) -> Option<Option<u64>> {
        None
    }

    /// What `seat` is told of the last try, where that is not simply the action itself.
    fn observation(&self, _seat: Seat) -> Option<String> {
        None
    }

    /// Whether a seat must be told [observations](Self::observation) in place of the actions.
    fn has_secrets(&self) -> bool {
        false
    }

    /// In a game [redacted](Self::redact) for one seat, takes that seat's observation of a try by
    /// `mover`. The game becomes what redacting the referee's would give.
    fn hear(&mut self, _mover: Seat, _observation: &str) -> Result<(), BadAction> {
        Err(BadAction("this game hides nothing".into()))
    }

    /// Wipes all that `seat` cannot know. Two games that look alike to it become equal.
    fn redact(&mut self, _seat: Seat) {}

    /// Fills in what [`redact`](Self::redact) wiped, at random but true to every observation.
    fn imagine(&mut self, _random: &mut Random) {}

    /// The game that this one adds its rules to, if it shows that game's state to all.
    fn base(&self) -> Option<&dyn Game> {
        None
    }

    fn base_mut(&mut self) -> Option<&mut dyn Game> {
        None
    }
}

impl dyn Game {
    /// This game as a `G`, if it is one or is built on one.
    pub fn part<G: Game>(&self) -> Option<&G> {
        (self as &dyn Any).downcast_ref().or_else(|| self.base()?.part())
    }

    pub fn part_mut<G: Game>(&mut self) -> Option<&mut G> {
        if (self as &dyn Any).is::<G>() {
            (self as &mut dyn Any).downcast_mut()
        } else {
            self.base_mut()?.part_mut()
        }
    }

    pub fn seat_name(&self, seat: Seat) -> &'static str {
        if seat == Seat::CHANCE { "chance" } else { self.seats()[seat.index()] }
    }

    /// Reads a seat's name in any case; also `black`, `white` and `chance`.
    pub fn parse_seat(&self, text: &str) -> Option<Seat> {
        if let Some(colour) = Colour::parse(text) {
            return Some(self.seat_for(colour));
        }
        let found = self.seats().iter().position(|seat| seat.eq_ignore_ascii_case(text));
        let chance = text.eq_ignore_ascii_case("chance").then_some(Seat::CHANCE);
        found.map(|index| Seat(index as u8)).or(chance)
    }

    /// The first mover and its choices, be it a seat or chance; none at the end.
    pub fn choices(&self) -> Option<(Seat, Vec<Action>)> {
        Some(match self.turn().mover()? {
            Seat::CHANCE => (Seat::CHANCE, self.odds().iter().map(|odds| odds.0).collect()),
            seat => (seat, self.actions(seat)),
        })
    }

    /// The number of action sequences of length `depth`, or none if `give_up` said so on the way.
    pub fn perft(&self, depth: u32, give_up: &mut dyn FnMut() -> bool) -> Option<u64> {
        if let Some(count) = self.count_plies(depth, give_up) {
            return count;
        }
        if depth == 0 {
            return Some(1);
        }
        let Some((seat, actions)) = self.choices() else { return Some(0) };
        if depth == 1 {
            return Some(actions.len() as u64);
        }
        actions.into_iter().try_fold(0, |count, action| {
            let mut next = self.duplicate();
            next.attempt(seat, action).expect("a listed action is taken");
            if give_up() { None } else { Some(count + next.perft(depth - 1, give_up)?) }
        })
    }
}

/// Copying a game behind `dyn`. Deriving `Clone` provides it.
pub trait Duplicate {
    fn duplicate(&self) -> Box<dyn Game>;
}

impl<G: Game + Clone> Duplicate for G {
    fn duplicate(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Game> {
    fn clone(&self) -> Self {
        (**self).duplicate()
    }
}
