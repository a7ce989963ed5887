//! Endgame values for the engine's position.

use super::Engine;
use crate::endgame::{Analysis, Budget, Estimator, Hints, thread_pool};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

/// The least time that proofs may take, however short a move's is.
const PROOF_TIME: Duration = Duration::from_secs(20);

impl Engine {
    /// The regions of the position, their values and best play. Raising `stop` cuts it short.
    pub fn endgame(
        &mut self,
        hints: &Hints,
        time: Option<Duration>,
        stop: Arc<AtomicBool>,
    ) -> Result<Analysis, String> {
        let game = self.variant().as_coupon_go(self.game())?;
        // The player's tree and the analysis would not both fit the memory.
        self.dismiss_player();
        let (resources, per_move) =
            (self.settings.resources, self.settings.seconds.unwrap_or_default());
        let memory_mb = resources.endgame_mb(self.settings.net.as_ref());
        let mut budget = Budget::new(time.unwrap_or(per_move.max(PROOF_TIME)), memory_mb);
        budget.stop = stop;
        let pool = thread_pool(resources.threads).map_err(|cause| cause.to_string())?;
        let net = &self.settings.net;
        let estimator = self.estimator.get_or_insert_with(|| Estimator::new(net.clone()));
        estimator.patience = time;
        Ok(pool.install(|| estimator.report(&game, hints, &budget)))
    }
}
