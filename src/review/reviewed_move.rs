//! What a review has found of one move.

use super::curve::Step;
use super::turns::Turn;
use super::weighing::{MISTAKE, Weighing};
use super::{Glance, MistakeKind};
use crate::board::{BlackLead, Colour, Position};
use crate::game::Action;
use crate::go::variants::coupon::Coupon;

#[derive(Clone, Debug, PartialEq)]
pub struct ReviewedMove {
    /// From 1.
    pub number: usize,
    pub colour: Colour,
    pub played: Action,
    /// Before the move.
    pub position: Position,
    /// The board's ambient temperature before the move.
    pub temperature: f32,
    /// What handing over the turn would have cost on the board, which leaps at each threat.
    pub cost_of_passing: f32,
    /// The share of the board whose owner is known.
    pub(super) decided: f32,
    pub top_coupon: Option<f32>,
    pub score_before: BlackLead,
    pub score: BlackLead,
    /// The points that the mover lost, which is the step between those scores.
    pub lost: f32,
    /// The least and the most that it is likely to be.
    pub lost_range: [f32; 2],
    /// A better action and the play after it; empty if none was found.
    pub better: Vec<Action>,
    /// Of a mistake in the endgame.
    pub kind: Option<MistakeKind>,
}

impl ReviewedMove {
    pub(super) fn new(
        (number, turn): (usize, &Turn),
        (glance, temperature): (&Glance, f32),
        weighing: &Weighing,
        Step { before, after, lost }: Step,
    ) -> Self {
        Self {
            number,
            colour: turn.colour,
            played: turn.played,
            position: turn.position,
            temperature,
            cost_of_passing: glance.cost_of_passing,
            decided: glance.look.decided,
            top_coupon: turn.top_coupon,
            score_before: before,
            score: after,
            lost,
            lost_range: [weighing.least_loss(), lost.max(weighing.loss + weighing.doubt)],
            better: if lost > 0.0 { weighing.better.clone() } else { Vec::new() },
            kind: None,
        }
    }

    /// Whether it lost something, beyond the doubt of the searches.
    pub fn is_clear(&self) -> bool {
        self.lost_range[0] > 0.0
    }

    pub fn is_mistake(&self) -> bool {
        self.lost_range[0] >= MISTAKE
    }

    /// An action in this turn, with its value if it is the coupon.
    pub fn name(&self, action: Action) -> String {
        match self.top_coupon.filter(|_| action == Coupon::TAKE) {
            Some(top) => format!("coupon {top}"),
            None => action_name(action),
        }
    }

    /// The loss with its range, as in "3.2 (1.8 to 4.6)".
    pub fn loss_text(&self) -> String {
        let (lost, [least, most]) = (self.lost, self.lost_range);
        let range =
            if least == most { String::new() } else { format!(" ({least:.1} to {most:.1})") };
        format!("{lost:.1}{range}")
    }
}

/// A vertex, `pass` or `coupon`.
pub fn action_name(action: Action) -> String {
    match action.point() {
        Some(point) => point.to_string(),
        None if action == Coupon::TAKE => "coupon".into(),
        None => "pass".into(),
    }
}
