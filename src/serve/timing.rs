//! A table's clocks: those of its game's rules, or else any that were asked for.

use std::time::Duration;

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
    main: u16,
    increment: u16,
    pub period: u16,
    periods: u8,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Timing {
    pub control: Control,
    /// By the first seat of each side that has moved: milliseconds, and in overtime the periods.
    left: Vec<(u8, u64, u32)>,
    /// Whether a flag has fallen.
    pub is_late: bool,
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

    /// Charges a whole turn.
    pub fn spend(&mut self, game: &dyn Game, seat: Seat, elapsed: Duration) {
        let (mut clock, side) = (self.clock(game, seat), side(game, seat));
        clock.spend(elapsed);
        let (time, count) = clock.left();
        self.left.retain(|left| left.0 != side);
        self.left.push((side, time.as_millis() as u64, count));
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

    /// The seat whose clock would run. None does before the first move, or while several may act.
    pub fn timed_seat(&self) -> Option<Seat> {
        let mut due = self.seats().filter(|&seat| self.is_due(seat));
        let has_begun = self.news.iter().any(|news| news.seat != Seat::CHANCE);
        due.next().filter(|_| has_begun && due.next().is_none())
    }

    /// The seat whose clock runs, and its time left.
    pub fn running_clock(&self) -> Option<(Seat, Duration)> {
        let seat = self.timed_seat()?;
        Some((seat, self.time_left(seat)?.saturating_sub(self.since.elapsed())))
    }

    /// Ends the game if a person's time has run out, and says whether it did.
    pub fn drop_flag(&mut self) -> bool {
        let is_late = |clock: &(Seat, Duration)| self.is_person(clock.0) && clock.1.is_zero();
        let Some((seat, _)) = self.running_clock().filter(is_late) else { return false };
        let Some(timing) = &mut self.facts.timing else {
            return self.engine.push(Event::Time(seat, self.since.elapsed())).is_ok();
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
