//! Packing a filter's weights.
//!
//! Weights of 16 bits are scaled to a fixed Euclidean length for each output channel and frequency,
//! and operands to at most another. By the Cauchy–Schwarz inequality no sum can then exceed the
//! product of the two, so nothing overflows, whatever the net, and nothing needs calibrating. With
//! 8 bits no sum comes near the limit, and the largest of each is scaled to 127.

use super::filter::Filter;
use super::packed::{BYTE_OFFSET, LARGEST_BYTE, LONGEST_OPERANDS, Packed, Precision};
use super::rows::mix;
use super::simd::{Plain, Simd};
use super::winograd::Tile;
use crate::net::tensor::Block;

const WEIGHTS_LENGTH: f32 = 23_000.0;
const _: () = assert!(LONGEST_OPERANDS * WEIGHTS_LENGTH * 1.01 < i32::MAX as f32, "room to round");

impl Packed {
    /// Packs a 3×3 filter for a tile, or a 1×1 filter for none.
    pub fn new(filter: &Filter, tile: Option<Tile>, precision: Precision) -> Self {
        let inputs = filter.inputs();
        let frequencies = tile.map_or(1, Tile::frequencies);
        let (words, columns) = (filter.depth * precision.words(), filter.blocks() * frequencies);
        let (weights, scales) = (Vec::with_capacity(columns * words), Vec::with_capacity(columns));
        let mut packed = Self { precision, weights, scales, starts: vec![], frequencies, words };
        let transform = tile.map(Tile::filter_transform);
        let (mut rows, mut column) = (vec![Block::ZERO; 3 * inputs], vec![Block::ZERO; inputs]);
        for taps in &filter.columns {
            let taps = taps.floats();
            let Some(transform) = &transform else {
                packed.push(&if precision == Precision::Byte { mixed(&taps).into() } else { taps });
                continue;
            };
            for across in transform {
                for (row, taps) in rows.chunks_mut(inputs).zip(taps.chunks(3 * inputs)) {
                    blend(taps, across, row);
                }
                for down in transform {
                    blend(&rows, down, &mut column);
                    packed.push(&column);
                }
            }
        }
        packed
    }

    /// Appends the weights of one block of outputs at one frequency.
    fn push(&mut self, column: &[Block]) {
        // The floors allow for figures that are too small for a float.
        let step = match self.precision {
            Precision::Float => [1.0; Block::LANES],
            Precision::Short => fold(column, |squares, weight| squares + weight * weight)
                .map(|squares| squares.sqrt().max(1e-15) / WEIGHTS_LENGTH),
            Precision::Byte => fold(column, |largest, weight| largest.max(weight.abs()))
                .map(|largest| largest.max(1e-15) / LARGEST_BYTE),
        };
        self.scales.push(Block(step));
        let scale = Block(step.map(f32::recip));
        match self.precision {
            Precision::Float => self.weights.extend_from_slice(column),
            Precision::Short => {
                self.weights
                    .extend(column.as_chunks::<2>().0.iter().map(|two| mingle(two, &scale)));
            }
            Precision::Byte => {
                let mut start = [0; Block::LANES];
                for four in column.as_chunks::<4>().0 {
                    let words = mingle(four, &scale);
                    for (start, bytes) in start.iter_mut().zip(words.0.map(f32::to_ne_bytes)) {
                        let sum: i32 = bytes.iter().map(|&byte| i32::from(byte as i8)).sum();
                        *start -= BYTE_OFFSET as i32 * sum;
                    }
                    self.weights.push(words);
                }
                self.starts.push(Block(bytemuck::cast(start)));
            }
        }
    }
}

/// The weights for operands that are [mixed](mix).
fn mixed(column: &[Block]) -> Vec<Block> {
    let mut mixed = column.to_vec();
    for group in mixed.chunks_exact_mut(4 * Block::LANES) {
        for (input, part) in
            (0..Block::LANES).flat_map(|it| (0..Plain::PARTS).map(move |part| (it, part)))
        {
            let places = [0, 1, 2, 3].map(|block| block * Block::LANES + input);
            let values = mix(Plain, places.map(|place| Plain.load(&group[place], part)));
            for (place, value) in places.into_iter().zip(values) {
                Plain.store(&mut group[place], part, value.map(|weight| weight / 4.0));
            }
        }
    }
    mixed
}

#[inline(always)]
fn fold(column: &[Block], join: impl Fn(f32, f32) -> f32) -> [f32; Block::LANES] {
    column.iter().fold([0.0; Block::LANES], |sums, block| {
        std::array::from_fn(|lane| join(sums[lane], block.0[lane]))
    })
}

/// Scales and rounds two or four blocks, and lays them side by side in the word of each lane.
#[inline(always)]
fn mingle<const COUNT: usize>(blocks: &[Block; COUNT], scale: &Block) -> Block {
    let (mut words, bits) = ([0u32; Block::LANES], 32 / COUNT);
    for (place, block) in blocks.iter().enumerate() {
        for (lane, word) in words.iter_mut().enumerate() {
            // Adding 1.5 × 2²³ leaves the nearest integer in the low bits.
            let rounded = (block.0[lane] * scale.0[lane] + (3 << 22) as f32).to_bits();
            *word |= (rounded & ((1 << bits) - 1)) << (place * bits);
        }
    }
    Block(bytemuck::cast(words))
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
