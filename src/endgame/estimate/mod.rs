//! Values on real boards, whose walls no proof keeps alive.
//!
//! Read it in this order. [`survey`] says who holds each point, and [`zones`] cuts the board into
//! regions. In one of them [`field`] plays Go, [`moves`] picks what is worth reading, [`reader`]
//! finds the stops of any position, and [`tree`] grows the game from those. [`appraisal`] turns
//! that into a value, and [`sum`] plays all the regions together. Only the survey uses a net.

mod appraisal;
mod field;
mod moves;
mod reader;
mod sum;
mod survey;
mod tree;
mod zones;

use super::exact::{Layout, Region};
use super::{Analysis, Budget, Certainty, Entry, Halt};
use crate::board::{Point, Points};
use crate::eval::net::{Evaluator, Net};
use crate::go::Go;
use crate::go::variants::coupon::Coupon;
use appraisal::Appraisal;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::sync::Arc;
use std::time::Duration;
use survey::Survey;
use zones::{Zone, Zones};

fn knob(i: usize) -> i32 {
    static K: std::sync::LazyLock<Vec<i32>> = std::sync::LazyLock::new(|| {
        (0..16).map(|i| std::env::var(format!("K{i}")).map_or(0, |x| x.parse().unwrap())).collect()
    });
    K[i]
}

/// The rounds of reading: the most empty points of a region, and the most steps for each.
const ROUNDS: [(usize, u64); 5] =
    [(9, 20_000), (13, 100_000), (17, 500_000), (24, 2_000_000), (40, 6_000_000)];
/// A region with so few empty points is read even when the time is up.
const TINY: usize = 6;
/// The most positions of a region that goes to the exact solver on assumed walls.
const SMALL: usize = 3000;
/// The most regions that are remembered.
const REMEMBERED: usize = 2000;

/// What the user knows better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    /// The points to which play is confined; none for the whole board.
    pub within: Points,
    /// Stones whose chains live.
    pub alive: Points,
    /// Stones whose chains are dead.
    pub dead: Points,
}

/// What has been tried in a region.
#[derive(Default)]
struct Memo {
    appraisal: Option<Arc<Appraisal>>,
    /// The steps that were not enough to finish.
    spent: u64,
}

/// Analyses any position. It remembers regions, which most moves of a game leave as they were.
pub struct Estimator {
    evaluator: Option<Box<Evaluator>>,
    memos: FxHashMap<Zone, Memo>,
}

impl Estimator {
    /// Without a net, playouts judge life and territory.
    pub fn new(net: Option<Arc<Net>>) -> Self {
        Self {
            evaluator: net.map(|net| Box::new(Evaluator::new(net))),
            memos: FxHashMap::default(),
        }
    }

    /// Exact values where they can be had, and estimates elsewhere, which a short budget only makes
    /// rougher. It works in the [pool](super::thread_pool) that calls it.
    pub fn analyse(&mut self, game: &Coupon, hints: &Hints, budget: &Budget) -> Analysis {
        let position = game.go().position();
        let within = if hints.within.is_empty() { position.size().all() } else { hints.within };
        let layout = Layout::assuming(position, Points::EMPTY, within);
        let is_provable = |region: &Region| layout.proves(region) && region.may_be_solved(budget);
        if (hints.alive | hints.dead).is_empty() && layout.regions.iter().all(is_provable) {
            let analysis = Analysis::new(game, layout, &budget.part(0.9));
            if analysis.count.is_some() {
                return analysis;
            }
        }
        self.estimate(game, hints, budget)
    }

    /// The walls that an analysis would assume, with regions of at most so many empty points.
    pub fn layout(&mut self, go: &Go, hints: &Hints, most_empty: usize) -> Layout {
        let survey = Survey::new(go, hints, self.evaluator.as_deref_mut());
        let zones = Zones::new(&survey, hints);
        let carved = zones.carve(|zone| zone.empty().len() <= most_empty);
        zones.layout(carved.iter().map(|zone| zone.core(&zones.ground).0).collect())
    }

    fn estimate(&mut self, game: &Coupon, hints: &Hints, budget: &Budget) -> Analysis {
        if self.memos.len() > REMEMBERED {
            self.memos.clear();
        }
        let survey = Survey::new(game.go(), hints, self.evaluator.as_deref_mut());
        let zones = Zones::new(&survey, hints);
        let reading = budget.part(0.9);
        for (most_empty, steps) in ROUNDS {
            let steps = steps.min(budget.step_limit);
            while !reading.is_over() && self.read(&zones, most_empty, steps, &reading) {}
            if steps == budget.step_limit {
                break;
            }
        }
        let spare = Budget::new(Duration::from_secs(60), 64);
        while self.read(&zones, TINY, ROUNDS[0].1, &spare) {}

        let found = |zone: &Zone| self.memos.get(zone)?.appraisal.clone();
        let carved = zones.carve(|zone| found(zone).is_some());
        let part = |zone: &Zone| Some((zone.core(&zones.ground).0, found(zone)?));
        let mut parts: Vec<_> = carved.iter().filter_map(part).collect();
        let mut layout = zones.layout(parts.iter().map(|part| part.0.clone()).collect());
        let dame = dame(game.go(), &layout);
        // A real board has dozens of settled scraps, of which there is nothing to say.
        parts.retain(|(region, appraisal)| {
            let (mean, temperature) =
                (appraisal.value.thermograph.mean(), appraisal.value.thermograph.temperature());
            let is_scrap = temperature.numerator() == 0
                && mean.denominator() == 1
                && (hints.within.is_empty() || region.is_eye());
            if is_scrap {
                layout.leave_out(region, mean.numerator() as i32);
            }
            !is_scrap
        });
        let entry = |(region, appraisal): &(Region, Arc<Appraisal>)| {
            let mut value = appraisal.value.clone();
            if !layout.proves(region) {
                value.certainty = value.certainty.max(Certainty::Assumed);
            }
            Entry { letter: String::new(), region: region.clone(), value: Ok(value) }
        };
        let entries = parts.iter().map(entry).collect();
        let mut analysis = Analysis::of_entries(game, layout, entries);
        analysis.dead = survey.dead;
        analysis.net_lead = survey.net_lead;
        analysis.is_surveyed = true;
        if knob(15) != 0 { eprintln!("{} {}", survey.doubt(analysis.layout.walls | analysis.layout.ignored), analysis.layout.ignored.len()); }
        let parts: Vec<&Appraisal> = parts.iter().map(|part| &*part.1).collect();
        let steps = budget.step_limit.min(400_000);
        analysis.play = (analysis.count.ok_or(Halt::Overflow)).and_then(|count| {
            sum::Search::new(&parts, game).play(game, count, dame, &survey.policy, steps, budget)
        });
        analysis
    }

    /// Reads the regions of a size that have not yet had so many steps. Says whether any failed,
    /// and so has smaller parts to be read.
    fn read(&mut self, zones: &Zones, most_empty: usize, steps: u64, budget: &Budget) -> bool {
        let is_due = |zone: &Zone| {
            zone.empty().len() <= most_empty
                && self.memos.get(zone).is_none_or(|memo| memo.spent < steps)
        };
        let is_read =
            |zone: &Zone| self.memos.get(zone).is_some_and(|memo| memo.appraisal.is_some());
        let mut due = zones.carve(|zone| is_due(zone) || is_read(zone));
        due.retain(is_due);
        due.sort_by_key(|zone| zone.empty().len());
        let appraise = |zone: Zone| {
            let (core, margin) = zone.core(&zones.ground);
            let mut appraisal = Appraisal::new(&zone, margin, steps, budget);
            if let Ok(appraisal) = &mut appraisal
                && core.looks_smaller_than(SMALL)
            {
                let mut budget = budget.part(1.0);
                budget.position_limit = SMALL;
                appraisal.confirm(&core, !zone.margin.is_empty(), &budget);
            }
            (zone, appraisal, budget.is_over())
        };
        let results: Vec<_> = due.into_iter().par_bridge().map(appraise).collect();
        let mut has_failed = false;
        for (zone, appraisal, was_cut_short) in results {
            let memo = self.memos.entry(zone).or_default();
            match appraisal {
                Ok(appraisal) if appraisal.is_final => {
                    *memo = Memo { appraisal: Some(Arc::new(appraisal)), spent: u64::MAX };
                }
                _ if was_cut_short => {}
                Ok(appraisal) if most_empty <= ROUNDS[0].0 || knob(9) != 0 => {
                    *memo = Memo { appraisal: Some(Arc::new(appraisal)), spent: steps }
                }
                _ => (memo.spent, has_failed) = (steps, true),
            }
        }
        has_failed
    }
}

/// A neutral point that the mover can fill from a wall.
fn dame(go: &Go, layout: &Layout) -> Option<Point> {
    let (mover, position) = (go.to_move(), go.position());
    let points = layout.regions.iter().flat_map(|region| {
        let theirs = region.walled[!mover].flood(region.points - region.stones[mover]);
        (region.walled[mover] & theirs & position.empty() & position.stones(!mover).neighbours())
            .iter()
    });
    points.into_iter().find(|&point| go.objection(mover, point).is_none())
}
