//! How pieces move, as tables: for each piece and cell where it goes, and whence it is attacked.
//!
//! Every way of moving comes down to [`Route`]s: a target, the cells on the way, and how many of
//! those must be occupied. Routes that fan out along a line are kept as one ray instead, on which
//! bit arithmetic finds the first piece.

use super::cells::{Cell, CellSet, Cells, only, set_of};
use super::position::{Kind, Piece, Position, Side};
use super::rules::Rules;
use std::ops::Range;

/// A set of kinds: bit `n` stands for kind `n`.
pub type Kinds = u16;
pub const ANY_KIND: Kinds = Kinds::MAX;

/// What a piece may do where it arrives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landing {
    Move,
    Capture,
    MoveOrCapture,
    Swap,
    /// Lands on an empty point, and takes the one enemy that it passed.
    TakeScreen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    /// The side has this many of a kind on the board.
    Count(Kind, u8, u8),
    /// The side has a piece of this kind in the zone.
    In(Kind, [Cells; 2]),
    /// This many pieces stand next to the one that moves.
    Neighbours(u8, u8),
    /// Two empty points are next to each other.
    GapsTouch,
}

/// All that a way of moving asks, beyond its routes.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    pub landing: Landing,
    /// A condition, and the truth that it must have.
    pub guard: Option<(Condition, bool)>,
    /// The kinds that may be passed over.
    pub screens: Kinds,
    /// The kinds that may be captured or swapped with.
    pub takes: Kinds,
    /// Whether it must stop next to an enemy.
    pub beside_enemy: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route {
    pub between: Cells,
    pub from: Cell,
    pub to: Cell,
    /// How many of `between` must be occupied.
    pub over: u8,
    /// The number of its [`Terms`].
    pub terms: u16,
}

/// One way of moving, from one cell.
#[derive(Clone, Debug)]
pub struct Fan {
    /// Every target on an empty board, and those with nothing on the way.
    reach: Cells,
    open: Cells,
    rays: Range<u32>,
    routes: Range<u32>,
    /// How many pieces a ray passes.
    over: u8,
    pub landing: Landing,
    terms: u16,
    /// Whether its terms ask more than a landing.
    fussy: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Tables {
    area: usize,
    terms: Vec<Terms>,
    rays: Vec<Cells>,
    routes: Vec<Route>,
    /// These three go by piece and cell: its ways of moving from there, the routes by which it
    /// captures on that cell, and the cells that those start from.
    fans: Vec<Vec<Fan>>,
    threats: Vec<Vec<Route>>,
    threat_origins: Vec<Cells>,
    /// Whether some way of moving swaps, or takes what it passes.
    pub has_odd_landings: bool,
}

impl Tables {
    pub fn new(kinds: usize, area: usize) -> Self {
        let slots = 2 * kinds * area;
        Self {
            area,
            fans: vec![Vec::new(); slots],
            threats: vec![Vec::new(); slots],
            threat_origins: vec![0; slots],
            ..Self::default()
        }
    }

    /// Registers the terms of a way of moving, and gives their number.
    pub fn add_terms(&mut self, terms: Terms) -> u16 {
        self.has_odd_landings |= matches!(terms.landing, Landing::Swap | Landing::TakeScreen);
        self.terms.push(terms);
        (self.terms.len() - 1) as u16
    }

    /// Adds one way of moving from one cell. Each of `strands` holds routes that share their
    /// origin, terms and `over`; where they lengthen cell by cell along a line they become a ray.
    pub fn add(&mut self, piece: Piece, strands: &[Vec<Route>]) {
        let Some(&first) = strands.iter().flatten().next() else { return };
        let terms = self.terms[usize::from(first.terms)];
        let (rays, routes) = (self.rays.len() as u32, self.routes.len() as u32);
        let (mut reach, mut open) = (0, 0);
        for strand in strands {
            reach |= set_of(strand.iter().map(|route| route.to));
            let ray = as_ray(strand).filter(|_| strand[0].over == first.over);
            match ray.filter(|_| terms.landing != Landing::TakeScreen) {
                Some(ray) => self.rays.push(ray),
                None => strand.iter().for_each(|&route| match route.between {
                    0 => open |= only(route.to),
                    _ => self.routes.push(route),
                }),
            }
        }
        let slot = self.slot(piece, first.from);
        self.fans[slot].push(Fan {
            reach,
            open,
            rays: rays..self.rays.len() as u32,
            routes: routes..self.routes.len() as u32,
            over: first.over,
            landing: terms.landing,
            terms: first.terms,
            fussy: terms.guard.is_some()
                || terms.beside_enemy
                || terms.screens & terms.takes != ANY_KIND,
        });
        if matches!(terms.landing, Landing::Capture | Landing::MoveOrCapture) {
            for &route in strands.iter().flatten() {
                let slot = self.slot(piece, route.to);
                self.threats[slot].push(route);
                self.threat_origins[slot] |= only(route.from);
            }
        }
    }

    #[inline(always)]
    fn slot(&self, piece: Piece, cell: Cell) -> usize {
        piece.index() * self.area + usize::from(cell)
    }

    #[inline(always)]
    pub fn fans(&self, piece: Piece, from: Cell) -> &[Fan] {
        &self.fans[self.slot(piece, from)]
    }

    pub fn terms(&self) -> &[Terms] {
        &self.terms
    }

    /// Where a piece could go from a cell if nothing stood in its way.
    pub fn reach(&self, piece: Piece, from: Cell) -> Cells {
        self.fans(piece, from).iter().fold(0, |reach, fan| reach | fan.reach)
    }

    /// The terms of each way by which a piece could go between two cells, and whether it must pass
    /// over other pieces.
    pub fn ways(&self, piece: Piece, from: Cell, to: Cell) -> Vec<(Terms, bool)> {
        let fans = self.fans(piece, from).iter().filter(|fan| fan.reach.has(to));
        fans.map(|fan| (self.terms[usize::from(fan.terms)], fan.over > 0)).collect()
    }

    /// The routes of a fan that has no rays.
    pub fn routes(&self, fan: &Fan) -> &[Route] {
        &self.routes[fan.routes.start as usize..fan.routes.end as usize]
    }
}

/// The cells of `strand` as a ray, if it has a route to every cell that one could reach, and the
/// cells' numbers only rise or only fall.
fn as_ray(strand: &[Route]) -> Option<Cells> {
    let [first, _, ..] = strand else { return None };
    let rising = first.to > first.from;
    let behind = |route: &Route| {
        let (low, high) = (route.from.min(route.to), route.from.max(route.to));
        (route.to > route.from) == rising && route.between.cells().all(|at| low < at && at < high)
    };
    let follows = |pair: &[Route]| {
        pair[1].between == pair[0].between | only(pair[0].to) && pair[1].over == first.over
    };
    let whole = first.between.count_ones() == u32::from(first.over);
    let last = strand.last()?;
    (whole && strand.iter().all(behind) && strand.windows(2).all(follows))
        .then_some(last.between | only(last.to))
}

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
