//! A ReLU and a 3x3 convolution, with their gradients, for `winograd.py` to load.
//!
//! Winograd's F(5, 3) takes 49 products for 25 points where the plain method takes 225, and its
//! tiles fit 9x9 and 19x19 with one line to spare. Activations are (position, row, column, channel),
//! with 32, 48, 64... channels. The code counts on the compiler's vectors: build it for the host.

use std::array::from_fn;
use std::cell::RefCell;
use std::slice::{from_raw_parts, from_raw_parts_mut};

const LANES: usize = if cfg!(target_feature = "avx512f") { 16 } else { 8 };
const ZERO: Lanes = Lanes([0.0; LANES]);

#[derive(Clone, Copy)]
#[repr(C, align(32))]
#[cfg_attr(target_feature = "avx512f", repr(align(64)))]
pub struct Lanes([f32; LANES]);

/// The compiler does not use such wide vectors well by itself.
#[cfg(target_feature = "avx512f")]
mod wide {
    use super::Lanes;
    use std::arch::x86_64::*;

    impl Lanes {
        #[inline(always)]
        pub(super) fn add_times(&mut self, lanes: &Lanes, factor: f32) {
            // SAFETY: the build is for AVX-512, where `Lanes` is one vector.
            unsafe {
                let sum = _mm512_fmadd_ps(lanes.load(), _mm512_set1_ps(factor), self.load());
                _mm512_store_ps(self.0.as_mut_ptr(), sum);
            }
        }

        #[inline(always)]
        pub(super) fn where_positive(&self, gate: &Lanes) -> Lanes {
            // SAFETY: as above.
            unsafe {
                let mask = _mm512_cmp_ps_mask::<_CMP_GT_OQ>(gate.load(), _mm512_setzero_ps());
                std::mem::transmute::<__m512, Lanes>(_mm512_maskz_mov_ps(mask, self.load()))
            }
        }

        #[inline(always)]
        fn load(&self) -> __m512 {
            // SAFETY: as above.
            unsafe { _mm512_load_ps(self.0.as_ptr()) }
        }
    }
}

#[cfg(not(target_feature = "avx512f"))]
impl Lanes {
    #[inline(always)]
    fn add_times(&mut self, lanes: &Lanes, factor: f32) {
        for (sum, lane) in self.0.iter_mut().zip(&lanes.0) {
            *sum = lane.mul_add(factor, *sum);
        }
    }

    #[inline(always)]
    fn where_positive(&self, gate: &Lanes) -> Lanes {
        Lanes(from_fn(|lane| if gate.0[lane] > 0.0 { self.0[lane] } else { 0.0 }))
    }
}

/// The side of a tile of outputs, and of the inputs that it needs.
const TILE: usize = 5;
const SPAN: usize = TILE + 2;
/// Where polynomials are evaluated, apart from infinity.
const NODES: [f32; SPAN - 1] = [0.0, 1.0, -1.0, 2.0, -2.0, 0.5];
/// The tiles in work at one time, few enough for the cache.
const GROUP: usize = 12;

/// Evaluates a polynomial of `N` coefficients at each node.
const fn powers<const N: usize>() -> [[f32; N]; SPAN] {
    let (mut rows, mut place) = ([[0.0; N]; SPAN], 0);
    while place < NODES.len() * N {
        let (node, power) = (place / N, place % N);
        rows[node][power] = if power == 0 { 1.0 } else { rows[node][power - 1] * NODES[node] };
        place += 1;
    }
    rows[SPAN - 1][N - 1] = 1.0;
    rows
}

/// Row `i` is the polynomial that is zero at every node but the `i`th.
const fn lagrange() -> [[f32; SPAN]; SPAN] {
    let (mut rows, mut row) = ([[0.0; SPAN]; SPAN], 0);
    while row < SPAN {
        rows[row][0] = 1.0;
        let mut node = 0;
        while node < NODES.len() {
            let mut power = SPAN;
            while node != row && power > 0 {
                power -= 1;
                let lower = if power > 0 { rows[row][power - 1] } else { 0.0 };
                rows[row][power] = lower - NODES[node] * rows[row][power];
            }
            node += 1;
        }
        row += 1;
    }
    rows
}

/// [`powers`], divided by the value of each of [`lagrange`]'s polynomials at its own node.
const fn filter() -> [[f32; 3]; SPAN] {
    let (mut rows, mut place) = (powers::<3>(), 0);
    while place < NODES.len() * NODES.len() {
        let (node, other) = (place / NODES.len(), place % NODES.len());
        let gap = if node == other { 1.0 } else { NODES[node] - NODES[other] };
        rows[node] = [rows[node][0] / gap, rows[node][1] / gap, rows[node][2] / gap];
        place += 1;
    }
    rows
}

const fn transposed<const I: usize, const O: usize>(rows: [[f32; I]; O]) -> [[f32; O]; I] {
    let (mut columns, mut place) = ([[0.0; O]; I], 0);
    while place < I * O {
        columns[place % I][place / I] = rows[place / I][place % I];
        place += 1;
    }
    columns
}

#[inline(always)]
fn times<const I: usize, const O: usize>(matrix: &[[f32; I]; O], line: &[Lanes; I]) -> [Lanes; O] {
    let mut sums = [ZERO; O];
    for (sum, row) in sums.iter_mut().zip(matrix) {
        for (lanes, &factor) in line.iter().zip(row) {
            if factor != 0.0 {
                sum.add_times(lanes, factor);
            }
        }
    }
    sums
}

/// Applies `matrix` along both sides of a square, which is read and written by row and column.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "the rows are written as columns")]
fn transform<const I: usize, const O: usize>(
    matrix: &[[f32; I]; O],
    read: impl Fn(usize, usize) -> Lanes,
    mut write: impl FnMut(usize, usize, Lanes),
) {
    let mut half = [[ZERO; I]; O];
    for row in 0..I {
        let mut line = [ZERO; I];
        for (column, lanes) in line.iter_mut().enumerate() {
            *lanes = read(row, column);
        }
        for (column, lanes) in times(matrix, &line).iter().enumerate() {
            half[column][row] = *lanes;
        }
    }
    for (column, line) in half.iter().enumerate() {
        for (row, lanes) in times(matrix, line).iter().enumerate() {
            write(row, column, *lanes);
        }
    }
}

/// A matrix for each place in a transformed tile, whose rows are channels.
#[derive(Default)]
struct Spectrum {
    lanes: Vec<Lanes>,
    width: usize,
    stride: usize,
}

impl Spectrum {
    fn shape(&mut self, rows: usize, channels: usize) {
        self.width = channels / LANES;
        // The spare cache line keeps the matrices out of each other's cache sets.
        self.stride = rows * self.width + 16 / LANES;
        self.lanes.resize(self.lanes.len().max(SPAN * SPAN * self.stride), ZERO);
    }

    fn place(&self, row: usize, column: usize, index: usize) -> usize {
        (row * SPAN + column) * self.stride + index
    }

    /// `taps` is (row, tap, channel).
    fn of_filters(&mut self, taps: &[Lanes], rows: usize) {
        self.shape(rows, taps.len() / (9 * rows) * LANES);
        let width = self.width;
        for index in 0..rows * width {
            let first = index / width * 9 * width + index % width;
            self.put(&const { filter() }, index, |y, x| taps[first + (y * 3 + x) * width]);
        }
    }

    #[inline(always)]
    fn put<const I: usize>(
        &mut self,
        matrix: &[[f32; I]; SPAN],
        index: usize,
        read: impl Fn(usize, usize) -> Lanes,
    ) {
        transform(matrix, read, |y, x, lanes| {
            let place = self.place(y, x, index);
            self.lanes[place] = lanes;
        });
    }

    #[inline(always)]
    fn take<const O: usize>(
        &self,
        matrix: &[[f32; SPAN]; O],
        index: usize,
        write: impl FnMut(usize, usize, Lanes),
    ) {
        transform(matrix, |y, x| self.lanes[self.place(y, x, index)], write);
    }

    /// Sets the first `rows` of each matrix to the product of `left`'s and `right`'s, or with
    /// `GRADIENT` adds the product of the transpose of `left`'s and `right`'s.
    fn multiply<const GRADIENT: bool>(&mut self, left: &Self, right: &Self, rows: usize) {
        let channels = left.width * LANES;
        let (rows, depth, steps) = if GRADIENT {
            (channels, rows, (1, channels))
        } else {
            (rows, channels, (channels, 1))
        };
        for place in 0..SPAN * SPAN {
            let left = &left.lanes[place * left.stride..];
            // SAFETY: `Lanes` is nothing but floats.
            let left: &[f32] = unsafe { from_raw_parts(left.as_ptr().cast(), left.len() * LANES) };
            let right = &right.lanes[place * right.stride..][..depth * self.width];
            let mut row = 0;
            while row < rows {
                let sums = &mut self.lanes[place * self.stride + row * self.width..];
                let strip = Strip { left: &left[row * steps.0..], steps, right, width: self.width };
                row += match rows - row {
                    6.. => strip.multiply::<6, GRADIENT>(sums),
                    4.. => strip.multiply::<4, GRADIENT>(sums),
                    _ => strip.multiply::<1, GRADIENT>(sums),
                };
            }
        }
    }
}

/// A few rows of a product of matrices.
struct Strip<'a> {
    left: &'a [f32],
    /// From one row of `left` to the next, and from one column.
    steps: (usize, usize),
    right: &'a [Lanes],
    width: usize,
}

impl Strip<'_> {
    #[inline(never)]
    fn multiply<const ROWS: usize, const ADD: bool>(&self, out: &mut [Lanes]) -> usize {
        let pairs = if self.width % 2 == 1 { self.width - 3 } else { self.width };
        for column in (0..pairs).step_by(2) {
            self.block::<ROWS, 2, ADD>(column, out);
        }
        if pairs < self.width {
            self.block::<ROWS, 3, ADD>(pairs, out);
        }
        ROWS
    }

    #[inline(always)]
    fn block<const ROWS: usize, const COLUMNS: usize, const ADD: bool>(
        &self,
        column: usize,
        out: &mut [Lanes],
    ) {
        let (&Self { left, steps, right, width }, depth) = (self, self.right.len() / self.width);
        assert!(column + COLUMNS <= width);
        assert!((ROWS - 1) * steps.0 + (depth - 1) * steps.1 < left.len());
        let mut sums = [[ZERO; COLUMNS]; ROWS];
        for level in 0..depth {
            for (row, sums) in sums.iter_mut().enumerate() {
                // SAFETY: the furthest place was checked above.
                let factor = unsafe { *left.get_unchecked(row * steps.0 + level * steps.1) };
                for (side, sum) in sums.iter_mut().enumerate() {
                    // SAFETY: `right` has `depth` rows of `width`, which holds these columns.
                    let lanes = unsafe { right.get_unchecked(level * width + column + side) };
                    sum.add_times(lanes, factor);
                }
            }
        }
        for (row, sums) in sums.iter().enumerate() {
            for (out, sum) in out[row * width + column..][..COLUMNS].iter_mut().zip(sums) {
                if ADD { out.add_times(sum, 1.0) } else { *out = *sum }
            }
        }
    }
}

#[repr(C)]
pub struct Shape {
    positions: usize,
    height: usize,
    width: usize,
    inputs: usize,
    outputs: usize,
}

/// The place among the points of a batch of each input of a tile, if it is on the board.
type Tile = [[Option<usize>; SPAN]; SPAN];

impl Shape {
    fn points(&self) -> usize {
        self.positions * self.height * self.width
    }

    fn groups(&self) -> impl Iterator<Item = Vec<Tile>> {
        let (down, across) = (self.height.div_ceil(TILE), self.width.div_ceil(TILE));
        let tile = move |tile: usize| -> Tile {
            let (position, top, left) = (tile / across / down, tile / across % down, tile % across);
            let line = |line: usize, side| line.checked_sub(1).filter(|&line| line < side);
            from_fn(|y| {
                from_fn(|x| {
                    let row = position * self.height + line(top * TILE + y, self.height)?;
                    Some(row * self.width + line(left * TILE + x, self.width)?)
                })
            })
        };
        let count = self.positions * down * across;
        (0..count).step_by(GROUP).map(move |at| (at..count.min(at + GROUP)).map(tile).collect())
    }
}

/// Each tile with each of its vectors of channels, and the index of those in a [`Spectrum`].
fn columns(tiles: &[Tile], width: usize) -> impl Iterator<Item = (usize, (&Tile, usize))> {
    tiles.iter().flat_map(move |tile| (0..width).map(move |lanes| (tile, lanes))).enumerate()
}

#[inline(never)]
fn transform_inputs(tiles: &[Tile], points: &[Lanes], into: &mut Spectrum) {
    let width = into.width;
    for (index, (tile, lanes)) in columns(tiles, width) {
        into.put(&const { lagrange() }, index, |y, x| {
            let input = tile[y][x].map_or(&ZERO, |point| &points[point * width + lanes]);
            input.where_positive(input)
        });
    }
}

thread_local! {
    static SPECTRA: RefCell<[Spectrum; 4]> = RefCell::default();
}

/// Sets `out` to the convolution of the ReLU of `points`, plus `bias`.
///
/// # Safety
/// The arrays are aligned, with the sizes that `shape` implies, and `taps` is (input, tap, output).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forward(
    shape: &Shape,
    points: *const Lanes,
    taps: *const Lanes,
    bias: *const Lanes,
    out: *mut Lanes,
) {
    let width = shape.outputs / LANES;
    // SAFETY: the caller vouches for the sizes.
    let (points, taps, bias, out) = unsafe {
        (
            from_raw_parts(points, shape.points() * shape.inputs / LANES),
            from_raw_parts(taps, shape.inputs * 9 * width),
            from_raw_parts(bias, width),
            from_raw_parts_mut(out, shape.points() * width),
        )
    };
    SPECTRA.with_borrow_mut(|[filters, inputs, outputs, _]| {
        filters.of_filters(taps, shape.inputs);
        inputs.shape(GROUP, shape.inputs);
        outputs.shape(GROUP, shape.outputs);
        for tiles in shape.groups() {
            transform_inputs(&tiles, points, inputs);
            outputs.multiply::<false>(inputs, filters, tiles.len());
            for (index, (tile, lanes)) in columns(&tiles, width) {
                outputs.take(&const { transposed(powers::<TILE>()) }, index, |y, x, mut sum| {
                    if let Some(point) = tile[y + 1][x + 1] {
                        sum.add_times(&bias[lanes], 1.0);
                        out[point * width + lanes] = sum;
                    }
                });
            }
        }
    });
}

/// From the gradient `of_out`, sets `of_taps`, and `of_points` unless that is null, and adds to
/// `of_bias`.
///
/// # Safety
/// The arrays are aligned, with the sizes that `shape` implies, and `taps` is (output, tap, input).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn backward(
    shape: &Shape,
    points: *const Lanes,
    taps: *const Lanes,
    of_out: *const Lanes,
    of_points: *mut Lanes,
    of_taps: *mut Lanes,
    of_bias: *mut Lanes,
) {
    let (width, wide) = (shape.inputs / LANES, shape.outputs / LANES);
    // SAFETY: the caller vouches for the sizes.
    let (points, taps, of_out, mut of_points, of_taps, of_bias) = unsafe {
        (
            from_raw_parts(points, shape.points() * width),
            from_raw_parts(taps, shape.outputs * 9 * width),
            from_raw_parts(of_out, shape.points() * wide),
            (!of_points.is_null()).then(|| from_raw_parts_mut(of_points, shape.points() * width)),
            from_raw_parts_mut(of_taps, shape.outputs * 9 * width),
            from_raw_parts_mut(of_bias, wide),
        )
    };
    SPECTRA.with_borrow_mut(|[filters, inputs, outputs, of_filters]| {
        filters.of_filters(taps, shape.outputs);
        of_filters.shape(shape.outputs, shape.inputs);
        of_filters.lanes.fill(ZERO);
        let mut cleared = 0;
        inputs.shape(GROUP, shape.inputs);
        outputs.shape(GROUP, shape.outputs);
        for tiles in shape.groups() {
            transform_inputs(&tiles, points, inputs);
            for (index, (tile, lanes)) in columns(&tiles, wide) {
                outputs.put(&const { powers::<TILE>() }, index, |y, x| {
                    tile[y + 1][x + 1].map_or(ZERO, |point| of_out[point * wide + lanes])
                });
                // At the node 1, a polynomial is the sum of its coefficients.
                of_bias[lanes].add_times(&outputs.lanes[outputs.place(1, 1, index)], 1.0);
            }
            of_filters.multiply::<true>(outputs, inputs, tiles.len());
            let Some(of_points) = &mut of_points else { continue };
            // Cleared at the last moment, it is still in the cache when it is added to.
            let last = tiles.iter().flatten().flatten().flatten().max();
            let reached = last.map_or(0, |point| (point + 1) * width).max(cleared);
            of_points[std::mem::replace(&mut cleared, reached)..reached].fill(ZERO);
            inputs.multiply::<false>(outputs, filters, tiles.len());
            for (index, (tile, lanes)) in columns(&tiles, width) {
                inputs.take(&const { transposed(lagrange()) }, index, |y, x, sum| {
                    if let Some(place) = tile[y][x].map(|point| point * width + lanes) {
                        of_points[place].add_times(&sum.where_positive(&points[place]), 1.0);
                    }
                });
            }
        }
        for index in 0..shape.outputs * width {
            let first = index / width * 9 * width + index % width;
            of_filters.take(&const { transposed(filter()) }, index, |y, x, sum| {
                of_taps[first + (y * 3 + x) * width] = sum;
            });
        }
    });
}
