//! The searches. Each works within [`Limits`] and returns a [`Report`].

mod limits;
mod owners;
mod playout;
mod report;

pub use limits::{Allowance, Limits, Restriction};
pub use owners::Owners;
pub use playout::{Aim, Coverage, Outcome, Search, Simulation, Steered, Style};
pub use report::{Candidate, Report};
