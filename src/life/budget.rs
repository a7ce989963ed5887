//! How much reading a question may take.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// With no `time` and no `stop`, the same question always gets the same answer.
#[derive(Clone, Debug)]
pub struct Budget {
    /// Positions to visit, of which a core does over half a million a second. An evaluation by the net
    /// counts as several for each point of its board.
    pub nodes: u64,
    pub time: Option<Duration>,
    /// Raising it ends the reading early.
    pub stop: Option<Arc<AtomicBool>>,
    /// The most that the tables may grow to.
    pub memory_mb: usize,
}

impl Budget {
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes, time: None, stop: None, memory_mb: 64 }
    }

    pub fn time(time: Duration) -> Self {
        Self { time: Some(time), ..Self::nodes(u64::MAX) }
    }
}

/// A budget that is being spent.
pub struct Meter {
    nodes: u64,
    limit: u64,
    deadline: Option<Instant>,
    stop: Option<Arc<AtomicBool>>,
    is_late: bool,
    pub memory_mb: usize,
}

impl Meter {
    /// The clock is read once in so many nodes.
    const GLANCE: u64 = 512;

    pub fn new(budget: &Budget) -> Self {
        let deadline = budget.time.and_then(|time| Instant::now().checked_add(time));
        let Budget { nodes: limit, stop, memory_mb, .. } = budget.clone();
        Self { nodes: 0, limit, deadline, stop, is_late: false, memory_mb }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    #[inline(always)]
    pub fn count(&mut self) {
        self.nodes += 1;
        if self.nodes.is_multiple_of(Self::GLANCE) {
            self.charge(0);
        }
    }

    pub fn charge(&mut self, nodes: u64) {
        self.nodes += nodes;
        self.is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || self.stop.as_ref().is_some_and(|stop| stop.load(Relaxed));
    }

    #[inline(always)]
    pub fn is_spent(&self) -> bool {
        self.is_late || self.nodes >= self.limit
    }

    /// Does some work with a share of what is left, from 0 to 1.
    pub fn share<R>(&mut self, share: f64, work: impl FnOnce(&mut Self) -> R) -> R {
        let (deadline, now) = (self.deadline, Instant::now());
        self.deadline = deadline.map(|end| now + end.saturating_duration_since(now).mul_f64(share));
        let result =
            self.at_most((self.limit.saturating_sub(self.nodes) as f64 * share) as u64, work);
        self.deadline = deadline;
        self.charge(0);
        result
    }

    /// Does some work with no more than so many of the nodes that are left.
    pub fn at_most<R>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> R) -> R {
        let limit = self.limit;
        self.limit = limit.min(self.nodes.saturating_add(nodes));
        self.charge(0);
        let result = work(self);
        self.limit = limit;
        result
    }
}
