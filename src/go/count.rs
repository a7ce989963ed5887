//! Counting a game whose dead stones are known.

use super::{Compensation, Go, Scoring, in_seki};
use crate::board::{Colour, Points};

impl Go {
    /// All that White adds to the count: komi, and compensation for a handicap.
    pub fn white_bonus(&self) -> f64 {
        let compensation = match self.rules.compensation {
            Compensation::None => 0,
            Compensation::Every => self.handicap(),
            Compensation::AllButOne => self.handicap().saturating_sub(1),
        };
        self.komi + compensation as f64
    }

    /// Black's lead once the stones on `dead` are taken off, with komi and compensation.
    pub fn count(&self, dead: Points) -> f64 {
        let board = self.position().without(dead);
        let void = if self.rules.seki_scores { Points::EMPTY } else { in_seki(&board) };
        let points = |colour| {
            let stones = match self.rules.scoring {
                Scoring::Area => board.stones(colour).len(),
                Scoring::Territory => {
                    self.prisoners(colour) as usize + (dead & self.position().stones(!colour)).len()
                }
            };
            (stones + (board.territory(colour) - void).len()) as f64
        };
        points(Colour::Black) - points(Colour::White) - self.white_bonus()
    }
}
