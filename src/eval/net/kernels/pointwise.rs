//! Kernels that treat each number or each row alone: normalisation, activation and softmax.

use super::simd::Simd;
use crate::board::Size;
use crate::eval::net::model::Activation;
use crate::eval::net::tensor::Block;

/// A scale and a bias for each channel, then an activation.
#[derive(Clone, Copy)]
pub struct Affine<'a> {
    pub scale: &'a [Block],
    pub bias: &'a [Block],
    pub activation: Activation,
}

/// Where the points of a board lie in one block of channels of a larger tensor.
#[derive(Clone, Copy)]
pub struct Frame {
    pub width: usize,
    pub area: usize,
    /// The place of the top left point.
    pub corner: usize,
}

impl Frame {
    pub fn tight(size: Size) -> Self {
        Self { width: size.width(), area: size.area(), corner: 0 }
    }
}

/// How large the values of a tensor are. Only integer kernels measure it.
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

/// Applies `affine` to `input`, and puts the result in `frame`, whose other places are left alone.
#[inline(always)]
pub fn normalise<S: Simd>(
    simd: S,
    input: &[Block],
    size: Size,
    affine: Affine,
    frame: Frame,
    output: &mut [Block],
) -> Extent {
    let (width, height, zero) = (size.width(), size.height(), simd.splat(0.0));
    let (mut largest_square, mut longest_square) = (zero, 0.0f32);
    for y in 0..height {
        let mut squares = [zero; Size::MAX];
        let squares = &mut squares[..width];
        for block in 0..affine.scale.len() {
            let from = &input[(block * height + y) * width..][..width];
            let start = block * frame.area + frame.corner + y * frame.width;
            let to = &mut output[start..][..width];
            for part in 0..S::PARTS {
                let scale = simd.load(&affine.scale[block], part);
                let bias = simd.load(&affine.bias[block], part);
                for x in 0..width {
                    let value = simd.mul_add(simd.load(&from[x], part), scale, bias);
                    let value = activated(simd, affine.activation, value);
                    simd.store(&mut to[x], part, value);
                    if S::INTEGER {
                        let square = simd.mul(value, value);
                        squares[x] = simd.add(squares[x], square);
                        largest_square = simd.max(largest_square, square);
                    }
                }
            }
        }
        if S::INTEGER {
            for &square in &*squares {
                longest_square = longest_square.max(simd.sum_lanes(square));
            }
        }
    }
    Extent { value: simd.max_lane(largest_square).sqrt(), length: longest_square.sqrt() }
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
