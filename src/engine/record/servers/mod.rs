//! The record formats of three servers, each turned into an SGF tree.
//!
//! None has a public specification. They are read as real files and other programs' readers have
//! them. A line that should be a move and is not is an error, as skipping it gives another game.

mod gib;
mod ngf;
mod ugf;

use super::values::point_name;
use crate::board::{Colour, Point, Size};
use crate::go::fixed_handicap;
use crate::sgf::{self, NodeId, Tree, Value};
use crate::text::excerpt;

type Reader = fn(&str) -> Result<Tree, String>;

/// The game in `text`, if that is in one of these formats.
pub fn convert(text: &str) -> Option<Result<Tree, String>> {
    // An SGF comment may quote anything.
    let mut head = sgf::preface(text).lines().map(str::trim);
    let (format, read): (_, Reader) = head.find_map(|line| match line {
        r"\HS" | r"\GS" => Some(("GIB", gib::read as _)),
        "[Header]" => Some(("UGF", ugf::read as _)),
        _ if ngf::is_move(line) => Some(("NGF", ngf::read as _)),
        _ => None,
    })?;
    Some(read(text).map_err(|cause| format!("in this {format} record, {cause}")))
}

/// The lines that are not blank, trimmed, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

fn bad_line((number, line): (usize, &str), expected: &str) -> String {
    format!("line {number} is not {expected}: {}", excerpt(line))
}

/// A game being written down.
struct Sheet {
    tree: Tree,
    size: Size,
    last: NodeId,
}

impl Sheet {
    fn new(size: Size) -> Self {
        let mut sheet = Self { tree: Tree::default(), size, last: Tree::ROOT };
        for (name, value) in [("FF", "4"), ("GM", "1"), ("SZ", &size.to_string())] {
            sheet.describe(name, value);
        }
        sheet
    }

    /// Sets a property of the root, unless it is blank or set already.
    fn describe(&mut self, name: &str, value: impl AsRef<str>) {
        let (root, value) = (&mut self.tree[Tree::ROOT], value.as_ref().trim());
        if !value.is_empty() && root.get(name).is_none() {
            root.set(name, value);
        }
    }

    fn player(&mut self, colour: Colour, name: &str, rank: &str) {
        self.describe(&format!("P{}", colour.letter()), name);
        self.describe(&format!("{}R", colour.letter()), rank);
    }

    /// The date of text such as `2015- 8-29-22-56` or `20170316 [09:37]`.
    fn date(&mut self, text: &str) {
        let mut parts = text.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
        let date = match (parts.next(), parts.next(), parts.next()) {
            (Some(all), ..) if all.len() == 8 => [&all[..4], &all[4..6], &all[6..]],
            (Some(year), Some(month), Some(day)) if year.len() == 4 => [year, month, day],
            _ => return,
        };
        self.describe("DT", date.map(|part| format!("{part:0>2}")).join("-"));
    }

    /// Puts a handicap on the star points.
    fn handicap(&mut self, count: usize) -> Option<()> {
        if count >= 2 {
            self.describe("HA", count.to_string());
            fixed_handicap(self.size, count)?
                .into_iter()
                .for_each(|it| self.place(Colour::Black, it));
        }
        Some(())
    }

    fn place(&mut self, colour: Colour, point: Point) {
        let value = Value::new(&point_name(self.size, point));
        self.tree[Tree::ROOT].add(&format!("A{}", colour.letter()), value);
    }

    /// The point in this column and this row from the top, both counted from 0.
    fn point(&self, column: usize, row: usize) -> Option<Point> {
        let row = (self.size.height() - 1).checked_sub(row)?;
        (column < self.size.width()).then(|| Point::new(column, row))
    }

    fn play(&mut self, colour: Colour, point: Option<Point>) {
        self.last = self.tree.add_child(self.last);
        let value = point.map_or(String::new(), |point| point_name(self.size, point));
        self.tree[self.last].set(colour.letter(), value);
    }
}
