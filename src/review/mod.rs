//! The review of a whole game: its temperature and score, and what each move lost.
//!
//! A [`Reviewer`] has its `judge` glance at each of the record's `turns`, and then give the suspects
//! a `weighing`. The `curve` reconciles those, and what it cannot account for is weighed again. Last,
//! `lessons` values the places of the endgame's mistakes, which tells their `kind`. `annotate` writes
//! the `findings` into the game's SGF. Every figure is an estimate.

mod annotate;
mod curve;
mod findings;
mod json;
mod judge;
pub mod kind;
mod lessons;
mod reviewed_move;
mod rounds;
mod turns;
mod weighing;

pub use findings::{ENDGAME_DECIDED, Review};
pub use judge::{Judge, Look, Stage};
pub use kind::MistakeKind;
pub use lessons::Lesson;
pub use reviewed_move::{ReviewedMove, action_name};
pub use rounds::Progress;

use crate::endgame::Analysis;
use crate::engine::record::Record;
use crate::engine::settings::Settings;
use crate::game::Action;
use rounds::Rounds;
use rustc_hash::FxHashMap;
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};
use turns::Turn;
use weighing::Weighing;

/// Reviews games. It remembers what it found, so that a game which has only grown or been taken
/// back costs no more than its new moves.
pub struct Reviewer {
    settings: Settings,
    /// Each is under the key of its turn; a weighing also under the reply and the stage it must reach.
    glances: Memo<u64, Glance>,
    weighings: Memo<(u64, Option<Action>, Stage), Weighing>,
    analyses: Memo<u64, Option<Arc<Analysis>>>,
}

/// The first, short look at a turn.
#[derive(Clone, Debug)]
struct Glance {
    look: Look,
    cost_of_passing: f32,
    /// After the move played, unless the next glance has that.
    after: Option<Look>,
}

impl Reviewer {
    /// The most moves that a record may have.
    pub const MOST_MOVES: usize = 2000;
    pub const ALL_MOVES: RangeInclusive<usize> = 1..=Self::MOST_MOVES;
    /// Rises whenever the same record and settings come to get other figures.
    pub const METHOD: u32 = 3;

    /// The settings are those of a [`Judge`].
    pub fn new(settings: &Settings) -> Self {
        let (glances, weighings) =
            (Memo::new(4 * Self::MOST_MOVES), Memo::new(4 * Self::MOST_MOVES));
        Self { settings: settings.clone(), glances, weighings, analyses: Memo::new(200) }
    }

    /// Judges the moves with these `numbers` in a game of Go or Coupon Go. `progress` is called on
    /// the caller's thread. If `stop` is raised, the result is what has been found so far.
    pub fn review(
        &self,
        record: &Record,
        numbers: RangeInclusive<usize>,
        stop: &Arc<AtomicBool>,
        progress: &mut dyn FnMut(&Progress),
    ) -> Result<Review, String> {
        let (turns, first) = (Turn::all(record)?, *numbers.start());
        let indices = first.max(1) - 1..turns.len().min(*numbers.end());
        if indices.is_empty() {
            return Err(format!("the game has {} moves, and so no move {first}", turns.len()));
        }
        let judge = Judge::new(&self.settings, turns[0].position.size(), stop);
        Ok(Rounds::new(self, &judge, &turns, indices).run(progress))
    }
}

/// Results that depend on nothing but their keys, so that forgetting them changes no figure.
struct Memo<K, V> {
    known: Mutex<FxHashMap<K, V>>,
    most: usize,
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    fn new(most: usize) -> Self {
        Self { known: Mutex::default(), most }
    }

    fn get_or(&self, key: K, judge: &Judge, find: impl FnOnce() -> V) -> V {
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = known().get(&key) {
            return value.clone();
        }
        let value = find();
        if !judge.is_stopped() {
            let mut known = known();
            if known.len() >= self.most {
                known.clear();
            }
            known.insert(key, value.clone());
        }
        value
    }
}
