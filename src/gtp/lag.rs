//! Learning the lag to a server, from what its clock charges beyond the engine's own.

use std::time::Duration;

use crate::engine::clock::{Clock, TimeControl};
use crate::game::Seat;

/// The most lag that is learnt.
const MOST: Duration = Duration::from_secs(3);
/// A clock that falls short by more than this has been set anew.
const JUMP: Duration = Duration::from_secs(6);
/// What a lost period of byo-yomi adds, as it does not say by how much it was missed.
const STEP: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct LagWatch {
    /// The clock of the seat that has just moved, by the engine's reckoning.
    expected: Option<(Seat, Clock)>,
    /// How far the server's fell short of it after the move before.
    shortfall: Duration,
}

impl LagWatch {
    pub fn moved(&mut self, seat: Seat, clock: Clock) {
        self.expected = Some((seat, clock));
    }

    /// The lag to allow for in place of `lag`, now that the server has given a seat's clock.
    pub fn told(&mut self, seat: Seat, told: Clock, lag: Duration) -> Duration {
        let Some((_, expected)) = self.expected.take_if(|own| own.0 == seat) else { return lag };
        let ((due, due_count), (left, count)) = (expected.left(), told.left());
        let more = if count > 0 && matches!(told.control(), TimeControl::ByoYomi { .. }) {
            if count + 1 == due_count { STEP } else { Duration::ZERO }
        } else {
            let shortfall = Some(due.saturating_sub(left));
            let shortfall = shortfall.filter(|&time| count == due_count && time < JUMP);
            // One late move proves nothing. Of two in a row, rounding to seconds explains half of one.
            let earlier = std::mem::replace(&mut self.shortfall, shortfall.unwrap_or_default());
            let rounding = if left.subsec_nanos() == 0 { STEP / 2 } else { Duration::ZERO };
            earlier.min(self.shortfall).saturating_sub(rounding)
        };
        self.shortfall = self.shortfall.saturating_sub(more);
        lag.max((lag + more).min(MOST))
    }
}
