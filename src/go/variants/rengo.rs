//! Rengo: partners take turns at one colour, and pay for moving out of order.

use super::common::{self, as_in_go};
use crate::board::{ByColour, Colour, Points, Position};
use crate::game::{
    Action, BadOption, Game, Options, Refusal, Seat, Seats, Setting, Standing, Tried, Turn, View,
};
use crate::go::Go;

const SEATS: [&str; Seat::LIMIT] = [
    "B1", "W1", "B2", "W2", "B3", "W3", "B4", "W4", "B5", "W5", "B6", "W6", "B7", "W7", "B8", "W8",
];
const PENALTY: u32 = 3;

#[derive(Clone, Debug)]
pub struct Rengo {
    go: Go,
    seats: u8,
    /// The seat after the last that moved.
    next: u8,
    /// Whether a move by the wrong partner stands, at a price.
    penalises: bool,
    penalties: ByColour<u32>,
}

impl Rengo {
    pub const SETTINGS: &[Setting] = &[
        Go::SIZE,
        Go::KOMI,
        Go::RULES,
        Setting { name: "team_size", default: "2", help: "the players on each side: 2 to 8" },
        Setting {
            name: "out_of_turn",
            default: "penalty",
            help: "penalty (the wrong partner's move stands and costs 3 points) or refuse",
        },
    ];

    pub fn new(options: &Options) -> Result<Self, BadOption> {
        let ways = [("penalty", true), ("refuse", false)];
        Ok(Self {
            go: Go::from_options(options)?,
            seats: 2 * options.whole("team_size", 2..=8)? as u8,
            next: 0,
            penalises: options.one_of("out_of_turn", &ways)?,
            penalties: ByColour::default(),
        })
    }

    /// What penalties add to Black's lead.
    pub fn penalty_lead(&self) -> f64 {
        f64::from(self.penalties[Colour::White]) - f64::from(self.penalties[Colour::Black])
    }

    /// Moves the rotation on from `seat`, which has just played where `due` should have.
    fn rotate(&mut self, seat: Seat, due: Seat) {
        if self.penalises && seat != due && seat.colour() == due.colour() {
            self.penalties[seat.colour()] += PENALTY;
        }
        self.next = (seat.0 + 1) % self.seats;
    }
}

impl Game for Rengo {
    as_in_go!();

    fn seats(&self) -> &[&'static str] {
        &SEATS[..self.seats.into()]
    }

    fn partners(&self, seat: Seat) -> Seats {
        (0..self.seats).map(Seat).filter(|other| other.colour() == seat.colour()).collect()
    }

    fn seat_for(&self, colour: Colour) -> Seat {
        Seat((self.next + u8::from(Seat(self.next).colour() != colour)) % self.seats)
    }

    fn turn(&self) -> Turn {
        self.go.turn().mover().map_or(Turn::Over, |side| Turn::of(self.seat_for(side.colour())))
    }

    fn actions(&self, seat: Seat) -> Vec<Action> {
        if self.turn().mover() != Some(seat) {
            return Vec::new();
        }
        self.go.actions(seat.colour().into())
    }

    fn attempt(&mut self, seat: Seat, action: Action) -> Result<Tried, Refusal> {
        let due = self.turn().mover().ok_or(Refusal::Over)?;
        if seat.0 >= self.seats || (seat != due && !self.penalises) {
            return Err(Refusal::OutOfTurn);
        }
        self.go.attempt(seat.colour().into(), action).inspect(|_| self.rotate(seat, due))
    }

    fn force(&mut self, seat: Seat, action: Action) -> Result<Tried, Refusal> {
        if seat.0 >= self.seats {
            return Err(Refusal::OutOfTurn);
        }
        let due = self.seat_for(self.go.to_move());
        self.go.force(seat.colour().into(), action).inspect(|_| self.rotate(seat, due))
    }

    fn give_turn(&mut self, seat: Seat) -> bool {
        let can = seat.0 < self.seats && self.go.give_turn(seat.colour().into());
        if can {
            self.next = seat.0;
        }
        can
    }

    fn place(&mut self, position: &Position, to_move: Seat) -> bool {
        let can = to_move.0 < self.seats && self.go.place(position, to_move.colour().into());
        if can {
            (self.next, self.penalties) = (to_move.0, ByColour::default());
        }
        can
    }

    fn standing(&self) -> Standing {
        self.standing_without(Points::EMPTY)
    }

    fn standing_without(&self, dead: Points) -> Standing {
        let Standing { score, winners } =
            Standing::by_score(self.go.count(dead) + self.penalty_lead());
        let wins = |seat: &Seat| winners.contains(seat.colour().into());
        Standing { score, winners: (0..self.seats).map(Seat).filter(wins).collect() }
    }

    fn view(&self, _viewer: Option<Seat>) -> View {
        View { score: Some(self.standing().score), ..self.go.view(None) }
            .with("penalties", common::json_pair(self.penalties))
    }
}
