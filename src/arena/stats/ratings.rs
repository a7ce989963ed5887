//! Ratings for many engines at once: the maximum-likelihood fit of Bradley and Terry's model, which
//! is Elo's, with a draw as half a win.

use super::{Score, Z};

/// What two engines, by their numbers, scored against each other.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    pub engines: [usize; 2],
    /// The first one's.
    pub score: Score,
}

#[derive(Clone, Debug)]
pub struct Ratings {
    /// Their mean is zero, or else the anchor has its rating.
    pub elo: Vec<f64>,
    /// Half the width of each rating's interval, relative to that mean or anchor.
    pub error: Vec<f64>,
    /// Some engines have won or lost every game against the rest, so no finite ratings fit best,
    /// and one drawn game was added to each meeting.
    pub padded: bool,
}

const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

impl Ratings {
    /// Whether `meetings` link all `count` engines into one whole.
    pub fn can_fit(count: usize, meetings: &[Meeting]) -> bool {
        let drawn = |met: &Meeting| Meeting { score: Score { mean: 0.5, ..met.score }, ..*met };
        everyone_takes_points(count, &meetings.iter().map(drawn).collect::<Vec<_>>())
    }

    /// Fits `count` engines, which must be [linked](Self::can_fit). One may have a given rating.
    pub fn fit(count: usize, meetings: &[Meeting], anchor: Option<(usize, f64)>) -> Self {
        let padded = !everyone_takes_points(count, meetings);
        let mut meetings = meetings.to_vec();
        for Meeting { score, .. } in meetings.iter_mut().filter(|_| padded) {
            score.mean = (score.mean * score.games + 0.5) / (score.games + 1.0);
            score.games += 1.0;
        }

        // Newton's method. The likelihood is concave, and capping the step keeps it from overshooting.
        let mut logits = vec![0.0; count];
        let mut inverse = Vec::new();
        for _ in 0..200 {
            let mut gradient = vec![0.0; count];
            // Adding a constant fixes the mean, which the games leave free.
            let mut information = vec![vec![1.0; count]; count];
            for meeting @ Meeting { engines: [a, b], score } in &meetings {
                let (expected, variance) = predict(meeting, &logits);
                gradient[*a] += score.games * (score.mean - expected);
                gradient[*b] -= score.games * (score.mean - expected);
                for (i, j, sign) in [(a, a, 1.0), (b, b, 1.0), (a, b, -1.0), (b, a, -1.0)] {
                    information[*i][*j] += sign * variance;
                }
            }
            inverse = invert(information);
            let dot = |row: &Vec<f64>| row.iter().zip(&gradient).map(|(x, y)| x * y).sum();
            let step: Vec<f64> = inverse.iter().map(dot).collect();
            let longest = step.iter().fold(0.0, |longest, x| x.abs().max(longest));
            logits.iter_mut().zip(step).for_each(|(logit, x)| *logit += x / longest.max(1.0));
            if longest < 1e-9 {
                break;
            }
        }

        let mut shift = 0.0;
        if let Some((anchor, elo)) = anchor {
            shift = elo - logits[anchor] * ELO_PER_LOGIT;
            let origin = inverse[anchor].clone();
            inverse
                .iter_mut()
                .for_each(|row| row.iter_mut().zip(&origin).for_each(|(x, o)| *x -= o));
        }
        // The sandwich estimator: each meeting's noise, as measured between pairs, carried through.
        let error = |row: &Vec<f64>| {
            let share = |meeting @ Meeting { engines: [a, b], score }: &Meeting| {
                (row[*a] - row[*b]).powi(2) * predict(meeting, &logits).1 * score.design_effect
            };
            Z * ELO_PER_LOGIT * meetings.iter().map(share).sum::<f64>().sqrt()
        };
        let error = inverse.iter().map(error).collect();
        let mut elo: Vec<f64> = logits.iter().map(|logit| logit * ELO_PER_LOGIT + shift).collect();
        // Exactly, without the dust of the shift.
        anchor.into_iter().for_each(|(anchor, given)| elo[anchor] = given);
        Self { elo, error, padded }
    }
}

/// The first engine's expected score, and the variance of its total over independent games.
fn predict(Meeting { engines: [a, b], score }: &Meeting, logits: &[f64]) -> (f64, f64) {
    let expected = 1.0 / (1.0 + (logits[*b] - logits[*a]).exp());
    (expected, score.games * expected * (1.0 - expected))
}

/// Ford's condition (1957) for a finite fit: "took points from" leads from each engine to all.
fn everyone_takes_points(count: usize, meetings: &[Meeting]) -> bool {
    [false, true].into_iter().all(|backwards| {
        let mut reached = vec![false; count];
        let mut frontier = vec![0];
        while let Some(engine) = frontier.pop() {
            if std::mem::replace(&mut reached[engine], true) {
                continue;
            }
            for Meeting { engines: [a, b], score } in meetings {
                for (from, to, share) in [(*a, *b, score.mean), (*b, *a, 1.0 - score.mean)] {
                    let (from, to) = if backwards { (to, from) } else { (from, to) };
                    frontier.extend((from == engine && share * score.games > 0.0).then_some(to));
                }
            }
        }
        reached.into_iter().all(|reached| reached)
    })
}

/// Gauss-Jordan elimination in place; a positive definite matrix needs no pivoting.
fn invert(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for k in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[k]);
        let pivot = std::mem::replace(&mut pivot_row[k], 1.0);
        pivot_row.iter_mut().for_each(|x| *x /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[k]);
            row.iter_mut().zip(&pivot_row).for_each(|(x, p)| *x -= factor * p);
        }
        matrix[k] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::super::elo::score_of;
    use super::super::simulation::Dice;
    use super::super::{Outcomes, elo_of};
    use super::*;

    fn meeting(a: usize, b: usize, wins: u32, losses: u32) -> Meeting {
        let games = f64::from(wins + losses);
        let score = Score { mean: f64::from(wins) / games, games, design_effect: 1.0 };
        Meeting { engines: [a, b], score }
    }

    /// The worked example of Wikipedia's article on the Bradley-Terry model.
    #[test]
    fn the_fit_agrees_with_the_published_example() {
        let games =
            [meeting(0, 1, 2, 3), meeting(0, 3, 1, 4), meeting(1, 2, 5, 3), meeting(2, 3, 1, 3)];
        let ratings = Ratings::fit(4, &games, None);
        assert!(!ratings.padded);
        for (elo, strength) in ratings.elo.iter().zip([0.640, 1.043, 0.660, 2.270]) {
            assert!((10f64.powf(elo / 400.0) - strength).abs() < 0.001, "{ratings:?}");
        }
    }

    #[test]
    fn two_engines_are_their_elo_difference_apart() {
        let ratings = Ratings::fit(2, &[meeting(0, 1, 75, 25)], None);
        assert!((ratings.elo[0] - ratings.elo[1] - elo_of(0.75)).abs() < 1e-6);
    }

    #[test]
    fn an_anchor_has_no_error_and_its_rival_all_of_it() {
        let games = [meeting(0, 1, 75, 25)];
        let (free, tied) =
            (Ratings::fit(2, &games, None), Ratings::fit(2, &games, Some((1, 1500.0))));
        assert_eq!((tied.elo[1], tied.error[1]), (1500.0, 0.0));
        assert!((tied.elo[0] - 1500.0 - elo_of(0.75)).abs() < 1e-6);
        assert!((tied.error[0] - 2.0 * free.error[0]).abs() < 1e-6);
    }

    #[test]
    fn clean_sweeps_give_finite_ratings_in_order() {
        let sweeps = [meeting(0, 1, 9000, 0), meeting(0, 2, 9000, 0), meeting(1, 2, 9000, 0)];
        let Ratings { elo, error, padded } = Ratings::fit(3, &sweeps, None);
        assert!(padded && elo[0] > elo[1] + 1000.0 && elo[1] > elo[2] + 1000.0, "{elo:?}");
        assert!(elo.iter().chain(&error).all(|x| x.is_finite()));
    }

    #[test]
    fn intervals_hold_the_true_ratings_nineteen_times_in_twenty() {
        let (truth, mut dice, mut covered) = ([90.0, 20.0, -30.0, -80.0], Dice::new(4), 0);
        for _ in 0..500 {
            let meetings = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]].map(|[a, b]| {
                let mut pairs = Outcomes::default();
                (0..50)
                    .for_each(|_| dice.play_pair(score_of(truth[a] - truth[b]), 0.25, &mut pairs));
                let design_effect = pairs.design_effect(2.0);
                let score = Score { mean: pairs.mean(), games: 100.0, design_effect };
                Meeting { engines: [a, b], score }
            });
            let ratings = Ratings::fit(4, &meetings, None);
            covered +=
                (0..4).filter(|&i| (ratings.elo[i] - truth[i]).abs() <= ratings.error[i]).count();
        }
        assert!((1870..1935).contains(&covered), "{covered} of 2000");
    }
}
