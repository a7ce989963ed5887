//! Ko threats that lie outside the board's regions.
//!
//! A threat of size `s` is the game `{s|0 || 0}`: it is worth nothing, but its owner may play it
//! once, and then gains `s` points by a second move unless it is answered.

use crate::board::{ByColour, Colour};
use crate::cgt::Rational;
use crate::game::Action;
use crate::go::variants::coupon::Coupon;

/// By colour, the sizes in rising order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Threats(ByColour<Vec<u16>>);

/// What a player does with a threat, of a size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThreatMove {
    Make(u16),
    Answer(u16),
    CarryOut(u16),
}

impl Threats {
    /// For each colour.
    pub const MOST: usize = 8;
    pub const LARGEST: u16 = 500;

    /// Adds a side's threats, as in `B=10,6,6`.
    pub fn add(&mut self, text: &str) -> Result<(), String> {
        let parts = text.split_once('=');
        let parts = parts.and_then(|(side, list)| Some((Colour::parse(side.trim())?, list)));
        let (colour, list) = parts.ok_or("expected a side and sizes, such as B=10,6,6")?;
        for item in list.split(',').map(str::trim) {
            let size = item.parse().ok().filter(|size| (1..=Self::LARGEST).contains(size));
            let (item, largest) = (crate::text::excerpt(item), Self::LARGEST);
            self.0[colour]
                .push(size.ok_or(format!("{item} is no whole size from 1 to {largest}"))?);
            if self.0[colour].len() > Self::MOST {
                return Err(format!("a side has at most {} threats", Self::MOST));
            }
        }
        self.0[colour].sort_unstable();
        Ok(())
    }

    pub fn of(&self, colour: Colour) -> &[u16] {
        &self.0[colour]
    }

    /// The side with more threats that are worth the two moves by which a ko of this temperature is won.
    pub fn komaster(&self, temperature: Rational) -> Option<Colour> {
        let is_enough = |size: &&u16| f64::from(**size) >= 2.0 * temperature.to_f64();
        let count = |colour| self.of(colour).iter().filter(is_enough).count();
        Colour::BOTH.into_iter().find(|&colour| count(colour) > count(!colour))
    }
}

impl ThreatMove {
    pub fn action(self) -> Action {
        let (kind, size) = match self {
            Self::Make(size) => (0, size),
            Self::Answer(size) => (1, size),
            Self::CarryOut(size) => (2, size),
        };
        Action(Coupon::TAKE.0 + 3 * size + kind)
    }

    pub fn of(action: Action) -> Option<Self> {
        let code = action.0.checked_sub(Coupon::TAKE.0)?;
        let kind = [Self::Make, Self::Answer, Self::CarryOut][usize::from(code % 3)];
        (1..=Threats::LARGEST).contains(&(code / 3)).then(|| kind(code / 3))
    }
}

impl std::fmt::Display for ThreatMove {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Make(size) => write!(out, "threat-{size}"),
            Self::Answer(size) => write!(out, "answer-{size}"),
            Self::CarryOut(size) => write!(out, "follow-up-{size}"),
        }
    }
}
