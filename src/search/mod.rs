//! The two searches: [`graph`] for nets, and a tree of playouts for every game. Each works within
//! [`Limits`] and returns a [`Report`].

pub mod graph;
mod limits;
mod owners;
mod playout;
mod report;
mod tuning;

pub use limits::{Allowance, Limits, NetOptions, Restriction};
pub use owners::Owners;
pub use playout::{Aim, Coverage, Outcome, Search, Simulation, Steered, Style};
pub use report::{Candidate, Report};
pub use tuning::Tuning;
