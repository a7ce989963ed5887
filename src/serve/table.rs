//! One game: its referee, who sits where, and their turns. Nothing here thinks or waits.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::Problem;
use super::coach::{Outlook, Practice};
use super::news::News;
use super::timing::Timing;
use super::visitor::Visitor;
use crate::board::Colour;
use crate::engine::Engine;
use crate::engine::record::{Event, Record};
use crate::engine::settings::Settings;
use crate::game::{Action, EarlyEnd, Game, Refusal, Seat, Seats, Tried, Turn};
use crate::random::{Random, scatter};
use crate::tabletop::Tabletop;

const MOST_EVENTS: usize = 10_000;
/// No turn has more steps than a shape has stones, or a die has spots.
const MOST_STEPS: usize = 8;

/// All that is stored of a table beside its record. Seats are given by number.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Facts {
    /// Rises with every change.
    pub version: u64,
    /// When it last changed, in seconds since 1970.
    pub changed: u64,
    /// Decides the dice and the cards.
    pub seed: u64,
    /// For each seat the engine's level, or none for a person.
    pub levels: Vec<Option<u8>>,
    pub links: Vec<Link>,
    /// The dead stones, once the engine has proposed some.
    pub dead: Option<Vec<String>>,
    /// The engine's own proposal.
    pub proposed: Option<Vec<String>>,
    /// The seats that accept the dead stones.
    pub accepted: Vec<u8>,
    /// The seats that wish to resign, and the one that has, or has run out of time.
    pub resigning: Vec<u8>,
    pub resigned: Option<u8>,
    /// In a return game, the first seat's lead in the game before.
    pub first_game: Option<f64>,
    pub practice: Option<Practice>,
    pub timing: Option<Timing>,
    /// The milliseconds that the present turn had taken when its clock was last read.
    #[serde(default)]
    pub spent: u64,
    /// Whether a move has been taken back, after which the clocks run even at the start.
    #[serde(default)]
    pub has_undone: bool,
    /// Whether play went on after the end had shown the board to those who played without it.
    #[serde(default)]
    pub is_unveiled: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Link {
    pub token: String,
    /// None for the one who watches a game between engines.
    pub seat: Option<u8>,
    pub opened: bool,
    pub left: bool,
    /// The same person's token in the return game.
    pub next: Option<String>,
    /// The oldest version that shows what this seat now has to decide on.
    #[serde(default)]
    pub current: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Play,
    /// The players are agreeing on the dead stones.
    Count,
    Over,
}

pub struct Table {
    /// The referee, which never thinks.
    pub engine: Engine,
    pub facts: Facts,
    pub news: Vec<News>,
    /// When the mover's clock was last read; none while it stands.
    pub since: Option<Instant>,
    /// For each seat.
    pub visitors: Vec<Visitor>,
    /// When a page last asked for the game.
    pub watched: Instant,
    /// The flag that stops the engine's present work; none while no driver runs.
    pub work: Option<Arc<AtomicBool>>,
    /// Why the engine has stopped, and why the game is not on disk.
    pub fault: Option<String>,
    pub unsaved: Option<String>,
    pub is_closed: bool,
    /// In practice, the outlooks of the last few positions, by the number of moves before them.
    pub outlooks: BTreeMap<usize, Arc<Outlook>>,
}

impl Table {
    pub fn new(mut record: Record, facts: Facts) -> Result<Self, Problem> {
        let events = std::mem::take(&mut record.events);
        let mut engine = Engine::new(record.variant.clone(), Settings::default())?;
        engine.load(record)?;
        let seats = engine.game().seats().len();
        let numbers = facts.links.iter().filter_map(|link| link.seat).chain(facts.resigned);
        if facts.levels.len() != seats
            || numbers.max().is_some_and(|last| usize::from(last) >= seats)
        {
            return Err(Problem::bad(format!("this game has {seats} seats")));
        }
        let (visitors, watched) = (vec![Visitor::new(); seats], Instant::now());
        let (news, since, work, fault, unsaved, is_closed, outlooks) = Default::default();
        let mut table = Self {
            engine,
            facts,
            news,
            since,
            visitors,
            watched,
            work,
            fault,
            unsaved,
            is_closed,
            outlooks,
        };
        for event in events {
            match event {
                Event::Try(tried) => _ = table.tell(tried.seat, tried.action, Engine::play)?,
                event => table.engine.push(event)?,
            }
        }
        table.draw();
        Ok(table)
    }

    pub fn game(&self) -> &dyn Game {
        self.engine.game()
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        (0..self.facts.levels.len() as u8).map(Seat)
    }

    pub fn seat_of(&self, link: usize) -> Option<Seat> {
        self.facts.links[link].seat.map(Seat)
    }

    pub fn is_person(&self, seat: Seat) -> bool {
        self.facts.levels.get(seat.index()) == Some(&None)
    }

    pub fn phase(&self) -> Phase {
        let is_agreed = || self.facts.dead.is_some() && self.seats().all(|seat| self.accepts(seat));
        match self.game().turn() {
            _ if self.is_stopped() => Phase::Over,
            Turn::Over if !is_agreed() && self.engine.awaits_dead_stones() => Phase::Count,
            Turn::Over => Phase::Over,
            _ => Phase::Play,
        }
    }

    /// Black's lead and its grade, in a practice game that has nothing left to play for.
    pub fn practice_result(&self) -> Option<&(f64, String)> {
        self.facts.practice.as_ref()?.result.as_ref()
    }

    /// The colour of the person who practises.
    pub fn pupil(&self) -> Colour {
        if self.is_person(Colour::Black.into()) { Colour::Black } else { Colour::White }
    }

    /// Whether the game has ended before its rules end it.
    fn is_stopped(&self) -> bool {
        self.facts.resigned.is_some() || self.practice_result().is_some()
    }

    pub fn is_due(&self, seat: Seat) -> bool {
        !self.is_stopped()
            && matches!(self.game().turn(), Turn::Seats(seats) if seats.contains(seat))
    }

    /// Whether something is kept from `seat`, or will be. A count shows the board, and only the
    /// result shows all.
    pub fn is_veiled(&self, seat: Seat) -> bool {
        let game = self.game();
        let is_blind = || !self.facts.is_unveiled && game.view(Some(seat)) != game.view(None);
        self.phase() != Phase::Over && (game.has_secrets() || is_blind())
    }

    /// Whether `seat` may not see the board that it could work out from the moves.
    pub fn is_blindfolded(&self, seat: Seat) -> bool {
        self.is_veiled(seat) && !self.game().has_secrets()
    }

    /// Has the referee take a try, and notes what each seat hears of it.
    pub fn tell(
        &mut self,
        seat: Seat,
        action: Action,
        take: fn(&mut Engine, Seat, Action) -> Result<Tried, Refusal>,
    ) -> Result<Tried, Problem> {
        let before = self.game().part::<Tabletop>().map(|game| game.scene(None));
        let mut news = News::of(self.game(), seat, action);
        let tried = take(&mut self.engine, seat, action).map_err(Problem::refused)?;
        news.follow(self.game(), tried, before, scatter(!self.facts.seed ^ self.news.len() as u64));
        self.news.push(news);
        Ok(tried)
    }

    /// Rolls and deals whatever is due. An undo brings back the same luck.
    fn draw(&mut self) {
        while self.game().turn() == Turn::Chance {
            let mut dealer = Random::new(scatter(self.facts.seed ^ self.news.len() as u64));
            let odds = self.game().odds();
            let (outcome, _) = odds[dealer.weighted(odds.iter().map(|odds| odds.1 as f32))];
            self.tell(Seat::CHANCE, outcome, Engine::attempt)
                .expect("an outcome with odds is taken");
        }
    }

    /// Takes one try of a seat that is due.
    pub fn attempt(&mut self, seat: Seat, action: Action) -> Result<(), Problem> {
        if self.engine.record().events.len() >= MOST_EVENTS {
            return Err(Problem::refused(format!("a game may have at most {MOST_EVENTS} actions")));
        }
        let (timed, before) = (self.timed_seat(), self.game().turn());
        self.tell(seat, action, Engine::attempt)?;
        self.facts.resigning.retain(|&other| other != seat.0);
        self.draw();
        // All the steps of a turn share its time.
        if self.timed_seat() != timed {
            self.end_turn(timed);
        }
        // Where several choose in secret, one's choice changes nothing for the others.
        let was_due = |other: Seat| matches!(before, Turn::Seats(seats) if seats.contains(other));
        let others = self.seats().filter(|&other| other != seat);
        self.outdate(others.filter(|&other| was_due(other) && self.is_due(other)).collect());
        Ok(())
    }

    pub fn check_due(&self, seat: Seat) -> Result<(), Problem> {
        let refusal = if self.phase() == Phase::Play { Refusal::OutOfTurn } else { Refusal::Over };
        if self.is_due(seat) { Ok(()) } else { Err(Problem::refused(refusal)) }
    }

    /// Takes a person's steps: all of them, or none if one is illegal.
    pub fn act(&mut self, seat: Seat, names: &[String]) -> Result<(), Problem> {
        self.check_due(seat)?;
        // Rehearsing several tries would let a player probe for secrets without being heard.
        let most = if self.is_veiled(seat) { 1 } else { MOST_STEPS };
        if !(1..=most).contains(&names.len()) {
            return Err(Problem::bad(format!("send from 1 to {most} actions")));
        }
        let (mut rehearsal, mut actions) = (self.game().duplicate(), Vec::new());
        for name in names {
            if !matches!(rehearsal.turn(), Turn::Seats(seats) if seats.contains(seat)) {
                return Err(Problem::refused(Refusal::OutOfTurn));
            }
            let action = rehearsal.parse_action(name)?;
            rehearsal.attempt(seat, action).map_err(Problem::refused)?;
            actions.push(action);
        }
        if self.timed_seat().and(self.game().time_left(seat)).is_some() {
            self.engine.push(Event::Time(seat, self.elapsed()))?;
        }
        for action in actions {
            if self.is_due(seat) {
                self.attempt(seat, action)?;
            }
        }
        Ok(())
    }

    /// Drops the engine's work and the count, after the game has changed under them.
    pub fn interrupt(&mut self) {
        self.work.iter().for_each(|stop| stop.store(true, Relaxed));
        (self.facts.dead, self.facts.proposed, self.facts.accepted) = Default::default();
        self.outdate(Seats::default());
    }

    /// To be called before a game may be reopened: a board that its end has shown stays shown.
    pub fn keep_shown(&mut self) {
        self.facts.is_unveiled |= self.game().turn() == Turn::Over;
    }

    /// The last person to act, who alone may take that back, and how many tries it takes.
    pub fn undoer(&self) -> Option<(Seat, usize)> {
        let is_settled = self.facts.resigned.is_some()
            || self.game().early_end() == Some(EarlyEnd::Time)
            || self.facts.practice.is_none()
                && self.facts.links.iter().any(|link| link.next.is_some());
        let last = self.news.iter().rposition(|news| self.is_person(news.seat))?;
        let undone = &self.news[last..];
        let is_alone = self.seats().filter(|&seat| self.is_person(seat)).count() == 1;
        // Nobody gets to look at a die or a card, and then choose again against another person.
        let is_fair =
            self.phase() != Phase::Over && undone.iter().all(|news| news.seat != Seat::CHANCE);
        let may = !self.game().has_secrets()
            && !is_settled
            && undone[0].refusal.is_none()
            && (is_alone || is_fair);
        may.then_some((undone[0].seat, undone.len()))
    }

    pub fn undo(&mut self, seat: Seat) -> Result<(), Problem> {
        let nothing = || Problem::refused("there is nothing of yours to take back");
        let (_, count) = self.undoer().filter(|undoer| undoer.0 == seat).ok_or_else(nothing)?;
        let clocks = self.clocks_after_undo(seat, self.news.len() - count)?;
        self.take_back(count).then_some(()).ok_or_else(nothing)?;
        // A shape goes as it came, whole.
        let is_half_built = |game: &dyn Game| {
            let view = game.view(None);
            view.details.get("named").is_some_and(|named| named.get(0).is_some())
        };
        while is_half_built(self.game()) && self.take_back(1) {}
        self.facts.has_undone = true;
        self.set_clocks(clocks)
    }

    pub fn take_back(&mut self, count: usize) -> bool {
        self.keep_shown();
        let is_undone = self.engine.undo(count);
        if is_undone {
            self.news.truncate(self.news.len() - count);
            self.outlooks.retain(|&moves, _| moves <= self.news.len());
            if let Some(practice) = &mut self.facts.practice {
                practice.go_back(self.news.len());
            }
            self.interrupt();
        }
        is_undone
    }
}
