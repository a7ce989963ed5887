//! Life and death: the solver, the judge of dead stones, and their commands.

mod commands;
mod counting;
mod generated;
mod minimax;
mod shapes;

use yose::internals::board::{Point, Points, Position, Size};

fn at(name: &str) -> Point {
    name.parse().unwrap()
}

fn points(names: &str) -> Points {
    names.split_whitespace().map(at).collect()
}

/// A board of 19 lines with these rows in its bottom left corner.
fn corner(rows: &str) -> Position {
    let (part, mut board) = (rows.parse::<Position>().unwrap(), Position::new(Size::square(19)));
    part.occupied().iter().for_each(|point| board.put(point, part.at(point)));
    board
}
