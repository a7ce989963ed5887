//! A player that plays the exact endgame where it can find one in time, and else asks another.

use super::{Decision, EndPolicy, Player, Resources};
use crate::board::{Colour, Points};
use crate::endgame::exact::{Bounded, GameToSolve, Layout, Region, Solver};
use crate::endgame::{Budget, thread_pool};
use crate::game::{Action, Game, Known};
use crate::go::variants::coupon::{Coupon, Stack};
use crate::go::{Go, Scoring, Tax};
use crate::search::{Candidate, Limits, Report};
use rustc_hash::FxHashMap;
use std::time::{Duration, Instant};

/// The positions of a region that can be solved in a second, and the steps of a search.
const RATES: (f64, f64) = (200_000.0, 500_000.0);
/// The most time that one move's exact search is given.
const LONGEST: Duration = Duration::from_secs(10);
/// Without a clock the limits are counted as if for this many seconds, so that games repeat.
const UNTIMED_SECONDS: f64 = 1.0;

pub struct ExactPlayer {
    inner: Box<dyn Player>,
    resources: Resources,
    pool: Option<rayon::ThreadPool>,
    /// The regions of the last position, with the suicide rule: each solved, or with the limit of
    /// positions under which it was not.
    regions: FxHashMap<(Region, bool), Result<Bounded, usize>>,
}

impl ExactPlayer {
    pub fn new(inner: Box<dyn Player>, resources: Resources) -> Self {
        Self { inner, resources, pool: None, regions: FxHashMap::default() }
    }

    fn budget(&self, limits: &Limits) -> Budget {
        let time = limits.time.map(|time| (time.usual / 2).min(LONGEST));
        let seconds = time.map_or(UNTIMED_SECONDS, |time| time.as_secs_f64());
        // The other player's tree may have taken most of the memory.
        let mut budget = Budget::new(time.unwrap_or(100 * LONGEST), self.resources.memory_mb / 8);
        budget.stop = limits.stop.clone();
        budget.position_limit = (seconds * RATES.0) as usize;
        budget.step_limit = (4.0 * seconds * RATES.1) as u64;
        budget.spare_steps = (seconds * RATES.1 / 4.0) as u64;
        budget
    }

    fn exact(&mut self, game: &dyn Game, limits: &Limits, captures: bool) -> Option<Decision> {
        if !limits.restrictions.is_empty() {
            return None;
        }
        let (go, coupon, no_stack) = (game.part::<Go>()?, game.part::<Coupon>(), Stack::default());
        let captures = captures || coupon.is_some_and(Coupon::is_cleaning_up);
        let charged = go.rules.scoring == Scoring::Territory;
        // By area it costs nothing to capture dead stones, so the line leaves none to be agreed on.
        // But a pass must not count on keeping its own.
        let passes = if go.rules.agreed_dead && !charged { 0 } else { go.passes() };
        let plain = GameToSolve { go, stack: &no_stack, charged, resumes: charged, passes };
        let table = coupon.map_or(plain, GameToSolve::from);
        let (layout, budget) = (Layout::of(go.position()), self.budget(limits));
        let open: Vec<&Region> =
            layout.regions.iter().filter(|region| region.owner().is_none()).collect();
        if !open.iter().all(|region| region.looks_smaller_than(budget.position_limit))
            || go.rules.suicide && !layout.survives_suicide()
            // Under territory scoring the exact line captures no dead stone.
            || table.charged && captures && coupon.is_none()
            // The regions' values know nothing of these.
            || go.rules.tax == Tax::All
            || go.has_button()
            || !go.position().breathless().is_empty()
        {
            self.regions.clear();
            return None;
        }
        if self.pool.is_none() {
            self.pool = Some(thread_pool(self.resources.threads).ok()?);
        }
        let regions = &mut self.regions;
        let (solution, mut line, is_plain) = self.pool.as_ref()?.install(|| {
            let open = solved(regions, &open, go.rules.suicide, &budget)?;
            let mut solver = Solver::new(table, &layout, open, &budget);
            let solution = solver.solve().ok().filter(|solution| solution.value.is_ok())?;
            let first = solver.best_action().ok()??;
            let line = Some(solver.line()).filter(|line| line.first() == Some(&first));
            Some((solution, line.unwrap_or(vec![first]), solver.ends_plainly()))
        })?;
        // A search sees the ko threats that the quick model leaves out, and knows the rules on seki.
        if coupon.is_none() && !(solution.counts_threats && (go.rules.tax == Tax::None || is_plain))
        {
            return None;
        }
        let must_capture = !table.charged && (captures || !go.rules.agreed_dead);
        if line[0] == Action::PASS
            && must_capture
            && let Some(point) = layout.capturing_move(go)
        {
            line = vec![point.into()];
        }
        let mut ahead = game.duplicate();
        let is_legal = |action: &Action| {
            ahead.turn().mover().is_some_and(|seat| ahead.attempt(seat, *action).is_ok())
        };
        let line: Vec<Action> = line.into_iter().take_while(is_legal).collect();
        let mut lead =
            solution.value.ok()?.to_f64() - go.white_bonus() + coupon.map_or(0.0, Coupon::bonus);
        lead += go.button_lead();
        if charged {
            let prisoners =
                f64::from(go.prisoners(Colour::Black)) - f64::from(go.prisoners(Colour::White));
            lead += prisoners - f64::from(layout.stone_lead());
        }
        let report = report(&line, lead * f64::from(go.to_move().sign()), solution.is_proved)?;
        Some(Decision { action: Some(line[0]), report })
    }
}

/// The open regions solved, of which most are known from the last move.
fn solved<'a>(
    known: &'a mut FxHashMap<(Region, bool), Result<Bounded, usize>>,
    open: &[&Region],
    suicide: bool,
    budget: &Budget,
) -> Option<Vec<&'a mut Bounded>> {
    let is_worth_retrying = |limit: &usize| budget.position_limit > 2 * limit;
    known.retain(|(region, rule), found| {
        *rule == suicide && open.contains(&region) && !found.as_ref().is_err_and(is_worth_retrying)
    });
    for found in known.values() {
        budget.keep(found.as_ref().ok()?.bytes());
    }
    let mut open = open.to_vec();
    // The largest is the likeliest to fail, which makes the others needless.
    open.sort_by_key(|region| std::cmp::Reverse(region.points.len()));
    for region in open {
        let solve = || {
            let bounded = Bounded::new(region, suicide, budget).map_err(|_| budget.position_limit);
            bounded.inspect(|bounded| budget.keep(bounded.bytes()))
        };
        known.entry((region.clone(), suicide)).or_insert_with(solve).as_ref().ok()?;
    }
    let mut all: Vec<_> = known.iter_mut().collect();
    all.sort_by_key(|(key, _)| key.0.points);
    all.into_iter().map(|(_, found)| found.as_mut().ok()).collect()
}

/// The report of a line that gives the mover `lead`; none if the line is empty.
fn report(line: &[Action], lead: f64, is_proved: bool) -> Option<Report> {
    let won = (lead.abs() > 1e-9).then_some(lead > 0.0);
    let (winrate, score) = (won.map_or(0.5, f32::from), lead as f32);
    let (action, line) = (*line.first()?, line.iter().map(|&action| (action, 1)).collect());
    let candidates = vec![Candidate { line, ..Candidate::new(action, 1, winrate, score) }];
    let proven_win = won.filter(|_| is_proved);
    Some(Report { candidates, proven_win, ..Report::new(1, winrate, score) })
}

/// A search's report with the exact move first, and with exact figures for it and for the position.
fn overlaid(mut report: Report, exact: &Report) -> Report {
    let best = &exact.candidates[0];
    let place = report.candidates.iter().position(|choice| choice.action == best.action);
    let searched = place.map(|place| report.candidates.remove(place));
    let (visits, weight, prior) =
        searched.map_or((1, 1.0, 0.0), |it| (it.visits.max(1), it.weight, it.prior));
    report.candidates.insert(0, Candidate { visits, weight, prior, ..best.clone() });
    let Report { winrate, utility, score, selfplay_score, score_stdev, proven_win, .. } = *exact;
    Report { winrate, utility, score, selfplay_score, score_stdev, proven_win, ..report }
}

impl Player for ExactPlayer {
    fn decide(
        &mut self,
        known: &Known,
        limits: &Limits,
        policy: EndPolicy,
        progress: &mut dyn FnMut(&Report),
    ) -> Decision {
        let start = Instant::now();
        if let Some(mut decision) = self.exact(known.game(), limits, policy.capture_dead) {
            decision.report.elapsed = start.elapsed();
            return decision;
        }
        self.inner.decide(known, &limits.after(start.elapsed()), policy, progress)
    }

    fn analyse(
        &mut self,
        known: &Known,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let start = Instant::now();
        let exact = self.exact(known.game(), limits, false);
        let limits = limits.after(start.elapsed());
        let Some(Decision { report: exact, .. }) = exact else {
            return self.inner.analyse(known, &limits, progress);
        };
        // The search still gives the other moves, the ownership and the visits that GUIs wait for.
        let progress = &mut |report: &Report| progress(&overlaid(report.clone(), &exact));
        overlaid(self.inner.analyse(known, &limits, progress), &exact)
    }

    fn policy(&mut self, known: &Known) -> Vec<(Action, f32)> {
        self.inner.policy(known)
    }

    fn dead_stones(&mut self, known: &Known) -> Points {
        self.inner.dead_stones(known)
    }

    fn forget(&mut self) {
        self.regions.clear();
        self.inner.forget();
    }
}
