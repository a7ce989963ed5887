//! A line of play from the empty board under Japanese rules, as the judge and engines are told it.

use crate::games::Game;
use std::fmt::Write;
use yose::internals::board::{Colour, Point, Position, Size};
use yose::internals::engine::record::point_name;
use yose::internals::go::Rules;
use yose::internals::net::NetPosition;
use yose::internals::random::scatter;

const SIZE: Size = Size::square(19);

/// A stone or a pass.
pub type Action = Option<Point>;

pub fn name(action: Action) -> String {
    action.map_or("pass".into(), |point| point.to_string())
}

pub fn action(name: &str) -> Result<Action, String> {
    let is_pass = name.eq_ignore_ascii_case("pass");
    if is_pass {
        Ok(None)
    } else {
        name.parse().map(Some).map_err(|_| format!("{name:?} is no move"))
    }
}

#[derive(Clone)]
pub struct Line {
    pub komi: f32,
    pub to_move: Colour,
    moves: Vec<(Colour, Action)>,
    /// Whether the judge is shown the last moves.
    has_history: bool,
}

impl Line {
    /// The first so many moves of a game.
    pub fn of(game: &Game, moves: usize) -> Self {
        let empty =
            Self { komi: game.komi, to_move: Colour::Black, moves: Vec::new(), has_history: true };
        game.moves[..moves].iter().fold(empty, |line, &point| line.after(Some(point)))
    }

    pub fn len(&self) -> usize {
        self.moves.len()
    }

    pub fn after(mut self, action: Action) -> Self {
        self.moves.push((self.to_move, action));
        Self { to_move: !self.to_move, ..self }
    }

    /// The same board with no history.
    pub fn bare(&self, to_move: Colour) -> Self {
        Self { to_move, has_history: false, ..self.clone() }
    }

    pub fn scene(&self) -> NetPosition {
        let mut scene = self.played();
        if scene.passes >= 2 || !self.has_history {
            scene.resume();
            scene.boards[0].ko = None;
        }
        scene.to_move = self.to_move;
        scene
    }

    fn played(&self) -> NetPosition {
        let mut scene =
            NetPosition::new(Position::new(SIZE), Colour::Black, Rules::JAPANESE, self.komi);
        for &(colour, action) in &self.moves {
            scene.to_move = colour;
            scene.play(action);
        }
        scene
    }

    /// It names a stored verdict, so it depends on nothing that the engine may change.
    pub fn key(&self) -> u64 {
        let text = format!("{}{} {}", self.gtp(), self.to_move.letter(), self.has_history);
        text.bytes().fold(0, |key, byte| scatter(key ^ u64::from(byte)))
    }

    pub fn gtp(&self) -> String {
        let mut text = format!("boardsize 19\nkata-set-rules japanese\nkomi {}\n", self.komi);
        for &(colour, action) in &self.moves {
            writeln!(text, "play {} {}", colour.letter(), name(action)).expect("it is a string");
        }
        text
    }

    pub fn sgf(&self) -> String {
        let letters = |at: Point| point_name(SIZE, at);
        let mut text = format!("(;SZ[19]RU[Japanese]KM[{}]", self.komi);
        for &(colour, action) in &self.moves {
            text += &format!(";{}[{}]", colour.letter(), action.map(letters).unwrap_or_default());
        }
        text + ")"
    }
}
