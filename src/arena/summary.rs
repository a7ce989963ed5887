//! The results of a match as its readers get them: `summary.json`, and the source of every table.

use std::collections::BTreeMap;

use serde::Serialize;

use super::outcome::Ending;
use super::stats::{Hypothesis, Meeting, Outcomes, Ratings, Score, Sprt, elo_of};
use super::tally::{Duel, Tally};
use super::{Anchor, Decide, Shard};

#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    pub version: u32,
    pub title: String,
    pub shard: Shard,
    pub decide: Decide,
    pub fixed_sides: bool,
    pub anchor: Option<Anchor>,
    pub games: u64,
    pub scheduled: u64,
    /// Every game was played, or the SPRT has its verdict.
    pub complete: bool,
    pub duplicates: u64,
    pub endings: BTreeMap<Ending, u64>,
    pub sides: Vec<Side>,
    /// In the order in which they were given.
    pub engines: Vec<Entrant>,
    /// Whether a drawn game was added to each pairing, to keep the ratings finite.
    pub ratings_padded: bool,
    pub pairings: Vec<Pairing>,
    pub sprt: Option<Test>,
    /// Each report that a user had edited, and the name that the new one took.
    #[serde(skip)]
    pub moved_reports: Vec<(&'static str, String)>,
}

/// A figure and its 95% interval. What is unbounded is infinite, which JSON shows as `null`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Side {
    pub name: String,
    pub wins: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Entrant {
    pub name: String,
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub forfeits: u64,
    /// The pairs that it won, drew and lost, where summed points decide.
    pub pairs: Option<[u64; 3]>,
    /// Its share of the point that each game is worth, or each such pair.
    pub score: Option<Estimate>,
    /// Relative to the mean of all or to the anchor, in a game of two sides.
    pub rating: Option<Estimate>,
    pub seconds_per_move: Option<f64>,
}

/// Two entrants' games, as the first sees them.
#[derive(Clone, Debug, Serialize)]
pub struct Pairing {
    pub engines: [String; 2],
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// Pairs by the first one's score in them, from two losses to two wins.
    pub pentanomial: [u64; 5],
    pub score: Option<Estimate>,
    pub elo: Option<Estimate>,
    /// The likelihood of superiority.
    pub los: Option<f64>,
    /// Points a game, over the games that were counted.
    pub margin: Option<Estimate>,
    pub counted_games: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Test {
    #[serde(flatten)]
    pub sprt: Sprt,
    pub pairs: u64,
    pub llr: f64,
    pub bounds: [f64; 2],
    pub verdict: Option<Hypothesis>,
}

impl Estimate {
    fn around(value: f64, error: f64) -> Self {
        Self { value, low: value - error, high: value + error }
    }

    fn of_score(score: Score) -> Option<Self> {
        let [low, high] = (score.games > 0.0).then(|| score.interval())?;
        Some(Self { value: score.mean, low, high })
    }

    pub(super) fn of_elo(score: Score) -> Option<Self> {
        let Self { value, low, high } = Self::of_score(score)?;
        Some(Self { value: elo_of(value), low: elo_of(low), high: elo_of(high) })
    }
}

impl Summary {
    pub(super) fn of(tally: &Tally) -> Self {
        let (manifest, decide) = (&tally.manifest, tally.manifest.settings.decide);
        let duels = || tally.schedule.tables.iter().zip(&tally.duels);
        let meeting = |(table, duel): (&Vec<usize>, &Duel)| Meeting {
            engines: [table[0], table[1]],
            score: duel.score(decide),
        };
        let meetings: Vec<_> = duels().map(meeting).filter(|met| met.score.games > 0.0).collect();
        let count = manifest.names.len();
        let ratings = Ratings::can_fit(count, &meetings)
            .then(|| Ratings::fit(count, &meetings, tally.anchor));

        let engines = tally.entrants.iter().enumerate().map(|(index, record)| {
            let games = record.wins + record.draws + record.losses;
            // Two sides taken in one game are no better evidence than one.
            let evidence = games.min(tally.played) as f64;
            let mean = record.points / games as f64;
            let pairs = (decide == Decide::Points).then(|| tally.pairs_of(index));
            let score = match pairs {
                None => Score { mean, games: evidence, design_effect: 1.0 },
                Some([lost, drawn, won]) => {
                    let pairs = Outcomes([lost, 0, drawn, 0, won]);
                    let (games, design_effect) = (pairs.count() as f64, pairs.design_effect(1.0));
                    Score { mean: pairs.mean(), games, design_effect }
                }
            };
            Entrant {
                name: manifest.names[index].clone(),
                games,
                wins: record.wins,
                draws: record.draws,
                losses: record.losses,
                forfeits: record.forfeits,
                pairs: pairs.map(|[lost, drawn, won]| [won, drawn, lost]),
                score: Estimate::of_score(score),
                rating: ratings
                    .as_ref()
                    .map(|fit| Estimate::around(fit.elo[index], fit.error[index])),
                seconds_per_move: (record.moves > 0).then(|| record.seconds / record.moves as f64),
            }
        });
        let pairings = duels().map(|(table, duel)| {
            let ([losses, draws, wins], score) = (duel.games, duel.score(decide));
            let margin = duel.margin();
            Pairing {
                engines: [0, 1].map(|place| manifest.names[table[place]].clone()),
                wins,
                draws,
                losses,
                pentanomial: duel.pairs.0,
                score: Estimate::of_score(score),
                elo: Estimate::of_elo(score),
                los: (score.games > 0.0).then(|| score.superiority()),
                margin: margin.and_then(|margin| {
                    Some(Estimate::around(margin.mean()?, margin.error().unwrap_or(f64::INFINITY)))
                }),
                counted_games: margin.map_or(0, |margin| margin.games()),
            }
        });
        let sides = manifest.sides.iter().zip(&tally.side_wins);
        Self {
            version: 1,
            title: manifest.title.clone(),
            shard: manifest.shard,
            decide,
            fixed_sides: manifest.settings.fixed_sides,
            anchor: manifest.anchor.clone(),
            moved_reports: Vec::new(),
            games: tally.played,
            scheduled: tally.schedule.length(),
            complete: tally.played == tally.schedule.length() || tally.is_decided(),
            duplicates: tally.duplicates,
            endings: tally.endings.clone(),
            sides: sides.map(|(name, &wins)| Side { name: name.clone(), wins }).collect(),
            engines: engines.collect(),
            ratings_padded: ratings.as_ref().is_some_and(|fit| fit.padded),
            pairings: pairings.collect(),
            sprt: tally.test.as_ref().map(|test| Test {
                sprt: test.sprt,
                pairs: test.pairs.count(),
                llr: test.llr,
                bounds: test.sprt.bounds(),
                verdict: test.verdict,
            }),
        }
    }

    /// Whether ratings are shown. Two engines otherwise have their Elo difference.
    pub fn is_rated(&self) -> bool {
        self.pairings.len() > 1 || self.anchor.is_some()
    }

    /// The entrants, best first.
    pub fn ranking(&self) -> Vec<&Entrant> {
        let merit =
            |entrant: &Entrant| entrant.rating.or(entrant.score).map_or(-1.0, |it| it.value);
        let mut ranking: Vec<_> = self.engines.iter().collect();
        ranking.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        ranking
    }
}
