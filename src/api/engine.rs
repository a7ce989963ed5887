//! The engine, for a program that holds the game itself.

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::{Endgame, Error, Game};
use crate::engine::catalogue::Variant;
use crate::engine::player::{EndPolicy, Resources};
use crate::engine::settings::Settings;
use crate::game::Refusal;
use crate::net::{Kernels, Net};

/// Chooses moves and values endgames. It keeps its search from one move to the next, and uses what
/// still applies.
///
/// ```
/// use yose::{Engine, Game};
///
/// let mut game = Game::new("capture", &[("size", "5")])?;
/// for action in ["B1", "A1", "E5", "E1"] {
///     game.play(action)?;
/// }
/// let choice = Engine::new().threads(1).playouts(500).choose(&game)?;
/// assert_eq!(choice.action, "A2", "the first capture wins");
/// # Ok::<(), yose::Error>(())
/// ```
pub struct Engine(crate::engine::Engine);

/// A move, and the search's estimates for the seat that makes it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// As [`Game::play`] takes it.
    pub action: String,
    /// From 0 to 1, a draw counting as a half.
    pub winrate: f32,
    /// The expected lead in points.
    pub lead: f32,
}

impl Engine {
    /// An engine as `yose` is with no flags: the built-in net, all cores and two seconds a move.
    pub fn new() -> Self {
        Self::judging_by(Net::builtin(Kernels::fastest()))
    }

    /// The same, but judging Go positions by a KataGo model file.
    pub fn with_net(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let in_file = |cause| Error(format!("{}: {cause}", path.display()));
        Net::open(path, Kernels::fastest()).map(Self::judging_by).map_err(in_file)
    }

    fn judging_by(net: Net) -> Self {
        let settings = Settings { net: Some(Arc::new(net)), ..Settings::default() };
        Self(crate::engine::Engine::new(Variant::default(), settings).expect("plain Go starts"))
    }

    /// Searches on this many threads, from 1 to 1,024.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.0.settings.resources.threads = threads.clamp(1, 1024);
        self
    }

    /// Keeps the search within this many megabytes, and at least 16.
    #[must_use]
    pub fn memory(mut self, megabytes: usize) -> Self {
        self.0.settings.resources.memory_mb = megabytes.clamp(Resources::LEAST_MEMORY_MB, 1 << 20);
        self
    }

    /// Limits each move to this many playouts, and at least one.
    #[must_use]
    pub fn playouts(mut self, playouts: u64) -> Self {
        self.0.settings.playouts = Some(playouts.max(1));
        self
    }

    /// Limits each move to this time.
    #[must_use]
    pub fn time(mut self, time: Duration) -> Self {
        self.0.settings.seconds = Some(time.min(Duration::from_secs(u32::MAX.into())));
        self
    }

    /// With one thread and a limit on playouts, a seed makes its moves repeat exactly.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.0.reseed(seed);
        self
    }

    /// A move for the seat to act, from what that seat may know. It never resigns, and captures
    /// dead stones before it passes. For `chance` it draws an outcome by the odds, with a win rate
    /// of a half and no lead.
    pub fn choose(&mut self, game: &Game) -> Result<Choice, Error> {
        let engine = &mut self.0;
        engine.load(game.record.clone()).map_err(Error::new)?;
        let seat = engine.game().turn().mover().ok_or_else(|| Error::new(Refusal::Over))?;
        if let Some(outcome) = engine.draw() {
            let action = engine.game().action_name(outcome);
            return Ok(Choice { action, winrate: 0.5, lead: 0.0 });
        }
        let (known, limits) = (engine.known(seat).map_err(Error::new)?, engine.limits(seat));
        // `Game` counts every stone as alive.
        let end_policy = EndPolicy { resign_below: None, capture_dead: true };
        let decision = engine.player().decide(&known, &limits, end_policy, &mut |_| {});
        let (action, report) = (decision.action.expect("it may not resign"), decision.report);
        let chosen = report.candidates.iter().find(|candidate| candidate.action == action);
        let (winrate, lead) =
            chosen.map_or((report.winrate, report.score), |chosen| (chosen.winrate, chosen.score));
        Ok(Choice { action: engine.game().action_name(action), winrate, lead })
    }

    /// Values a position of Go or Coupon Go, taking at most about `time`.
    pub fn endgame(&mut self, game: &Game, time: Duration) -> Result<Endgame, Error> {
        self.0.load(game.record.clone()).map_err(Error::new)?;
        let time = Some(time.min(Duration::from_secs(u32::MAX.into())));
        let analysis = self.0.endgame(&Default::default(), time, Arc::default());
        Ok(Endgame::of(&analysis.map_err(Error)?))
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Engine").field(&self.0.settings).finish()
    }
}
