//! The player of Go, and of the variants that differ from it only by [`VariantRules`].

mod ending;
mod playout_ending;
mod resigning;

use super::{Decision, EndPolicy, Player, Resources};
use crate::board::Points;
use crate::endgame::ambient;
use crate::eval::go::{GoEvaluator, GoSearch, Preferences, Setup, VariantRules};
use crate::game::{Action, Game, Known};
use crate::go::Go;
use crate::search::{Allowance, Candidate, Limits, Report};
use ending::{Care, Ending};
use resigning::is_hopeless;
use std::time::{Duration, Instant};

/// With less time than this for a move, dead stones get only a glance.
const HURRIED: Duration = Duration::from_millis(60);

pub struct GoPlayer {
    rules: fn(&dyn Game) -> VariantRules,
    search: GoSearch,
}

impl GoPlayer {
    /// For games with a [`Go`] as their base, of which `rules` tells the difference.
    pub fn new(
        resources: Resources,
        evaluator: GoEvaluator,
        rules: fn(&dyn Game) -> VariantRules,
    ) -> Self {
        let Resources { threads, memory_mb, seed } = resources;
        Self { rules, search: GoSearch::new(evaluator, threads, memory_mb, seed) }
    }

    fn setup(&self, known: &Known, captures: bool, time: Option<Allowance>) -> Setup {
        let (game, evaluator) = (known.game(), self.search.evaluator());
        let go = game.part::<Go>().expect("a game built on Go").clone();
        let mut rules = (self.rules)(game);
        rules.is_cleaning_up |= captures && rules.coupons.is_none();
        let mut setup = Setup::new(go, rules);
        if known.may_act() {
            setup.legal &=
                game.actions(known.seat()).into_iter().filter_map(Action::point).collect();
        }
        let needs_ambient = !setup.coupons().is_empty() && evaluator.is_net(&setup);
        if let Some(coupons) = setup.variant.coupons.as_mut().filter(|_| needs_ambient) {
            let deadline = time.map(|time| Instant::now() + time.usual / 4);
            coupons.ambient = ambient::temperature(evaluator, &setup.go, deadline);
        }
        setup
    }

    /// Searches, and puts the action to play first in every report.
    fn think(
        &mut self,
        setup: &Setup,
        (limits, start): (&Limits, Instant),
        captures: bool,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let (evaluator, care) = (self.search.evaluator(), care(limits));
        let ending = Ending::new(evaluator, setup, captures || setup.counts_as_is(), care);
        let chooser = Chooser { setup, is_net: evaluator.is_net(setup), ending };
        let progress = &mut |report: &Report| progress(&chooser.ranked(report.clone()));
        let report = self.search.run(setup, &chooser, &limits.after(start.elapsed()), progress);
        let mut report = chooser.ranked(report);
        let is_won = report.proven_win == Some(true);
        // An idle move on a finished board leaves a weakness open as much as a pass does.
        let best = report.candidates[0].action;
        let rests =
            best == Action::PASS || best.point().is_some() && chooser.ending.busy.is_empty();
        if rests && !is_won && !setup.counts_as_is() {
            defend(self.search.evaluator(), setup, limits, &mut report);
        }
        Report { elapsed: start.elapsed(), ..report }
    }
}

fn care(limits: &Limits) -> Care {
    if limits.time.is_some_and(|time| time.usual < HURRIED) { Care::Glance } else { Care::Full }
}

/// Puts a defence first, if stones that count as alive could be killed without one.
fn defend(evaluator: &GoEvaluator, setup: &Setup, limits: &Limits, report: &mut Report) {
    let (colour, best) = (setup.go.to_move(), &report.candidates[0]);
    let mut defences = care(limits).survey(evaluator, setup.go.position()).urgent_moves(colour);
    defences.retain(|&at| setup.legal.contains(at) && limits.permits(colour.into(), at.into()));
    let Some(&first) = defences.first() else { return };
    let is_defence = |it: &Candidate| it.action.point().is_some_and(|at| defences.contains(&at));
    let unread = Candidate::new(first.into(), 0, best.winrate, best.score);
    let chosen = report.candidates.iter().position(is_defence).unwrap_or_else(|| {
        report.candidates.push(unread);
        report.candidates.len() - 1
    });
    report.promote(chosen);
}

/// What picks a move from a search's candidates.
struct Chooser<'a> {
    setup: &'a Setup,
    is_net: bool,
    ending: Ending,
}

impl Chooser<'_> {
    fn ranked(&self, mut report: Report) -> Report {
        let chosen = match self.is_net {
            true if report.proven_win == Some(true) => 0,
            true => self.ending.choose(&report),
            false => playout_ending::choose(&self.ending, self.setup, &report),
        };
        report.promote(chosen);
        report
    }
}

impl Preferences for Chooser<'_> {
    fn class(&self, action: Action) -> Option<u8> {
        let class = self.ending.kind(action) as u8;
        (action != Action::PASS || !self.ending.must_capture).then_some(class)
    }

    fn steer(&self, options: &mut Vec<(Action, f32)>) {
        playout_ending::steer(&self.ending, options);
    }
}

impl Player for GoPlayer {
    fn decide(
        &mut self,
        known: &Known,
        limits: &Limits,
        policy: EndPolicy,
        progress: &mut dyn FnMut(&Report),
    ) -> Decision {
        let start = Instant::now();
        let setup = self.setup(known, policy.capture_dead, limits.time);
        let report = self.think(&setup, (limits, start), policy.capture_dead, progress);
        let action = report.candidates[0].action;
        // A game that a pass would end is better counted than resigned.
        let ends = action == Action::PASS && setup.go.passes() > 0;
        let resigns = policy.resign_below.is_some_and(|below| is_hopeless(&setup, &report, below));
        Decision { action: (ends || !resigns).then_some(action), report }
    }

    fn analyse(
        &mut self,
        known: &Known,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let start = Instant::now();
        let setup = self.setup(known, false, limits.time);
        self.think(&setup, (limits, start), false, progress)
    }

    fn policy(&mut self, known: &Known) -> Vec<(Action, f32)> {
        let options = self.search.evaluator().policy(&self.setup(known, false, None));
        // The search leaves out suicide and cycles, which some rules allow.
        let share = |action| options.iter().find(|it| it.0 == action).map_or(0.0, |it| it.1);
        let actions = known.game().actions(known.seat());
        actions.into_iter().map(|action| (action, share(action))).collect()
    }

    fn dead_stones(&mut self, known: &Known) -> Points {
        let go = known.game().part::<Go>().expect("a game built on Go");
        Care::Full.survey(self.search.evaluator(), go.position()).dead_stones()
    }

    fn forget(&mut self) {
        self.search.forget();
    }
}
