//! Weights in the order and the number format in which products read them.
//!
//! Integer weights are scaled to a fixed Euclidean length for each output channel and frequency,
//! and operands to at most another. By the Cauchy–Schwarz inequality no sum can then exceed the
//! product of the two, so nothing overflows, whatever the net, and nothing needs calibrating.

use super::Tile;
use crate::net::model::Filter;
use crate::net::tensor::Block;

/// Operands get the larger share of the 31 bits, because most fall far short of their bound.
pub const LONGEST_OPERANDS: f32 = 92_000.0;
const WEIGHTS_LENGTH: f32 = 23_000.0;
const _: () = assert!(LONGEST_OPERANDS * WEIGHTS_LENGTH * 1.01 < i32::MAX as f32, "room to round");

pub struct Packed {
    /// For each block of outputs, for each frequency, a block for each word of operands.
    weights: Vec<Block>,
    /// For each block of outputs, for each frequency, the value of one integer step.
    scales: Vec<Block>,
    frequencies: usize,
    words: usize,
}

impl Packed {
    /// Packs a 3×3 filter for a tile, or a 1×1 filter for none.
    pub fn new(filter: &Filter, tile: Option<Tile>, integer: bool) -> Self {
        let inputs = filter.inputs();
        let frequencies = tile.map_or(1, Tile::frequencies);
        let words = if integer { inputs / 2 } else { inputs };
        let columns = filter.blocks() * frequencies;
        let (weights, scales) = (Vec::with_capacity(columns * words), Vec::with_capacity(columns));
        let mut packed = Self { weights, scales, frequencies, words };
        let transform = tile.map(Tile::filter_transform);
        let (mut rows, mut column) = (vec![Block::ZERO; 3 * inputs], vec![Block::ZERO; inputs]);
        for taps in filter.weights.chunks(filter.side * filter.side * inputs) {
            let Some(transform) = &transform else {
                packed.push(taps, integer);
                continue;
            };
            for across in transform {
                for (row, taps) in rows.chunks_mut(inputs).zip(taps.chunks(3 * inputs)) {
                    blend(taps, across, row);
                }
                for down in transform {
                    blend(&rows, down, &mut column);
                    packed.push(&column, integer);
                }
            }
        }
        packed
    }

    /// Appends the weights of one block of outputs at one frequency.
    fn push(&mut self, column: &[Block], integer: bool) {
        if !integer {
            self.weights.extend_from_slice(column);
            self.scales.push(Block([1.0; Block::LANES]));
            return;
        }
        let mut squares = Block::ZERO;
        for block in column {
            for lane in 0..Block::LANES {
                squares.0[lane] += block.0[lane] * block.0[lane];
            }
        }
        // The floor allows for squares that were too small for a float.
        let step = squares.0.map(|square| square.sqrt().max(1e-15) / WEIGHTS_LENGTH);
        let scale = step.map(f32::recip);
        self.scales.push(Block(step));
        self.weights.extend(column.as_chunks().0.iter().map(|[even, odd]| {
            let mut pairs = Block::ZERO;
            for (lane, pair) in pairs.0.iter_mut().enumerate() {
                // Adding 1.5 × 2²³ leaves the nearest integer in the low bits.
                let bits = |weight: f32| (weight * scale[lane] + (3 << 22) as f32).to_bits();
                *pair = f32::from_bits(bits(even.0[lane]) & 0xffff | bits(odd.0[lane]) << 16);
            }
            pairs
        }));
    }

    /// The weights and scales of output block `first` and of the next, or the same if it is last.
    pub fn panel(&self, first: usize, frequency: usize) -> ([&[Block]; 2], [&Block; 2]) {
        let column = first * self.frequencies + frequency;
        let next = column + self.frequencies;
        let next = if next < self.scales.len() { next } else { column };
        let weights = |column: usize| &self.weights[column * self.words..][..self.words];
        ([weights(column), weights(next)], [&self.scales[column], &self.scales[next]])
    }
}

/// Sets `output` to the weighted sum of the three thirds of `thirds`.
fn blend(thirds: &[Block], shares: &[f32; 3], output: &mut [Block]) {
    let (first, rest) = thirds.split_at(output.len());
    let (second, third) = rest.split_at(output.len());
    for (((sum, first), second), third) in output.iter_mut().zip(first).zip(second).zip(third) {
        for lane in 0..Block::LANES {
            sum.0[lane] =
                first.0[lane] * shares[0] + second.0[lane] * shares[1] + third.0[lane] * shares[2];
        }
    }
}
