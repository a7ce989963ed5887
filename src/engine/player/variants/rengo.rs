//! A rengo seat. It plays Go from whatever position its partners leave, and shares no search with them.

use super::as_inner_does;
use crate::engine::player::go::GoPlayer;
use crate::engine::player::{Decision, EndPolicy, Player};
use crate::game::{Known, Seat};
use crate::search::{Limits, Report};

pub struct Partner {
    inner: GoPlayer,
    /// The seat whose thoughts the tree holds.
    thinker: Option<Seat>,
}

impl Partner {
    pub fn new(inner: GoPlayer) -> Self {
        Self { inner, thinker: None }
    }

    fn as_seat(&mut self, known: &Known) -> &mut GoPlayer {
        if self.thinker.replace(known.seat()) != Some(known.seat()) {
            self.inner.forget();
        }
        &mut self.inner
    }
}

impl Player for Partner {
    as_inner_does!();

    fn decide(
        &mut self,
        known: &Known,
        limits: &Limits,
        end_policy: EndPolicy,
        progress: &mut dyn FnMut(&Report),
    ) -> Decision {
        self.as_seat(known).decide(known, limits, end_policy, progress)
    }

    fn analyse(
        &mut self,
        known: &Known,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        self.as_seat(known).analyse(known, limits, progress)
    }
}
