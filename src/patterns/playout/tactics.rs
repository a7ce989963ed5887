//! The tactical replies to the last move: captures, escapes, ataris, races and vital points.

use super::Recent;
use super::nakade::{eye_space, vital_point};
use crate::board::{Bitboard, Colour, EMPTY, FastBoard, NOWHERE, stone};
use crate::patterns::weights::TACTICS;
use std::hint::select_unpredictable;

#[derive(Clone, Copy)]
enum Kind {
    /// Takes the chain just played.
    Capture,
    /// Takes a chain that the mover's previous stone touches.
    FollowUp,
    /// Puts the chain just played in atari.
    Atari,
    /// Takes the vital point of an eye space just closed.
    Vital,
    /// Extends a chain that the last move left with 1, 2 or 3 liberties: three kinds.
    Extend,
    /// Takes a chain beside such a chain: three kinds.
    Rescue = Self::Extend as isize + 3,
    /// Puts a chain beside such a chain in atari: three kinds.
    Counter = Self::Rescue as isize + 3,
    /// Takes one of the three liberties of a chain beside one that has three.
    Race = Self::Counter as isize + 3,
}

// A tactic is a kind, by four sizes of chain and four details.
const _: () = assert!(TACTICS == 16 * (Kind::Race as usize + 1));

/// The tactics that take a vital point.
#[cfg(feature = "internals")]
pub const VITAL: std::ops::Range<usize> =
    16 * Kind::Vital as usize..16 * (Kind::Vital as usize + 1);

/// 1 stone, 2, 3 to 5, or more.
#[inline(always)]
pub fn size_class(stones: usize) -> usize {
    usize::from(stones > 1) + usize::from(stones > 2) + usize::from(stones > 5)
}

#[inline(always)]
fn tactic(kind: usize, stones: usize, detail: usize) -> usize {
    16 * kind + 4 * size_class(stones) + detail.min(3)
}

/// The liberties up to which a playout helps a chain. Priors can afford to look at three.
pub const URGENT: usize = 2;

/// Calls `found` with a cell and a tactic for each reply of `colour`, legal or not. Its chains are
/// helped if they have at most `liberties`, which is 2 or 3.
#[inline(always)]
pub fn tactics<const W: usize>(
    board: &FastBoard<W>,
    colour: Colour,
    recent: Recent,
    liberties: usize,
    found: &mut impl FnMut(usize, usize),
) {
    let [last, previous, _] = recent.0.map(usize::from);
    if previous != NOWHERE {
        for chain in short_chains(board, !colour, previous, 1) {
            capture(board, colour, chain, Kind::FollowUp as usize, found);
        }
    }
    if last == NOWHERE || board.content(last) != stone(!colour) {
        return;
    }
    let played = board.chain(last);
    let stones = board.stone_count(played);
    match board.liberty_count(played) {
        1 => capture(board, colour, played, Kind::Capture as usize, found),
        2 if stones > 1 => {
            ataris(board, colour, played, tactic(Kind::Atari as usize, stones, 0), found)
        }
        _ => {}
    }
    for chain in short_chains(board, colour, last, liberties) {
        defend(board, colour, chain, found);
    }
    vital_points(board, colour, last, found);
}

/// The distinct chains of `owner` beside `cell` with at most `most` liberties.
#[inline(always)]
fn short_chains<const W: usize>(
    board: &FastBoard<W>,
    owner: Colour,
    cell: usize,
    most: usize,
) -> impl Iterator<Item = usize> {
    let mut packed: u64 = 0;
    for side in FastBoard::<W>::sides(cell) {
        let chain = board.chain(side) as u64;
        let is_new = (packed & 0xffff != chain) & (packed >> 16 & 0xffff != chain);
        let is_short = board.liberty_count(chain as usize) <= most;
        let counts = (board.content(side) == stone(owner)) & is_short & is_new;
        packed = select_unpredictable(counts, packed << 16 | chain, packed);
    }
    std::iter::from_fn(move || {
        let chain = (packed & 0xffff) as usize;
        packed >>= 16;
        (chain != NOWHERE).then_some(chain)
    })
}

#[inline(always)]
fn capture<const W: usize>(
    board: &FastBoard<W>,
    colour: Colour,
    prey: usize,
    kind: usize,
    found: &mut impl FnMut(usize, usize),
) {
    let cell = board.liberty(prey);
    let escape = board.liberties_after(!colour, cell).len();
    found(cell, tactic(kind, board.stone_count(prey), escape.saturating_sub(1)));
}

/// Both ataris on a chain, told apart by the liberties that it would get by running.
#[inline(always)]
fn ataris<const W: usize>(
    board: &FastBoard<W>,
    colour: Colour,
    prey: usize,
    base: usize,
    found: &mut impl FnMut(usize, usize),
) {
    let mut liberties = board.liberties(prey).cells();
    let (Some(one), Some(other)) = (liberties.next(), liberties.next()) else { return };
    for (cell, exit) in [(one, other), (other, one)] {
        let mut gained = board.liberties_after(!colour, exit);
        gained.clear(cell);
        let is_safe = board.liberties_after(colour, cell).len() >= 2;
        found(cell, base + if is_safe { gained.len().clamp(1, 3) - 1 } else { 3 });
    }
}

/// The ways to help a chain of `colour` with one to three liberties.
#[inline(always)]
fn defend<const W: usize>(
    board: &FastBoard<W>,
    colour: Colour,
    chain: usize,
    found: &mut impl FnMut(usize, usize),
) {
    let (count, stones) = (board.liberty_count(chain), board.stone_count(chain));
    if count == 0 || (count == 3 && stones < 3) {
        return;
    }
    let of = |kind: Kind, detail: usize| tactic(kind as usize + count - 1, stones, detail);
    for cell in board.liberties(chain).cells() {
        let gained = board.liberties_after(colour, cell);
        let detail = match gained.len() {
            // Running is no use, but inside an eye space one more stone may make a dead shape.
            1 if count == 1 => {
                if let Some(space) = eye_space(board, !colour, cell)
                    && vital_point(space) == Some(cell)
                {
                    found(cell, tactic(Kind::Vital as usize, space.len() - 2, 2));
                }
                continue;
            }
            after if after <= count => continue,
            // With no open space beyond its two liberties, the chain will not get far.
            2 => usize::from(gained.cells().any(|next| board.count_sides(next, EMPTY) == 4)),
            after => after - count,
        };
        found(cell, of(Kind::Extend, detail));
    }
    let mut enemies = Bitboard::<W>::EMPTY;
    for member in board.members(chain) {
        for side in FastBoard::<W>::sides(member) {
            let enemy = board.chain(side);
            let is_short = board.liberty_count(enemy) <= count;
            enemies.set_if(enemy, (board.content(side) == stone(!colour)) & is_short);
        }
    }
    for enemy in enemies.cells() {
        match board.liberty_count(enemy) {
            1 => {
                found(board.liberty(enemy), of(Kind::Rescue, size_class(board.stone_count(enemy))))
            }
            2 => ataris(board, colour, enemy, of(Kind::Counter, 0), found),
            3 if board.stone_count(enemy) >= 2 => {
                for cell in board.liberties(enemy).cells() {
                    let escape = board.liberties_after(!colour, cell).len().saturating_sub(2);
                    found(cell, tactic(Kind::Race as usize, board.stone_count(enemy), escape));
                }
            }
            _ => {}
        }
    }
}

#[inline(always)]
fn vital_points<const W: usize>(
    board: &FastBoard<W>,
    colour: Colour,
    last: usize,
    found: &mut impl FnMut(usize, usize),
) {
    let emptied = board.captured() >= 3;
    let widest =
        if emptied { 3 } else { 2 * usize::from(board.stone_count(board.chain(last)) >= 3) };
    let mut starts = 0u32;
    for (turn, side) in FastBoard::<W>::sides(last).into_iter().enumerate() {
        // Most spaces are plainly too open, or have the mover's stones at their mouth.
        let [sides, corners] = board.codes(side).map(|code| code ^ (0x55 * stone(colour)));
        let is_shut = (sides | sides >> 1) & (corners | corners >> 1) & 0x55 == 0x55;
        let open = board.count_sides(side, EMPTY);
        let is_narrow = (open > 0) & (open <= widest);
        starts |= u32::from((board.content(side) == EMPTY) & is_shut & is_narrow) << turn;
    }
    while starts != 0 {
        let side = FastBoard::<W>::sides(last)[starts.trailing_zeros() as usize % 4];
        starts &= starts - 1;
        if let Some(space) = eye_space(board, !colour, side)
            && let Some(cell) = vital_point(space).filter(|&cell| board.content(cell) == EMPTY)
        {
            found(cell, tactic(Kind::Vital as usize, space.len() - 2, usize::from(emptied)));
        }
    }
}
