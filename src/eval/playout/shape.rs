//! The 3×3 shape around an empty point, as its mover sees it.
//!
//! A side is empty, the edge, or a friend or enemy with one, two or more liberties. A corner is a
//! friend, an enemy or neither. Sides run anticlockwise from below, and each corner follows the
//! side of its number.

use crate::board::{Colour, FastBoard};

/// Every [`Shape::index`] is below this.
pub const SHAPES: usize = 81 << 12;

/// Three bits for each side and two for each corner, the first lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    sides: u32,
    corners: u8,
}

impl Shape {
    pub const OPEN: u8 = 0;
    pub const EDGE: u8 = 1;
    /// A side in atari; one more with two liberties, and two more with three or over.
    pub const FRIEND: u8 = 2;
    pub const ENEMY: u8 = 5;
    pub const FRIENDLY_CORNER: u8 = 1;
    pub const ENEMY_CORNER: u8 = 2;

    /// The steps from a cell to its neighbours: side 0, corner 0, side 1, and so on.
    pub const fn ring<const W: usize>() -> [isize; 8] {
        let up = FastBoard::<W>::STRIDE as isize;
        [-up, 1 - up, 1, up + 1, up, up - 1, -1, -up - 1]
    }

    #[inline(always)]
    pub fn at<const W: usize>(board: &FastBoard<W>, colour: Colour, cell: usize) -> Self {
        // A nibble for each content and number of liberties, and two bits for each content.
        const SIDES: [u64; 2] = [0x1111_7655_4322_0000, 0x1111_4322_7655_0000];
        const CORNERS: [u8; 2] = [0b00_10_01_00, 0b00_01_10_00];
        let mut shape = Self { sides: 0, corners: 0 };
        for turn in 0..4 {
            let side = cell.wrapping_add_signed(Self::ring::<W>()[2 * turn]);
            let corner = cell.wrapping_add_signed(Self::ring::<W>()[2 * turn + 1]);
            let liberties = board.liberty_count(board.chain(side)).min(3) as u32;
            let nibble = 4 * u32::from(board.content(side)) + liberties;
            let pair = u32::from(board.content(corner));
            shape.sides |=
                (SIDES[colour as usize].wrapping_shr(4 * nibble) as u32 & 7) << (3 * turn);
            shape.corners |= (CORNERS[colour as usize].wrapping_shr(2 * pair) & 3) << (2 * turn);
        }
        shape
    }

    /// The shape turned so that side `turn` is side 0.
    #[inline(always)]
    pub fn turned(self, turn: u32) -> Self {
        Self {
            sides: (self.sides | self.sides << 12) >> (3 * turn) & 0xfff,
            corners: self.corners.rotate_right(2 * turn),
        }
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        static TERNARY: [u8; 256] = {
            let mut table = [0; 256];
            let mut bits = 0;
            while bits < 256 {
                let digits = bits % 4 + bits / 4 % 4 * 3 + bits / 16 % 4 * 9 + bits / 64 * 27;
                table[bits] = (digits % 81) as u8;
                bits += 1;
            }
            table
        };
        self.sides as usize * 81 + usize::from(TERNARY[usize::from(self.corners)])
    }

    /// The neighbours in the order of [`ring`](Self::ring).
    pub fn unpack(index: usize) -> [u8; 8] {
        std::array::from_fn(|place| match (place % 2, place / 2) {
            (0, turn) => ((index / 81) >> (3 * turn) & 7) as u8,
            (_, turn) => (index % 81 / 3usize.pow(turn as u32) % 3) as u8,
        })
    }

    pub fn pack(ring: [u8; 8]) -> Self {
        let sides = (0..4).map(|turn| u32::from(ring[2 * turn]) << (3 * turn)).sum();
        Self { sides, corners: (0..4).map(|turn| ring[2 * turn + 1] << (2 * turn)).sum() }
    }

    /// Whether a playout must never play in this ring: it is suicide, or fills an eye.
    pub fn is_taboo(ring: [u8; 8]) -> bool {
        let sides = [ring[0], ring[2], ring[4], ring[6]];
        let is_safe_friend = |side: u8| side == Self::FRIEND + 1 || side == Self::FRIEND + 2;
        let breathes =
            |&side: &u8| side == Self::OPEN || side == Self::ENEMY || is_safe_friend(side);
        let enemies = (0..4).filter(|turn| ring[2 * turn + 1] == Self::ENEMY_CORNER).count();
        let is_eye = sides.iter().all(|&side| side == Self::EDGE || is_safe_friend(side))
            && enemies + usize::from(sides.contains(&Self::EDGE)) < 2;
        is_eye || !sides.iter().any(breathes)
    }
}
