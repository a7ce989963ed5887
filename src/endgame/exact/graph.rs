//! Every position that play in a region can reach, with both colours' moves from each.

use super::layout::Region;
use super::local::{Local, State, States, cells};
use crate::board::{Colour, Point};
use crate::endgame::budget::{Budget, Halt};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

/// A position, by its number in a [`Graph`].
pub type Node = u32;

/// A move. There may be a hundred million of them.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(2))]
pub struct Edge {
    pub to: Node,
    /// Black's lead in the points that the move settles.
    gain: i8,
    /// The top bit is set if the move takes a ko.
    cell: u8,
}

impl Edge {
    const KO: u8 = 0x80;

    pub fn gain(self) -> i32 {
        self.gain.into()
    }

    pub fn takes_ko(self) -> bool {
        self.cell & Self::KO != 0
    }

    /// Whether no later position can be an earlier one.
    pub fn is_irreversible(self) -> bool {
        self.gain != 0
    }

    fn cell(self) -> u8 {
        self.cell & !Self::KO
    }
}

pub struct Graph {
    local: Local,
    states: States,
    /// Where in `edges` each node's moves start: Black's, then White's.
    starts: Vec<u32>,
    edges: Vec<Edge>,
}

impl Graph {
    pub const ROOT: Node = 0;

    pub fn explore(region: &Region, suicide: bool, budget: &Budget) -> Result<Self, Halt> {
        if !region.may_be_solved(budget) {
            return Err(Halt::Size);
        }
        let local = Local::new(region.points, suicide);
        let (mut index, mut meter) = (Index(vec![0; 64]), budget.meter());
        let root = local.state(region);
        let mut graph = Self {
            local,
            states: States::new(region.points.len()),
            starts: vec![0],
            edges: Vec::new(),
        };
        index.find_or_add(root, &mut graph.states);
        let mut moves = Vec::new();
        while graph.starts.len() / 2 < graph.len() {
            let state = graph.states.get((graph.starts.len() / 2) as Node);
            // The index is there twice for a moment while it grows.
            meter.step(|| graph.bytes() + 12 * index.0.len())?;
            if graph.len() > budget.position_limit {
                return Err(Halt::Size);
            }
            for colour in Colour::BOTH {
                let play = |cell| Some((cell, graph.local.play(&state, colour, cell)?));
                moves.extend(cells(state.empty()).filter_map(play));
                for (cell, played) in moves.drain(..) {
                    graph.edges.push(Edge {
                        to: index.find_or_add(played.state, &mut graph.states),
                        gain: (colour.sign() * played.settled as i32) as i8,
                        cell: cell | if played.takes_ko { Edge::KO } else { 0 },
                    });
                }
                graph.starts.push(u32::try_from(graph.edges.len()).map_err(|_| Halt::Size)?);
            }
        }
        Ok(graph)
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    pub fn bytes(&self) -> usize {
        self.states.bytes() + size_of_val(&self.starts[..]) + size_of_val(&self.edges[..])
    }

    pub fn moves(&self, node: Node, colour: Colour) -> &[Edge] {
        let at = 2 * node as usize + colour as usize;
        &self.edges[self.starts[at] as usize..self.starts[at + 1] as usize]
    }

    pub fn point(&self, edge: Edge) -> Point {
        self.local.point(edge.cell())
    }

    /// Whether `reply` takes back the ko that `edge` has just taken.
    pub fn retakes(&self, edge: Edge, reply: Edge) -> bool {
        edge.takes_ko() && self.local.are_adjacent(edge.cell(), reply.cell())
    }

    /// Black's lead in area on the open points, if play stops here.
    pub fn count(&self, node: Node) -> i32 {
        self.local.count(&self.states.get(node))
    }

    pub fn open_points(&self, node: Node) -> i32 {
        self.states.get(node).open().count_ones() as i32
    }

    pub fn zobrist(&self, node: Node) -> u64 {
        self.local.zobrist(&self.states.get(node))
    }

    /// Sorts nodes so that every move but a capture leads to an earlier one.
    pub fn sort(&self, nodes: &mut [Node]) {
        nodes.sort_by_cached_key(|&node| {
            let state = self.states.get(node);
            (state.open(), state.empty().count_ones())
        });
    }

    /// Whether two nodes have the same open points, as all those of a cycle have.
    pub fn may_recur(&self, a: Node, b: Node) -> bool {
        self.states.get(a).open() == self.states.get(b).open()
    }
}

/// Finds a state's node without holding the state a second time. A slot is the top half of the
/// hash above the node plus one, or 0.
struct Index(Vec<u64>);

impl Index {
    fn find_or_add(&mut self, state: State, states: &mut States) -> Node {
        let tag = crate::random::scatter(FxBuildHasher.hash_one(state)) >> 32;
        let node = |slot: u64| slot as Node - 1;
        let at = self.probe(tag, |slot| slot >> 32 == tag && states.get(node(slot)) == state);
        if self.0[at] != 0 {
            return node(self.0[at]);
        }
        states.push(state);
        self.0[at] = tag << 32 | states.len() as u64;
        if 4 * states.len() > 3 * self.0.len() {
            let grown = vec![0; 2 * self.0.len()];
            for slot in std::mem::replace(&mut self.0, grown).into_iter().filter(|&slot| slot != 0)
            {
                let at = self.probe(slot >> 32, |_| false);
                self.0[at] = slot;
            }
        }
        states.len() as Node - 1
    }

    /// The first slot for `tag` that is free or is the one wanted.
    fn probe(&self, tag: u64, is_wanted: impl Fn(u64) -> bool) -> usize {
        let mask = self.0.len() - 1;
        let mut at = tag as usize & mask;
        while self.0[at] != 0 && !is_wanted(self.0[at]) {
            at = (at + 1) & mask;
        }
        at
    }
}
