//! The yardstick for a variant's own player: plain Go's search, held to the variant's legal moves.

use super::as_inner_does;
use crate::engine::player::go::GoPlayer;
use crate::engine::player::{Decision, EndPolicy, Player, Resources};
use crate::eval::go::VariantRules;
use crate::game::Known;
use crate::net::Net;
use crate::search::{Limits, Report};
use std::sync::Arc;

pub struct AsGo {
    inner: GoPlayer,
}

impl AsGo {
    /// For a game with a [`Go`](crate::go::Go) as its base.
    pub fn new(resources: Resources, net: Option<&Arc<Net>>) -> Self {
        let (resources, evaluator) = resources.shared_with(net);
        Self { inner: GoPlayer::new(resources, evaluator, |_| VariantRules::default()) }
    }
}

impl Player for AsGo {
    as_inner_does!();

    /// It never resigns, since it does not know what wins.
    fn decide(
        &mut self,
        known: &Known,
        limits: &Limits,
        _: EndPolicy,
        progress: &mut dyn FnMut(&Report),
    ) -> Decision {
        Decision::best_legal(self.analyse(known, limits, progress), known)
    }

    fn analyse(
        &mut self,
        known: &Known,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        self.inner.analyse(known, limits, progress)
    }
}
