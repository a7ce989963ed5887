//! Large patterns: nested diamonds of 12 to 60 points around a move, hashed alike in all eight
//! orientations. The largest that the table knows gives the weight.

use crate::board::{Bitboard, Colour, EDGE, EMPTY, FastBoard, Size};
use crate::patterns::weights::Log;
use crate::random::scatter;
use bytemuck::{Pod, Zeroable};

/// The number of points in each diamond.
pub const DIAMONDS: [usize; 6] = [12, 20, 28, 36, 48, 60];
pub const BUCKETS: usize = 1 << 15;
const POINTS: usize = DIAMONDS[DIAMONDS.len() - 1];
const REACH: usize = 4;
const SPAN: usize = Size::MAX + 2 * REACH;

/// A distance under which points at equal distance form rings.
#[inline(always)]
pub const fn distance(across: usize, up: usize) -> usize {
    across + up + if across > up { across } else { up }
}

/// The steps from the move to the points of the diamonds, nearest first.
const STEPS: [(isize, isize); POINTS] = {
    let (mut steps, mut count, mut scan) = ([(0, 0); POINTS], 0, 0);
    let side = 2 * REACH + 1;
    while count < POINTS {
        let (ring, place) = (2 + scan / (side * side), scan % (side * side));
        let step =
            ((place % side) as isize - REACH as isize, (place / side) as isize - REACH as isize);
        if distance(step.0.unsigned_abs(), step.1.unsigned_abs()) == ring {
            steps[count] = step;
            count += 1;
        }
        scan += 1;
    }
    steps
};

/// For each step and what stands there, its key in each orientation.
static KEYS: [[[u32; 8]; 4]; POINTS] = {
    let mut keys = [[[0; 8]; 4]; POINTS];
    let mut index = 0;
    while index < POINTS * 32 {
        let (point, content, turn) = (index / 32, index / 8 % 4, index % 8);
        let (x, y) = STEPS[point];
        let (x, y) = if turn & 4 != 0 { (y, x) } else { (x, y) };
        let (x, y) = (if turn & 1 != 0 { -x } else { x }, if turn & 2 != 0 { -y } else { y });
        keys[point][content][turn] =
            scatter(((x + 8) * 64 + (y + 8) * 4) as u64 + content as u64) as u32;
        index += 1;
    }
    keys
};

/// A position as its mover sees it, with a margin of edge as wide as the largest diamond.
pub struct Surroundings([u8; SPAN * SPAN]);

impl Surroundings {
    #[inline(always)]
    pub fn new<const W: usize>(board: &FastBoard<W>, colour: Colour) -> Self {
        let mut contents = [EDGE; SPAN * SPAN];
        let sets = [board.empty(), board.stones(colour), board.stones(!colour)];
        for (content, set) in (EMPTY..).zip(sets) {
            for cell in set.cells() {
                contents[Self::place::<W>(cell)] = content;
            }
        }
        Self(contents)
    }

    #[inline(always)]
    fn place<const W: usize>(cell: usize) -> usize {
        let stride = Bitboard::<W>::STRIDE;
        (cell / stride - 1 + REACH) * SPAN + cell % stride - 1 + REACH
    }

    /// Calls `wanted` with the key of each diamond around `cell`, from the smallest, while it
    /// returns true.
    #[inline(always)]
    pub fn keys<const W: usize>(&self, cell: usize, mut wanted: impl FnMut(u32) -> bool) {
        const MIDDLE: usize = REACH * SPAN + REACH;
        let window = &self.0[Self::place::<W>(cell) - MIDDLE..][..=2 * MIDDLE];
        let (mut lanes, mut start) = ([0u32; 8], 0);
        for end in DIAMONDS {
            for point in start..end {
                let (x, y) = STEPS[point];
                let content = window[MIDDLE.wrapping_add_signed(y * SPAN as isize + x)];
                let key = &KEYS[point][usize::from(content % 4)];
                lanes = std::array::from_fn(|lane| lanes[lane] ^ key[lane]);
            }
            start = end;
            let least = lanes.into_iter().fold(u32::MAX, u32::min);
            // The least of eight has few high bits, which the product mends.
            if !wanted(least.wrapping_mul(0x9e37_79b1)) {
                return;
            }
        }
    }
}

/// The patterns whose keys start with the same bits: half a cache line.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Bucket {
    /// The low bits of each key, never all zero.
    tags: [[u8; 2]; Bucket::SLOTS],
    /// Each weight includes those of the smaller diamonds inside it.
    pub weights: [Log; Bucket::SLOTS],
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
