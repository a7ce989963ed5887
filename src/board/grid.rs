//! A value for each cell of a size class.

use super::Bitboard;
use std::ops::{Index, IndexMut};

/// An array over the cells of a [`Bitboard<W>`].
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Grid<T, const W: usize>([[T; 64]; W]);

impl<T: Copy, const W: usize> Grid<T, W> {
    #[inline(always)]
    pub fn filled(value: T) -> Self {
        Self([[value; 64]; W])
    }

    /// The values of four cells in a row, to be changed at once.
    #[inline(always)]
    pub fn four_mut(&mut self, first: usize) -> &mut [T; 4] {
        self.0.as_flattened_mut()[first..].first_chunk_mut().expect("they are in the grid")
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
        &self.0.as_flattened()[cell]
    }
}

impl<T: Copy, const W: usize> IndexMut<usize> for Grid<T, W> {
    #[inline(always)]
    fn index_mut(&mut self, cell: usize) -> &mut T {
        &mut self.0.as_flattened_mut()[cell]
    }
}

/// A grid whose values are themselves below the number of cells, so that following one needs no
/// bounds check.
#[derive(Clone, Copy)]
pub struct Links<const W: usize>(Grid<u16, W>);

impl<const W: usize> Links<W> {
    pub const ZEROS: Self = Self(Grid([[0; 64]; W]));

    #[inline(always)]
    pub fn get(&self, cell: usize) -> usize {
        let link = usize::from(self.0[cell]);
        // SAFETY: the field is private, starts at zero, and `set` stores nothing larger.
        unsafe { std::hint::assert_unchecked(link < 64 * W) };
        link
    }

    #[inline(always)]
    pub fn set(&mut self, cell: usize, link: usize) {
        assert!(link < 64 * W);
        self.0[cell] = link as u16;
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[u16] {
        self.0.0.as_flattened()
    }
}
