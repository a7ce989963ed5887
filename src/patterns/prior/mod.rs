//! How likely a professional is to play each move: a product of the weights of its 3×3 shape, its
//! largest known `diamond`, and its `traits`.

mod diamond;
mod traits;

#[cfg(feature = "internals")]
pub use diamond::DIAMONDS;
pub use diamond::Surroundings;
pub use traits::traits;

use super::bucket::Bucket;
use super::playout::{Recent, Shape};
use super::weights::{Weights, weight};
use crate::board::{Bitboard, Colour, FastBoard, Grid, tuned};
use crate::game::Action;

/// Adds each of the legal `moves` to `options`, with its weight.
pub fn weigh<const W: usize>(
    board: &FastBoard<W>,
    colour: Colour,
    recent: Recent,
    moves: Bitboard<W>,
    options: &mut Vec<(Action, f32)>,
) {
    tuned(
        #[inline(always)]
        || {
            let weights = Weights::builtin();
            let mut logs = Grid::<i32, W>::filled(0);
            traits(board, colour, recent, moves, &mut |cell, index| {
                logs[cell] += i32::from(weights.traits[index]);
            });
            let surroundings = Surroundings::new(board, colour);
            for cell in moves.cells() {
                let mut diamond = 0;
                surroundings.keys::<W>(cell, |key| {
                    let bucket = &weights.diamonds[Bucket::of(key)];
                    bucket.find(key).map(|slot| diamond = bucket.weights[slot]).is_some()
                });
                let shape = weights.shapes[Shape::at(board, colour, cell).index()];
                let log = logs[cell] + i32::from(shape) + i32::from(diamond);
                options.push((Bitboard::<W>::point_at(cell).into(), weight(log.clamp(-400, 400))));
            }
        },
    );
}
