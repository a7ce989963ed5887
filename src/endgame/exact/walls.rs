//! Walls of thermographs by number, with every operation remembered. Among millions of positions
//! few walls differ by more than a whole number of points.

use super::forms::side;
use crate::board::Colour;
use crate::cgt::{Rational, Thermograph, Wall};
use crate::endgame::budget::{Halt, table_bytes};
use rustc_hash::FxHashMap;

/// A wall in a [`Walls`] table: a shape whose foot is from 0 up to 1, moved by whole points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WallId {
    shape: u32,
    shift: i32,
}

impl WallId {
    pub fn plus(self, points: i32) -> Self {
        Self { shift: self.shift + points, ..self }
    }
}

/// A wall in floats: each piece's first tax, its result there, and its slope.
pub struct Outline(Vec<[f32; 3]>);

impl Outline {
    /// The wall of the number 0.
    pub fn upright() -> Self {
        Self(vec![[0.0; 3]])
    }

    /// A wall that is upright above its last bend.
    pub fn of_wall(wall: &Wall) -> Result<Self, Halt> {
        let mut corners = wall.corners()?;
        let (tax, value) = corners[corners.len() - 1];
        corners.push((tax.plus(Rational::ONE)?, value));
        Ok(Self::of(&corners))
    }

    fn of(corners: &[(Rational, Rational)]) -> Self {
        let piece = |pair: &[(Rational, Rational)]| {
            let [from, to] = [pair[0], pair[1]].map(|(tax, value)| (tax.to_f64(), value.to_f64()));
            [from.0, from.1, ((to.1 - from.1) / (to.0 - from.0)).round()].map(|x| x as f32)
        };
        Self(corners.windows(2).map(piece).collect())
    }

    pub fn at(&self, tax: f32) -> f32 {
        let [from, value, slope] =
            *self.0.iter().rfind(|piece| piece[0] < tax).unwrap_or(&self.0[0]);
        value + slope * (tax - from)
    }
}

pub struct Walls {
    /// The tax above which the walls are not kept. What lies below never depends on what is above.
    ceiling: Rational,
    shapes: Vec<Wall>,
    /// Whole numbers between which each shape lies.
    spans: Vec<[i32; 2]>,
    /// Each shape's corners and its end at the ceiling, as floats.
    outlines: Vec<Outline>,
    index: FxHashMap<Wall, u32>,
    taxed: Vec<[Option<WallId>; 2]>,
    best: FxHashMap<(u32, u32, i32, Colour), WallId>,
    raised: FxHashMap<(u32, u32, i32, i32), [WallId; 2]>,
}

impl Walls {
    pub fn new(ceiling: i32) -> Self {
        Self {
            ceiling: ceiling.into(),
            shapes: Vec::new(),
            spans: Vec::new(),
            outlines: Vec::new(),
            index: FxHashMap::default(),
            taxed: Vec::new(),
            best: FxHashMap::default(),
            raised: FxHashMap::default(),
        }
    }

    pub fn bytes(&self) -> usize {
        600 * self.shapes.len() + table_bytes(&self.best) + table_bytes(&self.raised)
    }

    pub fn intern(&mut self, wall: &Wall) -> Result<WallId, Halt> {
        let shift = wall.at(Rational::ZERO)?.floor().numerator() as i32;
        let bare = wall.straight_above(self.ceiling).plus((-shift).into())?;
        if let Some(&shape) = self.index.get(&bare) {
            return Ok(WallId { shape, shift });
        }
        let mut corners = bare.corners()?;
        corners.push((self.ceiling, bare.at(self.ceiling)?));
        self.outlines.push(Outline::of(&corners));
        let values = corners.into_iter().map(|corner| corner.1);
        let floor = |value: Rational| value.floor().numerator() as i32;
        self.spans.push(
            values.fold([0; 2], |[least, most], at| [least.min(floor(at)), most.max(-floor(-at))]),
        );
        self.taxed.push([None; 2]);
        self.index.insert(bare.clone(), self.shapes.len() as u32);
        self.shapes.push(bare);
        Ok(WallId { shape: self.shapes.len() as u32 - 1, shift })
    }

    pub fn both(&mut self, thermograph: &Thermograph) -> Result<[WallId; 2], Halt> {
        let [black, white] = Colour::BOTH.map(|colour| self.intern(thermograph.wall(side(colour))));
        Ok([black?, white?])
    }

    pub fn wall(&self, id: WallId) -> Result<Wall, Halt> {
        Ok(self.shapes[id.shape as usize].plus(id.shift.into())?)
    }

    /// The result under a tax, roughly.
    pub fn at(&self, id: WallId, tax: f32) -> f32 {
        self.outlines[id.shape as usize].at(tax) + id.shift as f32
    }

    pub fn outline(&self, id: WallId) -> Outline {
        let moved = |&[from, value, slope]: &[f32; 3]| [from, value + id.shift as f32, slope];
        Outline(self.outlines[id.shape as usize].0.iter().map(moved).collect())
    }

    /// The taxes at the wall's foot and its bends, roughly.
    pub fn bends(&self, id: WallId) -> impl Iterator<Item = f32> {
        self.outlines[id.shape as usize].0.iter().map(|piece| piece[0])
    }

    /// The wall after `mover` has paid the tax.
    pub fn taxed(&mut self, id: WallId, mover: Colour) -> Result<WallId, Halt> {
        let shape = id.shape as usize;
        if let Some(known) = self.taxed[shape][mover as usize] {
            return Ok(known.plus(id.shift));
        }
        let taxed = self.intern(&self.shapes[shape].after_move(side(mover), Rational::ZERO)?)?;
        self.taxed[shape][mover as usize] = Some(taxed);
        Ok(taxed.plus(id.shift))
    }

    /// At each tax, the result that `chooser` prefers.
    #[inline]
    pub fn best(&mut self, a: WallId, b: WallId, chooser: Colour) -> Result<WallId, Halt> {
        let (low, high) = if (a.shift, a.shape) <= (b.shift, b.shape) { (a, b) } else { (b, a) };
        let edge = |id: WallId, end: usize| self.spans[id.shape as usize][end] + id.shift;
        if low.shape == high.shape || edge(low, 1) <= edge(high, 0) {
            return Ok(if chooser == Colour::Black { high } else { low });
        }
        let key = (low.shape, high.shape, high.shift - low.shift, chooser);
        if let Some(known) = self.best.get(&key) {
            return Ok(known.plus(low.shift));
        }
        let best = self.intern(&self.wall(low)?.best(&self.wall(high)?, side(chooser))?)?;
        self.best.insert(key, best.plus(-low.shift));
        Ok(best)
    }

    /// The thermograph over two scaffolds, of a position whose score is `rest` if nobody moves.
    pub fn thermograph(&self, [black, white]: [WallId; 2], rest: i32) -> Result<Thermograph, Halt> {
        Ok(Thermograph::from_scaffolds(&self.wall(black)?, &self.wall(white)?, rest.into())?)
    }

    /// The walls of that thermograph.
    pub fn raise(&mut self, [black, white]: [WallId; 2], rest: i32) -> Result<[WallId; 2], Halt> {
        let rest = rest.min(white.shift + 1).max(black.shift);
        let key = (black.shape, white.shape, white.shift - black.shift, rest - black.shift);
        if let Some(known) = self.raised.get(&key) {
            return Ok(known.map(|wall| wall.plus(black.shift)));
        }
        let walls = self.both(&self.thermograph([black, white], rest)?)?;
        self.raised.insert(key, walls.map(|wall| wall.plus(-black.shift)));
        Ok(walls)
    }
}
