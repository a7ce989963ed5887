//! Evaluators: the simulations through which the search sees each kind of game.

pub mod generic;
pub mod go;
pub mod variants;
