//! The tree's memory: two arenas, one in use and one spare.
//!
//! Threads take nodes from the arena in use by raising a counter, and nothing is freed. When the
//! root moves or the arena fills, the part worth keeping is copied to the spare one while no thread
//! searches. Arenas start as untouched pages, so only what a search uses becomes resident.

use super::node::{Children, Node, Rave, Tally};
use crate::game::{Action, Seat};
use bytemuck::allocation::try_zeroed_slice_box;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

pub const ROOT: usize = 0;
const NODE_BYTES: usize = size_of::<Node>() + size_of::<Rave>() + size_of::<Tally>();
/// Room for any root's options.
const FEWEST_NODES: usize = 1 << 14;

/// Nodes and their side records, all under the same index.
pub struct Arena {
    pub nodes: Box<[Node]>,
    pub raves: Box<[Rave]>,
    pub tallies: Box<[Tally]>,
    used: AtomicUsize,
}

impl Arena {
    fn new(nodes: usize) -> Option<Self> {
        Some(Self {
            nodes: try_zeroed_slice_box(nodes).ok()?,
            raves: try_zeroed_slice_box(nodes).ok()?,
            tallies: try_zeroed_slice_box(nodes).ok()?,
            used: AtomicUsize::new(ROOT + 1),
        })
    }

    pub fn is_full(&self) -> bool {
        self.used.load(Relaxed) > self.nodes.len()
    }

    pub fn used(&self) -> usize {
        self.used.load(Relaxed).min(self.nodes.len())
    }

    /// Makes a node for each option, unless the arena is full.
    pub fn grow(&self, mover: Seat, options: &[(Action, f32)], complete: bool) -> Option<Children> {
        let first = self.used.fetch_add(options.len(), Relaxed);
        if first + options.len() > self.nodes.len() {
            return None;
        }
        for (index, &(action, prior)) in (first..).zip(options) {
            self.nodes[index].reset(action, prior);
            self.raves[index].set((0.0, 0.0));
            self.tallies[index].set(None);
        }
        Some(Children { first: first as u32, count: options.len() as u16, mover, complete })
    }

    pub fn find(&self, children: Children, action: Action) -> Option<usize> {
        children.range().find(|&child| self.nodes[child].action() == action)
    }

    fn inherit(&self, index: usize, old: &Self, old_index: usize) {
        self.nodes[index].inherit(&old.nodes[old_index]);
        self.raves[index].set(old.raves[old_index].get());
        self.tallies[index].set(Some(&old.tallies[old_index]));
    }

    /// The fewest visits, a power of two, that a node below `top` needs to keep its children, if at
    /// most `room` nodes may stay.
    fn threshold(&self, top: Children, room: usize) -> u64 {
        if self.used() <= room {
            return 0;
        }
        let mut by_magnitude = [Vec::new(), Vec::new()];
        let [level, later] = &mut by_magnitude;
        level.extend(top.range());
        let mut kept = 0;
        // Going down a magnitude at a time touches little more than the nodes that will stay.
        for threshold in (0..32).rev().map(|magnitude| 1 << magnitude) {
            while let Some(index) = level.pop() {
                let node = &self.nodes[index];
                match node.children() {
                    Some(_) if u64::from(node.visits()) < threshold => later.push(index),
                    Some(children) => {
                        kept += usize::from(children.count);
                        if kept > room {
                            return 2 * threshold;
                        }
                        level.extend(children.range());
                    }
                    None => {}
                }
            }
            std::mem::swap(level, later);
        }
        0
    }
}

pub struct Tree {
    pub arena: Arena,
    spare: Arena,
}

impl Tree {
    /// A tree of at most about `bytes`, or less if the system refuses that much.
    pub fn new(bytes: usize) -> Self {
        let mut nodes = (bytes / 2 / NODE_BYTES).clamp(FEWEST_NODES, i32::MAX as usize);
        loop {
            if let Some((arena, spare)) = Arena::new(nodes).zip(Arena::new(nodes)) {
                return Self { arena, spare };
            }
            assert!(nodes > FEWEST_NODES, "no memory for the smallest tree");
            nodes = (nodes / 4).max(FEWEST_NODES);
        }
    }

    /// Starts a tree whose root has these options. Those that are among the nodes `old` keep their
    /// results, and the best-visited `room` nodes below them.
    pub fn replant(&mut self, root: Root, old: Option<Children>, room: usize) {
        let (from, to) = (&self.arena, &self.spare);
        to.used.store(ROOT + 1, Relaxed);
        to.nodes[ROOT].reset(Action::PASS, 1.0);
        let options = &root.options[..root.options.len().min(FEWEST_NODES / 2)];
        let complete = root.complete && options.len() == root.options.len();
        let top = to.grow(root.mover, options, complete).expect("a root's options fit");
        to.nodes[ROOT].link(Some(top));
        if let Some(old) = old.filter(|old| old.mover == root.mover) {
            for child in top.range() {
                if let Some(twin) = from.find(old, to.nodes[child].action()) {
                    to.inherit(child, from, twin);
                }
            }
            let threshold = from.threshold(old, room.min(to.nodes.len() / 3));
            // Breadth first: the nodes not yet reached still link into the old arena.
            let mut next = top.first as usize;
            while next < to.used() {
                let node = &to.nodes[next];
                let kept = node.children().filter(|_| u64::from(node.visits()) >= threshold);
                node.link(kept.map(|children| {
                    let first = to.used.fetch_add(children.count.into(), Relaxed);
                    for (index, old) in (first..).zip(children.range()) {
                        to.nodes[index].reset(from.nodes[old].action(), from.nodes[old].prior());
                        to.inherit(index, from, old);
                    }
                    Children { first: first as u32, ..children }
                }));
                next += 1;
            }
        }
        std::mem::swap(&mut self.arena, &mut self.spare);
    }

    pub fn top(&self) -> Children {
        self.arena.nodes[ROOT].children().expect("a planted root has children")
    }
}

/// The choice at the root.
#[derive(Clone, Copy)]
pub struct Root<'a> {
    pub mover: Seat,
    pub options: &'a [(Action, f32)],
    pub complete: bool,
}
