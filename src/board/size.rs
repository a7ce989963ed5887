//! The width and height of a board.

use super::point::{Point, SIDE};
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

/// A size that Yose does not play on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unacceptable size {0:?}: each side must be from 2 to 25, as in 19 or 7x11")]
pub struct BadSize(pub String);

impl Size {
    pub const MIN: usize = 2;
    pub const MAX: usize = SIDE;

    pub fn new(width: usize, height: usize) -> Result<Self, BadSize> {
        if [width, height].iter().all(|side| (Self::MIN..=Self::MAX).contains(side)) {
            Ok(Self { width: width as u8, height: height as u8 })
        } else {
            Err(BadSize(format!("{width}x{height}")))
        }
    }

    /// A square board whose side is known to be in range.
    pub const fn square(side: usize) -> Self {
        assert!(Self::MIN <= side && side <= Self::MAX, "an unacceptable size");
        Self { width: side as u8, height: side as u8 }
    }

    pub const fn width(self) -> usize {
        self.width as usize
    }

    pub const fn height(self) -> usize {
        self.height as usize
    }

    pub const fn area(self) -> usize {
        self.width() * self.height()
    }

    pub const fn contains(self, point: Point) -> bool {
        point.column() < self.width() && point.row() < self.height()
    }

    /// How far a point is from the nearest edge: 0 on the first line.
    pub fn line(self, point: Point) -> usize {
        let (column, row) = (point.column(), point.row());
        column.min(row).min(self.width() - 1 - column).min(self.height() - 1 - row)
    }

    /// Every point in reading order: rows from the top, each from the left.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        (0..self.height())
            .rev()
            .flat_map(move |row| (0..self.width()).map(move |column| Point::new(column, row)))
    }

    /// The place of a point in [`points`](Self::points).
    pub const fn reading_order(self, point: Point) -> usize {
        (self.height() - 1 - point.row()) * self.width() + point.column()
    }
}

impl fmt::Display for Size {
    /// `19` or `7x11`, as [`from_str`](Self::from_str) reads them.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.width == self.height {
            write!(out, "{}", self.width)
        } else {
            write!(out, "{}x{}", self.width, self.height)
        }
    }
}

impl FromStr for Size {
    type Err = BadSize;

    fn from_str(text: &str) -> Result<Self, BadSize> {
        let (width, height) = text.split_once(['x', 'X', '×', ':', ',']).unwrap_or((text, text));
        let read = || Self::new(width.trim().parse().ok()?, height.trim().parse().ok()?).ok();
        read().ok_or_else(|| BadSize(text.chars().take(40).collect()))
    }
}
