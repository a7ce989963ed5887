//! The statements that give a board: its diagram, lines, zones and shapes.

use super::text::Statement;
use super::words::{Line, Read, Words};
use crate::tabletop::cells::{
    Cell, CellSet, Cells, Grid, MAX_CELLS, MAX_SIDE, Offset, only, set_of,
};
use crate::tabletop::rules::Shape;
use crate::text::excerpt;

const MAX_LINES: usize = 256;
const MAX_NEIGHBOURS: u32 = 16;
const MAX_SHAPES: usize = 2048;

const ORTHOGONAL: [Offset; 2] = [(1, 0), (0, 1)];
const DIAGONAL: [Offset; 2] = [(1, 1), (-1, 1)];

pub struct Board<'a> {
    pub grid: Grid,
    pub points: Cells,
    pub pits: Cells,
    /// The letters of the diagram, each with its cell and row.
    pub letters: Vec<(char, Cell, &'a Line)>,
    pub lines: Vec<Vec<Cell>>,
    pub neighbours: Vec<Cells>,
    zones: Vec<(&'a str, Cells)>,
}

impl<'a> Board<'a> {
    pub fn from_diagram(Statement { head, body }: &'a Statement) -> Read<Self> {
        head.rest().end()?;
        let rows: Vec<Vec<char>> =
            body.iter().map(|row| row.words.concat().chars().collect()).collect();
        let (width, height) = (rows.first().map_or(0, Vec::len), rows.len());
        if let Some((row, line)) = rows.iter().zip(body).find(|(row, _)| row.len() != width) {
            return Err(
                line.error(format!("this row has {} points, and the first has {width}", row.len()))
            );
        }
        if [width, height].iter().any(|side| !(2..=MAX_SIDE).contains(side))
            || width * height > MAX_CELLS
        {
            return Err(head.error(format!(
                "the board is {width}x{height}: a side must have 2 to {MAX_SIDE} points, \
                 and the whole at most {MAX_CELLS}"
            )));
        }
        let grid = Grid { width: width as u8, height: height as u8 };
        let (mut points, mut pits, mut letters) = (0, 0, Vec::new());
        for (rank, (row, line)) in (0..).zip(rows.iter().zip(body).rev()) {
            for (file, &mark) in (0..).zip(row) {
                let cell = grid.at(file, rank);
                match mark {
                    '-' => continue,
                    '*' => pits |= only(cell),
                    '.' => {}
                    _ => letters.push((mark, cell, line)),
                }
                points |= only(cell) & !pits;
            }
        }
        let neighbours = vec![0; width * height];
        Ok(Self { grid, points, pits, letters, lines: Vec::new(), neighbours, zones: Vec::new() })
    }

    /// The longest unbroken straight lines in each of `ways`, of two cells or more.
    fn straight_lines(&self, ways: [Offset; 2]) -> impl Iterator<Item = Vec<Cell>> + use<> {
        let (grid, cells) = (self.grid, self.points | self.pits);
        let lines = ways.into_iter().flat_map(move |(x, y)| {
            let starts = move |&cell: &Cell| {
                grid.shifted(cell, (-x, -y)).is_none_or(|back| !cells.has(back))
            };
            cells.cells().filter(starts).map(move |start| {
                let rest = grid.walk(start, (x, y)).take_while(|&cell| cells.has(cell));
                std::iter::once(start).chain(rest).collect::<Vec<_>>()
            })
        });
        lines.filter(|line| line.len() > 1)
    }

    pub fn add_lines(&mut self, statement: &Line) -> Read<()> {
        const WHAT: &str =
            "`grid`, `diagonals`, `alquerque` or points of the board joined as a1-b2-c3";
        let mut words = statement.rest();
        loop {
            let word = words.word(WHAT)?.to_ascii_lowercase();
            let (grid, diagonals) =
                (self.straight_lines(ORTHOGONAL), self.straight_lines(DIAGONAL));
            let lines: Vec<_> = match word.as_str() {
                "grid" => grid.collect(),
                "diagonals" => diagonals.collect(),
                "alquerque" => {
                    let dark = |line: &Vec<Cell>| {
                        (self.grid.file(line[0]) ^ self.grid.rank(line[0])) & 1 == 0
                    };
                    grid.chain(diagonals.filter(dark)).collect()
                }
                _ => vec![self.joined(&word).ok_or_else(|| words.expected(WHAT))?],
            };
            for line in lines {
                for pair in line.windows(2) {
                    self.neighbours[usize::from(pair[0])] |= only(pair[1]);
                    self.neighbours[usize::from(pair[1])] |= only(pair[0]);
                }
                if !self.lines.contains(&line) {
                    self.lines.push(line);
                }
            }
            if self.lines.len() > MAX_LINES {
                return Err(words.error(format!("a board may have at most {MAX_LINES} lines")));
            }
            if self.neighbours.iter().any(|set| set.count_ones() > MAX_NEIGHBOURS) {
                return Err(
                    words.error(format!("a point may have at most {MAX_NEIGHBOURS} neighbours"))
                );
            }
            if words.peek().is_none() {
                return Ok(());
            }
        }
    }

    /// Reads `a1-b2-c3`: two or more different cells of the board.
    fn joined(&self, word: &str) -> Option<Vec<Cell>> {
        let line = word.split('-').map(|name| self.grid.parse(name)).collect::<Option<Vec<_>>>()?;
        let cells = set_of(line.iter().copied()) & (self.points | self.pits);
        (line.len() > 1 && cells.count_ones() as usize == line.len()).then_some(line)
    }

    pub fn add_zone(&mut self, statement: &'a Line) -> Read<()> {
        let mut words = statement.rest();
        let name = words.word("a name")?;
        if self.grid.parse_rectangle(name).is_some() || name.contains(',') {
            return Err(words.expected("a name for the zone"));
        }
        let cells = self.cells(&mut words)?;
        self.zones.push((name, cells));
        words.end()
    }

    /// Reads a list of points, rectangles and names of zones.
    pub fn cells(&self, words: &mut Words) -> Read<Cells> {
        let list = words.word("points, as in `a1,d1:f3`, or a zone")?;
        list.split(',').try_fold(0, |cells, item| {
            let named = self.zones.iter().find(|zone| zone.0.eq_ignore_ascii_case(item));
            let found = named.map(|zone| zone.1).or_else(|| self.grid.parse_rectangle(item));
            match found.map_or(0, |found| found & self.points) {
                0 => Err(words.error(format!(
                    "`{}` is neither a point of the board, a rectangle such as a1:c3, nor a zone",
                    excerpt(item)
                ))),
                found => Ok(cells | found),
            }
        })
    }

    /// Reads the first player's [`cells`](Self::cells), and mirrors them for the second.
    pub fn zone(&self, words: &mut Words) -> Read<[Cells; 2]> {
        self.cells(words).map(|cells| [cells, self.grid.mirrored(cells) & self.points])
    }

    pub fn add_shapes(&self, statement: &Line, shapes: &mut Vec<Shape>) -> Read<()> {
        let mut words = statement.rest();
        let longest = MAX_SIDE as u8;
        let set = |cells: &[Cell]| set_of(cells.iter().copied());
        let found: Vec<Cells> = if words.skip("row") {
            let length = words.number(2..=longest)?.into();
            let rows = |line: Vec<Cell>| line.windows(length).map(set).collect::<Vec<_>>();
            self.straight_lines(ORTHOGONAL).flat_map(rows).collect()
        } else if words.skip("diagonal") {
            let length = usize::from(words.number(2..=longest)?);
            let whole = self.straight_lines(DIAGONAL).filter(|line| line.len() == length);
            whole.map(|line| set(&line)).collect()
        } else if words.skip("square") {
            let longest = i32::from(longest);
            let sides: Vec<_> = match words.skip("any") {
                true => (1..longest).flat_map(|x| (0..longest).map(move |y| (x, y))).collect(),
                false => vec![(words.number(1..=longest)?, 0)],
            };
            let square = |cell, (x, y): Offset| {
                let corners = [(0, 0), (x, y), (x - y, x + y), (-y, x)];
                corners
                    .iter()
                    .try_fold(0, |set, &at| Some(set | only(self.grid.shifted(cell, at)?)))
            };
            let squares = |&side| self.points.cells().filter_map(move |cell| square(cell, side));
            sides.iter().flat_map(squares).collect()
        } else {
            vec![self.cells(&mut words)?]
        };
        let worth = if words.skip("worth") { words.number(1..=20)? } else { 1 };
        let before = shapes.len();
        let on_board = found.into_iter().filter(|cells| cells & !self.points == 0);
        shapes.extend(on_board.map(|cells| Shape { cells, worth }));
        match shapes.len() {
            count if count == before => Err(words.error("no such shape fits on the board")),
            count if count > MAX_SHAPES => {
                Err(words.error(format!("a game may have at most {MAX_SHAPES} shapes")))
            }
            _ => words.end(),
        }
    }
}
