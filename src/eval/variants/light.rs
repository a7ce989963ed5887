//! Quick, plausible stones on plain bitboards, for any number of colours: answer an atari near the
//! last move, or else play anywhere that fills no eye and gives no chain away.

use crate::board::{Bitboard, Size};
use crate::go::variants::multi_player::{Seating, Stones};
use crate::random::Random;
use smallvec::SmallVec;

#[derive(Clone, Copy)]
pub struct Light<const W: usize> {
    pub table: Seating,
    pub all: Bitboard<W>,
    pub stones: Stones<W>,
    /// The latest stones placed.
    pub last: Bitboard<W>,
    /// The board before the last stone, which the next may not bring back.
    before: Stones<W>,
}

impl<const W: usize> Light<W> {
    pub fn new(table: Seating, size: Size, stones: Stones<W>) -> Self {
        Self { table, all: Bitboard::board(size), stones, last: Bitboard::EMPTY, before: stones }
    }

    pub fn empty(&self) -> Bitboard<W> {
        self.stones.iter().fold(self.all, |empty, &stones| empty - stones)
    }

    /// The board after a stone on an empty cell, unless that is suicide or retakes a ko.
    pub fn after(&self, colour: usize, cell: usize) -> Option<Stones<W>> {
        self.table.after(self.stones, self.all, colour, cell).filter(|after| *after != self.before)
    }

    pub fn show(&mut self, stones: Stones<W>, placed: Bitboard<W>) {
        (self.before, self.stones, self.last) = (self.stones, stones, placed);
    }

    /// Places a stone for `colour`, and says where; none if it would sooner pass.
    pub fn play(&mut self, colour: usize, random: &mut Random) -> Option<usize> {
        let (empty, friends) = (self.empty(), self.table.allied(&self.stones, colour));
        let urgent =
            if random.below(8) > 0 { self.ataris_near_last(empty) } else { Bitboard::EMPTY };
        let mut sacrifice = None;
        let mut judge = |cell: usize| {
            let after = self.after(colour, cell)?;
            let own = self.table.kin(&after, colour);
            if self.is_eye(self.table.kin(&self.stones, colour), friends, cell)
                || !friends.is_within(self.table.allied(&after, colour))
            {
                return None;
            }
            let stone = Bitboard::single_cell(cell);
            if (stone.neighbours() & empty).len() >= 2 {
                return Some((cell, after));
            }
            let (chain, open) =
                (stone.flood(own), after.iter().fold(self.all, |open, &stones| open - stones));
            if (chain.neighbours() & open).len() >= 2 || !open.is_within(empty) {
                return Some((cell, after));
            }
            // A small self-atari is what kills a big eye, but only when nothing else is left.
            sacrifice = sacrifice.or((chain.len() <= 3).then_some((cell, after)));
            None
        };
        let mut found = urgent.cells().find_map(&mut judge);
        if found.is_none() {
            let mut cells: SmallVec<[u16; 128]> = empty.cells().map(|cell| cell as u16).collect();
            while found.is_none() && !cells.is_empty() {
                found = judge(cells.swap_remove(random.below(cells.len())).into());
            }
        }
        let (cell, after) = found.or(sacrifice)?;
        self.show(after, Bitboard::single_cell(cell));
        Some(cell)
    }

    /// The last liberties of the chains, of any colour, that the latest stones touch or belong to.
    fn ataris_near_last(&self, empty: Bitboard<W>) -> Bitboard<W> {
        let mut found = Bitboard::EMPTY;
        for colour in 0..self.table.players {
            let (kin, mut near) =
                (self.table.kin(&self.stones, colour), self.last.dilate() & self.stones[colour]);
            while let Some(cell) = near.cells().next() {
                let chain = Bitboard::single_cell(cell).flood(kin);
                near -= chain;
                let liberties = chain.neighbours() & empty;
                if liberties.len() == 1 {
                    found |= liberties;
                }
            }
        }
        found
    }

    /// Whether only `own` stones are beside the cell, with too few enemies at its corners to spoil it.
    pub fn is_eye(&self, own: Bitboard<W>, friends: Bitboard<W>, cell: usize) -> bool {
        if !(Bitboard::single_cell(cell).neighbours() & self.all).is_within(own) {
            return false;
        }
        let (below, above) = (cell - Bitboard::<W>::STRIDE, cell + Bitboard::<W>::STRIDE);
        let (corners, enemies) =
            ([below - 1, below + 1, above - 1, above + 1], self.all - self.empty() - friends);
        let on_edge = corners.iter().any(|&corner| !self.all.has(corner));
        corners.iter().filter(|&&corner| enemies.has(corner)).count() + usize::from(on_edge) < 2
    }
}
