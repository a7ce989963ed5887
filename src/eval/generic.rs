//! A simulation of any game through its referee, with flat priors and random playouts. It is slow
//! and knows no tactics, but a new game plays with it at once.

use crate::game::{Action, Game, Known, Seat, Turn};
use crate::random::Random;
use crate::search::{Coverage, Outcome, Simulation};

/// A playout that has not ended after this many actions is counted as it stands.
const LONGEST_PLAYOUT: usize = 1000;

pub struct Generic<'a> {
    known: &'a Known,
    game: Box<dyn Game>,
}

impl<'a> Generic<'a> {
    pub fn new(known: &'a Known) -> Self {
        Self { known, game: known.game().duplicate() }
    }

    fn choices(&self, seat: Seat) -> Vec<(Action, f32)> {
        if seat == Seat::CHANCE {
            self.game.odds().into_iter().map(|(action, odds)| (action, odds as f32)).collect()
        } else {
            self.game.actions(seat).into_iter().map(|action| (action, 1.0)).collect()
        }
    }
}

impl Simulation for Generic<'_> {
    fn restart(&mut self, random: &mut Random) {
        self.game = self.known.game().duplicate();
        self.game.imagine(random);
    }

    fn mover(&self) -> Option<Seat> {
        match self.game.turn() {
            Turn::Seats(seats) if seats.contains(self.known.seat()) => Some(self.known.seat()),
            turn => turn.mover(),
        }
    }

    fn options(&mut self, options: &mut Vec<(Action, f32)>) -> Coverage {
        options.extend(self.mover().map(|seat| self.choices(seat)).unwrap_or_default());
        Coverage::Complete
    }

    fn allows(&self, action: Action) -> bool {
        self.mover().is_some_and(|seat| self.game.duplicate().attempt(seat, action).is_ok())
    }

    fn play(&mut self, action: Action) {
        let seat = self.mover().expect("an action has a mover");
        // Under a state drawn afresh, an action listed earlier may be refused; it is then skipped.
        let _ = self.game.attempt(seat, action);
    }

    fn evaluate(&mut self, random: &mut Random, outcome: &mut Outcome) {
        let is_over = self.mover().is_none();
        for _ in 0..LONGEST_PLAYOUT {
            let Some(seat) = self.mover() else { break };
            let choices = self.choices(seat);
            let Some(&(action, _)) = choices.get(random.weighted(choices.iter().map(|c| c.1)))
            else {
                break;
            };
            self.play(action);
        }
        let standing = self.game.standing();
        outcome.set_standing(&standing, self.game.seats().len());
        let mut winners = standing.winners.iter();
        outcome.proven = winners.next().filter(|_| is_over && winners.next().is_none());
    }
}
