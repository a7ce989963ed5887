//! The Go Text Protocol: reads commands, finds each in the table, and frames the replies.
//!
//! `protocol.md` documents every command. One is a row of [`commands::COMMANDS`] and a function
//! that parses its words, calls the [`Engine`] and formats the answer.

pub mod commands;
mod info;
mod lag;
mod words;

use std::error::Error;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::engine::Engine;
use crate::wire::{Cut, Input, Line, Output};
use lag::LagWatch;

/// What a command answers after `=`, or after `?`.
pub type Reply = Result<String, Fault>;
pub type Fault = Box<dyn Error>;

/// One conversation with a client.
pub struct Session {
    pub engine: Engine,
    pub input: Input,
    output: Output,
    /// The number of the command in hand, if it has one.
    id: String,
    /// Whether that command has begun its reply.
    is_streaming: bool,
    has_quit: bool,
    /// Whether GoGui has attached the engine as a player.
    plays_for_gogui: bool,
    /// What the user was last told about the net.
    notice: Option<String>,
    lag_watch: LagWatch,
}

impl Session {
    pub fn new(engine: Engine, input: Input, output: Output) -> Self {
        Self {
            engine,
            input,
            output,
            id: String::new(),
            is_streaming: false,
            has_quit: false,
            plays_for_gogui: false,
            notice: None,
            lag_watch: LagWatch::default(),
        }
    }

    /// Answers commands until `quit`, the end of the input or a closed output.
    pub fn run(&mut self) {
        while !self.has_quit && self.output.is_open() {
            if self.engine.wants_to_ponder() && self.input.is_idle() {
                self.engine.ponder(self.input.watch(Cut::AnyInput));
            }
            let Some(line) = self.input.next_line() else { return };
            self.answer(&line);
            self.mention_net();
        }
    }

    /// Says once on standard error, which GUIs show, that the net is of no use on this board.
    fn mention_net(&mut self) {
        let notice = self.engine.net_notice();
        if let Some(text) = notice.as_ref().filter(|_| notice != self.notice) {
            let _ = writeln!(io::stderr(), "note: {text}");
        }
        self.notice = notice;
    }

    fn answer(&mut self, line: &Line) {
        let (command, has_comment) =
            line.text.split_once('#').map_or((&*line.text, false), |parts| (parts.0, true));
        let command = command.replace(|letter: char| letter.is_control() && letter != '\t', "");
        // Other spaces, such as the ideographic one, belong to the names of files.
        let mut words: &[&str] = &command.split_ascii_whitespace().collect::<Vec<_>>();
        let is_cut = line.is_cut && !has_comment;
        if words.is_empty() && !is_cut {
            return;
        }
        self.id.clear();
        if let [id, rest @ ..] = words
            && id.bytes().all(|byte| byte.is_ascii_digit())
        {
            self.id.push_str(id);
            words = rest;
        }
        let reply = if is_cut { Err(Line::too_long().into()) } else { self.execute(words) };
        let (sign, text) = reply.map_or_else(|fault| ('?', fault.to_string()), |text| ('=', text));
        // A blank line would end the reply early, and shift every later one.
        let mut lines = text.lines();
        let first = lines.next().unwrap_or_default();
        let mut framed = match std::mem::take(&mut self.is_streaming) {
            false => format!("{sign}{} {first}\n", self.id),
            true if first.is_empty() => String::new(),
            true => format!("{first}\n"),
        };
        framed.extend(lines.filter(|line| !line.trim().is_empty()).flat_map(|line| [line, "\n"]));
        self.output.line(&framed);
    }

    fn execute(&mut self, words: &[&str]) -> Reply {
        let (name, arguments) = words.split_first().ok_or("unknown command")?;
        let command = commands::named(name).ok_or("unknown command")?;
        match catch_unwind(AssertUnwindSafe(|| (command.run)(self, arguments))) {
            Ok(Err(fault)) if fault.is::<words::Usage>() => {
                let usage = format!("{} {}", command.name, command.arguments);
                Err(format!("syntax error: expected {}", usage.trim_end()).into())
            }
            Ok(reply) => reply,
            Err(_) => {
                self.engine.dismiss_player();
                Err("internal error: please report it, with the file that --log writes".into())
            }
        }
    }

    /// Begins a successful reply, whose lines follow one by one.
    fn begin_stream(&mut self) {
        self.is_streaming = true;
        self.output.line(&format!("={}", self.id));
    }
}
