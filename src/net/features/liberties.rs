//! Liberties that KataGo's inputs leave a net to count for itself: those of the chains in a long
//! race, and those that a move would leave, on which snapbacks, throw-ins and sekis hang.

use crate::board::{ByColour, Colour, Point, Points, Position};

#[derive(Default)]
pub struct Liberties {
    /// The stones with four liberties, and those with five or six.
    pub of_stones: [Points; 2],
    /// For each colour, where its move would have one liberty, and where two. Suicide is in both.
    pub of_moves: ByColour<[Points; 2]>,
}

struct Chain {
    colour: Colour,
    stones: Points,
    liberties: usize,
}

impl Liberties {
    pub fn of(position: &Position) -> Self {
        let (mut found, empty) = (Self::default(), position.empty());
        let (mut chains, mut chain_at) = (Vec::with_capacity(96), [u16::MAX; Point::LIMIT]);
        for (colour, stones) in position.chains() {
            let liberties = (stones.neighbours() & empty).len();
            match liberties {
                4 => found.of_stones[0] |= stones,
                5 | 6 => found.of_stones[1] |= stones,
                _ => {}
            }
            stones.cells().for_each(|cell| chain_at[cell] = chains.len() as u16);
            chains.push(Chain { colour, stones, liberties });
        }
        for cell in empty.cells() {
            let around = [cell + Points::STRIDE, cell - 1, cell + 1, cell - Points::STRIDE];
            if around.iter().filter(|&&cell| empty.has(cell)).count() > 2 {
                continue;
            }
            let beside = around.map(|cell| chains.get(usize::from(chain_at[cell])));
            for colour in Colour::BOTH {
                let left = after_move(cell, colour, beside, empty);
                found.of_moves[colour][0].set_if(cell, left <= 1);
                found.of_moves[colour][1].set_if(cell, left == 0 || left == 2);
            }
        }
        found
    }
}

/// The liberties of a stone played `beside` these chains, or any number over two if it has more.
fn after_move(cell: usize, colour: Colour, beside: [Option<&Chain>; 4], empty: Points) -> usize {
    let beside = beside.into_iter().flatten();
    if beside.clone().any(|chain| chain.colour == colour && chain.liberties > 3) {
        return 3;
    }
    let stone = Points::single_cell(cell);
    let (mut joined, mut open) = (stone, empty - stone);
    for chain in beside {
        if chain.colour == colour {
            joined |= chain.stones;
        } else if chain.liberties == 1 {
            open |= chain.stones;
        }
    }
    (joined.neighbours() & open).len()
}
