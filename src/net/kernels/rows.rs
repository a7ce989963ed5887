//! The operands of a 1×1 convolution. Each point is a row, and is scaled by its own size.
//!
//! With 8 bits a few large channels would leave the rest few steps. So every four blocks are first
//! [mixed](mix), which spreads them out, and the weights are mixed alike, which undoes it.

use super::packed::{BYTE_OFFSET, LARGEST_BYTE, LARGEST_SHORT, LONGEST_OPERANDS, Precision};
use super::pointwise::{Activation, Affine, activated};
use super::simd::Simd;
use crate::net::tensor::Block;
use std::ops::Range;

/// Division by the root mean square of the channels.
#[derive(Clone, Copy)]
pub struct Rms {
    pub channels: usize,
    pub epsilon: f32,
}

impl Rms {
    /// What values are multiplied by, given the sum of their squares at a point.
    #[inline(always)]
    pub fn factor(self, squares: f32) -> f32 {
        (squares / self.channels as f32 + self.epsilon).sqrt().recip()
    }
}

/// Some points of a tensor, no fewer than [`TOGETHER`], and what is done to them before a product.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    /// From the first of the points. Its blocks lie `pitch` apart.
    pub input: &'a [Block],
    pub pitch: usize,
    pub height: usize,
    pub depth: usize,
    pub precision: Precision,
    pub rms: Option<Rms>,
    pub affine: Option<Affine<'a>>,
}

impl<'a> Rows<'a> {
    pub fn of(
        tensor: &'a [Block],
        pitch: usize,
        points: Range<usize>,
        precision: Precision,
    ) -> Self {
        let (input, height, depth) = (&tensor[points.start..], points.len(), tensor.len() / pitch);
        Self { input, pitch, height, depth, precision, rms: None, affine: None }
    }

    /// Those that all its operands fill.
    pub fn words(&self) -> usize {
        self.depth * self.height * self.precision.words()
    }
}

/// So many rows are made together, which hides the latency of each one's sums.
pub const TOGETHER: usize = 4;

/// Hadamard's transform, which done twice multiplies by four.
#[inline(always)]
pub fn mix<S: Simd>(simd: S, [a, b, c, d]: [S::Vector; 4]) -> [S::Vector; 4] {
    let [e, f, g, h] = [simd.add(a, b), simd.sub(a, b), simd.add(c, d), simd.sub(c, d)];
    [simd.add(e, g), simd.add(f, h), simd.sub(e, g), simd.sub(f, h)]
}

/// Fills `operands`, and `factors` with what each row's products must be multiplied by.
#[inline(always)]
pub fn make<S: Simd>(
    simd: S,
    rows: &Rows,
    normalised: &mut [[Block; TOGETHER]],
    operands: &mut [f32],
    factors: &mut [f32],
) {
    if const { S::HAS_BYTES } && rows.precision == Precision::Byte {
        make_in::<S, true>(simd, rows, normalised, operands, factors);
    } else {
        make_in::<S, false>(simd, rows, normalised, operands, factors);
    }
}

#[inline(always)]
fn make_in<S: Simd, const BYTES: bool>(
    simd: S,
    rows: &Rows,
    normalised: &mut [[Block; TOGETHER]],
    operands: &mut [f32],
    factors: &mut [f32],
) {
    let words = if BYTES { 4 } else { S::WORDS };
    for first in (0..rows.height).step_by(TOGETHER) {
        let first = first.min(rows.height - TOGETHER);
        let (input, factors) = (&rows.input[first..], &mut factors[first..][..TOGETHER]);
        let raw = match rows.affine {
            Some(affine @ Affine { activation: Activation::Identity, .. }) => {
                normalise(simd, input, rows.pitch, affine, Activation::Identity, normalised)
            }
            Some(affine) => {
                normalise(simd, input, rows.pitch, affine, affine.activation, normalised)
            }
            None => [simd.splat(0.0); TOGETHER],
        };
        let steps = match rows.affine {
            Some(_) => measure::<S, BYTES>(simd, None, normalised),
            None => measure::<S, BYTES>(simd, Some((input, rows.pitch)), normalised),
        };
        let mut scales = [0.0; TOGETHER];
        for row in 0..TOGETHER {
            // The floor allows for squares that were too small for a float.
            factors[row] = steps[row].max(1e-15);
            scales[row] = factors[row].recip();
        }
        if let Some(rms) = rows.rms {
            for row in 0..TOGETHER {
                factors[row] *= rms.factor(simd.sum_lanes(raw[row]));
            }
        }
        for (block, operands) in
            normalised.iter().zip(operands.chunks_exact_mut(rows.height * words))
        {
            let operands = &mut operands[first * words..][..TOGETHER * words];
            for row in 0..TOGETHER {
                for part in 0..S::PARTS {
                    let (value, words) =
                        (simd.load(&block[row], part), &mut operands[row * words..][..words]);
                    if BYTES {
                        simd.store_bytes(
                            words,
                            part,
                            simd.scale_add(value, scales[row], simd.splat(BYTE_OFFSET)),
                        );
                    } else {
                        simd.store_operands(words, part, simd.mul(value, simd.splat(scales[row])));
                    }
                }
            }
        }
    }
}

/// Returns the sums of the squares of the input, lane by lane.
#[inline(always)]
fn normalise<S: Simd>(
    simd: S,
    input: &[Block],
    pitch: usize,
    affine: Affine,
    activation: Activation,
    output: &mut [[Block; TOGETHER]],
) -> [S::Vector; TOGETHER] {
    let mut squares = [simd.splat(0.0); TOGETHER];
    for (block, output) in output.iter_mut().enumerate() {
        let input = &input[block * pitch..][..TOGETHER];
        let (scale, bias) = (&affine.scale[block], &affine.bias[block]);
        for part in 0..S::PARTS {
            let (scale, bias) = (simd.load(scale, part), simd.load(bias, part));
            for row in 0..TOGETHER {
                let value = simd.load(&input[row], part);
                squares[row] = simd.mul_add(value, value, squares[row]);
                let value = activated(simd, activation, simd.mul_add(value, scale, bias));
                simd.store(&mut output[row], part, value);
            }
        }
    }
    squares
}

/// The value of an integer step in each of the `rows`, which are first copied from any `input`,
/// given with its pitch. With 8 bits they are left mixed.
#[inline(always)]
fn measure<S: Simd, const BYTES: bool>(
    simd: S,
    input: Option<(&[Block], usize)>,
    rows: &mut [[Block; TOGETHER]],
) -> [f32; TOGETHER] {
    let (zero, count) = (simd.splat(0.0), if BYTES { 4 } else { 1 });
    let [mut sums, mut largest] = [[zero; TOGETHER]; 2];
    for (group, blocks) in rows.chunks_exact_mut(count).enumerate() {
        for row in 0..TOGETHER {
            for part in 0..S::PARTS {
                let mut values = [zero; 4];
                for block in 0..count {
                    values[block] = match input {
                        Some((input, pitch)) => {
                            simd.load(&input[(count * group + block) * pitch + row], part)
                        }
                        None => simd.load(&blocks[block][row], part),
                    };
                }
                let values = if BYTES { mix(simd, values) } else { values };
                for block in 0..count {
                    simd.store(&mut blocks[block][row], part, values[block]);
                    let square = simd.mul(values[block], values[block]);
                    (sums[row], largest[row]) =
                        (simd.add(sums[row], square), simd.max(largest[row], square));
                }
            }
        }
    }
    let mut steps = [1.0; TOGETHER];
    for row in 0..TOGETHER {
        if BYTES {
            steps[row] = simd.max_lane(largest[row]).sqrt() * LARGEST_BYTE.recip();
        } else if S::INTEGER {
            let by_value = simd.max_lane(largest[row]) * LARGEST_SHORT.powi(-2);
            steps[row] = by_value.max(simd.sum_lanes(sums[row]) * LONGEST_OPERANDS.powi(-2)).sqrt();
        }
    }
    steps
}
