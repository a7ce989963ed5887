//! A table's clocks: those of its game's rules, or else any that were asked for.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::Problem;
use super::table::Table;
use crate::engine::clock::{Clock, TimeControl};
use crate::engine::record::Event;
use crate::game::{Game, Seat};

/// In seconds: a main time, and either Fischer's increment or periods of byo-yomi.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Control {
    pub main: u16,
    pub increment: u16,
    pub period: u16,
    pub periods: u8,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Timing {
    pub control: Control,
    /// By the first seat of each side that has moved: milliseconds, and in overtime the periods.
    left: Vec<(u8, u64, u32)>,
    /// Whether a flag has fallen.
    pub is_late: bool,
    #[serde(default)]
    pub turns: Vec<TimedTurn>,
}

/// A turn that has been charged, for an undo and for the record. Times are as in `Timing::left`.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct TimedTurn {
    /// The number of tries in the game at its end.
    pub end: usize,
    pub side: u8,
    took: u64,
    before: (u64, u32),
    pub after: (u64, u32),
}

/// What the clocks must show once moves are taken back.
pub struct Clocks {
    timing: Option<Timing>,
    spent: u64,
    /// For each seat, by the game's own clock.
    own: Vec<Option<Duration>>,
}

fn millis(time: Duration) -> u64 {
    time.as_millis() as u64
}

/// A fallen flag must end the game, which it would not where the others play on.
pub fn takes_clocks(game: &dyn Game) -> bool {
    game.time_left(Seat(0)).is_none() && game.parse_action("resign").is_err()
}

fn side(game: &dyn Game, seat: Seat) -> u8 {
    game.partners(seat).iter().next().unwrap_or(seat).0
}

impl Timing {
    pub fn new(control: Control) -> Result<Self, Problem> {
        let Control { main, increment, period, periods } = control;
        let is_fischer = main > 0 && period == 0 && periods == 0;
        if !is_fischer && (period == 0 || periods == 0 || increment > 0) {
            return Err(Problem::bad("a clock has a main time and an increment, or periods"));
        }
        Ok(Self { control, ..Self::default() })
    }

    pub fn again(&self) -> Self {
        Self { control: self.control, ..Self::default() }
    }

    pub fn clock(&self, game: &dyn Game, seat: Seat) -> Clock {
        let Control { main, increment, period, periods } = self.control;
        let [main, increment, period] =
            [main, increment, period].map(|time| Duration::from_secs(time.into()));
        let mut clock = Clock::new(match periods {
            0 => TimeControl::Fischer { main, increment, cap: None, longest_move: None },
            _ => TimeControl::ByoYomi { main, period, periods: periods.into() },
        });
        if let Some(&(_, time, count)) = self.left.iter().find(|left| left.0 == side(game, seat)) {
            clock.set_left(Duration::from_millis(time), count);
        }
        clock
    }

    fn left(&self, game: &dyn Game, seat: Seat) -> (u64, u32) {
        let (time, count) = self.clock(game, seat).left();
        (millis(time), count)
    }

    fn set_left(&mut self, side: u8, (time, count): (u64, u32)) {
        self.left.retain(|left| left.0 != side);
        self.left.push((side, time, count));
    }

    /// Charges a turn. One that is cut short earns no increment.
    fn spend(&mut self, game: &dyn Game, seat: Seat, elapsed: Duration, is_whole: bool) {
        let mut clock = self.clock(game, seat);
        clock.spend(elapsed);
        let (time, count) = clock.left();
        let unearned = if is_whole { 0 } else { 1000 * u64::from(self.control.increment) };
        self.set_left(side(game, seat), (millis(time).saturating_sub(unearned), count));
    }

    /// The periods of byo-yomi that a seat has at the start of its turn.
    pub fn periods(&self, game: &dyn Game, seat: Seat) -> u32 {
        match self.clock(game, seat).left() {
            (_, 0) => self.control.periods.into(),
            (_, count) => count,
        }
    }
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
