//! Combinatorial game theory: short partizan games, their canonical forms and their thermographs.
//!
//! A [`Games`] table interns every value that it meets, so a [`Game`] is a small handle and equal
//! games have equal handles. All arithmetic is exact, and what does not fit is an [`Error`].
//! Nothing here knows Go. The theory is in Siegel, *Combinatorial Game Theory* (2013).
//!
//! ```
//! use yose::cgt::{Games, Kind};
//!
//! let mut games = Games::new();
//! let threat = games.parse("{{9|1}|0}")?;
//! let thermograph = games.thermograph(threat)?;
//! assert_eq!(thermograph.mean(), 1.into());
//! assert_eq!(thermograph.kind(), Kind::LeftSente);
//!
//! let up = games.parse("{0|*}")?;
//! let star = games.nimber(1)?;
//! assert_eq!(games.compare(up, star)?, None, "up is confused with star");
//! let sum = games.add(up, star)?;
//! assert_eq!(games.display(sum).to_string(), "^*");
//! # Ok::<(), yose::cgt::Error>(())
//! ```

mod canonical;
mod games;
mod heating;
mod packed_wall;
mod parse;
mod print;
mod rational;
mod script;
mod side;
mod theory;
mod thermograph;
mod wall;

pub use games::{Game, Games};
pub(crate) use packed_wall::PackedWall;
pub use parse::Names;
pub use rational::Rational;
pub use script::Answer;
pub use side::Side;
pub use thermograph::{Kind, Thermograph};
pub use wall::Wall;

/// Why a game could not be read or worked out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An expression that cannot be read.
    #[error("at character {at}: {cause}")]
    #[non_exhaustive]
    Syntax {
        /// The place of the fault, counting characters from 1.
        at: usize,
        /// What is wrong there.
        cause: String,
    },
    /// Text that is not an integer, a fraction or a decimal.
    #[error("{0:?} is not a number such as 3, -7/2 or 2.5")]
    NotANumber(String),
    /// A number that is no short game.
    #[error("{0} is not a short game: its denominator is not a power of 2")]
    NotDyadic(Rational),
    /// Cooling was asked for at a temperature below 0.
    #[error("cannot cool by {0}, which is below 0")]
    NegativeTax(Rational),
    /// An exact value has outgrown [`Rational`].
    #[error("a numerator or denominator is past the limit of 63 bits")]
    Overflow,
    /// An expression of more than [`Games::MAX_LENGTH`] characters.
    #[error("the expression is longer than the limit of {} characters", Games::MAX_LENGTH)]
    TooLong,
    /// A game or an expression that nests deeper than [`Games::MAX_DEPTH`].
    #[error("the game is deeper than the limit of {} levels", Games::MAX_DEPTH)]
    TooDeep,
    /// The steps allowed by [`Games::with_step_limit`] are used up.
    #[error("the game is too complex: it needs more than the limit of {0} steps")]
    TooComplex(u64),
}

type Result<T> = std::result::Result<T, Error>;
