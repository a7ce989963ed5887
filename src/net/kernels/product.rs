//! The matrix product in which a net spends most of its time.

use super::packed::{Panel, Precision};
use super::simd::Simd;
use crate::net::tensor::Block;

/// Operands times weights, for one or two blocks of output channels.
#[derive(Clone, Copy)]
pub struct Product<'a> {
    /// For each block of input channels, `pitch` words apart, the [words](Precision::words) of
    /// each row.
    pub operands: &'a [f32],
    pub pitch: usize,
    /// The blocks of input channels.
    pub depth: usize,
    pub panel: Panel<'a>,
    /// What each row is multiplied by, or nothing.
    pub factors: &'a [f32],
    /// Whether to add to the output rather than replace it, which takes `factors`.
    pub add: bool,
}

/// The rows of two blocks of outputs. The second is empty unless the panel has two.
pub type Outputs<'a> = [&'a mut [Block]; 2];

/// For each row, for each block, a vector for each of its [parts](Simd::PARTS).
pub type Sums<S, const ROWS: usize, const BLOCKS: usize> =
    [[[<S as Simd>::Vector; 4]; BLOCKS]; ROWS];

/// Weights lie in the order of use, and are too many for the nearer caches. So each product fetches
/// those of the next, at an even pace over all its groups of rows.
pub struct Lookahead {
    /// How far past the start of this product's weights the next fetch lies.
    pub bytes: usize,
    pub step: usize,
}

#[inline(always)]
pub fn multiply<S: Simd>(simd: S, product: &Product, outputs: Outputs) {
    if const { S::HAS_BYTES } && product.panel.precision == Precision::Byte {
        groups::<S, true>(simd, product, outputs);
    } else {
        groups::<S, false>(simd, product, outputs);
    }
}

#[inline(always)]
fn groups<S: Simd, const BYTES: bool>(simd: S, product: &Product, mut outputs: Outputs) {
    let (rows, is_wide, mut first) = (outputs[0].len(), !outputs[1].is_empty(), 0);
    let groups = rows.div_ceil(S::ROWS);
    let mut ahead =
        Lookahead { bytes: product.panel.to_next, step: size_of::<Block>().div_ceil(groups) };
    // Groups of nearly equal height: a short last one could not hide the latency of its sums.
    for groups_left in (1..=groups).rev() {
        let height = (rows - first).div_ceil(groups_left);
        macro_rules! by_height {
            ($($rows:literal)*) => {
                match height {
                    $($rows if const { $rows <= S::ROWS } => {
                        if const { S::PANEL == 2 } && is_wide {
                            group::<S, BYTES, $rows, 2>(simd, product, first, &mut ahead, &mut outputs);
                        } else {
                            group::<S, BYTES, $rows, 1>(simd, product, first, &mut ahead, &mut outputs);
                        }
                    })*
                    _ => unreachable!("a group is no higher than `ROWS`"),
                }
            };
        }
        by_height!(1 2 3 4 5 6 7 8 9 10 11 12 13);
        first += height;
    }
}

/// `ROWS` rows by `BLOCKS` blocks, whose sums stay in registers from start to end.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "constant indices keep the sums in registers")]
fn group<S: Simd, const BYTES: bool, const ROWS: usize, const BLOCKS: usize>(
    simd: S,
    product: &Product,
    first: usize,
    ahead: &mut Lookahead,
    outputs: &mut Outputs,
) {
    let Product { operands, pitch, depth, panel, factors, add } = *product;
    let mut sums = [[[simd.splat(0.0); 4]; BLOCKS]; ROWS];
    for block in 0..if BYTES { BLOCKS } else { 0 } {
        for part in 0..S::PARTS {
            for row in 0..ROWS {
                sums[row][block][part] = simd.load(panel.starts[block], part);
            }
        }
    }
    let operands = &operands[first * if BYTES { 4 } else { S::WORDS }..];
    accumulate::<S, BYTES, ROWS, BLOCKS>(
        simd,
        (operands, pitch, depth),
        panel.weights,
        Some(ahead),
        &mut sums,
    );
    // Each loop over the sums must be small enough to unroll, or they would all live in memory.
    let factors = factors.get(first..).and_then(<[f32]>::first_chunk::<ROWS>);
    let (output, scales) = (&mut outputs[0][first..][..ROWS], panel.scales[0]);
    store::<S, BYTES, ROWS, BLOCKS, 0>(simd, &sums, scales, factors, add, output);
    if BLOCKS == 2 {
        let (output, scales) = (&mut outputs[1][first..][..ROWS], panel.scales[1]);
        store::<S, BYTES, ROWS, BLOCKS, 1>(simd, &sums, scales, factors, add, output);
    }
}

#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "constant indices keep the sums in registers")]
fn store<S: Simd, const BYTES: bool, const ROWS: usize, const BLOCKS: usize, const BLOCK: usize>(
    simd: S,
    sums: &Sums<S, ROWS, BLOCKS>,
    scales: &Block,
    factors: Option<&[f32; ROWS]>,
    add: bool,
    output: &mut [Block],
) {
    for part in 0..S::PARTS {
        let mut values = [simd.splat(0.0); ROWS];
        for row in 0..ROWS {
            values[row] = sums[row][BLOCK % BLOCKS][part];
            if BYTES || S::INTEGER {
                values[row] = simd.mul(simd.integer_to_float(values[row]), simd.load(scales, part));
            }
        }
        match factors {
            Some(factors) if add => {
                for row in 0..ROWS {
                    let old = simd.load(&output[row], part);
                    values[row] = simd.scale_add(values[row], factors[row], old);
                }
            }
            Some(factors) => {
                for row in 0..ROWS {
                    values[row] = simd.mul(values[row], simd.splat(factors[row]));
                }
            }
            None => {}
        }
        for row in 0..ROWS {
            simd.store(&mut output[row], part, values[row]);
        }
    }
}

/// Adds to `sums` the products of the first `ROWS` rows of some operands, given with their pitch
/// and depth.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "constant indices keep the sums in registers")]
pub fn accumulate<S: Simd, const BYTES: bool, const ROWS: usize, const BLOCKS: usize>(
    simd: S,
    (operands, pitch, depth): (&[f32], usize, usize),
    weights: [&[Block]; 2],
    mut ahead: Option<&mut Lookahead>,
    sums: &mut Sums<S, ROWS, BLOCKS>,
) {
    let words = if BYTES { 4 } else { S::WORDS };
    for step in 0..depth {
        let operands = &operands[step * pitch..][..ROWS * words];
        let mut columns = [&weights[0][..0]; BLOCKS];
        for block in 0..BLOCKS {
            columns[block] = &weights[block][step * words..][..words];
        }
        for word in 0..words {
            if let Some(ahead) = &mut ahead {
                for weights in &weights[..BLOCKS] {
                    simd.prefetch(weights.as_ptr().wrapping_byte_add(ahead.bytes));
                }
                ahead.bytes += ahead.step;
            }
            for row in 0..ROWS {
                let operand = simd.splat(operands[row * words + word]);
                for block in 0..BLOCKS {
                    for part in 0..S::PARTS {
                        let sum = &mut sums[row][block][part];
                        let weights = simd.load(&columns[block][word], part);
                        *sum = match BYTES {
                            true => simd.accumulate_bytes(*sum, weights, operand),
                            false => simd.accumulate(*sum, weights, operand),
                        };
                    }
                }
            }
        }
    }
}
