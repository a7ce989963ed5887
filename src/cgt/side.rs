//! The two players.

use super::Rational;
use std::ops::Not;

/// A player. Left wants large values and Right small ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Black, in Go.
    Left,
    /// White, in Go.
    Right,
}

impl Side {
    /// Left, then Right.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub(super) const fn sign(self) -> i32 {
        1 - 2 * self as i32
    }

    /// A value as this side sees it: the more the better.
    pub(super) fn view(self, value: Rational) -> Rational {
        if self == Self::Left { value } else { -value }
    }
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}
