//! Large patterns: nested diamonds of 12 to 60 points around a move, hashed alike in all eight
//! orientations. The largest that the table knows gives the weight.

use crate::board::{Bitboard, Colour, EDGE, EMPTY, FastBoard, Size};
use crate::random::scatter;

/// The number of points in each diamond.
pub const DIAMONDS: [usize; 6] = [12, 20, 28, 36, 48, 60];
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
