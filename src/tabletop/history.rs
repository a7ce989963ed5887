//! The endings that depend on the past: repetition, perpetual check and chase, the move limit and
//! a deadline.

use super::cells::Cells;
use super::position::{Outcome, Phase, Position, Side};
use super::rules::Rules;
use crate::random::scatter;

/// What is remembered of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trace {
    identity: u64,
    pub(super) occupied: Cells,
    pub(super) mover: Side,
    /// Whether the mover stood in check.
    pub checked: bool,
}

impl Rules {
    pub(super) const NO_LIMIT: u16 = u16::MAX;

    #[inline]
    pub(crate) fn trace(&self, position: &Position) -> Trace {
        let checked = self.in_check(position, position.mover);
        Trace {
            identity: position.identity() ^ self.clock_key(position),
            occupied: position.occupied(),
            mover: position.mover,
            checked,
        }
    }

    /// The outcome of a repetition and its cause, if the position that `history` ends with has now arisen three
    /// times; or twice, with its first time at `settled` or later.
    #[inline]
    pub(crate) fn repeated(
        &self,
        position: &Position,
        history: &[Trace],
        settled: usize,
    ) -> Option<(Outcome, &'static str)> {
        let (now, past) = history.split_last()?;
        let oldest = past.len().saturating_sub(position.quiet.into());
        let mut times = (oldest..past.len()).rev().filter(|&at| past[at].identity == now.identity);
        let first =
            times.next().and_then(|at| if at >= settled { Some(at) } else { times.next() })?;
        Some(self.ruling(position, &history[first..]))
    }

    /// Whoever alone is checked throughout `cycle` wins, or else whoever alone is chased.
    fn ruling(&self, position: &Position, cycle: &[Trace]) -> (Outcome, &'static str) {
        let checked = |side| cycle.iter().filter(|ply| ply.mover == side).all(|ply| ply.checked);
        let checked = Side::BOTH.map(|side| self.perpetual_check_loses && checked(side));
        let has_chases = self.perpetual_chase_loses && self.royal.is_some_and(|royal| royal.check);
        let (hounded, cause) = match checked {
            [false, false] if has_chases => {
                (self.chased_throughout(position, cycle), "perpetual chase")
            }
            _ => (checked, "perpetual check"),
        };
        match hounded {
            [true, false] => (Outcome::Win(Side::First), cause),
            [false, true] => (Outcome::Win(Side::Second), cause),
            _ => (self.undecided(), "repetition"),
        }
    }

    /// The outcome of the move limit, if it is reached. A declared move still gets its roll.
    #[inline]
    pub(crate) fn timed_out(&self, position: &Position) -> Option<Outcome> {
        let reached = position.quiet >= self.limit
            && self.limit != Self::NO_LIMIT
            && position.phase == Phase::Move;
        reached.then(|| self.undecided())
    }

    #[inline]
    pub(super) fn is_overdue(&self, position: &Position) -> bool {
        self.deadline.is_some_and(|deadline| position.quiet >= deadline)
    }

    /// Under a deadline the plies spent are part of a position, so none arises twice.
    #[inline]
    pub(crate) fn clock_key(&self, position: &Position) -> u64 {
        self.deadline.map_or(0, |_| scatter(position.quiet.into()))
    }

    fn undecided(&self) -> Outcome {
        if self.draws_count { Outcome::Count } else { Outcome::Draw }
    }
}
