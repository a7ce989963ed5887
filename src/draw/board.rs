//! Go boards, with shaded areas and labels.

use super::escape;
use crate::board::{Colour, Point, Points, Position};

/// Tints for neighbouring areas, which show on wood and under either stone.
const TINTS: [&str; 6] = ["#e03131", "#1c7ed6", "#2f9e44", "#9c36b5", "#0c8599", "#f76707"];
/// The distance between lines.
const PITCH: usize = 32;

/// A position and what is marked on it.
pub struct Diagram<'a> {
    pub position: &'a Position,
    /// Each has a name, and a tint by its place in the list. In SVG an empty name is not drawn.
    pub areas: Vec<(&'a str, Points)>,
    /// Stones of a line of play, drawn over the position with their numbers.
    pub numbered: Vec<(Point, Colour, usize)>,
    /// Points to single out, such as the best moves.
    pub ringed: Points,
}

/// The tint of the area at an index.
pub fn tint(index: usize) -> &'static str {
    TINTS[index % TINTS.len()]
}

impl<'a> Diagram<'a> {
    pub fn new(position: &'a Position) -> Self {
        Self { position, areas: Vec::new(), numbered: Vec::new(), ringed: Points::EMPTY }
    }

    /// Stones as `X` and `O`. In an area they are in lower case, and empty points bear its name.
    pub fn text(&self) -> String {
        let size = self.position.size();
        let width = self.areas.iter().map(|area| area.0.len()).max().unwrap_or(1) + 1;
        let cell = |point| {
            let area = self.areas.iter().find(|area| area.1.contains(point));
            let symbol = match (self.position.at(point), area) {
                (Some(colour), None) => ["X", "O"][colour as usize],
                (Some(colour), Some(_)) => ["x", "o"][colour as usize],
                (None, area) => area.map_or(".", |area| area.0),
            };
            format!("{symbol:width$}")
        };
        let letters: String =
            (0..size.width()).map(|at| format!("{:width$}", Point::column_letter(at))).collect();
        let rows = (0..size.height()).rev().map(|row| {
            let cells: String =
                (0..size.width()).map(|column| cell(Point::new(column, row))).collect();
            format!("{:2} {cells}{}\n", row + 1, row + 1)
        });
        let letters = letters.trim_end();
        format!("   {letters}\n{}   {letters}", rows.collect::<String>())
    }

    pub fn svg(&self, title: &str) -> String {
        let size = self.position.size();
        let (width, height) = (PITCH * (size.width() + 2), PITCH * (size.height() + 2));
        let x = |column: usize| PITCH * column + PITCH * 3 / 2;
        let y = |row: usize| PITCH * (size.height() - row) + PITCH / 2;
        let at = |point: Point| (x(point.column()), y(point.row()));
        let label = |(x, y): (usize, usize), text: &str, style: &str| {
            format!("<text x=\"{x}\" y=\"{}\"{style}>{}</text>", y + 5, escape(text))
        };
        let mut parts = vec![format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{width}\" \
             height=\"{height}\" role=\"img\" font-family=\"sans-serif\" font-size=\"14\" \
             text-anchor=\"middle\" fill=\"#3b2f1a\">\n<title>{}</title>\n\
             <rect width=\"{width}\" height=\"{height}\" rx=\"6\" fill=\"#e8c883\"/>",
            escape(title)
        )];
        let mut grid = String::new();
        for column in 0..size.width() {
            grid += &format!("M{} {}V{}", x(column), y(0), y(size.height() - 1));
            let letter = Point::column_letter(column).to_string();
            parts.extend(
                [PITCH / 2, height - PITCH / 2].map(|y| label((x(column), y), &letter, "")),
            );
        }
        for row in 0..size.height() {
            grid += &format!("M{} {}H{}", x(0), y(row), x(size.width() - 1));
            let number = (row + 1).to_string();
            parts.extend([PITCH / 2, width - PITCH / 2].map(|x| label((x, y(row)), &number, "")));
        }
        parts.push(format!("<path d=\"{grid}\" stroke=\"#5c4a26\" stroke-linecap=\"square\"/>"));
        for (index, area) in self.areas.iter().enumerate() {
            let corners = area.1.iter().map(at).map(|(x, y)| (x - PITCH / 2, y - PITCH / 2));
            let squares: String =
                corners.map(|(x, y)| format!("M{x} {y}h{PITCH}v{PITCH}h-{PITCH}z")).collect();
            parts.push(format!("<path d=\"{squares}\" fill=\"{}\" opacity=\"0.4\"/>", tint(index)));
        }
        let disc = |point, radius: usize, style: &str| {
            let (x, y) = at(point);
            format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {style}/>")
        };
        let stone = |point, colour: Colour| {
            disc(point, 15, ["fill=\"#222\"", "fill=\"#fafafa\" stroke=\"#555\""][colour as usize])
        };
        let ink = |colour: Colour| [" fill=\"#fff\"", " fill=\"#111\""][colour as usize];
        parts
            .extend(size.points().filter_map(|point| Some(stone(point, self.position.at(point)?))));
        for (index, &(name, points)) in self.areas.iter().enumerate() {
            for point in points.iter().filter(|_| !name.is_empty()) {
                if let Some(colour) = self.position.at(point) {
                    parts.push(label(at(point), name, ink(colour)));
                } else {
                    parts.push(disc(point, 10, &format!("fill=\"{}\"", tint(index))));
                    parts.push(label(at(point), name, " fill=\"#fff\" font-weight=\"bold\""));
                }
            }
        }
        for &(point, colour, number) in &self.numbered {
            parts
                .extend([stone(point, colour), label(at(point), &number.to_string(), ink(colour))]);
        }
        let ring = "fill=\"none\" stroke=\"#111\" stroke-width=\"2.5\"";
        parts.extend(self.ringed.iter().map(|point| disc(point, 13, ring)));
        parts.join("\n") + "\n</svg>\n"
    }
}
