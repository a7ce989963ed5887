//! A wooden board in SVG and the things that lie on it, for reports and for the browser.
//!
//! The root element's `data-grid` gives the width, the height, the margin, the pitch and whether
//! the board is turned round, so that a page can tell which point is under the pointer.

use super::escape;
use crate::board::{Point, Points, Size};
use crate::go::fixed_handicap;

/// The distance between lines.
pub const PITCH: usize = 32;
/// From the edge of the picture to the first line.
const MARGIN: usize = 38;
/// The colour of the lines.
pub const INK: &str = "#3d2b12";

/// Each colour of stone: its name, its highlight, its body, its rim, and ink that shows on it.
const STONES: [[&str; 5]; 6] = [
    ["B", "#6b6f75", "#232528", "#08090a", "#fff"],
    ["W", "#ffffff", "#f1efe9", "#bdb9ae", "#16181a"],
    ["R", "#ff9c8c", "#cf2e22", "#82150e", "#fff"],
    ["G", "#86dba0", "#1e8a48", "#0c4d25", "#fff"],
    ["Y", "#fffbd0", "#ffdd33", "#b58f00", "#16181a"],
    ["P", "#d2a8f5", "#7c3dba", "#421a6b", "#fff"],
];

/// Ink that shows on a stone of the named colour.
pub fn ink_on(colour: &str) -> &'static str {
    STONES.iter().find(|stone| stone[0] == colour).map_or(INK, |stone| stone[4])
}

/// A picture in the making. Later parts cover earlier ones.
pub struct Goban {
    size: Size,
    is_turned: bool,
    parts: Vec<String>,
    /// The bottom left and top right points of the part to show, if not all.
    pub window: Option<(Point, Point)>,
}

impl Goban {
    /// Wood with coordinates round its edge. A turned board has its last row at the bottom.
    pub fn bare(size: Size, is_turned: bool, column_name: fn(usize) -> char) -> Self {
        let mut board = Self { size, is_turned, parts: Vec::new(), window: None };
        let (width, height) = board.extent();
        board.add(format!(
            "<rect width=\"{width}\" height=\"{height}\" rx=\"7\" fill=\"url(#wood)\"/>"
        ));
        // The grain is uneven, and the same on every board.
        for (strand, opacity) in [(1, 0.05), (2, 0.035), (5, 0.025)] {
            let places = (0..width / 14).map(|at| 9 + (at * 14 + (at * at + strand) * 37 % 13));
            let grain: String = places
                .filter(|&x| x + 9 < width && (x * 7 + strand) % (strand + 1) != 1)
                .map(|x| format!("M{x} 0q{} {} 0 {height}", (x % 9) as i32 - 4, height / 2))
                .collect();
            board.add(format!(
                "<path d=\"{grain}\" fill=\"none\" stroke=\"#7a4a10\" stroke-width=\"{strand}\" \
                 opacity=\"{opacity}\"/>"
            ));
        }
        let mut names = String::new();
        for column in 0..size.width() {
            let (x, name) = (board.at(Point::new(column, 0)).0, column_name(column));
            names.extend(
                [15, height - 8].map(|y| format!("<text x=\"{x}\" y=\"{y}\">{name}</text>")),
            );
        }
        for row in 0..size.height() {
            let (y, name) = (board.at(Point::new(0, row)).1 + 4, row + 1);
            names.extend(
                [11, width - 11].map(|x| format!("<text x=\"{x}\" y=\"{y}\">{name}</text>")),
            );
        }
        board.add(format!(
            "<g class=\"coordinates\" font-size=\"10.5\" opacity=\"0.72\">{names}</g>"
        ));
        board
    }

    /// An empty Go board.
    pub fn go(size: Size) -> Self {
        let mut board = Self::bare(size, false, Point::column_letter);
        let (right, top) = (size.width() - 1, size.height() - 1);
        let columns = (0..=right).map(|at| [Point::new(at, 0), Point::new(at, top)]);
        let rows = (0..=top).map(|at| [Point::new(0, at), Point::new(right, at)]);
        board.lines(columns.chain(rows), 0.9);
        let corners = [(0, 0), (right, 0), (right, top), (0, top), (0, 0)];
        board.lines([corners.map(|(column, row)| Point::new(column, row))], 1.8);
        let most = if size.width() < 15 { 5 } else { 9 };
        let stars = fixed_handicap(size, most).or_else(|| fixed_handicap(size, 4));
        for star in stars.unwrap_or_default() {
            board.disc(star, 2.8, "");
        }
        board
    }

    fn extent(&self) -> (usize, usize) {
        let along = |points: usize| PITCH * (points - 1) + 2 * MARGIN;
        (along(self.size.width()), along(self.size.height()))
    }

    /// Where a point is in the picture.
    pub fn at(&self, point: Point) -> (usize, usize) {
        let (column, row) = match self.is_turned {
            true => (self.size.width() - 1 - point.column(), point.row()),
            false => (point.column(), self.size.height() - 1 - point.row()),
        };
        (MARGIN + PITCH * column, MARGIN + PITCH * row)
    }

    /// Adds SVG as it is.
    pub fn add(&mut self, part: String) {
        self.parts.push(part);
    }

    /// Adds SVG that is drawn round the origin, at a point.
    pub fn put(&mut self, point: Point, class: &str, part: &str) {
        let (x, y) = self.at(point);
        self.add(format!(
            "<g class=\"{class}\" data-at=\"{point}\" transform=\"translate({x} {y})\">{part}</g>"
        ));
    }

    /// Lines, each through its points.
    pub fn lines(&mut self, lines: impl IntoIterator<Item = impl AsRef<[Point]>>, width: f32) {
        let mut path = String::new();
        for line in lines {
            for (index, &point) in line.as_ref().iter().enumerate() {
                let (x, y) = self.at(point);
                path += &format!("{}{x} {y}", if index == 0 { 'M' } else { 'L' });
            }
        }
        self.add(format!(
            "<path d=\"{path}\" fill=\"none\" stroke=\"{INK}\" stroke-width=\"{width}\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\"/>"
        ));
    }

    /// A circle, with `style` for its attributes.
    pub fn disc(&mut self, point: Point, radius: f32, style: &str) {
        let (x, y) = self.at(point);
        self.add(format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {style}/>"));
    }

    /// Squares of side `side` round the points, with `style` for their attributes.
    pub fn squares(&mut self, points: Points, side: usize, style: &str) {
        let corners = points.iter().map(|point| self.at(point));
        let path: String = corners
            .map(|(x, y)| format!("M{} {}h{side}v{side}h-{side}z", x - side / 2, y - side / 2))
            .collect();
        if !path.is_empty() {
            self.add(format!("<path d=\"{path}\" {style}/>"));
        }
    }

    /// The outline of an area, just inside its squares so that neighbours' outlines both show.
    pub fn outline(&mut self, points: Points, style: &str) {
        let inside: Vec<_> = points.iter().map(|point| self.at(point)).collect();
        let has = |x: isize, y: isize| inside.contains(&(x as usize, y as usize));
        let (pitch, reach, mut path) = (PITCH as isize, PITCH as isize / 2 - 1, String::new());
        for (x, y) in inside.iter().map(|&(x, y)| (x as isize, y as isize)) {
            for (out_x, out_y) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
                if has(x + out_x * pitch, y + out_y * pitch) {
                    continue;
                }
                for (verb, way) in [('M', 1), ('L', -1)] {
                    let (along_x, along_y) = (out_y * way, out_x * way);
                    let (next_x, next_y) = (x + along_x * pitch, y + along_y * pitch);
                    let length = match has(next_x, next_y) {
                        true if has(next_x + out_x * pitch, next_y + out_y * pitch) => reach + 2,
                        true => reach + 1,
                        false => reach,
                    };
                    let end = (out_x * reach + along_x * length, out_y * reach + along_y * length);
                    path += &format!("{verb}{} {}", x + end.0, y + end.1);
                }
            }
        }
        self.add(format!("<path d=\"{path}\" fill=\"none\" {style}/>"));
    }

    /// A stone of the named colour.
    pub fn stone(&mut self, point: Point, colour: &str) {
        self.stone_with(point, colour, "");
    }

    /// A stone that is dead, unseen or only named.
    pub fn faint_stone(&mut self, point: Point, colour: &str) {
        self.stone_with(point, colour, " opacity=\"0.5\"");
    }

    fn stone_with(&mut self, point: Point, colour: &str, style: &str) {
        let (x, y) = self.at(point);
        self.add(format!(
            "<use href=\"#stone-{colour}\" x=\"{x}\" y=\"{y}\" data-at=\"{point}\" \
             data-stone=\"{colour}\"{style}/>"
        ));
    }

    /// A letter or a short number.
    pub fn label(&mut self, point: Point, text: &str, ink: &str) {
        let (x, y) = self.at(point);
        let size = if text.chars().count() > 2 { 12 } else { 14 };
        self.add(format!(
            "<text x=\"{x}\" y=\"{y}\" dy=\".35em\" font-size=\"{size}\" font-weight=\"600\" \
             fill=\"{ink}\">{}</text>",
            escape(text)
        ));
    }

    pub fn svg(self, title: &str) -> String {
        let (mut from, mut to) = ((0, 0), self.extent());
        if let Some((low, high)) = self.window {
            // A side that is cut shows its lines running on, and one that is not its margin.
            let room = |is_edge: bool| if is_edge { MARGIN } else { PITCH / 2 };
            let ((left, bottom), (right, top)) = (self.at(low), self.at(high));
            from = (left - room(left == MARGIN), top - room(top == MARGIN));
            to = (right + room(right + MARGIN == to.0), bottom + room(bottom + MARGIN == to.1));
        }
        let ((left, top), width, height) = (from, to.0 - from.0, to.1 - from.1);
        let mut paints = String::from(
            "<linearGradient id=\"wood\" x2=\"1\" y2=\"1\"><stop class=\"wood-light\" \
             stop-color=\"#efcf8f\"/>\
             <stop class=\"wood-dark\" offset=\"1\" stop-color=\"#ddb066\"/></linearGradient>\n\
             <radialGradient id=\"shadow\"><stop offset=\".72\" stop-color=\"#2a1800\" \
             stop-opacity=\".45\"/>\
             <stop offset=\"1\" stop-color=\"#2a1800\" stop-opacity=\"0\"/></radialGradient>\n",
        );
        for [name, highlight, body, rim, _] in STONES {
            paints += &format!(
                "<radialGradient id=\"paint-{name}\" cx=\".36\" cy=\".3\" r=\".78\">\
                 <stop stop-color=\"{highlight}\"/>\
                 <stop offset=\".5\" stop-color=\"{body}\"/><stop offset=\"1\" \
                 stop-color=\"{rim}\"/></radialGradient>\
                 <g id=\"stone-{name}\"><circle cx=\"1.2\" cy=\"1.8\" r=\"17\" \
                 fill=\"url(#shadow)\"/>\
                 <circle r=\"15.4\" fill=\"url(#paint-{name})\"/></g>\n"
            );
        }
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{left} {top} {width} {height}\" \
             width=\"{width}\" height=\"{height}\" role=\"img\" \
             data-grid=\"{} {} {MARGIN} {PITCH} {}\" \
             font-family=\"system-ui, sans-serif\" text-anchor=\"middle\" fill=\"{INK}\">\n\
             <title>{}</title>\n<defs>\n{paints}</defs>\n{}\n</svg>\n",
            self.size.width(),
            self.size.height(),
            u8::from(self.is_turned),
            escape(title),
            self.parts.join("\n")
        )
    }
}
