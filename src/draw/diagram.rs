//! Any game as plain text, with nothing hidden. A diagram of Go can be read back.

use crate::board::Point;
use crate::game::{Game, View};
use crate::tabletop::Tabletop;

/// The character for the stone at `point`: `X`, `O`, the initial of another kind, or a dot.
pub fn symbol(view: &View, point: Point) -> char {
    match view.stones.iter().find(|stones| stones.1.contains(point)).map(|stones| stones.0) {
        Some("B") => 'X',
        Some("W") => 'O',
        name => name.and_then(|name| name.chars().next()).unwrap_or('.'),
    }
}

/// The board, and a line that says who is to move.
pub fn diagram(game: &dyn Game) -> String {
    let turn = game.turn().mover().map(|seat| format!("{} to move", game.seat_name(seat)));
    let turn = turn.unwrap_or("game over".into());
    if let Some(game) = game.part::<Tabletop>() {
        return format!("{}\n{turn}; fen {}", game.picture(None, false), game.fen());
    }
    let view = game.view(None);
    let columns = 0..view.size.width();
    let letters: String = columns.clone().flat_map(|at| [' ', Point::column_letter(at)]).collect();
    let row = |row| {
        let points = columns.clone().flat_map(|at| [' ', symbol(&view, Point::new(at, row))]);
        format!("{:2}{} {}\n", row + 1, points.collect::<String>(), row + 1)
    };
    let rows: String = (0..view.size.height()).rev().map(row).collect();
    let details = view.details.iter().map(|(name, value)| format!("; {name} {value}"));
    let details = details.collect::<String>().replace(['"', '{', '}'], "");
    format!("  {letters}\n{rows}  {letters}\n{turn}; komi {}{details}", view.komi)
}
