//! The clocks that were asked for at a table whose game has none of its own.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Problem;
use crate::engine::clock::{Clock, TimeControl};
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
    pub left: Vec<(u8, u64, u32)>,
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
    pub took: u64,
    pub before: (u64, u32),
    pub after: (u64, u32),
}

pub fn millis(time: Duration) -> u64 {
    time.as_millis() as u64
}

/// A fallen flag must end the game, which it would not where the others play on.
pub fn takes_clocks(game: &dyn Game) -> bool {
    game.time_left(Seat(0)).is_none() && game.parse_action("resign").is_err()
}

pub fn side(game: &dyn Game, seat: Seat) -> u8 {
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

    pub fn left(&self, game: &dyn Game, seat: Seat) -> (u64, u32) {
        let (time, count) = self.clock(game, seat).left();
        (millis(time), count)
    }

    pub fn set_left(&mut self, side: u8, (time, count): (u64, u32)) {
        self.left.retain(|left| left.0 != side);
        self.left.push((side, time, count));
    }

    /// Charges a turn. One that is cut short earns no increment.
    pub fn spend(&mut self, game: &dyn Game, seat: Seat, elapsed: Duration, is_whole: bool) {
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
