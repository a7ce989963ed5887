//! Go boards, with shaded areas and labels.

use super::goban::{Goban, PITCH, ink_on};
use crate::board::{Colour, Point, Points, Position};

/// Tints for neighbouring areas, which show on wood and under either stone.
const TINTS: [&str; 6] = ["#e03131", "#1c7ed6", "#2f9e44", "#9c36b5", "#0c8599", "#f76707"];

/// A position and what is marked on it.
pub struct Diagram<'a> {
    pub position: &'a Position,
    /// Each has a name for text, and for SVG a tint by its place in the list.
    pub areas: Vec<(&'a str, Points)>,
    /// Stones of a line of play, drawn over the position with their numbers.
    pub numbered: Vec<(Point, Colour, usize)>,
    /// Points to single out, such as the best moves.
    pub ringed: Points,
    /// A move that was a mistake, which SVG shows as a faint stone with a cross.
    pub crossed: Option<(Point, Colour)>,
    /// Stones that are taken to be dead, which SVG draws faint.
    pub dead: Points,
    /// The bottom left and top right points of the part to show, if not all.
    pub window: Option<(Point, Point)>,
}

/// The tint of the area at an index.
pub fn tint(index: usize) -> &'static str {
    TINTS[index % TINTS.len()]
}

impl<'a> Diagram<'a> {
    pub fn new(position: &'a Position) -> Self {
        let (ringed, dead) = (Points::EMPTY, Points::EMPTY);
        Self {
            position,
            areas: Vec::new(),
            numbered: Vec::new(),
            ringed,
            crossed: None,
            dead,
            window: None,
        }
    }

    /// Numbers the stones of a line as a book does. Returns a sentence for each that has no room.
    pub fn number(&mut self, line: impl Iterator<Item = (Point, Colour)>) -> String {
        let (mut taken, mut others) = (self.position.occupied(), String::new());
        for ((point, colour), number) in line.zip(1..) {
            if taken.contains(point) {
                others += &format!(" {colour} {number} at {point}.");
            } else {
                taken.insert(point);
                self.numbered.push((point, colour, number));
            }
        }
        others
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
        let whole = (Point::new(0, 0), Point::new(size.width() - 1, size.height() - 1));
        let (low, high) = self.window.unwrap_or(whole);
        let columns = || low.column()..=high.column();
        let letters: String =
            columns().map(|at| format!("{:width$}", Point::column_letter(at))).collect();
        let rows = (low.row()..=high.row()).rev().map(|row| {
            let cells: String = columns().map(|column| cell(Point::new(column, row))).collect();
            format!("{:2} {cells}{}\n", row + 1, row + 1)
        });
        let letters = letters.trim_end();
        format!("   {letters}\n{}   {letters}", rows.collect::<String>())
    }

    pub fn svg(&self, title: &str) -> String {
        let size = self.position.size();
        let mut board = Goban::go(size);
        board.window = self.window;
        for (index, area) in self.areas.iter().enumerate() {
            board.squares(area.1, PITCH, &format!("fill=\"{}\" opacity=\"0.4\"", tint(index)));
        }
        for colour in Colour::BOTH {
            let stones = self.position.stones(colour);
            (stones - self.dead).iter().for_each(|at| board.stone(at, colour.letter()));
            (stones & self.dead).iter().for_each(|at| board.faint_stone(at, colour.letter()));
        }
        if let Some((point, colour)) = self.crossed {
            board.faint_stone(point, colour.letter());
            let cross = "<path d=\"M-7 -7L7 7M-7 7L7 -7\" stroke-linecap=\"round\" stroke=";
            let cross = format!(
                "{cross}\"#fff\" stroke-width=\"6\"/>{cross}\"#d1242f\" stroke-width=\"3.5\"/>"
            );
            board.put(point, "crossed", &cross);
            board.disc(point, 17.0, "fill=\"none\" stroke=\"#d1242f\" stroke-width=\"3\"");
        }
        for &(point, colour, number) in &self.numbered {
            board.stone(point, colour.letter());
            board.label(point, &number.to_string(), ink_on(colour.letter()));
        }
        for point in self.ringed.iter() {
            if self.numbered.iter().any(|stone| stone.0 == point) {
                board.disc(point, 17.0, "fill=\"none\" stroke=\"#12803c\" stroke-width=\"4\"");
                continue;
            }
            board.disc(point, 11.0, "fill=\"none\" stroke=\"#fff\" stroke-width=\"8\"");
            board.disc(point, 11.0, "fill=\"none\" stroke=\"#12803c\" stroke-width=\"5\"");
        }
        board.svg(title)
    }
}
