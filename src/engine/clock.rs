//! Time controls, one player's clock, and how much of it a move may take.

use std::time::Duration;

use crate::search::Allowance;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TimeControl {
    #[default]
    Unlimited,
    /// Sudden death.
    Absolute { main: Duration },
    /// After the main time, a move that outlasts a period uses that period up.
    ByoYomi { main: Duration, period: Duration, periods: u32 },
    /// After the main time, so many stones in each period.
    Canadian { main: Duration, period: Duration, stones: u32 },
    /// Each move adds `increment` once it is made, up to `cap`. None may outlast `longest_move`.
    Fischer {
        main: Duration,
        increment: Duration,
        cap: Option<Duration>,
        longest_move: Option<Duration>,
    },
}

impl TimeControl {
    /// What GTP's `time_settings` means by these numbers. All zeros would lose at once, and is
    /// what some clients send for no clock.
    pub fn from_gtp(main: Duration, period: Duration, stones: u32) -> Self {
        match (period.is_zero(), stones) {
            (true, _) if main.is_zero() => Self::Unlimited,
            (true, _) => Self::Absolute { main },
            (false, 0) => Self::Unlimited,
            (false, _) => Self::Canadian { main, period, stones },
        }
    }

    pub fn main(self) -> Duration {
        match self {
            Self::Unlimited => Duration::ZERO,
            Self::Absolute { main }
            | Self::ByoYomi { main, .. }
            | Self::Canadian { main, .. }
            | Self::Fischer { main, .. } => main,
        }
    }

    /// A whole period of overtime, and its count of periods or stones.
    fn overtime(self) -> (Duration, u32) {
        match self {
            Self::ByoYomi { period, periods: count, .. }
            | Self::Canadian { period, stones: count, .. }
                if count > 0 =>
            {
                (period, count)
            }
            _ => (Duration::ZERO, 0),
        }
    }
}

/// One player's time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    control: TimeControl,
    main: Duration,
    /// What is left of the period of overtime that is running, or will run first.
    period: Duration,
    /// The periods left in byo-yomi, or the stones still due in a Canadian period.
    count: u32,
}

impl Clock {
    pub fn new(control: TimeControl) -> Self {
        let (period, count) = control.overtime();
        Self { control, main: control.main(), period, count }
    }

    pub fn control(&self) -> TimeControl {
        self.control
    }

    /// The two numbers of GTP's `time_left`: the main time and 0, or in overtime the period's time
    /// and the stones or periods left.
    pub fn left(&self) -> (Duration, u32) {
        if self.main.is_zero() { (self.period, self.count) } else { (self.main, 0) }
    }

    /// Takes a client's word for what is [`left`](Self::left), even if it never named a control.
    pub fn set_left(&mut self, time: Duration, count: u32) {
        if count > 0 && self.control.overtime().1 == 0 {
            if let TimeControl::Fischer { .. } = self.control {
                self.main = time;
                return;
            }
            self.control =
                TimeControl::Canadian { main: Duration::ZERO, period: time, stones: count };
        } else if self.control == TimeControl::Unlimited && !time.is_zero() {
            self.control = TimeControl::Absolute { main: time };
        }
        *self = match count {
            0 => Self { main: time, ..Self::new(self.control) },
            _ => Self { control: self.control, main: Duration::ZERO, period: time, count },
        };
    }

    /// The longest that the next move can take without losing on time.
    pub fn available(&self) -> Option<Duration> {
        match self.control {
            TimeControl::Unlimited => None,
            TimeControl::ByoYomi { period, .. } => {
                let spare = period.saturating_mul(self.count.saturating_sub(1));
                Some((self.main + self.period).saturating_add(spare))
            }
            TimeControl::Fischer { longest_move: Some(longest), .. } => {
                Some(self.main.min(longest))
            }
            _ => Some(self.main + self.period),
        }
    }

    /// Charges one move. False if it lost on time; the clock then goes on as best it can.
    pub fn spend(&mut self, elapsed: Duration) -> bool {
        let in_time = self.available().is_none_or(|available| elapsed <= available);
        let over = elapsed.saturating_sub(self.main);
        self.main = self.main.saturating_sub(elapsed);
        match self.control {
            TimeControl::ByoYomi { period, .. } if self.count > 0 => {
                let beyond = over.saturating_sub(self.period).as_nanos();
                let used = beyond.div_ceil(period.as_nanos().max(1));
                self.count -= used.min((self.count - 1).into()) as u32;
                self.period = period;
            }
            TimeControl::Canadian { .. } if self.count > 0 && !over.is_zero() => {
                (self.period, self.count) = match self.count {
                    1 => self.control.overtime(),
                    count => (self.period.saturating_sub(over), count - 1),
                };
            }
            TimeControl::Fischer { increment, cap, .. } => {
                self.main = (self.main + increment).min(cap.unwrap_or(Duration::MAX));
            }
            _ => {}
        }
        in_time
    }

    /// The time for the next move, given about `moves_left` more by this player, each of which
    /// loses `lag` on its way. None without a limit.
    pub fn allowance(&self, moves_left: u32, lag: Duration) -> Option<Allowance> {
        /// How far past its usual time a doubtful move may run.
        const STRETCH: f64 = 2.5;
        /// Early moves decide games, so they get more than an even share of the main time.
        const EAGERNESS: f64 = 1.4;
        let available = self.available()?.as_secs_f64();
        let (main, lag) = (self.main.as_secs_f64(), lag.as_secs_f64());
        let moves = f64::from(moves_left.max(4));
        // A busy machine is late now and then, which costs little to allow for. Even a margin that
        // is too large for the clock leaves a little time to think.
        let less_lag = |time: f64| (time - (time / 5.0).min(0.5) - lag).max(time / 10.0);
        let period = self.period.as_secs_f64();
        let (usual, most, saves) = match self.control {
            TimeControl::Canadian { .. } if self.main.is_zero() && self.count > 1 => {
                let each = less_lag(period / f64::from(self.count));
                (each, each * (f64::from(self.count) / 2.0).min(STRETCH), true)
            }
            TimeControl::ByoYomi { .. } | TimeControl::Canadian { .. } if self.count > 0 => {
                let is_canadian = matches!(self.control, TimeControl::Canadian { .. });
                let each = less_lag(period / f64::from(if is_canadian { self.count } else { 1 }));
                let usual = each + main * (2.0 * EAGERNESS / moves).min(1.0);
                (usual, (usual * STRETCH).min(main + each), main > 0.0)
            }
            control => {
                let gain = match control {
                    TimeControl::Fischer { increment, .. } => increment.as_secs_f64() - lag,
                    _ => -lag,
                };
                // Games run longer than expected, and each extra move pays the lag.
                let reserve = (-gain).max(0.0) * moves * 2.0;
                let spare = (main - lag - reserve).max(main / 50.0);
                let usual = spare * EAGERNESS / moves + gain.max(0.0);
                let most = (usual * STRETCH).min(less_lag(available)).min(0.6 * less_lag(main));
                (usual.min(most), most, true)
            }
        };
        let time = |seconds: f64| Duration::from_secs_f64(seconds.max(0.001));
        Some(Allowance { usual: time(usual), most: time(most), saves })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn secs(seconds: f64) -> Duration {
        Duration::from_secs_f64(seconds)
    }

    #[test]
    fn byo_yomi_loses_only_the_periods_that_ran_out() {
        let control = TimeControl::ByoYomi { main: secs(5.0), period: secs(10.0), periods: 3 };
        let mut clock = Clock::new(control);
        assert_eq!((clock.left(), clock.available()), ((secs(5.0), 0), Some(secs(35.0))));
        assert!(clock.spend(secs(15.0)));
        assert_eq!(clock.left(), (secs(10.0), 3));
        assert!(clock.spend(secs(25.0)));
        assert_eq!(clock.left(), (secs(10.0), 1));
        assert!(!clock.spend(secs(10.5)));
    }

    #[test]
    fn a_canadian_period_starts_again_after_its_last_stone() {
        let mut clock = Clock::new(TimeControl::from_gtp(secs(1.0), secs(10.0), 2));
        assert!(clock.spend(secs(4.0)));
        assert_eq!(clock.left(), (secs(7.0), 1));
        assert!(clock.spend(secs(7.0)));
        assert_eq!(clock.left(), (secs(10.0), 2));
        assert!(!clock.spend(secs(11.0)));
    }

    #[test]
    fn an_increment_comes_after_the_move_and_stops_at_the_cap() {
        let (main, increment, cap) = (secs(5.0), secs(3.0), Some(secs(6.0)));
        let mut clock =
            Clock::new(TimeControl::Fischer { main, increment, cap, longest_move: None });
        assert!(clock.spend(secs(1.0)));
        assert_eq!(clock.left(), (secs(6.0), 0));
        assert!(!clock.spend(secs(7.0)));
    }

    #[test]
    fn byo_yomi_is_not_played_as_sudden_death() {
        let control = TimeControl::ByoYomi { main: secs(60.0), period: secs(30.0), periods: 1 };
        let mut clock = Clock::new(control);
        for (time, count) in [(1.0, 0), (0.0, 0), (30.0, 1)] {
            clock.set_left(secs(time), count);
            let allowance = clock.allowance(100, secs(0.1)).unwrap();
            assert!(allowance.usual > secs(28.0) && allowance.most < clock.available().unwrap());
        }
    }

    #[test]
    fn a_player_who_always_takes_the_most_never_loses_on_time() {
        let (lag, main, period) = (secs(0.1), secs(60.0), secs(1.0));
        let fischer = |main, increment| TimeControl::Fischer {
            main,
            increment,
            cap: None,
            longest_move: Some(secs(2.0)),
        };
        for control in [
            TimeControl::Absolute { main },
            TimeControl::ByoYomi { main, period, periods: 1 },
            TimeControl::ByoYomi { main: Duration::ZERO, period: secs(0.15), periods: 1 },
            TimeControl::Canadian { main, period, stones: 5 },
            fischer(main, secs(0.02)),
            fischer(period, secs(0.5)),
        ] {
            let mut clock = Clock::new(control);
            for number in 0..200u32 {
                let moves_left = 136u32.saturating_sub(number * 2 / 3).max(40);
                let allowance = clock.allowance(moves_left, lag).unwrap();
                assert!(allowance.usual <= allowance.most);
                assert!(clock.spend(allowance.most + lag), "{control:?}, move {number}");
            }
        }
    }
}
