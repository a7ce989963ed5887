//! Runs a match: workers play the games that the folder lacks, and one thread saves and counts them.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::engine_pool::EnginePool;
use super::folder::{Folder, log_file};
use super::inventory::{self, Inventory};
use super::manifest::Manifest;
use super::referee::{self, Played};
use super::tally::Tally;
use super::{Error, Plan, Summary, Surroundings, names, report};

/// What a running match tells its front.
pub enum Event<'a> {
    /// So many games were in the folder.
    Resumed(u64),
    /// A game was saved; this line tells of it.
    Game(String, Progress<'a>),
    /// A second has passed with no news.
    Tick(Progress<'a>),
}

#[derive(Clone, Copy)]
pub struct Progress<'a> {
    tally: &'a Tally,
    /// Games since this run began.
    fresh: u64,
    pub elapsed: Duration,
}

impl Progress<'_> {
    pub fn summary(&self) -> Summary {
        Summary::of(self.tally)
    }

    pub fn played(&self) -> u64 {
        self.tally.played
    }

    pub fn scheduled(&self) -> u64 {
        self.tally.schedule.length()
    }

    /// At this run's pace. For an SPRT it is a rough guess, from the ratio's drift so far.
    pub fn time_left(&self) -> Option<Duration> {
        let mut games = (self.scheduled() - self.played()) as f64;
        if let Some(test) = &self.tally.test {
            let bound = test.sprt.bounds()[usize::from(test.llr > 0.0)];
            let pairs = Some(test.pairs.count() as f64).filter(|&pairs| pairs >= 10.0)?;
            games = games.min(2.0 * pairs * (bound / test.llr - 1.0).abs());
        }
        Duration::try_from_secs_f64(self.elapsed.as_secs_f64() * games / self.fresh as f64).ok()
    }
}

/// Plays until the schedule or the SPRT ends, or until `around.stop` is set.
pub fn run(
    plan: &Plan,
    around: &Surroundings,
    tell: &mut dyn FnMut(Event),
) -> Result<Summary, Error> {
    let folder = Folder::take(&plan.out)?;
    let found = folder.continued_by(&plan.manifest)?;
    let found = found.filter(|found| found.names.len() == plan.entrants.len());
    let mut inventory = Inventory::take(&plan.engines);
    let mut first_pool = EnginePool::new(plan, around);
    let mut introduce = || {
        introduce(plan, &mut first_pool).map_err(|error| match around.stop.load(Relaxed) {
            true => Error::new("interrupted before the first game"),
            false => error,
        })
    };
    let (names, files, nets) = match found {
        Some(found) => (found.names, found.files, None),
        None => introduce().map(|(names, nets)| (names, Vec::new(), Some(nets)))?,
    };
    let mut manifest = Manifest { names, files, ..plan.manifest.clone() };
    let (mut tally, saved) = (Tally::new(&manifest)?, folder.numbers()?);
    for fixture in saved.iter().filter_map(|&number| plan.schedule.fixture(number)) {
        tally.add(&fixture, &folder.game(fixture.number, plan.sides.len())?.0);
    }
    let missing = if tally.is_decided() { 0 } else { plan.schedule.length() - tally.played };
    if missing > 0 {
        let nets = nets.map_or_else(|| introduce().map(|introduced| introduced.1), Ok)?;
        if manifest.files.is_empty() {
            inventory.drop_outputs();
        } else {
            inventory.keep_only(&manifest.files);
        }
        let mut now = inventory.fingerprints(plan.engines.len());
        for (files, net) in now.iter_mut().zip(nets) {
            files.extend(net.map(|name| (inventory::NET.to_owned(), name)));
        }
        let change = inventory::difference(&manifest.files, &now, "since the last run");
        if let Some(how) = change.filter(|_| !plan.allows_changes) {
            return Err(Error::at(&plan.out, how));
        }
        // A file that is missing for now is still compared once it is back.
        manifest.files.resize(now.len(), Default::default());
        manifest.files.iter_mut().zip(now).for_each(|(all, now)| all.extend(now));
    }
    folder.save_manifest(&manifest)?;
    folder.sync();
    if tally.played > 0 {
        tell(Event::Resumed(tally.played));
    }

    let fixtures = plan.schedule.fixtures().filter(|it| saved.binary_search(&it.number).is_err());
    let fixtures = Mutex::new(fixtures);
    let next = || fixtures.lock().unwrap_or_else(PoisonError::into_inner).next();
    let ending = thread::scope(|scope| {
        let (results, inbox) = mpsc::sync_channel(plan.concurrency);
        let pools = std::iter::repeat_with(|| EnginePool::new(plan, around));
        let workers = missing.min(plan.concurrency as u64) as usize;
        for mut pool in [first_pool].into_iter().chain(pools).take(workers) {
            pool.inventory = Some(&inventory).filter(|_| !plan.allows_changes);
            let (results, names) = (results.clone(), &manifest.names);
            scope.spawn(move || {
                while let Some(fixture) = next().filter(|_| !around.stop.load(Relaxed)) {
                    let result = referee::play(plan, names, fixture, &mut pool);
                    // Once the match is stopping, an error is only the sound of that.
                    let is_echo = result.is_err() && around.stop.swap(true, Relaxed);
                    if is_echo || results.send(result).is_err() {
                        break;
                    }
                }
            });
        }
        drop(results);
        let ending = collect(&inbox, &folder, &mut tally, around, tell);
        if ending.is_err() {
            around.stop.store(true, Relaxed);
        }
        ending
    });
    drop(tally);
    let summary = report::write(&folder, &manifest);
    ending.and(summary).map_err(|error| match folder.numbers().map_or(0, |saved| saved.len()) {
        0 => error,
        count => {
            Error(format!("{error}\nGames saved: {count}. The same command resumes the match."))
        }
    })
}

/// Saves and counts games until the workers have ended.
fn collect(
    inbox: &mpsc::Receiver<Result<Played, Error>>,
    folder: &Folder,
    tally: &mut Tally,
    around: &Surroundings,
    tell: &mut dyn FnMut(Event),
) -> Result<(), Error> {
    let (start, mut fresh, mut ending) = (Instant::now(), 0, Ok(()));
    loop {
        let played = match inbox.recv_timeout(Duration::from_secs(1)) {
            Ok(Ok(played)) => played,
            // Other games may have finished, and are still saved.
            Ok(Err(error)) => {
                ending = Err(error);
                continue;
            }
            Err(RecvTimeoutError::Disconnected) => return ending,
            Err(RecvTimeoutError::Timeout) => {
                tell(Event::Tick(Progress { tally, fresh, elapsed: start.elapsed() }));
                continue;
            }
        };
        let Played { fixture, outcome, sgf, log } = played;
        folder.save_log(fixture.number, log.as_bytes())?;
        folder.save_game(&outcome, sgf.as_bytes())?;
        let twin = tally.add(&fixture, &outcome);
        if tally.is_decided() {
            around.stop.store(true, Relaxed);
        }
        fresh += 1;
        let Manifest { names, sides, .. } = &tally.manifest;
        let players: Vec<&str> = fixture.lineup.iter().map(|&entrant| &*names[entrant]).collect();
        let reason = outcome.reason.split("; dead:").next().unwrap_or_default();
        let mut line = format!(
            "game {}: {}: {}, {reason}",
            fixture.number,
            players.join(" v "),
            outcome.result(sides)
        );
        line.extend(twin.map(|number| format!(" (duplicate of game {number})")));
        line.extend((!log.is_empty()).then(|| format!(" (see {})", log_file(fixture.number))));
        tell(Event::Game(line, Progress { tally, fresh, elapsed: start.elapsed() }));
    }
}

/// Starts every engine once, so that a fault shows before any game, and gives the entrants' names
/// and the engines' nets.
fn introduce(
    plan: &Plan,
    pool: &mut EnginePool,
) -> Result<(Vec<String>, Vec<Option<String>>), Error> {
    let (mut names, mut nets) = (Vec::new(), Vec::new());
    for (index, engine) in plan.engines.iter().enumerate() {
        let contestant = pool.start(index, 1)?;
        names.push(engine.config.name.clone().unwrap_or_else(|| contestant.name()));
        nets.push(contestant.net().filter(|_| plan.variant.takes_a_net()));
        pool.put_back(index, contestant);
    }
    Ok((names::entrants(plan, &names), nets))
}
