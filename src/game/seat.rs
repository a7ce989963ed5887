//! Those who act in a game.

use crate::board::Colour;

/// A place at the table, numbered from 0. In a game of two, Black or the first player is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Seat(pub u8);

impl Seat {
    /// The mover who rolls dice and turns cards.
    pub const CHANCE: Self = Self(u8::MAX);
    /// The most seats that a game may have.
    pub const LIMIT: usize = 16;

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The colour that the seat plays in a game of two colours, whose seats alternate.
    pub const fn colour(self) -> Colour {
        Colour::BOTH[self.index() % 2]
    }
}

impl From<Colour> for Seat {
    fn from(colour: Colour) -> Self {
        Self(colour as u8)
    }
}

/// A set of seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Seats(u16);

impl Seats {
    pub const fn contains(self, seat: Seat) -> bool {
        seat.index() < Seat::LIMIT && self.0 >> seat.0 & 1 != 0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Seat> {
        (0..Seat::LIMIT as u8).map(Seat).filter(move |&seat| self.contains(seat))
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        Self(seats.into_iter().fold(0, |bits, seat| bits | 1 << seat.0))
    }
}
