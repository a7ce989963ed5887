//! Time is money: Go on a fixed allowance of time, of which what is left scores points.

use super::common::{self, as_in_go};
use crate::board::{ByColour, Colour, Points};
use crate::game::{
    Action, BadOption, EarlyEnd, Game, Options, Refusal, Seat, Setting, Standing, Tried, Turn, View,
};
use crate::go::Go;
use std::time::Duration;

#[derive(Clone, Debug)]
pub struct TimeIsMoney {
    go: Go,
    left: ByColour<Duration>,
    /// The time that is worth a point.
    pub price: Duration,
}

impl TimeIsMoney {
    pub const SETTINGS: &[Setting] = &[
        Go::SIZE,
        Go::KOMI,
        Setting { name: "main_time", default: "600", help: "each player's seconds, in all" },
        Setting {
            name: "seconds_per_point",
            default: "20",
            help: "how many unused seconds score a point",
        },
    ];

    pub fn new(options: &Options) -> Result<Self, BadOption> {
        let seconds = |name| match options.number(name)? {
            seconds @ 0.001..=1e7 => Ok(Duration::from_secs_f64(seconds)),
            _ => Err(BadOption::value(name, "expected from 0.001 to 10000000 seconds")),
        };
        Ok(Self {
            go: common::empty_board(options)?,
            left: ByColour([seconds("main_time")?; 2]),
            price: seconds("seconds_per_point")?,
        })
    }

    /// What Black's time left is worth, less White's.
    pub fn time_lead(&self) -> f64 {
        let [black, white] = self.left.0.map(|left| left.as_nanos() / self.price.as_nanos());
        black as f64 - white as f64
    }

    fn out_of_time(&self) -> Option<Colour> {
        Colour::BOTH.into_iter().find(|&colour| self.left[colour].is_zero())
    }
}

impl Game for TimeIsMoney {
    as_in_go!(actions, attempt);

    fn turn(&self) -> Turn {
        if self.out_of_time().is_some() { Turn::Over } else { self.go.turn() }
    }

    fn force(&mut self, seat: Seat, action: Action) -> Result<Tried, Refusal> {
        self.go.force(seat, action)
    }

    fn give_turn(&mut self, seat: Seat) -> bool {
        self.out_of_time().is_none() && self.go.give_turn(seat)
    }

    fn spend(&mut self, seat: Seat, elapsed: Duration) {
        if self.turn() != Turn::Over && seat.index() < 2 {
            self.left[seat.colour()] = self.left[seat.colour()].saturating_sub(elapsed);
        }
    }

    fn time_left(&self, seat: Seat) -> Option<Duration> {
        self.left.0.get(seat.index()).copied()
    }

    fn early_end(&self) -> Option<EarlyEnd> {
        self.out_of_time().map(|_| EarlyEnd::Time)
    }

    fn standing(&self) -> Standing {
        self.standing_without(Points::EMPTY)
    }

    fn standing_without(&self, dead: Points) -> Standing {
        let counted = Standing::by_score(self.go.count(dead) + self.time_lead());
        self.out_of_time().map_or(counted, |loser| Standing {
            winners: [Seat::from(!loser)].into_iter().collect(),
            ..counted
        })
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        let seconds = ByColour(self.left.0.map(|left| left.as_millis() as f64 / 1000.0));
        View { score: Some(self.standing().score), ..self.go.view(viewer) }
            .with("time_left", common::json_pair(seconds))
    }
}
