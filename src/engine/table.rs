//! The engine's game: starting it, changing it and taking moves back.
//!
//! The record is the truth, and the game is always its replay. Every change is all or nothing.

use std::time::Duration;

use super::Engine;
use super::catalogue::Variant;
use super::clock::{Clock, TimeControl};
use super::record::{self, Error, Event, Record, Try};
use super::settings::Settings;
use crate::board::Size;
use crate::game::{Action, Game, Refusal, Seat, Tried, Turn};
use crate::random::Random;

impl Engine {
    pub fn new(variant: Variant, settings: Settings) -> Result<Self, Error> {
        Ok(Self {
            game: variant.start()?,
            record: Record::new(variant),
            random: Random::new(settings.resources.seed),
            whims: Random::new(!settings.resources.seed),
            settings,
            clocks: Default::default(),
            overrun: Duration::ZERO,
            player: None,
            estimator: None,
            last_move: None,
            expects_reply: false,
            remote_referee: None,
        })
    }

    pub fn game(&self) -> &dyn Game {
        &*self.game
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn variant(&self) -> &Variant {
        &self.record.variant
    }

    pub fn size(&self) -> Size {
        self.game.view(None).size
    }

    /// Starts a game at the end of `record`, with full clocks.
    pub fn load(&mut self, record: Record) -> Result<(), Error> {
        let remote_referee = self.remote_referee.take();
        self.rewrite(record).inspect_err(|_| self.remote_referee = remote_referee)?;
        self.clocks = self.clocks.map(|clock| Clock::new(clock.control()));
        self.last_move = None;
        Ok(())
    }

    /// Replaces the record of the game in progress. The clocks run on.
    pub fn rewrite(&mut self, record: Record) -> Result<(), Error> {
        let mut game = record.replay()?;
        if let Some(remote_referee) = &self.remote_referee {
            remote_referee.retell(&mut *game).map_err(|bad| Error::Content(bad.0))?;
        }
        self.game = game;
        self.record = record;
        self.expects_reply = false;
        Ok(())
    }

    /// Changes an option, keeping the moves.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let mut record = self.record.clone();
        record.variant.options.set(name, value)?;
        self.rewrite(record)
    }

    /// Makes several changes, or none if one fails.
    pub fn atomically<T, E>(
        &mut self,
        changes: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let (game, events, random) =
            (self.game.clone(), self.record.events.len(), self.random.clone());
        let result = self.record.result.clone();
        changes(self).inspect_err(|_| {
            (self.game, self.random, self.record.result) = (game, random, result);
            self.record.events.truncate(events);
        })
    }

    /// Adds an event that is not a try.
    pub fn push(&mut self, event: Event) -> Result<(), Error> {
        self.check_is_referee().map_err(|refusal| Error::Content(refusal.to_string()))?;
        event.apply(&mut *self.game).map_err(Error::Content)?;
        self.note(event);
        Ok(())
    }

    /// The referee's [strict](Game::attempt) move.
    pub fn attempt(&mut self, seat: Seat, action: Action) -> Result<Tried, Refusal> {
        self.check_is_referee()?;
        let tried = self.game.attempt(seat, action)?;
        self.note(Event::Try(Try::new(seat, action)));
        Ok(tried)
    }

    /// The [lenient](Game::force) move.
    pub fn play(&mut self, seat: Seat, action: Action) -> Result<Tried, Refusal> {
        self.check_is_referee()?;
        let tried = self.game.force(seat, action)?;
        self.note(Event::Try(Try::new(seat, action)));
        Ok(tried)
    }

    fn note(&mut self, event: Event) {
        self.record.events.push(event);
        self.record.result = None;
        self.expects_reply = false;
    }

    /// Rolls the die or turns the card that is due, if one is.
    pub fn draw(&mut self) -> Option<Action> {
        self.check_is_referee().ok()?;
        let odds = (self.game.turn() == Turn::Chance).then(|| self.game.odds())?;
        let (outcome, _) = odds[self.random.weighted(odds.iter().map(|odds| odds.1 as f32))];
        self.attempt(Seat::CHANCE, outcome).expect("an outcome with odds is taken");
        Some(outcome)
    }

    /// Takes back `count` tries. False, with no change, if there are fewer since the last set-up.
    pub fn undo(&mut self, count: usize) -> bool {
        if self.remote_referee.is_some() {
            return false;
        }
        let mut record = self.record.clone();
        let mut left = count;
        while left > 0 {
            match record.events.pop() {
                Some(Event::Try(_)) => left -= 1,
                Some(Event::SetUp { .. } | Event::Handicap(_)) | None => return false,
                Some(_) => {}
            }
            record.result = None;
        }
        let mover =
            self.record.events[record.events.len()..].iter().find_map(|event| match event {
                Event::Try(tried) => Some(tried.seat),
                _ => None,
            });
        if self.rewrite(record).is_err() {
            return false;
        }
        // After one colour moved twice, it is that colour's turn again.
        if let Some(seat) = mover.filter(|&seat| seat != Seat::CHANCE)
            && self.game.turn().mover().is_some_and(|due| due != seat)
            && self.game.give_turn(seat)
        {
            self.record.events.push(Event::Turn(seat));
        }
        true
    }

    /// The seat that a client means by `text`.
    pub fn seat(&self, text: &str) -> Option<Seat> {
        record::seat_named(self.game(), text)
    }

    /// The seat that is to act, or would be if the game went on.
    pub fn seat_to_move(&self) -> Seat {
        let after_last = || {
            let last = self.record.tries().filter(|tried| tried.seat != Seat::CHANCE).last();
            Seat(last.map_or(0, |tried| (tried.seat.0 + 1) % self.game.seats().len() as u8))
        };
        self.game.turn().mover().filter(|&seat| seat != Seat::CHANCE).unwrap_or_else(after_last)
    }

    /// Winds every clock.
    pub fn set_time_control(&mut self, control: TimeControl) {
        self.clocks.fill(Clock::new(control));
    }

    /// Takes a client's word for a seat's time, and so for its partners'.
    pub fn set_time_left(&mut self, seat: Seat, time: Duration, count: u32) {
        if let Some(before) = self.game.time_left(seat) {
            // A client that rounds down to zero does not mean that the flag fell.
            let spent = before.saturating_sub(time.max(Duration::from_millis(1)));
            if !spent.is_zero() {
                self.game.spend(seat, spent);
                self.note(Event::Time(seat, spent));
            }
        } else {
            self.clock_mut(seat).set_left(time, count);
        }
    }

    pub fn clock(&mut self, seat: Seat) -> Clock {
        *self.clock_mut(seat)
    }

    pub(super) fn clock_mut(&mut self, seat: Seat) -> &mut Clock {
        let side = self.game.partners(seat).iter().next().unwrap_or(seat);
        &mut self.clocks[side.index()]
    }
}
