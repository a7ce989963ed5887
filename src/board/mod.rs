//! Points, sets of points and boards. Nothing here knows a rule set.
//!
//! [`Position`] is the plain board, two bitboards that anyone may copy and play on.

mod bitboard;
mod colour;
mod point;
mod position;
mod size;

pub use bitboard::{Bitboard, LARGE, MEDIUM, Points, SMALL};
pub use colour::{ByColour, Colour};
pub use point::{BadVertex, Point};
pub use position::{BadDiagram, Occupied, Position, Removed};
pub use size::{BadSize, Size};
