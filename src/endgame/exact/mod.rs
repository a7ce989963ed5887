//! Exact values and exact play, given the walls.
//!
//! Read it in this order. [`layout`] finds the regions. [`local`] plays Go in one, and [`graph`]
//! lists all its positions. [`bounds`] gives each position two [`forms`], short games between
//! which its value lies whatever happens in kos. [`value`] reads a region's thermograph from
//! those, or asks [`ko`], which keeps its [`walls`] apart, where they differ.
//! [`sum_solver`] plays a sum of short games beside the stack,
//! [`full_solver`] plays the real game where that is not enough, and [`solver`] drives the two.

mod bounds;
mod forms;
mod full_solver;
mod graph;
mod ko;
mod layout;
pub(super) mod local;
mod solver;
mod sum_solver;
mod value;
pub(super) mod walls;

pub use bounds::Bounded;
pub use layout::{Layout, Region};
pub use solver::{GameToSolve, Solver};
pub use value::{Export, FollowUp, Kos, Line, Range, Value};
