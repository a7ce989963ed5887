//! Points, sets of points and boards. Nothing here knows a rule set.
//!
//! [`Position`] is the plain board, two bitboards that anyone may copy and play on.
//! [`FastBoard`] is the search's.

mod bitboard;
mod colour;
mod fast;
mod grid;
mod ladder;
mod lead;
mod point;
mod position;
mod size;
mod tuned;

pub(crate) use bitboard::in_size_class;
pub use bitboard::{Bitboard, LARGE, MEDIUM, Points, SMALL};
pub use colour::{ByColour, Colour};
pub use fast::{EDGE, EMPTY, FastBoard, NOWHERE, stone};
pub use grid::{Grid, Links};
pub use lead::BlackLead;
pub use point::Point;
pub use position::{Position, Removed};
pub use size::{BadSize, Size};
pub use tuned::tuned;
