//! The library's interface: one more thin front. Seats, actions and points are text, spelt as in
//! GTP, so that every game of the catalogue fits and no inner type becomes a promise.

mod endgame;
mod engine;
mod game;

pub use endgame::{Endgame, Region};
pub use engine::{Choice, Engine};
pub use game::Game;

/// Why something could not be done, in words for the user. Nothing was changed.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    fn new(cause: impl std::fmt::Display) -> Self {
        Self(cause.to_string())
    }
}

fn names(points: impl Iterator<Item = crate::board::Point>) -> Vec<String> {
    points.map(|point| point.to_string()).collect()
}
