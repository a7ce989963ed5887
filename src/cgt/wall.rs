//! Piecewise-linear functions of the tax: the walls and scaffolds of thermographs.

use super::{Rational, Result, Side};
use smallvec::{SmallVec, smallvec};

/// The values `intercept + slope * tax`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Line {
    pub intercept: Rational,
    pub slope: i32,
}

impl Line {
    pub fn upright(value: Rational) -> Self {
        Self { intercept: value, slope: 0 }
    }

    pub fn at(self, tax: Rational) -> Result<Rational> {
        match self.slope {
            0 => Ok(self.intercept),
            slope => self.intercept.plus(tax.times(slope.into())?),
        }
    }

    pub fn rough(self, from: Rational) -> [f32; 3] {
        let (from, slope) = (from.to_f64(), f64::from(self.slope));
        [from, self.intercept.to_f64() + slope * from, slope].map(|figure| figure as f32)
    }

    /// The tax at which two lines meet, unless they are parallel.
    pub fn meeting(self, other: Self) -> Result<Option<Rational>> {
        if self.slope == other.slope {
            return Ok(None);
        }
        other.intercept.minus(self.intercept)?.over((self.slope - other.slope).into()).map(Some)
    }
}

/// A range of taxes over which two walls are straight and do not cross.
pub(super) struct Stretch {
    pub from: Rational,
    pub to: Option<Rational>,
    pub lines: [Line; 2],
    /// Whether the first line has the greater values.
    pub first_leads: bool,
}

/// One side of a [`Thermograph`](super::Thermograph): a result for each tax from 0 up.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Wall {
    /// Each line with the tax at which it starts. The first starts at 0, and neighbours differ.
    pub(super) pieces: SmallVec<[(Rational, Line); 3]>,
}

impl Wall {
    /// The result under a tax, which counts as 0 if it is less.
    pub fn at(&self, tax: Rational) -> Result<Rational> {
        self.line_below(tax).at(tax.max(Rational::ZERO))
    }

    /// In floats: each piece's first tax, its result there, and its slope.
    pub(crate) fn rough(&self) -> impl Iterator<Item = [f32; 3]> {
        self.pieces.iter().map(|&(from, line)| line.rough(from))
    }

    /// The foot of the wall and each bend, from the bottom, as (tax, result).
    pub fn corners(&self) -> Result<Vec<(Rational, Rational)>> {
        self.pieces.iter().map(|&(from, line)| Ok((from, line.at(from)?))).collect()
    }

    /// The piece just below `tax`: its result before any tax is paid, and its slope.
    pub(crate) fn outcome_below(&self, tax: Rational) -> (Rational, i32) {
        let Line { intercept, slope } = self.line_below(tax);
        (intercept, slope)
    }

    pub(crate) fn upright(value: Rational) -> Self {
        Self { pieces: smallvec![(Rational::ZERO, Line::upright(value))] }
    }

    /// The wall as `mover` sees it from one move earlier, having gained `gain` and paid the tax.
    pub(crate) fn after_move(&self, mover: Side, gain: Rational) -> Result<Self> {
        let mut wall = self.plus(gain)?;
        wall.pieces.iter_mut().for_each(|(_, line)| line.slope -= mover.sign());
        Ok(wall)
    }

    /// At each tax, the result that `chooser` prefers.
    pub(crate) fn best(&self, other: &Self, chooser: Side) -> Result<Self> {
        let mut best = Self::unbuilt();
        self.beside(other, |stretch| {
            let second = stretch.first_leads != (chooser == Side::Left);
            best.extend(stretch.from, stretch.lines[usize::from(second)]);
            Ok(())
        })?;
        Ok(best)
    }

    /// The part above the tax `floor`, lowered to start at 0 and moved sideways by `shift`.
    pub(super) fn above(&self, floor: Rational, shift: Rational) -> Result<Self> {
        let mut wall = Self::unbuilt();
        for &(from, line) in &self.pieces {
            let line = Line { intercept: line.at(floor)?.plus(shift)?, ..line };
            wall.extend(from.minus(floor)?.max(Rational::ZERO), line);
        }
        Ok(wall)
    }

    /// The wall with no bend at or above `ceiling`, which is more than 0.
    pub(crate) fn straight_above(&self, ceiling: Rational) -> Self {
        Self { pieces: self.pieces.iter().copied().take_while(|piece| piece.0 < ceiling).collect() }
    }

    pub(crate) fn plus(&self, shift: Rational) -> Result<Self> {
        let mut wall = self.clone();
        for (_, line) in &mut wall.pieces {
            line.intercept = line.intercept.plus(shift)?;
        }
        Ok(wall)
    }

    pub(super) fn unbuilt() -> Self {
        Self { pieces: SmallVec::new() }
    }

    /// Lets the wall follow `line` from the tax `from`, which is not below its last corner.
    pub(super) fn extend(&mut self, from: Rational, line: Line) {
        if self.pieces.last().is_some_and(|last| last.0 == from) {
            self.pieces.pop();
        }
        if self.pieces.last().is_none_or(|last| last.1 != line) {
            self.pieces.push((from, line));
        }
    }

    pub(super) fn foot(&self) -> Rational {
        self.pieces[0].1.intercept
    }

    /// The last piece, and where it starts.
    pub(super) fn top(&self) -> (Rational, Line) {
        self.pieces[self.pieces.len() - 1]
    }

    pub(super) fn line_below(&self, tax: Rational) -> Line {
        self.pieces.iter().rfind(|piece| piece.0 < tax).unwrap_or(&self.pieces[0]).1
    }

    /// Walks up two walls together.
    pub(super) fn beside(
        &self,
        other: &Self,
        mut visit: impl FnMut(Stretch) -> Result<()>,
    ) -> Result<()> {
        let (mut ours, mut theirs) = (&self.pieces[..], &other.pieces[..]);
        let mut from = Rational::ZERO;
        loop {
            let lines = [ours[0].1, theirs[0].1];
            let bends = [ours.get(1), theirs.get(1)].map(|next| next.map(|piece| piece.0));
            let to = bends.into_iter().flatten().min();
            let steeper = lines[0].slope > lines[1].slope;
            let first_leads = match lines[0].meeting(lines[1])? {
                None => lines[0].intercept > lines[1].intercept,
                Some(tax) if tax <= from => steeper,
                Some(tax) if to.is_some_and(|to| tax >= to) => !steeper,
                Some(tax) => {
                    visit(Stretch { from, to: Some(tax), lines, first_leads: !steeper })?;
                    from = tax;
                    steeper
                }
            };
            visit(Stretch { from, to, lines, first_leads })?;
            let Some(next) = to else { return Ok(()) };
            ours = &ours[usize::from(bends[0] == to)..];
            theirs = &theirs[usize::from(bends[1] == to)..];
            from = next;
        }
    }
}
