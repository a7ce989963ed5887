//! When a search stops, and which actions it may consider.

use super::Tuning;
use crate::board::Colour;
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

    /// Whether more time is not worth spending, after so many `playouts`: the usual time is up and
    /// the choice is steady, or the time could be saved and no other action can catch up. There is
    /// no `race` if there is only one action.
    pub(super) fn is_enough(
        &self,
        now: Duration,
        playouts: u64,
        race: impl FnOnce() -> Option<Race>,
    ) -> bool {
        if now < self.usual && !self.saves {
            return false;
        }
        let Some(Race { best, rival, is_better }) = race() else { return true };
        if now >= self.usual {
            return best >= 3.0 * rival || (best >= 1.3 * rival && is_better);
        }
        let to_come = playouts as f32 * (self.usual - now).div_duration_f32(now);
        now > self.usual / 8 && best - rival > 0.7 * to_come
    }
}

/// The visits of the best action and of its nearest rival, and whether the best has the higher mean.
pub(super) struct Race {
    pub best: f32,
    pub rival: f32,
    pub is_better: bool,
}

/// What a client may change in a search by a net. Other searches ignore it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NetOptions {
    pub tuning: Tuning,
    /// KataGo's `wideRootNoise`: 0.04 spreads the root's visits a little, and 1 over every move.
    pub wide_root_noise: f32,
    /// Above 1 it evens out the root's priors.
    pub root_temperature: f32,
    /// The net is told that one side has 2 to this power times the other's playouts.
    pub advantage: f32,
    /// That side, if not the one to move at the root.
    pub advantaged: Option<Colour>,
    /// A side that plays to catch up if it has given a handicap, unless `advantage` is set.
    pub catches_up: Option<Colour>,
    /// Whether the net is shown no move from before the root.
    pub ignores_history: bool,
}

impl Default for NetOptions {
    fn default() -> Self {
        Self {
            tuning: Tuning::USUAL,
            wide_root_noise: 0.0,
            root_temperature: 1.0,
            advantage: 0.0,
            advantaged: None,
            catches_up: None,
            ignores_history: false,
        }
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
    /// The root's visits, with those of a reused tree. Searches that keep none see only `playouts`.
    pub visits: Option<u64>,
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
    pub net: NetOptions,
}

impl Limits {
    /// Whether the restrictions leave `seat` this action at the root.
    pub fn permits(&self, seat: Seat, action: Action) -> bool {
        let mut rules = self.restrictions.iter().filter(|rule| rule.seat == seat && rule.depth > 0);
        rules.all(|rule| rule.actions.contains(&action) == rule.allow)
    }

    /// Drops the `options` that are closed to `seat` so many plies below the root, unless all are.
    /// Returns whether any restriction applied.
    pub(super) fn restrict(
        &self,
        seat: Seat,
        depth: usize,
        options: &mut Vec<(Action, f32)>,
    ) -> bool {
        let mut has_applied = false;
        for rule in
            self.restrictions.iter().filter(|it| it.seat == seat && depth < it.depth as usize)
        {
            let permitted = |option: &(Action, f32)| rule.actions.contains(&option.0) == rule.allow;
            if options.iter().any(permitted) {
                options.retain(permitted);
                has_applied = true;
            }
        }
        has_applied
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
        Self { playouts, visits: None, time, ..self.clone() }
    }
}
