//! How a finished board is counted, and what a net's judgement of Go is worth by a variant's count.

use crate::board::{Position, Size};
use crate::go::variants::{sunjang, tibetan};
use smallvec::{SmallVec, smallvec};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Count {
    /// As the rules of Go say.
    #[default]
    Go,
    Tibetan(tibetan::Bonuses),
    Sunjang(sunjang::Count),
}

/// What a count may give the mover beyond his area: each outcome's chance, and its points.
pub struct Prospects(SmallVec<[(f32, f32); 3]>);

impl Count {
    /// Black's lead before komi, unless the rules of Go decide it.
    pub fn lead(&self, board: &Position) -> Option<f32> {
        match self {
            Self::Go => None,
            Self::Tibetan(bonuses) => Some(bonuses.lead(board) as f32),
            Self::Sunjang(count) => Some(count.lead(board) as f32),
        }
    }

    /// By a net's `ownership`, unless the rules of Go decide the count.
    pub fn prospects(&self, size: Size, ownership: &[f32]) -> Option<Prospects> {
        let chance = |sign: f32| move |at| 0.5 + 0.5 * sign * ownership[size.reading_order(at)];
        Some(Prospects(match self {
            Self::Go => return None,
            Self::Sunjang(_) => {
                let boundary = |sign| sunjang::expected_boundary(size, chance(sign));
                smallvec![(1.0, boundary(-1.0) - boundary(1.0))]
            }
            Self::Tibetan(bonuses) => {
                let [[ours, gain, own], [theirs, loss, other]] = [1.0, -1.0].map(|sign| {
                    bonuses.prospects(size, |at| chance(sign)(at).into()).map(|it| it as f32)
                });
                let rest = own - other;
                smallvec![(1.0 - ours - theirs, rest), (ours, rest + gain), (theirs, rest - loss)]
            }
        }))
    }
}

impl Prospects {
    /// A lead counts as at least this when points are weighed against it.
    const LEAST_LEAD: f32 = 4.0;

    pub fn mean(&self) -> f32 {
        self.0.iter().map(|(chance, points)| chance * points).sum()
    }

    /// The chance of a win less that of a loss, given the net's `lead` and half its log `odds` in Go,
    /// and the `slope` of those odds for a point.
    pub fn winloss(&self, lead: f32, odds: f32, slope: f32) -> f32 {
        let winloss = |points: f32| {
            // The more of its lead the points could undo, the less the net's own odds have to say.
            let share = (1.0 - points.abs() / lead.abs().max(Self::LEAST_LEAD)).max(0.0);
            (slope * (lead + points) + share * (odds - slope * lead)).tanh()
        };
        self.0.iter().map(|&(chance, points)| chance * winloss(points)).sum()
    }
}
