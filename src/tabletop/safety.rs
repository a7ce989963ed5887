//! Check and facing: the moves that a royal piece forbids.

use super::cells::{CellSet, Cells, EVERYWHERE, only};
use super::position::{Move, Phase, Position, Side, Sort};
use super::rules::Rules;
use super::tables::Condition;

impl Rules {
    pub(super) fn royals(&self, position: &Position, side: Side) -> Cells {
        self.royal.map_or(0, |royal| position.pieces(side, royal.kind))
    }

    /// Whether the game has check, and `side` is in it.
    #[inline]
    pub(super) fn in_check(&self, position: &Position, side: Side) -> bool {
        let mut royals = self.royals(position, side).cells();
        self.royal.is_some_and(|royal| royal.check)
            && royals.any(|cell| self.attackers(position, !side, cell) != 0)
    }

    /// Calls `visit` with the cells between each two opposing royal pieces on one file.
    #[inline(always)]
    fn for_each_gap(&self, position: &Position, mut visit: impl FnMut(Cells)) {
        for side in Side::BOTH {
            for low in self.royals(position, side).cells() {
                let above = self.above[usize::from(low)];
                for high in (above & self.royals(position, !side)).cells() {
                    visit(above & (only(high) - 1));
                }
            }
        }
    }

    /// Whether two opposing royal pieces see each other along a file.
    #[inline]
    pub(super) fn facing(&self, position: &Position) -> bool {
        let mut facing = false;
        self.for_each_gap(position, |gap| facing |= gap & (position.occupied() | self.pits) == 0);
        facing
    }

    /// Whether `side` may not leave the board like this.
    #[inline]
    pub(super) fn is_exposed(&self, position: &Position, side: Side) -> bool {
        self.royal.is_some_and(|royal| royal.no_facing) && self.facing(position)
            || self.in_check(position, side)
    }

    /// The cells that a plain move must leave or enter if it is to expose the mover's royal piece.
    /// Most moves touch none of them, and need not be tried out.
    pub(super) fn delicate_cells(&self, position: &Position) -> Cells {
        let Some(royal) = self.royal else { return 0 };
        if self.flip.is_some() || self.takes_on_lines() {
            return EVERYWHERE;
        }
        let (side, blockers) = (position.mover, position.occupied() | self.pits);
        let mut delicate = self.royals(position, side);
        // A move changes the number of pieces on a route by one at most.
        let near =
            |between: Cells, over: u8| (between & blockers).count_ones().abs_diff(over.into());
        if royal.no_facing {
            self.for_each_gap(position, |gap| match near(gap, 0) {
                0 => delicate = EVERYWHERE,
                1 => delicate |= gap & blockers,
                _ => {}
            });
        }
        for cell in self.royals(position, side).cells().filter(|_| royal.check) {
            self.for_each_threat(position, !side, cell, |route| {
                if near(route.between, route.over) > 1 {
                    return;
                }
                let terms = &self.tables.terms()[usize::from(route.terms)];
                delicate |= match terms.guard {
                    _ if terms.beside_enemy || self.is_live(position, !side, route) => EVERYWHERE,
                    None => route.between,
                    Some((Condition::Count(kind, ..) | Condition::In(kind, _), _)) => {
                        route.between | position.pieces(!side, kind)
                    }
                    Some(_) => EVERYWHERE,
                };
            });
        }
        delicate
    }

    /// Whether `mv` leaves the mover's royal piece safe, given the `delicate_cells`.
    #[inline(always)]
    pub(super) fn is_safe(&self, position: &Position, delicate: Cells, mv: Move) -> bool {
        match mv.sort {
            Sort::Plain if delicate & (only(mv.from) | only(mv.to)) == 0 => true,
            // The code that lists these answers for them.
            Sort::Pass | Sort::Castle | Sort::Roll | Sort::Choose => true,
            _ => position.phase != Phase::Move || self.proves_safe(position, mv),
        }
    }

    fn proves_safe(&self, position: &Position, mv: Move) -> bool {
        let mut next = position.clone();
        self.shift(&mut next, mv);
        !self.is_exposed(&next, position.mover)
    }
}

#[cfg(test)]
mod tests {
    use crate::game::Options;
    use crate::random::Random;
    use crate::tabletop::{Wanted, built_in};

    #[test]
    fn the_short_cuts_agree_with_trying_every_move() {
        let mut random = Random::new(1);
        for definition in built_in() {
            let rules = definition.rules(&Options::new(definition.settings())).unwrap();
            let mut position = rules.start.clone();
            for _ in (0..1500).filter(|_| rules.royal.is_some()) {
                let (moves, mut tried) = (rules.all_moves(&position), Vec::new());
                if moves.is_empty() || position.quiet > 60 {
                    position = rules.start.clone();
                    continue;
                }
                rules.unchecked_moves(&position, Wanted::All, &mut tried);
                tried.retain(|&mv| rules.is_safe(&position, super::EVERYWHERE, mv));
                assert_eq!(moves, tried, "{} {}", definition.name, rules.fen(&position, 1));
                position = rules.after(&position, moves[random.below(moves.len())]);
            }
        }
    }
}
