//! The mean margin in points, with an interval that treats each pair of games as one observation.

use super::Z;

/// Running sums over groups of games. A group may have lost a game to a resignation, which has no
/// margin, so the mean is a ratio estimator over clusters of unequal size.
#[derive(Clone, Copy, Debug, Default)]
pub struct Margin {
    groups: u64,
    games: f64,
    points: f64,
    games_squared: f64,
    points_squared: f64,
    products: f64,
}

impl Margin {
    /// Adds a group of `games` counted games whose margins sum to `points`.
    pub fn add(&mut self, points: f64, games: u32) {
        let games = f64::from(games);
        self.groups += u64::from(games > 0.0);
        self.games += games;
        self.points += points;
        self.games_squared += games * games;
        self.points_squared += points * points;
        self.products += points * games;
    }

    pub fn games(&self) -> u64 {
        self.games as u64
    }

    /// Points a game.
    pub fn mean(&self) -> Option<f64> {
        (self.groups > 0).then(|| self.points / self.games)
    }

    /// Half the width of Student's interval; it takes two groups.
    pub fn error(&self) -> Option<f64> {
        let (mean, n) = (self.mean().filter(|_| self.groups > 1)?, self.groups as f64);
        let residuals =
            self.points_squared - 2.0 * mean * self.products + mean * mean * self.games_squared;
        Some(student(self.groups - 1) * (residuals.max(0.0) * n / (n - 1.0)).sqrt() / self.games)
    }
}

/// The 97.5% quantile of Student's t: the Cornish-Fisher series (Abramowitz and Stegun 26.7.5),
/// and a table where that converges badly.
fn student(freedom: u64) -> f64 {
    if let Some(quantile) = [12.706, 4.303, 3.182, 2.776, 2.571].get(freedom as usize - 1) {
        return *quantile;
    }
    let (v, z2) = (freedom as f64, Z * Z);
    let terms = [
        (z2 + 1.0) / 4.0,
        ((5.0 * z2 + 16.0) * z2 + 3.0) / 96.0,
        (((3.0 * z2 + 19.0) * z2 + 17.0) * z2 - 15.0) / 384.0,
    ];
    Z * (1.0 + terms.iter().rev().fold(0.0, |sum, term| (sum + term) / v))
}

#[cfg(test)]
mod tests {
    use super::super::simulation::Dice;
    use super::*;

    #[test]
    fn quantiles_agree_with_the_t_table() {
        for (freedom, quantile) in [(6, 2.447), (10, 2.228), (30, 2.042), (120, 1.980)] {
            assert!((student(freedom) - quantile).abs() < 0.002, "{freedom}");
        }
    }

    /// Student's sleep data (1908), whose paired interval is 0.70 to 2.46.
    #[test]
    fn single_games_get_students_interval() {
        let mut margin = Margin::default();
        for gain in [1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4] {
            margin.add(gain, 1);
        }
        assert!((margin.mean().unwrap() - 1.58).abs() < 1e-9);
        assert!((margin.error().unwrap() - 0.88).abs() < 0.001);
    }

    #[test]
    fn the_interval_holds_the_truth_when_openings_are_unfair_and_games_are_missing() {
        let mut dice = Dice::new(3);
        let covers = |_: &u32| {
            let mut margin = Margin::default();
            for _ in 0..60 {
                let opening = 20.0 * dice.uniform();
                let [a, b] = [opening, -opening].map(|x| 3.0 + x + 20.0 * (dice.uniform() - 0.5));
                match dice.uniform() {
                    ..0.15 => margin.add(a, 1),
                    0.15..0.3 => margin.add(b, 1),
                    _ => margin.add(a + b, 2),
                }
            }
            (margin.mean().unwrap() - 3.0).abs() <= margin.error().unwrap()
        };
        let covered = (0..4000).filter(covers).count() as f64 / 4000.0;
        assert!((0.935..0.965).contains(&covered), "{covered}");
    }
}
