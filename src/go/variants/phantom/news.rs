//! What the referee of Phantom Go tells one player about one try, and its words in the protocol.

use crate::board::{ByColour, Colour, Point, Points, Size};
use crate::game::BadAction;
use crate::go::vertex;
use crate::text::excerpt;
use std::fmt;

/// The referee's words for an illegal try. The last gives no reason.
pub const REASONS: [&str; 4] = ["occupied", "suicide", "ko", "illegal"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    Pass,
    /// Only the mover hears where and why.
    Refused(Option<(Point, &'static str)>),
    Played {
        /// Only the mover hears where.
        point: Option<Point>,
        /// How many stones were captured.
        taken: usize,
        /// Which, unless the listener may not hear it.
        captured: Points,
        /// Who has a chain newly in atari, where that is called.
        atari: ByColour<bool>,
    },
}

impl fmt::Display for News {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Pass => write!(out, "pass"),
            Self::Refused(None) => write!(out, "refused"),
            Self::Refused(Some((point, reason))) => write!(out, "{point} {reason}"),
            Self::Played { point, taken, captured, atari } => {
                point.map_or(Ok(()), |point| write!(out, "{point} "))?;
                write!(out, "played")?;
                if !captured.is_empty() {
                    write!(out, " captured {}", vertex::list(captured))?;
                } else if taken > 0 {
                    write!(out, " captured {taken}")?;
                }
                let called = Colour::BOTH.into_iter().filter(|&colour| atari[colour]);
                let called: Vec<_> = called.map(Colour::letter).collect();
                if called.is_empty() { Ok(()) } else { write!(out, " atari {}", called.join(",")) }
            }
        }
    }
}

impl News {
    pub fn parse(size: Size, text: &str) -> Result<Self, BadAction> {
        let bad = || BadAction(format!("unknown observation {:?}", excerpt(text)));
        let lower = text.to_ascii_lowercase();
        let words: Vec<_> = lower.split_whitespace().collect();
        let (point, calls) = match words[..] {
            ["pass"] => return Ok(Self::Pass),
            ["refused"] => return Ok(Self::Refused(None)),
            ["played", ref calls @ ..] => (None, calls),
            [vertex, "played", ref calls @ ..] => (Some(vertex::parse_point(size, vertex)?), calls),
            [vertex, word] => {
                let reason = REASONS.into_iter().find(|&reason| reason == word).ok_or_else(bad)?;
                return Ok(Self::Refused(Some((vertex::parse_point(size, vertex)?, reason))));
            }
            _ => return Err(bad()),
        };
        let (mut taken, mut captured, mut atari) = (0, Points::EMPTY, ByColour::default());
        for call in calls.chunks(2) {
            match *call {
                ["captured", count] if count.starts_with(|first: char| first.is_ascii_digit()) => {
                    taken =
                        count.parse().ok().filter(|&count| count < size.area()).ok_or_else(bad)?;
                }
                ["captured", list] => {
                    captured = vertex::parse_points(size, list)?;
                    taken = captured.len();
                }
                ["atari", list] => {
                    for name in vertex::items(list) {
                        atari[Colour::parse(name).ok_or_else(bad)?] = true;
                    }
                }
                _ => return Err(bad()),
            }
        }
        Ok(Self::Played { point, taken, captured, atari })
    }
}
