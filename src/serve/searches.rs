//! The few searches that may run at once, given out in the order of asking.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use super::{Problem, lock};
use crate::board::Size;
use crate::endgame::{Analysis, Budget, Estimator, Hints, thread_pool};
use crate::engine::Engine;
use crate::engine::record::Record;
use crate::engine::settings::Settings;
use crate::game::Seat;
use crate::go::variants::coupon::Coupon;
use crate::net::Net;
use crate::review::{Judge, Progress, Review, Reviewer};

const MOST_SEARCHES: usize = 2;

/// Whose thoughts an engine holds: a game, by its seed, and a seat. No other seat may use them.
pub type Owner = (u64, Seat);
/// An engine is kept between moves, for the sake of its tree.
type Desk = Option<(Owner, Engine)>;

pub struct Searches {
    first: Judges,
    /// With the net that the page has fetched since.
    later: OnceLock<Judges>,
    line: Mutex<Line>,
    moved: Condvar,
}

/// All that depends on the net.
struct Judges {
    settings: Settings,
    /// These remember the last position and the last games, most of which the next will share.
    estimator: Mutex<Option<Estimator>>,
    reviewer: Reviewer,
}

impl Judges {
    fn new(settings: Settings) -> Self {
        Self { reviewer: Reviewer::new(&untimed(&settings)), estimator: Mutex::default(), settings }
    }
}

struct Line {
    /// The longest unused first.
    free: Vec<Desk>,
    waiting: VecDeque<u64>,
    tickets: u64,
}

/// The right to run one search.
pub struct Permit<'a> {
    pub searches: &'a Searches,
    desk: Desk,
}

/// The time for a move of a game is not meant for the searches of a review.
fn untimed(settings: &Settings) -> Settings {
    Settings { seconds: None, ..settings.clone() }
}

impl Searches {
    pub fn new(settings: Settings) -> Self {
        let free = (0..MOST_SEARCHES).map(|_| None).collect();
        let line = Mutex::new(Line { free, waiting: VecDeque::new(), tickets: 0 });
        Self { first: Judges::new(settings), later: OnceLock::new(), line, moved: Condvar::new() }
    }

    fn judges(&self) -> &Judges {
        self.later.get().unwrap_or(&self.first)
    }

    pub fn settings(&self) -> &Settings {
        &self.judges().settings
    }

    /// Gives all later searches another net, once.
    pub fn adopt(&self, net: Arc<Net>) {
        self.later.get_or_init(|| {
            Judges::new(Settings { net: Some(net), ..self.first.settings.clone() })
        });
    }

    pub fn budget(&self, time: Duration, stop: &Arc<AtomicBool>) -> Budget {
        let mut budget =
            Budget::new(time, self.settings().resources.endgame_mb(self.settings().net.as_ref()));
        budget.stop = stop.clone();
        budget
    }

    /// Waits for a turn, unless `stop` is raised. Another owner's engine is dropped, to make room.
    pub fn admit(&self, owner: Option<Owner>, stop: &AtomicBool) -> Result<Permit<'_>, Problem> {
        let mut line = lock(&self.line);
        line.tickets += 1;
        let ticket = line.tickets;
        line.waiting.push_back(ticket);
        while !stop.load(Relaxed) && (line.free.is_empty() || line.waiting[0] != ticket) {
            let waited = self.moved.wait_timeout(line, Duration::from_millis(100));
            line = waited.unwrap_or_else(PoisonError::into_inner).0;
        }
        line.waiting.retain(|&other| other != ticket);
        self.moved.notify_all();
        if stop.load(Relaxed) {
            return Err(Problem::refused("cancelled"));
        }
        let is_own = |desk: &Desk| desk.as_ref().map(|desk| desk.0) == owner;
        let index = line.free.iter().position(is_own).unwrap_or(0);
        let desk = line.free.remove(index);
        drop(line);
        Ok(Permit { searches: self, desk: Some(desk).filter(is_own).flatten() })
    }
}

impl Permit<'_> {
    /// The owner's engine, at the end of `record`.
    pub fn engine(&mut self, owner: Owner, record: Record) -> Result<&mut Engine, Problem> {
        let (_, engine) = match &mut self.desk {
            Some(desk) => desk,
            empty => {
                let mut settings = self.searches.settings().clone();
                let moves = record.events.len() as u64;
                settings.resources.seed =
                    crate::random::scatter(!owner.0 ^ moves << 8 ^ u64::from(owner.1.0));
                empty.insert((owner, Engine::new(record.variant.clone(), settings)?))
            }
        };
        engine.settings.net.clone_from(&self.searches.settings().net);
        engine.load(record)?;
        Ok(engine)
    }

    pub fn analyse(
        &mut self,
        game: &Coupon,
        hints: &Hints,
        budget: &Budget,
    ) -> Result<Analysis, Problem> {
        let Judges { settings, estimator: kept, .. } = self.searches.judges();
        let pool = thread_pool(settings.resources.threads)?;
        let mut estimator =
            lock(kept).take().unwrap_or_else(|| Estimator::new(settings.net.clone()));
        let analysis = pool.install(|| estimator.analyse(game, hints, budget));
        *lock(kept) = Some(estimator);
        Ok(analysis)
    }

    pub fn review(
        &mut self,
        record: &Record,
        stop: &Arc<AtomicBool>,
        progress: &mut dyn FnMut(&Progress),
    ) -> Result<Review, Problem> {
        let review =
            self.searches.judges().reviewer.review(record, Reviewer::ALL_MOVES, stop, progress);
        review.map_err(Problem::bad)
    }

    pub fn judge(&self, size: Size, stop: &Arc<AtomicBool>) -> Judge {
        Judge::new(&untimed(self.searches.settings()), size, stop)
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        let desk = self.desk.take().filter(|_| !std::thread::panicking());
        lock(&self.searches.line).free.push(desk);
        self.searches.moved.notify_all();
    }
}
