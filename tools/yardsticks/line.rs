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
        let mut scene = self.scene_after(self.len());
        if scene.passes >= 2 || !self.has_history {
            scene.resume();
            scene.boards[0].ko = None;
        }
        scene.to_move = self.to_move;
        scene
    }

    fn scene_after(&self, moves: usize) -> NetPosition {
        let mut scene =
            NetPosition::new(Position::new(SIZE), Colour::Black, Rules::JAPANESE, self.komi);
        for &(colour, action) in &self.moves[..moves] {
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

    /// A record in which the first `skipped` moves are set up, and their prisoners are in the komi.
    pub fn sgf(&self, skipped: usize) -> String {
        let letters = |at: Point| point_name(SIZE, at);
        let start = self.scene_after(skipped);
        let stones = |colour| start.position().stones(colour);
        let komi = start.area_komi - stones(Colour::Black).len() as f32
            + stones(Colour::White).len() as f32;
        let mut text = format!("(;SZ[19]RU[Japanese]KM[{komi}]");
        for colour in Colour::BOTH.into_iter().filter(|&colour| !stones(colour).is_empty()) {
            text += &format!("A{}", colour.letter());
            text.extend(stones(colour).iter().map(|point| format!("[{}]", letters(point))));
        }
        for &(colour, action) in &self.moves[skipped..] {
            text += &format!(";{}[{}]", colour.letter(), action.map(letters).unwrap_or_default());
        }
        text + ")"
    }
}
