//! What kind of mistake a move of the endgame was, by the values of its region and the best move's.

use crate::board::{Colour, Point};
use crate::cgt::{Kind, Rational};
use crate::endgame::exact::Value;
use crate::endgame::{Analysis, ValuedRegion};
use crate::game::Action;
use crate::go::variants::coupon::Coupon;

/// In the order in which they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MistakeKind {
    /// It is in the region of the best move, on a worse point.
    Point,
    /// More was at stake than the values know of.
    Danger,
    /// It gains nothing, among the mover's own stones.
    Defence,
    /// It gains nothing.
    Idle,
    /// The mover's sente should have come first.
    Sente,
    Smaller,
    /// It is not the best point of its own region.
    Local,
    /// It is big enough, but gives away the last big point.
    Order,
}

/// The region in which an action is played, if it has a value.
pub fn region(analysis: &Analysis, action: Action) -> Option<(&ValuedRegion, &Value)> {
    let entry = analysis.entry_at(action.point()?)?;
    Some((entry, entry.value.as_ref().ok()?))
}

/// What a move in an action's region gains, or the coupon's worth.
pub fn gain(analysis: &Analysis, action: Action) -> Rational {
    let heat = region(analysis, action).map(|(_, value)| value.thermograph.temperature());
    if action == Coupon::TAKE { analysis.game.stack().top() } else { heat }.unwrap_or_default()
}

/// Whether all the nearest stones that live are the mover's.
fn is_at_home(analysis: &Analysis, point: Point) -> bool {
    let go = analysis.game.go();
    let living = go.position().without(analysis.dead);
    let distance = |colour: Colour| {
        let steps =
            |at: Point| at.column().abs_diff(point.column()) + at.row().abs_diff(point.row());
        living.stones(colour).iter().map(steps).min().unwrap_or(usize::MAX)
    };
    living.at(point).is_none() && distance(go.to_move()) < distance(!go.to_move())
}

impl MistakeKind {
    /// Of `played`, which loses `least_loss` or more against `best`.
    pub fn of(analysis: &Analysis, played: Action, best: Action, least_loss: f32) -> Self {
        let mover = analysis.game.go().to_move();
        let [own, better] = [played, best].map(|action| region(analysis, action));
        let [own_gain, best_gain] = [played, best].map(|action| gain(analysis, action));
        let sente = [Kind::LeftSente, Kind::RightSente][mover as usize];
        // Passing loses at most twice what a move gains, and a wasted stone costs one more.
        let most_loss = 2.0 * own_gain.max(best_gain).to_f64() as f32 + 1.0;
        let is_elsewhere = |(_, value): (&ValuedRegion, &Value)| {
            played.point().is_some_and(|point| !value.best[mover].contains(&point))
        };
        if own.zip(better).is_some_and(|(own, better)| own.0.letter == better.0.letter) {
            Self::Point
        } else if least_loss > most_loss || best.point().is_some() && better.is_none() {
            Self::Danger
        } else if own_gain <= Rational::ZERO {
            let defends = played.point().is_some_and(|point| is_at_home(analysis, point));
            if defends { Self::Defence } else { Self::Idle }
        } else if better.is_some_and(|(_, value)| value.thermograph.kind() == sente) {
            Self::Sente
        } else if own_gain < best_gain {
            Self::Smaller
        } else if own.is_some_and(is_elsewhere) {
            Self::Local
        } else {
            Self::Order
        }
    }

    /// Its name in JSON, and its name for people.
    fn names(self) -> [&'static str; 2] {
        match self {
            Self::Danger => ["danger", "a missed fight"],
            Self::Point => ["point", "the wrong point"],
            Self::Defence => ["defence", "a needless defence"],
            Self::Idle => ["idle", "too small: it gains nothing"],
            Self::Sente => ["sente", "a missed sente"],
            Self::Smaller => ["smaller", "too small"],
            Self::Local => ["local", "the wrong point"],
            Self::Order => ["order", "the wrong order"],
        }
    }

    pub fn name(self) -> &'static str {
        self.names()[0]
    }

    pub fn words(self) -> &'static str {
        self.names()[1]
    }
}
