//! An intersection, and its name in GTP.

use std::fmt;
use std::str::FromStr;

/// The longest side of a board.
pub(super) const SIDE: usize = 25;
/// From one row of indices to the next. Each row starts with a spare one, and so does the board.
const STRIDE: usize = SIDE + 1;
const COLUMNS: &[u8; SIDE] = b"ABCDEFGHJKLMNOPQRSTUVWXYZ";

/// An intersection. Column 0 is at the left and row 0 at the bottom, whatever the board's size.
/// Points sort row by row from the bottom left.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point(u16);

/// Text that names no point.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("invalid vertex {0:?}: expected a column (A to Z, without I) and a row, such as D4")]
pub struct BadVertex(pub String);

impl Point {
    /// Every [`index`](Self::index) is below this.
    pub const LIMIT: usize = ((SIDE + 2) * STRIDE).next_multiple_of(64);

    pub const fn new(column: usize, row: usize) -> Self {
        assert!(column < SIDE && row < SIDE, "a point beyond the largest board");
        Self(((row + 1) * STRIDE + column + 1) as u16)
    }

    /// The point with this [`index`](Self::index), if there is one.
    pub fn from_index(index: usize) -> Option<Self> {
        let (column, row) = (index % STRIDE, index / STRIDE);
        (column > 0 && (1..=SIDE).contains(&row)).then_some(Self(index as u16))
    }

    /// A small number, never 0, for indexing tables: the point's cell in [`Points`](super::Points).
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn column(self) -> usize {
        self.index() % STRIDE - 1
    }

    pub const fn row(self) -> usize {
        self.index() / STRIDE - 1
    }

    /// The letter of a column: `A` to `Z`, without `I`.
    pub const fn column_letter(column: usize) -> char {
        COLUMNS[column] as char
    }
}

impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&format!("{}{}", Self::column_letter(self.column()), self.row() + 1))
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl FromStr for Point {
    type Err = BadVertex;

    fn from_str(text: &str) -> Result<Self, BadVertex> {
        let read = || {
            let (letter, digits) = text.as_bytes().split_first()?;
            let column = COLUMNS.iter().position(|known| known.eq_ignore_ascii_case(letter))?;
            digits.iter().all(u8::is_ascii_digit).then_some(())?;
            let row = text[1..].parse::<usize>().ok()?.checked_sub(1)?;
            (row < SIDE).then(|| Self::new(column, row))
        };
        read().ok_or_else(|| BadVertex(text.chars().take(40).collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_skip_the_letter_i_and_ignore_case() {
        assert_eq!("j1".parse(), Ok(Point::new(8, 0)));
        assert_eq!(Point::new(24, 24).to_string(), "Z25");
        for bad in ["I3", "A0", "A26", "A", "", "4D", "A+1", "é1", "A99999999999999999999999"] {
            assert!(bad.parse::<Point>().is_err(), "{bad}");
        }
    }
}
