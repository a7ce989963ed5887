//! The sequential probability ratio test, in the generalised form that Stockfish's fishtest uses
//! (Van den Bergh): each hypothesis fixes only the mean score, and is given the distribution of
//! outcomes that fits the data best among those with that mean.

use serde::{Deserialize, Serialize};

use super::elo::{Outcomes, score_of};

/// A test of "the first engine is `elo0` stronger" against "it is `elo1` stronger", in logistic Elo.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    #[serde(default = "Sprt::usual_risk")]
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    #[serde(default = "Sprt::usual_risk")]
    pub beta: f64,
}

/// The hypothesis that a test accepted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Hypothesis {
    H0,
    H1,
}

impl Sprt {
    pub fn usual_risk() -> f64 {
        0.05
    }

    pub fn check(&self) -> Result<(), String> {
        if !(-1000.0 <= self.elo0 && self.elo0 < self.elo1 && self.elo1 <= 1000.0) {
            return Err("sprt: elo0 must be below elo1, and both between -1000 and 1000".into());
        }
        if ![self.alpha, self.beta].iter().all(|risk| *risk > 0.0 && *risk < 0.5) {
            return Err("sprt: alpha and beta must be above 0 and below 0.5".into());
        }
        Ok(())
    }

    /// Wald's bounds on the log-likelihood ratio.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(&self, outcomes: &Outcomes) -> f64 {
        if outcomes.count() == 0 {
            return 0.0;
        }
        // A trace of each unseen outcome keeps every mean attainable.
        let cells = outcomes.cells().map(|(score, count)| (score, count.max(1e-3)));
        log_likelihood(&cells, score_of(self.elo1)) - log_likelihood(&cells, score_of(self.elo0))
    }

    pub fn verdict(&self, llr: f64) -> Option<Hypothesis> {
        let [lower, upper] = self.bounds();
        (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1))
    }
}

/// The best log-likelihood of a distribution with this `mean`, less that of the observed one.
///
/// By Lagrange, the best one divides each frequency by `1 + t (score - mean)`, where `t` is the
/// root of a falling function.
fn log_likelihood(cells: &[(f64, f64); 5], mean: f64) -> f64 {
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..48 {
        let t = (low + high) / 2.0;
        let excess = cells.iter().map(|(x, count)| count * (x - mean) / (1.0 + t * (x - mean)));
        *(if excess.sum::<f64>() > 0.0 { &mut low } else { &mut high }) = t;
    }
    let t = (low + high) / 2.0;
    -cells.iter().map(|(x, count)| count * (t * (x - mean)).ln_1p()).sum::<f64>()
}

#[cfg(test)]
mod tests {
    use super::super::simulation::Dice;
    use super::*;

    fn test(elo0: f64, elo1: f64) -> Sprt {
        Sprt { elo0, elo1, alpha: 0.05, beta: 0.05 }
    }

    /// The expected figures are the logistic ones of fastchess's `sprt_test.cpp`.
    #[test]
    fn the_ratio_agrees_with_fastchess() {
        for (cells, elo0, elo1, expected) in [
            ([223, 9863, 21279, 10037, 246], 0.5, 2.5, -3.07),
            ([871, 26175, 55983, 26678, 821], 0.0, 2.0, -4.98),
            ([21184, 0, 40708, 0, 21404], 0.5, 2.5, -1.57),
            ([57030, 0, 106593, 0, 57433], 0.0, 2.0, -2.59),
        ] {
            let llr = test(elo0, elo1).llr(&Outcomes(cells));
            assert!((llr - expected).abs() < 0.01, "{cells:?}: {llr}");
        }
        assert_eq!(test(0.0, 5.0).bounds().map(|bound| (bound * 100.0).round()), [-294.0, 294.0]);
    }

    #[test]
    fn a_few_equal_pairs_decide_nothing() {
        let sprt = test(0.0, 30.0);
        for cells in [[0, 0, 0, 0, 5], [0, 0, 5, 0, 0], [5, 0, 0, 0, 0], [0; 5]] {
            assert_eq!(sprt.verdict(sprt.llr(&Outcomes(cells))), None, "{cells:?}");
        }
        assert_eq!(sprt.verdict(sprt.llr(&Outcomes([0, 0, 0, 0, 40]))), Some(Hypothesis::H1));
    }

    #[test]
    fn wrong_verdicts_are_as_rare_as_promised() {
        let (sprt, mut dice) = (test(0.0, 60.0), Dice::new(2));
        for (truth, wrong) in [(0.0, Hypothesis::H1), (60.0, Hypothesis::H0)] {
            let errs = |_: &u32| {
                let mut outcomes = Outcomes::default();
                loop {
                    dice.play_pair(score_of(truth), 0.2, &mut outcomes);
                    if let Some(verdict) = sprt.verdict(sprt.llr(&outcomes)) {
                        return verdict == wrong;
                    }
                }
            };
            let rate = (0..1000).filter(errs).count() as f64 / 1000.0;
            assert!((0.025..0.065).contains(&rate), "{rate} at {truth} Elo");
        }
    }
}
