//! The position that a search starts from, with all that decides its result.

use super::count::Count;
use super::coupons::Coupons;
use crate::board::{Colour, Points};
use crate::go::{Go, Ko, Scoring};
use rustc_hash::FxHashSet;

/// How a variant that is nearly Go differs from it. The default is plain Go.
#[derive(Clone, Default)]
pub struct VariantRules {
    pub count: Count,
    /// Whether points just emptied by a capture are closed for a turn.
    pub bans_recapture: bool,
    /// Points that Black has in hand, beside prisoners.
    pub bonus: f32,
    pub coupons: Option<Coupons>,
    /// Whether only points count, as they always do in a game with a stack.
    pub for_points: bool,
    /// Whether stones cost nothing, and two passes end the game with every stone alive.
    pub is_cleaning_up: bool,
}

#[derive(Clone)]
pub struct Setup {
    pub go: Go,
    pub variant: VariantRules,
    /// Where the referee lets the first stone go.
    pub legal: Points,
    /// The [marks](Self::mark) of the positions that may not recur.
    pub(super) seen: FxHashSet<u64>,
    /// The points that have ever held a stone. A move elsewhere repeats nothing.
    pub(super) trodden: Points,
}

impl Setup {
    pub fn new(go: Go, variant: VariantRules) -> Self {
        let legal = go.legal_points(go.to_move());
        let trodden = go.start().occupied() | go.moves().iter().filter_map(|m| m.point).collect();
        let mut setup = Self { go, variant, legal, seen: FxHashSet::default(), trodden };
        setup.seen = setup.go.seen().iter().map(|&(hash, next)| setup.mark(hash, next)).collect();
        setup
    }

    /// What superko compares. Under simple ko the search still shuns a cycle, which gains nothing.
    pub(super) fn mark(&self, hash: u64, to_move: Colour) -> u64 {
        if self.go.rules.ko == Ko::Positional || to_move == Colour::Black { hash } else { !hash }
    }

    /// The coupons that are left, the top one first.
    pub fn coupons(&self) -> &[f32] {
        self.variant.coupons.as_ref().map_or(&[], |coupons| &coupons.left)
    }

    /// Whether two passes end the game with every stone alive.
    pub fn counts_as_is(&self) -> bool {
        if self.variant.is_cleaning_up {
            self.variant.count == Count::Go
        } else {
            self.variant.coupons.is_none() && !self.go.rules.agreed_dead
        }
    }

    /// Whether each stone played costs its owner a point of area, as under territory scoring.
    pub fn taxes_stones(&self) -> bool {
        self.go.rules.scoring == Scoring::Territory
            && self.variant.count == Count::Go
            && !self.variant.is_cleaning_up
    }

    /// What Black's final lead in area lacks to be the result, but for the tax on territory and
    /// for later stones, coupons and button.
    pub fn offset(&self) -> f32 {
        let go = &self.go;
        let spent =
            |colour| go.position().stones(colour).len() as f32 - go.prisoners(colour) as f32;
        let by_territory =
            go.rules.scoring == Scoring::Territory && self.variant.count == Count::Go;
        let stones = if by_territory { spent(Colour::Black) - spent(Colour::White) } else { 0.0 };
        self.variant.bonus + (go.button_lead() - go.white_bonus()) as f32 - stones
    }

    pub fn is_for_points(&self) -> bool {
        self.variant.for_points || self.variant.coupons.is_some()
    }
}
