//! Thermographs: what a game is worth when every move is taxed.

use super::wall::{Line, Stretch};
use super::{Rational, Result, Side, Wall};

/// The results with Left and with Right to start, under each tax from 0 up.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Thermograph {
    walls: [Wall; 2],
}

/// How a game is played at its temperature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// No move gains anything: a number, perhaps with an infinitesimal.
    Cold,
    /// Whoever starts also makes the last move.
    Gote,
    /// Left's move is answered.
    LeftSente,
    /// Right's move is answered.
    RightSente,
    /// One side needs two moves more than the other, which no short game allows.
    Ko,
}

impl Thermograph {
    /// The results with `first` to start.
    pub fn wall(&self, first: Side) -> &Wall {
        &self.walls[first as usize]
    }

    /// The result with `first` to start and no tax.
    pub fn stop(&self, first: Side) -> Rational {
        self.wall(first).foot()
    }

    /// The value of the mast.
    pub fn mean(&self) -> Rational {
        self.walls[0].top().1.intercept
    }

    /// The tax at which the mast starts. It is 0 for a number, where
    /// [`Games::temperature`](super::Games::temperature) is negative.
    pub fn temperature(&self) -> Rational {
        self.walls[0].top().0.max(self.walls[1].top().0)
    }

    /// Sente or gote, by the slopes just below the mast.
    pub fn kind(&self) -> Kind {
        match self.slopes() {
            [0, 0] => Kind::Cold,
            [-1, 1] => Kind::Gote,
            [0, 1] => Kind::LeftSente,
            [-1, 0] => Kind::RightSente,
            _ => Kind::Ko,
        }
    }

    /// Whether the walls have become the mast below `tax`.
    pub(crate) fn is_cold_at(&self, tax: Rational) -> bool {
        self.temperature() < tax
            && self.walls.iter().all(|wall| wall.top().1 == Line::upright(self.mean()))
    }

    fn slopes(&self) -> [i32; 2] {
        self.walls.each_ref().map(|wall| wall.line_below(self.temperature()).slope)
    }

    pub(crate) fn of_number(value: Rational) -> Self {
        Self { walls: [Wall::upright(value), Wall::upright(value)] }
    }

    /// That of a simple ko, which `taker` needs two moves to win and the other side one.
    pub(crate) fn of_ko(mean: Rational, temperature: Rational, taker: Side) -> Result<Self> {
        let scaffold = |side: Side| {
            let moves = 1 + usize::from(side == taker);
            let step = |wall: Wall, _| wall.after_move(side, side.view(temperature));
            (0..moves).try_fold(Wall::upright(mean), step)
        };
        Self::from_scaffolds(&scaffold(Side::Left)?, &scaffold(Side::Right)?, mean)
    }

    /// The thermograph over two scaffolds. Where Left's is the greater, they are the walls.
    /// Elsewhere nobody wants to move, and the mast rises between them, straight unless one pushes
    /// it aside, as can happen in a ko. `rest` is the result if nobody ever moves.
    pub(crate) fn from_scaffolds(left: &Wall, right: &Wall, rest: Rational) -> Result<Self> {
        let mut walls = [Wall::unbuilt(), Wall::unbuilt()];
        let mut mast = rest;
        left.beside(right, |Stretch { from, to, lines: [left, right], first_leads }| {
            let mut last = left;
            if first_leads {
                walls[0].extend(from, left);
                walls[1].extend(from, right);
            } else {
                last = Line::upright(mast.clamp(left.at(from)?, right.at(from)?));
                walls.iter_mut().for_each(|wall| wall.extend(from, last));
                for (scaffold, closes_in) in [(left, left.slope > 0), (right, right.slope < 0)] {
                    if closes_in
                        && last.slope == 0
                        && let Some(tax) = last.meeting(scaffold)?
                        && to.is_none_or(|to| tax < to)
                    {
                        walls.iter_mut().for_each(|wall| wall.extend(tax, scaffold));
                        last = scaffold;
                    }
                }
            }
            mast = last.at(to.unwrap_or(from))?;
            Ok(())
        })?;
        Ok(Self { walls })
    }

    /// The thermograph of the game cooled by `tax`, with `shift` added.
    pub(crate) fn cooled(&self, tax: Rational, shift: Rational) -> Result<Self> {
        Ok(Self { walls: [self.walls[0].above(tax, shift)?, self.walls[1].above(tax, shift)?] })
    }
}
