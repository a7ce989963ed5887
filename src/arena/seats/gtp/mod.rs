//! The controller's side of GTP. It sends an optional command only to an engine that lists it.
//!
//! What an engine is told waits for the next question and goes in the same write, which halves the
//! wake-ups that a move costs.

mod clocks;

use std::time::Duration;

use super::process::{LastWords, Process, Wait};
use super::{Contestant, Fault, Request, Start, tidy_name};
use crate::arena::EngineConfig;
use crate::board::{Colour, Point, Points};
use crate::engine::record::{Event, Try, is_go_like, side_name, spoken_name, stones};
use crate::game::{Action, Game, Seat};
use crate::go::Go;
use crate::text::excerpt;

/// The text after `=`, or after `?`.
type Reply = Result<String, String>;

pub struct Gtp {
    process: Process,
    timeout: Duration,
    name: String,
    net: Option<String>,
    commands: Vec<String>,
    /// Some engines print a banner before their first reply.
    has_replied: bool,
    /// Commands that are yet to be sent, and whether each must succeed.
    queue: Vec<(String, bool)>,
    is_always_plain: bool,
    takes_seed: bool,
    seat: Seat,
    /// It was told that this game is plain Go.
    is_plain: bool,
}

impl Gtp {
    pub fn new(process: Process, name: String, timeout: Duration, config: &EngineConfig) -> Self {
        Self {
            process,
            timeout,
            name,
            net: None,
            commands: Vec::new(),
            has_replied: false,
            queue: Vec::new(),
            is_always_plain: config.plain,
            takes_seed: !config.own_seed,
            seat: Seat(0),
            is_plain: true,
        }
    }

    fn lists(&self, command: &str) -> bool {
        self.commands.iter().any(|listed| listed == command)
    }

    /// An engine that lists nothing may still know GTP's own commands.
    fn may_know(&self, command: &str) -> bool {
        self.commands.is_empty() || self.lists(command)
    }

    fn demand(&mut self, command: String) {
        self.queue.push((command, true));
    }

    fn offer(&mut self, command: String) {
        self.queue.push((command, false));
    }

    fn ask(&mut self, command: &str) -> Result<Reply, Fault> {
        self.offer(command.to_owned());
        self.exchange(self.timeout)
    }

    /// Sends the queue, and gives the reply to its last command.
    fn exchange(&mut self, limit: Duration) -> Result<Reply, Fault> {
        let (queue, mut wait) = (std::mem::take(&mut self.queue), Wait::new(limit));
        let mut last = Ok(String::new());
        // In small batches, lest both of us wait to write to a full pipe.
        for batch in queue.chunks(64) {
            let lines: String = batch.iter().flat_map(|(command, _)| [command, "\n"]).collect();
            self.process.send(&lines, &mut wait)?;
            for (command, must_succeed) in batch {
                last = self.reply(&mut wait)?;
                if let (Err(error), true) = (&last, must_succeed) {
                    return Err(Fault::refused(command, error));
                }
            }
        }
        Ok(last)
    }

    fn reply(&mut self, wait: &mut Wait) -> Result<Reply, Fault> {
        let first = loop {
            let line = self.process.line(wait)?;
            if line.starts_with(['=', '?']) {
                break line;
            }
            if !line.is_empty() && self.has_replied {
                let line = excerpt(&line);
                return Err(Fault::Nonsense(format!("printed {line:?}, which is not a GTP reply")));
            }
        };
        let mut text = first[1..].to_owned();
        loop {
            match self.process.line(wait)? {
                line if line.is_empty() => break,
                line => text.extend(["\n", &line]),
            }
        }
        self.has_replied = true;
        let text = text.trim().to_owned();
        Ok(if first.starts_with('=') { Ok(text) } else { Err(text) })
    }

    fn begin_plain(&mut self, start: &Start) {
        let view = start.game.view(Some(start.seat));
        self.demand(match [view.size.width(), view.size.height()] {
            [width, height] if width == height => format!("boardsize {width}"),
            [width, height] if self.lists("rectangular_boardsize") => {
                format!("rectangular_boardsize {width} {height}")
            }
            [width, height] => format!("boardsize {width} {height}"),
        });
        self.demand("clear_board".into());
        if let Some(rules) = start.game.part::<Go>().map(|go| go.rules) {
            if self.lists("kata-set-rules") {
                // KataGo's own "chinese" has no superko.
                let rules = rules.word().replace("chinese", "chinese-ogs");
                self.offer(format!("kata-set-rules {rules}"));
            } else if let Some(rules) = rules.name().filter(|_| self.lists("kgs-rules")) {
                let rules = if rules == "tromp-taylor" { "chinese" } else { rules };
                self.offer(format!("kgs-rules {}", rules.replace('-', "_")));
            }
        }
        self.queue.push((format!("komi {}", view.komi), self.lists("komi")));
        self.place_stones(start.game);
    }

    /// Plays the game's stones on an empty board, where in any order none is captured.
    fn place_stones(&mut self, game: &dyn Game) {
        let position = stones(game, Some(self.seat));
        for colour in Colour::BOTH {
            for point in position.stones(colour).iter() {
                self.demand(format!("play {} {point}", colour.letter()));
            }
        }
    }

    fn seat_name(&self, game: &dyn Game, seat: Seat) -> &'static str {
        if self.is_plain { side_name(game, seat) } else { game.seat_name(seat) }
    }
}

/// Whether an engine that knows only Go can follow this game.
fn looks_like_go(game: &dyn Game) -> bool {
    let mut seats = (0..game.seats().len()).map(|index| side_name(game, Seat(index as u8)));
    let is_two_colours = seats.all(|name| Colour::parse(name).is_some());
    let is_move =
        |action: &Action| action.point().is_some() || spoken_name(game, *action) == "pass";
    let offers_moves = game.choices().is_some_and(|(_, actions)| actions.iter().all(is_move));
    is_go_like(game) && is_two_colours && offers_moves && !game.has_secrets()
}

impl Contestant for Gtp {
    fn greet(&mut self, startup: &[String]) -> Result<(), Fault> {
        if let Some(name) = self.ask("name")?.ok().as_deref().and_then(tidy_name) {
            self.name = name;
        }
        startup.iter().for_each(|command| self.demand(command.clone()));
        let listed = self.ask("list_commands")?.unwrap_or_default();
        self.commands = listed.split_whitespace().map(String::from).collect();
        if self.lists("yose-variant") && self.lists("gomill-describe_engine") {
            let lines = self.ask("gomill-describe_engine")?.unwrap_or_default();
            let net = lines.lines().find_map(|line| line.strip_prefix("net ")?.split(' ').next());
            self.net = net.map(|name| format!("{:.120}", super::printable(name)));
        }
        Ok(())
    }

    fn net(&self) -> Option<String> {
        self.net.clone()
    }

    fn name(&self) -> String {
        self.name.clone()
    }

    fn begin(&mut self, start: &Start) -> Result<(), Fault> {
        let (name, options) = (start.variant.entry.name, &start.variant.options);
        self.queue.clear();
        self.seat = start.seat;
        let knows_only_go = self.is_always_plain || !self.lists("yose-variant");
        self.is_plain = name == "go" || knows_only_go && looks_like_go(start.game);
        if self.is_plain {
            self.begin_plain(start);
        } else {
            let options = options.iter().filter(|option| options.is_chosen(option.0));
            let options =
                options.map(|(name, value)| format!(" {name}={}", value.replace(' ', ",")));
            self.demand(format!("yose-variant {name}{}", options.collect::<String>()));
            if start.game.has_secrets() {
                self.demand(format!("yose-seat {}", start.game.seat_name(start.seat)));
            }
        }
        if self.takes_seed && self.lists("set_random_seed") {
            self.offer(format!("set_random_seed {}", start.seed));
        }
        self.announce_clock(start);
        Ok(())
    }

    fn tell(&mut self, game: &dyn Game, event: &Event, is_own: bool) {
        match event {
            &Event::Try(Try { seat, action, .. }) if game.has_secrets() => {
                let heard = game.observation(self.seat).unwrap_or_else(|| game.action_name(action));
                self.demand(format!("yose-observe {} {heard}", game.seat_name(seat)));
            }
            Event::Try(_) if is_own => {}
            &Event::Try(Try { seat, action, .. }) => {
                let name = if self.is_plain { spoken_name } else { <dyn Game>::action_name };
                self.demand(format!("play {} {}", self.seat_name(game, seat), name(game, action)));
            }
            Event::SetUp { diagram, to_move } if !self.is_plain || self.lists("yose-position") => {
                self.demand(format!("yose-position {} {diagram}", self.seat_name(game, *to_move)));
            }
            Event::Handicap(stones) if self.lists("set_free_handicap") => {
                let points: String = stones.iter().map(|point| format!(" {point}")).collect();
                self.demand(format!("set_free_handicap{points}"));
            }
            Event::SetUp { .. } | Event::Handicap(_) => {
                // GNU Go changes its seed on `clear_board`, so that is sent only if needed.
                if self.queue.iter().any(|(command, _)| command.starts_with("play ")) {
                    self.demand("clear_board".into());
                }
                self.place_stones(game);
            }
            Event::Coupons(stack) => self.demand(format!("yose-coupons {stack}")),
            Event::Turn(_) | Event::Time(..) => {}
        }
        // A variant may have another komi from a set position.
        if self.is_plain && matches!(event, Event::SetUp { .. }) {
            self.offer(format!("komi {}", game.view(None).komi));
        }
    }

    fn catch_up(&mut self) -> Result<(), Fault> {
        self.exchange(self.timeout).map(drop)
    }

    fn choose(&mut self, request: &Request) -> Result<Option<Action>, Fault> {
        self.report_clocks(request);
        let cleans_up = request.clean_up && self.lists("kgs-genmove_cleanup");
        let command = if cleans_up { "kgs-genmove_cleanup" } else { "genmove" };
        self.demand(format!("{command} {}", self.seat_name(request.game, request.seat)));
        let text = self.exchange(request.limit.unwrap_or(self.timeout))?.unwrap_or_default();
        if text.eq_ignore_ascii_case("resign") {
            return Ok(None);
        }
        request.game.parse_action(&text).map(Some).map_err(|cause| Fault::bad_move(&text, cause))
    }

    fn dead_stones(&mut self) -> Result<Option<Points>, Fault> {
        if !self.may_know("final_status_list") {
            return Ok(None);
        }
        let list = self.ask("final_status_list dead")?.ok();
        Ok(list
            .and_then(|list| list.split_whitespace().map(|it| it.parse::<Point>().ok()).collect()))
    }

    fn estimate(&mut self) -> Result<Option<f64>, Fault> {
        let command = if self.lists("estimate_score") { "estimate_score" } else { "final_score" };
        if !self.may_know(command) {
            return Ok(None);
        }
        Ok(self.ask(command)?.ok().and_then(|text| {
            let (colour, lead) = text.split_whitespace().next()?.split_once('+')?;
            Some(f64::from(Colour::parse(colour)?.sign()) * lead.parse::<f64>().ok()?)
        }))
    }

    fn quit(self: Box<Self>) {
        self.process.quit();
    }

    fn kill(self: Box<Self>) -> LastWords {
        self.process.kill()
    }
}
