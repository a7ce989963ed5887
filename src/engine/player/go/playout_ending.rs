//! What an [`Ending`] needs more where playouts judge. Their priors come from games that stop before
//! the first pass, and they fear for stones and territory that are safe.

use super::ending::{Ending, Kind};
use crate::eval::go::Setup;
use crate::game::Action;
use crate::search::{Candidate, Report};

/// The most busy moves beside which a pass is searched: in an open game, and near its end.
const FEW_MOVES: [usize; 2] = [4, 12];
/// On a finished board a pass is safe with this win rate, if it seems to lose no more than these points.
const SAFE: (f32, f32) = (0.75, 4.0);

/// Reweighs the root's options, so that each kind of choice gets the visits to be judged.
pub fn steer(ending: &Ending, options: &mut Vec<(Action, f32)>) {
    let is_early = ending.busy.len() > FEW_MOVES[usize::from(ending.counted.is_some())];
    if (is_early || ending.must_capture) && options.iter().any(|option| option.0 != Action::PASS) {
        options.retain(|option| option.0 != Action::PASS);
    }
    if ending.counted.is_none() {
        return;
    }
    let mut totals = [0.0; 3];
    options.iter().for_each(|&(action, weight)| totals[ending.kind(action) as usize] += weight);
    let ([busy, _, idle], all) = (totals, totals.iter().sum::<f32>());
    for (action, weight) in options {
        let kind = ending.kind(*action);
        let share = match kind {
            Kind::Busy => 0.2 + busy / all,
            Kind::Pass => 0.15,
            // An idle move that answers a threat keeps most of its due.
            Kind::Idle => 0.02 + 0.5 * idle / all,
        };
        *weight *= share / totals[kind as usize];
    }
}

/// Which of the report's candidates to play.
pub fn choose(ending: &Ending, setup: &Setup, report: &Report) -> usize {
    if let Some(coupons) = &setup.variant.coupons {
        let has_stack = !coupons.left.is_empty();
        return if has_stack {
            stack_or_board(coupons.take, report)
        } else {
            ending.choose(report)
        };
    }
    // Nothing is left to gain, so a defence is made only if passing would cost much.
    let is_safe = |&pass: &usize| {
        let (passing, best) = (&report.candidates[pass], &report.candidates[0]);
        ending.counted > Some(0.0)
            && passing.winrate > SAFE.0
            && passing.score >= best.score - SAFE.1
    };
    ending.final_pass(report).filter(is_safe).unwrap_or_else(|| ending.choose(report))
}

/// The coupon or the best move, whichever scores more. Visits would favour the coupon, as the
/// board's are spread over many moves. Where none of those has enough, they are judged together.
fn stack_or_board(take: Action, report: &Report) -> usize {
    let is_coupon = |choice: &Candidate| choice.action == take;
    let best = &report.candidates[0];
    let is_rival = |choice: &Candidate| is_coupon(choice) != is_coupon(best);
    let (mut visits, mut points) = (0, 0.0);
    for rival in report.candidates.iter().filter(|choice| is_rival(choice)) {
        visits += rival.visits;
        points += rival.score * rival.visits as f32;
        if visits >= (best.visits / 4).max(4) {
            let is_better = points / visits as f32 > best.score;
            return report.candidates.iter().position(is_rival).filter(|_| is_better).unwrap_or(0);
        }
    }
    0
}
