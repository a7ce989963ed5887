//! What the variants share: the common rules, and leaning on Go.

use crate::board::{Bitboard, ByColour, Colour, Points, Position, Size};
use crate::game::{Action, BadOption, Options, Refusal, Seat, Turn, View};
use crate::go::vertex::parse_points;
use crate::go::{Compensation, Go, Rules};
use serde_json::{Value, json};

/// Area scoring and positional superko, without suicide or anything for a handicap.
pub const RULES: Rules = Rules { compensation: Compensation::None, ..Rules::CHINESE };

/// Writes the named methods of `Game` as those of the field `go`, and makes that the base.
macro_rules! as_in_go {
    ($($method:ident),*) => {
        fn base(&self) -> Option<&dyn $crate::game::Game> {
            Some(&self.go)
        }
        fn base_mut(&mut self) -> Option<&mut dyn $crate::game::Game> {
            Some(&mut self.go)
        }
        fn parse_action(&self, text: &str) -> Result<Action, $crate::game::BadAction> {
            self.go.parse_action(text)
        }
        fn action_name(&self, action: Action) -> String {
            self.go.action_name(action)
        }
        $(as_in_go!(@ $method);)*
    };
    (@ turn) => {
        fn turn(&self) -> $crate::game::Turn {
            self.go.turn()
        }
    };
    (@ actions) => {
        fn actions(&self, seat: Seat) -> Vec<Action> {
            if self.turn().mover() == Some(seat) { self.go.actions(seat) } else { Vec::new() }
        }
    };
    (@ attempt) => {
        fn attempt(&mut self, seat: Seat, action: Action) -> Result<Tried, Refusal> {
            $crate::go::variants::common::check_turn(self.turn(), seat)?;
            self.go.attempt(seat, action)
        }
    };
    (@ give_turn) => {
        fn give_turn(&mut self, seat: Seat) -> bool {
            self.go.give_turn(seat)
        }
    };
}
pub(super) use as_in_go;

/// An empty board under the common rules, with the options `size` and `komi`.
pub fn empty_board(options: &Options) -> Result<Go, BadOption> {
    Ok(Go::new(options.get("size")?, RULES, options.number("komi")?))
}

pub fn json_points(points: Points) -> Value {
    points.iter().map(|point| point.to_string()).collect()
}

pub fn json_pair<T: Into<Value>>(ByColour([black, white]): ByColour<T>) -> Value {
    json!({"B": black.into(), "W": white.into()})
}

pub fn check_turn(turn: Turn, seat: Seat) -> Result<(), Refusal> {
    match turn {
        Turn::Over => Err(Refusal::Over),
        Turn::Chance if seat == Seat::CHANCE => Ok(()),
        Turn::Seats(seats) if seats.contains(seat) => Ok(()),
        _ => Err(Refusal::OutOfTurn),
    }
}

/// The colour of a seat in a game of two.
pub fn colour_of(seat: Seat) -> Result<Colour, Refusal> {
    Colour::BOTH.get(seat.index()).copied().ok_or(Refusal::OutOfTurn)
}

/// Those of `stones` whose chains touch none of `empty`.
#[inline]
pub fn smothered<const W: usize>(stones: Bitboard<W>, empty: Bitboard<W>) -> Bitboard<W> {
    stones - (stones & empty.neighbours()).flood(stones)
}

/// Black's area less White's, with every stone alive.
pub fn area_lead(position: &Position) -> f64 {
    position.area(Colour::Black).len() as f64 - position.area(Colour::White).len() as f64
}

/// A board with set-up stones, given as a list for each colour.
pub fn set_up(size: Size, stones: [&str; 2]) -> Position {
    let mut position = Position::new(size);
    for (colour, list) in Colour::BOTH.into_iter().zip(stones) {
        position.fill(parse_points(size, list).expect("set-up stones fit"), Some(colour));
    }
    position
}

/// Whether this move only repeats a set-up stone before play has begun, as a GUI does when it
/// sends the starting position stone by stone.
pub fn repeats_set_up(go: &Go, seat: Seat, action: Action) -> bool {
    let is_there = |point| colour_of(seat).is_ok_and(|own| go.start().stones(own).contains(point));
    go.moves().is_empty() && action.point().is_some_and(is_there)
}

/// A view of a board of two colours.
pub fn view_of(position: &Position, komi: f64, score: Option<f64>) -> View {
    let stones = Colour::BOTH.map(|colour| (colour.letter(), position.stones(colour))).into();
    View { size: position.size(), komi, stones, score, details: serde_json::Map::new() }
}

impl View {
    pub(super) fn with(mut self, name: &str, detail: impl Into<Value>) -> Self {
        self.details.insert(name.to_owned(), detail.into());
        self
    }
}
