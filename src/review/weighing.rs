//! One move weighed against the best, by ever longer searches until its loss is clear.
//!
//! A search of the position names the best move. That and the move played then get a search each,
//! of the same size, so that neither is favoured. A loss that changes from one stage to the next is
//! a sign of a fight that the net misreads, and its range is so much the wider.
//!
//! If the reply in the game was stronger than the search expected, it is tried against both moves.

use super::judge::{Judge, Look, Stage, after, go};
use crate::board::{BlackLead, Colour};
use crate::game::{Action, Game};

/// A move is a mistake if it loses this much even at the low end of its range.
pub const MISTAKE: f32 = 1.0;
/// The most actions shown of a better line.
const LINE: usize = 8;
/// Half the range of a loss has a fixed part, one that falls with the root of the playouts, and one
/// for each point by which the spread of the final score exceeds a calm game's; all in units of the
/// judge's [error](Judge::error). To those comes a share of how far the earlier stages were from
/// the last. They were chosen by the yardsticks, for mistakes upheld and blunders found.
const FIXED_DOUBT: f32 = 0.7;
const SEARCH_DOUBT: f32 = 3.0;
const CALM_SPREAD: f32 = 15.0;
const DOUBT_BY_SPREAD: f32 = 0.12;
const DOUBT_BY_WAVERING: f32 = 1.0;
/// A glance that sees a smaller loss, in units of the judge's error, ends the matter.
const SUSPICION: f32 = 1.0;

#[derive(Clone, Debug)]
pub struct Weighing {
    pub colour: Colour,
    /// The score after the best move, and after the one played.
    pub before: BlackLead,
    pub after: BlackLead,
    /// What the mover lost: the gap between those, or 0 if no better move was found.
    pub loss: f32,
    /// Half the range of the loss; 0 if both positions were solved.
    pub doubt: f32,
    /// The better move and the play after it; empty if there is none.
    pub better: Vec<Action>,
    pub stage: Stage,
}

/// The answer that a move got in the game, and the score after that, at a glance.
#[derive(Clone, Copy, Debug)]
pub struct Reply {
    pub action: Action,
    pub score: BlackLead,
}

impl Weighing {
    pub(super) fn new(
        judge: &Judge,
        colour: Colour,
        best: &Look,
        own: &Look,
        stage: Stage,
    ) -> Self {
        let gap = best.score.over(own.score, colour);
        // What would be shown as 0.0 is no loss.
        let loss = if gap < 0.05 || best.line.first() == own.line.first() { 0.0 } else { gap };
        let playouts = best.playouts.into_iter().chain(own.playouts).min();
        let wildness = (best.spread.midpoint(own.spread) - CALM_SPREAD).max(0.0);
        let doubt = |playouts: u64| {
            FIXED_DOUBT + SEARCH_DOUBT / (playouts as f32).sqrt() + DOUBT_BY_SPREAD * wildness
        };
        Self {
            colour,
            before: best.score,
            after: own.score,
            loss,
            doubt: playouts.map_or(0.0, |playouts| judge.error() * doubt(playouts)),
            better: best.line.iter().copied().take(if loss > 0.0 { LINE } else { 0 }).collect(),
            stage,
        }
    }

    pub fn is_exact(&self) -> bool {
        self.doubt == 0.0
    }

    /// The least that the move is likely to have lost. A glance proves nothing.
    pub fn least_loss(&self) -> f32 {
        let is_weighed = self.stage > Stage::GLANCE || self.is_exact();
        if is_weighed { (self.loss - self.doubt).max(0.0) } else { 0.0 }
    }

    /// Whether a glance leaves reason for a longer look.
    pub(super) fn is_suspect(&self, judge: &Judge, reply: Option<Reply>) -> bool {
        let drop = |score| self.before.over(score, self.colour);
        let with_hindsight = reply.map_or(0.0, |reply| drop(reply.score) - self.doubt);
        !self.is_exact() && self.loss.max(with_hindsight) > SUSPICION * judge.error()
    }
}

impl Judge {
    /// Weighs the mover's action up to a stage `at_least`, and on while it may or may not be a
    /// mistake. The game comes with whether an earlier look solved it.
    pub fn weigh(
        &self,
        game: (&dyn Game, bool),
        played: Action,
        reply: Option<Reply>,
        at_least: Stage,
    ) -> Weighing {
        let (mut stage, mut losses) = (Stage::GLANCE, Vec::<f32>::new());
        loop {
            let mut weighing = self.weigh_at(game, played, reply, stage);
            if weighing.is_exact() {
                return weighing;
            }
            let squares: f32 = losses.iter().map(|loss| (loss - weighing.loss).powi(2)).sum();
            weighing.doubt += DOUBT_BY_WAVERING * (squares / losses.len().max(1) as f32).sqrt();
            losses.push(weighing.loss);
            let is_harmless = weighing.loss - weighing.doubt / 2.0 < MISTAKE / 2.0;
            // A mistake's better move is shown, so it never rests on one of the shortest searches.
            let is_mistake =
                weighing.least_loss() > 2.0 * MISTAKE && stage.next() == Some(Stage::LONGEST);
            let is_clear = stage >= at_least && (is_harmless || is_mistake);
            match stage.next().filter(|_| !is_clear && !self.is_stopped()) {
                Some(next) => stage = next,
                None => return weighing,
            }
        }
    }

    fn weigh_at(
        &self,
        (game, is_solved): (&dyn Game, bool),
        played: Action,
        reply: Option<Reply>,
        stage: Stage,
    ) -> Weighing {
        let root = if is_solved { self.look(game, stage) } else { self.search(game, stage) };
        let colour = go(game).to_move();
        let choice = root.line.first().copied().unwrap_or(played);
        let (mut best, mut own) = match root.playouts {
            _ if choice == played => (root.clone(), root),
            None => (root, self.look_after(game, played, stage)),
            Some(_) => (self.look_at(game, choice, stage), self.look_at(game, played, stage)),
        };
        // The game may have found an answer that the search overlooked. It is then tried against
        // the search's move too, which may fail to it just the same.
        let is_overlooked = |reply: &Reply| {
            own.playouts.is_some()
                && own.line.get(1) != Some(&reply.action)
                && own.score.over(reply.score, colour) > 2.0 * self.error()
        };
        if let Some(reply) = reply.filter(is_overlooked).filter(|_| choice != played) {
            for (look, action) in [(&mut best, choice), (&mut own, played)] {
                let next = after(game, action);
                if next.duplicate().attempt((!colour).into(), reply.action).is_ok() {
                    let answered = self.look_after(&*next, reply.action, stage);
                    if look.score.over(answered.score, colour) > 0.0 {
                        look.score = answered.score;
                        look.line = [action].into_iter().chain(answered.line).collect();
                    }
                }
            }
        }
        Weighing::new(self, colour, &best, &own, stage)
    }
}
