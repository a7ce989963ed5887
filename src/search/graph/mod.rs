//! The search for nets: a graph of positions, each judged once, whose values are recomputed from
//! their children. Two sides take turns, and the game shows itself through a [`State`].
//!
//! To read it in order: `driver` starts and stops it, `visit` makes one visit, `select` and `root`
//! choose each step, `backup` brings the result up, `choice` ranks the moves and `summary` reports
//! them. `node` and `table` hold it all.
//!
//! An evaluation takes a hundred times as long as the rest of a visit. So one lock guards the whole
//! graph, and threads let go of it only to evaluate.
//!
//! Move orders that reach one position share its node, unless they differ in a ko fight. On small
//! boards a large net judges several leaves at once, unless the search has under 200 playouts.

mod backup;
mod choice;
mod driver;
mod node;
mod root;
mod select;
mod state;
mod summary;
mod table;
#[cfg(test)]
mod tests;
mod utility;
mod visit;

pub use driver::GraphSearch;
pub use root::Root;
pub use state::{Evaluation, State, Uncertainty, Value};
pub use utility::Goal;
