//! The controller's side of UCI, for xiangqi and its kin.

use std::time::Duration;

use super::process::{LastWords, Process, Wait};
use super::{Contestant, Fault, Request, Start, tidy_name};
use crate::arena::EngineConfig;
use crate::engine::clock::{Clock, TimeControl};
use crate::engine::record::Event;
use crate::game::{Action, Game};
use crate::tabletop::Tabletop;

/// The limit of an engine that has neither a clock nor one of its own.
const USUAL_LIMIT: &str = "movetime 1000";

pub struct Uci {
    process: Process,
    timeout: Duration,
    name: String,
    limit: Option<String>,
    /// What its `UCI_Variant` offers. Without that option it plays xiangqi, and counts ranks from 0.
    variants: Vec<String>,
    /// Its start-up commands chose one of them.
    has_variant: bool,
    /// The game before the next event, as a move's name depends on its position.
    game: Option<Tabletop>,
    /// The command that sets that game up.
    position: String,
}

impl Uci {
    pub fn new(process: Process, name: String, timeout: Duration, config: &EngineConfig) -> Self {
        Self {
            process,
            timeout,
            name,
            limit: config.go.clone(),
            variants: Vec::new(),
            has_variant: false,
            game: None,
            position: String::new(),
        }
    }

    /// Sends `lines`, and waits until the engine has taken them.
    fn prepare(&mut self, lines: &str) -> Result<(), Fault> {
        let mut wait = Wait::new(self.timeout);
        self.process.send(&format!("{lines}isready\n"), &mut wait)?;
        loop {
            match self.process.line(&mut wait)? {
                line if line == "readyok" => return Ok(()),
                // UCI has no errors, but this is how Stockfish's family answers a mistake.
                line if line.starts_with("No such option")
                    || line.starts_with("Unknown command") =>
                {
                    return Err(Fault::refused(lines.trim(), &line));
                }
                _ => {}
            }
        }
    }

    fn first_rank(&self) -> u8 {
        u8::from(!self.variants.is_empty())
    }

    fn set_up(&mut self, game: &dyn Game) {
        self.game = game.part::<Tabletop>().cloned();
        let fen = self.game.as_ref().map(Tabletop::fen).unwrap_or_default();
        self.position = format!("position fen {fen} moves");
    }

    fn limits(&self, request: &Request) -> String {
        let clock = request.clocks[request.seat.index()];
        let on_clock = match clock.control() {
            TimeControl::Unlimited => None,
            TimeControl::Absolute { .. } | TimeControl::Fischer { .. } => {
                // UCI calls the first player White.
                let side = |(clock, letter): (&Clock, char)| {
                    let gain = match clock.control() {
                        TimeControl::Fischer { increment, .. } => increment.as_millis(),
                        _ => 0,
                    };
                    format!("{letter}time {} {letter}inc {gain}", clock.left().0.as_millis().max(1))
                };
                Some(request.clocks.iter().zip(['w', 'b']).map(side).collect::<Vec<_>>().join(" "))
            }
            // UCI knows no overtime, so the referee shares that out.
            _ => clock
                .allowance(40, Duration::from_millis(50))
                .map(|allowance| format!("movetime {}", allowance.usual.as_millis())),
        };
        let limits: Vec<String> = on_clock.into_iter().chain(self.limit.clone()).collect();
        if limits.is_empty() { USUAL_LIMIT.to_owned() } else { limits.join(" ") }
    }
}

impl Contestant for Uci {
    fn greet(&mut self, startup: &[String]) -> Result<(), Fault> {
        let mut wait = Wait::new(self.timeout);
        self.process.send("uci\n", &mut wait)?;
        loop {
            let line = self.process.line(&mut wait)?;
            if let Some(name) = line.strip_prefix("id name ").and_then(tidy_name) {
                self.name = name;
            } else if line.starts_with("option name UCI_Variant ") {
                self.variants = line.split(" var ").skip(1).map(String::from).collect();
            } else if line.starts_with("? ") {
                return Err(Fault::refused("uci", &line));
            } else if line == "uciok" {
                break;
            }
        }
        self.has_variant = startup.iter().any(|line| line.contains("UCI_Variant"));
        startup.iter().try_for_each(|line| self.prepare(&format!("{line}\n")))
    }

    fn name(&self) -> String {
        self.name.clone()
    }

    fn begin(&mut self, start: &Start) -> Result<(), Fault> {
        let name = start.variant.entry.name;
        let offered = self.variants.iter().find(|it| it.replace('-', "") == name.replace('-', ""));
        let choice = match offered {
            _ if self.has_variant || self.variants.is_empty() && name == "xiangqi" => String::new(),
            Some(offered) => format!("setoption name UCI_Variant value {offered}\n"),
            None => return Err(Fault::Nonsense(format!("does not offer {name} as a UCI_Variant"))),
        };
        self.set_up(start.game);
        self.prepare(&(choice + "ucinewgame\n"))
    }

    fn tell(&mut self, game: &dyn Game, event: &Event, _: bool) {
        match (event, &self.game) {
            (Event::Try(tried), Some(before)) => {
                let name = before.uci_name(tried.action, self.first_rank());
                self.position.extend([" ", &name]);
                self.game = game.part::<Tabletop>().cloned();
            }
            _ => self.set_up(game),
        }
    }

    fn choose(&mut self, request: &Request) -> Result<Option<Action>, Fault> {
        let mut wait = Wait::new(request.limit.unwrap_or(self.timeout));
        let position = self.position.trim_end_matches(" moves");
        self.process.send(&format!("{position}\ngo {}\n", self.limits(request)), &mut wait)?;
        loop {
            let line = self.process.line(&mut wait)?;
            let mut words = line.split_whitespace();
            match (words.next(), words.next().unwrap_or_default(), &self.game) {
                (Some("bestmove"), "resign", _) => return Ok(None),
                (Some("bestmove"), text, Some(game)) => {
                    let action = game.parse_uci(text, self.first_rank());
                    return action.map(Some).map_err(|cause| Fault::bad_move(text, cause));
                }
                (Some("info"), ..) => wait.refill(),
                _ => {}
            }
        }
    }

    fn quit(self: Box<Self>) {
        self.process.quit();
    }

    fn kill(self: Box<Self>) -> LastWords {
        self.process.kill()
    }
}
