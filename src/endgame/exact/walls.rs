//! Walls of thermographs by number, with every operation remembered. Among millions of positions
//! few walls differ by more than a whole number of points.

use super::forms::side;
use crate::board::Colour;
use crate::cgt::{PackedWall, Rational, Thermograph, Wall};
use crate::endgame::budget::{Halt, table_bytes};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// A wall in a [`Walls`] table: a shape whose foot is from 0 up to 1, moved by whole points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WallId(i32);

impl WallId {
    /// The shape has the low bits, and the shift the rest, up to 511 points either way.
    const SHAPE_BITS: u32 = 22;

    pub fn plus(self, points: i32) -> Self {
        Self(self.0 + (points << Self::SHAPE_BITS))
    }

    fn shape(self) -> usize {
        (self.0 & ((1 << Self::SHAPE_BITS) - 1)) as usize
    }

    fn shift(self) -> i32 {
        self.0 >> Self::SHAPE_BITS
    }

    /// The same with no shift.
    fn bare(self) -> Self {
        Self(self.shape() as i32)
    }
}

/// A wall in floats: each piece's first tax, its result there, and its slope.
pub struct Outline(Vec<[f32; 3]>);

impl Outline {
    /// The wall of the number 0.
    pub fn upright() -> Self {
        Self(vec![[0.0; 3]])
    }

    pub fn of_wall(wall: &Wall) -> Self {
        Self(wall.rough().collect())
    }

    pub fn at(&self, tax: f32) -> f32 {
        rough_result(self.0.iter().copied(), tax)
    }
}

fn rough_result(pieces: impl Iterator<Item = [f32; 3]>, tax: f32) -> f32 {
    let below = pieces.reduce(|last, piece| if piece[0] < tax { piece } else { last });
    below.map_or(0.0, |[from, value, slope]| value + slope * (tax - from))
}

pub struct Walls {
    /// The tax above which the walls are not kept. What lies below never depends on what is above.
    ceiling: Rational,
    shapes: IndexSet<PackedWall, FxBuildHasher>,
    /// Whole numbers between which each shape lies.
    spans: Vec<[i32; 2]>,
    taxed: Vec<[Option<WallId>; 2]>,
    /// These two hold walls that are moved so that the first has no shift.
    best: FxHashMap<(WallId, WallId, Colour), WallId>,
    raised: FxHashMap<(WallId, WallId, i32), [WallId; 2]>,
}

impl Walls {
    /// Results are forgotten when a table has so many, as most are of walls that have since changed.
    const MOST_RESULTS: usize = 7 << 17;

    pub fn new(ceiling: i32) -> Self {
        Self {
            ceiling: ceiling.into(),
            shapes: IndexSet::default(),
            spans: Vec::new(),
            taxed: Vec::new(),
            best: FxHashMap::default(),
            raised: FxHashMap::default(),
        }
    }

    pub fn bytes(&self) -> usize {
        140 * self.shapes.len() + table_bytes(&self.best) + table_bytes(&self.raised)
    }

    pub fn intern(&mut self, wall: &Wall) -> Result<WallId, Halt> {
        let shift = wall.at(Rational::ZERO)?.floor().numerator() as i32;
        let bare = wall.straight_above(self.ceiling).plus((-shift).into())?;
        let (shape, is_new) = self.shapes.insert_full(PackedWall::of(&bare));
        if shape >> WallId::SHAPE_BITS != 0 {
            return Err(Halt::Size);
        } else if is_new {
            let corners = bare.corners()?.into_iter().map(|corner| corner.1);
            let floor = |value: Rational| value.floor().numerator() as i32;
            let widen = |[least, most]: [i32; 2], at| [least.min(floor(at)), most.max(-floor(-at))];
            self.spans.push(corners.chain([bare.at(self.ceiling)?]).fold([0; 2], widen));
            self.taxed.push([None; 2]);
        }
        Ok(WallId(shape as i32).plus(shift))
    }

    pub fn both(&mut self, thermograph: &Thermograph) -> Result<[WallId; 2], Halt> {
        let [black, white] = Colour::BOTH.map(|colour| self.intern(thermograph.wall(side(colour))));
        Ok([black?, white?])
    }

    pub fn wall(&self, id: WallId) -> Result<Wall, Halt> {
        Ok(self.shapes[id.shape()].unpacked().plus(id.shift().into())?)
    }

    /// The result under a tax, roughly.
    pub fn at(&self, id: WallId, tax: f32) -> f32 {
        rough_result(self.shapes[id.shape()].rough(), tax) + id.shift() as f32
    }

    pub fn outline(&self, id: WallId) -> Outline {
        let moved = |[from, value, slope]: [f32; 3]| [from, value + id.shift() as f32, slope];
        Outline(self.shapes[id.shape()].rough().map(moved).collect())
    }

    /// The taxes at the wall's foot and its bends, roughly.
    pub fn bends(&self, id: WallId) -> impl Iterator<Item = f32> {
        self.shapes[id.shape()].rough().map(|piece| piece[0])
    }

    /// The wall after `mover` has paid the tax.
    pub fn taxed(&mut self, id: WallId, mover: Colour) -> Result<WallId, Halt> {
        let shape = id.shape();
        if let Some(known) = self.taxed[shape][mover as usize] {
            return Ok(known.plus(id.shift()));
        }
        let taxed = self.shapes[shape].unpacked().after_move(side(mover), Rational::ZERO)?;
        let taxed = self.intern(&taxed)?;
        self.taxed[shape][mover as usize] = Some(taxed);
        Ok(taxed.plus(id.shift()))
    }

    /// At each tax, the result that `chooser` prefers.
    #[inline]
    pub fn best(&mut self, a: WallId, b: WallId, chooser: Colour) -> Result<WallId, Halt> {
        let (low, high) = (a.min(b), a.max(b));
        let edge = |id: WallId, end: usize| self.spans[id.shape()][end] + id.shift();
        if low.shape() == high.shape() || edge(low, 1) <= edge(high, 0) {
            return Ok(if chooser == Colour::Black { high } else { low });
        }
        let key = (low.bare(), high.plus(-low.shift()), chooser);
        if let Some(known) = self.best.get(&key) {
            return Ok(known.plus(low.shift()));
        }
        let best = self.intern(&self.wall(low)?.best(&self.wall(high)?, side(chooser))?)?;
        if self.best.len() >= Self::MOST_RESULTS {
            self.best.clear();
        }
        self.best.insert(key, best.plus(-low.shift()));
        Ok(best)
    }

    /// The thermograph over two scaffolds, of a position whose score is `rest` if nobody moves.
    pub fn thermograph(&self, [black, white]: [WallId; 2], rest: i32) -> Result<Thermograph, Halt> {
        Ok(Thermograph::from_scaffolds(&self.wall(black)?, &self.wall(white)?, rest.into())?)
    }

    /// The walls of that thermograph.
    pub fn raise(
        &mut self,
        [black, white]: [WallId; 2],
        rest: impl FnOnce() -> i32,
    ) -> Result<[WallId; 2], Halt> {
        let (least, most) = (black.shift(), white.shift() + 1);
        let rest = if least < most { rest().clamp(least, most) } else { least };
        let key = (black.bare(), white.plus(-black.shift()), rest - black.shift());
        if let Some(known) = self.raised.get(&key) {
            return Ok(known.map(|wall| wall.plus(black.shift())));
        }
        let walls = self.both(&self.thermograph([black, white], rest)?)?;
        if self.raised.len() >= Self::MOST_RESULTS {
            self.raised.clear();
        }
        self.raised.insert(key, walls.map(|wall| wall.plus(-black.shift())));
        Ok(walls)
    }
}
