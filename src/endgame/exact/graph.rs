//! Every position that play in a region can reach, with both colours' moves from each.

use super::layout::Region;
use super::local::{Local, State, States, cells};
use crate::board::{Colour, Point};
use crate::endgame::budget::{Budget, Halt};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use std::hash::BuildHasher;
use std::ops::Range;

/// A position, by its number in a [`Graph`].
pub type Node = u32;

/// A move. There may be a hundred million of them.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed)]
pub struct Edge {
    /// From the top: the node that it leads to, whether it takes a ko, and six bits for its cell.
    packed: u32,
    /// Black's lead in the points that the move settles.
    gain: i8,
}

impl Edge {
    const KO: u32 = 1 << 6;
    const NODE: u32 = 1 << 7;
    const MOST_NODES: usize = (u32::MAX / Self::NODE) as usize;

    pub fn to(self) -> Node {
        self.packed / Self::NODE
    }

    pub fn gain(self) -> i32 {
        self.gain.into()
    }

    pub fn takes_ko(self) -> bool {
        self.packed & Self::KO != 0
    }

    /// Whether no later position can be an earlier one.
    pub fn is_irreversible(self) -> bool {
        self.gain != 0
    }

    fn cell(self) -> u8 {
        (self.packed % Self::KO) as u8
    }
}

/// The moves of some nodes in a row, before their positions have numbers.
#[derive(Default)]
struct Batch {
    /// Each move without its node, its position, and that one's [tag](Index::tag).
    moves: Vec<(Edge, State, u32)>,
    /// How many of them each colour has at each node.
    counts: Vec<u32>,
}

impl Batch {
    /// So many nodes are played while those before them are numbered.
    const NODES: usize = 1024;

    fn of(local: &Local, states: &[State]) -> Self {
        let mut batch = Self::default();
        for (state, colour) in states.iter().flat_map(|it| Colour::BOTH.map(|colour| (it, colour)))
        {
            let before = batch.moves.len();
            batch.moves.extend(cells(state.empty()).filter_map(|cell| {
                let played = local.play(state, colour, cell)?;
                let packed = u32::from(cell) | if played.takes_ko { Edge::KO } else { 0 };
                let gain = (colour.sign() * played.settled as i32) as i8;
                Some((Edge { packed, gain }, played.state, Index::tag(played.state)))
            }));
            batch.counts.push((batch.moves.len() - before) as u32);
        }
        batch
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
        let (mut states, mut starts, mut edges) =
            (States::new(region.points.len()), vec![0], Vec::new());
        let root = local.state(region);
        index.find_or_add(root, Index::tag(root), &mut states);
        let (mut played, mut batch) = (0, Batch::default());
        while starts.len() / 2 < states.len() {
            let next = played..states.len().min(played + Batch::NODES);
            let next: Vec<State> = next.map(|node| states.get(node as Node)).collect();
            played += next.len();
            let mut number = || {
                for moves in batch.moves.chunks(64) {
                    index.fetch(moves.iter().map(|it| it.2), &states);
                    edges.extend(moves.iter().map(|&(Edge { packed, gain }, state, tag)| {
                        let to = index.find_or_add(state, tag, &mut states);
                        Edge { packed: packed | to.wrapping_mul(Edge::NODE), gain }
                    }));
                }
                batch.counts.iter().for_each(|count| starts.push(starts[starts.len() - 1] + count));
            };
            let play = || Batch::of(&local, &next);
            batch = match next.len() {
                Batch::NODES => rayon::join(number, play).1,
                _ => (number(), play()).1,
            };
            // The index is there twice for a moment while it grows.
            let bytes = states.bytes() + 4 * starts.len() + size_of_val(&edges[..]);
            next.iter().try_for_each(|_| meter.step(|| bytes + 12 * index.0.len()))?;
            if states.len() > budget.position_limit.min(Edge::MOST_NODES) {
                return Err(Halt::Size);
            }
        }
        Ok(Self { local, states, starts, edges })
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    pub fn bytes(&self) -> usize {
        self.states.bytes() + size_of_val(&self.starts[..]) + size_of_val(&self.edges[..])
    }

    pub fn moves(&self, node: Node, colour: Colour) -> &[Edge] {
        &self.edges[self.places(node, colour)]
    }

    /// Where those moves are among the [edges](Self::edges).
    pub fn places(&self, node: Node, colour: Colour) -> Range<usize> {
        let at = 2 * node as usize + colour as usize;
        self.starts[at] as usize..self.starts[at + 1] as usize
    }

    pub fn edges(&self) -> &[Edge] {
        &self.edges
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

    /// All nodes, so that every move but a capture leads to an earlier one.
    pub fn order(&self) -> Vec<Node> {
        let mut nodes = Vec::from_iter(0..self.len() as Node);
        nodes.sort_by_cached_key(|&node| {
            let state = self.states.get(node);
            // In halves, with which a key and its index take 16 bytes.
            ((state.open() >> 32) as u32, state.open() as u32, state.empty().count_ones())
        });
        nodes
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
    fn tag(state: State) -> u32 {
        (crate::random::scatter(FxBuildHasher.hash_one(state)) >> 32) as u32
    }

    /// Brings into the cache what finding some states will read, for which memory is far quicker if it
    /// is asked for all at once.
    fn fetch(&self, tags: impl Iterator<Item = u32>, states: &States) {
        let slot = |tag| self.0[tag as usize & (self.0.len() - 1)];
        let slots: SmallVec<[u64; 64]> = tags.map(slot).collect();
        let found = slots.iter().map(|&slot| states.get((slot as Node).saturating_sub(1)));
        std::hint::black_box(found.fold(0, |all, state| all | state.open()));
    }

    fn find_or_add(&mut self, state: State, tag: u32, states: &mut States) -> Node {
        let tag = u64::from(tag);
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
