//! The running totals of a match. Games may arrive in any order. Of each, only a fingerprint stays.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::manifest::Manifest;
use super::outcome::{Ending, Outcome};
use super::schedule::{Fixture, Schedule};
use super::stats::{Hypothesis, Margin, Outcomes, Score, Sprt};
use super::{Decide, Error, Shard};

pub struct Tally {
    pub manifest: Manifest,
    pub schedule: Schedule,
    /// The entrant whose rating is given, and that rating.
    pub anchor: Option<(usize, f64)>,
    pub played: u64,
    pub entrants: Vec<Record>,
    /// For each table of a game of two sides.
    pub duels: Vec<Duel>,
    pub side_wins: Vec<u64>,
    pub endings: BTreeMap<Ending, u64>,
    pub duplicates: u64,
    pub test: Option<Test>,
    first_seen: FxHashMap<u64, u64>,
}

/// One entrant's games. It counts once for each side that it takes.
#[derive(Clone, Copy, Default)]
pub struct Record {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub points: f64,
    pub forfeits: u64,
    pub moves: u64,
    pub seconds: f64,
}

/// The games of two entrants, as the first sees them.
#[derive(Clone, Default)]
pub struct Duel {
    /// Losses, draws and wins.
    pub games: [u64; 3],
    pub pairs: Outcomes,
    margin: Margin,
    /// Whether any count was not a draw: in a game without points none is.
    has_points: bool,
    /// Games that wait for the other of their pair, by set.
    halves: BTreeMap<u64, Half>,
}

#[derive(Clone, Copy)]
struct Half {
    /// 0 for a loss to 2 for a win.
    result: usize,
    margin: Option<f64>,
}

/// An SPRT. It takes pairs in the order of the schedule and none after its verdict, which so
/// depends neither on which games finish first nor on how the match was split.
pub struct Test {
    pub sprt: Sprt,
    pub pairs: Outcomes,
    pub llr: f64,
    pub verdict: Option<Hypothesis>,
    early: BTreeMap<u64, usize>,
}

impl Tally {
    pub fn new(manifest: &Manifest) -> Result<Self, Error> {
        let schedule = manifest.schedule()?;
        let duels = if schedule.sides == 2 { schedule.tables.len() } else { 0 };
        let test = manifest.settings.sprt.filter(|_| manifest.shard == Shard::WHOLE).map(|sprt| {
            let (pairs, early) = Default::default();
            Test { sprt, pairs, llr: 0.0, verdict: None, early }
        });
        Ok(Self {
            manifest: manifest.clone(),
            anchor: manifest.anchor()?,
            played: 0,
            entrants: vec![Record::default(); manifest.names.len()],
            duels: vec![Duel::default(); duels],
            side_wins: vec![0; schedule.sides],
            endings: BTreeMap::new(),
            duplicates: 0,
            test,
            first_seen: FxHashMap::default(),
            schedule,
        })
    }

    /// Counts a game, and gives the number of an earlier one with the same moves.
    pub fn add(&mut self, fixture: &Fixture, outcome: &Outcome) -> Option<u64> {
        self.played += 1;
        *self.endings.entry(outcome.ending).or_default() += 1;
        for (index, (side, &entrant)) in outcome.sides.iter().zip(&fixture.lineup).enumerate() {
            let record = &mut self.entrants[entrant];
            record.wins += u64::from(side.won);
            record.draws += u64::from(outcome.is_draw());
            record.losses += u64::from(!side.won && !outcome.is_draw());
            record.points += outcome.share(index);
            record.forfeits += u64::from(side.forfeited);
            record.moves += u64::from(side.moves);
            record.seconds += side.seconds;
            self.side_wins[index] += u64::from(side.won);
        }
        if let Some(duel) = self.duels.get_mut(fixture.table) {
            let side = usize::from(fixture.lineup[0] > fixture.lineup[1]);
            let margin = outcome.score.map(|lead| if side == 0 { lead } else { -lead });
            let half = Half { result: (2.0 * outcome.share(side)) as usize, margin };
            let cell = duel.add(fixture.set, half, self.manifest.settings.decide);
            if let (Some(cell), Some(test)) = (cell, &mut self.test) {
                test.add(fixture.set, cell);
            }
        }
        if outcome.ending.is_forfeit() {
            return None;
        }
        let first = *self
            .first_seen
            .entry(super::digest::of_text(&outcome.digest))
            .or_insert(outcome.number);
        self.duplicates += u64::from(first != outcome.number);
        (first != outcome.number).then_some(first)
    }

    /// The pairs that an entrant has lost, drawn and won by summed points.
    pub fn pairs_of(&self, entrant: usize) -> [u64; 3] {
        let mut pairs = [0; 3];
        for (table, duel) in self.schedule.tables.iter().zip(&self.duels) {
            let [lost, _, drawn, _, won] = duel.pairs.0;
            let own = match table.iter().position(|&it| it == entrant) {
                Some(0) => [lost, drawn, won],
                Some(_) => [won, drawn, lost],
                None => continue,
            };
            pairs.iter_mut().zip(own).for_each(|(sum, own)| *sum += own);
        }
        pairs
    }

    pub fn is_decided(&self) -> bool {
        self.test.as_ref().is_some_and(|test| test.verdict.is_some())
    }
}

impl Duel {
    /// Gives the pair's cell of [`Outcomes`], if this game completes it.
    fn add(&mut self, set: u64, half: Half, decide: Decide) -> Option<usize> {
        self.games[half.result] += 1;
        self.has_points |= half.margin.is_some_and(|margin| margin != 0.0);
        let Some(other) = self.halves.remove(&set) else {
            self.halves.insert(set, half);
            return None;
        };
        let margins = || [half, other].into_iter().filter_map(|half| half.margin);
        self.margin.add(margins().sum(), margins().count() as u32);
        let cell = match decide {
            Decide::Games => half.result + other.result,
            Decide::Points => {
                // A game that was given up is lost by more than any count.
                let points = |half: Half| half.margin.unwrap_or(1e9 * (half.result as f64 - 1.0));
                let sum = points(half) + points(other);
                2 * (usize::from(sum > -1e-9) + usize::from(sum > 1e-9))
            }
        };
        self.pairs.0[cell] += 1;
        Some(cell)
    }

    /// The first entrant's score: over games, or over pairs where summed points decide.
    pub fn score(&self, decide: Decide) -> Score {
        let [losses, draws, wins] = self.games;
        let (units, design_effect) = match decide {
            Decide::Games => (Outcomes([losses, 0, draws, 0, wins]), self.pairs.design_effect(2.0)),
            Decide::Points => (self.pairs, self.pairs.design_effect(1.0)),
        };
        let mean = if units.count() == 0 { 0.5 } else { units.mean() };
        Score { mean, games: units.count() as f64, design_effect }
    }

    pub fn margin(&self) -> Option<Margin> {
        let mut margin = self.margin;
        self.halves.values().filter_map(|half| half.margin).for_each(|lead| margin.add(lead, 1));
        self.has_points.then_some(margin)
    }
}

impl Test {
    fn add(&mut self, set: u64, cell: usize) {
        if self.verdict.is_none() {
            self.early.insert(set, cell);
        }
        while self.verdict.is_none()
            && let Some(cell) = self.early.remove(&self.pairs.count())
        {
            self.pairs.0[cell] += 1;
            self.llr = self.sprt.llr(&self.pairs);
            self.verdict = self.sprt.verdict(self.llr);
        }
    }
}
