//! The product of matrices of 16-bit integers, one for each frequency.

use crate::lanes::{LANES, Lanes, prefetch};
use crate::tiles::{FREQUENCIES, SPAN};
use std::array::from_fn;
use std::ops::Range;

/// The rows and the most columns whose sums stay in registers together.
const ROWS: usize = 4;
const MOST_COLUMNS: usize = LANES / 4;
const CACHE_LINE: usize = 64;

/// A matrix for each frequency, whose rows are vectors of channels.
#[derive(Default)]
pub struct Spectrum {
    lanes: Vec<Lanes>,
    width: usize,
    pitch: usize,
}

impl Spectrum {
    pub fn shape(&mut self, rows: usize, width: usize) {
        // The spare cache line keeps the matrices out of each other's cache sets.
        (self.width, self.pitch) = (width, rows * width + CACHE_LINE / size_of::<Lanes>());
        self.lanes.resize(self.lanes.len().max(FREQUENCIES * self.pitch), Lanes::ZERO);
    }

    pub fn clear(&mut self) {
        self.lanes[..FREQUENCIES * self.pitch].fill(Lanes::ZERO);
    }

    /// One entry of every matrix.
    #[inline(always)]
    pub fn entry(&mut self, row: usize, column: usize) -> Entry<'_> {
        let pitch = self.pitch;
        Entry {
            lanes: &mut self.lanes[row * self.width + column..][..=(FREQUENCIES - 1) * pitch],
            pitch,
        }
    }

    fn matrix(&self, frequency: usize) -> &[Lanes] {
        &self.lanes[frequency * self.pitch..][..self.pitch]
    }

    /// Sets the first `rows` of each matrix to the product of `left`'s and `right`'s or, with
    /// `GRADIENT`, adds the product of the transpose of `left`'s and `right`'s. There are `depth`
    /// pairs in each sum, which is then multiplied by the `scale` of its frequency and column.
    #[inline(never)]
    pub fn multiply<const GRADIENT: bool>(
        &mut self,
        (left, right): (&Self, &Self),
        (rows, depth): (usize, usize),
        scale: impl Fn(usize, usize) -> Lanes,
        ahead: &mut Ahead,
    ) {
        let (width, words) = (self.width, left.width * LANES);
        let steps = if GRADIENT { (1, words) } else { (words, 1) };
        let columns = width.div_ceil(width.div_ceil(MOST_COLUMNS));
        for frequency in 0..FREQUENCIES {
            let (left, right) = (left.matrix(frequency), &right.matrix(frequency)[..depth * width]);
            // SAFETY: a vector is so many words.
            let left =
                unsafe { std::slice::from_raw_parts(left.as_ptr().cast(), left.len() * LANES) };
            for column in (0..width).step_by(columns) {
                let scales = from_fn(|at| scale(frequency, (column + at).min(width - 1)));
                for row in (0..rows).step_by(ROWS) {
                    let out = &mut self.lanes[frequency * self.pitch + row * width + column..];
                    let (left, right) = (&left[row * steps.0..], &right[column..]);
                    let block =
                        Block { left, steps, right, width, depth, ahead: ahead.take(depth) };
                    match columns.min(width - column) {
                        1 => block.multiply::<1, GRADIENT>(&scales, out),
                        2 => block.multiply::<2, GRADIENT>(&scales, out),
                        3 => block.multiply::<3, GRADIENT>(&scales, out),
                        _ => block.multiply::<4, GRADIENT>(&scales, out),
                    }
                }
            }
        }
    }
}

pub struct Entry<'a> {
    lanes: &'a mut [Lanes],
    pitch: usize,
}

impl Entry<'_> {
    #[inline(always)]
    pub fn at(&mut self, y: usize, x: usize) -> &mut Lanes {
        assert!(y < SPAN && x < SPAN);
        // SAFETY: `Spectrum::entry` checked the place of the last frequency.
        unsafe { self.lanes.get_unchecked_mut((y * SPAN + x) * self.pitch) }
    }
}

/// The addresses that the next group of tiles will need. Fetching them takes nearly as long as a
/// product, so each step of one fetches a line.
#[derive(Default)]
pub struct Ahead(pub Vec<Range<usize>>);

impl Ahead {
    /// Where the next `lines` start, and the step from one to the next.
    #[inline(always)]
    fn take(&mut self, lines: usize) -> (usize, usize) {
        self.0.pop_if(|range| range.start >= range.end);
        let Some(range) = self.0.last_mut() else { return (&raw const *self as usize, 0) };
        range.start += lines * CACHE_LINE;
        (range.start - lines * CACHE_LINE, CACHE_LINE)
    }
}

/// A few rows and columns of a product.
struct Block<'a> {
    left: &'a [i32],
    /// From one row of `left` to the next, and from one pair.
    steps: (usize, usize),
    right: &'a [Lanes],
    width: usize,
    depth: usize,
    ahead: (usize, usize),
}

impl Block<'_> {
    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "constant indices keep the sums in registers")]
    fn multiply<const COLUMNS: usize, const ADD: bool>(
        &self,
        scales: &[Lanes; 4],
        out: &mut [Lanes],
    ) {
        let &Self { left, steps, right, width, depth, ahead } = self;
        assert!((ROWS - 1) * steps.0 + (depth - 1) * steps.1 < left.len());
        assert!((depth - 1) * width + COLUMNS <= right.len());
        assert!((ROWS - 1) * width + COLUMNS <= out.len());
        let mut sums = [[Lanes::ZERO; COLUMNS]; ROWS];
        for level in 0..depth {
            prefetch(ahead.0 + level * ahead.1);
            for row in 0..ROWS {
                // SAFETY: the furthest places were checked above.
                let pair = unsafe { *left.get_unchecked(row * steps.0 + level * steps.1) };
                for column in 0..COLUMNS {
                    // SAFETY: as above.
                    let lanes = unsafe { *right.get_unchecked(level * width + column) };
                    sums[row][column] = sums[row][column].add_dot(lanes, Lanes::splat_pair(pair));
                }
            }
        }
        for row in 0..ROWS {
            for column in 0..COLUMNS {
                // SAFETY: as above.
                let out = unsafe { out.get_unchecked_mut(row * width + column) };
                let sum = sums[row][column].to_floats();
                *out = if ADD { sum.mul_add(scales[column], *out) } else { sum * scales[column] };
            }
        }
    }
}
