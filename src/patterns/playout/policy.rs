//! The choice of one move in a playout: a reply to the last move, or else a move anywhere.

use super::nakade::is_bad_self_atari;
use super::tactics::{URGENT, tactics};
use super::{Recent, Shape};
use crate::board::{Colour, FastBoard, NOWHERE};
use crate::patterns::weights::{Weights, odds};
use crate::random::Random;

/// The weight of tenuki among the replies. Professionals' is 1, but they leave a fight only when it
/// is settled, which a playout cannot tell.
const TENUKI: f32 = 0.15;
/// The points that are tried by their weight before any playable one is taken.
const TRIES: usize = 10;
const MOST_REPLIES: usize = 32;

/// Calls `found` for each empty neighbour of the last move, with whether it is diagonal to that
/// move and its shape, turned to have that move as side 0 or corner 0.
#[inline(always)]
pub fn near_shapes<const W: usize>(
    board: &FastBoard<W>,
    colour: Colour,
    last: usize,
    mut found: impl FnMut(usize, usize, Shape),
) {
    let [sides, corners] = board.codes(last).map(|code| !(code | code >> 1) & 0x55);
    let mut open = sides | corners << 1;
    while open != 0 {
        let place = open.trailing_zeros() % 8;
        open &= open - 1;
        let cell = last.wrapping_add_signed(const { &FastBoard::<W>::RING }[place as usize]);
        found(cell, place as usize % 2, Shape::at(board, colour, cell).turned((place / 2 + 2) % 4));
    }
}

/// Scratch space and house rules for choosing moves.
pub struct Policy {
    /// Whether points just emptied by a capture are closed for a turn.
    pub bans_recapture: bool,
    cells: [u16; MOST_REPLIES],
    /// The running total of the replies' weights.
    totals: [f32; MOST_REPLIES],
}

impl Policy {
    pub fn new(bans_recapture: bool) -> Self {
        Self { bans_recapture, cells: [0; MOST_REPLIES], totals: [0.0; MOST_REPLIES] }
    }

    #[inline(always)]
    fn accepts<const W: usize>(&self, board: &FastBoard<W>, colour: Colour, cell: usize) -> bool {
        cell != board.ko()
            && !(self.bans_recapture && board.taken().has(cell))
            && !is_bad_self_atari(board, colour, cell)
    }

    /// A reply to the last move, or none for tenuki.
    #[inline(always)]
    pub fn reply<const W: usize>(
        &mut self,
        board: &FastBoard<W>,
        colour: Colour,
        recent: Recent,
        random: &mut Random,
    ) -> Option<usize> {
        let weights = Weights::builtin();
        let (mut count, mut total) = (0, 0.0);
        let mut offer = |cell: usize, odds: f32| {
            let slot = count % MOST_REPLIES;
            total += odds;
            (self.cells[slot], self.totals[slot]) = (cell as u16, total);
            count = (slot + 1).min(MOST_REPLIES - 1);
        };
        let last = usize::from(recent.0[0]);
        if last != NOWHERE {
            near_shapes(board, colour, last, |cell, diagonal, shape| {
                offer(cell, odds(weights.near[diagonal][shape.index()]));
            });
        }
        tactics(board, colour, recent, URGENT, &mut |cell, tactic| {
            offer(cell, odds(weights.tactics[tactic]))
        });
        for _ in 0..3 {
            let mark = random.fraction() * (total + TENUKI);
            // Counting over the whole array takes a few vector steps and no branch.
            let mut passed = 0u32;
            for (slot, &total) in self.totals.iter().enumerate() {
                passed |= u32::from(total > mark) << slot;
            }
            let slot = passed.trailing_zeros() as usize;
            if slot >= count {
                return None;
            }
            let cell = usize::from(self.cells[slot]);
            if board.breathes(colour, cell) && self.accepts(board, colour, cell) {
                return Some(cell);
            }
        }
        None
    }

    /// A move anywhere, about in proportion to its shape's weight; none to pass.
    #[inline(always)]
    pub fn anywhere<const W: usize>(
        &self,
        board: &mut FastBoard<W>,
        colour: Colour,
        random: &mut Random,
    ) -> Option<usize> {
        let far = &Weights::builtin().far;
        let mut tries = 0;
        while tries < TRIES.min(2 * board.open_vacancies().len()) {
            let (open, bits) = (board.open_vacancies(), random.bits());
            let cell = usize::from(open[(((bits >> 32) * open.len() as u64) >> 32) as usize]);
            let chance = far[Shape::at(board, colour, cell).index()];
            if chance > bits as u8 && self.accepts(board, colour, cell) {
                return Some(cell);
            } else if chance == 0 {
                board.shelve(cell);
            } else {
                tries += 1;
            }
        }
        let (all, open) = (board.vacancies(), board.open_vacancies());
        for cells in [open, &all[..all.len() - open.len()]] {
            let mut index = random.below(cells.len());
            for _ in 0..cells.len() {
                let cell = usize::from(cells[index]);
                if far[Shape::at(board, colour, cell).index()] > 0
                    && self.accepts(board, colour, cell)
                {
                    return Some(cell);
                }
                index = if index + 1 == cells.len() { 0 } else { index + 1 };
            }
        }
        None
    }
}
