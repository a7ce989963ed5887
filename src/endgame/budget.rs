//! The time and memory that an analysis may take, shared by its threads.

use crate::cgt;
use rustc_hash::FxHashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Why work was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    #[error("the time ran out")]
    Time,
    #[error("it needs more memory than is allowed")]
    Memory,
    #[error("it has far too many positions")]
    Size,
    #[error("the search is too long")]
    Steps,
    #[error("its exact values outgrow 63 bits")]
    Overflow,
    #[error("the board is still open, and has no local fight")]
    Open,
}

impl From<cgt::Error> for Halt {
    fn from(_: cgt::Error) -> Self {
        Self::Overflow
    }
}

#[derive(Debug)]
pub struct Budget {
    deadline: Instant,
    bytes: usize,
    /// Any thread may raise this to end the work.
    pub stop: Arc<AtomicBool>,
    /// The search steps for each thing that an answer can do without, such as its proof.
    pub spare_steps: u64,
    /// The most steps for any one task, and the most positions for any one region. Unlike the
    /// time, these end the same work at the same place on every run.
    pub step_limit: u64,
    pub position_limit: usize,
    claimed: AtomicUsize,
    positions: Arc<AtomicU64>,
    /// Whether this or any part of it has been found out of time.
    ran_out: Arc<AtomicBool>,
}

/// The bytes of a table. One that is about to grow will hold its old slots and twice as many new.
pub(super) fn table_bytes<K, V>(table: &FxHashMap<K, V>) -> usize {
    let slots = table.capacity() * 8 / 7;
    (size_of::<(K, V)>() + 1) * if 5 * table.len() > 4 * slots { 3 * slots } else { slots }
}

impl Budget {
    /// `memory_mb` is for the analysis alone, without the rest of the process.
    pub fn new(time: Duration, memory_mb: usize) -> Self {
        Self {
            deadline: Instant::now() + time,
            // The rest is for what is not counted, and for tables while they grow.
            bytes: memory_mb.saturating_mul(1 << 20) / 8 * 7,
            stop: Arc::default(),
            spare_steps: 1_000_000,
            step_limit: u64::MAX,
            position_limit: usize::MAX,
            claimed: AtomicUsize::new(0),
            positions: Arc::default(),
            ran_out: Arc::default(),
        }
    }

    /// How many positions have been looked at, for a progress report.
    pub fn positions(&self) -> u64 {
        self.positions.load(Relaxed)
    }

    pub fn time_left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    /// Whether the time is up or the work was stopped.
    pub fn is_over(&self) -> bool {
        let is_over = self.stop.load(Relaxed) || self.time_left().is_zero();
        if is_over {
            self.ran_out.store(true, Relaxed);
        }
        is_over
    }

    /// Whether any work has been cut short so.
    pub(super) fn has_run_out(&self) -> bool {
        self.ran_out.load(Relaxed)
    }

    /// The same budget with a share of the time that is left.
    pub(super) fn part(&self, share: f32) -> Self {
        self.within(self.time_left().mul_f32(share))
    }

    /// The same budget with at most so much time. What it keeps is given back with it.
    pub(super) fn within(&self, time: Duration) -> Self {
        Self {
            deadline: Instant::now() + self.time_left().min(time),
            bytes: self.bytes_left(),
            stop: self.stop.clone(),
            claimed: AtomicUsize::new(0),
            positions: self.positions.clone(),
            ran_out: self.ran_out.clone(),
            ..*self
        }
    }

    pub(super) fn bytes_left(&self) -> usize {
        self.bytes.saturating_sub(self.claimed.load(Relaxed))
    }

    /// Counts memory that is held from now on.
    pub fn keep(&self, bytes: usize) {
        self.claimed.fetch_add(bytes, Relaxed);
    }

    pub(super) fn meter(&self) -> Meter<'_> {
        Meter { budget: self, bytes: 0, steps: 0, last_step: u64::MAX }
    }
}

/// One task's share of a budget. Its memory returns to the budget when it is dropped.
pub(super) struct Meter<'a> {
    pub budget: &'a Budget,
    bytes: usize,
    steps: u64,
    last_step: u64,
}

impl Meter<'_> {
    const BATCH: u64 = 256;

    /// Counts a step. Now and then it looks at the clock, and asks how much the task holds.
    #[inline]
    pub fn step(&mut self, bytes: impl FnOnce() -> usize) -> Result<(), Halt> {
        self.steps += 1;
        if self.steps.is_multiple_of(Self::BATCH) { self.check(bytes()) } else { Ok(()) }
    }

    /// Counts a step that takes no memory.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Halt> {
        let bytes = self.bytes;
        self.step(|| bytes)
    }

    /// Allows so many steps from now, or any number.
    pub fn allow(&mut self, steps: Option<u64>) {
        self.last_step = self.steps.saturating_add(steps.unwrap_or(u64::MAX));
    }

    pub fn hold(&mut self, bytes: usize) -> Result<(), Halt> {
        let change = bytes.wrapping_sub(std::mem::replace(&mut self.bytes, bytes));
        let claimed = self.budget.claimed.fetch_add(change, Relaxed).wrapping_add(change);
        if claimed > self.budget.bytes { Err(Halt::Memory) } else { Ok(()) }
    }

    /// Holds so much if that fits, and otherwise as much as before.
    pub fn claim(&mut self, bytes: usize) -> bool {
        let before = self.bytes;
        self.hold(bytes).inspect_err(|_| _ = self.hold(before)).is_ok()
    }

    fn check(&mut self, bytes: usize) -> Result<(), Halt> {
        self.budget.positions.fetch_add(Self::BATCH, Relaxed);
        if self.budget.is_over() {
            Err(Halt::Time)
        } else if self.steps > self.last_step.min(self.budget.step_limit) {
            Err(Halt::Steps)
        } else {
            self.hold(bytes)
        }
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.budget.claimed.fetch_sub(self.bytes, Relaxed);
    }
}
