//! What the variants share: the common rules, reading options and actions, and leaning on Go.

use crate::board::{Bitboard, ByColour, Colour, Point, Points, Position, Size};
use crate::game::{Action, BadAction, BadOption, Options, Refusal, Seat, Turn, View};
use crate::go::{Compensation, Go, Rules};
use crate::text::excerpt;
use serde_json::{Value, json};
use std::ops::RangeInclusive;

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

pub fn bad_option(name: &'static str, cause: impl Into<String>) -> BadOption {
    BadOption::Value { name, cause: cause.into() }
}

/// The value of an option that is a whole number in `range`.
pub fn whole(
    options: &Options,
    name: &'static str,
    range: RangeInclusive<u32>,
) -> Result<u32, BadOption> {
    let text = options.text(name);
    text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (least, most, text) = (range.start(), range.end(), excerpt(text));
        bad_option(name, format!("{text:?} is not a whole number from {least} to {most}"))
    })
}

/// The meaning of an option that is one of a few words.
pub fn one_of<T: Copy>(
    options: &Options,
    name: &'static str,
    words: &[(&str, T)],
) -> Result<T, BadOption> {
    let text = options.text(name);
    words.iter().find(|word| word.0.eq_ignore_ascii_case(text)).map(|word| word.1).ok_or_else(
        || {
            let valid: Vec<_> = words.iter().map(|word| word.0).collect();
            bad_option(name, format!("{:?} is not one of {}", excerpt(text), valid.join(", ")))
        },
    )
}

pub fn flag(options: &Options, name: &'static str) -> Result<bool, BadOption> {
    one_of(options, name, &[("true", true), ("false", false)])
}

/// The items of a list, parted by commas or spaces. `none` is the empty list.
pub fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ' ']).filter(|item| !item.is_empty() && !item.eq_ignore_ascii_case("none"))
}

pub fn parse_point(size: Size, text: &str) -> Result<Point, BadAction> {
    match text.parse::<Point>() {
        Ok(point) if size.contains(point) => Ok(point),
        Ok(point) => Err(BadAction(format!("illegal move: {point} is off the board"))),
        Err(bad) => Err(BadAction(bad.to_string())),
    }
}

pub fn parse_points(size: Size, list: &str) -> Result<Points, BadAction> {
    items(list).map(|item| parse_point(size, item)).collect()
}

/// Reads a vertex or `pass`.
pub fn parse_move(size: Size, text: &str) -> Result<Action, BadAction> {
    if text.eq_ignore_ascii_case("pass") {
        return Ok(Action::PASS);
    }
    parse_point(size, text).map(Action::from)
}

pub fn move_name(action: Action) -> String {
    action.point().map_or_else(|| "pass".into(), |point| point.to_string())
}

/// The point of an action that must be a stone on this board or, with no point, a pass.
pub fn move_of(size: Size, action: Action) -> Result<Option<Point>, Refusal> {
    match action.point() {
        Some(point) if !size.contains(point) => Err(illegal(point, "is off the board")),
        None if action != Action::PASS => Err(Refusal::Illegal("not a move of this game".into())),
        point => Ok(point),
    }
}

/// A stone on each of `points`, and a pass.
pub fn moves_on(points: Points) -> Vec<Action> {
    points.iter().map(Action::from).chain([Action::PASS]).collect()
}

/// The points as a list that [`parse_points`] reads.
pub fn list(points: Points) -> String {
    points.iter().map(|point| point.to_string()).collect::<Vec<_>>().join(",")
}

pub fn json_points(points: Points) -> Value {
    points.iter().map(|point| point.to_string()).collect()
}

pub fn json_pair<T: Into<Value>>(ByColour([black, white]): ByColour<T>) -> Value {
    json!({"B": black.into(), "W": white.into()})
}

pub fn illegal(point: Point, objection: &str) -> Refusal {
    Refusal::Illegal(format!("{point} {objection}"))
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

/// The board with the stones on `dead` taken off.
pub fn without(position: &Position, dead: Points) -> Position {
    let mut board = *position;
    board.fill(dead & board.occupied(), None);
    board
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
