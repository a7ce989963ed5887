//! Values on real boards, whose walls no proof keeps alive. There are two ways to a region's game.
//!
//! With a net, on a whole board: [`net_view`] asks it about a position, a [`net_tree`] is the game of
//! one place, [`places`] finds them all, and [`whole_board`] makes the report.
//!
//! Between assumed walls: [`survey`] says who holds each point, and [`zones`] cuts the board into
//! regions. In one of them [`field`] plays Go, [`moves`] picks what is worth reading, [`reader`] finds
//! the stops of any position, and [`tree`] grows the game from those, a [`candidate`] at a time. That
//! also reads the net's small places in full. Where no net finds the regions, [`rounds`] spends the
//! budget on ever larger ones, the solver judges the [`groups`], and [`between_walls`] makes the report.
//!
//! Either game becomes an [`appraisal`], and [`sum`] plays them all together.

mod appraisal;
mod between_walls;
mod candidate;
mod field;
mod groups;
mod hints;
mod moves;
mod net_tree;
mod net_view;
mod places;
mod reader;
mod rounds;
mod sum;
mod survey;
mod tree;
mod whole_board;
mod zones;

pub use hints::Hints;

use super::exact::{Layout, Region};
use super::{Analysis, Budget, Step, Threats, Trial, ambient};
use crate::board::{Colour, Points};
use crate::cgt::Rational;
use crate::eval::go::GoEvaluator;
use crate::game::{Action, Game};
use crate::go::variants::coupon::Coupon;
use crate::life;
use crate::net::{Net, NetService};
use appraisal::Appraisal;
use net_view::{Lookout, Spot};
use rounds::Rounds;
use std::sync::Arc;
use std::time::Duration;
use whole_board::WholeBoard;
use zones::Zone;

/// The most positions of a region between proved walls that is solved beside estimates.
const PROVABLE: usize = 300_000;
/// The net's usual work, as its [cost](Net::cost) times its evaluations of a 19×19 board, and their limits.
const WORK: f32 = 3000.0;
const EVALUATIONS: (u64, u64) = (120, 1600);
/// About what that work takes on two cores, with the reading.
const USUAL_TIME: Duration = Duration::from_secs(9);
/// With fewer evaluations than this no tree could be read, and the net only surveys the board.
const FEWEST: u64 = 40;

/// What is asked of a position.
#[derive(Clone, Copy)]
struct Question<'a> {
    game: &'a Coupon,
    threats: &'a Threats,
    tried: Option<Action>,
}

/// Analyses any position. It remembers regions, which most moves of a game leave as they were.
pub struct Estimator {
    /// The most time for estimates. Without it only counted work limits them, and they repeat exactly.
    pub patience: Option<Duration>,
    /// About how often the net is asked about a whole board. The default follows the net's cost.
    pub playouts: u64,
    pub seed: u64,
    /// The sides' ko threats outside the regions.
    pub threats: Threats,
    /// A legal action of the mover's, for the [trial](super::Play::trial).
    pub tried: Option<Action>,
    service: Option<Arc<NetService>>,
    rounds: Rounds,
}

impl Estimator {
    /// Without a net, playouts judge life and territory.
    pub fn new(net: Option<Arc<Net>>) -> Self {
        let usual =
            |net: &Arc<Net>| ((WORK / net.cost()) as u64).clamp(EVALUATIONS.0, EVALUATIONS.1);
        let (playouts, service) = (net.as_ref().map_or(0, usual), net.as_ref().map(NetService::of));
        let (patience, seed, threats, tried, rounds) = Default::default();
        Self { patience, playouts, seed, threats, tried, service, rounds }
    }

    /// The [playouts](Self::playouts) for a time: the usual ones, or as many more as it is longer.
    pub fn playouts_within(&self, time: Option<Duration>) -> u64 {
        let times = time.map_or(1.0, |time| time.div_duration_f32(USUAL_TIME).max(1.0));
        (self.playouts as f32 * times) as u64
    }

    /// Exact values where they can be had, and estimates elsewhere, which a short budget only makes
    /// rougher. It works in the [pool](super::thread_pool) that calls it.
    pub fn analyse(&mut self, game: &Coupon, hints: &Hints, budget: &Budget) -> Analysis {
        let mut analysis = self.answer(game, hints, self.tried, budget);
        let asked = self.service.as_ref().filter(|_| analysis.net_lead.is_some());
        analysis.is_hurried = analysis.is_surveyed && budget.has_run_out();
        analysis.net = asked.map(|service| Arc::clone(service.net()));
        if let (Some(action), Ok(play)) = (self.tried, &mut analysis.play)
            && play.trial.is_none()
        {
            play.trial = self.trial(game, hints, action, play, budget);
        }
        analysis
    }

    /// The same, with the ambient temperature of an open board if there is a net to gauge it.
    pub fn report(&mut self, game: &Coupon, hints: &Hints, budget: &Budget) -> Analysis {
        let mut analysis = self.analyse(game, hints, budget);
        let is_wanted = analysis.is_surveyed && !analysis.is_confined && !analysis.is_diagram;
        if let Some(service) =
            self.service_for(game).filter(|_| is_wanted && analysis.ambient.is_none())
        {
            let evaluator = GoEvaluator::by_net(Arc::clone(service), self.seed);
            let deadline =
                self.patience.and_then(|time| std::time::Instant::now().checked_add(time / 10));
            analysis.ambient = Some(ambient::temperature(&evaluator, game.go(), deadline));
        }
        analysis
    }

    /// A region's value by the selective tree alone, to set beside the exact solver's.
    #[cfg(feature = "internals")]
    pub fn guess(
        region: &Region,
        position: &crate::board::Position,
        budget: &Budget,
    ) -> Result<super::exact::Value, super::Halt> {
        Ok(Appraisal::new(&Zone::of(region, position), 0, &[], budget.step_limit, budget)?
            .reported())
    }

    fn service_for(&self, game: &Coupon) -> Option<&Arc<NetService>> {
        self.service.as_ref().filter(|service| service.net().suits(game.go().size()))
    }

    fn answer(
        &mut self,
        game: &Coupon,
        hints: &Hints,
        tried: Option<Action>,
        budget: &Budget,
    ) -> Analysis {
        let (go, position, threats) = (game.go(), game.go().position(), self.threats.clone());
        let within = if hints.within.is_empty() { position.size().all() } else { hints.within };
        let layout = Layout::assuming(position, Points::EMPTY, within);
        let is_provable = |region: &Region| {
            !region.points.meets(hints.alive | hints.dead)
                && layout.proves(region)
                && region.may_be_solved(budget)
        };
        // With no region there is no proof to stand on, and the count would take dead stones as alive.
        let has_proofs = !layout.regions.is_empty() && layout.regions.iter().all(is_provable);
        if has_proofs && (hints.alive | hints.dead).is_empty() {
            let analysis =
                Analysis::with_threats(game, layout.clone(), &threats, &budget.part(0.9));
            if analysis.count.is_some() {
                return analysis;
            }
        }
        let budget = budget.within(self.patience.unwrap_or(Duration::MAX));
        let (question, is_sparse) =
            (Question { game, threats: &threats, tried }, life::is_sparse(position));
        let is_diagram =
            is_sparse && Colour::BOTH.iter().all(|&colour| !go.start().stones(colour).is_empty());
        let service = self.service_for(game).filter(|_| !is_diagram);
        let lookout = service.map(|service| Lookout::new(service, self.seed));
        // The net knows nothing of the user's word.
        let is_plain = *hints == Hints::default() && threats == Threats::default();
        if let Some(lookout) =
            lookout.as_ref().filter(|_| is_plain && !is_sparse && self.playouts >= FEWEST)
            && let Ok(analysis) = WholeBoard::analyse(&question, lookout, self.playouts, &budget)
        {
            return analysis;
        }
        self.rounds.tidy();
        let is_contested = |region: &Region| !region.walled.0.iter().any(Points::is_empty);
        let proved = layout.regions.iter().filter(|region| {
            is_provable(region) && is_contested(region) && region.looks_smaller_than(PROVABLE)
        });
        let proofs = budget.part(0.5);
        let proved = proved.filter_map(|region| self.prove(Zone::of(region, position), &proofs));
        let proved = proved.collect();
        let views = lookout.map(|lookout| {
            let first = lookout.look_afresh(Spot::of(go), 0.0, 2.0);
            lookout.views(&first, if budget.is_over() { 0 } else { 2 })
        });
        let effort =
            between_walls::Effort { rounds: &mut self.rounds, is_timed: self.patience.is_some() };
        let mut analysis =
            between_walls::analyse(&question, hints, views.as_ref(), proved, effort, &budget);
        analysis.is_diagram = is_diagram && analysis.is_open;
        analysis
    }

    /// The zone, if its exact value can be found.
    fn prove(&mut self, zone: Zone, budget: &Budget) -> Option<Zone> {
        if self.rounds.found(&zone).is_none_or(|known| known.value.range.is_some()) {
            let steps = budget.step_limit.min(Rounds::USUAL_STEPS);
            let mut appraisal = Appraisal::new(&zone, 0, &[], steps, budget).ok()?;
            appraisal.confirm(&zone.region, false, budget).then_some(())?;
            self.rounds.keep(zone.clone(), appraisal);
        }
        Some(zone)
    }

    /// What an action loses against best `play`, by an analysis of the position after it.
    fn trial(
        &mut self,
        game: &Coupon,
        hints: &Hints,
        action: Action,
        play: &super::Play,
        budget: &Budget,
    ) -> Option<Trial> {
        let (mut next, mover) = (game.clone(), game.go().to_move());
        next.attempt(mover.into(), action).ok()?;
        let after = self.answer(&next, hints, None, budget).play.ok()?;
        let loss =
            play.value.ok()?.minus(after.value.ok()?).ok()?.times(mover.sign().into()).ok()?;
        let loss =
            if play.best.contains(&action) { Rational::ZERO } else { loss.max(Rational::ZERO) };
        let line =
            [Step { colour: mover, action, top: game.stack().top() }].into_iter().chain(after.line);
        Some(Trial {
            action,
            loss,
            certainty: play.certainty.max(after.certainty),
            line: line.collect(),
        })
    }
}
