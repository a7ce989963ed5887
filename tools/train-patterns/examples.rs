//! A walk through a game's positions.

use crate::games::Game;
use yose::internals::board::{Bitboard, Colour, FastBoard, MEDIUM, Position};
use yose::internals::patterns::playout::Recent;

pub type Board = FastBoard<MEDIUM>;
pub type Cells = Bitboard<MEDIUM>;

/// A position, and the move that was played in it.
#[derive(Clone, Copy)]
pub struct Example<'a> {
    pub board: &'a Board,
    pub colour: Colour,
    pub recent: Recent,
    pub played: usize,
}

impl Example<'_> {
    pub fn is_legal(&self, cell: usize) -> bool {
        cell != self.board.ko() && self.board.breathes(self.colour, cell)
    }

    pub fn moves(&self) -> Cells {
        let mut moves = Cells::EMPTY;
        self.board.empty().cells().for_each(|cell| moves.set_if(cell, self.is_legal(cell)));
        moves
    }
}

pub fn replay(game: &Game, mut visit: impl FnMut(Example)) {
    let mut board = Board::new(&Position::new(game.size));
    let (mut colour, mut recent) = (Colour::Black, Recent::default());
    for played in game.moves.iter().map(|&point| Cells::cell_of(point)) {
        let example = Example { board: &board, colour, recent, played };
        if !example.is_legal(played) {
            return;
        }
        visit(example);
        board.play(colour, played);
        (colour, recent) = (!colour, recent.then(played));
    }
}
