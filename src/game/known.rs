//! What a player is given to think with.

use super::{Game, Seat};

/// A game with all that one seat cannot know wiped out, and that seat to act if the game allows.
/// A player is handed nothing else, so it cannot read the referee's secrets.
#[derive(Clone)]
pub struct Known {
    game: Box<dyn Game>,
    seat: Seat,
    may_act: bool,
}

impl Known {
    pub fn new(game: &dyn Game, seat: Seat) -> Self {
        let mut game = game.duplicate();
        game.redact(seat);
        let may_act = game.give_turn(seat);
        Self { game, seat, may_act }
    }

    pub fn game(&self) -> &dyn Game {
        &*self.game
    }

    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// Whether the seat has, or could be [given](Game::give_turn), the turn.
    pub fn may_act(&self) -> bool {
        self.may_act
    }
}
