//! One score for each position, such that each step between two is what that move lost.
//!
//! The searches of a game do not quite agree, and the later know more. So the curve is drawn from
//! the end backwards. A move is charged what it seemed to lose, as far as that keeps the curve near
//! the searches' own scores, and a clear loss stays within its range. So noise is not summed, and a
//! turn of the game that the searches saw too late falls on a move that came before it.

use super::judge::Stage;
use super::weighing::Weighing;
use crate::board::BlackLead;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Step {
    pub before: BlackLead,
    pub after: BlackLead,
    pub lost: f32,
}

/// `is_followed` says whether the next move starts where one ends. `band` is how far from the
/// searches' scores the curve may stray, in points.
pub(super) fn steps(
    weighings: &[Weighing],
    is_followed: impl Fn(usize) -> bool,
    band: f32,
) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::with_capacity(weighings.len());
    for (index, weighing) in weighings.iter().enumerate().rev() {
        let later = steps.last().filter(|_| is_followed(index) && !weighing.is_exact());
        let (after, colour) = (later.map_or(weighing.after, |it| it.before), weighing.colour);
        let gap = weighing.before.over(after, colour);
        let is_weighed = weighing.stage > Stage::GLANCE || weighing.is_exact();
        let lost = if is_weighed { weighing.loss } else { 0.0 }.clamp(gap - band, gap + band);
        let is_clear = weighing.least_loss() > 0.0 || weighing.is_exact();
        let most = if is_clear { weighing.loss + weighing.doubt } else { f32::INFINITY };
        let lost = lost.clamp(weighing.least_loss(), most);
        steps.push(Step { before: after.giving(colour, lost), after, lost });
    }
    steps.reverse();
    steps
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Colour;

    /// What each move loses, where glances find these scores and no better move.
    fn losses(scores: &[f32]) -> Vec<f32> {
        let glance = |(pair, &colour): (&[f32], &Colour)| Weighing {
            colour,
            before: BlackLead(pair[0]),
            after: BlackLead(pair[1]),
            loss: 0.0,
            doubt: 2.0,
            better: Vec::new(),
            stage: Stage::GLANCE,
        };
        let weighings: Vec<_> =
            scores.windows(2).zip(Colour::BOTH.iter().cycle()).map(glance).collect();
        let steps = steps(&weighings, |_| true, 1.0);
        assert!(steps.windows(2).all(|pair| pair[0].after == pair[1].before));
        steps.iter().map(|step| step.lost).collect()
    }

    #[test]
    fn noise_is_charged_to_nobody() {
        assert_eq!(losses(&[0.5, -0.5, 0.75, -0.25, 0.5, 0.0]), [0.0; 5]);
    }

    #[test]
    fn a_surprising_move_is_charged_to_the_one_that_allowed_it() {
        assert_eq!(losses(&[0.0, 0.0, -20.0, -20.0]), [19.0, 0.0, 0.0]);
    }
}
