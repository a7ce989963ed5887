//! Clocks as a match writes and enforces them.

use std::time::Duration;

use crate::engine::clock::{Clock, TimeControl};
use crate::text::excerpt;

/// Seconds that are finite, not negative and at most a year.
pub fn seconds(number: f64) -> Option<Duration> {
    (0.0..=365.0 * 86_400.0).contains(&number).then(|| Duration::from_secs_f64(number))
}

/// Reads `none`, `300`, `300+5`, `300+3x30` or `300+25/600`. A time may end in `s`, `m` or `h`.
pub fn parse(text: &str) -> Result<TimeControl, String> {
    let time = |text: &str| {
        let units = [('s', 1.0), ('m', 60.0), ('h', 3600.0)];
        let marked = units.iter().find_map(|&(unit, size)| Some((text.strip_suffix(unit)?, size)));
        let (number, size) = marked.unwrap_or((text, 1.0));
        seconds(number.parse::<f64>().ok()? * size)
    };
    let positive = |text: &str| time(text).filter(|time| !time.is_zero());
    let count = |text: &str| text.parse().ok().filter(|count| (1..=10_000).contains(count));
    let read = |text: &str| {
        if text == "none" {
            return Some(TimeControl::Unlimited);
        }
        let (main, more) = match text.split_once('+') {
            Some(parts) => parts,
            None if text.contains(['x', '/']) => ("0", text),
            None => (text, "0"),
        };
        Some(if let Some((periods, period)) = more.split_once('x') {
            let (main, period) = (time(main)?, positive(period)?);
            TimeControl::ByoYomi { main, period, periods: count(periods)? }
        } else if let Some((stones, period)) = more.split_once('/') {
            let (main, period) = (time(main)?, positive(period)?);
            TimeControl::Canadian { main, period, stones: count(stones)? }
        } else if time(more)?.is_zero() {
            TimeControl::Absolute { main: positive(main)? }
        } else {
            let (main, increment) = (positive(main)?, time(more)?);
            TimeControl::Fischer { main, increment, cap: None, longest_move: None }
        })
    };
    read(&text.to_lowercase().replace(' ', "")).ok_or_else(|| {
        format!(
            "{:?} is not a clock; write seconds as in 300 (absolute), 300+5 (Fischer), 300+3x30 \
             (byo-yomi) or 300+25/600 (Canadian), with at most a year and 10000 periods or stones",
            excerpt(text)
        )
    })
}

/// The overtime, as servers write it in SGF's `OT`.
pub fn overtime(control: TimeControl) -> Option<String> {
    Some(match control {
        TimeControl::Unlimited | TimeControl::Absolute { .. } => return None,
        TimeControl::ByoYomi { period, periods, .. } => {
            format!("{periods}x{} byo-yomi", period.as_secs_f64())
        }
        TimeControl::Canadian { period, stones, .. } => {
            format!("{stones}/{} Canadian", period.as_secs_f64())
        }
        TimeControl::Fischer { increment, .. } => format!("{} fischer", increment.as_secs_f64()),
    })
}

/// A clock with a margin for lag. Every move is charged in full; the margin only delays the flag.
#[derive(Clone, Copy)]
pub struct Timer {
    pub clock: Clock,
    lag: Duration,
    /// How much of the margin is used. It comes back only with new time, so that an engine
    /// cannot play on for ever with an empty clock.
    overdraft: Duration,
}

impl Timer {
    pub fn new(control: TimeControl, lag: Duration) -> Self {
        Self { clock: Clock::new(control), lag, overdraft: Duration::ZERO }
    }

    /// When the flag falls.
    pub fn limit(&self) -> Option<Duration> {
        Some(self.clock.available()? + self.lag.saturating_sub(self.overdraft))
    }

    pub fn spend(&mut self, elapsed: Duration) {
        let Some(available) = self.clock.available() else { return };
        self.clock.spend(elapsed);
        self.overdraft = match self.clock.available() {
            Some(Duration::ZERO) => self.overdraft + elapsed.saturating_sub(available),
            _ => Duration::ZERO,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_clock_is_read() {
        for (text, main, more) in [
            ("5m", 300, None),
            ("300+0", 300, None),
            ("300 + 0.5s", 300, Some("0.5 fischer")),
            ("1h+3X30", 3600, Some("3x30 byo-yomi")),
            ("1x2", 0, Some("1x2 byo-yomi")),
            ("60+25/10m", 60, Some("25/600 Canadian")),
        ] {
            let control = parse(text).unwrap();
            assert_eq!((control.main().as_secs(), overtime(control).as_deref()), (main, more));
        }
        for bad in ["", "0", "-5", "nan", "1e99", "0+5", "5+0x3", "5+3x0", "5+", "5+1/2/3"] {
            assert!(parse(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn the_margin_for_lag_comes_back_only_with_new_time() {
        let millis = Duration::from_millis;
        for (control, limit) in [("1", 20), ("1x1", 1100), ("1+0.5", 600)] {
            let mut timer = Timer::new(parse(control).unwrap(), millis(100));
            timer.spend(millis(1050));
            timer.spend(millis(if control == "1+0.5" { 500 } else { 30 }));
            assert_eq!(timer.limit(), Some(millis(limit)), "{control}");
        }
    }
}
