//! Reads a board's regions in rounds, each of which allows larger ones, and remembers the results.

use super::appraisal::Appraisal;
use super::zones::{Zone, Zones};
use crate::endgame::Budget;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::sync::Arc;
use std::time::Duration;

/// The most empty points of a region in each round, and the most steps for it.
const ROUNDS: [(usize, u64); 7] = [
    (9, 20_000),
    (13, 100_000),
    (17, 500_000),
    (21, 2_000_000),
    (26, 8_000_000),
    (32, 30_000_000),
    (64, 100_000_000),
];
/// A region with so few empty points is read even when the time is up.
const TINY: usize = 6;
/// The most regions that are remembered.
const REMEMBERED: usize = 2000;
/// Fights are apart if joining them changes neither the count nor the temperature by this much.
const INTERACTION: f64 = 0.1;

pub type Part = (Zone, Arc<Appraisal>);

/// What has been tried in a region.
#[derive(Default)]
struct Memo {
    appraisal: Option<Arc<Appraisal>>,
    /// The steps that were not enough to finish.
    spent: u64,
}

#[derive(Default)]
pub struct Rounds {
    memos: FxHashMap<Zone, Memo>,
}

impl Rounds {
    /// The most steps for a region where no time is named: a few seconds.
    pub const USUAL_STEPS: u64 = 8_000_000;

    /// Makes room for a new position.
    pub fn tidy(&mut self) {
        if self.memos.len() > REMEMBERED {
            self.memos.clear();
        }
    }

    pub fn found(&self, zone: &Zone) -> Option<&Arc<Appraisal>> {
        self.memos.get(zone)?.appraisal.as_ref()
    }

    pub fn keep(&mut self, zone: Zone, appraisal: Appraisal) {
        self.memos.insert(zone, Memo { appraisal: Some(Arc::new(appraisal)), spent: u64::MAX });
    }

    /// The largest regions, of up to so many empty points, that can be read within the budget.
    pub fn run(&mut self, zones: &Zones, largest: usize, budget: &Budget) -> Vec<Part> {
        for (most_empty, steps) in ROUNDS.into_iter().take_while(|round| round.0 <= largest) {
            let steps = steps.min(budget.step_limit);
            if budget.is_over() {
                break;
            }
            self.read(zones, most_empty, steps, budget);
            if steps == budget.step_limit {
                break;
            }
        }
        let spare = Budget::new(Duration::from_secs(60), 64);
        while self.read(zones, TINY, ROUNDS[0].1, &spare) {}
        self.parts(zones, zones.whole())
    }

    /// Reads the regions of a size that have not yet had so many steps, and says whether any failed.
    fn read(&mut self, zones: &Zones, most_empty: usize, steps: u64, budget: &Budget) -> bool {
        let is_due = |zone: &Zone| {
            zone.empty().len() <= most_empty
                && self.memos.get(zone).is_none_or(|memo| memo.spent < steps)
        };
        let mut due = zones.carve(zones.whole(), |zone| is_due(zone) || self.found(zone).is_some());
        due.retain(is_due);
        // A region that will use up the budget must not keep the others waiting.
        due.sort_by_key(|zone| zone.empty().len());
        let appraise = |zone: Zone| {
            let (core, margin) = zones.core(&zone);
            let mut appraisal = Appraisal::new(&zone, margin, &[], steps, budget);
            if let Ok(appraisal) = &mut appraisal {
                appraisal.confirm_if_small(&core, !zone.margin.is_empty(), budget);
            }
            (zone, appraisal, budget.is_over())
        };
        let results: Vec<_> = due.into_iter().par_bridge().map(appraise).collect();
        let mut has_failed = false;
        for (zone, appraisal, was_cut_short) in results {
            match appraisal {
                Ok(appraisal) => self.keep(zone, appraisal),
                _ if was_cut_short => {}
                _ => (self.memos.entry(zone).or_default().spent, has_failed) = (steps, true),
            }
        }
        has_failed
    }

    /// The largest regions that have been read, but for those whose fights turn out to be apart.
    fn parts(&self, zones: &Zones, start: Vec<Zone>) -> Vec<Part> {
        let mut parts = Vec::new();
        for zone in zones.carve(start, |zone| self.found(zone).is_some()) {
            let whole = [(zone.clone(), Arc::clone(self.found(&zone).expect("it was carved so")))];
            let is_joined = zone.margin.is_empty() && zone.empty().len() > ROUNDS[0].0;
            let pieces =
                if is_joined { self.parts(zones, zones.shrink(&zone)) } else { Vec::new() };
            let [joined, apart] = [&whole[..], &pieces].map(|parts| figures(zones, &zone, parts));
            let are_apart = pieces.iter().filter(|piece| piece.1.temperature() > 0.0).count() > 1
                && joined
                    .iter()
                    .zip(apart)
                    .all(|(joined, apart)| (joined - apart).abs() < INTERACTION);
            if are_apart { parts.extend(pieces) } else { parts.extend(whole) }
        }
        parts
    }
}

/// The mean area and the temperature of a zone, by some parts of it.
fn figures(zones: &Zones, zone: &Zone, parts: &[Part]) -> [f64; 2] {
    let rest = parts.iter().fold(zone.region.points, |rest, part| rest - part.0.region.points);
    let area = |(zone, appraisal): &Part| {
        appraisal.value.thermograph.mean().to_f64() + f64::from(zone.region.stone_lead())
    };
    let temperature = parts.iter().map(|part| part.1.temperature()).fold(0.0, f64::max);
    [parts.iter().map(area).sum::<f64>() + f64::from(zones.survey.area(rest)), temperature]
}
