//! The engine's use of a net: where it applies, and how it shares the memory with the search.

use super::Engine;
use super::level::Level;
use super::player::Resources;
use super::settings::Settings;
use crate::eval::go::GoEvaluator;
use crate::game::Known;
use crate::go::Go;
use crate::net::{Net, NetOutput, NetPosition, NetService, NetView, RawReport, Symmetry};
use std::sync::Arc;

/// What a net needs beside its weights: the kernels' code.
const NET_OVERHEAD_MB: usize = 2;
/// One thread's tensors and remembered ladders, for a small net on 19×19. A large one's weights dwarf
/// its own.
const THREAD_MB: usize = 2;

/// What an endgame analysis needs beside its budget: the code, and the net's short searches.
const ENDGAME_OVERHEAD_MB: usize = 16;
/// And for each of its threads: a stack, and one region's tree.
const ENDGAME_THREAD_MB: usize = 2;

/// Why the net has nothing to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoNet {
    #[error("no net is loaded: start Yose without --net none")]
    NotLoaded,
    #[error("the net knows only Go")]
    OtherGame,
    #[error("the net takes boards up to {0}x{0}", Net::LONGEST_SIDE)]
    TooLarge,
}

impl Resources {
    /// The megabytes for the budget of an endgame analysis that has the process to itself.
    pub fn endgame_mb(self, net: Option<&Arc<Net>>) -> usize {
        let weights = net.map_or(0, |net| net.bytes().div_ceil(1 << 20));
        // As for a search, the limit gives way to a net that takes nearly all of it.
        let free = self.memory_mb.saturating_sub(weights).max(self.memory_mb / 4);
        free.saturating_sub(ENDGAME_OVERHEAD_MB + self.threads * ENDGAME_THREAD_MB).max(2)
    }

    /// The evaluator of Go positions, and what it leaves for the search. This sets the limits of
    /// the net's one service, so it is for whoever has the whole of these resources.
    pub fn shared_with(self, net: Option<&Arc<Net>>) -> (Self, GoEvaluator) {
        let Some(net) = net else { return (self, GoEvaluator::PLAYOUTS) };
        let net_mb = net.bytes().div_ceil(1 << 20) + NET_OVERHEAD_MB + self.threads * THREAD_MB;
        // The limit gives way to a net that would leave the search less than a quarter of it.
        let free = self.memory_mb.saturating_sub(net_mb).max(self.memory_mb / 4);
        let cache_mb = free / 4;
        let memory_mb = (free - cache_mb).max(Self::LEAST_MEMORY_MB);
        let service = NetService::of(net);
        service.limit_cache(cache_mb << 20);
        service.allow_cores(self.threads);
        (Self { memory_mb, ..self }, GoEvaluator::by_net(service, self.seed))
    }
}

impl Settings {
    /// Levels always use the built-in net, so that they mean the same everywhere.
    pub fn playing_net(&self) -> Option<&Arc<Net>> {
        let is_eased = self.level.is_some_and(|level| level < Level::BEST);
        self.net.as_ref().map(|net| if is_eased { net.to_builtin() } else { net })
    }
}

impl Engine {
    fn game_for_nets(&self) -> Result<&Go, NoNet> {
        let go = self.game().part::<Go>().ok_or(NoNet::OtherGame)?;
        if Net::takes(go.size()) { Ok(go) } else { Err(NoNet::TooLarge) }
    }

    fn net_and_game(&self) -> Result<(&Arc<Net>, &Go), NoNet> {
        Ok((self.settings.net.as_ref().ok_or(NoNet::NotLoaded)?, self.game_for_nets()?))
    }

    /// Whether the net judges the present game's positions for its player.
    pub(super) fn net_plays(&self) -> bool {
        self.net_and_game().is_ok_and(|(net, go)| net.suits(go.size()))
            && self.variant().takes_a_net()
    }

    /// Forgets all searches, and all that the net has computed.
    pub fn clear_cache(&mut self) {
        self.player().forget();
        self.settings.net.iter().for_each(|net| NetService::of(net).clear_cache());
    }

    /// What to tell a user whose net cannot be used on the present board.
    pub fn net_notice(&self) -> Option<String> {
        let cause = self.net_and_game().err().filter(|&cause| cause == NoNet::TooLarge)?;
        let size = self.size();
        Some(format!("{cause}, so {}x{} is searched by playouts", size.width(), size.height()))
    }

    /// What the net says of a position of plain Go, where it plays.
    pub fn raw_output(&mut self, known: &Known) -> Option<NetOutput> {
        let is_due = self.net_plays() && self.variant().entry.name == "go";
        let net = self.settings.net.clone().filter(|_| is_due)?;
        let position = NetPosition::of(known.game().part()?);
        Some(NetService::of(&net).average(&position, 1))
    }

    /// The outputs for the present position, as `kata-raw-nn` shows them, or those of a `human` net.
    pub fn raw_reports(
        &mut self,
        human: Option<Arc<Net>>,
        symmetries: &[Symmetry],
        optimism: f32,
    ) -> Result<Vec<String>, NoNet> {
        let is_human = human.is_some();
        let net = human.or(self.settings.net.clone()).ok_or(NoNet::NotLoaded)?;
        let position = NetPosition::of(self.game_for_nets()?);
        let (service, choices) = (NetService::of(&net), position.choices());
        let report = |&symmetry: &Symmetry| {
            let output = &service.evaluate_as(&position, &choices, NetView { symmetry, optimism });
            RawReport { scene: &position, symmetry, judgement: output, is_human }.to_string()
        };
        Ok(symmetries.iter().map(report).collect())
    }
}
