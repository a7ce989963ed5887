//! Values on real boards, whose walls no proof keeps alive.
//!
//! Read it in this order. From a net's [`outlook`], [`survey`] says who holds each point, and
//! [`zones`] cuts the board into regions. In one of them [`field`] plays Go, [`moves`] picks what is
//! worth reading, [`reader`] finds the stops of any position, and [`tree`] grows the game from those,
//! a [`candidate`] at a time. [`appraisal`] turns that into a value, [`rounds`] spends the budget on
//! ever larger regions, and [`sum`] plays them all together. Last, the net's search has a [`veto`].

mod appraisal;
mod candidate;
mod field;
mod hints;
mod moves;
mod outlook;
mod reader;
mod rounds;
mod sum;
mod survey;
mod tree;
mod veto;
mod zones;

pub use hints::Hints;

use super::exact::{Layout, Region};
use super::{Analysis, Budget, Certainty, Entry, Halt, ambient};
use crate::board::{Point, Points};
use crate::cgt::Rational;
use crate::go::Go;
use crate::go::variants::coupon::Coupon;
use crate::net::Net;
use appraisal::Appraisal;
use outlook::{Lookout, Outlook};
use rounds::Rounds;
use std::sync::Arc;
use std::time::{Duration, Instant};
use survey::Survey;
use veto::Veto;
use zones::{Zone, Zones};

/// The most empty points of a region on a full board. Larger ones only join unrelated fights.
const LARGEST: usize = 21;
/// The most positions of a region between proved walls that is solved beside estimates.
const PROVABLE: usize = 300_000;
/// A move with more of the net's policy than this is always read.
const LIKED: f32 = 0.2;
/// With less time than this the net gets one look with each colour to move.
const HURRIED: Duration = Duration::from_millis(100);
/// The usual length of the net's searches.
const PLAYOUTS: u64 = 400;
/// The most steps of the search of all regions together.
const SUM_STEPS: u64 = 400_000;

/// Analyses any position. It remembers regions, which most moves of a game leave as they were.
pub struct Estimator {
    /// The most time for estimates, however much the budget has for proofs.
    pub patience: Duration,
    /// The length of the net's searches. A caller that searches for itself sets it to 0.
    pub playouts: u64,
    lookout: Option<Lookout>,
    rounds: Rounds,
}

impl Estimator {
    pub const USUAL_PATIENCE: Duration = Duration::from_secs(9);

    /// Without a net, playouts judge life and territory.
    pub fn new(net: Option<Arc<Net>>) -> Self {
        let (lookout, rounds) = (net.map(Lookout::new), Rounds::default());
        Self { patience: Self::USUAL_PATIENCE, playouts: PLAYOUTS, lookout, rounds }
    }

    /// Exact values where they can be had, and estimates elsewhere, which a short budget only makes
    /// rougher. It works in the [pool](super::thread_pool) that calls it.
    pub fn analyse(&mut self, game: &Coupon, hints: &Hints, budget: &Budget) -> Analysis {
        let position = game.go().position();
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
            let analysis = Analysis::new(game, layout.clone(), &budget.part(0.9));
            if analysis.count.is_some() {
                return analysis;
            }
        }
        let budget = budget.within(self.patience);
        self.rounds.tidy();
        let is_contested = |region: &Region| !region.walled.0.iter().any(Points::is_empty);
        let proved = layout.regions.iter().filter(|region| {
            is_provable(region) && is_contested(region) && region.looks_smaller_than(PROVABLE)
        });
        let proofs = budget.part(0.5);
        let proved = proved.filter_map(|region| self.prove(Zone::of(region, position), &proofs));
        let proved = proved.collect();
        self.estimate(game, hints, proved, &budget)
    }

    /// The same, with the ambient temperature of a surveyed board if there is a net to gauge it.
    pub fn report(&mut self, game: &Coupon, hints: &Hints, budget: &Budget) -> Analysis {
        let mut analysis = self.analyse(game, hints, budget);
        let size = game.go().size();
        let is_wanted = analysis.is_surveyed && !analysis.is_confined && Net::takes(size);
        let lookout = self.lookout.as_ref().filter(|it| is_wanted && it.net().suits(size));
        let deadline = Instant::now().checked_add(self.patience / 10);
        analysis.ambient = lookout.map(|it| ambient::temperature(it.guide(), game.go(), deadline));
        analysis
    }

    /// A region's value by the selective tree alone, to set beside the exact solver's.
    #[cfg(feature = "internals")]
    pub fn guess(
        region: &Region,
        position: &crate::board::Position,
        budget: &Budget,
    ) -> Result<super::exact::Value, Halt> {
        Ok(Appraisal::new(&Zone::of(region, position), 0, None, budget.step_limit, budget)?.value)
    }

    /// The zone, if its exact value can be found.
    fn prove(&mut self, zone: Zone, budget: &Budget) -> Option<Zone> {
        if self.rounds.found(&zone).is_none_or(|known| known.value.range.is_some()) {
            let mut appraisal = Appraisal::new(&zone, 0, None, budget.step_limit, budget).ok()?;
            appraisal.confirm(&zone.region, false, budget).then_some(())?;
            self.rounds.keep(zone.clone(), appraisal);
        }
        Some(zone)
    }

    /// The net's view of a board that it takes. Where the values will be of the whole board, and of
    /// its endgame, that comes from searches.
    fn outlook(&mut self, go: &Go, hints: &Hints, budget: &Budget) -> Option<Outlook> {
        let lookout = self.lookout.as_mut().filter(|_| Net::takes(go.size()))?;
        let mut outlook = lookout.glance(go, budget.time_left() > HURRIED);
        if self.playouts > 0 && hints.within.is_empty() && !crate::life::is_sparse(go.position()) {
            lookout.deepen(&mut outlook, go, self.playouts, budget);
        }
        Some(outlook)
    }

    fn estimate(
        &mut self,
        game: &Coupon,
        hints: &Hints,
        proved: Vec<Zone>,
        whole: &Budget,
    ) -> Analysis {
        let outlook = self.outlook(game.go(), hints, whole);
        let may_veto = outlook.as_ref().is_some_and(|it| it.searches.is_some());
        let budget = &whole.part(if may_veto { 0.9 } else { 1.0 });
        let survey =
            Survey::new(*game.go().position(), hints, outlook.as_ref().map(|it| &it.holds[..]));
        let policy = outlook.as_ref().map_or(&[0.0; Point::LIMIT][..], |it| &it.policy);
        let (zones, is_confined) = (Zones::new(&survey, hints, proved), !hints.within.is_empty());
        let largest = if is_confined || survey.is_sparse { usize::MAX } else { LARGEST };
        let found = self.rounds.run(&zones, largest, &budget.part(0.85));
        let mut layout = zones.layout(found.iter().map(|part| zones.core(&part.0).0).collect());
        let (dame, doubt) = (dame(game.go(), &layout), survey.doubt(layout.walls | layout.ignored));
        let (mut entries, mut parts, wishes) = (Vec::new(), Vec::new(), budget.part(0.7));
        let hot = found.iter().filter(|part| part.1.temperature() > 0.0);
        let hot = hot.fold(Points::EMPTY, |all, part| all | part.0.region.points);
        let mut dead = survey.dead;
        for (zone, appraisal) in &found {
            let (region, mut value) = (zones.core(zone).0, appraisal.value.clone());
            let mean = value.thermograph.mean();
            // A real board has dozens of settled scraps, of which there is nothing to say.
            let is_scrap = !is_confined || region.is_eye();
            if is_scrap && appraisal.temperature() == 0.0 && mean.denominator() == 1 {
                layout.leave_out(&region, mean.numerator() as i32);
                dead |= region.doomed(mean.numerator() as i32);
                continue;
            }
            if !layout.proves(&region) {
                value.certainty = value.certainty.max(Certainty::Assumed);
            }
            if !is_confined && zones.is_cut(zone, hot) {
                value.certainty = Certainty::Estimated;
                value.range = appraisal::range(&value.thermograph).ok();
            }
            entries.push(Entry { letter: String::new(), region, value: Ok(value) });
            // The net's choice is weighed too, as of equal moves it is the one that people play.
            let mover = game.go().to_move();
            let is_liked = |at: &Point| policy[at.index()] > LIKED && !appraisal.offers(mover, *at);
            let wish = (zone.empty() - zone.margin).iter().find(is_liked).map(|at| (mover, at));
            let wished = wish.and_then(|wish| {
                Appraisal::new(zone, 0, Some(wish), budget.step_limit, &wishes).ok()
            });
            parts.push(wished.map_or_else(|| Arc::clone(appraisal), Arc::new));
        }
        let mut analysis = Analysis::of_entries(game, layout, entries);
        (analysis.dead, analysis.is_surveyed, analysis.is_confined) = (dead, true, is_confined);
        analysis.is_open = !is_confined && !survey.open.is_empty();
        let doubt = if survey.is_sparse { f32::INFINITY } else { doubt };
        // The net knows nothing of the user's hints.
        let outlook = outlook.as_ref().filter(|_| *hints == Hints::default());
        analysis.net_lead = outlook.map(|it| it.net_lead);
        let searches = outlook.and_then(|it| it.searches.as_ref());
        let [for_result, for_forecast] = corrections(&analysis, doubt).unwrap_or_default();
        // On a mostly empty board the net's score is of a game to come, and no result of these fights.
        let for_result = if survey.is_sparse { Rational::ZERO } else { for_result };
        analysis.is_sparse = survey.is_sparse;
        analysis.forecast = analysis.forecast.and_then(|forecast| forecast.plus(for_forecast).ok());
        analysis.play = analysis.count.ok_or(Halt::Overflow).and_then(|count| {
            if analysis.is_open && parts.is_empty() {
                return Err(Halt::Open);
            }
            let start = sum::Start { game, count: count.plus(for_result)?, dame, policy };
            sum::Search::new(&parts, game).play(&start, budget.step_limit.min(SUM_STEPS), budget)
        });
        if let (Some(lookout), Some(searches), Ok(play)) =
            (&self.lookout, searches, &mut analysis.play)
        {
            let veto = Veto { lookout, game, searches };
            analysis.vetoed = veto.apply(play, self.playouts / 2, whole);
        }
        analysis.restated(dame.is_some())
    }
}

/// How far the result and the forecast move towards the net's own score. A count goes wrong by a
/// whole group if the survey does, so it is trusted less as the survey's `doubt` and the gap grow.
/// The forecast, which is of real play, also averages the two. The constants were fitted on
/// professional games.
fn corrections(analysis: &Analysis, doubt: f32) -> Option<[Rational; 2]> {
    let ours = analysis.orthodox(None).ok()?.1.to_f64();
    let gap = f64::from(analysis.net_lead?) + analysis.game.bonus() - ours;
    let trust = 1.0 / (1.0 + (f64::from(doubt) / 8.0).powi(2) + (gap / 6.0).powi(2));
    let shift = |trust: f64| Rational::new((100.0 * gap * (1.0 - trust)).round() as i64, 100).ok();
    Some([shift(trust)?, shift(0.6 * trust)?])
}

/// A neutral point that the mover can fill from a wall.
fn dame(go: &Go, layout: &Layout) -> Option<Point> {
    let (mover, position) = (go.to_move(), go.position());
    let beside = position.empty() & position.stones(!mover).neighbours();
    let mut points = layout.regions.iter().flat_map(|region| {
        let theirs = region.walled[!mover].flood(region.points - region.stones[mover]);
        (region.walled[mover] & theirs & beside).iter()
    });
    points.find(|&point| go.objection(mover, point).is_none())
}
