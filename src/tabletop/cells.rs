//! The cells of a board, sets of them, and their names.

/// A place on the board, numbered rank by rank from `a1`.
pub type Cell = u8;

/// A set of cells: bit `n` stands for cell `n`.
pub type Cells = u128;

/// The most cells that a board may have.
pub const MAX_CELLS: usize = Cells::BITS as usize;
pub const MAX_SIDE: usize = 16;
pub const NOWHERE: Cell = Cell::MAX;
pub const EVERYWHERE: Cells = Cells::MAX;

/// A table, because shifting 128 bits by a variable takes half a dozen instructions.
static SINGLES: [Cells; 256] = {
    let mut singles = [0; 256];
    let mut cell = 0;
    while cell < MAX_CELLS {
        singles[cell] = 1 << cell;
        cell += 1;
    }
    singles
};

/// The set of one cell; empty for [`NOWHERE`].
#[inline(always)]
pub fn only(cell: Cell) -> Cells {
    SINGLES[usize::from(cell)]
}

pub fn set_of(cells: impl IntoIterator<Item = Cell>) -> Cells {
    cells.into_iter().fold(0, |set, cell| set | only(cell))
}

pub trait CellSet: Copy {
    fn has(self, cell: Cell) -> bool;
    /// The lowest cell of a set that is not empty.
    fn lowest(self) -> Cell;
    fn cells(self) -> Members;
}

impl CellSet for Cells {
    #[inline(always)]
    fn has(self, cell: Cell) -> bool {
        self & only(cell) != 0
    }

    #[inline(always)]
    fn lowest(self) -> Cell {
        self.trailing_zeros() as Cell
    }

    #[inline(always)]
    fn cells(self) -> Members {
        Members { low: self as u64, high: (self >> 64) as u64 }
    }
}

/// The cells of a set, lowest first.
#[derive(Clone, Debug)]
pub struct Members {
    low: u64,
    high: u64,
}

impl Iterator for Members {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        let (word, base) = match (self.low, self.high) {
            (0, 0) => return None,
            (0, _) => (&mut self.high, 64),
            _ => (&mut self.low, 0),
        };
        let cell = base + word.trailing_zeros() as Cell;
        *word &= *word - 1;
        Some(cell)
    }
}

/// A displacement in files and ranks.
pub type Offset = (i32, i32);

/// The rectangle that a board's points lie in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub width: u8,
    pub height: u8,
}

impl Grid {
    pub fn area(self) -> u8 {
        self.width * self.height
    }

    pub fn file(self, cell: Cell) -> u8 {
        cell % self.width
    }

    pub fn rank(self, cell: Cell) -> u8 {
        cell / self.width
    }

    pub fn at(self, file: u8, rank: u8) -> Cell {
        rank * self.width + file
    }

    pub fn offset(self, from: Cell, to: Cell) -> Offset {
        let apart = |from, to| i32::from(to) - i32::from(from);
        (apart(self.file(from), self.file(to)), apart(self.rank(from), self.rank(to)))
    }

    pub fn shifted(self, cell: Cell, (files, ranks): Offset) -> Option<Cell> {
        let file = u8::try_from(i32::from(self.file(cell)) + files).ok()?;
        let rank = u8::try_from(i32::from(self.rank(cell)) + ranks).ok()?;
        (file < self.width && rank < self.height).then(|| self.at(file, rank))
    }

    /// The cells met by repeating `step` from `cell`, which is left out, up to the edge.
    pub fn walk(self, cell: Cell, step: Offset) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(cell), move |&cell| self.shifted(cell, step)).skip(1)
    }

    /// The reflection of `set` across the middle rank.
    pub fn mirrored(self, set: Cells) -> Cells {
        set_of(set.cells().map(|cell| self.at(self.file(cell), self.height - 1 - self.rank(cell))))
    }

    pub fn name(self, cell: Cell) -> String {
        self.name_from(cell, 1)
    }

    /// The name of a cell where the lowest rank is called `first_rank`.
    pub fn name_from(self, cell: Cell, first_rank: u8) -> String {
        format!("{}{}", char::from(b'a' + self.file(cell)), self.rank(cell) + first_rank)
    }

    /// Reads a whole name such as `b10`, in either case.
    pub fn parse(self, text: &str) -> Option<Cell> {
        self.parse_start(text, 1).and_then(|(cell, rest)| rest.is_empty().then_some(cell))
    }

    /// Reads the name that `text` starts with, and gives what follows it.
    pub fn parse_start(self, text: &str, first_rank: u8) -> Option<(Cell, &str)> {
        let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?;
        let file = letter.to_ascii_lowercase() - b'a';
        let end = 1 + text[1..].bytes().take_while(u8::is_ascii_digit).count();
        let rank = text[1..end].parse::<u8>().ok()?.checked_sub(first_rank)?;
        (file < self.width && rank < self.height).then(|| (self.at(file, rank), &text[end..]))
    }

    /// Reads a point, or a rectangle between two corners such as `d1:f3`.
    pub fn parse_rectangle(self, text: &str) -> Option<Cells> {
        let (one, other) = text.split_once(':').unwrap_or((text, text));
        let (one, other) = (self.parse(one)?, self.parse(other)?);
        let span = |one: u8, other: u8| one.min(other)..=one.max(other);
        let files = span(self.file(one), self.file(other));
        let ranks = span(self.rank(one), self.rank(other));
        Some(set_of(ranks.flat_map(|rank| files.clone().map(move |file| self.at(file, rank)))))
    }
}
