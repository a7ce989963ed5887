//! The one number that the search maximises: a blend of winning and of points, or points alone.

use super::state::{Uncertainty, Value};
use crate::board::Colour;
use crate::search::Tuning;
use std::f32::consts::FRAC_2_PI;

/// The worth of the score around zero, and its scale in sides of the board. KataGo's figures, as
/// are the next three.
const FIXED: (f32, f32) = (0.1, 2.0);
/// The scale of the score around the expected one.
const CENTRED_SCALE: f32 = 0.75;
/// That centre falls short of the expected score, so that the leader shuns risk and the other seeks it.
const CENTRE_SHARE: f32 = 0.8;
/// The most that an evaluation weighs.
const MOST_WEIGHT: f32 = 8.0;
/// Where only points count, a utility of 1 is so many deviations of the root's score. A point is
/// then worth as much as it adds to the odds of an even game, for which the search is tuned.
const DEVIATIONS: f32 = 1.25;
/// That deviation is kept within these points: below them is the net's noise.
const DEVIATION_RANGE: (f32, f32) = (3.0, 32.0);

/// What a player tries to get.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The win first. Points keep play real once the game is lopsided.
    Win,
    Points,
}

#[derive(Clone, Copy, Debug)]
pub struct Utility {
    goal: Goal,
    /// The lead of Black's around which points matter most, and how far around.
    centre: f32,
    scale: f32,
    side: f32,
    score_worth: f32,
    usual_error: f32,
}

impl Utility {
    /// For a board of so many points, on which `mover` expects `value`.
    pub fn new(goal: Goal, points: usize, mover: Colour, value: Value, tuning: &Tuning) -> Self {
        let side = (points.max(1) as f32).sqrt();
        let (centre, scale) = match goal {
            Goal::Win => {
                let reach = CENTRED_SCALE * side;
                let centre = CENTRE_SHARE * value.score;
                (centre.clamp(value.score - reach, value.score + reach), reach)
            }
            Goal::Points => {
                let (least, most) = DEVIATION_RANGE;
                (value.lead, DEVIATIONS * value.score_variance().sqrt().clamp(least, most))
            }
        };
        let Tuning { score_worth, usual_error, .. } = *tuning;
        let centre = centre * mover.sign() as f32;
        Self { goal, centre, scale, side, score_worth, usual_error }
    }

    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// What `value` is worth to `mover`. The other side gets its negative.
    pub fn of(&self, mover: Colour, value: Value) -> f32 {
        let centre = self.centre * mover.sign() as f32;
        if self.goal == Goal::Points {
            // It flattens slowly, so that the loss of one group differs from that of two.
            return ((value.lead - centre) / self.scale).asinh();
        }
        let score = value.score;
        // Averaging an arctangent over the score's spread comes close to widening it so.
        let curve = |excess: f32, scale: f32| {
            FRAC_2_PI * (excess / (scale * scale + value.score_variance()).sqrt()).atan()
        };
        value.winloss
            + FIXED.0 * curve(score, FIXED.1 * self.side)
            + self.score_worth * curve(score - centre, self.scale)
    }

    /// How much an evaluation counts: the more, the surer the net is of it.
    pub fn weight(&self, mover: Colour, value: Value, uncertainty: Option<Uncertainty>) -> f32 {
        let Some(error) = uncertainty.filter(|_| self.usual_error > 0.0) else { return 1.0 };
        let shifted = |points| self.of(mover, value.shifted(points));
        let in_points = (shifted(error.points) - shifted(-error.points)) / 2.0;
        let in_odds = if self.goal == Goal::Win { error.winloss } else { 0.0 };
        self.usual_error / (in_odds + in_points + self.usual_error / MOST_WEIGHT)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_sides_gain_is_the_others_loss_and_a_point_is_always_worth_something() {
        for goal in [Goal::Win, Goal::Points] {
            let utility =
                Utility::new(goal, 81, Colour::White, Value::counted(9.0), &Tuning::USUAL);
            for lead in [-80.0, -9.5, 0.5, 30.0] {
                let of = |colour, lead| utility.of(colour, Value::counted(lead));
                assert!((of(Colour::Black, lead) + of(Colour::White, -lead)).abs() < 1e-6);
                assert!(of(Colour::Black, lead + 1.0) > of(Colour::Black, lead), "{goal:?} {lead}");
            }
        }
    }
}
