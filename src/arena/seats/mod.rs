//! Those who sit at the table: a GTP engine, a UCI engine or the random mover, behind one trait.

pub mod awake;
mod engine;
mod gtp;
mod process;
pub mod random;
mod uci;

pub use engine::{Engine, on_path};
pub use process::{LastWords, Surroundings, printable};

use std::fmt;
use std::time::Duration;

use super::outcome::Ending;
use crate::board::Points;
use crate::engine::catalogue::Variant;
use crate::engine::clock::{Clock, TimeControl};
use crate::engine::record::Event;
use crate::game::{Action, Game, Seat};

/// What speaks for the referee to one seat's engine. It sees the true game, and passes on only
/// what its seat may know.
pub trait Contestant: Send {
    /// Opens the conversation, and sends the user's start-up commands.
    fn greet(&mut self, _startup: &[String]) -> Result<(), Fault> {
        Ok(())
    }

    /// What the engine calls itself.
    fn name(&self) -> String;

    /// The name of its net, if it is Yose and has one.
    fn net(&self) -> Option<String> {
        None
    }

    fn begin(&mut self, start: &Start) -> Result<(), Fault>;

    /// Notes an event, which `game` has just seen. The engine may not get it before the next call.
    fn tell(&mut self, game: &dyn Game, event: &Event, is_own: bool);

    /// Waits until the engine has taken all that it was told.
    fn catch_up(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    /// The seat's next try, or none to resign.
    fn choose(&mut self, request: &Request) -> Result<Option<Action>, Fault>;

    /// The stones that the engine holds to be dead, if it will say.
    fn dead_stones(&mut self) -> Result<Option<Points>, Fault> {
        Ok(None)
    }

    /// The engine's estimate of Black's lead, if it will say.
    fn estimate(&mut self) -> Result<Option<f64>, Fault> {
        Ok(None)
    }

    /// Lets the engine end by itself. Dropping it kills it.
    fn quit(self: Box<Self>) {}

    fn kill(self: Box<Self>) -> LastWords {
        LastWords::default()
    }
}

pub struct Start<'a> {
    pub variant: &'a Variant,
    pub game: &'a dyn Game,
    pub seat: Seat,
    pub control: TimeControl,
    pub seed: u32,
}

pub struct Request<'a> {
    pub game: &'a dyn Game,
    pub seat: Seat,
    /// Each seat's.
    pub clocks: &'a [Clock],
    /// When the flag falls, if there is a clock.
    pub limit: Option<Duration>,
    /// Dead stones are in dispute, and are to be captured.
    pub clean_up: bool,
}

/// What an engine did wrong. After any of these its process is of no more use.
#[derive(Debug)]
pub enum Fault {
    /// The process ended, in this way if known.
    Crashed(Option<String>),
    Silent(Duration),
    Flooded,
    /// It said something that makes no sense, as this sentence tells.
    Nonsense(String),
    /// It gave this error to this command.
    Refused {
        command: String,
        error: String,
    },
    /// It tried something against the rules, as this sentence tells.
    Illegal(String),
    Late,
    /// Not the engine's fault: the match is being stopped.
    Stopped,
}

/// The name that an engine gave, made fit for a table.
fn tidy_name(given: &str) -> Option<String> {
    let name = printable(given.lines().next()?);
    Some(format!("{:.60}", name.trim())).filter(|name| !name.is_empty())
}

impl Fault {
    fn refused(command: &str, error: &str) -> Self {
        Self::Refused {
            command: format!("{command:.80}"),
            error: format!("{:.200}", printable(error)),
        }
    }

    /// Why `text` names no action. A vertex that is off the board is a move, though a bad one.
    fn bad_move(text: &str, cause: impl fmt::Display) -> Self {
        let (text, cause) = (crate::text::excerpt(text), cause.to_string());
        match cause.strip_prefix("illegal move: ") {
            Some(why) => Self::Illegal(format!("{text}: {why}")),
            None => Self::Nonsense(format!("answered {text:?}, which is not a move")),
        }
    }

    pub fn ending(&self) -> Ending {
        match self {
            Self::Crashed(_) | Self::Stopped => Ending::Crash,
            Self::Silent(_) => Ending::Hang,
            Self::Flooded => Ending::Flood,
            Self::Nonsense(_) => Ending::Nonsense,
            Self::Refused { .. } => Ending::Refusal,
            Self::Illegal(_) => Ending::Illegal,
            Self::Late => Ending::Time,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Crashed(Some(status)) => write!(out, "crashed or ended ({status})"),
            Self::Crashed(None) => write!(out, "closed its input or output"),
            Self::Silent(limit) => write!(out, "gave no reply in {} s", limit.as_secs_f64()),
            Self::Flooded => write!(out, "flooded its output with over 1 MB"),
            Self::Nonsense(sentence) => out.write_str(sentence),
            Self::Refused { command, error } => write!(out, "refused {command:?}: {error}"),
            Self::Illegal(sentence) => write!(out, "played the illegal move {sentence}"),
            Self::Late => write!(out, "ran out of time"),
            Self::Stopped => write!(out, "was stopped"),
        }
    }
}
