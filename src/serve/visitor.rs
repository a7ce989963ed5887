//! The person in a seat, as far as requests show.

use std::time::Instant;

use crate::board::Points;

/// What this run of the server knows of the person in a seat.
#[derive(Clone)]
pub struct Visitor {
    /// Until then the seat's clock stands.
    pub has_come: bool,
    pub is_away: bool,
    pub heard: Instant,
    /// The dead stones in the last state that it was sent, if that had a count.
    pub dead_sent: Option<Points>,
}

impl Visitor {
    pub fn new() -> Self {
        Self { has_come: false, is_away: false, heard: Instant::now(), dead_sent: None }
    }
}
