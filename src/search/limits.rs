//! When a search stops, and which actions it may consider.

use crate::game::{Action, Seat};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

/// The time for one move, from the start of thinking, with any lag margin already taken off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    /// What an ordinary move should take.
    pub usual: Duration,
    /// What no move may exceed. The search runs on towards it while its choice is in doubt.
    pub most: Duration,
    /// Whether time not used is kept, so that it pays to stop once the choice is certain.
    pub saves: bool,
}

impl Allowance {
    /// The same time for every move.
    pub fn fixed(time: Duration) -> Self {
        Self { usual: time, most: time, saves: false }
    }
}

/// Confines one seat's choices near the root, as GTP's `avoid` and `allow` do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Restriction {
    pub seat: Seat,
    pub actions: Vec<Action>,
    /// Whether `actions` are the only ones allowed, rather than the ones to avoid.
    pub allow: bool,
    /// How many plies it binds: 1 for the root alone.
    pub depth: u32,
}

/// A search stops at the first of its limits. With none, only `stop` ends it.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// New playouts, beyond those of a reused tree.
    pub playouts: Option<u64>,
    pub time: Option<Allowance>,
    /// Any thread may raise this. The search then ends at once, with a proper answer.
    pub stop: Arc<AtomicBool>,
    pub restrictions: Vec<Restriction>,
    /// How often to report progress.
    pub report_every: Option<Duration>,
    /// Whether to go on once the result is proved, for clients that wait for a number of visits.
    pub outlasts_proof: bool,
    /// Whether to keep the ownership below each action of the root.
    pub maps_moves: bool,
}

impl Limits {
    /// Whether the restrictions leave `seat` this action at the root.
    pub fn permits(&self, seat: Seat, action: Action) -> bool {
        let mut rules = self.restrictions.iter().filter(|rule| rule.seat == seat && rule.depth > 0);
        rules.all(|rule| rule.actions.contains(&action) == rule.allow)
    }

    /// What is left of these limits once `spent` has gone on other work.
    pub fn after(&self, spent: Duration) -> Self {
        let time = self.time.map(|Allowance { usual, most, saves }| {
            let [usual, most] = [usual, most].map(|time| time.saturating_sub(spent));
            Allowance { usual, most, saves }
        });
        Self { time, ..self.clone() }
    }

    /// `parts` in `of` of the limits of a move, for one of its several searches.
    pub fn share(&self, parts: u32, of: u32) -> Self {
        let time = self.time.map(|time| Allowance::fixed(time.usual * parts / of));
        let playouts =
            self.playouts.map(|all| (all / u64::from(of)).saturating_mul(parts.into()).max(1));
        Self { playouts, time, ..self.clone() }
    }
}
