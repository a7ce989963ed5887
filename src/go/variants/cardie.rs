//! Cardie: [Card Go](Cards) in which each turn is a card or a roll of the die, as the player likes.

use super::cards::{Cards, Phase, Step};
use crate::board::Points;
use crate::game::{BadOption, Options};

/// The face that loses the turn. Each other allows that many stones.
pub const BLANK: u8 = 6;

pub fn new(options: &Options) -> Result<Cards, BadOption> {
    Cards::dealt(options, true)
}

impl Cards {
    /// Takes a legal step of choosing, rolling or placing what was rolled.
    pub(super) fn take_with_die(&mut self, step: Step) {
        match (&self.phase, step) {
            (_, Step::ChooseCard) => self.phase = Phase::Draw,
            (_, Step::ChooseDie) => self.phase = Phase::Roll,
            (_, Step::Rolled(BLANK)) => self.end_turn(false),
            (_, Step::Rolled(left)) => self.phase = Phase::Stones { left, any_placed: false },
            (&Phase::Stones { any_placed, .. }, Step::Stop) => self.end_turn(!any_placed),
            (&Phase::Stones { left, .. }, Step::Stone(point)) => {
                self.show(self.after(Points::single(point)).expect("the move is legal"));
                self.phase = Phase::Stones { left: left - 1, any_placed: true };
                if left == 1 {
                    self.end_turn(false);
                }
            }
            _ => unreachable!("{step:?} is not a step of the die"),
        }
    }
}
