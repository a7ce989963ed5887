//! A player made of a style and a simulation, for a variant that has both of its own.

use crate::board::Points;
use crate::engine::player::{Decision, EndPolicy, Player, Resources};
use crate::game::{Action, Known, Turn};
use crate::random::Random;
use crate::search::{
    Candidate, Coverage, Limits, Outcome, Report, Search, Simulation, Steered, Style,
};

/// The playouts that tell which stones are dead.
const SURVEYS: usize = 256;
/// A chain is dead if its points go to the enemy this surely, from 0 (a toss-up) to 1.
const DEAD: f32 = 0.4;

pub struct Searcher {
    search: Search,
    style: fn(&Known) -> Style,
    simulation: fn(&Known) -> Box<dyn Simulation>,
}

impl Searcher {
    pub fn new(
        resources: Resources,
        style: fn(&Known) -> Style,
        simulation: fn(&Known) -> Box<dyn Simulation>,
    ) -> Self {
        Self { search: resources.search(), style, simulation }
    }
}

/// `simulation` held at the root to the actions that the referee lists, since it knows no superko.
fn refereed<'a>(simulation: Box<dyn Simulation>, listed: &'a [Action]) -> Box<dyn Simulation + 'a> {
    Box::new(Steered::new(simulation, move |options: &mut Vec<(Action, f32)>| {
        if options.iter().any(|option| listed.contains(&option.0)) {
            options.retain(|option| listed.contains(&option.0));
        }
        Coverage::Complete
    }))
}

/// Whether passing does as well as the best action, so that playing on would only try patience.
fn is_level(pass: &Candidate, best: &Candidate) -> bool {
    pass.visits >= 8 && pass.score >= best.score - 0.5 && pass.winrate >= best.winrate - 0.01
}

/// Whether the game is proved lost, or lost by more than the points still in doubt.
fn is_hopeless(report: &Report, threshold: f32) -> bool {
    let in_doubt: f32 = report.ownership.iter().map(|owner| 1.0 - owner.abs()).sum();
    let is_far = report.visits >= 100 && !report.ownership.is_empty() && -report.score > in_doubt;
    report.winrate < threshold && (is_far || report.proven_win == Some(false))
}

impl Player for Searcher {
    fn decide(
        &mut self,
        known: &Known,
        limits: &Limits,
        end_policy: EndPolicy,
        progress: &mut dyn FnMut(&Report),
    ) -> Decision {
        let (report, game) = (self.analyse(known, limits, progress), known.game());
        let listed = game.actions(known.seat());
        let best = report.candidates.iter().find(|best| listed.contains(&best.action));
        let action = best.map_or(listed[listed.len() - 1], |best| best.action);
        let resigns = action != Action::PASS
            && !game.has_secrets()
            && end_policy.resign_below.is_some_and(|below| is_hopeless(&report, below));
        Decision { action: (!resigns).then_some(action), report }
    }

    fn analyse(
        &mut self,
        known: &Known,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        self.search.forget();
        let (simulation, listed) = (self.simulation, known.game().actions(known.seat()));
        let simulate = || refereed(simulation(known), &listed);
        let mut report = self.search.run(&(self.style)(known), &simulate, limits, progress);
        let pass = report.candidates.iter().position(|choice| choice.action == Action::PASS);
        if let Some(pass) =
            pass.filter(|&pass| is_level(&report.candidates[pass], &report.candidates[0]))
        {
            report.candidates[..=pass].rotate_right(1);
        }
        report
    }

    fn policy(&mut self, known: &Known) -> Vec<(Action, f32)> {
        let listed = known.game().actions(known.seat());
        let (mut simulation, mut options) = ((self.simulation)(known), Vec::new());
        simulation.restart(&mut Random::new(0));
        simulation.options(&mut options);
        let weight = |action| {
            options.iter().find(|option| option.0 == action).map_or(0.0, |option| option.1)
        };
        let total: f32 = listed.iter().map(|&action| weight(action)).sum();
        let even = 1.0 / listed.len() as f32;
        let share = |action| if total > 0.0 { weight(action) / total } else { even };
        listed.iter().map(|&action| (action, share(action))).collect()
    }

    /// None where a stone is unseen, and none in a game whose playouts name no owners.
    fn dead_stones(&mut self, known: &Known) -> Points {
        let (game, points) = (known.game(), (self.style)(known).points);
        let view = game.view(Some(known.seat()));
        if points == 0 || view.score.is_none() || game.turn() == Turn::Chance {
            return Points::EMPTY;
        }
        let (mut simulation, mut ownership) = ((self.simulation)(known), vec![0.0; points]);
        let (mut random, mut outcome) = (Random::new(0), Outcome::new(0));
        for _ in 0..SURVEYS {
            simulation.restart(&mut random);
            simulation.evaluate(&mut random, &mut outcome);
            simulation.add_ownership(&mut ownership);
        }
        let mut dead = Points::EMPTY;
        for (sign, (_, stones)) in [1.0, -1.0].into_iter().zip(&view.stones) {
            for chain in stones.components() {
                let held: f32 =
                    chain.iter().map(|at| sign * ownership[view.size.reading_order(at)]).sum();
                if held < -DEAD * (SURVEYS * chain.len()) as f32 {
                    dead |= chain;
                }
            }
        }
        dead
    }

    fn forget(&mut self) {
        self.search.forget();
    }
}
