//! The player of Go, and of the variants that differ from it only by [`VariantRules`] rules.

mod adviser;
mod ending;
mod survey;

pub use adviser::Adviser;

use super::{Decision, EndPolicy, Player, Resources};
use crate::board::Points;
use crate::endgame::ambient;
use crate::eval::go::{GoEvaluator, Setup, VariantRules};
use crate::game::{Action, Game, Known};
use crate::go::Go;
use crate::random::Random;
use crate::search::{Allowance, Coverage, Limits, Report, Search, Steered};
use adviser::Advice;
use ending::{Ending, is_hopeless};
use std::time::{Duration, Instant};
use survey::{Care, Survey};

/// With less time than this for a move, dead stones get only a glance.
const HURRIED: Duration = Duration::from_millis(60);

pub struct GoPlayer {
    evaluator: Box<dyn GoEvaluator>,
    house: fn(&dyn Game) -> VariantRules,
    search: Search,
    /// What the search's tree is about.
    searched: Option<Setup>,
    adviser: Option<Adviser>,
}

impl GoPlayer {
    /// For games with a [`Go`] as their base, of which `house` tells the difference.
    pub fn new(
        resources: Resources,
        evaluator: Box<dyn GoEvaluator>,
        house: fn(&dyn Game) -> VariantRules,
    ) -> Self {
        Self { evaluator, house, search: resources.search(), searched: None, adviser: None }
    }

    /// In the endgame it then plays for points, and with the values of the regions.
    pub fn advised_by(self, adviser: Option<Adviser>) -> Self {
        Self { adviser, ..self }
    }

    fn setup(&self, known: &Known, manners: EndPolicy, time: Option<Allowance>) -> Setup {
        let game = known.game();
        let go = game.part::<Go>().expect("a game built on Go").clone();
        let mut house = (self.house)(game);
        if manners.capture_dead && house.coupon.is_none() {
            (house.counts_as_is, house.free_stones) = (Some(house.count.is_none()), true);
        }
        let mut setup = Setup::new(go, house);
        if known.may_act() {
            setup.legal &=
                game.actions(known.seat()).into_iter().filter_map(Action::point).collect();
        }
        if !setup.house.coupons.is_empty() && self.evaluator.is_steady(&setup) {
            let deadline = time.map(|time| Instant::now() + time.usual / 4);
            setup.house.ambient = ambient::temperature(&*self.evaluator, &setup.go, deadline);
        }
        setup
    }

    /// Searches, and puts the action to play first in the report.
    fn think(
        &mut self,
        setup: &Setup,
        (limits, start): (&Limits, Instant),
        captures: bool,
        advice: impl FnOnce(&mut Self) -> Option<Advice>,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        match self.searched.as_ref().and_then(|old| path(old, setup)) {
            Some(path) => path.into_iter().for_each(|action| self.search.advance(action)),
            None => self.search.forget(),
        }
        self.searched = Some(setup.clone());
        let is_hurried = limits.time.is_some_and(|time| time.usual < HURRIED);
        let care = if is_hurried { Care::Glance } else { Care::Full };
        let ending = Ending::new(&*self.evaluator, setup, captures || setup.counts_as_is(), care);
        let advice = advice(self);
        let steer = |options: &mut Vec<(Action, f32)>| {
            let (count, seat) = (options.len(), setup.go.to_move().into());
            // A client may allow nothing but a pass that the steering would drop.
            if options.iter().any(|it| it.0 != Action::PASS && limits.permits(seat, it.0))
                || limits.restrictions.is_empty()
            {
                ending.steer(options);
            }
            advice.as_ref().inspect(|advice| advice.steer(options));
            if options.len() == count { Coverage::Complete } else { Coverage::Partial }
        };
        let mut report = self.search.run(
            &self.evaluator.style(setup),
            &|| Box::new(Steered::new(self.evaluator.simulation(setup), steer)),
            &limits.after(start.elapsed()),
            progress,
        );
        let chosen = ending.choose(setup, &report);
        let chosen = advice.map_or(chosen, |advice| advice.choose(&report, chosen));
        report.candidates[..=chosen].rotate_right(1);
        Report { elapsed: start.elapsed(), ..report }
    }
}

/// The actions that lead from one setup to another, if some do.
fn path(old: &Setup, new: &Setup) -> Option<Vec<Action>> {
    let terms = |setup: &Setup| {
        let go = &setup.go;
        (*go.start(), go.rules, go.white_bonus(), setup.counts_as_is(), setup.taxes_stones())
    };
    let later = new.go.moves().strip_prefix(old.go.moves()).filter(|_| terms(old) == terms(new))?;
    let (mut colour, mut coupons) = (old.go.to_move(), &old.house.coupons[..]);
    let mut path = Vec::new();
    for turn in
        later.iter().take_while(|turn| turn.colour == std::mem::replace(&mut colour, !turn.colour))
    {
        let takes_coupon = turn.point.is_none() && coupons.split_off_first().is_some();
        path.push(old.house.coupon.filter(|_| takes_coupon).unwrap_or(turn.point.into()));
    }
    let is_same =
        later.is_empty() && (old.go.passes(), old.offset()) == (new.go.passes(), new.offset());
    let arrives = path.len() == later.len() && colour == new.go.to_move();
    (arrives && coupons == new.house.coupons && (is_same || !later.is_empty())).then_some(path)
}

impl Player for GoPlayer {
    fn decide(
        &mut self,
        known: &Known,
        limits: &Limits,
        manners: EndPolicy,
        progress: &mut dyn FnMut(&Report),
    ) -> Decision {
        let start = Instant::now();
        let mut setup = self.setup(known, manners, limits.time);
        let is_advised =
            self.adviser.as_ref().is_some_and(|it| it.is_due(&*self.evaluator, &setup, limits));
        setup.house.for_points |= is_advised;
        let advice = |this: &mut Self| {
            this.adviser.as_mut().filter(|_| is_advised)?.advise(known.game(), &setup, limits)
        };
        let report = self.think(&setup, (limits, start), manners.capture_dead, advice, progress);
        if let Some(adviser) = &mut self.adviser {
            adviser.time(&report);
        }
        let action = report.candidates[0].action;
        // A game that a pass would end is better counted than resigned.
        let ends = action == Action::PASS && setup.go.passes() > 0;
        let resigns = manners.resign_below.is_some_and(|below| is_hopeless(&setup, &report, below));
        Decision { action: (ends || !resigns).then_some(action), report }
    }

    fn analyse(
        &mut self,
        known: &Known,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let start = Instant::now();
        let setup = self.setup(known, EndPolicy::default(), limits.time);
        self.think(&setup, (limits, start), false, |_| None, progress)
    }

    fn policy(&mut self, known: &Known) -> Vec<(Action, f32)> {
        let setup = self.setup(known, EndPolicy::default(), None);
        let mut simulation = self.evaluator.simulation(&setup);
        let mut options = Vec::new();
        simulation.restart(&mut Random::new(0));
        simulation.options(&mut options);
        let total: f32 = options.iter().map(|option| option.1).sum();
        // The search leaves out suicide and cycles, which some rules allow.
        let share = |action| options.iter().find(|o| o.0 == action).map_or(0.0, |o| o.1 / total);
        let actions = known.game().actions(known.seat());
        actions.into_iter().map(|action| (action, share(action))).collect()
    }

    fn dead_stones(&mut self, known: &Known) -> Points {
        let go = known.game().part::<Go>().expect("a game built on Go");
        Survey::new(&*self.evaluator, go.position(), Care::Full).dead
    }

    fn forget(&mut self) {
        self.searched = None;
        self.evaluator.forget();
    }
}
