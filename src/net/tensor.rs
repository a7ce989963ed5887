//! How numbers lie in memory.
//!
//! Channels come in blocks of sixteen, the last one padded with zeros. A tensor is a slice of
//! [`Block`]s: the first sixteen channels of every point in reading order, board after board, then
//! the next sixteen. So a range of channels is a subslice, and the layout is the same for every instruction set.

use crate::board::Size;
use bytemuck::{Pod, Zeroable};

/// The boards that go through a net together.
#[derive(Clone, Copy)]
pub struct Batch {
    pub size: Size,
    pub count: usize,
}

impl Batch {
    pub fn points(self) -> usize {
        self.count * self.size.area()
    }
}

/// Sixteen channels: one cache line.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [f32; Block::LANES]);

impl Block {
    pub const LANES: usize = 16;
    pub const ZERO: Self = Self([0.0; Self::LANES]);

    /// The blocks that hold so many channels.
    pub const fn count(channels: usize) -> usize {
        channels.div_ceil(Self::LANES)
    }

    /// One value for each channel, padded.
    pub fn padded(values: &[f32]) -> Vec<Self> {
        let mut blocks = vec![Self::ZERO; Self::count(values.len())];
        floats_mut(&mut blocks)[..values.len()].copy_from_slice(values);
        blocks
    }

    /// Adds `factor` times `other`.
    #[inline(always)]
    pub fn add_scaled(&mut self, other: &Self, factor: f32) {
        for lane in 0..Self::LANES {
            self.0[lane] += other.0[lane] * factor;
        }
    }
}

pub fn floats(blocks: &[Block]) -> &[f32] {
    bytemuck::cast_slice(blocks)
}

pub fn floats_mut(blocks: &mut [Block]) -> &mut [f32] {
    bytemuck::cast_slice_mut(blocks)
}

/// Working memory that grows to its largest use and is then never allocated again.
#[derive(Default)]
pub struct Buffer(Vec<Block>);

impl Buffer {
    /// So many blocks, holding whatever was left in them.
    pub fn take(&mut self, blocks: usize) -> &mut [Block] {
        if self.0.len() < blocks {
            self.0.resize(blocks, Block::ZERO);
        }
        &mut self.0[..blocks]
    }
}
