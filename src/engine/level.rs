//! Levels of strength, from a beginner's to the engine's best.
//!
//! People go wrong by overlooking moves and by not reading, and seldom by choosing a move that they
//! can see is bad. So a low level notices only some of its choices, most surely those near the last
//! stone, and plays the best of those after little or no search.

use super::player::{Decision, Manners, Player};
use crate::game::{Action, Known};
use crate::go::Go;
use crate::random::Random;
use crate::search::{Limits, Report, Restriction};
use std::fmt;
use std::str::FromStr;

/// From 1 to 10, which is full strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a level from 1 to 10")]
pub struct BadLevel;

/// For each level below the best: the share of choices that it notices, and its net's evaluations.
const LEVELS: [(f32, u64); 9] = [
    (0.04, 1),
    (0.08, 1),
    (0.14, 1),
    (0.24, 1),
    (0.38, 1),
    (0.58, 1),
    (0.8, 4),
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
        (limits, manners): (&Limits, Manners),
        random: &mut Random,
        progress: &mut dyn FnMut(&Report),
    ) -> Decision {
        let Some(&(share, effort)) = LEVELS.get(usize::from(self.0) - 1) else {
            return player.decide(known, limits, manners, progress);
        };
        let most = if has_net { effort } else { effort * WITHOUT_NET };
        let playouts = Some(limits.playouts.map_or(most, |asked| asked.min(most)));
        let whole = Limits { playouts, ..limits.clone() };
        if share < 1.0 && limits.restrictions.is_empty() {
            let actions = noticed(known, share, random);
            let only = Restriction { seat: known.seat(), actions, allow: true, depth: 1 };
            let narrow = Limits { restrictions: vec![only], ..whole.clone() };
            let decision = player.decide(known, &narrow, manners, progress);
            // Anybody looks over the whole board before giving up a turn or the game.
            if decision.action.is_some_and(|action| action != Action::PASS) {
                return decision;
            }
        }
        player.decide(known, &whole, manners, progress)
    }
}

/// About `share` of the legal actions, and the pass.
fn noticed(known: &Known, share: f32, random: &mut Random) -> Vec<Action> {
    let last = known.game().part::<Go>().and_then(|go| go.moves().last()?.point);
    let mut drawn: Vec<(f32, Action)> = Vec::new();
    for action in known.game().actions(known.seat()) {
        let gap = last.zip(action.point()).map(|(last, point)| {
            last.column().abs_diff(point.column()) + last.row().abs_diff(point.row())
        });
        let looks = match gap {
            _ if action == Action::PASS => 1000,
            Some(..=2) => 4,
            Some(..=4) => 2,
            _ => 1,
        };
        drawn.push((1.0 - random.fraction().powf(1.0 / looks as f32), action));
    }
    drawn.sort_by(|one, other| one.0.total_cmp(&other.0));
    let count = drawn.partition_point(|draw| draw.0 < share).max(FEWEST_NOTICED);
    drawn.into_iter().take(count).map(|draw| draw.1).collect()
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
