//! The cards, and the ways in which their shapes lie on a board.

use crate::board::{Bitboard, Size};

#[derive(Debug)]
pub struct Card {
    pub name: &'static str,
    /// Columns and rows. The card without any removes three enemy stones.
    pub stones: &'static [(usize, usize)],
    pub copies: u16,
}

pub const DECK: [Card; 14] = [
    Card { name: "single", stones: &[(0, 0)], copies: 4 },
    Card { name: "stretch", stones: &[(0, 0), (1, 0)], copies: 3 },
    Card { name: "diagonal", stones: &[(0, 0), (1, 1)], copies: 3 },
    Card { name: "jump", stones: &[(0, 0), (2, 0)], copies: 3 },
    Card { name: "knight", stones: &[(0, 0), (2, 1)], copies: 3 },
    Card { name: "long-jump", stones: &[(0, 0), (3, 0)], copies: 2 },
    Card { name: "long-knight", stones: &[(0, 0), (3, 1)], copies: 2 },
    Card { name: "line", stones: &[(0, 0), (1, 0), (2, 0)], copies: 2 },
    Card { name: "empty-triangle", stones: &[(0, 0), (1, 0), (0, 1)], copies: 2 },
    Card { name: "tiger-mouth", stones: &[(0, 0), (1, 1), (2, 0)], copies: 2 },
    Card { name: "bamboo", stones: &[(0, 0), (1, 0), (0, 2), (1, 2)], copies: 2 },
    Card { name: "square", stones: &[(0, 0), (1, 0), (0, 1), (1, 1)], copies: 1 },
    Card { name: "ponnuki", stones: &[(1, 0), (0, 1), (2, 1), (1, 2)], copies: 1 },
    Card { name: "remove-three", stones: &[], copies: 2 },
];

impl Card {
    /// Every way to lay the shape on an empty board, shifted, turned and mirrored, each once.
    pub fn placements<const W: usize>(&self, size: Size) -> Vec<Bitboard<W>> {
        let mut all = Vec::new();
        for symmetry in 0..8 {
            let turned =
                self.stones.iter().map(|&(x, y)| if symmetry & 1 == 0 { (x, y) } else { (y, x) });
            let (right, top) =
                turned.clone().fold((0, 0), |far, (x, y)| (x.max(far.0), y.max(far.1)));
            let shape = turned.map(|(x, y)| {
                (
                    if symmetry & 2 == 0 { x } else { right - x },
                    if symmetry & 4 == 0 { y } else { top - y },
                )
            });
            for column in 0..size.width().saturating_sub(right) {
                for row in 0..size.height().saturating_sub(top) {
                    let mut stones = Bitboard::EMPTY;
                    shape
                        .clone()
                        .for_each(|(x, y)| stones.set(Bitboard::<W>::cell(column + x, row + y)));
                    all.push(stones);
                }
            }
        }
        all.sort_unstable();
        all.dedup();
        all
    }
}
