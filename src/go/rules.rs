//! The ways in which rule sets differ, and the named ones.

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

/// Which surrounded points do not score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tax {
    None,
    /// The eyes of groups in seki.
    Seki,
    /// Those, and the two eyes that every other group needs: the group tax.
    All,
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
    pub tax: Tax,
    /// Whether the game's first pass takes half a point, and does not count towards the end.
    pub button: bool,
    pub compensation: Compensation,
    /// Whether dead stones come off by agreement. If not, every stone left counts as alive.
    pub agreed_dead: bool,
}

impl Rules {
    /// With positional superko, as on KGS and OGS.
    pub const CHINESE: Self = Self {
        ko: Ko::Positional,
        scoring: Scoring::Area,
        suicide: false,
        tax: Tax::None,
        button: false,
        compensation: Compensation::Every,
        agreed_dead: true,
    };
    /// The Korean differ only in disputes, which players settle and programs do not.
    pub const JAPANESE: Self = Self {
        ko: Ko::Simple,
        scoring: Scoring::Territory,
        tax: Tax::Seki,
        compensation: Compensation::None,
        ..Self::CHINESE
    };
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
    /// With positional superko in place of Ing's own ko rule.
    pub const ING: Self = Self { agreed_dead: true, ..Self::TROMP_TAYLOR };
    pub const AGA_BUTTON: Self = Self { button: true, ..Self::AGA };
    /// The old Chinese rules, under which only stones count.
    pub const STONE_SCORING: Self =
        Self { ko: Ko::Simple, tax: Tax::All, compensation: Compensation::None, ..Self::CHINESE };
    pub const ANCIENT_TERRITORY: Self = Self { tax: Tax::All, ..Self::JAPANESE };
}

impl Default for Rules {
    fn default() -> Self {
        Self::CHINESE
    }
}
