//! The engine's part at a table. A thread runs for as long as the engine has something to do; it
//! thinks on a copy of the record, and its answer is dropped if the game was taken back meanwhile.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::coach::{self, Examination, Known, Practice};
use super::news::News;
use super::room::Room;
use super::table::{Phase, Table};
use super::{Problem, seat_view};
use crate::board::Points;
use crate::engine::clock::Clock;
use crate::engine::level::Level;
use crate::engine::player::EndPolicy;
use crate::engine::record::{Event, Record};
use crate::engine::settings::Settings;
use crate::game::{Action, Game, Refusal, Seat, Turn};
use crate::search::Limits;

/// Engines stop playing a game that no page has asked about for so long.
const UNWATCHED: Duration = Duration::from_secs(60);
/// The least time for a move in a game between engines, so that it can be followed.
const PACE: Duration = Duration::from_millis(400);
/// Enough for an undo in practice to find its position valued.
const KEPT_OUTLOOKS: usize = 4;

struct Job {
    task: Task,
    seat: Seat,
    seed: u64,
    record: Record,
}

enum Task {
    Move {
        level: u8,
        may_resign: bool,
        pace: Duration,
        clock: Option<Clock>,
    },
    FindDead,
    /// Examines a practice game after so many moves, and with `judges` the last of them.
    Coach {
        moves: usize,
        practice: Box<Practice>,
        judges: bool,
        known: Known,
    },
}

enum Outcome {
    /// With the time that they took.
    Events(Vec<Event>, Duration),
    Resigns,
    Dead(Points),
    Examined(usize, Box<Examination>),
}

fn job(table: &Table) -> Option<Job> {
    if table.is_closed || table.fault.is_some() || table.watched.elapsed() > UNWATCHED {
        return None;
    }
    let coaching = coaching(table);
    let (seat, task) = match table.phase() {
        _ if coaching.is_some() => (Seat::CHANCE, coaching?),
        Phase::Play => {
            let mut due = table.seats().filter(|&seat| table.is_due(seat));
            let (seat, level) =
                due.find_map(|seat| Some((seat, table.facts.levels[seat.index()]?)))?;
            let has_people = table.seats().any(|seat| table.is_person(seat));
            let may_resign = !table.game().partners(seat).iter().any(|own| table.is_person(own));
            let pace = if has_people { Duration::ZERO } else { PACE };
            let clock = table.facts.timing.as_ref().map(|timing| {
                let mut clock = timing.clock(table.game(), seat);
                let (time, count) = clock.left();
                clock
                    .set_left(time.saturating_sub(Duration::from_millis(table.facts.spent)), count);
                clock
            });
            (seat, Task::Move { level, may_resign, pace, clock })
        }
        Phase::Count if table.facts.dead.is_none() => (Seat::CHANCE, Task::FindDead),
        _ => return None,
    };
    Some(Job { task, seat, seed: table.facts.seed, record: table.engine.record().clone() })
}

fn coaching(table: &Table) -> Option<Task> {
    let (practice, moves) = (table.facts.practice.as_ref()?, table.news.len());
    let judges = table.news.last().is_some_and(|news| table.is_person(news.seat));
    let known = [moves.wrapping_sub(1), moves].map(|at| table.outlooks.get(&at).cloned());
    let is_stopped = practice.result.is_some() || table.facts.resigned.is_some();
    let task = || Task::Coach { moves, practice: practice.clone().into(), judges, known };
    (practice.examined != Some(moves) && !is_stopped).then(task)
}

/// Starts the table's thread, if there is work and it is not running.
pub fn wake(room: &Arc<Room>, table: &mut Table) {
    if table.work.is_none() && job(table).is_some() {
        let room = room.clone();
        let thread = std::thread::Builder::new().stack_size(32 << 20).spawn(move || drive(&room));
        match thread {
            Ok(_) => table.work = Some(Arc::default()),
            Err(cause) => table.fault = Some(cause.to_string()),
        }
    }
}

fn drive(room: &Room) {
    loop {
        let (mut table, stop) = (room.table(), Arc::<AtomicBool>::default());
        let job = job(&table);
        table.work = job.is_some().then(|| stop.clone());
        drop(table);
        let Some(job) = job else { return };
        let seat = job.seat;
        let outcome = catch_unwind(AssertUnwindSafe(|| think(room, job, &stop)));
        let outcome = outcome.unwrap_or_else(|_| Err(Problem::bad("see the server's output")));
        let mut table = room.table();
        if !stop.load(Relaxed) {
            let applied = outcome.and_then(|outcome| apply(&mut table, seat, outcome));
            table.fault = applied.err().map(|problem| problem.text);
            room.publish(&mut table);
        }
    }
}

fn think(room: &Room, job: Job, stop: &Arc<AtomicBool>) -> Result<Outcome, Problem> {
    let (start, owner, known) = (Instant::now(), (job.seed, job.seat), job.record.events.len());
    let mut permit = room.searches.admit(Some(owner), stop)?;
    let (level, may_resign, pace, clock) = match job.task {
        Task::Move { level, may_resign, pace, clock } => (level, may_resign, pace, clock),
        Task::FindDead => {
            let engine = permit.engine(owner, job.record)?;
            // The count shows every stone to all, and so to the one who judges them.
            if let Ok(resume) = engine.game().parse_action("resume") {
                engine.play(engine.seat_to_move(), resume)?;
            }
            return Ok(Outcome::Dead(engine.dead_stones()));
        }
        Task::Coach { moves, practice, judges, known } => {
            let found =
                coach::examine((&mut permit, owner), job.record, &practice, (judges, known), stop)?;
            return Ok(Outcome::Examined(moves, found.into()));
        }
    };
    let engine = permit.engine(owner, job.record)?;
    engine.settings.level = Some(Level::new(level)?);
    if let Some(clock) = clock {
        // A clock may hurry the engine, but a generous one does not slow it down.
        engine.settings.seconds.get_or_insert(Settings::USUAL_TIME);
        engine.set_time_control(clock.control());
        engine.set_time_left(job.seat, clock.left().0, clock.left().1);
    }
    let mut end_policy = engine.settings.end_policy;
    end_policy.resign_below.take_if(|_| !may_resign);
    let limits = Limits { stop: stop.clone(), ..engine.limits(job.seat) };
    let began = Instant::now();
    let decision = engine.genmove(job.seat, limits, end_policy, &mut |_| {})?;
    let outcome = match decision.action {
        None if engine.game().turn() != Turn::Over => Outcome::Resigns,
        _ => Outcome::Events(engine.record().events[known..].to_vec(), began.elapsed()),
    };
    drop(permit);
    std::thread::sleep(pace.saturating_sub(start.elapsed()));
    Ok(outcome)
}

fn apply(table: &mut Table, seat: Seat, outcome: Outcome) -> Result<(), Problem> {
    match outcome {
        Outcome::Dead(dead) => {
            table.mark_dead(dead);
            table.facts.proposed = table.facts.dead.clone();
        }
        Outcome::Resigns => table.resign(seat)?,
        Outcome::Examined(moves, found) => {
            let (best, dead, pupil) = (found.outlook.best(), found.outlook.dead, table.pupil());
            table.outlooks.insert(moves, Arc::clone(&found.outlook));
            table.outlooks.retain(|&at, _| at + KEPT_OUTLOOKS > moves);
            // A person need not wait for the coach, who then catches up.
            let practice = table.facts.practice.as_mut().filter(|_| moves == table.news.len());
            let Some(practice) = practice else { return Ok(()) };
            practice.take(moves, *found, pupil);
            dead.into_iter().for_each(|dead| table.mark_dead(dead));
            let due = table.seats().find(|&seat| table.is_due(seat) && !table.is_person(seat));
            // If the referee refuses the coach's move, a search will choose.
            let _ = due.zip(best).map(|(seat, action)| table.attempt(seat, action));
        }
        Outcome::Events(events, thought) => {
            table.charge_engine(seat, thought);
            if table.drop_flag() {
                return Ok(());
            }
            for event in events {
                match event {
                    Event::Try(tried) => table.attempt(seat, tried.action)?,
                    event => table.engine.push(event)?,
                }
            }
        }
    }
    Ok(())
}

/// What the engine would do in a person's seat, knowing only what that person knows.
pub fn hint(room: &Room, seat: Seat, stop: &Arc<AtomicBool>) -> Result<Value, Problem> {
    let table = room.table();
    if !table.is_due(seat) {
        return Err(Problem::refused(Refusal::OutOfTurn));
    }
    if table.is_blindfolded(seat) {
        return Err(Problem::refused("that would show you the board"));
    }
    if let Some(best) = table.outlooks.get(&table.news.len()).and_then(|it| it.best()) {
        return Ok(advice(table.game(), seat, best));
    }
    let (practice, game) = (table.facts.practice.clone(), table.game().duplicate());
    let (owner, record) = ((table.facts.seed, seat), table.engine.record().clone());
    drop(table);
    let mut permit = room.searches.admit(Some(owner), stop)?;
    if let Some(practice) = practice {
        let found = coach::examine(
            (&mut permit, owner),
            record.clone(),
            &practice,
            (false, Known::default()),
            stop,
        )?;
        if let Some(best) = found.outlook.best() {
            return Ok(advice(&*game, seat, best));
        }
    }
    let engine = permit.engine(owner, record)?;
    let (known, limits) =
        (engine.known(seat)?, Limits { stop: stop.clone(), ..engine.limits(seat) });
    let end_policy = EndPolicy { resign_below: None, ..engine.settings.end_policy };
    let action = engine.player().decide(&known, &limits, end_policy, &mut |_| {}).action;
    Ok(action.map_or(json!({"action": null}), |action| advice(known.game(), seat, action)))
}

fn advice(game: &dyn Game, seat: Seat, action: Action) -> Value {
    let news = News::of(game, seat, action).for_viewer(game, None);
    json!({"action": seat_view::gesture(game, action), "news": news})
}
