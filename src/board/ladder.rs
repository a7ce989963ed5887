//! Reading ladders: whether a chain with one or two liberties can be taken by a run of ataris.

use super::{Bitboard, Colour, FastBoard, NOWHERE, stone};

/// The forks that one reading may follow. Each holds a board on the stack, and a reading that
/// needs more is taken to end in escape.
const MOST_FORKS: u32 = 6;

impl<const W: usize> FastBoard<W> {
    /// The cells where the owner of `chain` could capture an enemy chain beside it.
    #[inline(always)]
    pub fn counter_captures(&self, owner: Colour, chain: usize) -> Bitboard<W> {
        let mut captures = Bitboard::EMPTY;
        for cell in self.members(chain) {
            for side in Self::sides(cell) {
                let enemy = self.chain(side);
                if (self.content(side) == stone(!owner)) & (self.liberty_count(enemy) == 1) {
                    captures |= self.liberties(enemy);
                }
            }
        }
        captures
    }

    /// Whether the chain that `owner` makes by playing on `cell` is then caught in a ladder.
    pub fn runs_into_ladder(&self, owner: Colour, cell: usize) -> bool {
        if self.liberties_after(owner, cell).len() > 2 {
            return false;
        }
        if !self.breathes(owner, cell) {
            return true;
        }
        let mut board = *self;
        board.play(owner, cell);
        board.chase(owner, cell, None, MOST_FORKS)
    }

    /// Whether the atari on `cell` catches the chain at `prey`, which has two liberties.
    pub fn starts_ladder(&self, owner: Colour, prey: usize, cell: usize) -> bool {
        self.may_hold(owner, prey, cell) && { *self }.chase(owner, prey, Some(cell), MOST_FORKS)
    }

    /// Whether an atari on `cell` is legal and leaves the prey no plain way to three liberties.
    fn may_hold(&self, owner: Colour, prey: usize, cell: usize) -> bool {
        let mut liberties = self.liberties(self.chain(prey));
        liberties.clear(cell);
        let mut gained = self.liberties_after(owner, liberties.cells().next().unwrap_or(cell));
        gained.clear(cell);
        gained.len() <= 2 && cell != self.ko() && self.breathes(!owner, cell)
    }

    /// Plays the ladder out with the hunter to move, starting with `atari` if one is given.
    fn chase(&mut self, owner: Colour, prey: usize, mut atari: Option<usize>, forks: u32) -> bool {
        for _ in 0..self.size().area() {
            let chain = self.chain(prey);
            if self.liberty_count(chain) != 2 {
                return self.liberty_count(chain) < 2 && self.liberty(chain) != self.ko();
            }
            if atari.is_none() {
                let ataris = self.liberties(chain).cells();
                let mut ataris = ataris.filter(|&cell| self.may_hold(owner, prey, cell));
                atari = match (ataris.next(), ataris.next()) {
                    (Some(one), Some(other)) if forks > 0 => {
                        if self.fork(owner, prey, one, forks - 1) {
                            return true;
                        }
                        Some(other)
                    }
                    (first, _) => first,
                };
            }
            let Some(cell) = atari.take() else { return false };
            self.play(!owner, cell);

            // A capture breaks the ladder. One on the last liberty is read like any other move there.
            let chain = self.chain(prey);
            let exit = self.liberty(chain);
            let mut captures = self.counter_captures(owner, chain);
            captures.clear(exit);
            captures.clear(self.ko());
            if !captures.is_empty() {
                return false;
            }
            if exit == NOWHERE || exit == self.ko() || !self.breathes(owner, exit) {
                return true;
            }
            self.play(owner, exit);
        }
        false
    }

    #[inline(never)]
    fn fork(&self, owner: Colour, prey: usize, atari: usize, forks: u32) -> bool {
        { *self }.chase(owner, prey, Some(atari), forks)
    }
}
