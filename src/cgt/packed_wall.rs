//! A wall in little memory, for tables that hold a million.

use super::wall::Line;
use super::{Rational, Wall};
use smallvec::SmallVec;

#[derive(PartialEq, Eq, Hash)]
pub(crate) enum PackedWall {
    /// For each piece, the two parts of its first tax and of its intercept, and its slope.
    Narrow(Box<[[i16; 5]]>),
    Wide(Box<[(Rational, Line)]>),
}

impl PackedWall {
    pub fn of(wall: &Wall) -> Self {
        let parts =
            |it: Rational| it.numerator().try_into().ok().zip(it.denominator().try_into().ok());
        let narrow = |&(from, Line { intercept, slope }): &(Rational, Line)| {
            let ((a, b), (c, d)) = (parts(from)?, parts(intercept)?);
            Some([a, b, c, d, slope.try_into().ok()?])
        };
        let pieces: Option<SmallVec<[_; 8]>> = wall.pieces.iter().map(narrow).collect();
        pieces.map_or_else(|| Self::Wide(wall.pieces[..].into()), |it| Self::Narrow(it[..].into()))
    }

    fn pieces(&self) -> impl Iterator<Item = (Rational, Line)> {
        let (narrow, wide): (&[_], &[_]) = match self {
            Self::Narrow(pieces) => (pieces, &[]),
            Self::Wide(pieces) => (&[], pieces),
        };
        let widened = |&[a, b, c, d, slope]: &[i16; 5]| {
            let intercept = Rational::in_lowest_terms(c, d);
            (Rational::in_lowest_terms(a, b), Line { intercept, slope: slope.into() })
        };
        narrow.iter().map(widened).chain(wide.iter().copied())
    }

    pub fn unpacked(&self) -> Wall {
        Wall { pieces: self.pieces().collect() }
    }

    /// As [`Wall::rough`].
    pub fn rough(&self) -> impl Iterator<Item = [f32; 3]> {
        self.pieces().map(|(from, line)| line.rough(from))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cgt::Side;

    #[test]
    fn a_wall_comes_back_as_it_was_however_fine_its_fractions() {
        for denominator in [3, 1 << 40] {
            let sente = Wall::upright(Rational::new(1, denominator).unwrap());
            let gote = Wall::upright(2.into()).after_move(Side::Left, Rational::ZERO).unwrap();
            let wall = sente.best(&gote, Side::Left).unwrap();
            let packed = PackedWall::of(&wall);
            assert_eq!(matches!(packed, PackedWall::Narrow(_)), denominator == 3);
            assert_eq!((packed.unpacked(), packed.rough().next()), (wall, Some([0.0, 2.0, -1.0])));
        }
    }
}
