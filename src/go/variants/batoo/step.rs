//! The actions of Batoo, their numbers and their names.

use crate::board::{Colour, Point, Size};
use crate::game::{Action, BadAction};
use crate::go::vertex::parse_point;
use crate::text::excerpt;
use std::fmt;

pub const HIGHEST_BID: u8 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Pass,
    Stone(Point),
    Hidden(Point),
    Scan(Point),
    Base(Point),
    Bid(u8),
    /// Chance gives this colour the first move.
    Lot(Colour),
    /// Plays on from a count, which has shown the hidden stones. It is never listed.
    Resume,
}

impl From<Step> for Action {
    fn from(step: Step) -> Self {
        let (kind, index) = match step {
            Step::Pass => (0, 0),
            Step::Stone(point) => (0, point.index()),
            Step::Hidden(point) => (1, point.index()),
            Step::Scan(point) => (2, point.index()),
            Step::Base(point) => (3, point.index()),
            Step::Bid(bid) => (4, bid.into()),
            Step::Lot(colour) => (5, colour as usize),
            Step::Resume => (6, 0),
        };
        Self((kind * Point::LIMIT + index) as u16)
    }
}

impl Step {
    pub fn of(action: Action) -> Option<Self> {
        let (kind, index) = (action.0 as usize / Point::LIMIT, action.0 as usize % Point::LIMIT);
        let point = Point::from_index(index);
        match kind {
            0 if index == 0 => Some(Self::Pass),
            0 => point.map(Self::Stone),
            1 => point.map(Self::Hidden),
            2 => point.map(Self::Scan),
            3 => point.map(Self::Base),
            4 if index <= HIGHEST_BID.into() => Some(Self::Bid(index as u8)),
            5 => Colour::BOTH.get(index).copied().map(Self::Lot),
            6 if index == 0 => Some(Self::Resume),
            _ => None,
        }
    }

    pub fn parse(size: Size, text: &str) -> Result<Self, BadAction> {
        let lower = text.to_ascii_lowercase();
        match lower.split_whitespace().collect::<Vec<_>>()[..] {
            ["pass"] => Ok(Self::Pass),
            ["resume"] => Ok(Self::Resume),
            ["hidden", vertex] => parse_point(size, vertex).map(Self::Hidden),
            ["scan", vertex] => parse_point(size, vertex).map(Self::Scan),
            ["base", vertex] => parse_point(size, vertex).map(Self::Base),
            ["bid", bid] => {
                bid.parse().ok().filter(|&bid| bid <= HIGHEST_BID).map(Self::Bid).ok_or(BadAction(
                    format!("illegal move: a bid is a whole number from 0 to {HIGHEST_BID}"),
                ))
            }
            [word] => match Colour::parse(word) {
                Some(colour) => Ok(Self::Lot(colour)),
                None => parse_point(size, word).map(Self::Stone),
            },
            _ => Err(BadAction(format!(
                "unknown action {:?}; expected one like D4, pass, base C3, bid 7, hidden D4 or scan D4",
                excerpt(text)
            ))),
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Pass => write!(out, "pass"),
            Self::Resume => write!(out, "resume"),
            Self::Stone(point) => write!(out, "{point}"),
            Self::Hidden(point) => write!(out, "hidden {point}"),
            Self::Scan(point) => write!(out, "scan {point}"),
            Self::Base(point) => write!(out, "base {point}"),
            Self::Bid(bid) => write!(out, "bid {bid}"),
            Self::Lot(colour) => write!(out, "{}", colour.letter()),
        }
    }
}
