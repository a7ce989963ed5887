//! What a review has found.

use super::Lesson;
use super::study::{Judge, Look, Study};
use super::turns::Turn;
use crate::board::Colour;
use crate::endgame::ambient;
use crate::game::Action;
use crate::go::variants::coupon::Coupon;

/// The endgame is the part of a game in which a move gains no more than this, and this share of
/// the board is decided.
const ENDGAME_TEMPERATURE: f32 = 7.0;
const ENDGAME_DECIDED: f32 = 0.7;
/// The most actions shown of a better line.
const LINE: usize = 6;

/// Scores are Black's lead after komi, by the game's own rules, with best play from there on.
#[derive(Clone, Debug)]
pub struct Review {
    /// The moves judged so far, in order.
    pub moves: Vec<Verdict>,
    /// How many moves the record has.
    pub length: usize,
    /// The worst moves of the endgame, the worst first, once they are [explained](super::Reviewer::explain).
    pub lessons: Vec<Lesson>,
    /// The name of the net that judged; none if playouts did.
    pub net: Option<String>,
    /// For each search; none if only time limited it.
    pub playouts: Option<u64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// From 1.
    pub number: usize,
    pub colour: Colour,
    pub played: Action,
    /// The board's ambient temperature before the move.
    pub temperature: f32,
    /// What handing over the turn would have cost on the board, which leaps at each threat.
    pub cost_of_passing: f32,
    /// The share of the board whose owner is known.
    pub(super) decided: f32,
    pub top_coupon: Option<f32>,
    pub score_before: f32,
    pub score: f32,
    /// The points that the mover lost.
    pub lost: f32,
    /// A better action and the play after it; empty if nothing was lost.
    pub better: Vec<Action>,
}

/// One player's part in a game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Totals {
    pub moves: usize,
    pub lost: f32,
    pub lost_in_endgame: f32,
    /// The moves that are [mistakes](Verdict::is_mistake).
    pub mistakes: usize,
}

impl Verdict {
    /// A smaller loss is within the noise of a review.
    pub const MISTAKE: f32 = 1.0;
    /// The least loss that is worth a remark, or a lesson in the endgame, where the noise is less.
    pub const NOTABLE: f32 = 0.5;

    pub fn is_mistake(&self) -> bool {
        self.lost >= Self::MISTAKE
    }

    /// Sets the loss from the searches after the move played, and after `best` instead.
    pub(super) fn compare(&mut self, after: &Look, best: Action, instead: &Look) {
        let lost = (instead.score - after.score) * self.colour.sign() as f32;
        // What would be shown as 0.0 is no loss.
        (self.lost, self.better) = if lost < 0.05 {
            (0.0, Vec::new())
        } else {
            let line = [best].into_iter().chain(instead.line.iter().copied());
            (lost, line.take(LINE).collect())
        };
    }
}

impl Review {
    pub(super) fn new(turns: &[Turn], studied: &[(u64, Study)], judge: &Judge) -> Self {
        let costs: Vec<f32> = studied.iter().map(|study| study.1.cost_of_passing).collect();
        let temperatures = ambient::curve(&costs);
        let verdict = |(index, (turn, (_, study))): (usize, (&Turn, &(u64, Study)))| {
            let after = study.after.as_ref().or(studied.get(index + 1).map(|next| &next.1.look))?;
            let mut verdict = Verdict {
                number: index + 1,
                colour: turn.colour,
                played: turn.played,
                temperature: temperatures[index],
                cost_of_passing: study.cost_of_passing,
                decided: study.look.decided,
                top_coupon: turn.top_coupon,
                score_before: study.look.score,
                score: after.score,
                lost: 0.0,
                better: Vec::new(),
            };
            if let Some(instead) = &study.instead {
                verdict.compare(after, study.look.line[0], instead);
            }
            Some(verdict)
        };
        Self {
            moves: turns.iter().zip(studied).enumerate().map_while(verdict).collect(),
            length: turns.len(),
            lessons: Vec::new(),
            net: judge.net.map(|net| net.name().to_owned()),
            playouts: judge.playouts(),
        }
    }

    #[cfg(feature = "internals")]
    pub fn is_whole(&self) -> bool {
        self.moves.len() == self.length
    }

    /// The moves of the endgame: from the place that best parts the hot moves from the cool.
    pub fn endgame(&self) -> &[Verdict] {
        let (mut start, mut surplus, mut most) = (self.moves.len(), 0, 0);
        for (index, verdict) in self.moves.iter().enumerate().rev() {
            let is_cool = verdict.temperature <= ENDGAME_TEMPERATURE;
            surplus += if is_cool && verdict.decided >= ENDGAME_DECIDED { 1 } else { -1 };
            if surplus > most {
                (start, most) = (index, surplus);
            }
        }
        &self.moves[start..]
    }

    pub fn lesson_at(&self, number: usize) -> Option<&Lesson> {
        self.lessons.iter().find(|lesson| lesson.verdict.number == number)
    }

    pub fn totals(&self, colour: Colour) -> Totals {
        let is_own = |verdict: &&Verdict| verdict.colour == colour;
        let lost = |moves: &[Verdict]| moves.iter().filter(is_own).fold(0.0, |sum, v| sum + v.lost);
        let own = self.moves.iter().filter(is_own);
        Totals {
            moves: own.clone().count(),
            lost: lost(&self.moves),
            lost_in_endgame: lost(self.endgame()),
            mistakes: own.filter(|verdict| verdict.is_mistake()).count(),
        }
    }

    /// The `count` moves of `moves` that lost most, the worst first, if they lost at least `least`.
    pub fn worst(moves: &[Verdict], count: usize, least: f32) -> Vec<&Verdict> {
        let mut worst: Vec<_> = moves.iter().filter(|verdict| verdict.lost >= least).collect();
        worst.sort_by(|a, b| b.lost.total_cmp(&a.lost));
        worst.truncate(count);
        worst
    }

    /// How the figures were made, as in "64 playouts a search, with the net b6c96".
    pub fn method(&self) -> String {
        let effort = self
            .playouts
            .map_or("timed searches".into(), |playouts| format!("{playouts} playouts a search"));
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
