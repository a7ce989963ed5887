//! Kernels that treat each number or each row alone: normalisation, activation and softmax.

use super::simd::Simd;
use crate::net::model::Activation;
use crate::net::tensor::Block;

/// A scale and a bias for each channel, then an activation.
#[derive(Clone, Copy)]
pub struct Affine<'a> {
    pub scale: &'a [Block],
    pub bias: &'a [Block],
    pub activation: Activation,
}

/// One block of channels to be normalised, activated and multiplied by `factor`.
pub struct Normalisation<'a> {
    pub input: &'a [Block],
    pub affine: Affine<'a>,
    pub block: usize,
    pub factor: f32,
    /// Rows of `width` points go `pitch` apart in the output, whose other places are left alone.
    pub width: usize,
    pub pitch: usize,
}

impl<'a> Normalisation<'a> {
    /// One block of `tensor`, with no factor and no gaps in the output.
    pub fn plain(tensor: &'a [Block], area: usize, affine: Affine<'a>, block: usize) -> Self {
        let input = &tensor[block * area..][..area];
        Self { input, affine, block, factor: 1.0, width: area, pitch: area }
    }
}

/// How large the values of a tensor are.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    /// The greatest magnitude of a value.
    pub value: f32,
    /// The greatest Euclidean length of one point's channels.
    pub length: f32,
}

#[inline(always)]
pub fn activated<S: Simd>(simd: S, activation: Activation, x: S::Vector) -> S::Vector {
    match activation {
        Activation::Identity => x,
        Activation::Relu => simd.max(x, simd.splat(0.0)),
        Activation::Mish => {
            // tanh(ln(1 + e)) = n / (n + 2), where n = e(e + 2).
            let (e, two) = (simd.exp(x), simd.splat(2.0));
            let n = simd.mul(e, simd.add(e, two));
            simd.mul(x, simd.div(n, simd.add(n, two)))
        }
        Activation::Silu => {
            simd.div(x, simd.add(simd.splat(1.0), simd.exp(simd.sub(simd.splat(0.0), x))))
        }
    }
}

/// Bounds what [`normalise`] would make of `input`.
#[inline(always)]
pub fn measure<S: Simd>(simd: S, input: &[Block], area: usize, affine: Affine) -> Extent {
    // Four points at a time share each load of scale and bias. No board has fewer.
    const POINTS: usize = 4;
    let zero = simd.splat(0.0);
    let (mut largest_square, mut longest_square) = ([zero; POINTS], 0.0f32);
    for first in (0..area).step_by(POINTS) {
        let (first, mut squares) = (first.min(area - POINTS), [zero; POINTS]);
        for (block, (scale, bias)) in affine.scale.iter().zip(affine.bias).enumerate() {
            let points = &input[block * area + first..][..POINTS];
            for part in 0..S::PARTS {
                let (scale, bias) = (simd.load(scale, part), simd.load(bias, part));
                for point in 0..POINTS {
                    let value = simd.mul_add(simd.load(&points[point], part), scale, bias);
                    // No activation enlarges a value, so this bound needs no exponential.
                    let bound = simd.max(value, simd.splat(affine.activation.floor()));
                    let square = simd.mul(bound, bound);
                    squares[point] = simd.add(squares[point], square);
                    largest_square[point] = simd.max(largest_square[point], square);
                }
            }
        }
        for square in squares {
            let sum = simd.sum_lanes(square);
            longest_square = if sum > longest_square { sum } else { longest_square };
        }
    }
    let [a, b, c, d] = largest_square;
    let largest_square = simd.max_lane(simd.max(simd.max(a, b), simd.max(c, d)));
    Extent { value: largest_square.sqrt(), length: longest_square.sqrt() }
}

#[inline(always)]
pub fn normalise<S: Simd>(simd: S, job: &Normalisation, output: &mut [Block]) {
    match job.affine.activation {
        Activation::Identity => normalise_rows(simd, job, Activation::Identity, output),
        Activation::Relu => normalise_rows(simd, job, Activation::Relu, output),
        other => normalise_rows(simd, job, other, output),
    }
}

#[inline(always)]
fn normalise_rows<S: Simd>(
    simd: S,
    job: &Normalisation,
    activation: Activation,
    output: &mut [Block],
) {
    let (scale, bias) = (job.affine.scale[job.block], job.affine.bias[job.block]);
    let factor = simd.splat(job.factor);
    for (from, to) in job.input.chunks_exact(job.width).zip(output.chunks_mut(job.pitch)) {
        for (from, to) in from.iter().zip(to) {
            for part in 0..S::PARTS {
                let (scale, bias) = (simd.load(&scale, part), simd.load(&bias, part));
                let value =
                    activated(simd, activation, simd.mul_add(simd.load(from, part), scale, bias));
                simd.store(to, part, simd.mul(value, factor));
            }
        }
    }
}

/// Multiplies `gates` by the SiLU of `values`.
#[inline(always)]
pub fn gate<S: Simd>(simd: S, values: &[Block], gates: &mut [Block]) {
    for (value, gate) in values.iter().zip(gates) {
        for part in 0..S::PARTS {
            let value = activated(simd, Activation::Silu, simd.load(value, part));
            simd.store(gate, part, simd.mul(value, simd.load(gate, part)));
        }
    }
}

/// Turns the first `channels` channels of each row into probabilities, and the rest into nearly 0.
#[inline(always)]
pub fn softmax<S: Simd>(simd: S, scores: &mut [Block], channels: usize) {
    let blocks = Block::count(channels);
    let rows = scores.len() / blocks;
    for row in 0..rows {
        scores[(blocks - 1) * rows + row].0[channels - (blocks - 1) * Block::LANES..]
            .fill(f32::MIN);
    }
    for row in 0..rows {
        let (mut highest, mut sum) = (simd.splat(f32::MIN), simd.splat(0.0));
        for block in 0..blocks {
            for part in 0..S::PARTS {
                highest = simd.max(highest, simd.load(&scores[block * rows + row], part));
            }
        }
        let highest = simd.splat(simd.max_lane(highest));
        for block in 0..blocks {
            let scores = &mut scores[block * rows + row];
            for part in 0..S::PARTS {
                let weight = simd.exp(simd.sub(simd.load(scores, part), highest));
                simd.store(scores, part, weight);
                sum = simd.add(sum, weight);
            }
        }
        let share = simd.splat(1.0 / simd.sum_lanes(sum));
        for block in 0..blocks {
            let scores = &mut scores[block * rows + row];
            for part in 0..S::PARTS {
                simd.store(scores, part, simd.mul(simd.load(scores, part), share));
            }
        }
    }
}
