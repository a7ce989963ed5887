//! Who gets each point in a few playouts, as an input of Yose's nets of format 1.

use super::prior::fast_board;
use crate::board::{Colour, Point, Points, in_size_class};
use crate::net::NetPosition;
use crate::patterns::playout::Playout;
use crate::random::Random;

/// The binary digits, lowest first, of the mover's share of each point, from 0 to 15.
pub fn playout_planes(scene: &NetPosition, seed: u64) -> [Points; 4] {
    let (size, stones) = (scene.size(), scene.position().occupied().len());
    // As the board fills, playouts get shorter and have more to say.
    let playouts = (3 + 8 * stones / size.area()).min(7);
    let mut random = Random::new(seed ^ (stones as u64) << 8);
    let mut playout = Playout::new(size, false);
    // A point that nobody gets counts 1, between the other's 0 and the mover's 2.
    let mut halves = [playouts as u8; Point::LIMIT];
    in_size_class!(size, W => {
        let (start, recent) = fast_board::<W>(scene);
        for _ in 0..playouts {
            let mut board = start;
            playout.run(&mut board, scene.to_move, recent, &[], &mut random);
            let end = board.position();
            for colour in Colour::BOTH {
                let change = if colour == scene.to_move { 1 } else { -1 };
                for at in end.area(colour).iter() {
                    halves[at.index()] = halves[at.index()].wrapping_add_signed(change);
                }
            }
        }
    });
    let mut planes = [Points::EMPTY; 4];
    for point in size.points() {
        let code = (15 * usize::from(halves[point.index()]) + playouts) / (2 * playouts);
        for (digit, plane) in planes.iter_mut().enumerate() {
            plane.set_if(point.index(), code >> digit & 1 != 0);
        }
    }
    planes
}
