//! The hash table that holds the weights of large patterns.

use bytemuck::{Pod, Zeroable};

pub const BUCKETS: usize = 1 << 15;

/// The patterns whose keys start with the same bits: half a cache line.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Bucket {
    /// The low bits of each key, never all zero.
    tags: [[u8; 2]; Bucket::SLOTS],
    /// As logarithms. Each includes those of the smaller diamonds inside it.
    pub weights: [i8; Bucket::SLOTS],
    padding: [u8; 2],
}

impl Bucket {
    pub const SLOTS: usize = 10;

    /// The bucket where a key belongs.
    #[inline(always)]
    pub fn of(key: u32) -> usize {
        (key >> (32 - BUCKETS.ilog2())) as usize
    }

    #[inline(always)]
    fn slot_tagged(&self, tag: u16) -> Option<usize> {
        let mut matches = 0u32;
        for (slot, &bytes) in self.tags.iter().enumerate() {
            matches |= u32::from(u16::from_le_bytes(bytes) == tag) << slot;
        }
        (matches != 0).then(|| matches.trailing_zeros() as usize)
    }

    #[inline(always)]
    pub fn find(&self, key: u32) -> Option<usize> {
        self.slot_tagged((key as u16).max(1))
    }

    /// The slot that a new key takes, unless the bucket is full or has its tag.
    #[cfg(feature = "internals")]
    pub fn insert(&mut self, key: u32) -> Option<usize> {
        let slot = self.slot_tagged(0).filter(|_| self.find(key).is_none())?;
        self.tags[slot] = (key as u16).max(1).to_le_bytes();
        Some(slot)
    }
}
