//! Commands that make moves and take them back.

use std::sync::atomic::Ordering;
use std::time::Duration;

use crate::engine::Engine;
use crate::engine::player::{Decision, EndPolicy};
use crate::engine::record::{is_go_like, spoken_name};
use crate::game::{Action, Known, Refusal, Seat, Tried};
use crate::gtp::words::{self, Usage, exactly};
use crate::gtp::{Fault, Reply, Session};
use crate::search::{Limits, Report};
use crate::wire::Cut;

/// How long a search may outlast the end of the input: a little more than a move at the defaults.
const GRACE: Duration = Duration::from_millis(2500);

/// A rebuff fails, though it stays in the record.
fn verdict(tried: Tried) -> Reply {
    match tried {
        Tried::Played => Ok(String::new()),
        Tried::Rebuffed(word) => Err(word.into()),
    }
}

pub fn attempt(session: &mut Session, words: &[&str]) -> Reply {
    let [colour, _, ..] = *words else { return Err(Usage.into()) };
    let engine = &mut session.engine;
    let seat = words::mover(engine, colour)?;
    let action = engine.game().parse_action(&words[1..].join(" "))?;
    verdict(engine.attempt(seat, action)?)
}

/// One lenient move, after any dice and cards that are due.
fn force(engine: &mut Engine, colour: &str, action: &str) -> Result<Tried, Fault> {
    let seat = words::mover(engine, colour)?;
    while seat != Seat::CHANCE && engine.draw().is_some() {}
    match engine.game().parse_action(action) {
        Ok(action) => Ok(engine.play(seat, action)?),
        Err(_) if action.eq_ignore_ascii_case("resign") => Ok(Tried::Played),
        Err(bad) => Err(bad.into()),
    }
}

pub fn play(session: &mut Session, words: &[&str]) -> Reply {
    let [colour, _, ..] = *words else { return Err(Usage.into()) };
    let engine = &mut session.engine;
    match engine.atomically(|engine| force(engine, colour, &words[1..].join(" "))) {
        Ok(tried) => verdict(tried),
        // Referees such as gomill's compare the whole message. Plain Go refuses only a stone on a stone.
        Err(fault) if fault.is::<Refusal>() && engine.variant().entry.name == "go" => {
            Err("illegal move".into())
        }
        Err(fault) => Err(fault),
    }
}

pub fn play_sequence(session: &mut Session, words: &[&str]) -> Reply {
    session.engine.atomically(|engine| {
        for (number, pair) in (1..).zip(words.chunks(2)) {
            let [colour, action] = exactly(pair)?;
            let played = force(engine, colour, action).and_then(verdict);
            played.map_err(|cause| format!("{cause} (move {number})"))?;
        }
        Ok(String::new())
    })
}

pub fn undo(session: &mut Session, words: &[&str]) -> Reply {
    let count = match words {
        [] => 1,
        [count] => words::whole(count)?,
        _ => return Err(Usage.into()),
    };
    Ok(session.engine.undo(count).then(String::new).ok_or("cannot undo")?)
}

/// The limits of one move's search, which `# interrupt` cuts short.
pub fn limits(session: &mut Session, seat: Seat) -> Limits {
    Limits {
        stop: session.input.watch(Cut::Interrupt { grace: GRACE }),
        ..session.engine.limits(seat)
    }
}

/// A choice as `genmove` says it.
pub fn say(engine: &Engine, action: Option<Action>) -> String {
    action.map_or("resign".into(), |action| spoken_name(engine.game(), action))
}

/// Draws the dice and cards that are due before `seat` can act. It changes nothing if it then cannot.
pub fn reach_turn(engine: &mut Engine, seat: Seat) -> Result<(), Refusal> {
    engine.atomically(|engine| {
        while engine.draw().is_some() {}
        engine.known(seat).map(drop)
    })
}

fn generate(session: &mut Session, words: &[&str], end_policy: EndPolicy) -> Reply {
    let [colour] = exactly(words)?;
    let engine = &mut session.engine;
    let seat = words::mover(engine, colour)?;
    if seat == Seat::CHANCE {
        let outcome = engine.draw().ok_or("no die or card is due")?;
        return Ok(engine.game().action_name(outcome));
    }
    match reach_turn(engine, seat) {
        // Go clients take any failure of `genmove` for a crash.
        Err(Refusal::Over) if is_go_like(engine.game()) => return Ok("pass".into()),
        reached => reached?,
    }
    let limits = limits(session, seat);
    let decision = session.engine.genmove(seat, limits, end_policy, &mut |_| {})?;
    session.lag_watch.moved(seat, session.engine.clock(seat));
    Ok(say(&session.engine, decision.action))
}

pub fn genmove(session: &mut Session, words: &[&str]) -> Reply {
    generate(session, words, session.engine.settings.end_policy)
}

pub fn genmove_cleanup(session: &mut Session, words: &[&str]) -> Reply {
    generate(session, words, EndPolicy { resign_below: None, capture_dead: true })
}

pub fn reg_genmove(session: &mut Session, words: &[&str]) -> Reply {
    let [colour] = exactly(words)?;
    let seat = words::seat(&session.engine, colour)?;
    let (known, limits) = (session.engine.known(seat)?, limits(session, seat));
    let end_policy = session.engine.settings.end_policy;
    let decision = session.engine.choose(&known, &limits, end_policy, &mut |_| {});
    Ok(say(&session.engine, decision.action))
}

/// How far a command that chooses a move goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Commitment {
    Play,
    Search,
    /// It only searches, and any input cancels it.
    Cancellable,
}

impl Commitment {
    pub fn limits(self, session: &mut Session, seat: Seat) -> Limits {
        let mut limits = limits(session, seat);
        if self == Self::Cancellable {
            limits.stop = session.input.watch(Cut::AnyInput);
        }
        limits
    }

    /// Chooses as `genmove` would, without playing, and says the choice.
    pub fn search(
        self,
        engine: &mut Engine,
        known: &Known,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report),
    ) -> (Decision, String) {
        engine.rest();
        let decision = engine.choose(known, limits, engine.settings.end_policy, progress);
        let is_cancelled = self == Self::Cancellable && limits.stop.load(Ordering::Relaxed);
        let said = if is_cancelled { "cancelled".into() } else { say(engine, decision.action) };
        (decision, said)
    }
}

pub fn search(session: &mut Session, commitment: Commitment, words: &[&str]) -> Reply {
    let [colour] = exactly(words)?;
    let seat = words::seat(&session.engine, colour)?;
    let (known, limits) = (session.engine.known(seat)?, commitment.limits(session, seat));
    Ok(commitment.search(&mut session.engine, &known, &limits, &mut |_| {}).1)
}
