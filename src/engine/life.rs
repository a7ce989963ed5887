//! Life and death in the engine's position.

use super::Engine;
use super::settings::Settings;
use crate::board::{Colour, Point};
use crate::game::Game;
use crate::go::Go;
use crate::life::{Budget, Report, Survey};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

/// The nodes of reading that one playout stands for, which take about as long as the net does.
const NODES_PER_PLAYOUT: u64 = 2_000;

impl Settings {
    /// What the limits of a move allow a reading, or with none the `usual` time.
    pub fn life_budget(&self, usual: Duration) -> Budget {
        let nodes = self.playouts.map(|playouts| playouts.saturating_mul(NODES_PER_PLAYOUT));
        Budget {
            nodes: nodes.unwrap_or(u64::MAX),
            time: self.seconds.or(Some(usual).filter(|_| nodes.is_none())),
            stop: None,
            memory_mb: self.resources.endgame_mb(self.net.as_ref()),
        }
    }
}

/// The game of Go that `game` is, if stones live and die in it as they do there.
pub fn plain_go<'a>(game: &'a dyn Game, name: &str) -> Result<&'a Go, String> {
    let is_plain = ["go", "coupon", "rengo", "blind", "one-colour", "sunjang", "time-is-money"];
    let go = game.part::<Go>().filter(|_| is_plain.contains(&name));
    let go = go.ok_or(format!("life and death is read in Go, not in {name}"))?;
    match go.position().breathless().first() {
        Some(stone) => Err(format!("the chain at {stone} has no liberty")),
        None => Ok(go),
    }
}

impl Engine {
    /// Reads the group of the stone on a point, or all that are not plainly alive. Most of the
    /// time goes to `first`, or else the player to move. Raising `stop` cuts it short.
    pub fn life(
        &mut self,
        stone: Option<Point>,
        first: Option<Colour>,
        stop: Arc<AtomicBool>,
    ) -> Result<Report, String> {
        // The player's tree and the tables would not both fit the memory.
        self.dismiss_player();
        let go = plain_go(self.game(), self.variant().entry.name)?;
        let usual = Duration::from_secs(if stone.is_some() { 2 } else { 5 });
        let budget = Budget { stop: Some(stop), ..self.settings.life_budget(usual) };
        Survey::of(go, self.settings.net.as_ref()).report(
            stone,
            first.unwrap_or(go.to_move()),
            &budget,
        )
    }
}
