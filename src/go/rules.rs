//! The ways in which rule sets differ, and the named ones.

use std::str::FromStr;

/// Which repetitions are forbidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ko {
    /// Only retaking a ko at once.
    Simple,
    /// Any earlier board.
    Positional,
    /// Any earlier board with the same player to move.
    Situational,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scoring {
    /// Stones and surrounded points.
    Area,
    /// Surrounded points and prisoners.
    Territory,
}

/// What White receives for Black's handicap stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compensation {
    None,
    /// A point for each.
    Every,
    /// A point for each but the first.
    AllButOne,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub ko: Ko,
    pub scoring: Scoring,
    /// Whether a chain of two or more stones may take its own last liberty.
    pub suicide: bool,
    /// Whether eyes in seki score.
    pub seki_scores: bool,
    pub compensation: Compensation,
    /// Whether dead stones come off by agreement. If not, every stone left counts as alive.
    pub agreed_dead: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "unknown rules {0:?}; the rules are chinese, japanese, korean, aga, new-zealand and tromp-taylor"
)]
pub struct BadRules(pub String);

impl Rules {
    /// With positional superko, as on KGS and OGS.
    pub const CHINESE: Self = Self {
        ko: Ko::Positional,
        scoring: Scoring::Area,
        suicide: false,
        seki_scores: true,
        compensation: Compensation::Every,
        agreed_dead: true,
    };
    pub const JAPANESE: Self = Self {
        ko: Ko::Simple,
        scoring: Scoring::Territory,
        seki_scores: false,
        compensation: Compensation::None,
        ..Self::CHINESE
    };
    /// They differ from the Japanese only in disputes, which players settle and programs do not.
    /// Counted by area, which pass stones make equal to the count by territory.
    pub const AGA: Self =
        Self { ko: Ko::Situational, compensation: Compensation::AllButOne, ..Self::CHINESE };
    pub const NEW_ZEALAND: Self = Self {
        ko: Ko::Situational,
        suicide: true,
        compensation: Compensation::None,
        ..Self::CHINESE
    };
    pub const TROMP_TAYLOR: Self = Self {
        suicide: true,
        compensation: Compensation::None,
        agreed_dead: false,
        ..Self::CHINESE
    };

    /// Each rule set, under its name and the other names that clients and records use.
    const NAMED: [(Self, &'static str, &'static [&'static str]); 5] = [
        (Self::CHINESE, "chinese", &["chinesekgs", "chineseogs", "cn", "zh"]),
        (Self::JAPANESE, "japanese", &["korean", "jp", "ja", "kr", "ko"]),
        (Self::AGA, "aga", &["bga", "french"]),
        (Self::NEW_ZEALAND, "new-zealand", &["newzealand", "nz"]),
        (Self::TROMP_TAYLOR, "tromp-taylor", &["tromptaylor", "tt"]),
    ];

    /// The name of the rules, unless they are a mixture.
    pub fn name(self) -> Option<&'static str> {
        Self::NAMED.iter().find(|named| named.0 == self).map(|named| named.1)
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::CHINESE
    }
}

impl FromStr for Rules {
    type Err = BadRules;

    /// Reads a name, whatever its case, spaces, hyphens and underscores.
    fn from_str(text: &str) -> Result<Self, BadRules> {
        let word = text.to_ascii_lowercase().replace([' ', '-', '_'], "");
        Self::NAMED
            .iter()
            .find(|(_, name, others)| *name == word || others.contains(&word.as_str()))
            .map(|named| named.0)
            .or_else(|| Self::from_fields(text))
            .ok_or_else(|| BadRules(text.chars().take(40).collect()))
    }
}
