//! Running a table's clocks: starting them, charging turns, and flags that fall.

use super::Problem;
use super::table::Table;
use super::timing::{TimedTurn, Timing, millis, side};
use crate::engine::record::Event;
use crate::game::Seat;
use std::time::{Duration, Instant};

/// What the clocks must show once moves are taken back.
pub struct Clocks {
    timing: Option<Timing>,
    spent: u64,
    /// For each seat, by the game's own clock.
    own: Vec<Option<Duration>>,
}

impl Table {
    /// The time that `seat` had at the start of its turn, by the game's clock or the table's.
    pub fn time_left(&self, seat: Seat) -> Option<Duration> {
        let timed = || self.facts.timing.as_ref()?.clock(self.game(), seat).available();
        self.game().time_left(seat).or_else(timed)
    }

    /// The seat whose turn is timed. None is before the first move, or while several may act.
    pub fn timed_seat(&self) -> Option<Seat> {
        let mut due = self.seats().filter(|&seat| self.is_due(seat));
        let has_begun =
            self.facts.has_undone || self.news.iter().any(|news| news.seat != Seat::CHANCE);
        due.next().filter(|_| has_begun && due.next().is_none())
    }

    /// How long the present turn has taken.
    pub fn elapsed(&self) -> Duration {
        Duration::from_millis(self.facts.spent)
            + self.since.map_or(Duration::ZERO, |at| at.elapsed())
    }

    /// The seat whose turn is timed, and its time left.
    pub fn mover_clock(&self) -> Option<(Seat, Duration)> {
        let seat = self.timed_seat()?;
        Some((seat, self.time_left(seat)?.saturating_sub(self.elapsed())))
    }

    /// Reads a person's clock into the facts, and has it run only once that person has come. An
    /// engine's runs for show, as it pays for its [thinking](Self::charge_engine) alone.
    pub fn wind(&mut self) {
        match self.mover_clock() {
            Some((seat, _)) if self.is_person(seat) => {
                self.facts.spent = millis(self.elapsed());
                self.since = self.visitors[seat.index()].has_come.then(Instant::now);
            }
            Some(_) => _ = self.since.get_or_insert_with(Instant::now),
            None => self.since = None,
        }
    }

    /// Charges an engine for a search, and not for any wait before it.
    pub fn charge_engine(&mut self, seat: Seat, thought: Duration) {
        if self.timed_seat() == Some(seat) && self.facts.timing.is_some() {
            self.facts.spent += millis(thought);
            self.since = None;
        }
    }

    /// Charges the turn that `seat` has just finished.
    pub fn end_turn(&mut self, seat: Option<Seat>) {
        let (elapsed, game) = (self.elapsed(), self.engine.game());
        if let Some((seat, timing)) = seat.zip(self.facts.timing.as_mut()) {
            let before = timing.left(game, seat);
            timing.spend(game, seat, elapsed, true);
            let (end, took, after) = (self.news.len(), millis(elapsed), timing.left(game, seat));
            timing.turns.push(TimedTurn { end, side: side(game, seat), took, before, after });
        }
        (self.facts.spent, self.since) = (0, None);
    }

    /// The clocks once `undoer` has gone back to so many tries. Nobody gets time back: the turn
    /// that is taken back goes on where it stopped, and the present one is charged.
    pub fn clocks_after_undo(&self, undoer: Seat, tries: usize) -> Result<Clocks, Problem> {
        let (game, mover) = (self.game(), self.mover_clock());
        let now = |seat| mover.filter(|mover| mover.0 == seat).map(|mover| mover.1);
        let own =
            self.seats().map(|seat| game.time_left(seat).map(|left| now(seat).unwrap_or(left)));
        let mut clocks = Clocks { timing: self.facts.timing.clone(), spent: 0, own: own.collect() };
        let Some(timing) = &mut clocks.timing else { return Ok(clocks) };
        match mover {
            Some((seat, _)) if game.partners(undoer).contains(seat) => {
                clocks.spent = millis(self.elapsed())
            }
            Some((seat, _)) if self.is_person(seat) => {
                timing.spend(game, seat, self.elapsed(), false)
            }
            _ => {}
        }
        while let Some(turn) = timing.turns.pop_if(|turn| turn.end > tries) {
            if turn.side == side(game, undoer) {
                timing.set_left(turn.side, turn.before);
                clocks.spent += turn.took;
            }
        }
        match timing.clock(game, undoer).available() {
            Some(time) if millis(time) <= clocks.spent => {
                Err(Problem::refused("that would leave you no time"))
            }
            _ => Ok(clocks),
        }
    }

    pub fn set_clocks(&mut self, Clocks { timing, spent, own }: Clocks) -> Result<(), Problem> {
        (self.facts.timing, self.facts.spent, self.since) = (timing, spent, None);
        for (seat, left) in self.seats().zip(own) {
            if let Some((replayed, left)) = self.game().time_left(seat).zip(left) {
                self.engine.push(Event::Time(seat, replayed.saturating_sub(left)))?;
            }
        }
        Ok(())
    }

    /// Charges a person's turn that a resignation cuts short.
    pub fn stop_clocks(&mut self) {
        let (elapsed, mover) =
            (self.elapsed(), self.timed_seat().filter(|&seat| self.is_person(seat)));
        if let Some((seat, timing)) = mover.zip(self.facts.timing.as_mut()) {
            timing.spend(self.engine.game(), seat, elapsed, false);
        }
        (self.facts.spent, self.since) = (0, None);
    }

    /// Ends the game if the mover's time has run out, and says whether it did.
    pub fn drop_flag(&mut self) -> bool {
        let is_charged = |seat| self.is_person(seat) || self.since.is_none();
        let is_late = |clock: &(Seat, Duration)| is_charged(clock.0) && clock.1.is_zero();
        let Some((seat, _)) = self.mover_clock().filter(is_late) else { return false };
        let Some(timing) = &mut self.facts.timing else {
            return self.engine.push(Event::Time(seat, self.elapsed())).is_ok();
        };
        (timing.is_late, self.facts.resigned) = (true, Some(seat.0));
        true
    }

    /// Whether `seat` has lost on time.
    pub fn is_late(&self, seat: Seat) -> bool {
        let has_fallen = self.facts.timing.as_ref().is_some_and(|timing| timing.is_late);
        (has_fallen && self.facts.resigned == Some(seat.0))
            || self.game().time_left(seat) == Some(Duration::ZERO)
    }
}
