//! The searches that judge a position, in stages of growing length, and how far to trust them.
//!
//! Each search starts afresh, on one thread and with one seed. So it finds the same whoever asks,
//! and in whatever order.

use crate::board::{BlackLead, Size};
use crate::endgame::ambient;
use crate::engine::player::exact::ExactPlayer;
use crate::engine::player::go::GoPlayer;
use crate::engine::player::{EndPolicy, Player, Resources, for_points};
use crate::engine::settings::Settings;
use crate::eval::go::decided;
use crate::game::{Action, Game, Known};
use crate::go::Go;
use crate::net::{Net, NetService};
use crate::search::{Allowance, Limits, Report, Restriction};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// How many times shorter than the longest each stage's searches are.
const STAGES: [u32; 4] = [48, 16, 4, 1];
/// The longest search with a net whose [cost](Net::cost) is 1, which reviews a game in about a
/// minute on two cores. One that costs ten times as much gets a quarter of that, and takes three minutes.
const USUAL_PLAYOUTS: f32 = 384.0;
const PLAYOUTS_BY_SIZE: f32 = -0.6;
const PLAYOUTS_WITHOUT_NET: u64 = 2000;
/// A net's error falls with its size, as this power. Playouts alone err this many times as much as
/// a net whose cost is 1.
const ERROR_BY_SIZE: f32 = -0.2;
const ERROR_WITHOUT_NET: f32 = 4.0;
/// A line ends, after its first reply, at the first move with fewer visits.
const LEAST_VISITS: u64 = 4;
/// The megabytes beside a net's weights, of which a quarter keeps its outputs: enough for one move's
/// searches to share them.
const SEARCH_MB: usize = 80;

/// The length of a search, from a glance to the longest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stage(usize);

impl Stage {
    pub const GLANCE: Self = Self(0);
    pub const LONGEST: Self = Self(STAGES.len() - 1);

    pub fn next(self) -> Option<Self> {
        (self < Self::LONGEST).then_some(Self(self.0 + 1))
    }

    /// How many times longer the longest search is.
    fn shortening(self) -> u32 {
        STAGES[self.0]
    }
}

/// What one search found.
#[derive(Clone, Debug)]
pub struct Look {
    pub score: BlackLead,
    /// The standard deviation of the final score.
    pub spread: f32,
    /// The share of the board whose owner is known.
    pub decided: f32,
    /// Best play; empty if the game is over.
    pub line: Vec<Action>,
    /// The size of the search; none if the board was solved or counted.
    pub playouts: Option<u64>,
}

pub struct Judge {
    resources: Resources,
    /// If the net takes the board. Holding it keeps its outputs from one search to the next.
    service: Option<Arc<NetService>>,
    playouts: Option<u64>,
    seconds: Option<Duration>,
    pub stop: Arc<AtomicBool>,
}

impl Judge {
    /// The settings give the net, the threads and the memory. Their `playouts` and `seconds`, if set,
    /// limit the longest search.
    pub fn new(settings: &Settings, size: Size, stop: &Arc<AtomicBool>) -> Self {
        let service = settings.net.as_ref().filter(|net| net.suits(size)).map(NetService::of);
        let mut judge = Self {
            resources: Resources { seed: 0, ..settings.resources },
            service,
            playouts: settings.playouts,
            seconds: settings.seconds,
            stop: Arc::clone(stop),
        };
        if judge.playouts.is_none() && judge.seconds.is_none() {
            let by_size = |size: f32| (USUAL_PLAYOUTS * size.powf(PLAYOUTS_BY_SIZE)) as u64;
            // Rounding to a multiple keeps the last bit of a power from mattering.
            let usual = judge.net_size().map(|size| by_size(size).clamp(48, 1024) / 16 * 16);
            judge.playouts = usual.or(Some(PLAYOUTS_WITHOUT_NET));
        }
        judge
    }

    pub fn net(&self) -> Option<&Arc<Net>> {
        self.service.as_ref().map(|service| service.net())
    }

    fn net_size(&self) -> Option<f32> {
        self.net().map(|net| net.cost())
    }

    /// Of the longest search; none if only the time limits it.
    pub fn playouts(&self) -> Option<u64> {
        self.playouts
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// About how far a long search's score is from the truth, in points.
    pub fn error(&self) -> f32 {
        self.net_size().map_or(ERROR_WITHOUT_NET, |size| size.powf(ERROR_BY_SIZE))
    }

    pub(super) fn threads(&self) -> usize {
        let Resources { threads, memory_mb, .. } = self.resources;
        threads.min(memory_mb / Resources::LEAST_MEMORY_MB).max(1)
    }

    /// What each thread may use.
    pub(super) fn share(&self) -> Resources {
        let memory_mb = self.resources.memory_mb / self.threads();
        Resources { threads: 1, memory_mb, ..self.resources }
    }

    /// No more than searches of this size can fill, as fresh memory is slow to get.
    fn fitted(&self) -> Resources {
        let (share, weights) = (self.share(), self.net().map_or(0, |net| net.bytes() >> 20));
        let enough =
            self.playouts.map(|most| SEARCH_MB + weights + (most / 32).min(1 << 20) as usize);
        Resources { memory_mb: share.memory_mb.min(enough.unwrap_or(usize::MAX)), ..share }
    }

    fn searcher(&self, resources: Resources) -> GoPlayer {
        let (resources, evaluator) = resources.shared_with(self.net());
        GoPlayer::new(resources, evaluator, for_points)
    }

    pub(super) fn cost_of_passing(&self, go: &Go) -> f32 {
        ambient::cost_of_passing(&self.fitted().shared_with(self.net()).1, go)
    }

    /// A search for points on all threads, for one who watches it grow.
    pub fn analyse(
        &self,
        game: &dyn Game,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let known = Known::new(game, go(game).to_move().into());
        self.searcher(self.resources).analyse(&known, limits, progress)
    }

    /// Solves a game of Go or Coupon Go if it can, and else searches it for points.
    pub fn look(&self, game: &dyn Game, stage: Stage) -> Look {
        let mut solver = ExactPlayer::new(Box::new(self.searcher(self.fitted())), self.share());
        self.ask(&mut solver, game, stage, Vec::new())
    }

    /// The same, for a game that is known to be beyond the solver.
    pub(super) fn search(&self, game: &dyn Game, stage: Stage) -> Look {
        self.ask(&mut self.searcher(self.fitted()), game, stage, Vec::new())
    }

    /// The same, with the mover held to one action. The net sees it as it sees the mover's others,
    /// under the same komi, so that much of its error is common to them.
    pub(super) fn look_at(&self, game: &dyn Game, action: Action, stage: Stage) -> Look {
        let seat = go(game).to_move().into();
        let only = Restriction { seat, actions: vec![action], allow: true, depth: 1 };
        let is_legal = game.duplicate().attempt(seat, action).is_ok();
        let look =
            is_legal.then(|| self.ask(&mut self.searcher(self.fitted()), game, stage, vec![only]));
        // A record may hold what a search does not try, such as a suicide.
        look.filter(|look| look.line.first() == Some(&action))
            .unwrap_or_else(|| self.look_after(game, action, stage))
    }

    /// A look at the position after an action, with that at the head of its line.
    pub(super) fn look_after(&self, game: &dyn Game, action: Action, stage: Stage) -> Look {
        let mut look = self.look(&*after(game, action), stage);
        look.line.insert(0, action);
        look
    }

    fn ask(
        &self,
        player: &mut dyn Player,
        game: &dyn Game,
        stage: Stage,
        restrictions: Vec<Restriction>,
    ) -> Look {
        let (go, is_over) = (go(game), game.turn().mover().is_none());
        if is_over && !go.rules.agreed_dead {
            let score = BlackLead(game.standing().score as f32);
            return Look { score, spread: 0.0, decided: 1.0, line: Vec::new(), playouts: None };
        }
        // Players who disagree about the dead stones play on, so that is what any other end is worth.
        let limits = Limits {
            playouts: self.playouts.map(|most| most.div_ceil(stage.shortening().into())),
            time: self.seconds.map(|time| Allowance::fixed(time / stage.shortening())),
            stop: Arc::clone(&self.stop),
            restrictions,
            ..Limits::default()
        };
        let known = Known::new(game, go.to_move().into());
        let report = player.decide(&known, &limits, EndPolicy::default(), &mut |_| {}).report;
        let best = &report.candidates[0];
        // An exact answer comes with no ownership.
        let is_exact = report.ownership.is_empty();
        let is_read = |&(step, place): &(&(Action, u64), usize)| {
            !is_over && (is_exact || place < 2 || step.1 >= LEAST_VISITS)
        };
        Look {
            score: BlackLead::of(go.to_move(), best.score),
            spread: best.score_stdev,
            decided: if is_exact { 1.0 } else { decided(&report.ownership) },
            line: best.line.iter().zip(0..).take_while(is_read).map(|it| it.0.0).collect(),
            playouts: (!is_exact).then(|| limits.playouts.unwrap_or(report.playouts).max(1)),
        }
    }
}

pub(super) fn go(game: &dyn Game) -> &Go {
    game.part().expect("a game built on Go")
}

/// The game after an action of its mover, which a record or a search has allowed.
pub(super) fn after(game: &dyn Game, action: Action) -> Box<dyn Game> {
    let mut next = game.duplicate();
    next.force(go(game).to_move().into(), action).expect("the record or the search allowed it");
    next
}
