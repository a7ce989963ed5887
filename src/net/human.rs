//! Whom one of KataGo's human-imitation nets is to play like.
//!
//! Such a net was also shown facts about each game that it learnt from: the players' ranks, the
//! clock, the date and the server. A profile stands for a typical set of them.

use super::Net;
use super::tensor::{Block, floats};
use crate::board::{ByColour, Colour, Size};
use crate::text::excerpt;
use std::f64::consts::TAU;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

/// How many inputs describe a game.
pub const GAME_FACTS: usize = 192;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HumanProfile {
    /// Players on KGS, in 2016 or in 2020. Ranks count down from 1 for 9 dan to 29 for 20 kyu.
    Amateurs {
        ranks: ByColour<u8>,
        before_alphazero: bool,
    },
    Professionals {
        year: i32,
    },
}

impl HumanProfile {
    /// What a net plays like until it is told otherwise.
    pub const USUAL: Self = Self::Amateurs { ranks: ByColour([1; 2]), before_alphazero: false };

    fn facts(self, mover: Colour, size: Size) -> [f32; GAME_FACTS] {
        let mut facts = [0.0; GAME_FACTS];
        // The day counts from 1970, and the clock is the main time, a period and their number.
        let (ranks, day, clock, source) = match self {
            Self::Amateurs { ranks, before_alphazero } => {
                // The game may have been rated, and has byo-yomi.
                (facts[74], facts[79]) = (0.5, 1.0);
                (ranks, if before_alphazero { 17_045 } else { 18_322 }, [1200.0, 30.0, 5.0], 2)
            }
            Self::Professionals { year } => {
                // The clock is unknown.
                facts[75] = 1.0;
                let leap_days = |year: i32| year / 4 - year / 100 + year / 400;
                let first_of_june = 365 * (year - 1970) + leap_days(year) - leap_days(1969) + 151;
                (ByColour([1; 2]), first_of_june, [0.0; 3], if year <= 2020 { 5 } else { 6 })
            }
        };
        // Both players are people.
        facts[..2].fill(1.0);
        facts[6..][..ranks[mover].into()].fill(1.0);
        facts[40..][..ranks[!mover].into()].fill(1.0);
        let [main, period, periods]: [f64; 3] = clock;
        facts[82] = 0.4 * ((main + 60.0).ln() - 6.5);
        facts[83] = 0.3 * ((period + 1.0).ln() - 3.0);
        facts[84] = 0.5 * ((periods + 2.0).ln() - 1.5);
        facts[85] = 0.25 * (2f64.ln() - 1.5);
        facts[86] = 0.5 * (size.area() as f64 / 361.0).ln();
        for (step, wave) in facts[87..151].chunks_mut(2).enumerate() {
            let days = 7.0 * 80_000f64.powf(step as f64 / 31.0);
            (wave[1], wave[0]) = (TAU * f64::from(day) / days).sin_cos();
        }
        facts[151 + source] = 1.0;
        facts.map(|fact| fact as f32)
    }
}

fn rank_name(rank: u8) -> String {
    if rank < 10 { format!("{}d", 10 - rank) } else { format!("{}k", rank - 9) }
}

impl FromStr for HumanProfile {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let rank = |name: &str| (1..30).find(|&rank| rank_name(rank) == name);
        let read = || match text.split_once('_')? {
            ("proyear", year) => {
                let year = year.parse().ok().filter(|year| (1800..=2023).contains(year))?;
                Some(Self::Professionals { year })
            }
            (era @ ("rank" | "preaz"), ranks) => {
                let (black, white) = ranks.split_once('_').unwrap_or((ranks, ranks));
                let ranks = ByColour([rank(black)?, rank(white)?]);
                Some(Self::Amateurs { ranks, before_alphazero: era == "preaz" })
            }
            _ => None,
        };
        read().ok_or_else(|| {
            let known =
                "rank_20k to rank_9d, preaz_20k to preaz_9d, and proyear_1800 to proyear_2023";
            format!("unknown profile {:?}; there are {known}", excerpt(text))
        })
    }
}

impl fmt::Display for HumanProfile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Professionals { year } => write!(out, "proyear_{year}"),
            Self::Amateurs { ranks: ByColour([black, white]), before_alphazero } => {
                let era = if before_alphazero { "preaz" } else { "rank" };
                write!(out, "{era}_{}", rank_name(black))?;
                if black == white { Ok(()) } else { write!(out, "_{}", rank_name(white)) }
            }
        }
    }
}

impl Net {
    /// Whom it plays like, if it is a net that can be told.
    pub fn human_profile(&self) -> Option<HumanProfile> {
        (!self.model.game_facts.is_empty()).then_some(self.profile)
    }

    /// The same weights, playing like `profile`.
    pub fn imitating(&self, profile: HumanProfile) -> Self {
        Self { profile, ..Self::of(Arc::clone(&self.model), self.kernels) }
    }

    /// What its profile adds to each channel of the stem; nothing in other nets.
    pub(super) fn profile_bias(&self, mover: Colour, size: Size) -> Vec<Block> {
        let Some(profile) = self.human_profile() else { return Vec::new() };
        let facts = Block::padded(&profile.facts(mover, size));
        self.model.game_facts.iter().fold(facts, |input, layer| {
            let mut output = Vec::new();
            layer.apply(floats(&input), &mut output);
            output
        })
    }
}
