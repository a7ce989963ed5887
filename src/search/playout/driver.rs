//! Running a search: its threads, its limits, and the tree that it keeps for the next one.

use super::census::Census;
use super::node::Children;
use super::summary::{means, ranking, report};
use super::tree::{ROOT, Root, Tree};
use super::utility::Utility;
use super::walk::{Ground, Walker, deduce};
use super::{Aim, Simulation, Style};
use crate::game::{Action, Seat};
use crate::random::Random;
use crate::search::limits::Race;
use crate::search::{Limits, Report};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

/// What the process needs beside the tree: code, pattern tables and buffers.
const OVERHEAD_MB: usize = 14;
/// What each further thread needs: its stack, and a heap of its own.
const HELPER_MB: usize = 1;
/// A generous time to copy one node, for keeping that work within the clock.
const COPY_TIME: Duration = Duration::from_nanos(100);
/// Visits are counted in 32 bits.
const MOST_VISITS: u64 = 1 << 31;

/// The search, with the tree from its last run.
pub struct Search {
    threads: usize,
    memory_mb: usize,
    random: Random,
    pool: Option<ThreadPool>,
    tree: Option<Tree>,
    /// The options of the position at hand, if the tree has them.
    kept: Option<Children>,
    utility: Utility,
}

impl Search {
    /// Threads start, and memory is taken, on the first run. `memory_mb` is for the whole process.
    pub fn new(threads: usize, memory_mb: usize, seed: u64) -> Self {
        let (random, utility) = (Random::new(seed), Utility::WIN);
        Self { threads, memory_mb, random, pool: None, tree: None, kept: None, utility }
    }

    /// The next run is on another position, which owes nothing to the last.
    pub fn forget(&mut self) {
        self.kept = None;
    }

    /// The next run is on the position after `action`.
    pub fn advance(&mut self, action: Action) {
        self.kept = self.kept.zip(self.tree.as_ref()).and_then(|(children, tree)| {
            tree.arena.nodes[tree.arena.find(children, action)?].children()
        });
    }

    /// Searches the position of the last run, unless told to [`advance`](Self::advance) or
    /// [`forget`](Self::forget). `simulate` is called once for each thread. By default the search
    /// ends once it has proved the result. The report has no candidates if no seat is to act.
    pub fn run<'a>(
        &mut self,
        style: &Style,
        simulate: &dyn Fn() -> Box<dyn Simulation + 'a>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let start = Instant::now();
        let mut walkers = vec![Walker::new(simulate(), style, self.random.fork())];
        let Some(mover) = walkers[0].restart().filter(|&mover| mover != Seat::CHANCE) else {
            return Report::new(0, 0.5, 0.0);
        };
        let complete = walkers[0].list(mover, limits, usize::MAX);
        let options = walkers[0].options.clone();
        let root = Root { mover, options: &options, complete };
        let binds_deep = limits.restrictions.iter().any(|rule| rule.depth > 1);
        if binds_deep {
            self.forget();
        }
        self.choose_utility(style, mover, &mut walkers[0], limits, start);

        let helpers = self.threads.saturating_sub(1);
        if helpers > 0 && self.pool.is_none() {
            // Where the system refuses threads, the caller's own does all the work.
            self.pool = ThreadPoolBuilder::new().num_threads(helpers).build().ok();
        }
        let helpers = self.pool.as_ref().map_or(0, |_| helpers);
        walkers.extend((0..helpers).map(|_| Walker::new(simulate(), style, self.random.fork())));

        let overhead = OVERHEAD_MB + helpers * HELPER_MB;
        let bytes = self.memory_mb.saturating_sub(overhead).saturating_mul(1 << 20);
        let tree = self.tree.get_or_insert_with(|| Tree::new(bytes));
        let mut run = Run::new(limits, start, style);
        loop {
            tree.replant(root, self.kept, run.nodes_to_keep());
            self.kept = Some(tree.top());
            if let Some(proof) = deduce(&tree.arena, tree.top()) {
                tree.arena.nodes[ROOT].prove(proof);
            }
            run.inherited = means(&tree.arena, tree.top()).2.saturating_sub(run.playouts());
            let ground = Ground { arena: &tree.arena, style, utility: self.utility, limits };
            let (leader, helpers) = walkers.split_first_mut().expect("one walker at least");
            let (run, ground) = (&run, &ground);
            match &self.pool {
                Some(pool) => pool.in_place_scope(|scope| {
                    for walker in helpers {
                        scope.spawn(move |_| run.work(ground, walker, &mut |_| {}));
                    }
                    run.lead(ground, tree.top(), leader, progress);
                }),
                None => run.lead(ground, tree.top(), leader, progress),
            }
            if run.done.load(Relaxed) {
                let report = run.report(ground, tree.top());
                self.kept = self.kept.filter(|_| !binds_deep);
                return report;
            }
        }
    }

    /// Fits the utility to how lopsided the game is, dropping the tree if that changes it much.
    fn choose_utility(
        &mut self,
        style: &Style,
        mover: Seat,
        walker: &mut Walker,
        limits: &Limits,
        start: Instant,
    ) {
        let kept = self.kept.filter(|kept| kept.mover == mover).zip(self.tree.as_ref());
        let known = kept.map(|(kept, tree)| means(&tree.arena, kept));
        let (mut win, mut lead, mut count) = known.unwrap_or_default();
        let is_late = || limits.time.is_some_and(|time| start.elapsed() > time.usual / 8);
        while style.aim != Aim::Win && count < style.probes.into() && (count == 0 || !is_late()) {
            walker.restart();
            let outcome = walker.evaluate();
            count += 1;
            win += (outcome.wins[mover.index()] - win) / count as f32;
            lead += (outcome.scores[mover.index()] - lead) / count as f32;
        }
        let sign = mover.colour().sign() as f32;
        let suited = Utility::suited_to(style.aim, 0.5 + sign * (win - 0.5), sign * lead);
        if self.kept.is_none() || !self.utility.is_near(&suited) {
            self.utility = suited;
            self.forget();
        }
    }
}

/// The state of one run, shared by its threads.
struct Run<'a> {
    limits: &'a Limits,
    start: Instant,
    /// The root's visits before this run.
    inherited: u64,
    playouts: AtomicU64,
    done: AtomicBool,
    /// When progress was last reported, in microseconds from the start.
    reported: AtomicU64,
    census: Mutex<Census>,
}

impl<'a> Run<'a> {
    fn new(limits: &'a Limits, start: Instant, style: &Style) -> Self {
        let census = Mutex::new(Census::new(style.points));
        let (playouts, reported) = (0.into(), 0.into());
        Self { limits, start, inherited: 0, playouts, done: false.into(), reported, census }
    }

    fn playouts(&self) -> u64 {
        self.playouts.load(Relaxed)
    }

    fn reported(&self) -> Duration {
        Duration::from_micros(self.reported.load(Relaxed))
    }

    /// As many nodes as can be copied in a quarter of the time left.
    fn nodes_to_keep(&self) -> usize {
        self.limits.time.map_or(usize::MAX, |time| {
            let left = time.most.saturating_sub(self.start.elapsed()).min(time.usual);
            (left.as_nanos() / 4 / COPY_TIME.as_nanos()) as usize
        })
    }

    fn hand_in(&self, walker: &mut Walker) {
        self.census.lock().expect("no thread panics").absorb(&mut walker.census);
    }

    /// Visits the tree until the run is done or the arena is full, calling `between` after each.
    fn work(&self, ground: &Ground, walker: &mut Walker, between: &mut dyn FnMut(&mut Walker)) {
        let budget = self.limits.playouts.unwrap_or(u64::MAX);
        let visits = self.limits.visits.unwrap_or(u64::MAX).min(MOST_VISITS);
        let budget = budget.min(visits.saturating_sub(self.inherited)).max(1);
        while !self.done.load(Relaxed) && !ground.arena.is_full() {
            let take = |begun| (begun < budget).then_some(begun + 1);
            let Ok(begun) = self.playouts.fetch_update(Relaxed, Relaxed, take) else {
                self.done.store(true, Relaxed);
                break;
            };
            walker.visit(ground, (self.inherited + begun) as u32);
            if walker.census.count >= 64.0 {
                self.hand_in(walker);
            }
            between(walker);
        }
        self.hand_in(walker);
    }

    /// Works, and between visits minds the limits and reports progress.
    fn lead(
        &self,
        ground: &Ground,
        top: Children,
        walker: &mut Walker,
        progress: &mut dyn FnMut(&Report),
    ) {
        /// Ends the run if the leader unwinds, as the scope would wait for the helpers for ever.
        struct Guard<'a>(&'a AtomicBool);
        impl Drop for Guard<'_> {
            fn drop(&mut self) {
                self.0.fetch_or(std::thread::panicking(), Relaxed);
            }
        }
        let _guard = Guard(&self.done);

        let every = self.limits.report_every.unwrap_or(Duration::MAX);
        let mut last = self.start.elapsed();
        let mut next_look = Duration::ZERO;
        self.work(ground, walker, &mut |walker| {
            let now = self.start.elapsed();
            // A slow evaluator must not begin a visit that would end after the deadline.
            let next = now + (now - std::mem::replace(&mut last, now));
            let mut done = self.limits.stop.load(Relaxed)
                || !self.limits.outlasts_proof && ground.arena.nodes[ROOT].proof().is_some()
                || self.limits.time.is_some_and(|time| next >= time.most);
            if let Some(time) = self.limits.time.filter(|_| now >= next_look) {
                next_look = now + time.usual / 32;
                done |= time.is_enough(now, self.playouts(), || self.race(ground, top));
            }
            if done {
                self.done.store(true, Relaxed);
            } else if now.saturating_sub(self.reported()) >= every {
                self.hand_in(walker);
                progress(&self.report(ground, top));
                self.reported.store(self.start.elapsed().as_micros() as u64, Relaxed);
            }
        });
    }

    fn race(&self, ground: &Ground, top: Children) -> Option<Race> {
        let order = ranking(ground.arena, ground.style, top);
        let [best, second, ..] = order[..] else { return None };
        let [best, second] = [best, second].map(|child| &ground.arena.nodes[child]);
        let (most, next) = (best.visits() as f32, second.visits() as f32);
        let is_better = best.utility_sum() * next >= second.utility_sum() * most;
        Some(Race { best: most, rival: next, is_better })
    }

    fn report(&self, ground: &Ground, top: Children) -> Report {
        let census = self.census.lock().expect("no thread panics").clone();
        let found = report(ground.arena, ground.style, top, &census);
        Report { playouts: self.playouts(), elapsed: self.start.elapsed(), ..found }
    }
}
