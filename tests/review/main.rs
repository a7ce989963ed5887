//! The whole board's temperature, reviews of games, and play with a net beside the endgame module.

mod command;
mod judging;
mod net;

use yose::internals::board::{Colour, Position};
use yose::internals::engine::record::point_name;

/// A gote of 3 at B9, and Black's sente of 3 at H1. Black gets both by playing H1 first.
const BOARD: &str =
    "O.OOOXXXX/OXXXXXXXX/OXXXXX.X./OXXXXXXXX/OOOOXXXXX/OOOOOOOOX/.O.OOOOOX/OOOOOOOOX/OXXXX.X.X";
/// Black takes the gote first, which loses 3 points.
const MISTAKE: &str = ";B[ba];W[hi];B[];W[]";

/// A game from [`BOARD`], with more properties in its root.
fn game(root: &str, moves: &str) -> String {
    let board: Position = BOARD.parse().unwrap();
    let [black, white] = Colour::BOTH.map(|colour| {
        let points = board.stones(colour).iter();
        points.map(|point| format!("[{}]", point_name(board.size(), point))).collect::<String>()
    });
    format!("(;SZ[9]{root}AB{black}AW{white}PL[B]{moves})")
}
