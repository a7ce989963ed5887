//! A score whose viewpoint is in its type. Searches and nets speak for the mover, in bare numbers.

use super::Colour;
use std::fmt;

/// Black's lead in points, whoever is to move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BlackLead(pub f32);

impl BlackLead {
    /// Where `colour` leads by so many points.
    pub fn of(colour: Colour, points: f32) -> Self {
        Self(colour.sign() as f32 * points)
    }

    pub fn seen_by(self, colour: Colour) -> f32 {
        colour.sign() as f32 * self.0
    }

    /// How much better it is for `colour` than the `other`.
    pub fn over(self, other: Self, colour: Colour) -> f32 {
        self.seen_by(colour) - other.seen_by(colour)
    }

    /// With so many more points for `colour`.
    pub fn giving(self, colour: Colour, points: f32) -> Self {
        Self(self.0 + Self::of(colour, points).0)
    }
}

/// As `B+3.5`, `W+0.2` or `even`.
impl fmt::Display for BlackLead {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            points @ 0.05.. => write!(out, "B+{points:.1}"),
            points @ ..=-0.05 => write!(out, "W+{:.1}", -points),
            _ => out.write_str("even"),
        }
    }
}
