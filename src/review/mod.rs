//! The review of a whole game: its temperature and score, and what each move lost.
//!
//! A [`Reviewer`] makes a `study` of each of the record's `turns`, several at a time, and puts them
//! together as a [`Review`]. `lessons` looks again at the worst moves, and `annotate` writes it all
//! into the game's SGF. Every figure is an estimate.

mod annotate;
mod findings;
mod json;
mod lessons;
mod study;
mod turns;

pub use findings::{Review, Verdict, action_name, lead_text};
pub use lessons::Lesson;

use crate::engine::record::Record;
use crate::engine::settings::Settings;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use study::{Judge, Study};
use turns::Turn;

/// Reviews games. It keeps its studies of the last one, so that a game which has only grown or
/// been taken back costs no more than its new moves.
pub struct Reviewer {
    settings: Settings,
    studied: Vec<(u64, Study)>,
}

impl Reviewer {
    /// The most moves that a record may have.
    pub const MOST_MOVES: usize = 2000;

    /// The settings give the net, the threads, the memory and the seed. Their `playouts` and
    /// `seconds`, if set, limit each search, of which a move takes one or two.
    pub fn new(settings: &Settings) -> Self {
        Self { settings: settings.clone(), studied: Vec::new() }
    }

    /// Judges the moves of a game of Go or Coupon Go. `progress` is shown the review as it grows,
    /// on the caller's thread. If `stop` is raised, the result is not [whole](Review::is_whole).
    pub fn review(
        &mut self,
        record: &Record,
        stop: &Arc<AtomicBool>,
        progress: &mut dyn FnMut(&Review),
    ) -> Result<Review, String> {
        let turns = Turn::all(record)?;
        let judge = Judge::new(&self.settings, record, stop)?;
        let kept = self.studied.iter().zip(&turns).take_while(|(old, new)| old.0 == new.key);
        self.studied.truncate(kept.count());
        let (rest, studied) = (&turns[self.studied.len()..], &mut self.studied);
        progress(&Review::new(&turns, studied, &judge));
        in_order(rest, &judge, |turn| (turn.key, judge.study(turn)), &mut |study| {
            studied.push(study);
            progress(&Review::new(&turns, studied, &judge));
        });
        Ok(Review::new(&turns, studied, &judge))
    }
}

/// Does `work` on the judge's threads, and hands over the results in order until it is stopped.
fn in_order<T: Sync, R: Send>(
    items: &[T],
    judge: &Judge,
    work: impl Fn(&T) -> R + Sync,
    take: &mut dyn FnMut(R),
) {
    let (next, (sender, results)) = (AtomicUsize::new(0), mpsc::channel());
    std::thread::scope(|scope| {
        for _ in 0..judge.threads().min(items.len()) {
            let (sender, next, work) = (sender.clone(), &next, &work);
            scope.spawn(move || {
                loop {
                    let index = next.fetch_add(1, Relaxed);
                    let result = items.get(index).filter(|_| !judge.is_stopped()).map(work);
                    // Work that was cut short is worth nothing.
                    let Some(result) = result.filter(|_| !judge.is_stopped()) else { break };
                    let _ = sender.send((index, result));
                }
            });
        }
        drop(sender);
        let mut waiting: Vec<Option<R>> = items.iter().map(|_| None).collect();
        let mut due = 0;
        for (index, result) in results {
            waiting[index] = Some(result);
            while let Some(result) = waiting.get_mut(due).and_then(Option::take) {
                take(result);
                due += 1;
            }
        }
    });
}
