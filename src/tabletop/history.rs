//! The endings that depend on the past: repetition, perpetual check and the move limit.

use super::position::{Outcome, Phase, Position, Side};
use super::rules::Rules;

/// What is remembered of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trace {
    identity: u64,
    mover: Side,
    /// Whether the mover stood in check.
    pub checked: bool,
}

impl Rules {
    pub(super) const NO_LIMIT: u16 = u16::MAX;

    #[inline]
    pub(crate) fn trace(&self, position: &Position) -> Trace {
        let checked = self.in_check(position, position.mover);
        Trace { identity: position.identity(), mover: position.mover, checked }
    }

    /// The outcome of a repetition, if the position that `history` ends with has now arisen three
    /// times; or twice, with its first time at `settled` or later.
    #[inline]
    pub(crate) fn repeated(
        &self,
        position: &Position,
        history: &[Trace],
        settled: usize,
    ) -> Option<Outcome> {
        let (now, past) = history.split_last()?;
        let oldest = past.len().saturating_sub(position.quiet.into());
        let mut times = (oldest..past.len()).rev().filter(|&at| past[at].identity == now.identity);
        let first =
            times.next().and_then(|at| if at >= settled { Some(at) } else { times.next() })?;
        let cycle = &history[first + 1..];
        let hounded = |side| cycle.iter().filter(|ply| ply.mover == side).all(|ply| ply.checked);
        Some(match Side::BOTH.map(|side| self.perpetual_check_loses && hounded(side)) {
            [true, false] => Outcome::Win(Side::First),
            [false, true] => Outcome::Win(Side::Second),
            _ => self.undecided(),
        })
    }

    /// The outcome of the move limit, if it is reached. A declared move still gets its roll.
    #[inline]
    pub(crate) fn timed_out(&self, position: &Position) -> Option<Outcome> {
        let reached = position.quiet >= self.limit
            && self.limit != Self::NO_LIMIT
            && position.phase == Phase::Move;
        reached.then(|| self.undecided())
    }

    fn undecided(&self) -> Outcome {
        if self.draws_count { Outcome::Count } else { Outcome::Draw }
    }
}
