//! The orientations in which a net may be shown a board.

use crate::board::{Point, Size};
use std::fmt;

/// One of the eight ways to turn a board over, numbered as in KataGo: bit 0 swaps top and bottom,
/// bit 1 left and right, and bit 2 then swaps rows and columns if the board is square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    pub const PLAIN: Self = Self(0);
    pub const COUNT: u8 = 8;

    /// The one that the lowest three bits name.
    pub fn new(bits: u64) -> Self {
        Self(bits as u8 % Self::COUNT)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    /// Where a point stands, in reading order, on the turned board.
    pub(super) fn place(self, size: Size, point: Point) -> usize {
        let x = if self.0 & 2 == 0 { point.column() } else { size.width() - 1 - point.column() };
        let y = if self.0 & 1 == 0 { size.height() - 1 - point.row() } else { point.row() };
        let transposes = self.0 & 4 != 0 && size.width() == size.height();
        if transposes { x * size.width() + y } else { y * size.width() + x }
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}
