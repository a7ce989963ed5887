//! Coupon Go's arithmetic, for a net that knows nothing of coupons.
//!
//! A net's lead already holds the right to move on a board whose usual move gains its *ambient*
//! temperature. So a coupon adds only what it has above that, and the players take such coupons in
//! turn. The position at hand may be hotter than the ambient, as under a threat, or have cooled
//! below it. What tells is the worth of the *turn*: by how much the lead would fall if the opponent
//! were to move. All figures are in territory points, for the player to move.
//!
//! A net of format 2 gives the worth of the turn. With any other it takes a second evaluation.

use crate::game::Action;

/// The lead of a coupon over the board, in points, that makes it e times as likely as the likeliest
/// move. It is about the error in the worth of the turn.
const POINTS_PER_FOLD: f32 = 1.5;
/// The bounds of that ratio, within which a search of a few dozen playouts reads both.
const ODDS: (f32, f32) = (0.1, 6.0);
/// A top coupon that is this far below the ambient temperature changes no forecast.
const REACH: f32 = 3.0;

/// The stack of a game that has one.
#[derive(Clone, Debug, PartialEq)]
pub struct Coupons {
    /// The action that takes the top one.
    pub take: Action,
    /// The top one first.
    pub left: Vec<f32>,
    /// The ambient temperature at the root of the search.
    pub ambient: f32,
}

/// What a stack adds to the lead that a net gives for the board alone, by the mover's next action.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forecast {
    by_moving: f32,
    by_taking: f32,
}

impl Forecast {
    /// Whether the worth of the turn matters enough to cost an evaluation of its own.
    pub fn needs_turn(left: &[f32], ambient: f32) -> bool {
        left.first().is_some_and(|top| top + REACH > ambient)
    }

    /// None if no coupon is `left`.
    pub fn new(left: &[f32], ambient: f32, turn: f32) -> Option<Self> {
        let ((top, rest), turn) = (left.split_first()?, turn.max(0.0));
        let ambient = ambient.min(turn);
        let to_first_taker = |coupons: &[f32]| {
            coupons.iter().rev().fold(0.0, |later, coupon| (coupon - ambient).max(0.0) - later)
        };
        Some(Self {
            by_moving: -to_first_taker(left),
            by_taking: top - turn - to_first_taker(rest),
        })
    }

    pub fn worth(self) -> f32 {
        self.by_moving.max(self.by_taking)
    }

    /// The coupon's prior, as a multiple of that of the likeliest move.
    pub fn odds(self) -> f32 {
        ((self.by_taking - self.by_moving) / POINTS_PER_FOLD).exp().clamp(ODDS.0, ODDS.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn worth(ambient: f32, turn: f32) -> f32 {
        Forecast::new(&[4.0, 3.0, 2.0, 1.0], ambient, turn).unwrap().worth()
    }

    #[test]
    fn a_stack_is_worth_what_it_has_above_the_board() {
        assert_eq!(
            [0.0, 2.0, 3.5, 6.0].map(|ambient| worth(ambient, ambient)),
            [2.0, 1.0, 0.5, 0.0]
        );
    }

    #[test]
    fn a_threat_hands_the_stack_to_its_maker_and_a_cooled_board_gives_it_back() {
        assert_eq!(worth(2.0, 20.0), -1.0);
        assert_eq!(worth(6.0, 0.0), 2.0);
    }
}
