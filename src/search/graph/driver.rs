//! Running a search: its threads, its limits, and the graph that it keeps for the next one.

use super::backup::recompute;
use super::choice::{is_won, ranking};
use super::node::{Edge, Node, NodeId};
use super::root::{Root, RootPlan};
use super::state::State;
use super::summary::report;
use super::table::Table;
use super::utility::{Goal, Utility};
use super::visit::{Graph, Shared};
use crate::game::Action;
use crate::random::Random;
use crate::search::limits::Race;
use crate::search::{Limits, Report};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Room for a root and a few hundred nodes.
const FEWEST_BYTES: usize = 1 << 20;
/// A generous time to carry a megabyte over to the next search, for keeping that within the clock.
const MEGABYTE_TIME: Duration = Duration::from_millis(1);
/// A batch grows by one position for each so many visits, as a small graph has few worth evaluating.
const VISITS_PER_PLACE: u64 = 8;
/// Visits are counted in 32 bits.
const MOST_VISITS: u64 = 1 << 31;

/// The search, with the graph from its last run.
pub struct GraphSearch {
    threads: usize,
    bytes: usize,
    random: Random,
    table: Table,
    /// The position at hand, if the table has it.
    kept: Option<NodeId>,
}

impl GraphSearch {
    /// The graph grows to `bytes`, and then sheds its least visited half.
    pub fn new(threads: usize, bytes: usize, seed: u64) -> Self {
        let (bytes, random) = (bytes.max(FEWEST_BYTES), Random::new(seed));
        Self { threads, bytes, random, table: Table::default(), kept: None }
    }

    #[cfg(test)]
    pub(super) fn bytes_used(&self) -> usize {
        self.table.bytes()
    }

    /// The next run is on another position, which owes nothing to the last.
    pub fn forget(&mut self) {
        (self.table, self.kept) = (Table::default(), None);
    }

    /// The next run is on the position after `action`.
    pub fn advance(&mut self, action: Action) {
        let edges = self.kept.map_or(&[][..], |kept| &self.table[kept].edges);
        self.kept = edges.iter().find(|edge| edge.action == action).and_then(|edge| edge.child);
    }

    /// Searches the position of the last run, unless told to [`advance`](Self::advance) or
    /// [`forget`](Self::forget). The root must have an option.
    pub fn run<S: State>(
        &mut self,
        root: &Root<S>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let start = Instant::now();
        let binds_deep = limits.restrictions.iter().any(|rule| rule.depth > 1);
        if binds_deep || self.kept.is_none() {
            self.forget();
        }
        let mut states = vec![root.state.clone(); root.batch];
        let (id, utility) = self.plant(root, states[0].key(), limits);
        let plan = RootPlan::new(root, &self.table[id].edges, &limits.net, self.random.fork());
        let graph = Mutex::new(Graph {
            table: std::mem::take(&mut self.table),
            root: id,
            plan,
            playouts: 0,
            in_flight: 0,
            evaluating: Vec::new(),
            is_done: false,
        });
        self.kept = None;
        let shared = Shared { graph, has_changed: Condvar::new(), utility, limits };
        let run = Run { shared, start, bytes: self.bytes };
        let allowed = limits.time.map_or(Duration::MAX, |time| time.usual / 4);
        let carried = allowed.div_duration_f32(MEGABYTE_TIME) * (1 << 20) as f32;
        run.prune(&mut run.shared.lock(), (carried as usize).min(self.bytes / 4 * 3));
        std::thread::scope(|scope| {
            for _ in 1..self.threads {
                // Where the system refuses threads, the caller's own does all the work.
                let (mut states, run) = (states.clone(), &run);
                let help = move || run.work(&mut states, &mut |_| None, &mut |_| {});
                let _ = std::thread::Builder::new().spawn_scoped(scope, help);
            }
            run.lead(&mut states, progress);
        });
        let report = run.finish(&mut states[..1]);
        if !binds_deep {
            let graph = run.shared.graph.into_inner().unwrap_or_else(PoisonError::into_inner);
            (self.table, self.kept) = (graph.table, Some(graph.root));
        }
        report
    }

    /// Adds the root, with what the table knows of its moves, and fits the utility to it.
    fn plant<S>(&mut self, root: &Root<S>, key: u64, limits: &Limits) -> (NodeId, Utility) {
        let (evaluation, tuning) = (&root.evaluation, &limits.net.tuning);
        let old = self.kept.map(|kept| &self.table[kept]);
        let expected = old.map_or(evaluation.value, |old| old.mean.value);
        let points = evaluation.ownership.len();
        let utility = Utility::new(root.goal, points, evaluation.mover, expected, tuning);
        let mut options = evaluation.options.clone();
        limits.restrict(evaluation.mover.into(), 0, &mut options);
        let mut edges =
            Edge::list(options, usize::MAX, tuning.temperature * limits.net.root_temperature);
        for known in old.iter().flat_map(|old| &old.edges).filter(|edge| edge.child.is_some()) {
            if let Some(edge) = edges.iter_mut().find(|edge| edge.action == known.action) {
                (edge.visits, edge.child) = (known.visits, known.child);
            }
        }
        let mut node = Node::new(key, evaluation, edges, &utility);
        node.visits += node.edges.iter().map(|edge| edge.visits).sum::<u32>();
        (self.table.insert(node), utility)
    }
}

struct Run<'a> {
    shared: Shared<'a>,
    start: Instant,
    bytes: usize,
}

impl Run<'_> {
    /// Cuts the graph down to `bytes`, and values what is left by this run's utility.
    fn prune(&self, graph: &mut Graph, bytes: usize) {
        graph.root = graph.table.prune(graph.root, bytes);
        for id in graph.table.ids() {
            let Node { mover, own, .. } = &mut graph.table[id];
            let variance = own.utility_variance();
            own.utility = self.shared.utility.of(*mover, own.value);
            own.utility_square = own.utility * own.utility + variance;
            recompute(&mut graph.table, id, &self.shared.limits.net.tuning);
        }
    }

    /// How many visits the limits on playouts and visits leave room for, beside those in flight.
    fn room(&self, graph: &Graph) -> u64 {
        let Limits { playouts, visits, .. } = *self.shared.limits;
        let made = u64::from(graph.table[graph.root].visits);
        let playouts = playouts.unwrap_or(u64::MAX).saturating_sub(graph.playouts);
        let visits = visits.unwrap_or(u64::MAX).min(MOST_VISITS).saturating_sub(made);
        playouts.min(visits).saturating_sub(graph.in_flight).min(1 + made / VISITS_PER_PLACE)
    }

    /// Visits the graph until the run is done. `mind` has a look before each visit, and any report
    /// that it makes goes to `progress`.
    fn work(
        &self,
        states: &mut [impl State],
        mind: &mut dyn FnMut(&mut Graph) -> Option<Report>,
        progress: &mut dyn FnMut(&Report),
    ) {
        /// Ends the run when any thread leaves it, if by a panic, as others may be waiting for it.
        struct Leaving<'a>(&'a Shared<'a>);
        impl Drop for Leaving<'_> {
            fn drop(&mut self) {
                self.0.lock().is_done = true;
                self.0.has_changed.notify_all();
            }
        }
        let shared = &self.shared;
        let _leaving = Leaving(shared);
        let mut graph = shared.lock();
        loop {
            if let Some(report) = mind(&mut graph) {
                drop(graph);
                progress(&report);
                graph = shared.lock();
            }
            let (is_full, room) = (graph.table.bytes() > self.bytes, self.room(&graph));
            if graph.is_done || graph.in_flight == 0 && room == 0 {
                return;
            } else if !is_full && room > 0 {
                let batch = states.len().min(room as usize);
                graph = shared.visit(graph, &mut states[..batch], None);
            } else if graph.in_flight > 0 {
                graph = shared.wait(graph);
            } else {
                self.prune(&mut graph, self.bytes / 2);
            }
            if graph.in_flight == 0 && !is_full {
                // A thread that only meets ends of the game would otherwise keep the lock for ever.
                drop(graph);
                graph = shared.lock();
            }
            graph.is_done |= self.is_overdue();
        }
    }

    fn is_overdue(&self) -> bool {
        let limits = self.shared.limits;
        limits.stop.load(Relaxed) || limits.time.is_some_and(|it| self.start.elapsed() >= it.most)
    }

    /// Works, and between visits minds the limits and reports progress.
    fn lead(&self, states: &mut [impl State], progress: &mut dyn FnMut(&Report)) {
        let limits = self.shared.limits;
        let every = limits.report_every.unwrap_or(Duration::MAX);
        let (mut last, mut next_look, mut reported) =
            (self.start.elapsed(), Duration::ZERO, Duration::ZERO);
        let mind = &mut |graph: &mut Graph| {
            let now = self.start.elapsed();
            // A slow net must not begin a visit that would end after the deadline.
            let next = now + (now - std::mem::replace(&mut last, now));
            let root = &graph.table[graph.root];
            graph.is_done |= limits.stop.load(Relaxed)
                || limits.time.is_some_and(|time| next >= time.most)
                || !limits.outlasts_proof
                    && self.shared.utility.goal() == Goal::Win
                    && graph.table.children(root).any(|(_, child)| is_won(&child));
            if let Some(time) = limits.time.filter(|_| now >= next_look) {
                next_look = now + time.usual / 32;
                graph.is_done |= time.is_enough(now, graph.playouts, || self.race(graph));
            }
            let report = (!graph.is_done && now - reported >= every).then(|| self.report(graph));
            report.inspect(|_| reported = now)
        };
        self.work(states, mind, progress);
    }

    fn ranking(&self, graph: &Graph) -> Vec<usize> {
        let (goal, tuning) = (self.shared.utility.goal(), &self.shared.limits.net.tuning);
        ranking(&graph.table, &graph.table[graph.root], goal, tuning)
    }

    fn race(&self, graph: &Graph) -> Option<Race> {
        let (edges, best) = (&graph.table[graph.root].edges, self.ranking(graph)[0]);
        let others = edges.iter().enumerate().filter(|&(at, _)| at != best);
        let rival = others.map(|(_, edge)| edge).max_by_key(|edge| edge.visits)?;
        let utility = |edge| graph.table.child(edge).map(|child| child.utility);
        let is_better = utility(&edges[best]) >= utility(rival);
        Some(Race { best: edges[best].visits as f32, rival: rival.visits as f32, is_better })
    }

    /// The last report. Where only playouts were short, a preferred move that the search has not
    /// looked at gets one more.
    fn finish(&self, states: &mut [impl State]) -> Report {
        let mut graph = self.shared.lock();
        if self.shared.limits.visits.is_none() && !self.is_overdue() {
            let (root, best) = (&graph.table[graph.root], self.ranking(&graph)[0]);
            let unread = graph.plan.preferred(root, best).filter(|&at| root.edges[at].visits == 0);
            for at in Vec::from_iter(unread) {
                graph = self.shared.visit(graph, states, Some(at));
            }
        }
        self.report(&graph)
    }

    fn report(&self, graph: &Graph) -> Report {
        let (root, goal) = (&graph.table[graph.root], self.shared.utility.goal());
        let found = report(&graph.table, root, goal, self.shared.limits);
        Report { playouts: graph.playouts, elapsed: self.start.elapsed(), ..found }
    }
}
