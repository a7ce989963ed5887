//! Reads a puzzle: a drawing of its start and, after a blank line or the word `goal`, one of its goal.

use super::{Block, Cells, MAX_BLOCKS, MAX_CELLS, Puzzle, Way};
use crate::text::excerpt;
use std::str::FromStr;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct BadPuzzle {
    pub line: usize,
    pub cause: String,
}

const MAX_BYTES: usize = 64 << 10;
const EMPTY: &[&str] = &[".", "_", "-", "0", " ", "．", "·", "空", "　"];
const WALLS: &[&str] = &["#", "＃"];
/// Huarong Dao's soldiers, which are separate blocks even where they touch.
const SINGLES: &[&str] = &["兵", "卒"];

fn bad<T>(line: usize, cause: impl Into<String>) -> Result<T, BadPuzzle> {
    Err(BadPuzzle { line, cause: cause.into() })
}

struct Drawing<'a> {
    /// The number of its first line.
    line: usize,
    width: usize,
    marks: Vec<&'a str>,
}

impl<'a> Drawing<'a> {
    fn new(lines: &[(usize, &'a str)]) -> Result<Self, BadPuzzle> {
        let line = lines[0].0;
        let too_large = || bad(line, format!("a puzzle may have at most {MAX_CELLS} cells"));
        if lines.len() > MAX_CELLS || lines.iter().any(|line| line.1.len() > 32 * MAX_CELLS) {
            return too_large();
        }
        let letters = |row: &'a str| row.split("").filter(|mark| !mark.is_empty());
        let split = |marks: &dyn Fn(&'a str) -> Vec<&'a str>| {
            lines.iter().map(|line| marks(line.1)).collect()
        };
        let is_even = |rows: &Vec<Vec<&str>>| rows.iter().all(|row| row.len() == rows[0].len());
        // A cell is a word; or a character; or, with no dot in sight, a character or a space.
        let mut rows = split(&|row| row.split_whitespace().collect());
        if !is_even(&rows) || rows[0].len() == 1 {
            rows = split(&|row| letters(row).filter(|mark| !mark.trim().is_empty()).collect());
        }
        let has_gap =
            |rows: &Vec<Vec<&str>>| rows.iter().flatten().any(|mark| EMPTY.contains(mark));
        if !is_even(&rows) && !has_gap(&rows) {
            // The margins on either side of the drawing are no cells.
            let indent = |row: &str| row.chars().take_while(|mark| mark.is_whitespace()).count();
            let left = lines.iter().map(|line| indent(line.1)).min().unwrap_or(0);
            let right = lines.iter().map(|line| line.1.trim_end().chars().count()).max();
            let spaced = split(&|row| letters(row).take(right.unwrap_or(0)).skip(left).collect());
            rows = if is_even(&spaced) { spaced } else { rows };
        }
        let width = rows[0].len();
        if let Some((row, line)) = rows.iter().zip(lines).find(|(row, _)| row.len() != width) {
            return bad(
                line.0,
                format!("this row has {} cells, and the first has {width}", row.len()),
            );
        }
        if width * rows.len() > MAX_CELLS {
            return too_large();
        }
        Ok(Self { line, width, marks: rows.concat() })
    }

    fn cells(&self, is_wanted: impl Fn(&str) -> bool) -> Cells {
        self.marks.iter().rev().fold(0, |cells, mark| cells << 1 | Cells::from(is_wanted(mark)))
    }

    /// Each group of touching cells with one label.
    fn blocks(&self, frame: &Puzzle) -> Vec<(&'a str, Cells)> {
        let mut left = self.cells(|mark| !EMPTY.contains(&mark) && !WALLS.contains(&mark));
        let mut blocks = Vec::new();
        while left != 0 {
            let label = self.marks[left.trailing_zeros() as usize];
            let alike = self.cells(|mark| mark == label && !SINGLES.contains(&mark));
            let (mut cells, mut fresh) = (0, vec![1 << left.trailing_zeros()]);
            while let Some(cell) = fresh.pop() {
                cells |= cell;
                let beside =
                    [Way::Up, Way::Down, Way::Left, Way::Right].map(|way| frame.shifted(cell, way));
                fresh
                    .extend(beside.into_iter().flatten().filter(|next| next & alike & !cells != 0));
            }
            left &= !cells;
            blocks.push((label, cells));
        }
        blocks
    }
}

impl Puzzle {
    /// The cells as rows and columns from the first one, which is the same wherever a block is.
    fn shape(&self, cells: Cells) -> Vec<(isize, isize)> {
        let place = |cell: usize| ((cell / self.width) as isize, (cell % self.width) as isize);
        let first = place(cells.trailing_zeros() as usize);
        let places = (0..MAX_CELLS).filter(|cell| cells >> cell & 1 == 1).map(place);
        places.map(|(row, column)| (row - first.0, column - first.1)).collect()
    }

    /// Huarong Dao's goal: the largest block, at the bottom in the middle.
    fn usual_goal<'a>(&self, blocks: &[(&'a str, Cells)]) -> Option<(&'a str, Cells)> {
        let most = blocks.iter().map(|block| block.1.count_ones()).max()?;
        let mut largest = blocks.iter().filter(|block| block.1.count_ones() == most);
        let &(label, cells) = largest.next().filter(|_| largest.next().is_none())?;
        let slide =
            |cells, way| std::iter::successors(Some(cells), move |&cells| self.shifted(cells, way));
        let is_clear = |cells: &Cells| cells & self.walls == 0;
        let row: Vec<_> = slide(slide(cells, Way::Left).last()?, Way::Right).collect();
        let middle = *row.get(row.len() / 2).filter(|_| row.len() % 2 == 1)?;
        Some((label, slide(middle, Way::Down).filter(is_clear).last()?))
    }
}

impl FromStr for Puzzle {
    type Err = BadPuzzle;

    fn from_str(text: &str) -> Result<Self, BadPuzzle> {
        if text.len() > MAX_BYTES {
            let line = 1 + text.bytes().take(MAX_BYTES).filter(|&byte| byte == b'\n').count();
            return bad(line, format!("a puzzle's file may have at most {} KiB", MAX_BYTES >> 10));
        }
        let is_heading = |row: &str| {
            ["", "start", "goal"]
                .iter()
                .any(|word| row.trim().trim_end_matches(':').eq_ignore_ascii_case(word))
        };
        // A row of walls has no words, and a comment has no second wall.
        let is_comment = |row: &str| {
            row.starts_with("//")
                || row.strip_prefix("# ").is_some_and(|rest| {
                    !rest.contains('#') && rest.split_whitespace().any(|word| word.len() > 3)
                })
        };
        let lines: Vec<_> =
            (1..).zip(text.lines()).filter(|line| !is_comment(line.1.trim())).collect();
        let mut drawings: Vec<_> =
            lines.split(|line| is_heading(line.1)).filter(|rows| !rows.is_empty()).collect();
        // Some editors leave a blank line after every line.
        let joined: Vec<Vec<_>>;
        if drawings.len() > 2 && drawings.iter().all(|rows| rows.len() == 1) {
            let parts = lines.split(|line| is_heading(line.1) && !line.1.trim().is_empty());
            joined = parts
                .map(|rows| rows.iter().copied().filter(|row| !is_heading(row.1)).collect())
                .collect();
            drawings = joined.iter().map(Vec::as_slice).filter(|rows| !rows.is_empty()).collect();
        }
        let (start, goal) = match drawings[..] {
            [] => return bad(1, "there is no drawing"),
            [start] => (Drawing::new(start)?, None),
            [start, goal] => (Drawing::new(start)?, Some(Drawing::new(goal)?)),
            [_, _, third, ..] => {
                return bad(third[0].0, "a third drawing follows the start and the goal");
            }
        };
        let (width, walls) = (start.width, start.cells(|mark| WALLS.contains(&mark)));
        let mut puzzle = Self {
            width,
            height: start.marks.len() / width,
            walls,
            blocks: Vec::new(),
            goal: Vec::new(),
        };
        let blocks = start.blocks(&puzzle);
        if !(1..=MAX_BLOCKS).contains(&blocks.len()) {
            return bad(
                start.line,
                format!("a puzzle has from 1 to {MAX_BLOCKS} blocks, not {}", blocks.len()),
            );
        }
        let line = goal.as_ref().map_or(start.line, |goal| goal.line);
        let targets = match goal {
            Some(goal) if (goal.width, goal.marks.len()) == (width, start.marks.len()) => {
                goal.blocks(&puzzle)
            }
            Some(_) => {
                return bad(
                    line,
                    format!("the goal must be {width}x{}, like the start", puzzle.height),
                );
            }
            None => puzzle.usual_goal(&blocks).into_iter().collect(),
        };
        if targets.is_empty() {
            return bad(
                line,
                "no goal is evident: after a blank line, draw where a block must end up",
            );
        }
        let is_named = |label: &str| targets.iter().any(|target| target.0 == label);
        let kind = |&(label, cells): &(&'_ str, Cells)| {
            (is_named(label).then(|| label.to_owned()), puzzle.shape(cells))
        };
        let kinds: Vec<_> = blocks.iter().map(kind).collect();
        let class = |block| kinds.iter().position(|known| *known == kind(block));
        let mut goal = Vec::new();
        for target in &targets {
            match class(target) {
                Some(class) => goal.push((class, target.1)),
                None => {
                    return bad(
                        line,
                        format!("the start has no block {} of this shape", excerpt(target.0)),
                    );
                }
            }
        }
        let classed = |block| Block {
            class: class(block).expect("it is listed"),
            label: excerpt(block.0),
            cells: block.1,
        };
        let mut blocks: Vec<_> = blocks.iter().map(classed).collect();
        blocks.sort_by_key(|block| block.class);
        (puzzle.blocks, puzzle.goal) = (blocks, goal);
        Ok(puzzle)
    }
}
