//! Finding the groups that live only because neither side can fill the liberties they share.

use super::immortal_stones;
use crate::board::{Colour, Point, Points, Position};

/// A neutral region larger than this is open ground, not a set of shared liberties.
const WIDEST_SHARED: usize = 8;
/// A group with this much territory has room for two eyes.
const ROOM_TO_LIVE: usize = 7;

/// The stones in seki and their eyes, on a board from which the dead stones have been taken.
///
/// Dame that are still open make no seki: they are filled first, by whichever side safely can.
pub fn in_seki(board: &Position) -> Points {
    let neutral = board.empty() - board.territory(Colour::Black) - board.territory(Colour::White);
    let narrow = neutral.components().filter(|region| region.len() <= WIDEST_SHARED);
    let mut shared = narrow.fold(Points::EMPTY, |all, region| all | region);
    let mut filled = *board;
    while let Some((point, colour)) =
        shared.iter().find_map(|point| Some((point, safe_filler(&filled, point)?)))
    {
        filled.put(point, Some(colour));
        shared.remove(point);
    }
    let touches = |colour| filled.stones(colour).neighbours();
    shared &= touches(Colour::Black) & touches(Colour::White);
    if shared.is_empty() {
        return Points::EMPTY;
    }

    let mut seki = Points::EMPTY;
    for colour in Colour::BOTH {
        let immortal = immortal_stones(&filled, colour);
        for group in (filled.stones(colour) | board.territory(colour)).components() {
            let eyes = group & board.territory(colour);
            let lives_alone = eyes.len() >= ROOM_TO_LIVE || group.meets(immortal);
            if group.neighbours().meets(shared) && !lives_alone {
                seki |= group & board.area(colour);
            }
        }
    }
    seki
}

/// A colour that can play on a neutral point and keep two liberties. The side that is shorter of
/// liberties there goes first, so that filling puts nobody in atari needlessly.
fn safe_filler(board: &Position, point: Point) -> Option<Colour> {
    let beside = |colour| Points::single(point).neighbours() & board.stones(colour);
    let fewest_liberties =
        |colour| beside(colour).iter().map(|stone| board.liberties(board.chain(stone)).len()).min();
    let is_safe = |&colour: &Colour| {
        let mut next = *board;
        next.put(point, Some(colour));
        next.liberties(next.chain(point)).len() >= 2
    };
    let colours = Colour::BOTH.into_iter().filter(is_safe);
    colours.min_by_key(|&colour| fewest_liberties(colour).unwrap_or(usize::MAX))
}
