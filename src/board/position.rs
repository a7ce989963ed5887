//! The stones on a board, with no history: the referee's board, and everyone's but the search's.

use super::{BadSize, ByColour, Colour, Point, Points, Size};
use crate::random::scatter;
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    size: Size,
    stones: ByColour<Points>,
}

/// What a move took off the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Removed {
    pub captured: Points,
    /// The mover's own chain, if the move was suicide.
    pub suicided: Points,
}

/// The point already holds a stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occupied;

/// Text that is not a diagram.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadDiagram {
    #[error("row {row} has {symbol:?}, which is not X, O or a dot")]
    Symbol { row: usize, symbol: char },
    #[error("row {row} has {found} points, but the first row has {expected}")]
    Ragged { row: usize, found: usize, expected: usize },
    #[error(transparent)]
    Size(#[from] BadSize),
}

impl Position {
    pub fn new(size: Size) -> Self {
        Self { size, stones: ByColour::default() }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn stones(&self, colour: Colour) -> Points {
        self.stones[colour]
    }

    pub fn occupied(&self) -> Points {
        self.stones[Colour::Black] | self.stones[Colour::White]
    }

    pub fn empty(&self) -> Points {
        self.size.all() - self.occupied()
    }

    pub fn at(&self, point: Point) -> Option<Colour> {
        Colour::BOTH.into_iter().find(|&colour| self.stones[colour].contains(point))
    }

    /// Sets or clears one point, capturing nothing.
    pub fn put(&mut self, point: Point, stone: Option<Colour>) {
        self.fill(Points::single(point), stone);
    }

    /// Sets or clears several points, capturing nothing.
    pub fn fill(&mut self, points: Points, stone: Option<Colour>) {
        assert!(points.is_within(self.size.all()), "{points:?} leaves the board");
        self.stones = ByColour::from_fn(|colour| self.stones[colour] - points);
        if let Some(colour) = stone {
            self.stones[colour] |= points;
        }
    }

    /// This board with any stones on `dead` taken off.
    #[must_use]
    pub fn without(&self, dead: Points) -> Self {
        let mut board = *self;
        board.fill(dead & self.occupied(), None);
        board
    }

    /// The chain of the stone at `point`; nothing if there is no stone.
    pub fn chain(&self, point: Point) -> Points {
        let chain_of = |colour| Points::single(point).flood(self.stones[colour]);
        self.at(point).map_or(Points::EMPTY, chain_of)
    }

    /// Every chain, Black's first.
    pub fn chains(&self) -> impl Iterator<Item = (Colour, Points)> + use<> {
        let stones = self.stones;
        let of = move |colour| stones[colour].components().map(move |chain| (colour, chain));
        Colour::BOTH.into_iter().flat_map(of)
    }

    pub fn liberties(&self, chain: Points) -> Points {
        chain.neighbours() & self.empty()
    }

    /// The stones whose chains have no liberty, which only set-up can leave on the board.
    pub fn breathless(&self) -> Points {
        let air = self.empty().neighbours();
        let of =
            |colour| self.stones[colour] - (self.stones[colour] & air).flood(self.stones[colour]);
        of(Colour::Black) | of(Colour::White)
    }

    /// Places a stone, then removes the enemy chains beside it that have no liberty, and last its
    /// own chain if that has none. Ko and suicide are the referee's to forbid.
    pub fn play(&mut self, colour: Colour, point: Point) -> Result<Removed, Occupied> {
        assert!(self.size.contains(point), "{point} is off the board");
        if self.occupied().contains(point) {
            return Err(Occupied);
        }
        let stone = Points::single(point);
        self.stones[colour] |= stone;
        let air = self.empty().neighbours();
        let mut removed = Removed::default();
        for enemy in ((stone.neighbours() & self.stones[!colour]) - air).cells() {
            removed.captured |= smothered(Points::single_cell(enemy), self.stones[!colour], air);
        }
        if removed.captured.is_empty() {
            removed.suicided = smothered(stone, self.stones[colour], air);
        }
        self.stones[!colour] -= removed.captured;
        self.stones[colour] -= removed.suicided;
        Ok(removed)
    }

    /// The empty points from which only stones of `colour` can be reached.
    pub fn territory(&self, colour: Colour) -> Points {
        let empty = self.empty();
        let reach = |colour| (self.stones[colour].neighbours() & empty).flood(empty);
        reach(colour) - reach(!colour)
    }

    /// The stones and territory of `colour`, taking every stone as alive.
    pub fn area(&self, colour: Colour) -> Points {
        self.stones[colour] | self.territory(colour)
    }

    /// The Zobrist hash: the exclusive or of the [`key`](Self::key) of every stone.
    pub fn zobrist(&self) -> u64 {
        Self::keys(Colour::Black, self.stones[Colour::Black])
            ^ Self::keys(Colour::White, self.stones[Colour::White])
    }

    /// What one stone adds to the hash.
    pub const fn key(colour: Colour, point: Point) -> u64 {
        scatter((2 * point.index() + colour as usize) as u64)
    }

    /// What several stones add to the hash.
    pub fn keys(colour: Colour, stones: Points) -> u64 {
        stones.iter().fold(0, |hash, point| hash ^ Self::key(colour, point))
    }
}

/// The chain of `stones` that holds `seed`, if none of it is in `air`; otherwise nothing.
fn smothered(mut seed: Points, stones: Points, air: Points) -> Points {
    while !seed.meets(air) {
        let grown = seed.dilate() & stones;
        if grown == seed {
            return seed;
        }
        seed = grown;
    }
    Points::EMPTY
}

impl FromStr for Position {
    type Err = BadDiagram;

    /// Reads rows of `X`, `O` and `.`, top first, parted by line ends or `/`. Spaces mean nothing.
    fn from_str(text: &str) -> Result<Self, BadDiagram> {
        let rows: Vec<Vec<char>> = text
            .split(['\n', '/'])
            .map(|row| row.chars().filter(|symbol| !symbol.is_whitespace()).collect())
            .filter(|row: &Vec<char>| !row.is_empty())
            .collect();
        let expected = rows.first().map_or(0, Vec::len);
        let mut position = Self::new(Size::new(expected, rows.len())?);
        for (row, symbols) in (1..).zip(&rows) {
            if symbols.len() != expected {
                return Err(BadDiagram::Ragged { row, found: symbols.len(), expected });
            }
            for (column, &symbol) in symbols.iter().enumerate() {
                let stone = match symbol {
                    'X' | 'x' => Some(Colour::Black),
                    'O' | 'o' => Some(Colour::White),
                    '.' => None,
                    _ => return Err(BadDiagram::Symbol { row, symbol }),
                };
                position.put(Point::new(column, rows.len() - row), stone);
            }
        }
        Ok(position)
    }
}

impl fmt::Display for Position {
    /// The diagram that [`from_str`](Self::from_str) reads, one row a line.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for point in self.size.points() {
            let symbol = self.at(point).map_or('.', |colour| ['X', 'O'][colour as usize]);
            let end = if point.column() + 1 == self.size.width() { '\n' } else { ' ' };
            write!(out, "{symbol}{end}")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "\n{self}")
    }
}
