//! Random endgames whose walls are unconditionally alive, for tests and benchmarks.
//!
//! The board is two interlocked combs, one of each colour. Windows between their teeth are filled
//! at random, and two more give each comb its eyes.

use super::Budget;
use super::exact::{Bounded, Kos, Layout, Value};
use crate::board::{Colour, Point, Points, Position, Size};
use crate::random::Random;
use std::time::Duration;

/// What kind of endgame to make.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub size: Size,
    /// The widths of the windows in a row, repeated as often as they fit.
    pub widths: &'static [usize],
    /// The height of a window, at least 2.
    pub height: usize,
    /// How many windows are filled at random. There must be two more, at least 3 points wide.
    pub windows: usize,
    /// The chance that a point of a window is empty.
    pub emptiness: f32,
    /// Whether each window must hold just one region, in which a move gains something.
    pub hot: bool,
    /// Whether the thermograph of a hot region may hang on a ko.
    pub kos: bool,
}

impl Recipe {
    pub fn position(&self, random: &mut Random) -> Position {
        let (mut position, windows) = self.frame();
        for &window in &windows[..self.windows] {
            position = loop {
                let mut filled = position;
                for point in window.iter() {
                    let stone = Colour::BOTH[random.below(2)];
                    filled.put(point, (random.fraction() >= self.emptiness).then_some(stone));
                }
                if filled.breathless().is_empty()
                    && (!self.hot || is_hot(&filled, window, self.kos))
                {
                    break filled;
                }
            };
        }
        position
    }

    /// The combs with their eyes, and the windows that are free.
    fn frame(&self) -> (Position, Vec<Points>) {
        let (size, pitch) = (self.size, self.height + 1);
        let bands = (size.height() - 1) / pitch;
        let mut position = Position::new(size);
        for point in size.points() {
            let tooth = match point.column() {
                0 => 0,
                column if column + 1 == size.width() => 1,
                _ => ((point.row() + pitch / 2) / pitch).min(bands),
            };
            position.put(point, Some(Colour::BOTH[tooth % 2]));
        }
        let (mut windows, mut blind) = (Vec::new(), Colour::BOTH.into_iter());
        for band in 0..bands {
            let (mut left, rows) = (1, band * pitch + 1..(band + 1) * pitch);
            for &width in self.widths.iter().cycle() {
                if left + width >= size.width() {
                    break;
                }
                let is_inside = |at: &Point| {
                    rows.contains(&at.row()) && (left..left + width).contains(&at.column())
                };
                let window: Points = size.points().filter(is_inside).collect();
                if width >= 3
                    && let Some(colour) = blind.next()
                {
                    let row =
                        if colour == Colour::BOTH[band % 2] { rows.start } else { rows.end - 1 };
                    position.fill(window, Some(colour));
                    position.fill(
                        [left, left + 2]
                            .map(|column| Point::new(column, row))
                            .into_iter()
                            .collect(),
                        None,
                    );
                } else {
                    windows.push(window);
                }
                left += width + 1;
            }
        }
        (position, windows)
    }
}

fn is_hot(position: &Position, window: Points, kos: bool) -> bool {
    let (layout, budget) = (Layout::of(position), Budget::new(Duration::from_secs(3600), 1024));
    let mut open = layout
        .regions
        .iter()
        .filter(|region| region.points.meets(window) && region.owner().is_none());
    let (Some(region), None) = (open.next(), open.next()) else { return false };
    let value = Bounded::new(region, false, &budget)
        .and_then(|mut bounded| Value::of(region, &mut bounded, &budget));
    value.is_ok_and(|value| value.kind() != "settled" && (kos || value.kos == Kos::Harmless))
}
