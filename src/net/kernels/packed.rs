//! The number formats of products, and weights in the order in which products read them.

use crate::net::tensor::Block;

/// Operands get the larger share of the 31 bits, because most fall far short of their bound.
pub const LONGEST_OPERANDS: f32 = 92_000.0;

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
    pub(super) weights: Vec<Block>,
    /// For each block of outputs, for each frequency, the value of one integer step.
    pub(super) scales: Vec<Block>,
    /// With 8 bits, for each block of outputs, the integers that undo the [`BYTE_OFFSET`].
    pub(super) starts: Vec<Block>,
    pub(super) frequencies: usize,
    pub(super) words: usize,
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
