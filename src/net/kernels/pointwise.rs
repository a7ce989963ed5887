//! Kernels that treat each number alone: normalisation and activation.

use super::simd::Simd;
use crate::net::tensor::Block;
use std::f32::consts::LOG2_E;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activation {
    Identity,
    Relu,
    Mish,
    Silu,
}

impl Activation {
    pub fn apply(self, x: f32) -> f32 {
        match self {
            Self::Identity => x,
            Self::Relu => x.max(0.0),
            Self::Mish => x * softplus(x).tanh(),
            Self::Silu => x / (1.0 + (-x).exp()),
        }
    }

    /// A value that it never falls below.
    #[inline(always)]
    pub fn floor(self) -> f32 {
        match self {
            Self::Identity => f32::MIN,
            Self::Relu => 0.0,
            Self::Mish | Self::Silu => -0.31,
        }
    }
}

pub fn softplus(x: f32) -> f32 {
    if x > 20.0 { x } else { x.exp().ln_1p() }
}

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
    /// With no factor, and no gaps in the output.
    pub fn plain(input: &'a [Block], affine: Affine<'a>, block: usize) -> Self {
        Self { input, affine, block, factor: 1.0, width: input.len(), pitch: input.len() }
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

/// Of two. Its square is still a float.
const HIGHEST_POWER: f32 = 58.0;

#[inline(always)]
pub fn activated<S: Simd>(simd: S, activation: Activation, x: S::Vector) -> S::Vector {
    match activation {
        Activation::Identity => x,
        Activation::Relu => simd.max(x, simd.splat(0.0)),
        Activation::Mish => {
            // tanh(ln(1 + e)) = n / (n + 2), where n = e(e + 2).
            let power = simd.min(simd.mul(x, simd.splat(LOG2_E)), simd.splat(HIGHEST_POWER));
            let (e, two) = (simd.exp2(power), simd.splat(2.0));
            let n = simd.mul(e, simd.add(e, two));
            simd.mul(x, simd.div(n, simd.add(n, two)))
        }
        Activation::Silu => {
            let power = simd.min(simd.mul(x, simd.splat(-LOG2_E)), simd.splat(HIGHEST_POWER));
            simd.div(x, simd.add(simd.splat(1.0), simd.exp2(power)))
        }
    }
}

/// Bounds what [`normalise`] would make of `area` points, whose blocks lie `pitch` apart.
#[inline(always)]
pub fn measure<S: Simd>(
    simd: S,
    input: &[Block],
    area: usize,
    pitch: usize,
    affine: Affine,
) -> Extent {
    // Four points at a time share each load of scale and bias. No board has fewer.
    const POINTS: usize = 4;
    let zero = simd.splat(0.0);
    let (mut largest_square, mut longest_square) = ([zero; POINTS], 0.0f32);
    for first in (0..area).step_by(POINTS) {
        let (first, mut squares) = (first.min(area - POINTS), [zero; POINTS]);
        for (block, (scale, bias)) in affine.scale.iter().zip(affine.bias).enumerate() {
            let points = &input[block * pitch + first..][..POINTS];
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
