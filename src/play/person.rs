//! A person's turn: their view, the prompt, and what they may type.

use super::{Next, Sitting, typed};
use crate::engine::player::EndPolicy;
use crate::engine::record::Event;
use crate::game::{Seat, Tried, Turn};
use crate::text::excerpt;
use std::io;
use std::path::Path;
use std::time::Instant;

const HELP: &str = "\
Type an action, such as D4, h3e3 or pass, or several steps of one turn, such as C3 D4. Or:
  moves      list what you may do      undo       take back the last action
  hint       ask the engine            save FILE  write the game as SGF
  board      draw the board again      resign     give up
  help       show this                 quit       leave";

/// Clears a terminal and its scrollback.
const CLEAR: &str = "\x1b[2J\x1b[3J\x1b[H";

impl Sitting<'_> {
    pub(super) fn person(&mut self, seat: Seat) -> io::Result<Next> {
        let name = self.engine.game().seat_name(seat);
        let clear = if self.terminal.is_screen { CLEAR } else { "" };
        if let Some(other) = self.reader.filter(|&other| other != seat)
            && (self.is_veiled(seat) || self.is_veiled(other))
        {
            for line in std::mem::take(&mut self.news[other.index()]) {
                self.say(line)?;
            }
            if self.engine.game().has_secrets()
                && self.ask("Press Enter to hide your view.")?.is_none()
            {
                return Ok(Next::Leave);
            }
            if self
                .ask(&format!("{clear}{name}, press Enter when only you can see the screen."))?
                .is_none()
            {
                return Ok(Next::Leave);
            }
        } else if self.reader.is_some() && self.is_veiled(seat) && !self.engine.game().has_secrets()
        {
            // Earlier lines would be a list of the moves.
            write!(self.terminal.output, "{clear}")?;
        }
        self.reader = Some(seat);
        self.draw(Some(seat))?;
        let mut since = Instant::now();
        loop {
            let Some(line) = self.ask(&format!("{name} ({})>", self.kinds_of_action(seat)))? else {
                return Ok(Next::Leave);
            };
            if self.engine.game().time_left(seat).is_some() {
                let spent = std::mem::replace(&mut since, Instant::now()).elapsed();
                self.engine.push(Event::Time(seat, spent)).map_err(io::Error::other)?;
            }
            match self.obey(seat, &line)? {
                Next::Ask if self.engine.game().turn() != Turn::Over => {}
                next => return Ok(next),
            }
        }
    }

    /// The kinds of action open to `seat`, as in `move, pass, hidden`.
    fn kinds_of_action(&self, seat: Seat) -> String {
        let (game, mut kinds) = (self.engine.game(), Vec::new());
        for name in game.actions(seat).into_iter().map(|action| game.action_name(action)) {
            let verb = name.split(' ').next().filter(|verb| verb.chars().all(char::is_alphabetic));
            let kind = verb.unwrap_or("move").to_owned();
            if !kinds.contains(&kind) {
                kinds.push(kind);
            }
        }
        kinds.join(", ")
    }

    fn obey(&mut self, seat: Seat, line: &str) -> io::Result<Next> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let game = self.engine.game();
        let answer = match word.to_ascii_lowercase().as_str() {
            "" => return Ok(Next::Ask),
            "quit" | "exit" | "q" => return Ok(Next::Leave),
            "board" => return Ok(Next::Draw),
            "help" | "?" => HELP.to_owned(),
            "resign" => return self.resign(seat),
            "moves" | "hint" if self.is_veiled(seat) && !game.has_secrets() => {
                "That would show you the board.".into()
            }
            "undo" if game.has_secrets() => "What has been learnt cannot be taken back.".into(),
            "moves" => {
                let names = game.actions(seat).into_iter().map(|action| game.action_name(action));
                names.collect::<Vec<_>>().join(", ")
            }
            "hint" => self.hint(seat),
            "undo" if self.undo() => return Ok(Next::Draw),
            "undo" => "There is nothing to take back.".into(),
            "save" if rest.is_empty() => "Name a file, as in: save game.sgf".into(),
            "save" => self
                .save(Path::new(rest.trim()))
                .map_or_else(|cause| cause.to_string(), |()| "Saved.".into()),
            _ => return self.act(seat, line),
        };
        self.say(answer).map(|()| Next::Ask)
    }

    /// Tries the actions of a line, as far as they go and the turn stays with `seat`.
    fn act(&mut self, seat: Seat, mut line: &str) -> io::Result<Next> {
        let mut next = Next::Ask;
        while !line.is_empty() && self.engine.game().turn().mover() == Some(seat) {
            let typed = typed::first_action(self.engine.game(), seat, line).map_err(|bad| bad.0);
            let tried = typed.and_then(|(action, rest)| {
                line = rest;
                self.engine.attempt(seat, action).map_err(|refusal| refusal.to_string())
            });
            match tried {
                Ok(Tried::Played) => next = Next::Draw,
                Ok(Tried::Rebuffed(_)) if self.engine.game().has_secrets() => {
                    return Ok(Next::Draw);
                }
                Ok(Tried::Rebuffed(word)) => return self.say(word).map(|()| next),
                Err(cause) => return self.say(cause).map(|()| next),
            }
        }
        if !line.is_empty() {
            self.say(format!("The turn ended before {:?}.", excerpt(line)))?;
        }
        Ok(next)
    }

    fn hint(&mut self, seat: Seat) -> String {
        let (known, limits) =
            (self.engine.known(seat).expect("the seat is to act"), self.engine.limits(seat));
        let end_policy = EndPolicy { resign_below: None, ..self.engine.settings.end_policy };
        let decision = self.engine.player().decide(&known, &limits, end_policy, &mut |_| {});
        let action =
            decision.action.map_or("resign".into(), |action| known.game().action_name(action));
        format!(
            "The engine suggests {action}, and estimates your chances at {:.0}%.",
            100.0 * decision.report.winrate
        )
    }

    /// Goes back to before the last action that a person took.
    pub(super) fn undo(&mut self) -> bool {
        let movers: Vec<_> = self.engine.record().tries().map(|tried| tried.seat).collect();
        let count = movers.iter().rev().position(|&mover| self.people.contains(mover));
        let undone = count.is_some_and(|count| self.engine.undo(count + 1));
        if undone {
            self.told = (self.engine.game().duplicate(), self.engine.record().events.len());
            self.news.iter_mut().for_each(Vec::clear);
        }
        undone
    }
}
