//! Tells a GTP engine of its clock, in the richest dialect that it lists. What it cannot be told
//! exactly, it is told in a form that leaves it less time and never more.

use std::time::Duration;

use super::Gtp;
use crate::arena::seats::{Request, Start};
use crate::engine::clock::TimeControl;
use crate::game::Seat;

impl Gtp {
    /// Engines of KataGo's dialect take fractions of a second, and know Fischer's clock.
    fn is_modern(&self) -> bool {
        self.lists("kata-time_settings")
    }

    fn time(&self, time: Duration) -> String {
        match self.is_modern() {
            true => (time.as_millis() as f64 / 1000.0).to_string(),
            false => time.as_secs().to_string(),
        }
    }

    pub(super) fn announce_clock(&mut self, start: &Start) {
        let control = match start.game.time_left(start.seat) {
            Some(main) if self.is_plain => TimeControl::Absolute { main },
            _ => start.control,
        };
        // To GTP a length of 0 means that there is no such limit.
        let length = |time: Duration| match self.time(time) {
            zero if zero == "0" => "1".to_owned(),
            time => time,
        };
        let main = self.time(control.main());
        let (rich, plain) = match control {
            TimeControl::Unlimited => return,
            TimeControl::Absolute { main } => {
                (format!("absolute {}", length(main)), format!("{} 0 0", length(main)))
            }
            TimeControl::ByoYomi { period, periods, .. } => {
                let period = length(period);
                (format!("byoyomi {main} {period} {periods}"), format!("{main} {period} 1"))
            }
            TimeControl::Canadian { period, stones, .. } => {
                let numbers = format!("{main} {} {stones}", length(period));
                (format!("canadian {numbers}"), numbers)
            }
            TimeControl::Fischer { main: all, increment, .. } => {
                let plain = match increment.as_secs() {
                    0 => format!("{} 0 0", length(all)),
                    each => format!("{} {each} 1", self.time(all.saturating_sub(increment))),
                };
                (format!("fischer {main} {}", self.time(increment)), plain)
            }
        };
        let is_fischer = matches!(control, TimeControl::Fischer { .. });
        if self.is_modern() {
            self.offer(format!("kata-time_settings {rich}"));
        } else if self.lists("kgs-time_settings") && !is_fischer {
            self.offer(format!("kgs-time_settings {rich}"));
        } else if self.may_know("time_settings") {
            self.offer(format!("time_settings {plain}"));
        }
    }

    pub(super) fn report_clocks(&mut self, request: &Request) {
        let (game, clock) = (request.game, request.clocks[request.seat.index()]);
        if request.limit.is_none() || !self.may_know("time_left") {
            return;
        }
        if game.time_left(request.seat).is_some() {
            // Such clocks are part of the position, so it is told everyone's.
            for seat in (0..game.seats().len()).map(|index| Seat(index as u8)) {
                let time = self.time(game.time_left(seat).unwrap_or_default());
                self.offer(format!("time_left {} {time} 0", self.seat_name(game, seat)));
            }
            return;
        }
        let (time, count) = match (clock.control(), clock.left()) {
            (_, left) if self.is_modern() => left,
            (TimeControl::ByoYomi { .. }, (time, count)) if !self.lists("kgs-time_settings") => {
                (time, count.min(1))
            }
            (TimeControl::Fischer { increment, .. }, (time, _)) if increment.as_secs() > 0 => {
                let main = time.saturating_sub(increment);
                if main.as_secs() > 0 { (main, 0) } else { (time, 1) }
            }
            (_, left) => left,
        };
        let (seat, time) = (self.seat_name(game, request.seat), self.time(time));
        self.offer(format!("time_left {seat} {time} {count}"));
    }
}
