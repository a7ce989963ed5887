//! The weights of a convolution, as they come from a file.

use super::packed::Packed;
use crate::net::tensor::{Block, floats_mut};
use half::f16;
use half::slice::HalfFloatSliceExt;
use std::borrow::Cow;
use std::sync::OnceLock;

/// A number of channels, in groups that each start a new block.
#[derive(Clone, Copy)]
pub struct Channels {
    pub groups: usize,
    pub each: usize,
}

impl Channels {
    pub fn total(self) -> usize {
        self.groups * self.each
    }

    pub fn blocks(self) -> usize {
        self.groups * Block::count(self.each)
    }

    fn place(self, channel: usize) -> usize {
        channel / self.each * Block::count(self.each) * Block::LANES + channel % self.each
    }
}

impl From<usize> for Channels {
    fn from(each: usize) -> Self {
        Self { groups: 1, each }
    }
}

/// The weights of one block of outputs: for each tap in reading order, a block for each input.
pub enum Column {
    Floats(Vec<Block>),
    /// In half precision, little-endian. Those of the built-in net stay where they lie in the binary.
    Halves(Cow<'static, [u8]>),
}

impl Column {
    pub fn floats(&self) -> Cow<'_, [Block]> {
        match self {
            Self::Floats(blocks) => Cow::Borrowed(blocks),
            Self::Halves(bytes) => {
                let halves: Vec<f16> =
                    bytes.as_chunks().0.iter().map(|&pair| f16::from_le_bytes(pair)).collect();
                let mut blocks = vec![Block::ZERO; halves.len() / Block::LANES];
                halves.convert_to_f32_slice(floats_mut(&mut blocks));
                Cow::Owned(blocks)
            }
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Floats(blocks) => size_of_val(&blocks[..]),
            Self::Halves(bytes) => bytes.len(),
        }
    }
}

/// A square convolution.
pub struct Filter {
    pub side: usize,
    /// The blocks of input channels.
    pub depth: usize,
    pub columns: Vec<Column>,
    /// Whether products of eight bits are fine enough for it.
    pub is_coarse: bool,
    /// The forms that the kernels have made of it, one for each size of tile.
    pub(super) packed: [OnceLock<Box<Packed>>; 2],
}

impl Filter {
    /// From weights in the order of KataGo's files: by tap, then input, then output.
    pub fn new(side: usize, inputs: Channels, outputs: Channels, values: &[f32]) -> Self {
        let width = inputs.blocks() * Block::LANES;
        let mut columns = vec![vec![Block::ZERO; side * side * width]; outputs.blocks()];
        for (row, values) in values.chunks(outputs.total()).enumerate() {
            let place = row / inputs.total() * width + inputs.place(row % inputs.total());
            let blocks = values.chunks(outputs.each).flat_map(|group| group.chunks(Block::LANES));
            for (column, values) in columns.iter_mut().zip(blocks) {
                column[place].0[..values.len()].copy_from_slice(values);
            }
        }
        Self::of_columns(side, inputs.blocks(), columns.into_iter().map(Column::Floats).collect())
    }

    pub fn of_columns(side: usize, depth: usize, columns: Vec<Column>) -> Self {
        Self { side, depth, columns, is_coarse: false, packed: Default::default() }
    }

    /// This filter with the outputs of another, of the same side and inputs, after its own.
    pub fn beside(mut self, other: Self) -> Self {
        self.columns.extend(other.columns);
        self
    }

    /// The same with a block of each in turn.
    pub fn interleaved(self, other: Self) -> Self {
        let pairs = self.columns.into_iter().zip(other.columns);
        Self { columns: pairs.flat_map(<[Column; 2]>::from).collect(), ..self }
    }

    /// Narrow layers cost little, and their errors have fewer inputs over which to even out.
    pub(super) fn takes_bytes(&self) -> bool {
        self.is_coarse && self.side == 1 && self.depth >= 8 && self.depth.is_multiple_of(4)
    }

    /// The input channels, with their padding.
    pub fn inputs(&self) -> usize {
        self.depth * Block::LANES
    }

    /// The blocks of outputs.
    pub fn blocks(&self) -> usize {
        self.columns.len()
    }
}
