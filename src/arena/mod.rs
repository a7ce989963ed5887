//! Matches and tournaments between engines, for any game of the catalogue.
//!
//! A [`Config`] is what the user wrote, and a [`Plan`] the same once checked. [`run`] gives the
//! games of its schedule to workers, whose referee knows a game only through the
//! [`Game`](crate::game::Game) contract. Each finished game is one SGF file, and those files are
//! the whole state of a match: every table and report is counted from them.

mod config;
mod count;
mod digest;
mod engine_pool;
mod folder;
mod inventory;
mod manifest;
mod merge;
mod names;
mod openings;
mod outcome;
mod plan;
mod referee;
pub mod report;
mod run;
mod schedule;
mod score_sheet;
mod seats;
pub mod stats;
mod summary;
mod tally;
mod time_control;

pub use config::{Adjudication, Anchor, Config, Decide, EngineConfig, Scalar};
pub use merge::merge;
pub use plan::Plan;
pub use run::{Event, Progress, run};
pub use schedule::{Format, Shard};
pub use seats::Surroundings;
pub use summary::Summary;

use std::fmt::Display;
use std::path::Path;

/// Why a match cannot start or go on.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }

    fn at(path: &Path, cause: impl Display) -> Self {
        Self(format!("{}: {cause}", path.display()))
    }
}
