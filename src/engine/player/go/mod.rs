//! The player of Go, and of the variants that differ from it only by [`House`] rules.

mod ending;
mod steered;
mod survey;

use super::{Decision, Manners, Player, Resources};
use crate::board::Points;
use crate::endgame::ambient;
use crate::eval::go::{GoEvaluator, House, Setup};
use crate::game::{Action, Game, Known};
use crate::go::Go;
use crate::random::Random;
use crate::search::{Allowance, Limits, Report, Search};
use ending::{Ending, is_hopeless};
use std::time::{Duration, Instant};
use steered::Steered;
pub use survey::decided;
use survey::{Care, Survey};

/// With less time than this for a move, dead stones get only a glance.
const HURRIED: Duration = Duration::from_millis(60);

pub struct GoPlayer {
    evaluator: Box<dyn GoEvaluator>,
    house: fn(&dyn Game) -> House,
    search: Search,
    /// What the search's tree is about.
    searched: Option<Setup>,
}

impl GoPlayer {
    /// For games with a [`Go`] as their base, of which `house` tells the difference.
    pub fn new(
        resources: Resources,
        evaluator: Box<dyn GoEvaluator>,
        house: fn(&dyn Game) -> House,
    ) -> Self {
        Self { evaluator, house, search: resources.search(), searched: None }
    }

    fn setup(&self, known: &Known, manners: Manners) -> Setup {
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
            setup.house.ambient = ambient::temperature(&*self.evaluator, &setup.go);
        }
        setup
    }

    /// Searches, and puts the action to play first in the report.
    fn think(
        &mut self,
        setup: &Setup,
        limits: &Limits,
        captures: bool,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let start = Instant::now();
        match self.searched.as_ref().and_then(|old| path(old, setup)) {
            Some(path) => path.into_iter().for_each(|action| self.search.advance(action)),
            None => self.search.forget(),
        }
        self.searched = Some(setup.clone());
        let is_hurried = limits.time.is_some_and(|time| time.usual < HURRIED);
        let care = if is_hurried { Care::Glance } else { Care::Full };
        let ending = Ending::new(&*self.evaluator, setup, captures || setup.counts_as_is(), care);

        let less = |time: Duration| time.saturating_sub(start.elapsed());
        let time = limits.time.map(|t| Allowance { usual: less(t.usual), most: less(t.most), ..t });
        let mut report = self.search.run(
            &self.evaluator.style(setup),
            &|| Box::new(Steered::new(self.evaluator.simulation(setup), &ending)),
            &Limits { time, ..limits.clone() },
            progress,
        );
        let chosen = ending.choose(setup, &report);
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
        manners: Manners,
        progress: &mut dyn FnMut(&Report),
    ) -> Decision {
        let setup = self.setup(known, manners);
        let report = self.think(&setup, limits, manners.capture_dead, progress);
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
        self.think(&self.setup(known, Manners::default()), limits, false, progress)
    }

    fn policy(&mut self, known: &Known) -> Vec<(Action, f32)> {
        let setup = self.setup(known, Manners::default());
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
