//! Those who choose moves. The engine holds one, and knows it only by [`Player`].

mod choice;
pub mod exact;
pub mod generic;
pub mod go;
pub mod tabletop;
pub mod variants;

pub use choice::for_points;

use crate::board::Points;
use crate::game::{Action, Known};
use crate::search::{Limits, Report, Search};

/// What a player may use, fixed when it is made. Making one is cheap: threads start and memory is
/// taken only when it first thinks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resources {
    pub threads: usize,
    /// A limit on the whole process, in megabytes.
    pub memory_mb: usize,
    pub seed: u64,
}

impl Resources {
    pub const DEFAULT_MEMORY_MB: usize = 512;
    pub const LEAST_MEMORY_MB: usize = 16;

    /// A tree search within these resources.
    pub fn search(self) -> Search {
        Search::new(self.threads, self.memory_mb, self.seed)
    }
}

/// How far a player of Go or Coupon Go uses the endgame module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Endgame {
    /// Search alone
    Off,
    /// Exact play where every wall is unconditionally alive
    Exact,
}

/// How a player ends its games.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EndPolicy {
    /// It resigns a game whose win rate is below this, if it is also far behind or near the end.
    pub resign_below: Option<f32>,
    /// It captures every dead stone before it passes, even where the rules do not need that.
    pub capture_dead: bool,
}

impl Default for EndPolicy {
    fn default() -> Self {
        Self { resign_below: Some(0.05), capture_dead: false }
    }
}

/// A choice, and the search behind it.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    /// Always legal; none to resign.
    pub action: Option<Action>,
    pub report: Report,
}

impl Decision {
    /// The report's first candidate.
    fn best(report: Report) -> Self {
        Self { action: report.candidates.first().map(|best| best.action), report }
    }

    /// The first candidate that the referee lists, or failing that any action that it does.
    fn best_legal(report: Report, known: &Known) -> Self {
        let listed = known.game().actions(known.seat());
        let best =
            report.candidates.iter().map(|best| best.action).find(|best| listed.contains(best));
        Self { action: best.or(listed.first().copied()), report }
    }
}

/// A player keeps what it has learnt between calls, and sees for itself whether that still applies:
/// it need not be told of moves, undos or new games. `progress` is called on the caller's thread.
pub trait Player: Send {
    /// Chooses an action for a seat that [may act](Known::may_act).
    fn decide(
        &mut self,
        known: &Known,
        limits: &Limits,
        end_policy: EndPolicy,
        progress: &mut dyn FnMut(&Report),
    ) -> Decision;

    /// Searches until a limit is reached, for analysis or for pondering.
    fn analyse(
        &mut self,
        known: &Known,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report),
    ) -> Report;

    /// The probability of each legal action before any search.
    fn policy(&mut self, known: &Known) -> Vec<(Action, f32)>;

    /// The stones that would come off if the game ended now. A position always gives the same
    /// answer, which is the one that a pass there relied on.
    fn dead_stones(&mut self, known: &Known) -> Points;

    /// Drops all that was learnt.
    fn forget(&mut self);
}
