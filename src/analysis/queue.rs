//! The positions that wait to be searched, by priority and then by age.
//!
//! GUIs ponder by asking for millions of visits, and expect their other queries to be answered
//! meanwhile. So such an *endless* search gives way to ordinary ones, and starts again after them.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde_json::Value;

use super::query::Query;
use crate::wire::lock;

/// How long an endless search may keep an ordinary one waiting.
const PATIENCE: Duration = Duration::from_secs(2);
/// The most positions that may wait.
const MAX_WAITING: usize = 1_000_000;

/// One position of a query.
#[derive(Clone)]
pub struct Job {
    pub query: Arc<Query>,
    pub turn: usize,
    pub stop: Arc<AtomicBool>,
    /// The last reply of its latest search.
    pub result: Option<Value>,
    queued: Instant,
}

/// Whether the job has given way, its priority, and its place in the order of arrival.
type Rank = (bool, Reverse<i64>, u64);

#[derive(Default)]
struct State {
    waiting: BTreeMap<Rank, Job>,
    arrivals: u64,
    /// The job being searched, unless it has been terminated.
    running: Option<Job>,
    wants_new_player: bool,
    is_closed: bool,
}

impl State {
    fn insert(&mut self, job: Job, priority: i64) {
        self.arrivals += 1;
        self.waiting.insert((job.result.is_some(), Reverse(priority), self.arrivals), job);
    }
}

#[derive(Default)]
pub struct Queue {
    state: Mutex<State>,
    changed: Condvar,
}

impl Queue {
    pub fn add(&self, query: &Arc<Query>) -> Result<(), String> {
        let mut state = lock(&self.state);
        if state.waiting.len() + query.turns.len() > MAX_WAITING {
            return Err(format!("no more than {MAX_WAITING} positions may wait"));
        }
        for &(turn, priority) in &query.turns {
            let (query, queued) = (Arc::clone(query), Instant::now());
            state.insert(Job { query, turn, stop: Arc::default(), result: None, queued }, priority);
        }
        self.changed.notify_all();
        Ok(())
    }

    /// Waits for the next job. None once the queue is closed and empty.
    pub fn take(&self) -> Option<Job> {
        let is_idle = |state: &mut State| state.waiting.is_empty() && !state.is_closed;
        let state = self.changed.wait_while(lock(&self.state), is_idle);
        let mut state = state.unwrap_or_else(PoisonError::into_inner);
        state.running = state.waiting.pop_first().map(|first| first.1);
        state.running.clone()
    }

    /// Ends the running job's turn. It comes back if it is finished, and waits again if not.
    pub fn release(&self, job: Job, gave_way: bool) -> Option<Job> {
        let mut state = lock(&self.state);
        let is_terminated = state.running.take().is_none();
        if is_terminated || !gave_way {
            return Some(job);
        }
        state.insert(Job { stop: Arc::default(), ..job }, 0);
        None
    }

    /// Whether an ordinary job has waited long enough for the running one.
    pub fn is_kept_waiting(&self) -> bool {
        let state = lock(&self.state);
        let mut ordinary = state.waiting.values().filter(|job| !job.query.is_endless());
        ordinary.any(|job| job.queued.elapsed() >= PATIENCE)
    }

    /// Stops the running job if it is chosen, and returns the chosen ones that were waiting.
    pub fn terminate(&self, is_chosen: impl Fn(&Job) -> bool) -> Vec<Job> {
        let mut state = lock(&self.state);
        if let Some(job) = state.running.take_if(|job| is_chosen(job)) {
            job.stop.store(true, Ordering::Relaxed);
        }
        let chosen = state.waiting.iter().filter(|(_, job)| is_chosen(job));
        let ranks: Vec<Rank> = chosen.map(|(&rank, _)| rank).collect();
        ranks.iter().filter_map(|rank| state.waiting.remove(rank)).collect()
    }

    pub fn ask_for_new_player(&self) {
        lock(&self.state).wants_new_player = true;
    }

    /// Whether one was asked for since the last call.
    pub fn wants_new_player(&self) -> bool {
        std::mem::take(&mut lock(&self.state).wants_new_player)
    }

    pub fn close(&self) {
        lock(&self.state).is_closed = true;
        self.changed.notify_all();
    }
}
