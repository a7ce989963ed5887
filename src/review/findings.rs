//! What a review has found.

use super::Lesson;
use super::ReviewedMove;
use crate::board::Colour;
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

/// One player's part in a game. Only [clear](ReviewedMove::is_clear) losses count.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Totals {
    pub moves: usize,
    pub lost: f32,
    pub lost_in_endgame: f32,
    pub mistakes: usize,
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
