//! A teaching game: the teacher gives a lead back little by little, by moves that are merely slack.
//!
//! A search for the win hardly reads a second-best move. So each natural move, which is one that the
//! priors like, gets a short search of its own.

use super::player::{Decision, Player};
use crate::game::{Action, Known};
use crate::search::{Candidate, Limits, Report, Restriction};
use std::time::Instant;

/// The lead that the teacher aims for, and the one above which it gives any back.
const AIM: f32 = 0.5;
const COMFORTABLE: f32 = 2.0;
/// The most moves that are weighed, and the least prior of each.
const NATURAL: usize = 10;
const LEAST_PRIOR: f32 = 0.01;
/// The most points that one move gives away. More would be a group, or an unanswered threat.
const LARGEST_GIFT: f32 = 6.0;

/// Replaces the `best` decision, if that leads comfortably, by the natural move that leads least.
pub(super) fn ease(
    best: Decision,
    player: &mut dyn Player,
    known: &Known,
    limits: &Limits,
) -> Decision {
    let (start, lead) = (Instant::now(), best.report.candidates[0].score);
    let Some(first) = best.action.filter(|action| action.point().is_some()) else { return best };
    if lead <= COMFORTABLE || !limits.restrictions.is_empty() {
        return best;
    }
    let mut natural = player.policy(known);
    let policy = natural.clone();
    natural.retain(|&(action, prior)| {
        action != first && action.point().is_some() && prior >= LEAST_PRIOR
    });
    natural.sort_by(|one, other| other.1.total_cmp(&one.1));
    natural.truncate(NATURAL);
    if natural.is_empty() {
        return best;
    }
    let each = Limits { report_every: None, ..limits.share(1, natural.len() as u32 + 1) };
    let read = |action: Action| {
        let only = Restriction { seat: known.seat(), actions: vec![action], allow: true, depth: 1 };
        let limits = Limits { restrictions: vec![only], ..each.clone() };
        let prior = policy.iter().find(|choice| choice.0 == action).map_or(0.0, |choice| choice.1);
        Candidate { prior, ..player.analyse(known, &limits, &mut |_| {}).candidates.swap_remove(0) }
    };
    let has_time = |_: &Action| limits.time.is_none_or(|time| start.elapsed() < time.usual);
    // The best move is read again, so that all are compared by searches of one size.
    let actions = [first].into_iter().chain(natural.iter().map(|choice| choice.0));
    let choices: Vec<Candidate> = actions.take_while(has_time).map(read).collect();
    let Some(chosen) = closest(&choices).filter(|chosen| chosen.action != first) else {
        return best;
    };
    let others = best.report.candidates.iter().filter(|other| other.action != chosen.action);
    let candidates = [chosen].into_iter().chain(others).cloned().collect();
    let elapsed = best.report.elapsed + start.elapsed();
    Decision { action: Some(chosen.action), report: Report { candidates, elapsed, ..best.report } }
}

/// The choice that comes nearest to the aim, without giving much away beside the first, or the game.
fn closest(choices: &[Candidate]) -> Option<&Candidate> {
    let least = (choices.first()?.score - LARGEST_GIFT).max(AIM);
    let sound = choices.iter().filter(|choice| choice.score >= least);
    sound.min_by(|one, other| one.score.total_cmp(&other.score))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(scores: &[f32]) -> Option<f32> {
        let choice = |&score: &f32| Candidate::new(Action::PASS, 9, 0.9, score);
        closest(&Vec::from_iter(scores.iter().map(choice))).map(|choice| choice.score)
    }

    #[test]
    fn a_gift_is_never_large_and_never_the_game() {
        assert_eq!(chosen(&[30.0, 29.0, 25.0, 1.0]), Some(25.0));
        assert_eq!(chosen(&[4.0, 1.5, -0.5]), Some(1.5));
        assert_eq!(chosen(&[-1.0, -2.0]), None);
    }
}
