//! How pieces move, as tables: for each piece and cell where it goes, and whence it is attacked.
//!
//! Every way of moving comes down to [`Route`]s: a target, the cells on the way, and how many of
//! those must be occupied. Routes that fan out along a line are kept as one ray instead, on which
//! bit arithmetic finds the first piece.

use super::cells::{Cell, CellSet, Cells, only, set_of};
use super::position::{Kind, Piece};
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
    pub(super) reach: Cells,
    pub(super) open: Cells,
    pub(super) rays: Range<u32>,
    routes: Range<u32>,
    /// How many pieces a ray passes.
    pub(super) over: u8,
    pub landing: Landing,
    pub(super) terms: u16,
    /// Whether its terms ask more than a landing.
    pub(super) fussy: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Tables {
    area: usize,
    pub(super) terms: Vec<Terms>,
    pub(super) rays: Vec<Cells>,
    routes: Vec<Route>,
    /// These three go by piece and cell: its ways of moving from there, the routes by which it
    /// captures on that cell, and the cells that those start from.
    fans: Vec<Vec<Fan>>,
    pub(super) threats: Vec<Vec<Route>>,
    pub(super) threat_origins: Vec<Cells>,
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
    pub(super) fn slot(&self, piece: Piece, cell: Cell) -> usize {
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
