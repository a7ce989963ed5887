//! A game in the terminal, between people and the engine. Each person is shown only their own
//! view, and told only their own observations.

mod board;
mod person;
mod saving;
mod typed;

use crate::board::Point;
use crate::engine::Engine;
use crate::engine::record::{Event, result_text, side_name};
use crate::game::{Game, Seat, Seats, Standing, Tried, Turn};
use crate::tabletop::Tabletop;
use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;

const LONGEST_LINE: u64 = 4096;

pub struct Terminal<'a> {
    pub input: &'a mut dyn BufRead,
    pub output: &'a mut dyn Write,
    /// Whether the output is a screen, which can be cleared.
    pub is_screen: bool,
    pub has_colour: bool,
    /// Whether the pieces of the board games are drawn as Chinese characters, and not as letters.
    pub has_chinese: bool,
}

pub struct Sitting<'a> {
    engine: Engine,
    people: Seats,
    terminal: Terminal<'a>,
    autosave: Option<saving::Autosave>,
    /// The game as far as it has been told, and the number of events in that.
    told: (Box<dyn Game>, usize),
    /// What each seat has yet to read.
    news: Vec<Vec<String>>,
    /// Whose view is on the screen.
    reader: Option<Seat>,
    result: Option<String>,
}

/// What follows a person's line.
enum Next {
    Ask,
    Draw,
    Leave,
}

impl<'a> Sitting<'a> {
    pub fn new(
        engine: Engine,
        people: Seats,
        terminal: Terminal<'a>,
        autosave: Option<PathBuf>,
    ) -> Self {
        let told = (engine.game().duplicate(), engine.record().events.len());
        let news = vec![Vec::new(); engine.game().seats().len()];
        let autosave = autosave.map(|path| saving::Autosave::new(path, engine.record()));
        Self { engine, people, terminal, autosave, told, news, reader: None, result: None }
    }

    /// Plays until the game or the input ends.
    pub fn run(mut self) -> io::Result<()> {
        let entry = self.engine.variant().entry;
        self.say(format!("{}.", entry.description))?;
        if let Some(definition) = entry.definition().filter(|game| game.class == Some('B')) {
            self.say(format!("This is our reconstruction. {}", definition.notes.join(" ")))?;
        }
        self.say("Type help for help.")?;
        loop {
            self.gather_news()?;
            self.autosave()?;
            let next = match self.engine.game().turn().mover() {
                _ if self.result.is_some() => Next::Leave,
                None => self.finish()?,
                Some(Seat::CHANCE) => self.engine.draw().map_or(Next::Leave, |_| Next::Draw),
                Some(seat) if self.people.contains(seat) => self.person(seat)?,
                Some(seat) => self.machine(seat)?,
            };
            if matches!(next, Next::Leave) {
                return self.try_autosave();
            }
        }
    }

    fn say(&mut self, text: impl std::fmt::Display) -> io::Result<()> {
        writeln!(self.terminal.output, "{text}")
    }

    /// The next line; none at the end of the input.
    fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        write!(self.terminal.output, "{prompt} ")?;
        self.terminal.output.flush()?;
        let mut line = Vec::new();
        let length = self.terminal.input.take(LONGEST_LINE).read_until(b'\n', &mut line)?;
        if length as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
            self.terminal.input.skip_until(b'\n')?;
        }
        if length == 0 || !self.terminal.is_screen {
            self.say("")?;
        }
        Ok((length > 0).then(|| crate::text::decode(&line).trim().to_owned()))
    }

    /// Whether `seat` is kept from seeing something.
    fn is_veiled(&self, seat: Seat) -> bool {
        let game = self.engine.game();
        game.has_secrets() || game.view(Some(seat)) != game.view(None)
    }

    /// Puts the record's new events in words, for each person as they may hear them.
    fn gather_news(&mut self) -> io::Result<()> {
        let ((game, count), mut aloud) = (&mut self.told, Vec::new());
        for event in &self.engine.record().events[*count..] {
            let chinese = match (event, game.part::<Tabletop>()) {
                (Event::Try(tried), Some(game)) if self.terminal.has_chinese => {
                    game.chinese_name(tried.action)
                }
                _ => None,
            };
            let outcome = event.apply(&mut **game).map_err(io::Error::other)?;
            let Event::Try(tried) = event else { continue };
            let (mover, action) = (game.seat_name(tried.seat), game.action_name(tried.action));
            let action = chinese.map_or(action.clone(), |chinese| format!("{action} {chinese}"));
            let public = if outcome == Tried::Played { action } else { "refused".into() };
            for seat in self.people.iter().filter(|&seat| seat != tried.seat || game.has_secrets())
            {
                let heard = game.observation(seat).unwrap_or(public.clone());
                self.news[seat.index()].push(format!("{mover}: {heard}"));
            }
            aloud.extend(self.people.is_empty().then(|| format!("{mover}: {public}")));
        }
        *count = self.engine.record().events.len();
        aloud.into_iter().try_for_each(|line| self.say(line))
    }

    fn draw(&mut self, viewer: Option<Seat>) -> io::Result<()> {
        let game = self.engine.game();
        let view = game.view(viewer);
        let last = self.engine.record().tries().filter(|tried| tried.seat != Seat::CHANCE).last();
        let last = last.and_then(|tried| game.action_name(tried.action).parse::<Point>().ok());
        let last = last.filter(|&last| {
            !game.has_secrets() && view.stones.iter().any(|stones| stones.1.contains(last))
        });
        let board = board::board(&view, last, self.terminal.has_colour);
        let picture = match game.part::<Tabletop>() {
            Some(game) => game.picture(viewer, self.terminal.has_chinese) + "\n",
            None => board + &board::details(&view, viewer),
        };
        write!(self.terminal.output, "\n{picture}")?;
        let news = viewer.or(self.reader).map(|seat| std::mem::take(&mut self.news[seat.index()]));
        news.into_iter().flatten().try_for_each(|line| self.say(line))
    }

    fn machine(&mut self, seat: Seat) -> io::Result<Next> {
        let (limits, mut end_policy) = (self.engine.limits(seat), self.engine.settings.end_policy);
        // Resigning needs the consent of every partner.
        let mut partners = self.engine.game().partners(seat).iter();
        end_policy.resign_below.take_if(|_| partners.any(|partner| self.people.contains(partner)));
        let decision =
            self.engine.genmove(seat, limits, end_policy, &mut |_| {}).map_err(io::Error::other)?;
        if decision.action.is_none() && self.engine.game().turn() != Turn::Over {
            self.resign(seat)?;
        }
        Ok(Next::Draw)
    }

    fn resign(&mut self, seat: Seat) -> io::Result<Next> {
        if let Ok(action) = self.engine.game().parse_action("resign") {
            return self.engine.attempt(seat, action).map(|_| Next::Draw).map_err(io::Error::other);
        }
        let (side, people) = (self.engine.game().partners(seat), self.people);
        for partner in side.iter().filter(|&partner| partner != seat && people.contains(partner)) {
            let prompt = format!(
                "{}, do you agree to resign? (yes, no)",
                self.engine.game().seat_name(partner)
            );
            if !self.ask(&prompt)?.is_some_and(|answer| answer.starts_with(['y', 'Y'])) {
                return Ok(Next::Ask);
            }
        }
        let game = self.engine.game();
        let winners =
            (0..game.seats().len() as u8).map(Seat).filter(|&other| !side.contains(other));
        let result = result_text(game, Standing { score: 0.0, winners: winners.collect() }) + "R";
        let text = format!("{} resigns. Result: {result}", side_name(game, seat));
        self.result = Some(result);
        self.draw(None)?;
        self.say(text).map(|()| Next::Leave)
    }

    /// Shows all, and counts. Dead stones are the engine's opinion, which people may dispute.
    fn finish(&mut self) -> io::Result<Next> {
        self.draw(None)?;
        let dead = self.engine.dead_stones();
        let game = self.engine.game();
        let result = result_text(game, game.standing_without(dead));
        let ending = game.part::<Tabletop>().and_then(Tabletop::ending);
        if let Some(ending) = ending {
            self.say(format!("The game is over: {ending}."))?;
        } else if !dead.is_empty() {
            let names: Vec<_> = dead.iter().map(|point| point.to_string()).collect();
            self.say(format!("The engine takes these stones as dead: {}", names.join(" ")))?;
            if self.reader.is_some()
                && !self.engine.game().has_secrets()
                && self.ask("Press Enter to agree, or type undo to play on.")?.as_deref()
                    == Some("undo")
                && self.undo()
            {
                return Ok(Next::Draw);
            }
        }
        self.say(format!(
            "Result: {}",
            if result == "0" { "a draw" } else { result.trim_end_matches('+') }
        ))?;
        self.result = Some(result);
        Ok(Next::Leave)
    }
}
