//! The training games, and a walk through their positions.

use std::io::{self, BufRead};
use yose::internals::board::{Bitboard, Colour, EMPTY, FastBoard, MEDIUM, Position, Size};
use yose::internals::engine::record::parse_point;
use yose::internals::patterns::playout::Recent;
use yose::internals::sgf;

pub type Board = FastBoard<MEDIUM>;
pub type Cells = Bitboard<MEDIUM>;

/// An even game, up to its first pass or irregular move.
pub struct Game {
    pub size: Size,
    cells: Vec<u16>,
}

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

/// Reads one SGF game from each line, and skips those with set-up stones or above 19×19.
pub fn read(input: impl BufRead) -> io::Result<Vec<Game>> {
    let mut games = Vec::new();
    for line in input.split(b'\n') {
        games.extend(Game::parse(&line?));
    }
    Ok(games)
}

impl Game {
    fn parse(line: &[u8]) -> Option<Self> {
        let tree = sgf::read_first(line).ok()?;
        let size: Size = tree[sgf::Tree::ROOT].get("SZ").as_deref().unwrap_or("19").parse().ok()?;
        let mut cells = Vec::new();
        for node in tree.main_line().map(|id| &tree[id]) {
            if !Cells::fits(size) || node.get("AB").or(node.get("AW")).is_some() {
                return None;
            }
            let Some(text) = node.get("B").or(node.get("W")) else { continue };
            let is_in_turn = node.get(Colour::BOTH[cells.len() % 2].letter()).is_some();
            match parse_point(size, &text) {
                Ok(point) if is_in_turn => cells.push(Cells::cell_of(point) as u16),
                _ => break,
            }
        }
        Some(Self { size, cells })
    }

    pub fn replay(&self, mut visit: impl FnMut(Example)) {
        let mut board = Board::new(&Position::new(self.size));
        let (mut colour, mut recent) = (Colour::Black, Recent::default());
        for played in self.cells.iter().map(|&cell| usize::from(cell)) {
            let example = Example { board: &board, colour, recent, played };
            if board.content(played) != EMPTY || !example.is_legal(played) {
                return;
            }
            visit(example);
            board.play(colour, played);
            (colour, recent) = (!colour, recent.then(played));
        }
    }
}
