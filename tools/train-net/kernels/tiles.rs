//! Cuts a batch of boards into tiles, and turns tiles into frequencies and back: Winograd's F(4, 3)
//! at the same points as the engine's kernels, which are 0, ±1/√2, ±√2 and infinity.

use crate::lanes::Lanes;
use std::array::from_fn;
use std::f32::consts::{FRAC_1_SQRT_2 as NEAR, SQRT_2 as FAR};

/// The side of a tile of outputs, and of the inputs that it needs.
pub const SIDE: usize = 4;
pub const SPAN: usize = SIDE + 2;
pub const FREQUENCIES: usize = SPAN * SPAN;

/// For each input of a tile, its place among the points of the batch, or [`OFF_BOARD`].
pub type Tile = [[u32; SPAN]; SPAN];
pub const OFF_BOARD: u32 = u32::MAX;

/// Lays the boards side by side and one under another, with an empty line between them, so that
/// tiles can straddle boards and few points are wasted. The number of tiles is a multiple of 8.
pub fn cut(positions: usize, height: usize, width: usize) -> Vec<Tile> {
    let abreast = (1..=SIDE).find(|boards| (boards * (width + 1)).is_multiple_of(SIDE));
    let abreast = abreast.expect("four boards fill whole tiles");
    let across = abreast * (width + 1) / SIDE;
    let down = (positions.div_ceil(abreast) * (height + 1)).div_ceil(SIDE);
    // The first line of each board's share is the empty one.
    let line =
        |line: usize, side: usize| Some((line / (side + 1), (line % (side + 1)).checked_sub(1)?));
    let point = |y: usize, x: usize| {
        let ((shelf, row), (place, column)) = (line(y, height)?, line(x, width)?);
        let position = shelf * abreast + place;
        (place < abreast && position < positions)
            .then_some(((position * height + row) * width + column) as u32)
    };
    let tile = |index: usize| -> Tile {
        let (top, left) = (index / across * SIDE, index % across * SIDE);
        from_fn(|y| from_fn(|x| point(top + y, left + x).unwrap_or(OFF_BOARD)))
    };
    (0..(across * down).next_multiple_of(8)).map(tile).collect()
}

/// Applies `line` along both sides of a square, which is read and written by row and column.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "constant indices keep a tile in registers")]
pub fn transform<const I: usize, const O: usize>(
    line: impl Fn([Lanes; I]) -> [Lanes; O],
    mut read: impl FnMut(usize, usize) -> Lanes,
    mut write: impl FnMut(usize, usize, Lanes),
) {
    let mut half = [[Lanes::ZERO; I]; O];
    for y in 0..I {
        let mut row = [Lanes::ZERO; I];
        for x in 0..I {
            row[x] = read(y, x);
        }
        let row = line(row);
        for x in 0..O {
            half[x][y] = row[x];
        }
    }
    for x in 0..O {
        let column = line(half[x]);
        for y in 0..O {
            write(y, x, column[y]);
        }
    }
}

/// The most by which [`of_inputs`] and [`of_gradients`] enlarge a value, along both sides.
pub const INPUT_GAIN: f32 = (3.0 + 3.0 * NEAR) * (3.0 + 3.0 * NEAR);
pub const GRADIENT_GAIN: f32 = (1.5 + 1.5 * FAR) * (1.5 + 1.5 * FAR);

/// The values at the four finite points but 0, from the even and odd parts at each distance.
#[inline(always)]
fn around(first: Lanes, near: [Lanes; 2], far: [Lanes; 2], last: Lanes) -> [Lanes; SPAN] {
    let at = |[even, odd]: [Lanes; 2], point: f32| odd.scale_add(point, even);
    [first, at(near, NEAR), at(near, -NEAR), at(far, FAR), at(far, -FAR), last]
}

#[inline(always)]
pub fn of_inputs([a, b, c, d, e, f]: [Lanes; SPAN]) -> [Lanes; SPAN] {
    let near = [c.scale_add(-2.0, e), b.scale_add(-2.0, d)];
    let far = [c.scale_add(-0.5, e), b.scale_add(-0.5, d)];
    around(c.scale_add(-2.5, a + e), near, far, d.scale_add(-2.5, b + f))
}

#[inline(always)]
pub fn of_taps([a, b, c]: [Lanes; 3]) -> [Lanes; SPAN] {
    let times = |lanes: Lanes, factor| lanes * Lanes::splat(factor);
    let near = [c.scale_add(0.5, a), b].map(|part| times(part, -2.0 / 3.0));
    let far = [c.scale_add(2.0, a), b].map(|part| times(part, 1.0 / 6.0));
    around(a, near, far, c)
}

#[inline(always)]
pub fn to_outputs([first, a, b, c, d, last]: [Lanes; SPAN]) -> [Lanes; SIDE] {
    let (even, odd, far_even, far_odd) = (a + b, a - b, c + d, c - d);
    [
        first + even + far_even,
        far_odd.scale_add(FAR, odd * Lanes::splat(NEAR)),
        far_even.scale_add(2.0, even * Lanes::splat(0.5)),
        far_odd.scale_add(2.0 * FAR, odd.scale_add(NEAR / 2.0, last)),
    ]
}

/// The transpose of [`to_outputs`], but halved at the far points so as to lose fewer bits.
#[inline(always)]
pub fn of_gradients([a, b, c, d]: [Lanes; SIDE]) -> [Lanes; SPAN] {
    let near = [c.scale_add(0.5, a), d.scale_add(0.5, b)];
    around(a, near, [a.scale_add(0.5, c), b.scale_add(0.5, d)], d)
}

/// The transpose of [`of_taps`], which also undoes that halving.
#[inline(always)]
pub fn to_taps([first, a, b, c, d, last]: [Lanes; SPAN]) -> [Lanes; 3] {
    let (near, far) = (Lanes::splat(-2.0 / 3.0), Lanes::splat(1.0 / 3.0));
    let (even, far_even) = ((a + b) * near, (c + d) * far);
    [
        first + even + far_even,
        ((a - b) * near).scale_add(NEAR, (c - d) * far * Lanes::splat(FAR)),
        even.scale_add(0.5, far_even.scale_add(2.0, last)),
    ]
}
