//! The endgame module's say in a search on a real board.
//!
//! The two err differently. A net's lead wobbles by more than a small endgame move is worth. A
//! solved region's value does not, but it is blind to a wall that is less safe than was assumed. So
//! the action that the values favour gets a share of the search, and is played unless the search
//! finds it worse by more than the values say that it gains. Between regions that are only
//! estimated, the search's own choice is as good, and it stands. A search too short to see a threat
//! cannot check the values, and gets no advice.

use crate::endgame::{Analysis, Budget, Certainty, Estimator, Hints, thread_pool};
use crate::engine::player::Resources;
use crate::eval::go::{GoEvaluator, Setup};
use crate::game::{Action, Game};
use crate::go::variants::coupon::{Coupon, Stack};
use crate::life::Survey;
use crate::net::Net;
use crate::search::{Limits, Report};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The endgame has begun once this share of the board is decided.
const DECIDED: f32 = 0.8;
/// The steps of reading for each region: for a playout of the search, and for a second of it.
const STEPS: (u64, f64) = (200, 200_000.0);
/// The most points by which the values may overrule the search.
const TRUST: f32 = 1.0;
/// The fewest playouts of a search that is advised, and of an action that overrules it. With a few
/// visits, a move that ignores a threat looks as good as the defence.
const SHORTEST: f64 = 100.0;
const READ: u64 = 16;

pub struct Adviser {
    estimator: Estimator,
    resources: Resources,
    pool: Option<rayon::ThreadPool>,
    debt: Debt,
    pace: Pace,
}

/// The playouts of the searches so far, and their time.
#[derive(Default)]
struct Pace(u64, Duration);

impl Pace {
    /// How many playouts a search will have. Before the first one, any time is taken to be enough.
    fn playouts(&self, limits: &Limits) -> f64 {
        let counted = limits.playouts.map_or(f64::INFINITY, |playouts| playouts as f64);
        let time = limits.time.filter(|_| !self.1.is_zero());
        time.map_or(counted, |time| {
            counted.min(self.0 as f64 * time.usual.div_duration_f64(self.1))
        })
    }
}

/// Time taken beyond the adviser's shares. Finding the regions cannot be cut short, so in a fast game
/// one advice costs the shares of several moves, which then go without.
#[derive(Default)]
struct Debt(Duration);

impl Debt {
    /// Whether a move's share is free to spend. If not, it pays off the debt.
    fn allows(&mut self, share: Duration) -> bool {
        let is_free = self.0 < share / 2;
        if !is_free {
            self.0 = self.0.saturating_sub(share);
        }
        is_free
    }

    fn charge(&mut self, taken: Duration, share: Duration) {
        self.0 = (self.0 + taken).saturating_sub(share);
    }
}

pub struct Advice(Analysis);

impl Adviser {
    pub fn new(net: &Arc<Net>, resources: Resources) -> Self {
        let mut estimator = Estimator::new(Some(Arc::clone(net)));
        estimator.playouts = 0;
        Self { estimator, resources, pool: None, debt: Debt::default(), pace: Pace::default() }
    }

    /// Learns how fast the searches are.
    pub(super) fn time(&mut self, report: &Report) {
        self.pace = Pace(self.pace.0 + report.playouts, self.pace.1 + report.elapsed);
    }

    /// Whether the search is long enough, and the game is in its endgame but not in a clean-up.
    pub(super) fn is_due(&self, evaluator: &GoEvaluator, setup: &Setup, limits: &Limits) -> bool {
        let position = setup.go.position();
        self.pace.playouts(limits) >= SHORTEST
            && evaluator.is_net(setup)
            && !(setup.variant.coupons.is_some() && setup.variant.is_cleaning_up)
            && 4 * position.occupied().len() > position.size().area()
            && Survey::glance(position, evaluator.own_net()).decided() > DECIDED
    }

    pub(super) fn advise(
        &mut self,
        game: &dyn Game,
        setup: &Setup,
        limits: &Limits,
    ) -> Option<Advice> {
        // The values know nothing of ko threats.
        if setup.go.ko().is_some() || !limits.restrictions.is_empty() {
            return None;
        }
        let time = limits.time.map_or(Duration::from_secs(600), |time| time.usual);
        let (start, share) = (Instant::now(), time / 8);
        if !self.debt.allows(share) {
            return None;
        }
        let plain = || Coupon::continuing(setup.go.clone(), Stack::default());
        let game = game.part().cloned().unwrap_or_else(plain);
        let mut budget = Budget::new(share, self.resources.memory_mb / 8);
        budget.stop = Arc::clone(&limits.stop);
        let counted = limits.playouts.unwrap_or(u64::MAX).saturating_mul(STEPS.0);
        budget.step_limit = counted.min((time.as_secs_f64() * STEPS.1) as u64);
        // A proof of the whole board has been tried already.
        budget.position_limit = 0;
        if self.pool.is_none() {
            self.pool = Some(thread_pool(self.resources.threads).ok()?);
        }
        let analyse = || self.estimator.analyse(&game, &Hints::default(), &budget);
        let analysis = self.pool.as_ref()?.install(analyse);
        self.debt.charge(start.elapsed(), share);
        Some(Advice(analysis))
    }
}

impl Advice {
    /// Whether the action is the coupon, or a move in a region that is solved.
    fn is_firm(&self, action: Action) -> bool {
        let value = action.point().and_then(|point| self.0.entry_at(point)?.value.as_ref().ok());
        action == Coupon::TAKE || value.is_some_and(|value| value.certainty < Certainty::Estimated)
    }

    pub fn favours(&self, action: Action) -> bool {
        self.is_firm(action) && self.0.play.as_ref().is_ok_and(|play| play.best.contains(&action))
    }

    /// The least that an action is known to lose.
    fn loss(&self, action: Action) -> Option<f64> {
        let (Self(analysis), play) = (self, self.0.play.as_ref().ok()?);
        let place = |action: Action| Some(&analysis.entry_at(action.point()?)?.letter);
        let alike = play.alternatives.iter().find(|other| place(other.action) == place(action))?;
        if self.is_firm(action) || action == Action::PASS {
            return Some(alike.loss.to_f64());
        }
        // A stone outside every region may mend what the values overlook. If not, it is as a coupon
        // of nothing.
        let top = analysis.game.stack().top().filter(|_| place(action).is_none())?;
        Some(top.to_f64())
    }

    /// Which of the report's candidates to play, where the search would play the one at `chosen`.
    pub fn choose(&self, report: &Report, chosen: usize) -> usize {
        let own = &report.candidates[chosen];
        let gain = (self.loss(own.action).unwrap_or(0.0) as f32).min(TRUST);
        let advised = report.candidates.iter().position(|choice| self.favours(choice.action));
        let is_better = |&advised: &usize| {
            let advised = &report.candidates[advised];
            advised.visits >= (own.visits / 8).max(READ) && advised.score + gain > own.score
        };
        advised.filter(|_| gain > 0.0).filter(is_better).unwrap_or(chosen)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Allowance;

    /// How many of 60 moves with a share of 10 ms get an advice that takes so many milliseconds.
    fn advised(cost: u64) -> usize {
        let (mut debt, share) = (Debt::default(), Duration::from_millis(10));
        let is_advised = |_: &u32| {
            let is_allowed = debt.allows(share);
            if is_allowed {
                debt.charge(Duration::from_millis(cost), share);
            }
            is_allowed
        };
        (0..60).filter(is_advised).count()
    }

    #[test]
    fn a_search_is_as_long_as_its_count_and_its_time_allow() {
        let limits = |playouts, seconds: Option<u64>| {
            let time = seconds.map(|seconds| Allowance::fixed(Duration::from_secs(seconds)));
            Limits { playouts, time, ..Limits::default() }
        };
        let pace = Pace(120, Duration::from_secs(4));
        assert_eq!(pace.playouts(&limits(None, Some(2))), 60.0);
        assert_eq!(pace.playouts(&limits(Some(50), Some(2))), 50.0);
        assert_eq!(pace.playouts(&limits(Some(500), None)), 500.0);
        assert_eq!(Pace::default().playouts(&limits(None, Some(2))), f64::INFINITY);
    }

    #[test]
    fn advice_keeps_to_its_share_over_a_game() {
        assert_eq!([4, 10, 30, 60].map(advised), [60, 60, 20, 10]);
    }
}
