//! Monte-Carlo tree search by playouts: one tree, shared by all threads, for every game.
//!
//! A game takes part through a [`Simulation`]. To read the search in order: `driver` starts and
//! stops it, `walk` makes one visit, `select` chooses each step, `tree` stores the results, and
//! `summary` reports them.
//!
//! A visit is counted on the way down, so it looks like a loss to other threads until its result
//! arrives. An option's promise is its mean result, blended with its all-moves-as-first (RAVE) mean,
//! plus a bonus from its prior that fades with visits. Certain wins and losses are proved upwards.

mod census;
mod driver;
mod node;
mod select;
mod simulation;
mod steered;
mod style;
mod summary;
mod tree;
mod utility;
mod walk;

pub use driver::Search;
pub use simulation::{Coverage, Outcome, Simulation};
pub use steered::Steered;
pub use style::{Aim, Style};
