//! The one number that the search maximises: a blend of winning and of points.

use super::Aim;
use crate::game::Seat;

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

    /// From 0 to 1.
    pub fn of(&self, seat: Seat, win: f32, lead: f32) -> f32 {
        let excess = (lead - self.centre * seat.colour().sign() as f32) / self.scale;
        // An algebraic sigmoid gives the same bits on every system, which `exp` does not promise.
        let points = 0.5 + 0.5 * excess / (1.0 + excess * excess).sqrt();
        win + self.share * (points - win)
    }
}
