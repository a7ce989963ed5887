//! How many moves a side needs to bring all its pieces into its goal, were nothing in their way.
//!
//! Each piece needs a point of its own there, so this is an assignment problem. It is solved by the
//! Hungarian method, with shortest augmenting paths.

use super::cells::{Cell, CellSet, Cells, only};
use super::position::{Kind, Piece, Position, Side};

/// What a point counts as that a piece can never reach, or that it lacks in a goal that is too small.
const FAR: u8 = 12;
/// The most points of a goal, and the most pieces, that are weighed.
pub const MOST: usize = 16;

#[derive(Clone, Debug)]
pub struct Race {
    /// What the player thinks of each move that is still needed.
    worth: i32,
    /// By side, kind and cell: the moves to each point of that side's goal.
    distances: [Vec<Vec<[u8; MOST]>>; 2],
    points: usize,
}

impl Race {
    /// For so many kinds and cells, where a piece has this `reach` on an empty board. Each of the
    /// `goals` has at most [`MOST`] points.
    pub(super) fn new(
        (kinds, cells): (usize, Cell),
        reach: impl Fn(Piece, Cell) -> Cells,
        goals: [Cells; 2],
        worth: i32,
    ) -> Self {
        let from = |piece: Piece, start: Cell| {
            let (mut seen, mut front, mut moves) = (only(start), only(start), [FAR; MOST]);
            for count in 0..FAR {
                let goals = goals[piece.side().index()].cells().zip(&mut moves);
                goals.filter(|goal| front.has(goal.0)).for_each(|goal| *goal.1 = count);
                front = front.cells().fold(0, |next, cell| next | reach(piece, cell)) & !seen;
                seen |= front;
            }
            moves
        };
        let of_kind = |piece| (0..cells).map(|cell| from(piece, cell)).collect();
        let of_side =
            |side| (0..kinds as Kind).map(|kind| of_kind(Piece::new(side, kind))).collect();
        Self { worth, distances: Side::BOTH.map(of_side), points: goals[0].count_ones() as usize }
    }

    /// The worth of the mover's start over the opponent.
    pub(super) fn lead(&self, position: &Position) -> i32 {
        self.worth * (self.moves(position, !position.mover) - self.moves(position, position.mover))
    }

    fn moves(&self, position: &Position, side: Side) -> i32 {
        let (mut rows, mut count) = ([[0; MOST]; MOST], 0);
        for (row, cell) in rows.iter_mut().zip(position.side(side).cells()) {
            let kind = usize::from(position.piece(cell).kind());
            (*row, count) = (self.distances[side.index()][kind][usize::from(cell)], count + 1);
        }
        cheapest(&rows[..count], self.points.max(count))
    }
}

/// The least sum that takes one cost from each row, and at most one from each of so many columns.
fn cheapest(rows: &[[u8; MOST]], columns: usize) -> i32 {
    // Each path starts from one more column, which holds the new row.
    let (mut holders, mut row_prices, mut prices) = ([None; MOST + 1], [0; MOST], [0; MOST + 1]);
    for new in 0..rows.len() {
        holders[MOST] = Some(new);
        let (mut slacks, mut before) = ([i32::MAX; MOST], [MOST; MOST]);
        let (mut at, mut visited) = (MOST, 0 as Cells);
        while let Some(row) = holders[at] {
            visited |= only(at as Cell);
            let (mut least, mut next) = (i32::MAX, at);
            for column in (0..columns).filter(|&column| !visited.has(column as Cell)) {
                let slack = i32::from(rows[row][column]) - row_prices[row] - prices[column];
                if slack < slacks[column] {
                    (slacks[column], before[column]) = (slack, at);
                }
                if slacks[column] < least {
                    (least, next) = (slacks[column], column);
                }
            }
            for column in (0..columns).chain([MOST]) {
                match holders[column].filter(|_| visited.has(column as Cell)) {
                    Some(holder) => {
                        row_prices[holder] += least;
                        prices[column] -= least;
                    }
                    None => slacks[column] -= least,
                }
            }
            at = next;
        }
        while at != MOST {
            (holders[at], at) = (holders[before[at]], before[at]);
        }
    }
    -prices[MOST]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    fn by_trying_all(rows: &[[u8; MOST]], free: Cells) -> i32 {
        let Some((row, rest)) = rows.split_first() else { return 0 };
        let with = |at| i32::from(row[usize::from(at)]) + by_trying_all(rest, free & !only(at));
        free.cells().map(with).min().unwrap()
    }

    #[test]
    fn no_other_way_to_share_out_the_points_is_shorter() {
        let mut random = Random::new(1);
        for case in 0..300 {
            let (columns, row) = (1 + case % 6, |_| std::array::from_fn(|_| random.below(7) as u8));
            let rows = Vec::from_iter((0..case / 6 % (columns + 1)).map(row));
            assert_eq!(cheapest(&rows, columns), by_trying_all(&rows, (1 << columns) - 1));
        }
    }
}
