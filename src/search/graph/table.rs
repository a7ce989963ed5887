//! The graph's memory: its nodes by key, and how it sheds what it no longer needs.

use super::node::{Bias, Edge, Node, NodeId};
use rustc_hash::FxHashMap;
use std::ops::{Index, IndexMut};

/// What a node takes beside its heap: its place in a list that is copied as it grows or is pruned,
/// and in two hash tables.
const NODE_BYTES: usize = 2 * size_of::<Node>() + 128;

#[derive(Default)]
pub struct Table {
    nodes: Vec<Node>,
    by_key: FxHashMap<u64, NodeId>,
    /// For each pattern, by how much its nodes' children are better than their own evaluations.
    pub biases: FxHashMap<u64, Bias>,
    bytes: usize,
}

/// A child as its parent sees it along one edge.
#[derive(Clone, Copy)]
pub struct Child<'a> {
    pub node: &'a Node,
    /// For the parent's mover.
    pub utility: f32,
    /// The edge's share of the node's weight.
    pub weight: f32,
}

impl Table {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        (0..self.nodes.len()).map(NodeId::new)
    }

    pub fn find(&self, key: u64) -> Option<NodeId> {
        self.by_key.get(&key).copied()
    }

    pub fn insert(&mut self, node: Node) -> NodeId {
        let id = NodeId::new(self.nodes.len());
        self.bytes += NODE_BYTES + node.heap_bytes();
        self.by_key.insert(node.key, id);
        self.nodes.push(node);
        id
    }

    pub fn child(&self, edge: &Edge) -> Option<Child<'_>> {
        let node = &self[edge.child?];
        let weight = node.mean.weight * edge.visits as f32 / node.visits as f32;
        Some(Child { node, utility: -node.mean.utility, weight })
    }

    /// The edges of a node that have been visited, likeliest first.
    pub fn children<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = (&'a Edge, Child<'a>)> {
        node.edges.iter().filter_map(|edge| Some((edge, self.child(edge)?)))
    }

    /// Keeps only what `root` leads to, and of that the best-visited `bytes`. Children then come
    /// before their parents, and no pattern has a bias. Returns the root's new place.
    pub fn prune(&mut self, root: NodeId, bytes: usize) -> NodeId {
        let mut least_visits = 0;
        let kept = loop {
            let kept = self.below(root, least_visits);
            let size: usize = kept.iter().map(|&id| NODE_BYTES + self[id].heap_bytes()).sum();
            if size <= bytes || least_visits > self[root].visits {
                break kept;
            }
            least_visits = least_visits.saturating_mul(2).max(3);
        };
        let mut places = vec![None; self.nodes.len()];
        let mut old = Vec::from_iter(std::mem::take(self).nodes.into_iter().map(Some));
        for id in kept {
            let mut node = old[id.index()].take().expect("a node is listed once");
            if id != root && node.visits < least_visits {
                node.fold();
            }
            for edge in &mut node.edges {
                edge.child = edge.child.and_then(|child| places[child.index()]);
            }
            node.bias = Bias::default();
            places[id.index()] = Some(self.insert(node));
        }
        places[root.index()].expect("the root is kept")
    }

    /// The nodes that `root` reaches through those with `least_visits`, children before parents.
    fn below(&self, root: NodeId, least_visits: u32) -> Vec<NodeId> {
        let (mut listed, mut is_met) = (Vec::new(), vec![false; self.nodes.len()]);
        let mut open = vec![(root, self[root].edges.iter())];
        while let Some((id, edges)) = open.last_mut() {
            match edges.find_map(|edge| edge.child.filter(|child| !is_met[child.index()])) {
                Some(child) => {
                    is_met[child.index()] = true;
                    let stays_open = self[child].visits >= least_visits;
                    open.push((
                        child,
                        if stays_open { self[child].edges.iter() } else { [].iter() },
                    ));
                }
                None => {
                    listed.push(*id);
                    open.pop();
                }
            }
        }
        listed
    }
}

impl Index<NodeId> for Table {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }
}

impl IndexMut<NodeId> for Table {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.index()]
    }
}
