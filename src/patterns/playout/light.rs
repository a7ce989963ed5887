//! Playouts with no knowledge but eyes, which measure the board alone.

use crate::board::{Colour, FastBoard, tuned};
use crate::random::Random;
use std::hint::black_box;

/// Plays until both sides pass or twice the board's area in turns, and returns the turns taken.
/// Each move is the first legal point, other than an eye, after a random place among the empty
/// points: libego's choice, so that the two can be compared.
pub fn light_playout<const W: usize>(board: &mut FastBoard<W>, random: &mut Random) -> usize {
    tuned(
        #[inline(always)]
        || {
            let (mut colour, mut passes, mut turns) = (Colour::Black, 0, 0);
            let limit = 2 * board.size().area();
            while passes < 2 && turns < limit {
                if let Some(cell) = choose(board, colour, random) {
                    board.play(colour, cell);
                    passes = 0;
                } else {
                    board.pass();
                    passes += 1;
                }
                (colour, turns) = (!colour, turns + 1);
            }
            turns
        },
    )
}

#[inline(always)]
fn choose<const W: usize>(
    board: &FastBoard<W>,
    colour: Colour,
    random: &mut Random,
) -> Option<usize> {
    let vacancies = board.vacancies();
    let (before, after) = vacancies.split_at(random.below(vacancies.len()));
    for cells in [after, before] {
        for cell in cells.iter().map(|&cell| usize::from(cell)) {
            // One branch: telling the easy cases apart first is mispredicted too often.
            let is_legal = board.breathes(colour, cell) & (cell != board.ko());
            if black_box(is_legal & !board.is_eye(colour, cell)) {
                return Some(cell);
            }
        }
    }
    None
}
