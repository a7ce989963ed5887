//! Levels of strength, from a beginner's to the engine's best.
//!
//! People go wrong by overlooking moves and by not reading, and seldom by choosing a move that they
//! can see is bad. So a low level notices only some of its choices, most surely those near the last
//! stone, and plays the best of those after little or no search. It misjudges the board, but not
//! what lies beside it, such as the face of a coupon.

use super::player::{Decision, EndPolicy, Player};
use super::record::is_go_like;
use crate::game::{Action, Known, Turn};
use crate::go::Go;
use crate::go::variants::Capture;
use crate::go::variants::coupon::Coupon;
use crate::random::Random;
use crate::search::{Limits, Report, Restriction};
use std::fmt;
use std::str::FromStr;
use std::time::Instant;

/// From 1 to 10, which is full strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a level from 1 to 10")]
pub struct BadLevel;

/// For each level below the best: the share of choices that it notices, and its net's evaluations.
const LEVELS: [(f32, u64); 9] = [
    (0.07, 1),
    (0.1, 1),
    (0.13, 1),
    (0.18, 1),
    (0.27, 1),
    (0.42, 1),
    (0.7, 3),
    (1.0, 12),
    (1.0, 80),
];
/// Playouts or nodes that stand in for one evaluation where no net plays.
const WITHOUT_NET: u64 = 30;
const FEWEST_NOTICED: usize = 3;

impl Level {
    pub const BEST: Self = Self(10);

    pub fn new(level: u8) -> Result<Self, BadLevel> {
        (1..=Self::BEST.0).contains(&level).then_some(Self(level)).ok_or(BadLevel)
    }

    /// What `player` does at this level, within `limits`.
    pub(super) fn decide(
        self,
        (player, has_net): (&mut dyn Player, bool),
        known: &Known,
        (limits, end_policy): (&Limits, EndPolicy),
        random: &mut Random,
        progress: &mut dyn FnMut(&Report),
    ) -> Decision {
        let Some(&(share, effort)) = LEVELS.get(usize::from(self.0) - 1) else {
            return player.decide(known, limits, end_policy, progress);
        };
        let start = Instant::now();
        let most = if has_net { effort } else { effort * WITHOUT_NET };
        let playouts = Some(limits.playouts.map_or(most, |asked| asked.min(most)));
        let whole = Limits { playouts, ..limits.clone() };
        if share < 1.0 && limits.restrictions.is_empty() {
            let mut among = |actions, limits: &Limits| {
                let only = Restriction { seat: known.seat(), actions, allow: true, depth: 1 };
                let narrow = Limits { restrictions: vec![only], ..limits.clone() };
                player.decide(known, &narrow, end_policy, progress)
            };
            let mut seen = noticed(known, share, random);
            let has_coupon =
                known.game().part::<Coupon>().is_some() && seen.contains(&Coupon::TAKE);
            let decision = if has_coupon && seen.len() > 1 {
                // So short a search goes by its priors, which say little of what a coupon is worth.
                let third = Limits { time: whole.share(1, 3).time, ..whole.clone() };
                seen.retain(|&action| action != Coupon::TAKE);
                let stone = among(seen, &third).report.candidates[0].action;
                let [coupon, stone] = [Coupon::TAKE, stone].map(|it| among(vec![it], &third));
                let score = |decision: &Decision| decision.report.candidates[0].score;
                if score(&stone) > score(&coupon) { stone } else { coupon }
            } else {
                among(seen, &whole)
            };
            // Anybody looks over the whole board before giving up a turn or the game.
            let gives_up = decision.action.is_none_or(|action| action == Action::PASS)
                || decision.report.proven_win == Some(false);
            if !gives_up {
                return decision;
            }
        }
        player.decide(known, &whole.after(start.elapsed()), end_policy, progress)
    }
}

/// About `share` of the moves on the board, and all that nobody overlooks: a pass, a coupon, any
/// other choice that the rules offer beside the board, and a move that wins on the spot.
fn noticed(known: &Known, share: f32, random: &mut Random) -> Vec<Action> {
    let (game, seat) = (known.game(), known.seat());
    let (has_stones, go) = (is_go_like(game), game.part::<Go>());
    let may_end = !game.has_secrets() && (!has_stones || game.part::<Capture>().is_some());
    let wins = |action| {
        let mut next = game.duplicate();
        next.attempt(seat, action).is_ok()
            && next.turn() == Turn::Over
            && next.standing().winners.contains(seat)
    };
    let is_plain = |&action: &Action| {
        action == Action::PASS || has_stones && action.point().is_none() || may_end && wins(action)
    };
    let (mut seen, moves): (Vec<_>, Vec<_>) = game.actions(seat).into_iter().partition(is_plain);
    let last = go.and_then(|go| go.moves().last()?.point);
    let draw = |action: Action| {
        let gap = last.zip(action.point()).map(|(last, point)| {
            last.column().abs_diff(point.column()) + last.row().abs_diff(point.row())
        });
        let looks = match gap {
            Some(..=2) => 4.0,
            Some(..=4) => 2.0,
            _ => 1.0,
        };
        (1.0 - random.fraction().powf(1.0 / looks), action)
    };
    let mut drawn: Vec<(f32, Action)> = moves.into_iter().map(draw).collect();
    drawn.sort_by(|one, other| one.0.total_cmp(&other.0));
    let count = drawn.partition_point(|draw| draw.0 < share).max(FEWEST_NOTICED);
    seen.extend(drawn.into_iter().take(count).map(|draw| draw.1));
    seen
}

impl FromStr for Level {
    type Err = BadLevel;

    fn from_str(text: &str) -> Result<Self, BadLevel> {
        Self::new(text.trim().parse().map_err(|_| BadLevel)?)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}
