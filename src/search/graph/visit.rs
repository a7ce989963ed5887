//! Visits: down the graph, an evaluation if the position is new, and back up.

use super::backup::recompute;
use super::node::{Edge, Node, NodeId};
use super::root::RootPlan;
use super::select::select;
use super::state::State;
use super::table::Table;
use super::utility::Utility;
use crate::game::Action;
use crate::search::Limits;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// The most moves kept for a position below the root.
const MOST_EDGES: usize = 48;
/// How often a thread tries another way down when it meets another at a leaf, before it waits.
const TRIES: usize = 4;

/// Each step is a node and the place of one of its edges.
type Path = Vec<(NodeId, usize)>;

/// All that the lock guards.
pub struct Graph {
    pub table: Table,
    pub root: NodeId,
    pub plan: RootPlan,
    /// Visits that have ended at a new position or at the end of the game.
    pub playouts: u64,
    /// Visits that have gone down and not yet come back.
    pub in_flight: u64,
    /// The keys that are being evaluated.
    pub evaluating: Vec<u64>,
    pub is_done: bool,
}

/// Where a way down ends.
enum Arrival {
    /// At an edge with no child yet.
    Leaf,
    /// The same, but another thread is there.
    Taken,
    /// At a child that other edges have visited more, which so has something to tell already.
    Transposition,
    End(NodeId),
}

impl Graph {
    fn descend(&mut self, limits: &Limits, first: Option<usize>) -> (Path, Arrival) {
        let (tuning, table) = (&limits.net.tuning, &mut self.table);
        let (mut id, mut path) = (self.root, Path::with_capacity(32));
        let mut at = first.unwrap_or_else(|| self.plan.select(table, &table[id], tuning));
        loop {
            path.push((id, at));
            let edge = &mut table[id].edges[at];
            edge.in_flight += 1;
            let Edge { visits, child, in_flight, .. } = *edge;
            id = match child {
                None if in_flight == 1 => return (path, Arrival::Leaf),
                None => return (path, Arrival::Taken),
                Some(child) if visits < table[child].visits => {
                    return (path, Arrival::Transposition);
                }
                Some(child) if table[child].is_end() => return (path, Arrival::End(child)),
                Some(child) => child,
            };
            at = select(table, &table[id], tuning);
        }
    }

    fn withdraw(&mut self, path: &Path) {
        path.iter().for_each(|&(id, at)| self.table[id].edges[at].in_flight -= 1);
    }

    fn back_up(&mut self, path: &Path, limits: &Limits) {
        self.withdraw(path);
        for &(id, at) in path.iter().rev() {
            let node = &mut self.table[id];
            node.visits += 1;
            node.edges[at].visits += 1;
            recompute(&mut self.table, id, &limits.net.tuning);
        }
    }
}

/// What the threads of one search share.
pub struct Shared<'a> {
    pub graph: Mutex<Graph>,
    /// Raised whenever a visit comes back.
    pub has_changed: Condvar,
    pub utility: Utility,
    pub limits: &'a Limits,
}

pub type Locked<'a> = MutexGuard<'a, Graph>;

impl Shared<'_> {
    pub fn lock(&self) -> Locked<'_> {
        self.graph.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn wait<'a>(&self, graph: Locked<'a>) -> Locked<'a> {
        self.has_changed.wait(graph).unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes up to one visit for each of `states`, or else waits for another thread's to end. They
    /// go by the root's edge at `first` if that is given.
    pub fn visit<'a>(
        &'a self,
        mut graph: Locked<'a>,
        states: &mut [impl State],
        first: Option<usize>,
    ) -> Locked<'a> {
        // A failed try stays in flight for the next, which it so sends another way.
        let (mut leaves, mut failed, mut known) = (Vec::new(), Vec::new(), None);
        while known.is_none() && leaves.len() < states.len() && failed.len() < TRIES {
            match graph.descend(self.limits, first) {
                (path, Arrival::Leaf) => leaves.push(path),
                (path, Arrival::Taken) => failed.push(path),
                (path, Arrival::Transposition) => known = Some(path),
                (path, Arrival::End(id)) => {
                    graph.playouts += 1;
                    graph.table[id].visits += 1;
                    recompute(&mut graph.table, id, &self.limits.net.tuning);
                    known = Some(path);
                }
            }
        }
        failed.iter().for_each(|path| graph.withdraw(path));
        match known {
            Some(path) => graph.back_up(&path, self.limits),
            None if leaves.is_empty() => return self.wait(graph),
            None => {}
        }
        if !leaves.is_empty() {
            graph = self.expand(graph, states, &leaves);
        }
        self.has_changed.notify_all();
        graph
    }

    /// Gives the last edge of each path its child, which is evaluated unless the table has it or
    /// another thread is at it, and backs that up.
    fn expand<'a, S: State>(
        &'a self,
        mut graph: Locked<'a>,
        states: &mut [S],
        paths: &[Path],
    ) -> Locked<'a> {
        let action = |&(id, at): &(NodeId, usize)| graph.table[id].edges[at].action;
        let lines: Vec<Vec<Action>> =
            paths.iter().map(|it| it.iter().map(action).collect()).collect();
        graph.in_flight += paths.len() as u64;
        drop(graph);
        let reach = |(state, line): (&mut S, &Vec<Action>)| {
            state.restart();
            line.iter().for_each(|&action| state.play(action));
            state.key()
        };
        let keys: Vec<u64> = states.iter_mut().zip(&lines).map(reach).collect();

        graph = self.lock();
        let (mut new, mut places) = (Vec::new(), Vec::new());
        for (place, (state, &key)) in states.iter_mut().zip(&keys).enumerate() {
            if graph.table.find(key).is_none() && !graph.evaluating.contains(&key) {
                graph.evaluating.push(key);
                new.push(state);
                places.push(place);
            }
        }
        drop(graph);
        S::prepare(&mut new);
        let evaluate =
            |(state, at): (&mut S, usize)| self.evaluate(state, keys[at], paths[at].len());
        let nodes: Vec<Node> = new.into_iter().zip(places).map(evaluate).collect();

        graph = self.lock();
        for node in nodes {
            graph.evaluating.retain(|&key| key != node.key);
            let id = graph.table.insert(node);
            recompute(&mut graph.table, id, &self.limits.net.tuning);
            graph.playouts += 1;
        }
        self.has_changed.notify_all();
        for (path, key) in paths.iter().zip(keys) {
            while graph.evaluating.contains(&key) && !graph.is_done {
                graph = self.wait(graph);
            }
            let (&(parent, at), child) =
                (path.last().expect("a path has a step"), graph.table.find(key));
            graph.table[parent].edges[at].child = child;
            match child {
                Some(_) => graph.back_up(path, self.limits),
                None => graph.withdraw(path),
            }
            graph.in_flight -= 1;
        }
        graph
    }

    fn evaluate(&self, state: &mut impl State, key: u64, depth: usize) -> Node {
        let mut evaluation = state.evaluate();
        let mut options = std::mem::take(&mut evaluation.options);
        self.limits.restrict(evaluation.mover.into(), depth, &mut options);
        let edges = Edge::list(options, MOST_EDGES, self.limits.net.tuning.temperature);
        Node::new(key, &evaluation, edges, &self.utility)
    }
}
