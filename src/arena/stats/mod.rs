//! The statistics of matches. Nothing here knows of games or engines, only of counts.
//!
//! Every interval is a 95% one. The two games of a colour-swapped pair share an opening and so are
//! not independent: spreads are measured between pairs, not between games.
//!
//! The tests take their figures from fastchess's tests, Wikipedia's example of the Bradley-Terry model
//! and Student's sleep data, and check coverage and error rates by simulation.

mod elo;
mod margin;
mod ratings;
mod sprt;

pub use elo::{Outcomes, Score, elo_of};
pub use margin::Margin;
pub use ratings::{Meeting, Ratings};
pub use sprt::{Hypothesis, Sprt};

/// The standard normal quantile that leaves 2.5% on each side.
const Z: f64 = 1.959_963_984_540_054;

#[cfg(test)]
mod simulation {
    use super::Outcomes;
    use crate::random::Random;

    pub struct Dice(Random);

    impl Dice {
        pub fn new(seed: u64) -> Self {
            Self(Random::new(seed))
        }

        pub fn uniform(&mut self) -> f64 {
            (self.0.bits() >> 11) as f64 / (1u64 << 53) as f64
        }

        /// Adds a pair in which we score `score` on average, and Black `bias` more than White.
        pub fn play_pair(&mut self, score: f64, bias: f64, outcomes: &mut Outcomes) {
            let wins = [score + bias, score - bias].map(|p| usize::from(self.uniform() < p));
            outcomes.0[2 * (wins[0] + wins[1])] += 1;
        }
    }
}
