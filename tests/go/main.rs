//! The board, the rules of Go, the search and the engine's play.

mod fast_board;
mod life;
mod play;
mod playouts;
mod rules;
mod search;

use yose::internals::board::{Colour, Point, Points, Position};
use yose::internals::go::{Go, Rules};

fn at(name: &str) -> Point {
    name.parse().unwrap()
}

fn points(names: &str) -> Points {
    names.split_whitespace().map(at).collect()
}

fn diagram(rows: &str) -> Position {
    rows.parse().unwrap()
}

fn game(rows: &str, to_move: Colour, rules: Rules, komi: f64) -> Go {
    Go::from_position(diagram(rows), to_move, rules, komi)
}

/// Plays legal moves in turn.
fn play(go: &mut Go, moves: &str) {
    use yose::internals::game::Game;
    for name in moves.split_whitespace() {
        let action = go.parse_action(name).unwrap();
        go.attempt(go.to_move().into(), action).unwrap();
    }
}
