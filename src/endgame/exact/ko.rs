//! Thermographs of positions whose value depends on a ko, under a stated model of ko threats.
//!
//! Whoever is banned from retaking may play elsewhere in the region or wait, which lifts the ban
//! and leaves the opponent to start. A komaster (Berlekamp) may also retake at once, but must then
//! go on in the region. The walls are recomputed from each other until nothing changes. Only
//! positions whose [bounds](super::bounds) differ take part.

use super::bounds::Bounded;
use super::forms::{Form, side};
use super::graph::{Edge, Graph, Node};
use crate::board::{ByColour, Colour};
use crate::cgt::{Rational, Thermograph, Wall};
use crate::endgame::budget::{Budget, Halt};
use rustc_hash::FxHashMap;

/// Rounds after which the walls are taken never to settle.
const MAX_ROUNDS: usize = 100;

/// A wall in a [`Walls`] table.
type WallId = u32;

/// Walls by number, with every operation remembered: few are distinct.
#[derive(Clone, Default)]
struct Walls {
    walls: Vec<Wall>,
    index: FxHashMap<Wall, WallId>,
    moved: FxHashMap<(WallId, Colour, i32), WallId>,
    best: FxHashMap<(WallId, WallId, Colour), WallId>,
    raised: FxHashMap<([WallId; 2], i32), [WallId; 2]>,
}

impl Walls {
    fn bytes(&self) -> usize {
        400 * self.walls.len() + 48 * (self.moved.len() + self.best.len() + self.raised.len())
    }

    fn intern(&mut self, wall: Wall) -> WallId {
        *self.index.entry(wall).or_insert_with_key(|wall| {
            self.walls.push(wall.clone());
            self.walls.len() as WallId - 1
        })
    }

    fn of(&mut self, thermograph: &Thermograph) -> [WallId; 2] {
        Colour::BOTH.map(|colour| self.intern(thermograph.wall(side(colour)).clone()))
    }

    fn after_move(&mut self, wall: WallId, mover: Colour, gain: i32) -> Result<WallId, Halt> {
        if let Some(&known) = self.moved.get(&(wall, mover, gain)) {
            return Ok(known);
        }
        let moved = self.intern(self.walls[wall as usize].after_move(side(mover), gain.into())?);
        self.moved.insert((wall, mover, gain), moved);
        Ok(moved)
    }

    fn best(&mut self, a: WallId, b: WallId, chooser: Colour) -> Result<WallId, Halt> {
        if let Some(&known) = self.best.get(&(a, b, chooser)) {
            return Ok(known);
        }
        let best =
            self.intern(self.walls[a as usize].best(&self.walls[b as usize], side(chooser))?);
        self.best.insert((a, b, chooser), best);
        Ok(best)
    }

    fn thermograph(&self, scaffolds: [WallId; 2], rest: i32) -> Result<Thermograph, Halt> {
        let [black, white] = scaffolds.map(|wall| &self.walls[wall as usize]);
        Ok(Thermograph::from_scaffolds(black, white, rest.into())?)
    }

    fn raise(&mut self, scaffolds: [WallId; 2], rest: i32) -> Result<[WallId; 2], Halt> {
        if let Some(&known) = self.raised.get(&(scaffolds, rest)) {
            return Ok(known);
        }
        let walls = self.of(&self.thermograph(scaffolds, rest)?);
        self.raised.insert((scaffolds, rest), walls);
        Ok(walls)
    }
}

/// A move, and the spot that it leads to.
#[derive(Clone, Copy)]
struct Step {
    edge: Edge,
    spot: u32,
}

/// A position of the sweep. One whose value is known has no moves.
struct Spot {
    node: Node,
    /// Where its steps start, and end: Black's, then White's.
    steps: [u32; 3],
    count: i32,
}

/// The part of a region's graph in which kos matter.
pub struct Tangle<'a> {
    graph: &'a Graph,
    spots: Vec<Spot>,
    steps: Vec<Step>,
    /// The spots whose value is unknown, in the order of the sweep.
    order: Vec<u32>,
    table: Walls,
    /// Each spot's walls before the first round.
    start: Vec<[WallId; 2]>,
}

/// What a sweep found at the root, in area.
pub struct Swept {
    pub thermograph: Thermograph,
    /// Each move, with the wall that it leads to.
    pub moves: ByColour<Vec<(Edge, Wall)>>,
    /// Whether the walls stopped changing.
    pub converged: bool,
}

impl<'a> Tangle<'a> {
    pub fn new(bounded: &'a mut Bounded, budget: &Budget) -> Result<Self, Halt> {
        let (mut table, mut meter) = (Walls::default(), budget.meter());
        let (mut nodes, mut spots, mut steps) = (vec![Graph::ROOT], Vec::new(), Vec::new());
        let mut spot_of = FxHashMap::from_iter([(Graph::ROOT, 0)]);
        let (mut start, mut known) = (Vec::new(), FxHashMap::default());
        while let Some(&node) = nodes.get(spots.len()) {
            meter.step(|| 60 * nodes.len() + size_of_val(&steps[..]))?;
            let (value, count) = (bounded.value(node), bounded.graph.count(node));
            let mut ends = [steps.len() as u32; 3];
            for colour in Colour::BOTH {
                let moves = match value {
                    _ if node == Graph::ROOT => bounded.graph.moves(node, colour).to_vec(),
                    None => bounded.sensible_moves(node, colour),
                    Some(_) => Vec::new(),
                };
                for edge in moves {
                    let spot = *spot_of.entry(edge.to).or_insert_with(|| {
                        nodes.push(edge.to);
                        nodes.len() as u32 - 1
                    });
                    steps.push(Step { edge, spot });
                }
                ends[1 + colour as usize] = steps.len() as u32;
            }
            let [low, high] = Colour::BOTH.map(|keeper| bounded.sure(node, keeper).stop(!keeper));
            let form = value.unwrap_or(Form::number(count.clamp(low, high)));
            if let std::collections::hash_map::Entry::Vacant(entry) = known.entry(form) {
                let bare = bounded.forms.thermograph(form)?;
                entry.insert(table.of(&bare.cooled(Rational::ZERO, form.offset().into())?));
            }
            start.push(known[&form]);
            spots.push(Spot { node, steps: ends, count });
        }
        nodes.retain(|&node| node == Graph::ROOT || bounded.value(node).is_none());
        bounded.graph.sort(&mut nodes);
        let order = nodes.iter().map(|node| spot_of[node]).collect();
        Ok(Self { graph: &bounded.graph, spots, steps, order, table, start })
    }

    pub fn bytes(&self) -> usize {
        32 * self.spots.len() + size_of_val(&self.steps[..])
    }

    /// The root's thermograph with no outside threats, or with a komaster.
    pub fn sweep(&self, komaster: Option<Colour>, budget: &Budget) -> Result<Swept, Halt> {
        let mut table = self.table.clone();
        // No move at all is worse than any.
        let none =
            Colour::BOTH.map(|colour| table.intern(Wall::upright((-1000 * colour.sign()).into())));
        let walls = self.start.clone();
        let mut sweep =
            Sweep { tangle: self, komaster, table, none, walls, banned: FxHashMap::default() };
        let (mut meter, mut converged) = (budget.meter(), true);
        let node = |spot: &u32| self.spots[*spot as usize].node;
        for group in self.order.chunk_by(|a, b| self.graph.may_recur(node(a), node(b))) {
            let mut rounds = 0..MAX_ROUNDS;
            loop {
                let mut changed = false;
                for &spot in group {
                    meter.step(|| {
                        sweep.table.bytes() + 8 * sweep.walls.len() + 32 * sweep.banned.len()
                    })?;
                    changed |= sweep.update(spot)?;
                }
                if !changed || rounds.next().is_none() {
                    converged &= !changed;
                    break;
                }
            }
        }
        let mut moves = ByColour::<Vec<_>>::default();
        for colour in Colour::BOTH {
            for index in self.steps_from(0, colour) {
                let wall = sweep.through(index, colour)?;
                moves[colour]
                    .push((self.steps[index].edge, sweep.table.walls[wall as usize].clone()));
            }
        }
        let scaffolds = sweep.scaffolds(0)?;
        Ok(Swept {
            thermograph: sweep.table.thermograph(scaffolds, self.spots[0].count)?,
            moves,
            converged,
        })
    }

    fn steps_from(&self, spot: u32, colour: Colour) -> std::ops::Range<usize> {
        let ends = &self.spots[spot as usize].steps[colour as usize..];
        ends[0] as usize..ends[1] as usize
    }
}

/// What a ko capture leaves the banned player with.
#[derive(Clone, Copy, PartialEq)]
struct Banned {
    /// If the capturer is then free to play elsewhere.
    free: WallId,
    /// If the capturer is a komaster who has just retaken, and must go on here.
    bound: WallId,
}

struct Sweep<'a> {
    tangle: &'a Tangle<'a>,
    komaster: Option<Colour>,
    table: Walls,
    /// The scaffold of each colour when it has no move.
    none: [WallId; 2],
    walls: Vec<[WallId; 2]>,
    /// By the step that takes the ko.
    banned: FxHashMap<usize, Banned>,
}

impl Sweep<'_> {
    /// Recomputes a spot, and says whether anything changed.
    fn update(&mut self, spot: u32) -> Result<bool, Halt> {
        let mut changed = false;
        for colour in Colour::BOTH {
            for index in self.tangle.steps_from(spot, colour) {
                let Step { edge, spot: to } = self.tangle.steps[index];
                let ends = self.tangle.spots[to as usize].steps;
                if edge.takes_ko() && ends[0] < ends[2] {
                    let banned = self.ban(edge, to, colour)?;
                    changed |= self.banned.insert(index, banned) != Some(banned);
                }
            }
        }
        let scaffolds = self.scaffolds(spot)?;
        let walls = self.table.raise(scaffolds, self.tangle.spots[spot as usize].count)?;
        Ok(changed | (std::mem::replace(&mut self.walls[spot as usize], walls) != walls))
    }

    fn ban(&mut self, capture: Edge, spot: u32, taker: Colour) -> Result<Banned, Halt> {
        let mut replies = self.none[!taker as usize];
        for index in self.tangle.steps_from(spot, !taker) {
            let edge = self.tangle.steps[index].edge;
            let wall = if !self.tangle.graph.retakes(capture, edge) {
                self.through(index, !taker)?
            } else if self.komaster == Some(!taker)
                && let Some(banned) = self.banned.get(&index)
            {
                self.table.after_move(banned.bound, !taker, edge.gain())?
            } else {
                continue;
            };
            replies = self.table.best(replies, wall, !taker)?;
        }
        let free = self.table.best(replies, self.walls[spot as usize][taker as usize], !taker)?;
        if self.komaster != Some(taker) {
            return Ok(Banned { free, bound: free });
        }
        let going_on = self.scaffold(spot, taker)?;
        Ok(Banned { free, bound: self.table.best(replies, going_on, !taker)? })
    }

    fn scaffolds(&mut self, spot: u32) -> Result<[WallId; 2], Halt> {
        Ok([self.scaffold(spot, Colour::Black)?, self.scaffold(spot, Colour::White)?])
    }

    fn scaffold(&mut self, spot: u32, colour: Colour) -> Result<WallId, Halt> {
        let mut best = self.none[colour as usize];
        for index in self.tangle.steps_from(spot, colour) {
            let wall = self.through(index, colour)?;
            best = self.table.best(best, wall, colour)?;
        }
        Ok(best)
    }

    /// The results of a step, with its tax paid.
    fn through(&mut self, index: usize, mover: Colour) -> Result<WallId, Halt> {
        let Step { edge, spot } = self.tangle.steps[index];
        let banned = edge.takes_ko().then(|| self.banned.get(&index)).flatten();
        let reply = banned.map_or(self.walls[spot as usize][!mover as usize], |banned| banned.free);
        self.table.after_move(reply, mover, edge.gain())
    }
}
