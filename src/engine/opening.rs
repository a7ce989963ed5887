//! Varying the opening of Go. A net's search has no chance in it, and would play one game for ever.
//!
//! The choice is among moves that the search has read well and cannot tell from its best, and among
//! the mirror images of those on a board that is symmetric, which cost nothing at all.

use super::player::Decision;
use crate::eval::go::Mirror;
use crate::game::{Action, Known};
use crate::go::Go;
use crate::random::Random;
use crate::search::Candidate;

/// The opening is over once one point in so many has had a stone: 8 on 9×9, and 36 on 19×19.
const POINTS_PER_MOVE: usize = 10;
/// A rival needs this share of the best move's visits, and two at least.
const LEAST_VISITS: f32 = 0.25;
/// The most that it may be behind, in points and in the chance of winning.
const POINTS_BEHIND: f32 = 0.4;
const ODDS_BEHIND: f32 = 0.03;

/// In the opening, changes `decision` at random to one that is as good.
pub(super) fn vary(decision: &mut Decision, known: &Known, random: &mut Random) {
    let Some(go) = known.game().part::<Go>() else { return };
    let stones = go.moves().iter().filter(|turn| turn.point.is_some()).count();
    let is_early = POINTS_PER_MOVE * stones.max(go.position().occupied().len()) <= go.size().area();
    let report = &mut decision.report;
    let is_stone = decision.action.and_then(Action::point).is_some();
    if !is_early || !is_stone || report.proven_win.is_some() {
        return;
    }
    let best = &report.candidates[0];
    let weights = report.candidates.iter().enumerate().map(|(rank, choice)| {
        if rank == 0 || is_level(choice, best) { choice.visits.max(1) as f32 } else { 0.0 }
    });
    let chosen = random.weighted(weights);
    report.promote(chosen);

    let (action, legal) = (report.candidates[0].action, known.game().actions(known.seat()));
    let is_legal = |mirror: &Mirror| legal.contains(&mirror.action(action));
    let mirrors: Vec<Mirror> = Mirror::keeping(go.position()).filter(is_legal).collect();
    *report = mirrors[random.below(mirrors.len())].report(report);
    decision.action = Some(report.candidates[0].action);
}

fn is_level(choice: &Candidate, best: &Candidate) -> bool {
    choice.action.point().is_some()
        && choice.image_of.is_none()
        && choice.visits as f32 >= (LEAST_VISITS * best.visits as f32).max(2.0)
        && choice.score >= best.score - POINTS_BEHIND
        && choice.winrate >= best.winrate - ODDS_BEHIND
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Colour, Point, Size};
    use crate::go::Rules;
    use crate::search::Report;
    use std::collections::BTreeSet;

    /// All that is played in 200 tries, after `moves`, given each choice's visits and score.
    fn played(moves: &str, choices: &[(&str, u64, f32)]) -> String {
        let mut go = Go::new(Size::square(9), Rules::CHINESE, 7.5);
        for vertex in moves.split_whitespace() {
            go.play(go.to_move(), vertex.parse().ok()).unwrap();
        }
        let candidates = choices.iter().map(|&(vertex, visits, score)| {
            Candidate::new(vertex.parse::<Point>().unwrap().into(), visits, 0.5, score)
        });
        let report = Report { candidates: candidates.collect(), ..Report::default() };
        let (known, mut random) = (Known::new(&go, Colour::Black.into()), Random::new(1));
        let tries = (0..200).map(|_| {
            let action = Some(report.candidates[0].action);
            let mut decision = Decision { action, report: report.clone() };
            vary(&mut decision, &known, &mut random);
            decision.action.and_then(Action::point).unwrap().to_string()
        });
        Vec::from_iter(tries.collect::<BTreeSet<_>>()).join(" ")
    }

    #[test]
    fn a_move_gives_way_to_its_images_on_a_symmetric_board() {
        assert_eq!(played("", &[("D5", 90, 0.0)]), "D5 E4 E6 F5");
        assert_eq!(played("E5 E3", &[("C4", 90, 0.0)]), "C4 G4");
    }

    #[test]
    fn a_rival_must_be_well_read_and_level_and_the_game_young() {
        let choices = [("C4", 90, 1.0), ("G4", 60, 0.2), ("C6", 40, 0.9), ("G6", 5, 3.0)];
        assert_eq!(played("E5 D3", &choices), "C4 C6");
        assert_eq!(played("E5 D3 A1 A2 A3 A4 A5 A6 A7 A8", &choices), "C4");
    }
}
