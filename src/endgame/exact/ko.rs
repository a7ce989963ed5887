//! Thermographs of positions whose value depends on a ko, under a stated model of ko threats.
//!
//! Whoever is banned from retaking may play elsewhere in the region or wait, which lifts the ban
//! and leaves the opponent to start. A komaster (Berlekamp) may also retake at once, but must then
//! go on in the region. The walls are recomputed from each other until nothing changes. Only
//! positions whose [bounds](super::bounds) differ take part.

use super::bounds::Bounded;
use super::forms::Form;
use super::graph::{Edge, Graph, Node};
use super::walls::{WallId, Walls};
use crate::board::{ByColour, Colour};
use crate::cgt::{Thermograph, Wall};
use crate::endgame::budget::{Budget, Halt, table_bytes};
use rustc_hash::FxHashMap;

/// Rounds after which the walls are taken never to settle.
const MAX_ROUNDS: u8 = 100;

/// A move, and the spot that it leads to.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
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
    /// The part that matters under taxes up to `ceiling`.
    pub fn new(bounded: &'a mut Bounded, ceiling: i32, budget: &Budget) -> Result<Self, Halt> {
        let (mut table, mut meter) = (Walls::new(ceiling), budget.meter());
        let (mut nodes, mut spots, mut steps) = (vec![Graph::ROOT], Vec::new(), Vec::new());
        // Only the root is at spot 0.
        let mut spot_of = vec![0; bounded.graph.len()];
        let (mut start, mut known) = (Vec::new(), FxHashMap::default());
        while let Some(&node) = nodes.get(spots.len()) {
            meter.step(|| 4 * spot_of.len() + 44 * nodes.len() + size_of_val(&steps[..]))?;
            let (value, count) = (bounded.value(node), bounded.graph.count(node));
            let mut ends = [steps.len() as u32; 3];
            for colour in Colour::BOTH {
                let moves = match value {
                    _ if node == Graph::ROOT => bounded.graph.moves(node, colour).to_vec(),
                    None => bounded.sensible_moves(node, colour, ceiling),
                    Some(_) => Vec::new(),
                };
                for edge in moves {
                    let spot = &mut spot_of[edge.to as usize];
                    if *spot == 0 && edge.to != Graph::ROOT {
                        *spot = nodes.len() as u32;
                        nodes.push(edge.to);
                    }
                    steps.push(Step { edge, spot: *spot });
                }
                ends[1 + colour as usize] = steps.len() as u32;
            }
            let [low, high] = Colour::BOTH.map(|keeper| bounded.sure(node, keeper).stop(!keeper));
            let form = value.unwrap_or(Form::number(count.clamp(low, high)));
            if let std::collections::hash_map::Entry::Vacant(entry) = known.entry(form.shape) {
                let bare = bounded.forms.thermograph(form)?;
                entry.insert(table.both(bare)?);
            }
            start.push(known[&form.shape].map(|wall| wall.plus(form.offset())));
            spots.push(Spot { node, steps: ends, count });
        }
        nodes.retain(|&node| node == Graph::ROOT || bounded.value(node).is_none());
        bounded.graph.sort(&mut nodes);
        let order = nodes.iter().map(|&node| spot_of[node as usize]).collect();
        Ok(Self { graph: &bounded.graph, spots, steps, order, table, start })
    }

    pub fn positions(&self) -> usize {
        self.order.len()
    }

    pub fn bytes(&self) -> usize {
        40 * self.spots.len() + size_of_val(&self.steps[..])
    }

    /// The root's thermograph with no outside threats, or with a komaster.
    pub fn sweep(mut self, komaster: Option<Colour>, budget: &Budget) -> Result<Swept, Halt> {
        let mut table = std::mem::replace(&mut self.table, Walls::new(1));
        // No move at all is worse than any.
        let none = table.intern(&Wall::upright(0.into()))?;
        let none = Colour::BOTH.map(|colour| none.plus(-1000 * colour.sign()));
        let walls = std::mem::take(&mut self.start);
        let mut sweep =
            Sweep { tangle: &self, komaster, table, none, walls, banned: FxHashMap::default() };
        let (mut meter, mut converged) = (budget.meter(), true);
        let mut changed_in = vec![0; self.spots.len()];
        let node = |spot: &u32| self.spots[*spot as usize].node;
        for group in self.order.chunk_by(|a, b| self.graph.may_recur(node(a), node(b))) {
            let (mut round, mut changed) = (0, true);
            while changed && round < MAX_ROUNDS {
                (round, changed) = (round + 1, false);
                for &spot in group {
                    let [first, _, end] = self.spots[spot as usize].steps.map(|at| at as usize);
                    let is_news = |step: &Step| {
                        step.edge.takes_ko()
                            || !step.edge.is_irreversible()
                                && changed_in[step.spot as usize] + 1 >= round
                    };
                    if round > 1 && !self.steps[first..end].iter().any(is_news) {
                        continue;
                    }
                    meter.step(|| {
                        sweep.table.bytes() + sweep.walls.len() + table_bytes(&sweep.banned)
                    })?;
                    if sweep.update(spot)? {
                        (changed, changed_in[spot as usize]) = (true, round);
                    }
                }
            }
            converged &= !changed;
        }
        let mut moves = ByColour::<Vec<_>>::default();
        for colour in Colour::BOTH {
            for index in self.steps_from(0, colour) {
                let wall = sweep.table.taxed(sweep.through(index, colour), colour)?;
                moves[colour].push((self.steps[index].edge, sweep.table.wall(wall)?));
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
                self.through(index, !taker)
            } else if self.komaster == Some(!taker)
                && let Some(banned) = self.banned.get(&index)
            {
                banned.bound.plus(edge.gain())
            } else {
                continue;
            };
            replies = self.table.best(replies, wall, !taker)?;
        }
        let replies = self.table.taxed(replies, !taker)?;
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
            best = self.table.best(best, self.through(index, colour), colour)?;
        }
        self.table.taxed(best, colour)
    }

    /// The results of a step, before its tax.
    fn through(&self, index: usize, mover: Colour) -> WallId {
        let Step { edge, spot } = self.tangle.steps[index];
        let banned = edge.takes_ko().then(|| self.banned.get(&index)).flatten();
        let reply = banned.map_or(self.walls[spot as usize][!mover as usize], |banned| banned.free);
        reply.plus(edge.gain())
    }
}
