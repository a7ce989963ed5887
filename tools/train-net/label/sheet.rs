//! A file of labelled positions, which `labels.py` reads.
//!
//! After [`FORMAT`] come the board's width and height and the number of hints as 32-bit integers,
//! then the positions. All is little-endian, in reading order, and for the player to move.
//!
//! | Field | Type |
//! |---|---|
//! | input planes | a `u32` for each point |
//! | the chains, then the groups | a `u8` for each point: its segment |
//! | global inputs | 19 `f32` |
//! | win rate, lead, deviation of the score | `f32` each |
//! | the professional's move, or -1 | `i16` |
//! | whether the next position is this one with the other colour to move, at any komi | `u8` |
//! | policy, then the optimistic one | a `u8` for each point and the pass: -16 ln(p), or 255 if illegal |
//! | ownership | an `i8` for each point, in 127ths |
//! | [hints](crate::hints) | so many `i8` for each point |

use crate::nets::Reply;
use std::io;
use std::path::Path;
use yose::internals::board::{Point, Size};
use yose::internals::net::{Features, Segmentation, Segments, Symmetry};

const FORMAT: &[u8; 24] = b"yose labels, format 4  \n";

/// What else is known of a position.
#[derive(Clone, Copy, Default)]
pub struct Source {
    /// Where a professional played.
    pub played: Option<Point>,
    /// Whether the next position is the same board with the other colour to move.
    pub is_paired: bool,
}

/// The first three fields of a position.
pub fn inputs(features: &Features) -> Vec<u8> {
    let (mut planes, mut segments) = (Vec::new(), Segments::default());
    features.pack(Symmetry::PLAIN, &mut planes);
    let mut bytes: Vec<u8> = planes.iter().flat_map(|bits| bits.to_le_bytes()).collect();
    for kind in Segmentation::ALL {
        segments.find(kind, &planes, features.size.width());
        // Only a board like a chequerboard has more.
        bytes.extend(segments.of_points().iter().map(|&segment| segment.min(255) as u8));
    }
    bytes.extend(features.globals.into_iter().flat_map(f32::to_le_bytes));
    bytes
}

pub struct Sheet {
    size: Size,
    /// For each point.
    hints: usize,
    bytes: Vec<u8>,
    positions: usize,
}

impl Sheet {
    pub fn new(size: Size, hints: usize) -> Self {
        let header = [size.width(), size.height(), hints].map(|n| (n as u32).to_le_bytes());
        Self { size, hints, bytes: [FORMAT, header.as_flattened()].concat(), positions: 0 }
    }

    pub fn len(&self) -> usize {
        self.positions
    }

    pub fn add(&mut self, Reply { inputs, hints, teacher: label, .. }: &Reply, source: Source) {
        self.bytes.extend(inputs);
        let values = [label.winrate, label.lead, label.deviation];
        self.bytes.extend(values.into_iter().flat_map(f32::to_le_bytes));
        let played = source.played.map_or(-1, |point| self.size.reading_order(point) as i16);
        self.bytes.extend(played.to_le_bytes());
        self.bytes.push(source.is_paired.into());
        let code = |&p: &f32| if p < 0.0 { 255 } else { (-16.0 * p.ln()).round().min(254.0) as u8 };
        self.bytes.extend(label.policy.iter().chain(&label.optimistic).map(code));
        self.bytes.extend(label.ownership.iter().map(|owner| (127.0 * owner).round() as i8 as u8));
        self.bytes.extend_from_slice(bytemuck::cast_slice(hints));
        self.positions += 1;
    }

    /// Writes the whole file or none of it, and starts an empty sheet.
    pub fn hand_in(&mut self, path: &Path) -> io::Result<()> {
        let partial = path.with_extension("partial");
        std::fs::write(&partial, std::mem::replace(self, Self::new(self.size, self.hints)).bytes)?;
        std::fs::rename(partial, path)
    }
}
