//! What a review has found.

use super::curve::Step;
use super::turns::Turn;
use super::weighing::{MISTAKE, Weighing};
use super::{Glance, Lesson, MistakeKind};
use crate::board::{Colour, Position};
use crate::game::Action;
use crate::go::variants::coupon::Coupon;
use std::ops::Range;

/// The endgame is the part of a game in which a move gains no more than this, and this share of
/// the board is decided; or in which nearly all of it is, however hot the last fights are.
const ENDGAME_TEMPERATURE: f32 = 7.0;
pub const ENDGAME_DECIDED: f32 = 0.7;
const NEARLY_DECIDED: f32 = 0.95;

/// Scores are Black's lead after komi, by the game's own rules, with best play from there on.
#[derive(Clone, Debug)]
pub struct Review {
    /// The moves judged so far, in order.
    pub moves: Vec<ReviewedMove>,
    /// The numbers of the moves that were asked for.
    pub numbers: Range<usize>,
    /// How many moves the record has.
    pub length: usize,
    /// The mistakes of the endgame, the worst first.
    pub lessons: Vec<Lesson>,
    /// The name of the net that judged; none if playouts did.
    pub net: Option<String>,
    pub is_by_builtin_net: bool,
    /// Of the longest search; none if only time limited it.
    pub playouts: Option<u64>,
}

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
    decided: f32,
    pub top_coupon: Option<f32>,
    pub score_before: f32,
    pub score: f32,
    /// The points that the mover lost, which is the step between those scores.
    pub lost: f32,
    /// The least and the most that it is likely to be.
    pub lost_range: [f32; 2],
    /// A better action and the play after it; empty if none was found.
    pub better: Vec<Action>,
    /// Of a mistake in the endgame.
    pub kind: Option<MistakeKind>,
}

/// One player's part in a game. Only [clear](ReviewedMove::is_clear) losses count.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Totals {
    pub moves: usize,
    pub lost: f32,
    pub lost_in_endgame: f32,
    pub mistakes: usize,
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

    /// The loss with its range, as in "3.2 (1.8 to 4.6)".
    pub fn loss_text(&self) -> String {
        let (lost, [least, most]) = (self.lost, self.lost_range);
        let range =
            if least == most { String::new() } else { format!(" ({least:.1} to {most:.1})") };
        format!("{lost:.1}{range}")
    }
}

impl Review {
    #[cfg(feature = "internals")]
    pub fn is_whole(&self) -> bool {
        self.moves.len() == self.numbers.len()
    }

    /// The moves of the endgame: from the place that best parts the hot moves from the cool.
    pub fn endgame(&self) -> &[ReviewedMove] {
        let (mut start, mut surplus, mut most) = (self.moves.len(), 0, 0);
        for (index, it) in self.moves.iter().enumerate().rev() {
            let is_cool = it.temperature <= ENDGAME_TEMPERATURE || it.decided >= NEARLY_DECIDED;
            surplus += if is_cool && it.decided >= ENDGAME_DECIDED { 1 } else { -1 };
            if surplus > most {
                (start, most) = (index, surplus);
            }
        }
        &self.moves[start..]
    }

    pub fn lesson_at(&self, number: usize) -> Option<&Lesson> {
        self.lessons.iter().find(|lesson| lesson.mistake.number == number)
    }

    pub fn totals(&self, colour: Colour) -> Totals {
        let is_own = |it: &&ReviewedMove| it.colour == colour;
        let lost = |moves: &[ReviewedMove]| {
            let clear = moves.iter().filter(is_own).filter(|it| it.is_clear());
            clear.fold(0.0, |sum, it| sum + it.lost)
        };
        let own = self.moves.iter().filter(is_own);
        Totals {
            moves: own.clone().count(),
            lost: lost(&self.moves),
            lost_in_endgame: lost(self.endgame()),
            mistakes: own.filter(|it| it.is_mistake()).count(),
        }
    }

    /// The mistakes among `moves`, the worst first.
    pub fn worst(moves: &[ReviewedMove]) -> Vec<&ReviewedMove> {
        let mut worst: Vec<_> = moves.iter().filter(|it| it.is_mistake()).collect();
        worst.sort_by(|a, b| b.lost.total_cmp(&a.lost));
        worst
    }

    /// How the figures were made, as in "searches of up to 64 playouts, with the net b6c96".
    pub fn method(&self) -> String {
        let effort = self.playouts.map_or("timed searches".into(), |playouts| {
            format!("searches of up to {playouts} playouts")
        });
        match &self.net {
            Some(net) => format!("{effort}, with the net {net}"),
            None => format!("{effort} and no net, so the figures are very rough"),
        }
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

/// Black's lead as `B+3.2`, `W+0.4` or `even`.
pub fn lead_text(score: f32) -> String {
    match score {
        0.05.. => format!("B+{score:.1}"),
        ..=-0.05 => format!("W+{:.1}", -score),
        _ => "even".into(),
    }
}
