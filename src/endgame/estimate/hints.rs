//! What the user knows better than the survey.

use crate::board::{Colour, Point, Points, Position, Size};
use crate::go::pass_alive_area;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    /// The points to which play is confined; none for the whole board.
    pub within: Points,
    /// Stones whose chains live.
    pub alive: Points,
    /// Stones whose chains are dead.
    pub dead: Points,
}

impl Hints {
    /// The hints that [`add`](Self::add) takes.
    pub const NAMES: [&str; 3] = ["region", "alive", "dead"];

    /// Adds vertices and rectangles, parted by commas or spaces, to the hint of that name.
    pub fn add(&mut self, name: &str, text: &str, position: &Position) -> Result<(), String> {
        let points = points(text, position.size())?;
        let (hint, others) = match name {
            _ if points.is_empty() => return Err("no point is named".into()),
            "region" => {
                self.within |= points;
                return Ok(());
            }
            "alive" => (&mut self.alive, self.dead),
            "dead" => (&mut self.dead, self.alive),
            _ => return Err(format!("the hints are {}", Self::NAMES.join(", "))),
        };
        if !points.meets(position.occupied()) {
            return Err("no stone stands there".into());
        }
        for (colour, chain) in position.chains().filter(|chain| chain.1.meets(points)) {
            let stone = (chain & points).first().expect("they meet");
            let holder = if name == "dead" { colour } else { !colour };
            if chain.meets(others) {
                return Err(format!("the chain at {stone} is named as both alive and dead"));
            } else if chain.meets(pass_alive_area(position, holder)) {
                let fate = if name == "dead" { "be captured" } else { "live" };
                return Err(format!("the chain at {stone} can never {fate}"));
            }
        }
        *hint |= points & position.occupied();
        Ok(())
    }

    /// The whole chains of a colour that are said to live.
    pub(super) fn living(&self, position: &Position, colour: Colour) -> Points {
        (self.alive & position.stones(colour)).flood(position.stones(colour))
    }
}

fn points(text: &str, size: Size) -> Result<Points, String> {
    let vertex = |text: &str| match text.parse::<Point>() {
        Ok(point) if size.contains(point) => Ok(point),
        Ok(point) => Err(format!("{point} is off the board")),
        Err(bad) => Err(bad.to_string()),
    };
    let mut points = Points::EMPTY;
    for item in text.split([',', ' ']).filter(|item| !item.is_empty()) {
        let (from, to) = item.split_once(':').unwrap_or((item, item));
        let (from, to) = (vertex(from)?, vertex(to)?);
        let between = |of: fn(Point) -> usize, at| {
            (of(from).min(of(to))..=of(from).max(of(to))).contains(&of(at))
        };
        points |= size
            .points()
            .filter(|&at| between(Point::column, at) && between(Point::row, at))
            .collect();
    }
    Ok(points)
}
