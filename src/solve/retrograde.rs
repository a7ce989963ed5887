//! Solves a small game outright: lists every state that play can reach, and works back from the ends.

use super::{Problem, Verdict};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// The value of each state of a game, with endless play counting as a draw.
#[derive(Debug)]
pub struct Solution {
    numbers: FxHashMap<u64, u32>,
    /// By number: the verdict for the mover, and the plies to the end of a won or lost game.
    values: Vec<(Verdict, u16)>,
}

struct Node {
    side: u8,
    /// The moves that are not yet known to lose.
    open: u32,
}

impl Solution {
    /// Solves the game from `start`. None if it has chance, or more than `most` states, or if
    /// `give_up` said so on the way.
    pub fn new<P: Problem>(
        problem: &P,
        start: &P::State,
        most: usize,
        give_up: &mut dyn FnMut() -> bool,
    ) -> Option<Self> {
        let mut numbers = FxHashMap::from_iter([(problem.key(start), 0)]);
        let (mut nodes, mut values, mut moves) = (Vec::new(), Vec::new(), Vec::new());
        // Each move, as the numbers of the states after and before it.
        let mut edges: Vec<(u32, u32)> = Vec::new();
        let mut waiting = VecDeque::from([start.clone()]);
        while let Some(state) = waiting.pop_front() {
            if problem.is_chance(&state)
                || numbers.len() > most
                || nodes.len() % 256 == 0 && give_up()
            {
                return None;
            }
            problem.moves(&state, &mut moves);
            for &mv in &moves {
                let (next, fresh) = (problem.after(&state, mv), numbers.len() as u32);
                let number = *numbers.entry(problem.key(&next)).or_insert(fresh);
                if number == fresh {
                    waiting.push_back(next);
                }
                edges.push((number, nodes.len() as u32));
            }
            let end = || problem.verdict(&state).unwrap_or_else(|| problem.when_stuck(&state));
            values.push((if moves.is_empty() { end() } else { Verdict::Draw }, 0u16));
            nodes.push(Node { side: problem.side(&state) as u8, open: moves.len() as u32 });
        }
        edges.sort_unstable();
        // Nearest the end first, so that a win is as short as can be and a loss as long.
        let mut settled: VecDeque<_> =
            (0..values.len()).filter(|&at| values[at].0 != Verdict::Draw).collect();
        while let Some(after) = settled.pop_front() {
            let (verdict, plies) = values[after];
            let first = edges.partition_point(|edge| (edge.0 as usize) < after);
            for &(_, before) in edges[first..].iter().take_while(|edge| edge.0 as usize == after) {
                let before = before as usize;
                let wins = (verdict == Verdict::Win) == (nodes[before].side == nodes[after].side);
                nodes[before].open -= 1;
                if values[before].0 == Verdict::Draw && (wins || nodes[before].open == 0) {
                    values[before] =
                        (if wins { Verdict::Win } else { Verdict::Loss }, plies.saturating_add(1));
                    settled.push_back(before);
                }
            }
        }
        Some(Self { numbers, values })
    }

    /// The number of states.
    #[cfg(feature = "internals")]
    pub fn states(&self) -> usize {
        self.values.len()
    }

    /// The verdict of a state for its mover, and the plies to the end unless it is a draw.
    pub fn value<P: Problem>(&self, problem: &P, state: &P::State) -> Option<(Verdict, u16)> {
        Some(self.values[*self.numbers.get(&problem.key(state))? as usize])
    }

    /// The moves that keep the value of a state: the fastest wins, all draws, or the slowest losses.
    pub fn best_moves<P: Problem>(&self, problem: &P, state: &P::State) -> Option<Vec<P::Move>> {
        let (verdict, plies) = self.value(problem, state)?;
        let mut moves = Vec::new();
        problem.moves(state, &mut moves);
        moves.retain(|&mv| {
            let next = problem.after(state, mv);
            let sign = if problem.side(&next) == problem.side(state) { 1 } else { -1 };
            self.value(problem, &next).is_some_and(|(then, left)| {
                then as i32 * sign == verdict as i32
                    && (verdict == Verdict::Draw || left < plies && plies - left == 1)
            })
        });
        Some(moves)
    }
}
