//! The temperature of a whole board at any stage: what a move gains where nothing is urgent.
//!
//! With Black to move the expected score is about `mean + t/2`, and with White `mean - t/2`, so `t`
//! is their difference: the cost of passing, which some nets give directly. That cost leaps while
//! a threat is waiting for its answer, so the ambient temperature is a low quantile of it along a
//! line of play. It is always an [estimate](super::Certainty::Estimated), in territory points
//! whatever the game's rules.

use crate::board::{ByColour, Colour, Point, Position};
use crate::eval::go::{GoEvaluator, GoSearch, Setup, VariantRules};
use crate::game::Action;
use crate::go::{Go, Rules};
use crate::search::Limits;
use std::time::Instant;

/// The positions along the expected line from which one board's temperature is taken.
const LINE: usize = 7;
/// The positions on either side from which a game's temperature at one move is taken.
const WINDOW: usize = 7;
/// The search for each score, where one evaluation is only a playout.
const PLAYOUTS: u64 = 400;

/// The ambient temperature of a game's position. Past the `deadline` it looks no further ahead.
pub fn temperature(evaluator: &GoEvaluator, go: &Go, deadline: Option<Instant>) -> f32 {
    let (mut line, mut gauge) = (go.clone(), Gauge::new(evaluator, go));
    let mut costs = Vec::new();
    for _ in 0..LINE {
        let (mover, (cost, moves)) = (line.to_move(), gauge.read(line.position(), line.to_move()));
        costs.push(cost);
        if deadline.is_some_and(|deadline| Instant::now() > deadline) {
            break;
        }
        let is_legal = |point: Point| line.objection(mover, point).is_none();
        let choice = moves.iter().find(|choice| choice.is_none_or(is_legal));
        let Some(&Some(point)) = choice else { break };
        line.play(mover, Some(point)).expect("the move is legal");
        gauge.leads[!mover] = gauge.leads[mover];
        gauge.leads[mover] += mover.sign() as f32 * cost;
    }
    quiet(&costs)
}

/// What it would cost to hand over the turn in a game's position, with any threat left unanswered.
pub fn cost_of_passing(evaluator: &GoEvaluator, go: &Go) -> f32 {
    Gauge::new(evaluator, go).read(go.position(), go.to_move()).0
}

/// The ambient temperature at each position of a game, from each one's [`cost_of_passing`].
pub fn curve(costs: &[f32]) -> Vec<f32> {
    fn around(values: &[f32], at: usize, reach: usize) -> &[f32] {
        &values[at.saturating_sub(reach)..values.len().min(at + reach + 1)]
    }
    let steps: Vec<f32> = (0..costs.len()).map(|at| quiet(around(costs, at, WINDOW))).collect();
    let mean = |values: &[f32]| values.iter().sum::<f32>() / values.len() as f32;
    (0..costs.len()).map(|at| mean(around(&steps, at, 2))).collect()
}

/// The cost of passing in the quiet ones of some positions, which are taken to be over a third.
fn quiet(costs: &[f32]) -> f32 {
    let mut sorted = costs.to_vec();
    sorted.sort_by(f32::total_cmp);
    sorted[sorted.len() / 3]
}

struct Gauge<'a> {
    evaluator: &'a GoEvaluator,
    /// Black's lead in area less stones, with each colour to move, as last found or guessed. As the
    /// komi of the next reading it saves a net the search for an even one.
    leads: ByColour<f32>,
}

impl<'a> Gauge<'a> {
    fn new(evaluator: &'a GoEvaluator, go: &Go) -> Self {
        let taken = go.prisoners(Colour::Black) as f32 - go.prisoners(Colour::White) as f32;
        Self { evaluator, leads: ByColour([go.komi as f32 - taken; 2]) }
    }

    /// The cost of passing, and the mover's moves, the likeliest first.
    fn read(&mut self, position: &Position, mover: Colour) -> (f32, Vec<Option<Point>>) {
        let mut judge = |colour: Colour| {
            let komi = self.leads[colour].floor() + 0.5;
            // Neither side is shown the last moves, so that both readings share any bias.
            let go = Go::from_position(*position, colour, Rules::JAPANESE, komi.into());
            let setup =
                Setup::new(go, VariantRules { for_points: true, ..VariantRules::default() });
            let (lead, actions, turn) = self.judge(&setup);
            self.leads[colour] = lead + komi;
            (lead + komi, actions, turn)
        };
        let (lead, actions, worth) = judge(mover);
        let cost = worth.unwrap_or_else(|| mover.sign() as f32 * (lead - judge(!mover).0));
        (cost.max(0.0), actions.into_iter().map(Action::point).collect())
    }

    /// Black's lead, the mover's actions in order, and the worth of the turn if a net gives it.
    fn judge(&self, setup: &Setup) -> (f32, Vec<Action>, Option<f32>) {
        let sign = setup.go.to_move().sign() as f32;
        let Some(glance) = self.evaluator.glance(setup) else {
            let limits = Limits { playouts: Some(PLAYOUTS), ..Limits::default() };
            let mut search = GoSearch::new(self.evaluator.clone(), 1, 0, 0);
            let choices = search.run(setup, &(), &limits, &mut |_| {}).candidates;
            return (sign * choices[0].score, choices.iter().map(|it| it.action).collect(), None);
        };
        let mut options = self.evaluator.policy(setup);
        options.sort_by(|a, b| b.1.total_cmp(&a.1));
        (sign * glance.lead, options.into_iter().map(|option| option.0).collect(), glance.turn)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_forcing_exchange_leaves_the_curve_alone() {
        let mut costs = [6.0; 30];
        for threat in [10, 12, 14, 16, 17, 18] {
            costs[threat] = 40.0;
        }
        assert_eq!(curve(&costs), [6.0; 30]);
    }

    #[test]
    fn the_curve_follows_a_board_that_cools() {
        let costs: Vec<f32> = (0..100).rev().map(|left| left as f32 / 10.0).collect();
        assert!(curve(&costs).iter().zip(&costs).all(|(found, cost)| (found - cost).abs() < 0.7));
        assert!(curve(&[]).is_empty());
    }
}
