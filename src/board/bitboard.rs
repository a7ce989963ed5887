//! Sets of points, one bit each, in three size classes.
//!
//! A *cell* is a place in the padded layout: rows run from the bottom, each starting with one spare
//! cell, and a spare row lies below and above. So every point has eight neighbouring cells, and a
//! shift never carries a point from one side of the board to the other.

use super::{Point, Size};
use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

/// The words needed for boards up to 9×9.
pub const SMALL: usize = 2;
/// The words for boards up to 19×19: one more than they need, to fill a cache line.
pub const MEDIUM: usize = 8;
/// The words needed for boards up to 25×25.
pub const LARGE: usize = 11;

/// A set of cells in `W` words: [`SMALL`], [`MEDIUM`] or [`LARGE`]. `a - b` is the difference.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Bitboard<const W: usize>([u64; W]);

/// A set of points on a board of any size.
pub type Points = Bitboard<LARGE>;

const _: () =
    assert!(Point::LIMIT == Points::CELLS && Point::new(2, 3).index() == Points::cell(2, 3));

impl Size {
    /// The whole board as a set.
    pub fn all(self) -> Points {
        Points::board(self)
    }

    /// The points that are not on the outermost so many [lines](Self::line).
    pub fn inland(self, lines: usize) -> Points {
        (0..lines).fold(self.all(), |points, _| points - beside_the_outside(points))
    }

    /// The points of one [line](Self::line).
    pub fn on_line(self, line: usize) -> Points {
        let inland = self.inland(line);
        inland & beside_the_outside(inland)
    }
}

fn beside_the_outside(points: Points) -> Points {
    (points.neighbours() - points).neighbours()
}

impl<const W: usize> Bitboard<W> {
    pub const EMPTY: Self = Self([0; W]);
    pub const CELLS: usize = 64 * W;
    /// The longest side that fits.
    pub const SIDE: usize = match W {
        SMALL => 9,
        MEDIUM => 19,
        LARGE => Size::MAX,
        _ => panic!("not a size class"),
    };
    /// The distance between a cell and the one above it.
    pub const STRIDE: usize = Self::SIDE + 1;

    pub const fn fits(size: Size) -> bool {
        size.width() <= Self::SIDE && size.height() <= Self::SIDE
    }

    pub const fn cell(column: usize, row: usize) -> usize {
        (row + 1) * Self::STRIDE + column + 1
    }

    /// The cell of a point that fits this class.
    pub const fn cell_of(point: Point) -> usize {
        Self::cell(point.column(), point.row())
    }

    /// The point at a cell that is not padding.
    pub const fn point_at(cell: usize) -> Point {
        Point::new(cell % Self::STRIDE - 1, cell / Self::STRIDE - 1)
    }

    /// Every point of a board.
    pub fn board(size: Size) -> Self {
        let mut all = Self::EMPTY;
        (0..size.height()).for_each(|row| all.fill_row(row, (1 << size.width()) - 1));
        all
    }

    pub fn single(point: Point) -> Self {
        Self::single_cell(Self::cell_of(point))
    }

    pub fn contains(&self, point: Point) -> bool {
        self.has(Self::cell_of(point))
    }

    pub fn insert(&mut self, point: Point) {
        self.set(Self::cell_of(point));
    }

    pub fn remove(&mut self, point: Point) {
        self.clear(Self::cell_of(point));
    }

    /// The points, row by row from the bottom left.
    pub fn iter(self) -> impl Iterator<Item = Point> + Clone {
        self.cells().map(Self::point_at)
    }

    pub fn first(&self) -> Option<Point> {
        self.iter().next()
    }

    #[inline(always)]
    pub fn single_cell(cell: usize) -> Self {
        Self(std::array::from_fn(|word| u64::from(word == cell / 64) << (cell % 64)))
    }

    #[inline(always)]
    pub fn has(&self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn set(&mut self, cell: usize) {
        self.0[cell / 64] |= 1 << (cell % 64);
    }

    #[inline(always)]
    pub fn clear(&mut self, cell: usize) {
        self.0[cell / 64] &= !(1 << (cell % 64));
    }

    #[inline(always)]
    pub fn set_if(&mut self, cell: usize, condition: bool) {
        self.0[cell / 64] |= u64::from(condition) << (cell % 64);
    }

    /// What these liberties become when a stone on `cell` joins their chain, given the `empty` cells.
    #[inline(always)]
    pub fn gain(&self, cell: usize, empty: &Self) -> Gain {
        let stride = Self::STRIDE;
        let word = ((cell - stride) / 64).min(W - 2);
        let pair = |set: &Self| u128::from(set.0[word]) | u128::from(set.0[word + 1]) << 64;
        let shift = (cell - stride - 64 * word) % 128;
        let sides = (1u128 | 0b101 << (stride - 1) | 1 << (2 * stride)) << shift;
        let new = sides & pair(empty) & !pair(self);
        let after = (pair(self) | new) & !(1u128 << stride << shift);
        Gain { word, pair: [after as u64, (after >> 64) as u64], count: new.count_ones() as u16 }
    }

    #[inline(always)]
    pub fn apply(&mut self, gain: Gain) {
        [self.0[gain.word], self.0[gain.word + 1]] = gain.pair;
    }

    /// The `SIDE` cells of a row as bits, from the left.
    #[inline(always)]
    pub fn row(&self, row: usize) -> u32 {
        let start = Self::cell(0, row);
        let high = self.0.get(start / 64 + 1).copied().unwrap_or(0);
        let both = u128::from(self.0[start / 64]) | u128::from(high) << 64;
        (both >> (start % 64)) as u32 & ((1 << Self::SIDE) - 1)
    }

    /// Adds cells to a row, given as bits from the left.
    fn fill_row(&mut self, row: usize, bits: u32) {
        let start = Self::cell(0, row);
        let bits = u128::from(bits & ((1 << Self::SIDE) - 1)) << (start % 64);
        self.0[start / 64] |= bits as u64;
        if let Some(next) = self.0.get_mut(start / 64 + 1) {
            *next |= (bits >> 64) as u64;
        }
    }

    /// The same points in another size class, less any that do not fit.
    pub fn resized<const V: usize>(&self) -> Bitboard<V> {
        let mut set = Bitboard::EMPTY;
        (0..Self::SIDE.min(Bitboard::<V>::SIDE)).for_each(|row| set.fill_row(row, self.row(row)));
        set
    }

    #[inline(always)]
    pub fn cells(self) -> Cells<W> {
        let mut occupied = 0;
        for word in 0..W {
            occupied |= u32::from(self.0[word] != 0) << word;
        }
        Cells { words: self.0, occupied }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// The cells beside some cell of the set. They may be padding, so mask them before use.
    #[inline(always)]
    pub fn neighbours(self) -> Self {
        let stride = Self::STRIDE;
        let mut beside = Self::EMPTY;
        for index in 0..W {
            let word = self.0[index];
            let below = if index > 0 { self.0[index - 1] } else { 0 };
            let above = if index + 1 < W { self.0[index + 1] } else { 0 };
            beside.0[index] = (word << 1 | below >> 63)
                | (word >> 1 | above << 63)
                | (word << stride | below >> (64 - stride))
                | (word >> stride | above << (64 - stride));
        }
        beside
    }

    /// The set with its [`neighbours`](Self::neighbours).
    #[inline(always)]
    pub fn dilate(self) -> Self {
        self | self.neighbours()
    }

    /// The set with the eight cells around each of its own. They may be padding too.
    pub fn dilate_square(self) -> Self {
        let spread = |set: Self, by: usize| {
            Self(std::array::from_fn(|index| {
                let below = if index > 0 { set.0[index - 1] } else { 0 };
                let (word, above) = (set.0[index], set.0.get(index + 1).copied().unwrap_or(0));
                word | word << by | below >> (64 - by) | word >> by | above << (64 - by)
            }))
        };
        spread(spread(self, 1), Self::STRIDE)
    }

    /// The points of `within` connected to `self`, which must lie within it.
    #[inline(always)]
    pub fn flood(mut self, within: Self) -> Self {
        loop {
            let grown = self.dilate() & within;
            if grown == self {
                return self;
            }
            self = grown;
        }
    }

    /// The connected parts of the set.
    pub fn components(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let part = Self::single_cell(self.cells().next()?).flood(self);
            self -= part;
            Some(part)
        })
    }
}

/// A change to the cells around one cell. They lie in two words, whatever the size class.
#[derive(Clone, Copy)]
pub struct Gain {
    word: usize,
    pair: [u64; 2],
    /// The number of cells added.
    pub count: u16,
}

/// The cells of a set, in rising order.
#[derive(Clone)]
pub struct Cells<const W: usize> {
    words: [u64; W],
    /// A bit for each word that is not zero, so that skipping the others takes no branch.
    occupied: u32,
}

impl<const W: usize> Iterator for Cells<W> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let index = self.occupied.trailing_zeros() as usize;
        let word = self.words.get_mut(index)?;
        let cell = 64 * index + word.trailing_zeros() as usize;
        *word &= word.wrapping_sub(1);
        self.occupied ^= u32::from(*word == 0) << index;
        Some(cell)
    }
}

impl<const W: usize> Default for Bitboard<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const W: usize> FromIterator<Point> for Bitboard<W> {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut set = Self::EMPTY;
        points.into_iter().for_each(|point| set.insert(point));
        set
    }
}

impl<const W: usize> fmt::Debug for Bitboard<W> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_set().entries((*self & Self::board(Size::square(Self::SIDE))).iter()).finish()
    }
}

macro_rules! set_operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const W: usize> $Assign for Bitboard<W> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                for index in 0..W {
                    let ($a, $b) = (self.0[index], other.0[index]);
                    self.0[index] = $word;
                }
            }
        }

        impl<const W: usize> $Op for Bitboard<W> {
            type Output = Self;

            #[inline(always)]
            fn $op(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
set_operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
set_operator!(BitXor bitxor, BitXorAssign bitxor_assign, |a, b| a ^ b);
set_operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

/// Evaluates `$body` with the constant `$W` set to the smallest size class that fits `$size`.
macro_rules! in_size_class {
    ($size:expr, $W:ident => $body:expr) => {
        if $crate::board::Bitboard::<{ $crate::board::SMALL }>::fits($size) {
            const $W: usize = $crate::board::SMALL;
            $body
        } else if $crate::board::Bitboard::<{ $crate::board::MEDIUM }>::fits($size) {
            const $W: usize = $crate::board::MEDIUM;
            $body
        } else {
            const $W: usize = $crate::board::LARGE;
            $body
        }
    };
}
pub(crate) use in_size_class;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_as_far_from_every_edge() {
        for (width, height) in [(2, 7), (9, 9), (19, 12), (Size::MAX, Size::MAX)] {
            let size = Size::new(width, height).unwrap();
            for line in 0..6 {
                let expected: Points = size.points().filter(|&at| size.line(at) == line).collect();
                assert_eq!(size.on_line(line), expected, "line {line} of {size}");
            }
        }
    }

    fn neighbours_are_one_step_away<const W: usize>() {
        let size = Size::square(Bitboard::<W>::SIDE);
        let board = Bitboard::<W>::board(size);
        assert_eq!(board, size.points().collect());
        for point in size.points() {
            let steps = |other: &Point| {
                point.column().abs_diff(other.column()) + point.row().abs_diff(other.row())
            };
            let expected = size.points().filter(|other| steps(other) == 1).collect();
            assert_eq!(Bitboard::single(point).neighbours() & board, expected);
        }
    }

    #[test]
    fn no_shift_wraps_round_the_edge_in_any_class() {
        neighbours_are_one_step_away::<SMALL>();
        neighbours_are_one_step_away::<MEDIUM>();
        neighbours_are_one_step_away::<LARGE>();
    }
}
