//! The order in which a search tries moves, and how it learns that order from its refutations.

use super::{Level, Worker};
use crate::game::Action;
use crate::solve::Problem;

/// The highest rank that a quiet move gets from its history.
pub const HISTORY_LIMIT: i32 = 1 << 14;

impl<P: Problem> Worker<'_, P> {
    /// Orders the hint first, then gains, killers, quiet moves by their history, and losses.
    pub(super) fn rank_moves(&mut self, state: &P::State, hint: Option<Action>) {
        let (problem, ply) = (self.shared.problem, self.ply());
        let (Level { moves, ranks, killers, .. }, side) =
            (&mut self.levels[ply], problem.side(state));
        ranks.clear();
        ranks.extend(moves.iter().map(|&mv| {
            let action = problem.action(mv);
            match problem.gain(state, mv) {
                _ if Some(action) == hint => i32::MAX,
                Some(gain @ 0..) => LOUD + gain,
                Some(loss) => loss - HISTORY_LIMIT / 4,
                None if killers[0] == Some(mv) => HISTORY_LIMIT + 2,
                None if killers[1] == Some(mv) => HISTORY_LIMIT + 1,
                None => self.history[usize::from(action.0)][side].into(),
            }
        }));
    }

    /// Credits the move at `index` with a refutation, and debits those tried before it.
    pub(super) fn learn(&mut self, state: &P::State, index: usize, depth: i32) {
        let (problem, ply) = (self.shared.problem, self.ply());
        let Level { moves, killers, .. } = &mut self.levels[ply];
        if problem.gain(state, moves[index]).is_some() {
            return;
        }
        if killers[0] != Some(moves[index]) {
            *killers = [Some(moves[index]), killers[0]];
        }
        let weight = (32 * depth * depth).min(HISTORY_LIMIT / 8);
        for (place, &mv) in moves[..=index].iter().enumerate() {
            let score = &mut self.history[usize::from(problem.action(mv).0)][problem.side(state)];
            let change = if place == index { weight } else { -weight };
            *score += (change - i32::from(*score) * weight / HISTORY_LIMIT) as i16;
        }
    }
}

/// The rank of a loud move that gains nothing.
pub const LOUD: i32 = 2 * HISTORY_LIMIT;

impl<M: Copy> Level<M> {
    /// Brings the best of the moves from `index` on to `index`. Most nodes need only their first few.
    pub(super) fn pick(&mut self, index: usize) -> (M, i32) {
        let best =
            (index..self.ranks.len()).rev().max_by_key(|&at| self.ranks[at]).unwrap_or(index);
        self.moves.swap(index, best);
        self.ranks.swap(index, best);
        (self.moves[index], self.ranks[index])
    }
}

/// How much less deep a dull move is searched, when `index` others came before it.
pub fn reduction(depth: i32, index: usize, is_principal: bool) -> i32 {
    let log = |number: u32| (number * number).ilog2() as i32;
    let plies = (8 + log(depth as u32) * log(index as u32)) / 18 - i32::from(is_principal);
    plies.min(depth - 2).max(0)
}
