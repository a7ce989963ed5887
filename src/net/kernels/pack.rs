//! Weights in the order and the number format in which products read them.
//!
//! Weights of 16 bits are scaled to a fixed Euclidean length for each output channel and frequency,
//! and operands to at most another. By the Cauchy–Schwarz inequality no sum can then exceed the
//! product of the two, so nothing overflows, whatever the net, and nothing needs calibrating. With
//! 8 bits no sum comes near the limit, and the largest of each is scaled to 127.

use super::filter::Filter;
use super::rows::mix;
use super::simd::{Plain, Simd};
use super::winograd::Tile;
use crate::net::tensor::Block;

/// Operands get the larger share of the 31 bits, because most fall far short of their bound.
pub const LONGEST_OPERANDS: f32 = 92_000.0;
const WEIGHTS_LENGTH: f32 = 23_000.0;
const _: () = assert!(LONGEST_OPERANDS * WEIGHTS_LENGTH * 1.01 < i32::MAX as f32, "room to round");
pub const LARGEST_SHORT: f32 = 32_700.0;
pub const LARGEST_BYTE: f32 = 127.0;
/// What is added to an operand of 8 bits, since on x86 they have no sign.
pub const BYTE_OFFSET: f32 = if cfg!(target_arch = "x86_64") { 128.0 } else { 0.0 };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    Float = 16,
    Short = 8,
    Byte = 4,
}

impl Precision {
    /// The 32-bit words that sixteen numbers fill.
    pub const fn words(self) -> usize {
        self as usize
    }
}

pub struct Packed {
    pub precision: Precision,
    /// For each block of outputs, for each frequency, a block for each word of operands.
    weights: Vec<Block>,
    /// For each block of outputs, for each frequency, the value of one integer step.
    scales: Vec<Block>,
    /// With 8 bits, for each block of outputs, the integers that undo the [`BYTE_OFFSET`].
    starts: Vec<Block>,
    frequencies: usize,
    words: usize,
}

/// All that a product needs of one or two blocks of outputs.
#[derive(Clone, Copy)]
pub struct Panel<'a> {
    pub precision: Precision,
    pub weights: [&'a [Block]; 2],
    pub scales: [&'a Block; 2],
    pub starts: [&'a Block; 2],
    /// The bytes from these weights to those that are used next.
    pub to_next: usize,
}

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

    /// Output block `first` and the next, or the same again if it is the last. Products take so
    /// many `blocks` at a time.
    pub fn panel(&self, first: usize, frequency: usize, blocks: usize) -> Panel<'_> {
        let column = first * self.frequencies + frequency;
        let next = column + self.frequencies;
        let columns = [column, if next < self.scales.len() { next } else { column }];
        let stride = if self.frequencies == 1 { blocks } else { 1 };
        Panel {
            precision: self.precision,
            weights: columns.map(|column| &self.weights[column * self.words..][..self.words]),
            scales: columns.map(|column| &self.scales[column]),
            starts: columns.map(|column| self.starts.get(column).unwrap_or(&Block::ZERO)),
            to_next: stride * self.words * size_of::<Block>(),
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
