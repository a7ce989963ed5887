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
use smallvec::SmallVec;
use std::collections::hash_map::Entry;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Unreached,
    /// Its value does not depend on any ko.
    Known,
    Swept,
}

/// The part of a region's graph in which kos matter.
pub struct Tangle<'a> {
    bounded: &'a Bounded,
    roles: Vec<Role>,
    /// A bit for each edge of the graph that takes part.
    steps: Vec<u64>,
    table: Walls,
    /// Each node's walls before the first round.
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
        let (mut table, mut meter, nodes) =
            (Walls::new(ceiling), budget.meter(), bounded.graph.len());
        meter.hold(Self::bytes_for(&bounded.graph))?;
        let mut start = vec![[table.intern(&Wall::upright(0.into()))?; 2]; nodes];
        let mut steps = vec![0; bounded.graph.edges().len().div_ceil(64)];
        let (mut roles, mut known) = (vec![Role::Unreached; nodes], FxHashMap::default());
        roles[Graph::ROOT as usize] = Role::Known;
        // Nodes are taken in rising order, as they lie in memory, but for those that turn up late.
        let mut waiting = Vec::new();
        for next in 0..nodes as Node {
            waiting.extend((roles[next as usize] != Role::Unreached).then_some(next));
            while let Some(node) = waiting.pop() {
                meter.tick()?;
                let value = bounded.value(node);
                for colour in Colour::BOTH {
                    let places = match value {
                        _ if node == Graph::ROOT => bounded.graph.places(node, colour).collect(),
                        None => bounded.sensible_moves(node, colour, ceiling),
                        Some(_) => continue,
                    };
                    roles[node as usize] = Role::Swept;
                    for place in places {
                        steps[place / 64] |= 1 << (place % 64);
                        let to = bounded.graph.edges()[place].to();
                        if roles[to as usize] == Role::Unreached {
                            roles[to as usize] = Role::Known;
                            waiting.extend((to < next).then_some(to));
                        }
                    }
                }
                let [low, high] =
                    Colour::BOTH.map(|keeper| bounded.sure(node, keeper).stop(!keeper));
                let guess = || Form::number(bounded.graph.count(node).clamp(low, high));
                let form = value.unwrap_or_else(guess);
                let walls = match known.entry(form.shape) {
                    Entry::Occupied(entry) => *entry.get(),
                    Entry::Vacant(entry) => {
                        *entry.insert(table.both(bounded.forms.thermograph(form)?)?)
                    }
                };
                start[node as usize] = walls.map(|wall| wall.plus(form.offset()));
            }
        }
        Ok(Self { bounded, roles, steps, table, start })
    }

    pub fn positions(&self) -> usize {
        self.roles.iter().filter(|&&role| role == Role::Swept).count()
    }

    /// With what a sweep keeps for each node.
    fn bytes_for(graph: &Graph) -> usize {
        (size_of::<[WallId; 2]>() + 2) * graph.len() + graph.edges().len() / 8
    }

    /// The root's thermograph with no outside threats, or with a komaster, after at most so many rounds.
    pub fn sweep(
        mut self,
        komaster: Option<Colour>,
        rounds: u8,
        budget: &Budget,
    ) -> Result<Swept, Halt> {
        let mut table = std::mem::replace(&mut self.table, Walls::new(1));
        // No move at all is worse than any.
        let none = table.intern(&Wall::upright(0.into()))?;
        let none = Colour::BOTH.map(|colour| none.plus(-200 * colour.sign()));
        let (walls, graph) = (std::mem::take(&mut self.start), &self.bounded.graph);
        let mut sweep =
            Sweep { tangle: &self, komaster, table, none, walls, banned: FxHashMap::default() };
        let (mut meter, mut converged, bytes) = (budget.meter(), true, Self::bytes_for(graph));
        let mut changed_in = vec![0; graph.len()];
        for group in self.bounded.order.chunk_by(|&a, &b| graph.may_recur(a, b)) {
            let (mut round, mut changed) = (0, true);
            while changed && round < rounds {
                (round, changed) = (round + 1, false);
                for &node in group.iter().filter(|&&node| self.roles[node as usize] == Role::Swept)
                {
                    let is_news = |(_, edge): (usize, Edge)| {
                        edge.takes_ko()
                            || !edge.is_irreversible()
                                && changed_in[edge.to() as usize] + 1 >= round
                    };
                    let has_news = |colour| self.steps_from(node, colour).any(is_news);
                    if round > 1 && !Colour::BOTH.into_iter().any(has_news) {
                        continue;
                    }
                    meter.step(|| bytes + sweep.table.bytes() + table_bytes(&sweep.banned))?;
                    if sweep.update(node)? {
                        (changed, changed_in[node as usize]) = (true, round);
                    }
                }
            }
            converged &= !changed;
        }
        let mut moves = ByColour::<Vec<_>>::default();
        for colour in Colour::BOTH {
            for step in self.steps_from(Graph::ROOT, colour) {
                let wall = sweep.table.taxed(sweep.through(step, colour), colour)?;
                moves[colour].push((step.1, sweep.table.wall(wall)?));
            }
        }
        let scaffolds = sweep.scaffolds(Graph::ROOT)?;
        let thermograph = sweep.table.thermograph(scaffolds, graph.count(Graph::ROOT))?;
        Ok(Swept { thermograph, moves, converged })
    }

    /// The moves that take part, each with its place in the graph.
    fn steps_from(&self, node: Node, colour: Colour) -> impl Iterator<Item = (usize, Edge)> {
        let graph = &self.bounded.graph;
        let places = graph.places(node, colour);
        let steps = places.filter(|place| self.steps[place / 64] >> (place % 64) & 1 != 0);
        steps.map(|place| (place, graph.edges()[place]))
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
    /// By the place of the move that takes the ko.
    banned: FxHashMap<u32, Banned>,
}

impl Sweep<'_> {
    /// Recomputes a node, and says whether anything changed.
    fn update(&mut self, node: Node) -> Result<bool, Halt> {
        let (tangle, mut changed) = (self.tangle, false);
        for colour in Colour::BOTH {
            for (place, edge) in tangle.steps_from(node, colour) {
                if edge.takes_ko() && tangle.roles[edge.to() as usize] == Role::Swept {
                    let banned = self.ban(edge, colour)?;
                    changed |= self.banned.insert(place as u32, banned) != Some(banned);
                }
            }
        }
        let scaffolds = self.scaffolds(node)?;
        let walls = self.table.raise(scaffolds, || tangle.bounded.graph.count(node))?;
        Ok(changed | (std::mem::replace(&mut self.walls[node as usize], walls) != walls))
    }

    fn ban(&mut self, capture: Edge, taker: Colour) -> Result<Banned, Halt> {
        let (node, mut replies) = (capture.to(), self.none[!taker as usize]);
        for (place, edge) in self.tangle.steps_from(node, !taker) {
            let wall = if !self.tangle.bounded.graph.retakes(capture, edge) {
                self.through((place, edge), !taker)
            } else if self.komaster == Some(!taker)
                && let Some(banned) = self.banned.get(&(place as u32))
            {
                banned.bound.plus(edge.gain())
            } else {
                continue;
            };
            replies = self.table.best(replies, wall, !taker)?;
        }
        let replies = self.table.taxed(replies, !taker)?;
        let free = self.table.best(replies, self.walls[node as usize][taker as usize], !taker)?;
        if self.komaster != Some(taker) {
            return Ok(Banned { free, bound: free });
        }
        let going_on = self.scaffold(node, taker)?;
        Ok(Banned { free, bound: self.table.best(replies, going_on, !taker)? })
    }

    fn scaffolds(&mut self, node: Node) -> Result<[WallId; 2], Halt> {
        Ok([self.scaffold(node, Colour::Black)?, self.scaffold(node, Colour::White)?])
    }

    fn scaffold(&mut self, node: Node, colour: Colour) -> Result<WallId, Halt> {
        // All are fetched first, so that memory is asked for them at once.
        let results: SmallVec<[WallId; 16]> =
            self.tangle.steps_from(node, colour).map(|step| self.through(step, colour)).collect();
        let mut best = self.none[colour as usize];
        for result in results {
            best = self.table.best(best, result, colour)?;
        }
        self.table.taxed(best, colour)
    }

    /// The results of a move, before its tax.
    fn through(&self, (place, edge): (usize, Edge), mover: Colour) -> WallId {
        let banned = edge.takes_ko().then(|| self.banned.get(&(place as u32))).flatten();
        let free = self.walls[edge.to() as usize][!mover as usize];
        banned.map_or(free, |banned| banned.free).plus(edge.gain())
    }
}
