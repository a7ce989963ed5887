//! The position that a search starts from, with all that decides its result.

use crate::board::{Colour, Points, Position};
use crate::game::Action;
use crate::go::variants::tibetan::Bonuses;
use crate::go::{Go, Ko, Scoring};
use crate::search::Aim;
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// Black's lead on a finished board, before komi.
pub type Count = Arc<dyn Fn(&Position) -> f32 + Send + Sync>;

/// How a variant that is nearly Go differs from it. The default is plain Go.
#[derive(Clone, Default)]
pub struct VariantRules {
    /// Whether points just emptied by a capture are closed for a turn.
    pub bans_recapture: bool,
    /// What replaces the count of the rules.
    pub count: Option<Count>,
    /// The bonuses within that count, which a net weighs by their odds.
    pub bonuses: Option<Bonuses>,
    /// Points that Black has in hand, beside prisoners.
    pub bonus: f32,
    /// The coupons left, the top one first.
    pub coupons: Vec<f32>,
    /// In a game with a stack, the action that takes a coupon.
    pub coupon: Option<Action>,
    /// The board's ambient temperature, which a net needs to weigh the coupons against.
    pub ambient: f32,
    /// Whether only points count, as they always do in a game with a stack.
    pub for_points: bool,
    /// Whether two passes end the game with every stone alive. By default the rules say.
    pub counts_as_is: Option<bool>,
    /// Whether stones cost nothing even under territory scoring, as in a clean-up.
    pub free_stones: bool,
}

#[derive(Clone)]
pub struct Setup {
    pub go: Go,
    pub house: VariantRules,
    /// Where the referee lets the first stone go.
    pub legal: Points,
    /// The [marks](Self::mark) of the positions that may not recur.
    pub(super) seen: FxHashSet<u64>,
    /// The points that have ever held a stone. A move elsewhere repeats nothing.
    pub(super) trodden: Points,
}

impl Setup {
    pub fn new(go: Go, house: VariantRules) -> Self {
        let legal = go.legal_points(go.to_move());
        let trodden = go.start().occupied() | go.moves().iter().filter_map(|m| m.point).collect();
        let mut setup = Self { go, house, legal, seen: FxHashSet::default(), trodden };
        setup.seen = setup.go.seen().iter().map(|&(hash, next)| setup.mark(hash, next)).collect();
        setup
    }

    /// What superko compares. Under simple ko the search still shuns a cycle, which gains nothing.
    pub(super) fn mark(&self, hash: u64, to_move: Colour) -> u64 {
        if self.go.rules.ko == Ko::Positional || to_move == Colour::Black { hash } else { !hash }
    }

    pub fn counts_as_is(&self) -> bool {
        self.house.counts_as_is.unwrap_or(!self.go.rules.agreed_dead)
    }

    /// Whether each stone played costs its owner a point of area, as under territory scoring.
    pub fn taxes_stones(&self) -> bool {
        self.go.rules.scoring == Scoring::Territory
            && self.house.count.is_none()
            && !self.house.free_stones
    }

    /// What Black's final lead in area lacks to be the result, but for the tax on territory and
    /// for later stones, coupons and button.
    pub fn offset(&self) -> f32 {
        let go = &self.go;
        let spent =
            |colour| go.position().stones(colour).len() as f32 - go.prisoners(colour) as f32;
        let by_territory = go.rules.scoring == Scoring::Territory && self.house.count.is_none();
        let stones = if by_territory { spent(Colour::Black) - spent(Colour::White) } else { 0.0 };
        self.house.bonus + (go.button_lead() - go.white_bonus()) as f32 - stones
    }

    pub fn is_for_points(&self) -> bool {
        self.house.for_points || self.house.coupon.is_some()
    }

    /// The aim of a search whose evaluations of the score stray by about `scale`.
    pub fn aim(&self, scale: f32) -> Aim {
        if self.is_for_points() {
            Aim::Points { scale: 2.0 * scale }
        } else {
            Aim::WinAndPoints { scale }
        }
    }
}
