//! Dead shapes: the small eye spaces that one stone can reduce to a single eye, and the
//! self-ataris that are worth playing because they make such a shape.

use crate::board::{Bitboard, Colour, EMPTY, FastBoard, stone};

/// The largest dead shape, the rabbity six.
const LARGEST: usize = 6;

/// The cell of a connected shape with most neighbours in it, their number, and the number of
/// adjacent pairs in the whole shape.
#[inline(always)]
fn hub<const W: usize>(shape: Bitboard<W>) -> (usize, usize, usize) {
    let (mut best, mut ends) = ((0, 0), 0);
    for cell in shape.cells() {
        let degree = FastBoard::<W>::sides(cell).iter().filter(|&&side| shape.has(side)).count();
        best = best.max((degree, cell));
        ends += degree;
    }
    (best.1, best.0, ends / 2)
}

/// The point that decides whether an eye space makes one eye or two, if there is such a point.
#[inline(always)]
pub fn vital_point<const W: usize>(space: Bitboard<W>) -> Option<usize> {
    let (cell, degree, pairs) = hub(space);
    matches!((space.len(), degree, pairs), (3, ..) | (4, 3, _) | (5, 4, _) | (5, 3, 5) | (6, 4, 6))
        .then_some(cell)
}

/// The space around `cell` that the stones of `owner` enclose, if it is small enough to be dead.
#[inline(always)]
pub fn eye_space<const W: usize>(
    board: &FastBoard<W>,
    owner: Colour,
    cell: usize,
) -> Option<Bitboard<W>> {
    let inside = board.empty() | board.stones(!owner);
    let mut space = Bitboard::single_cell(cell);
    for _ in 0..3 {
        space = space.dilate() & inside;
    }
    (space.len() <= LARGEST && space.dilate() & inside == space).then_some(space)
}

/// Whether a legal move puts two or more of its own stones in atari to no purpose. Avoiding those
/// is what keeps a seki. A lone throw-in is left to its shape's weight.
#[inline(always)]
pub fn is_bad_self_atari<const W: usize>(
    board: &FastBoard<W>,
    colour: Colour,
    cell: usize,
) -> bool {
    let (mut joins, mut is_safe) = (false, board.count_sides(cell, EMPTY) >= 2);
    for side in FastBoard::<W>::sides(cell) {
        let is_friend = board.content(side) == stone(colour);
        joins |= is_friend;
        is_safe |= is_friend & (board.liberty_count(board.chain(side)) >= 3);
    }
    !is_safe & joins && {
        let liberties = board.liberties_after(colour, cell);
        liberties.len() < 2 && !is_sacrifice(board, colour, cell, liberties)
    }
}

/// Whether a self-atari captures, or fills the eye space of a chain that is short of liberties
/// with a shape that leaves it one eye.
fn is_sacrifice<const W: usize>(
    board: &FastBoard<W>,
    colour: Colour,
    cell: usize,
    liberties: Bitboard<W>,
) -> bool {
    let mut shape = Bitboard::<W>::single_cell(cell);
    let mut fewest = usize::MAX;
    for side in FastBoard::<W>::sides(cell) {
        if board.content(side) == stone(!colour) {
            fewest = fewest.min(board.liberty_count(board.chain(side)));
        } else if board.content(side) == stone(colour) {
            shape |= board.member_set(board.chain(side));
        }
    }
    if fewest == 1 {
        return true;
    }
    let walls = shape.neighbours() & board.stones(!colour);
    let is_weak = |wall: usize| board.liberty_count(board.chain(wall)) <= 3;
    // A last liberty that no enemy touches is an eye, and the stones that have it are in seki.
    let is_shared = liberties.neighbours().meets(board.stones(!colour));
    let is_dead_shape = || match shape.len() {
        ..=3 => true,
        4 if hub(shape).2 == 4 => true,
        _ => vital_point(shape).is_some(),
    };
    shape.len() <= LARGEST && is_shared && walls.cells().any(is_weak) && is_dead_shape()
}
