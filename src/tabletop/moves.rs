//! Listing and counting the legal moves.

use super::Wanted;
use super::cells::{Cell, CellSet, Cells, EVERYWHERE, only};
use super::position::{Move, Piece, Position, Side, Sort};
use super::rules::{Placing, Rules};
use super::tables::Landing;

impl Rules {
    /// Replaces `list` by the legal moves, or the outcomes of the die. None once a goal is reached.
    pub(crate) fn legal_moves(&self, position: &Position, wanted: Wanted, list: &mut Vec<Move>) {
        list.clear();
        if position.outcome.is_some() {
            return;
        }
        self.unchecked_moves(position, wanted, list);
        if self.royal.is_some() && !list.is_empty() {
            let delicate = self.delicate_cells(position);
            list.retain(|&mv| self.is_safe(position, delicate, mv));
        }
    }

    /// Adds every move, whether or not it leaves the royal piece safe.
    #[inline]
    pub(super) fn unchecked_moves(
        &self,
        position: &Position,
        wanted: Wanted,
        list: &mut Vec<Move>,
    ) {
        match self.code {
            Some(code) => code.moves(self, position, wanted, list),
            None => self.defined_moves(position, wanted, list),
        }
    }

    pub(crate) fn all_moves(&self, position: &Position) -> Vec<Move> {
        let mut list = Vec::new();
        self.legal_moves(position, Wanted::All, &mut list);
        list
    }

    /// Those of the [`unchecked_moves`](Self::unchecked_moves) that the definition alone gives.
    pub(super) fn defined_moves(&self, position: &Position, wanted: Wanted, list: &mut Vec<Move>) {
        let side = position.mover;
        if let Some(placing) = self.placing {
            let held =
                || self.all_kinds().filter(|&kind| position.in_hand(Piece::new(side, kind)) > 0);
            for kind in held().filter(|_| wanted == Wanted::All) {
                list.extend(self.empty(position).cells().map(|to| Move::on(Sort::Drop, to, kind)));
            }
            if placing != Placing::OrMoving && held().next().is_some() {
                return;
            }
        }
        let targets = if wanted == Wanted::All { EVERYWHERE } else { position.side(!side) };
        for from in (position.side(side) & !only(position.frozen)).cells() {
            let plain = self.plain_targets(position, from, targets);
            for to in plain.cells() {
                list.push(Move::plain(from, to));
            }
            if self.tables.has_odd_landings {
                self.odd_moves(position, (side, from), plain, wanted, list);
            }
        }
    }

    /// Where the piece on `from` may simply move or capture, among `wanted`.
    #[inline(always)]
    pub(super) fn plain_targets(&self, position: &Position, from: Cell, wanted: Cells) -> Cells {
        let piece = position.piece(from);
        let mut found = 0;
        for fan in self.tables.fans(piece, from) {
            if !matches!(fan.landing, Landing::Swap | Landing::TakeScreen) {
                found |= self.targets(position, (piece.side(), from), fan, wanted);
            }
        }
        found
    }

    /// Adds swaps and capturing jumps. Two routes between the same points are one move, so those
    /// to a cell in `listed` are left out.
    fn odd_moves(
        &self,
        position: &Position,
        (side, from): (Side, Cell),
        mut listed: Cells,
        wanted: Wanted,
        list: &mut Vec<Move>,
    ) {
        if wanted == Wanted::Loud {
            listed = self.plain_targets(position, from, EVERYWHERE);
        }
        for fan in self.tables.fans(position.piece(from), from) {
            match fan.landing {
                Landing::Swap if wanted == Wanted::All => {
                    for to in self.targets(position, (side, from), fan, !listed).cells() {
                        if self.height(position, from) == 1 && self.height(position, to) == 1 {
                            list.push(Move { sort: Sort::Swap, from, to, extra: 0 });
                            listed |= only(to);
                        }
                    }
                }
                Landing::TakeScreen => {
                    let targets = self.targets(position, (side, from), fan, EVERYWHERE);
                    for route in self.tables.routes(fan) {
                        let (to, taken) = (route.to, self.screen_taken(position, side, route));
                        if (targets & !listed).has(to) && taken != 0 {
                            list.push(Move { sort: Sort::Take, from, to, extra: taken.lowest() });
                            listed |= only(to);
                        }
                    }
                }
                _ => {}
            }
        }
    }

    /// The number of sequences of `depth` plies, repetition and the move limit apart; none if
    /// `give_up` said so on the way.
    pub(super) fn perft(
        &self,
        position: &Position,
        depth: u32,
        give_up: &mut dyn FnMut() -> bool,
    ) -> Option<u64> {
        self.count_plies(position, &mut vec![Vec::new(); depth as usize], give_up)
    }

    /// `lists` has a list to work in for each ply.
    fn count_plies(
        &self,
        position: &Position,
        lists: &mut [Vec<Move>],
        give_up: &mut dyn FnMut() -> bool,
    ) -> Option<u64> {
        let Some((list, deeper)) = lists.split_first_mut() else { return Some(1) };
        self.legal_moves(position, Wanted::All, list);
        if deeper.is_empty() {
            return Some(list.len() as u64);
        }
        if deeper.len() > 1 && give_up() {
            return None;
        }
        list.iter().try_fold(0, |count, &mv| {
            Some(count + self.count_plies(&self.after(position, mv), deeper, give_up)?)
        })
    }
}
