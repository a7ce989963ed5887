//! One engine's score against another, as an Elo difference with an interval.

use super::Z;

/// How many samples scored 0, 1/4, 1/2, 3/4 and 1. A sample is a pair of games (the pentanomial
/// model), or a single result, which fills every other cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outcomes(pub [u64; 5]);

impl Outcomes {
    pub fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    /// Each cell's score and count.
    pub fn cells(&self) -> [(f64, f64); 5] {
        std::array::from_fn(|cell| (cell as f64 / 4.0, self.0[cell] as f64))
    }

    pub fn mean(&self) -> f64 {
        self.cells().iter().map(|(score, count)| score * count).sum::<f64>() / self.count() as f64
    }

    /// The variance of a sample of `games` games, over what it would be if they were independent
    /// and never drawn. Lopsided openings and draws bring it below 1.
    ///
    /// Two imaginary samples pull it towards 1, or a few equal pairs would claim no error at all.
    pub fn design_effect(&self, games: f64) -> f64 {
        let (n, mean) = (self.count() as f64, self.mean());
        if !(mean > 0.0 && mean < 1.0) {
            return 1.0;
        }
        let squares: f64 = self.cells().iter().map(|(x, count)| count * (x - mean).powi(2)).sum();
        (games * squares / (mean * (1.0 - mean)) + 2.0) / (n + 2.0)
    }
}

/// A mean score from 0 to 1, and the evidence for it.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    pub mean: f64,
    pub games: f64,
    /// See [`Outcomes::design_effect`].
    pub design_effect: f64,
}

impl Score {
    /// Wilson's interval (1927) on the effective number of games. In long matches it is the normal
    /// interval that chess testers use; unlike that, it stays honest at 10-0.
    pub fn interval(&self) -> [f64; 2] {
        let weight = Z * Z * self.design_effect / self.games;
        let centre = self.mean + weight / 2.0;
        let half = (weight * self.mean * (1.0 - self.mean) + weight * weight / 4.0).sqrt();
        // Rounding must not turn an unbounded end into a huge finite Elo.
        [
            if self.mean == 0.0 { 0.0 } else { (centre - half) / (1.0 + weight) },
            if self.mean == 1.0 { 1.0 } else { (centre + half) / (1.0 + weight) },
        ]
    }

    /// The likelihood of superiority: how sure we may be that the true score is above a half.
    pub fn superiority(&self) -> f64 {
        normal_cdf((self.mean - 0.5) / (0.25 * self.design_effect / self.games).sqrt())
    }
}

/// The Elo difference that predicts `score`; infinite at 0 and 1.
pub fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

/// The score that an Elo difference predicts.
pub fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// Abramowitz and Stegun's formula 26.2.17, good to 1e-7.
fn normal_cdf(x: f64) -> f64 {
    const TERMS: [f64; 5] =
        [1.330_274_429, -1.821_255_978, 1.781_477_937, -0.356_563_782, 0.319_381_530];
    let t = 1.0 / (1.0 + 0.231_641_9 * x.abs());
    let density = (-x * x / 2.0).exp() / std::f64::consts::TAU.sqrt();
    let tail = density * TERMS.iter().fold(0.0, |sum, term| (sum + term) * t);
    if x < 0.0 { tail } else { 1.0 - tail }
}

#[cfg(test)]
mod tests {
    use super::super::simulation::Dice;
    use super::*;

    fn score(outcomes: Outcomes, games_each: f64) -> Score {
        Score {
            mean: outcomes.mean(),
            games: games_each * outcomes.count() as f64,
            design_effect: outcomes.design_effect(games_each),
        }
    }

    /// The expected figures are those of fastchess's `elo_test.cpp`, which allows 1% too.
    #[test]
    fn elo_and_its_error_agree_with_fastchess() {
        for (cells, games_each, elo, error) in [
            ([34, 54, 63, 64, 75], 2.0, 55.58, 27.65),
            ([332, 433, 498, 333, 334], 2.0, -8.64, 10.33),
            ([7895, 8757, 5685, 568, 9999], 2.0, -21.04, 2.95),
        ] {
            let score = score(Outcomes(cells), games_each);
            let [low, high] = score.interval().map(elo_of);
            assert!((elo_of(score.mean) - elo).abs() < 0.01, "{cells:?}");
            assert!(((high - low) / 2.0 / error - 1.0).abs() < 0.01, "{cells:?}: {low} {high}");
        }
        let superiority = score(Outcomes([332, 433, 498, 333, 334]), 2.0).superiority();
        assert!((superiority - 0.0505).abs() < 0.0005, "{superiority}");
    }

    /// The roots of Wilson's quadratic, (p - mean)^2 = Z^2 p (1 - p) / n.
    #[test]
    fn independent_games_get_the_wilson_interval() {
        for (wins, games, expected) in [(81, 263, [0.2553, 0.3662]), (0, 20, [0.0, 0.1611])] {
            let found = score(Outcomes([games - wins, 0, 0, 0, wins]), 1.0).interval();
            assert!((0..2).all(|end| (found[end] - expected[end]).abs() < 5e-5), "{found:?}");
        }
    }

    #[test]
    fn a_clean_sweep_has_a_lower_bound_and_no_upper_one() {
        let [low, high] = score(Outcomes([0, 0, 0, 0, 5]), 2.0).interval().map(elo_of);
        assert!((low - 166.2).abs() < 0.1 && high == f64::INFINITY, "{low} {high}");
    }

    #[test]
    fn the_interval_holds_the_truth_nineteen_times_in_twenty() {
        let mut dice = Dice::new(1);
        for (truth, bias, pairs) in
            [(0.5, 0.0, 200), (0.55, 0.35, 200), (0.9, 0.05, 50), (0.7, 0.1, 10)]
        {
            let covers = |_: &u32| {
                let mut outcomes = Outcomes::default();
                (0..pairs).for_each(|_| dice.play_pair(truth, bias, &mut outcomes));
                let [low, high] = score(outcomes, 2.0).interval();
                (low..=high).contains(&truth)
            };
            let covered = (0..4000).filter(covers).count() as f64 / 4000.0;
            assert!((0.93..0.975).contains(&covered), "{covered} at {truth}, {bias}, {pairs}");
        }
    }
}
