//! The 3×3 shape around an empty point, as its mover sees it.
//!
//! A side is empty, the edge, or a friend or enemy with one, two or more liberties. A corner is a
//! friend, an enemy or neither. Sides run anticlockwise from below, and each corner follows the
//! side of its number.

use crate::board::{Colour, FastBoard};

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

    #[inline(always)]
    pub fn at<const W: usize>(board: &FastBoard<W>, colour: Colour, cell: usize) -> Self {
        /// For each mover and code, the sides less their liberties, of which the dummy has 3.
        static SIDES: [[i16; 256]; 2] = {
            let (friend, enemy) = (Shape::FRIEND as i16 - 1, Shape::ENEMY as i16 - 1);
            let (open, edge) = (Shape::OPEN as i16 - 3, Shape::EDGE as i16 - 3);
            [digits([open, friend, enemy, edge], 8), digits([open, enemy, friend, edge], 8)]
        };
        static CORNERS: [[i16; 256]; 2] = {
            let (friend, enemy) = (Shape::FRIENDLY_CORNER as i16, Shape::ENEMY_CORNER as i16);
            [digits([0, friend, enemy, 0], 4), digits([0, enemy, friend, 0], 4)]
        };
        let [side_code, corner_code] = board.codes(cell).map(usize::from);
        let mut sides = i32::from(SIDES[colour as usize][side_code]);
        for (turn, side) in FastBoard::<W>::sides(cell).into_iter().enumerate() {
            sides += (board.liberty_count(board.chain(side)).min(3) as i32) << (3 * turn);
        }
        Self { sides: sides as u32 & 0xfff, corners: CORNERS[colour as usize][corner_code] as u8 }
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
        static TERNARY: [i16; 256] = digits([0, 1, 2, 0], 3);
        self.sides as usize * 81 + TERNARY[usize::from(self.corners)] as usize
    }

    /// The neighbours in the order of [`FastBoard::RING`].
    #[cfg(feature = "internals")]
    pub fn unpack(index: usize) -> [u8; 8] {
        std::array::from_fn(|place| match (place % 2, place / 2) {
            (0, turn) => ((index / 81) >> (3 * turn) & 7) as u8,
            (_, turn) => (index % 81 / 3usize.pow(turn as u32) % 3) as u8,
        })
    }

    #[cfg(feature = "internals")]
    pub fn pack(ring: [u8; 8]) -> Self {
        let sides = (0..4).map(|turn| u32::from(ring[2 * turn]) << (3 * turn)).sum();
        Self { sides, corners: (0..4).map(|turn| ring[2 * turn + 1] << (2 * turn)).sum() }
    }

    /// Whether a playout must never play in this ring: it is suicide, or fills an eye.
    #[cfg(feature = "internals")]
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

/// For each byte, the number in `base` whose digits are the `values` of its four pairs of bits.
const fn digits(values: [i16; 4], base: i16) -> [i16; 256] {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < 256 {
        let upper = values[byte >> 4 & 3] + base * values[byte >> 6];
        table[byte] = values[byte & 3] + base * (values[byte >> 2 & 3] + base * upper);
        byte += 1;
    }
    table
}
