//! Winograd's minimal filtering (Lavin and Gray, "Fast Algorithms for Convolutional Neural
//! Networks", 2016): a 3×3 convolution of a 4×4 tile in 36 multiplications rather than 144.
//!
//! Filter and tile are treated as polynomials and multiplied at a few interpolation points and at
//! infinity. Each pair of points is one *frequency*, and one matrix product over all the tiles.

use super::simd::Simd;
use crate::board::Size;
use crate::net::tensor::Block;
use std::f32::consts::{FRAC_1_SQRT_2, SQRT_2};

/// The side of the square of points that one tile yields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Three = 3,
    Four = 4,
}

impl Tile {
    /// The one that takes less time on this board.
    pub fn for_board(size: Size) -> Self {
        // Reading the weights takes as long as multiplying so many tiles by them.
        const LEAST_TILES: usize = 10;
        let cost = |tile: Self| tile.count(size).max(LEAST_TILES) * tile.frequencies();
        if cost(Self::Three) <= cost(Self::Four) { Self::Three } else { Self::Four }
    }

    pub const fn side(self) -> usize {
        self as usize
    }

    /// The side of the square that a tile reads.
    pub const fn span(self) -> usize {
        self.side() + 2
    }

    pub const fn frequencies(self) -> usize {
        self.span() * self.span()
    }

    pub const fn count(self, size: Size) -> usize {
        size.width().div_ceil(self.side()) * size.height().div_ceil(self.side())
    }

    /// The width and height of the board, rounded up to whole tiles and bordered all round.
    pub const fn frame(self, size: Size) -> (usize, usize) {
        let side = self.side();
        (size.width().next_multiple_of(side) + 2, size.height().next_multiple_of(side) + 2)
    }

    /// The operations that [`spread`] and [`gather`] spend on one tile.
    pub const fn operations(self) -> (usize, usize) {
        match self {
            Self::Three => (2 * 5 * 9, (5 + 3) * 7),
            Self::Four => (2 * 6 * 12, (6 + 4) * 12),
        }
    }

    /// The most by which [`spread`] can enlarge a value.
    pub const fn gain(self) -> f32 {
        let one_way = match self {
            Self::Three => 6.0,
            Self::Four => 3.0 + 3.0 * FRAC_1_SQRT_2,
        };
        one_way * one_way
    }

    /// For each frequency along one axis, how much of the filter's three taps it takes.
    pub fn filter_transform(self) -> Vec<[f32; 3]> {
        // Powers of √2 lose fewer bits than the customary ±1 and ±2, for as few operations.
        let points: &[f32] = match self {
            Self::Three => &[0.0, 1.0, -1.0, 2.0],
            Self::Four => &[0.0, FRAC_1_SQRT_2, -FRAC_1_SQRT_2, SQRT_2, -SQRT_2],
        };
        let at = |&point: &f32| {
            let others = points.iter().filter(|&&other| other != point);
            let divisor: f32 = others.map(|other| point - other).product();
            [1.0, point, point * point].map(|power| power / divisor)
        };
        points.iter().map(at).chain([[0.0, 0.0, 1.0]]).collect()
    }
}

/// Turns a line of `SIDE + 2` points into frequencies.
#[inline(always)]
fn spread_line<S: Simd, const SIDE: usize>(simd: S, d: [S::Vector; 6]) -> [S::Vector; 6] {
    if SIDE == 3 {
        let odd = simd.sub(d[3], d[1]);
        let tilt = simd.sub(d[3], d[2]);
        [
            simd.scale_add(simd.sub(d[0], d[2]), 2.0, odd),
            simd.scale_add(d[1], -2.0, tilt),
            simd.scale_add(simd.sub(d[1], d[2]), 2.0, tilt),
            odd,
            simd.scale_add(odd, -2.0, simd.sub(d[4], d[2])),
            d[5],
        ]
    } else {
        let (even, odd) = (simd.scale_add(d[2], -2.0, d[4]), simd.scale_add(d[1], -2.0, d[3]));
        let far_even = simd.scale_add(d[2], -0.5, d[4]);
        let far_odd = simd.scale_add(d[1], -0.5, d[3]);
        [
            simd.scale_add(d[2], -2.5, simd.add(d[0], d[4])),
            simd.scale_add(odd, FRAC_1_SQRT_2, even),
            simd.scale_add(odd, -FRAC_1_SQRT_2, even),
            simd.scale_add(far_odd, SQRT_2, far_even),
            simd.scale_add(far_odd, -SQRT_2, far_even),
            simd.scale_add(d[3], -2.5, simd.add(d[1], d[5])),
        ]
    }
}

/// Turns a line of frequencies into `SIDE` points.
#[inline(always)]
fn gather_line<S: Simd, const SIDE: usize>(simd: S, m: [S::Vector; 6]) -> [S::Vector; 4] {
    let (even, odd) = (simd.add(m[1], m[2]), simd.sub(m[1], m[2]));
    if SIDE == 3 {
        [
            simd.add(simd.add(m[0], m[3]), even),
            simd.scale_add(m[3], 2.0, odd),
            simd.scale_add(m[3], 4.0, simd.add(even, m[4])),
            m[5],
        ]
    } else {
        let (far_even, far_odd) = (simd.add(m[3], m[4]), simd.sub(m[3], m[4]));
        [
            simd.add(simd.add(m[0], even), far_even),
            simd.scale_add(far_odd, SQRT_2, simd.mul(odd, simd.splat(FRAC_1_SQRT_2))),
            simd.scale_add(far_even, 2.0, simd.mul(even, simd.splat(0.5))),
            simd.scale_add(far_odd, 2.0 * SQRT_2, simd.scale_add(odd, FRAC_1_SQRT_2 / 2.0, m[5])),
        ]
    }
}

/// Turns one block of channels, in its [frame](Tile::frame), into operands. Those of
/// one frequency lie together, tile after tile, and `pitch` words from those of the next.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "constant indices keep a tile in registers")]
pub fn spread<S: Simd, const SIDE: usize>(
    simd: S,
    framed: &[Block],
    size: Size,
    operands: &mut [f32],
    pitch: usize,
) {
    let (across, down) = (size.width().div_ceil(SIDE), size.height().div_ceil(SIDE));
    let (width, zero) = (across * SIDE + 2, simd.splat(0.0));
    let mut columns = [[zero; 6]; 6];
    for tile_row in 0..down {
        for tile_column in 0..across {
            let corner = (tile_row * width + tile_column) * SIDE;
            let start = (tile_row * across + tile_column) * S::WORDS;
            for part in 0..S::PARTS {
                for y in 0..SIDE + 2 {
                    let points = &framed[corner + y * width..][..SIDE + 2];
                    let mut line = [zero; 6];
                    for x in 0..SIDE + 2 {
                        line[x] = simd.load(&points[x], part);
                    }
                    let line = spread_line::<S, SIDE>(simd, line);
                    for x in 0..SIDE + 2 {
                        columns[x][y] = line[x];
                    }
                }
                let mut place = start;
                for x in 0..SIDE + 2 {
                    let line = spread_line::<S, SIDE>(simd, columns[x]);
                    for y in 0..SIDE + 2 {
                        simd.store_operands(&mut operands[place..place + S::WORDS], part, line[y]);
                        place += pitch;
                    }
                }
            }
        }
    }
}

/// Turns the products for one block of channels, whose frequencies lie `pitch` blocks apart, into
/// points, and stores them times `factor` in `output` or adds them to it.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "constant indices keep a tile in registers")]
pub fn gather<S: Simd, const SIDE: usize>(
    simd: S,
    (products, pitch): (&[Block], usize),
    size: Size,
    factor: f32,
    add: bool,
    output: &mut [Block],
) {
    let (width, height, zero) = (size.width(), size.height(), simd.splat(0.0));
    let (mut tile, mut rows) = (0, [[zero; 6]; SIDE]);
    for top in (0..height).step_by(SIDE) {
        for left in (0..width).step_by(SIDE) {
            for part in 0..S::PARTS {
                let mut place = tile;
                for x in 0..SIDE + 2 {
                    let mut line = [zero; 6];
                    for y in 0..SIDE + 2 {
                        line[y] = simd.load(&products[place], part);
                        place += pitch;
                    }
                    let line = gather_line::<S, SIDE>(simd, line);
                    for y in 0..SIDE {
                        rows[y][x] = line[y];
                    }
                }
                for y in 0..SIDE {
                    let line = gather_line::<S, SIDE>(simd, rows[y]);
                    for x in 0..SIDE {
                        if top + y < height && left + x < width {
                            let point = &mut output[(top + y) * width + left + x];
                            let old = if add { simd.load(point, part) } else { zero };
                            simd.store(point, part, simd.scale_add(line[x], factor, old));
                        }
                    }
                }
            }
            tile += 1;
        }
    }
}
