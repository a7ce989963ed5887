//! The one number that the search maximises: a blend of winning and of points.

use super::Aim;
use crate::game::Seat;

/// Where only points count, the weight of a second curve, and how many times wider it is. The first
/// is flat a few scales out, so alone it could not tell the loss of one group from that of two.
const TAIL: f32 = 2.0;
const TAIL_WIDTH: f32 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Utility {
    /// The share of points in the blend.
    share: f32,
    /// The lead of seat 0's side around which points matter most.
    centre: f32,
    scale: f32,
}

impl Utility {
    pub const WIN: Self = Self { share: 0.0, centre: 0.0, scale: 1.0 };

    /// The blend for a game in which seat 0's side expects this payoff and lead.
    pub fn suited_to(aim: Aim, win: f32, lead: f32) -> Self {
        match aim {
            Aim::Win => Self::WIN,
            Aim::Points { scale } => Self { share: 1.0, centre: lead, scale },
            Aim::WinAndPoints { scale } => {
                let lopsided = (((win - 0.5).abs() - 0.2) / 0.25).clamp(0.0, 1.0);
                // Short of the expected lead, so that the leader shuns risk and the other seeks it.
                Self { share: 0.2 + 0.55 * lopsided, centre: 0.75 * lopsided * lead, scale }
            }
        }
    }

    /// Whether a tree grown under `self` still serves where `other` would suit best.
    pub fn is_near(&self, other: &Self) -> bool {
        self.scale == other.scale
            && (self.share - other.share).abs() < 0.25
            && (self.centre - other.centre).abs() < 0.5 * self.scale
    }

    /// Whether a proven win ends all interest in a position.
    pub fn values_wins(&self) -> bool {
        self.share < 1.0
    }

    /// From 0 to 1, and up to [`TAIL`] more where only points count.
    pub fn of(&self, seat: Seat, win: f32, lead: f32) -> f32 {
        let excess = (lead - self.centre * seat.colour().sign() as f32) / self.scale;
        let tail = if self.values_wins() { 0.0 } else { TAIL * sigmoid(excess / TAIL_WIDTH) };
        win + self.share * (sigmoid(excess) - win) + tail
    }
}

/// From 0 to 1. Being algebraic it gives the same bits on every system, which `exp` does not promise.
fn sigmoid(x: f32) -> f32 {
    0.5 + 0.5 * x / (1.0 + x * x).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_for_points_tells_a_large_loss_from_a_larger_one() {
        let utility = Utility::suited_to(Aim::Points { scale: 5.0 }, 0.5, 0.0);
        let of = |lead| utility.of(Seat::from(crate::board::Colour::Black), 0.0, lead);
        assert!(of(-30.0) - of(-45.0) > of(0.0) - of(-1.0));
        assert!(of(-400.0) >= 0.0);
    }
}
