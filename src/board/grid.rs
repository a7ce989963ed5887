//! A value for each cell of a size class.

use super::Bitboard;
use std::ops::{Index, IndexMut};

/// An array over the cells of a [`Bitboard<W>`].
#[derive(Clone, Copy)]
pub struct Grid<T, const W: usize>([[T; 64]; W]);

impl<T: Copy, const W: usize> Grid<T, W> {
    #[inline(always)]
    pub fn filled(value: T) -> Self {
        Self([[value; 64]; W])
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[T] {
        self.0.as_flattened()
    }

    /// Where the cells are a power of two, a mask stands in for the bounds check.
    #[inline(always)]
    fn wrap(cell: usize) -> usize {
        debug_assert!(cell < 64 * W);
        if W.is_power_of_two() { cell % (64 * W) } else { cell }
    }
}

impl<const W: usize> Grid<u16, W> {
    /// The [index](super::Point::index) of the point at each cell, or `u16::MAX` for padding.
    pub const fn point_indices() -> Self {
        let (mut grid, mut place) = ([[u16::MAX; 64]; W], 0);
        let side = Bitboard::<W>::SIDE;
        while place < side * side {
            let cell = Bitboard::<W>::cell(place % side, place / side);
            grid[cell / 64][cell % 64] = Bitboard::<W>::point_at(cell).index() as u16;
            place += 1;
        }
        Self(grid)
    }
}

impl<T: Copy, const W: usize> Index<usize> for Grid<T, W> {
    type Output = T;

    #[inline(always)]
    fn index(&self, cell: usize) -> &T {
        &self.0.as_flattened()[Self::wrap(cell)]
    }
}

impl<T: Copy, const W: usize> IndexMut<usize> for Grid<T, W> {
    #[inline(always)]
    fn index_mut(&mut self, cell: usize) -> &mut T {
        &mut self.0.as_flattened_mut()[Self::wrap(cell)]
    }
}
