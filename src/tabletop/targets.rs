//! Looking up where a piece may go, and what attacks a cell.

use super::cells::{Cell, CellSet, Cells, only};
use super::position::{Piece, Position, Side};
use super::rules::Rules;
use super::tables::{ANY_KIND, Condition, Fan, Kinds, Landing, Route, Terms};

/// The cells of `ray`, which leaves `from`, up to and with the first one in `blockers`.
#[inline(always)]
fn up_to_blocker(ray: Cells, from: Cell, blockers: Cells) -> Cells {
    let blockers = ray & blockers;
    if ray > only(from) {
        ray & (blockers ^ blockers.wrapping_sub(1))
    } else {
        ray & only((blockers | 1).ilog2() as Cell).wrapping_neg()
    }
}

/// The pieces of both sides that are of one of `kinds`, and for any kind the pits too.
fn of_kinds(position: &Position, kinds: Kinds) -> Cells {
    if kinds == ANY_KIND {
        return Cells::MAX;
    }
    Cells::from(kinds).cells().fold(0, |set, kind| set | position.kind(kind))
}

impl Rules {
    /// The cells that a piece of `side` on `from` may go to by one way of moving, among `wanted`.
    #[inline(always)]
    pub(super) fn targets(
        &self,
        position: &Position,
        (side, from): (Side, Cell),
        fan: &Fan,
        wanted: Cells,
    ) -> Cells {
        let (blockers, enemies) = (position.occupied() | self.pits, position.side(!side));
        let mut allowed = fan.reach & wanted;
        allowed &= match fan.landing {
            Landing::Move | Landing::TakeScreen => !blockers,
            Landing::Capture | Landing::Swap => enemies,
            Landing::MoveOrCapture => !position.side(side),
        };
        let mut screens = Cells::MAX;
        if fan.fussy {
            let terms = &self.tables.terms[usize::from(fan.terms)];
            allowed = self.permitted(position, (side, from), terms, allowed);
            screens = of_kinds(position, terms.screens);
        }
        if allowed == 0 {
            return 0;
        }
        let mut found = fan.open;
        for &ray in &self.tables.rays[fan.rays.start as usize..fan.rays.end as usize] {
            let mut ray = ray;
            if ray & allowed == 0 {
                continue;
            }
            for _ in 0..fan.over {
                let passed = up_to_blocker(ray, from, blockers);
                ray = if passed & blockers & screens == 0 { 0 } else { ray ^ passed };
            }
            found |= up_to_blocker(ray, from, blockers);
        }
        for route in self.tables.routes(fan) {
            if is_open(route, blockers, screens) {
                found |= only(route.to);
            }
        }
        found & allowed
    }

    /// Those of `targets` that the guard, the kinds taken and the neighbours permit.
    pub(super) fn permitted(
        &self,
        position: &Position,
        (side, from): (Side, Cell),
        terms: &Terms,
        mut targets: Cells,
    ) -> Cells {
        let holds = |condition| match condition {
            Condition::Count(kind, least, most) => {
                (least..=most).contains(&(position.pieces(side, kind).count_ones() as u8))
            }
            Condition::In(kind, zone) => position.pieces(side, kind) & zone[side.index()] != 0,
            Condition::Neighbours(least, most) => {
                let neighbours = self.neighbours[usize::from(from)] & position.occupied();
                (least..=most).contains(&(neighbours.count_ones() as u8))
            }
            Condition::GapsTouch => self.beside(self.empty(position)) & self.empty(position) != 0,
        };
        if terms.guard.is_some_and(|(condition, truth)| holds(condition) != truth) {
            return 0;
        }
        if terms.beside_enemy {
            targets &= self.beside(position.side(!side));
        }
        targets & (of_kinds(position, terms.takes) | !position.occupied())
    }

    /// The enemy that a piece of `side` takes by passing it on `route`, if it may.
    pub(super) fn screen_taken(&self, position: &Position, side: Side, route: &Route) -> Cells {
        let passed = route.between & (position.occupied() | self.pits);
        let takes = of_kinds(position, self.tables.terms[usize::from(route.terms)].takes);
        if passed.is_power_of_two() { passed & position.side(!side) & takes } else { 0 }
    }

    /// The cells one step from any of `set`.
    pub(super) fn beside(&self, set: Cells) -> Cells {
        set.cells().fold(0, |beside, cell| beside | self.neighbours[usize::from(cell)])
    }

    /// Calls `visit` with each route by which a piece of `side` would capture on `to`, were the
    /// cells on the way as the route needs them.
    #[inline(always)]
    pub(super) fn for_each_threat(
        &self,
        position: &Position,
        side: Side,
        to: Cell,
        mut visit: impl FnMut(&Route),
    ) {
        for kind in self.all_kinds() {
            let slot = self.tables.slot(Piece::new(side, kind), to);
            let origins = self.tables.threat_origins[slot] & position.pieces(side, kind);
            if origins != 0 {
                let routes = self.tables.threats[slot].iter();
                routes.filter(|route| origins.has(route.from)).for_each(&mut visit);
            }
        }
    }

    /// Whether a piece of `side` could take `route` as the board stands.
    #[inline(always)]
    pub(super) fn is_live(&self, position: &Position, side: Side, route: &Route) -> bool {
        let blockers = position.occupied() | self.pits;
        is_open(route, blockers, Cells::MAX) && {
            let terms = &self.tables.terms[usize::from(route.terms)];
            is_open(route, blockers, of_kinds(position, terms.screens))
                && self.permitted(position, (side, route.from), terms, only(route.to)) != 0
        }
    }

    /// The pieces of `side` that could capture on `to`.
    #[inline]
    pub(super) fn attackers(&self, position: &Position, side: Side, to: Cell) -> Cells {
        let mut attackers = 0;
        self.for_each_threat(position, side, to, |route| {
            if self.is_live(position, side, route) {
                attackers |= only(route.from);
            }
        });
        attackers
    }
}

#[inline(always)]
fn is_open(route: &Route, blockers: Cells, screens: Cells) -> bool {
    let passed = route.between & blockers;
    match route.over {
        0 => passed == 0,
        1 => passed & passed.wrapping_sub(1) == 0 && passed & screens != 0,
        over => passed.count_ones() == u32::from(over) && passed & !screens == 0,
    }
}
