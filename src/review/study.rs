//! The searches behind one move's verdict.
//!
//! A search of the position names the best move. If another was played, the positions after both
//! get a search each, of the same size, so that neither is favoured. Each search starts afresh,
//! which makes a review the same on any number of threads.

use super::turns::Turn;
use crate::endgame::ambient;
use crate::engine::player::exact::ExactPlayer;
use crate::engine::player::go::GoPlayer;
use crate::engine::player::{EndPolicy, Player, Resources, for_points};
use crate::engine::record::Record;
use crate::engine::settings::Settings;
use crate::eval::go::decided;
use crate::game::{Action, Game, Known};
use crate::go::Go;
use crate::net::Net;
use crate::search::{Allowance, Limits};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The playouts of a search unless the settings say, with a net and without.
const PLAYOUTS: [u64; 2] = [64, 1000];

/// What one search found.
#[derive(Clone, Debug)]
pub(super) struct Look {
    /// Black's lead.
    pub score: f32,
    /// The share of the board whose owner is known.
    pub decided: f32,
    /// Best play; empty if the game is over.
    pub line: Vec<Action>,
}

#[derive(Clone, Debug)]
pub(super) struct Study {
    pub look: Look,
    pub cost_of_passing: f32,
    /// After the best move, if another was played.
    pub instead: Option<Look>,
    /// After the move played, unless the next study has that.
    pub after: Option<Look>,
}

pub(super) struct Judge<'a> {
    pub settings: &'a Settings,
    /// If it takes the board.
    pub net: Option<&'a Arc<Net>>,
    pub stop: &'a Arc<AtomicBool>,
}

impl<'a> Judge<'a> {
    pub fn new(
        settings: &'a Settings,
        record: &Record,
        stop: &'a Arc<AtomicBool>,
    ) -> Result<Self, String> {
        let size = record.variant.start().map_err(|bad| bad.to_string())?.view(None).size;
        Ok(Self {
            settings,
            net: settings.net.as_ref().filter(|net| Net::takes(size) && net.suits(size)),
            stop,
        })
    }

    pub fn threads(&self) -> usize {
        let Resources { threads, memory_mb, .. } = self.settings.resources;
        threads.min(memory_mb / Resources::LEAST_MEMORY_MB).max(1)
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// None if only the time limits a search.
    pub fn playouts(&self) -> Option<u64> {
        let usual = PLAYOUTS[usize::from(self.net.is_none())];
        self.settings.playouts.or(self.settings.seconds.is_none().then_some(usual))
    }

    pub fn study(&self, turn: &Turn) -> Study {
        let look = self.look(&*turn.before(), 1);
        let best = look.line.first().filter(|&&best| best != turn.played);
        let evaluator = self.fitted(Some(0)).shared_with(self.net).1;
        Study {
            cost_of_passing: ambient::cost_of_passing(&evaluator, &turn.go()),
            instead: best.map(|&best| self.look(&*turn.after(best), 1)),
            after: (!turn.is_followed).then(|| self.look(&*turn.after(turn.played), 1)),
            look,
        }
    }

    /// Solves the board if it can, and else searches for points with `effort` times the usual limits.
    pub fn look(&self, game: &dyn Game, effort: u32) -> Look {
        let go = game.part::<Go>().expect("a game built on Go");
        let playouts = self.playouts().map(|playouts| playouts.saturating_mul(effort.into()));
        let (resources, evaluator) = self.fitted(playouts).shared_with(self.net);
        let searcher = Box::new(GoPlayer::new(resources, evaluator, for_points));
        let mut player = ExactPlayer::new(searcher, self.share());
        let known = Known::new(game, go.to_move().into());
        if game.turn().mover().is_none() && !go.rules.agreed_dead {
            return Look { score: game.standing().score as f32, decided: 1.0, line: Vec::new() };
        }
        // Players who disagree about the dead stones play on, so that is what any other end is worth.
        let limits = Limits {
            playouts,
            time: self.settings.seconds.map(|time| Allowance::fixed(time * effort)),
            stop: Arc::clone(self.stop),
            ..Limits::default()
        };
        let report = player.decide(&known, &limits, EndPolicy::default(), &mut |_| {}).report;
        let best = &report.candidates[0];
        let line = best.line.iter().map(|step| step.0).filter(|_| game.turn().mover().is_some());
        // An exact answer comes with no ownership.
        let decided = if report.ownership.is_empty() { 1.0 } else { decided(&report.ownership) };
        Look { score: best.score * go.to_move().sign() as f32, decided, line: line.collect() }
    }

    /// No more than a search of this size can fill, as fresh memory is slow to get.
    fn fitted(&self, playouts: Option<u64>) -> Resources {
        let (share, weights) = (self.share(), self.net.map_or(0, |net| net.bytes() >> 20));
        let enough = playouts.map(|playouts| 24 + weights + (playouts / 32).min(1 << 20) as usize);
        Resources { memory_mb: share.memory_mb.min(enough.unwrap_or(usize::MAX)), ..share }
    }

    /// What each thread may use.
    pub fn share(&self) -> Resources {
        let all = self.settings.resources;
        Resources { threads: 1, memory_mb: all.memory_mb / self.threads(), ..all }
    }
}
