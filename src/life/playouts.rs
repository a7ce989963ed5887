//! Who gets each point where there is no net to ask.

use crate::board::{Colour, FastBoard, Point, Position, in_size_class};
use crate::patterns::playout::Playout;
use crate::random::Random;

/// From 1 (Black's) to -1, by index, in so many playouts with each colour first.
pub fn holds(position: &Position, playouts: usize) -> Vec<f32> {
    let (mut holds, mut random) = (vec![0.0; Point::LIMIT], Random::new(0));
    let mut playout = Playout::new(position.size(), false);
    in_size_class!(position.size(), W => {
        let start = FastBoard::<W>::new(position);
        for first in Colour::BOTH.into_iter().cycle().take(2 * playouts) {
            let mut board = start;
            playout.run(&mut board, first, Default::default(), &[], &mut random);
            let end = board.position();
            for colour in Colour::BOTH {
                let share = colour.sign() as f32 / (2 * playouts) as f32;
                end.area(colour).iter().for_each(|point| holds[point.index()] += share);
            }
        }
    });
    holds
}
