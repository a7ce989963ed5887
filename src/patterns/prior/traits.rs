//! What is known of a move beside its patterns: its place, its distance from the last moves, and
//! what it does to chains that are short of liberties. Each such fact is a numbered *trait*.

use super::diamond::distance;
use crate::board::{Bitboard, Colour, FastBoard, NOWHERE, stone};
use crate::patterns::playout::{Recent, is_bad_self_atari, size_class, tactics};
use crate::patterns::weights::{TACTICS, TRAITS};

/// Small, middling and large boards are played differently.
const BOARDS: usize = 3;
const FARTHEST: usize = 22;

// The first number of each family of traits.
const PLACE: usize = 0;
const DISTANCE: usize = PLACE + BOARDS * 64;
const BOTH_DISTANCES: usize = DISTANCE + BOARDS * 3 * (FARTHEST + 1);
const CONTACT: usize = BOTH_DISTANCES + 64;
const SELF_ATARI: usize = CONTACT + 9 * 8;
const CAPTURE: usize = SELF_ATARI + 16;
const RESCUE: usize = CAPTURE + 16;
const ESCAPE: usize = RESCUE + 4;
const ATARI: usize = ESCAPE + 8;
const STRENGTHEN: usize = ATARI + 16;
const THIRD_LIBERTY: usize = STRENGTHEN + 16;
const REPLY: usize = THIRD_LIBERTY + 8;
const _: () = assert!(TRAITS == REPLY + TACTICS);

/// Calls `found` with a cell and a trait, for each trait of each of the legal `moves`, and for
/// some other empty cells.
#[inline(always)]
pub fn traits<const W: usize>(
    board: &FastBoard<W>,
    colour: Colour,
    recent: Recent,
    moves: Bitboard<W>,
    found: &mut impl FnMut(usize, usize),
) {
    let (width, height) = (board.size().width(), board.size().height());
    let class = usize::from(width.max(height) > 10) + usize::from(width.max(height) > 15);
    let stride = Bitboard::<W>::STRIDE;
    let recent_places =
        recent.0.map(|cell| (usize::from(cell) % stride, usize::from(cell) / stride));
    let has_ko = usize::from(board.ko() != NOWHERE);
    for cell in moves.cells() {
        let (x, y) = (cell % stride, cell / stride);
        let (across, up) = ((x - 1).min(width - x).min(7), (y - 1).min(height - y).min(7));
        found(cell, PLACE + 64 * class + 8 * across.min(up) + across.max(up));

        let mut gaps = [0; 3];
        for (age, (column, row)) in recent_places.into_iter().enumerate() {
            let gap = distance(x.abs_diff(column), y.abs_diff(row)).clamp(1, FARTHEST);
            gaps[age] = if row == 0 { 0 } else { gap };
            found(cell, DISTANCE + (3 * class + age) * (FARTHEST + 1) + gaps[age]);
        }
        found(cell, BOTH_DISTANCES + 8 * (gaps[0] / 2).min(7) + (gaps[1] / 2).min(7));

        let (friends, enemies) = (touches(board, colour, cell), touches(board, !colour, cell));
        let liberties = board.liberties_after(colour, cell).len();
        found(cell, CONTACT + 8 * (3 * friends + enemies) + liberties.min(7));
        if liberties < 2 {
            let is_bad = usize::from(is_bad_self_atari(board, colour, cell));
            let sides = FastBoard::<W>::sides(cell).into_iter();
            let joined = sides.filter(|&side| board.content(side) == stone(colour));
            let stones = joined.map(|side| board.stone_count(board.chain(side))).max().unwrap_or(0);
            found(cell, SELF_ATARI + 4 * size_class(stones + 1) + 2 * is_bad + has_ko);
        }
    }
    for chain in (board.stones(colour) | board.stones(!colour)).cells() {
        if board.chain(chain) == chain && board.liberty_count(chain) <= 3 {
            chain_traits(board, colour, chain, found);
        }
    }
    tactics(board, colour, recent, 3, &mut |cell, tactic| found(cell, REPLY + tactic));
}

/// Whether `cell` touches no chain of `owner`, one, or more.
#[inline(always)]
fn touches<const W: usize>(board: &FastBoard<W>, owner: Colour, cell: usize) -> usize {
    let (mut lowest, mut highest) = (usize::MAX, 0);
    for side in FastBoard::<W>::sides(cell) {
        let is_owned = board.content(side) == stone(owner);
        lowest = lowest.min(if is_owned { board.chain(side) } else { usize::MAX });
        highest = highest.max(if is_owned { board.chain(side) } else { 0 });
    }
    usize::from(highest > 0) + usize::from(lowest < highest)
}

/// The traits of the moves that attack or help one chain with up to three liberties.
#[inline(always)]
fn chain_traits<const W: usize>(
    board: &FastBoard<W>,
    colour: Colour,
    chain: usize,
    found: &mut impl FnMut(usize, usize),
) {
    let is_own = board.content(chain) == stone(colour);
    let size = size_class(board.stone_count(chain));
    let has_ko = usize::from(board.ko() != NOWHERE);
    let liberties = board.liberties(chain).cells();
    match (board.liberty_count(chain), is_own) {
        (1, false) => {
            let cell = board.liberty(chain);
            let is_caught = board.counter_captures(!colour, chain).is_empty()
                && board.runs_into_ladder(!colour, cell);
            found(cell, CAPTURE + 4 * size + 2 * usize::from(is_caught) + has_ko);
        }
        (1, true) => {
            board
                .counter_captures(colour, chain)
                .cells()
                .for_each(|cell| found(cell, RESCUE + size));
            let cell = board.liberty(chain);
            found(cell, ESCAPE + 2 * size + usize::from(board.runs_into_ladder(colour, cell)));
        }
        (2, false) => {
            for cell in liberties {
                let catches = usize::from(board.starts_ladder(!colour, chain, cell));
                found(cell, ATARI + 4 * size + 2 * catches + has_ko);
            }
        }
        (2, true) => {
            let is_threatened =
                liberties.clone().any(|cell| board.starts_ladder(colour, chain, cell));
            for cell in liberties {
                let gains = usize::from(board.liberties_after(colour, cell).len() > 2);
                found(cell, STRENGTHEN + 4 * size + 2 * usize::from(is_threatened) + gains);
            }
        }
        _ => liberties.for_each(|cell| found(cell, THIRD_LIBERTY + 2 * size + usize::from(is_own))),
    }
}
