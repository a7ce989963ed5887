//! The board games as a [`Problem`].

use super::{Problem, Verdict};
use crate::game::Action;
use crate::tabletop::{Move, Outcome, Position, Rules, Trace, Wanted};

fn for_mover(rules: &Rules, position: &Position, outcome: Outcome) -> Verdict {
    match rules.winner(position, outcome) {
        None => Verdict::Draw,
        Some(side) if side == position.mover() => Verdict::Win,
        Some(_) => Verdict::Loss,
    }
}

impl Problem for Rules {
    type State = Position;
    type Move = Move;
    type Trace = Trace;

    fn key(&self, position: &Position) -> u64 {
        position.key() ^ self.clock_key(position)
    }

    fn side(&self, position: &Position) -> usize {
        position.mover().index()
    }

    fn is_chance(&self, position: &Position) -> bool {
        position.awaits_roll()
    }

    fn moves(&self, position: &Position, list: &mut Vec<Move>) {
        self.legal_moves(position, Wanted::All, list);
    }

    fn loud_moves(&self, position: &Position, list: &mut Vec<Move>) {
        Rules::loud_moves(self, position, list);
    }

    fn after(&self, position: &Position, mv: Move) -> Position {
        Rules::after(self, position, mv)
    }

    fn action(&self, mv: Move) -> Action {
        Rules::action(self, mv)
    }

    fn verdict(&self, position: &Position) -> Option<Verdict> {
        position.outcome().map(|outcome| for_mover(self, position, outcome))
    }

    fn when_stuck(&self, position: &Position) -> Verdict {
        for_mover(self, position, Rules::when_stuck(self, position))
    }

    fn trace(&self, position: &Position) -> Trace {
        Rules::trace(self, position)
    }

    fn is_threatened(&self, trace: Trace) -> bool {
        trace.checked
    }

    fn by_history(&self, position: &Position, history: &[Trace], root: usize) -> Option<Verdict> {
        // Having no move comes before the limit.
        let timed_out =
            || self.timed_out(position).filter(|_| !self.all_moves(position).is_empty());
        let outcome = self.repeated(position, history, root).map(|end| end.0).or_else(timed_out)?;
        Some(for_mover(self, position, outcome))
    }

    fn evaluate(&self, position: &Position) -> i32 {
        Rules::evaluate(self, position)
    }

    fn gain(&self, position: &Position, mv: Move) -> Option<i32> {
        Rules::gain(self, position, mv)
    }

    fn is_steady(&self) -> bool {
        self.is_chess_like()
    }

    fn skipped(&self, position: &Position) -> Option<Position> {
        Rules::skipped(self, position)
    }
}
