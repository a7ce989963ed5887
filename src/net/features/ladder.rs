//! Liberties and ladders, read as KataGo reads them, since its nets rely on those very answers.
//!
//! The attacker only ever gives atari; the defender extends or captures a neighbour. A ladder that
//! depends on a ko fails, but a chain whose two liberties are both kos is dead.

use crate::board::{ByColour, Colour, Point, Points};
use crate::net::position::Board;
use smallvec::SmallVec;

/// The moves after which a ladder is taken to fail.
const BUDGET: u32 = 25_000;

/// What a net is told about the chains of one board.
#[derive(Clone, Copy, Default)]
pub struct Chains {
    /// The stones with one, two and three liberties.
    pub by_liberties: [Points; 3],
    /// The stones that a ladder takes: in atari with their owner to move, or else the attacker.
    pub laddered: Points,
    /// The ataris that start a working ladder against each colour.
    pub ladder_moves: ByColour<Points>,
}

impl Chains {
    pub fn of(board: &Board) -> Self {
        let (mut found, mut reader) = (Self::default(), Reader::new(board));
        let mut done = Points::EMPTY;
        for colour in Colour::BOTH {
            for stone in board.position.stones(colour).cells() {
                if done.has(stone) {
                    continue;
                }
                let liberties = reader.liberties(stone, usize::MAX);
                let mut chain = Points::EMPTY;
                reader.chain.iter().for_each(|&cell| chain.set(cell));
                done |= chain;
                if let Some(stones) = found.by_liberties.get_mut(liberties.len().wrapping_sub(1)) {
                    *stones |= chain;
                }
                if liberties.len() == 1 && reader.is_taken(stone) {
                    found.laddered |= chain;
                }
                for &atari in liberties.iter().filter(|_| liberties.len() == 2) {
                    let works = |reader: &mut Reader| reader.is_taken(stone);
                    if reader.trying(atari, Cell::of(!colour), works) == Some(true) {
                        found.laddered |= chain;
                        found.ladder_moves[colour].set(atari);
                    }
                }
            }
        }
        found
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Black,
    White,
    Empty,
    Edge,
}

impl Cell {
    fn of(colour: Colour) -> Self {
        [Self::Black, Self::White][colour as usize]
    }

    fn enemy(self) -> Self {
        if self == Self::Black { Self::White } else { Self::Black }
    }
}

type Cells = SmallVec<[usize; 8]>;

fn around(cell: usize) -> [usize; 4] {
    [cell + Points::STRIDE, cell - 1, cell + 1, cell - Points::STRIDE]
}

/// A board that keeps no chains, and so takes moves back for next to nothing.
struct Reader {
    cells: [Cell; Point::LIMIT],
    ko: Option<usize>,
    /// The stones that the last call of [`liberties`](Self::liberties) went through.
    chain: Vec<usize>,
    /// The stones captured by the moves being tried.
    captured: Vec<usize>,
    marks: [u32; Point::LIMIT],
    mark: u32,
    moves_tried: u32,
    deepest: usize,
}

impl Reader {
    fn new(board: &Board) -> Self {
        let mut cells = [Cell::Edge; Point::LIMIT];
        board.position.empty().cells().for_each(|cell| cells[cell] = Cell::Empty);
        for colour in Colour::BOTH {
            board.position.stones(colour).cells().for_each(|cell| cells[cell] = Cell::of(colour));
        }
        Self {
            cells,
            ko: board.ko.map(Point::index),
            chain: Vec::with_capacity(64),
            captured: Vec::new(),
            marks: [0; Point::LIMIT],
            mark: 0,
            moves_tried: 0,
            deepest: board.position.size().area() * 3 / 2,
        }
    }

    /// The liberties of the chain at `stone`, or the first `enough` of them.
    fn liberties(&mut self, stone: usize, enough: usize) -> Cells {
        let (colour, mut found) = (self.cells[stone], Cells::new());
        self.mark += 1;
        self.marks[stone] = self.mark;
        self.chain.clear();
        self.chain.push(stone);
        let mut next = 0;
        while let Some(&stone) = self.chain.get(next) {
            next += 1;
            for cell in around(stone) {
                if std::mem::replace(&mut self.marks[cell], self.mark) == self.mark {
                    continue;
                }
                if self.cells[cell] == colour {
                    self.chain.push(cell);
                } else if self.cells[cell] == Cell::Empty {
                    found.push(cell);
                    if found.len() == enough {
                        return found;
                    }
                }
            }
        }
        found
    }

    /// Plays a move, asks `question` and takes the move back. None if the move is illegal.
    fn trying<T>(
        &mut self,
        cell: usize,
        colour: Cell,
        question: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        if self.ko == Some(cell) {
            return None;
        }
        let (old_ko, old_captured, enemy) = (self.ko, self.captured.len(), colour.enemy());
        let surrounded =
            around(cell).iter().all(|&cell| [enemy, Cell::Edge].contains(&self.cells[cell]));
        self.cells[cell] = colour;
        for beside in around(cell) {
            if self.cells[beside] == enemy && self.liberties(beside, 1).is_empty() {
                self.chain.iter().for_each(|&stone| self.cells[stone] = Cell::Empty);
                self.captured.extend(&self.chain);
            }
        }
        self.ko = match self.captured[old_captured..] {
            [stone] if surrounded => Some(stone),
            _ => None,
        };
        let answer = (!self.liberties(cell, 1).is_empty()).then(|| question(self));
        self.captured.drain(old_captured..).for_each(|stone| self.cells[stone] = enemy);
        (self.cells[cell], self.ko) = (Cell::Empty, old_ko);
        answer
    }

    /// The moves that capture a neighbour of the chain at `stone`.
    fn rescues(&mut self, stone: usize) -> Cells {
        let (enemy, mut found) = (self.cells[stone].enemy(), Cells::new());
        self.liberties(stone, usize::MAX);
        let beside = self.chain.iter().flat_map(|&stone| around(stone));
        // In a long ladder nearly every attacker has two liberties of its own.
        let is_weak = |&cell: &usize| self.cells[cell] == enemy && self.air(cell) < 2;
        for cell in beside.filter(is_weak).collect::<SmallVec<[_; 32]>>() {
            if let [last] = self.liberties(cell, 2)[..]
                && !found.contains(&last)
            {
                found.push(last);
            }
        }
        found
    }

    /// The empty points beside a cell.
    fn air(&self, cell: usize) -> usize {
        around(cell).iter().filter(|&&cell| self.cells[cell] == Cell::Empty).count()
    }

    /// Whether the chain at `prey` is in atari and cannot get out.
    fn is_taken(&mut self, prey: usize) -> bool {
        let ko = self.ko.take();
        self.moves_tried = 0;
        let taken = self.defence_fails(prey, 0) && self.moves_tried < BUDGET;
        self.ko = ko;
        taken
    }

    fn defence_fails(&mut self, prey: usize, depth: usize) -> bool {
        if depth >= self.deepest || self.moves_tried >= BUDGET {
            return true;
        }
        let [last] = self.liberties(prey, 2)[..] else { return false };
        if self.ko.is_some() || self.air(last) >= 3 {
            return false;
        }
        let mut moves = self.rescues(prey);
        if !moves.contains(&last) {
            moves.push(last);
        }
        let colour = self.cells[prey];
        moves.into_iter().all(|cell| {
            self.moves_tried += 1;
            self.trying(cell, colour, |this| this.attack_works(prey, depth + 1)).unwrap_or(true)
        })
    }

    fn attack_works(&mut self, prey: usize, depth: usize) -> bool {
        let (mut first, mut second) = match self.liberties(prey, 3)[..] {
            [first, second] => (first, second),
            [_, _, _] => return false,
            _ => return true,
        };
        if self.is_false_hope(prey, first)
            && self.is_false_hope(prey, second)
            && self.rescues(prey).is_empty()
        {
            return true;
        }
        if self.air(second) > self.air(first) {
            (first, second) = (second, first);
        }
        let attacker = self.cells[prey].enemy();
        [first, second].into_iter().any(|cell| {
            self.moves_tried += 1;
            self.trying(cell, attacker, |this| this.defence_fails(prey, depth + 1)) == Some(true)
        })
    }

    /// Whether `liberty` is the mouth of a ko that the defender gains nothing by filling.
    fn is_false_hope(&mut self, prey: usize, liberty: usize) -> bool {
        if self.air(liberty) > 0 {
            return false;
        }
        let (colour, ko) = (self.cells[prey], self.ko.take());
        let is_ko = self.trying(liberty, colour.enemy(), |this| this.ko.is_some()) == Some(true);
        let gains = |this: &mut Self| this.liberties(liberty, 3).len() == 3;
        let is_false = is_ko && self.trying(liberty, colour, gains) != Some(true);
        self.ko = ko;
        is_false
    }
}
