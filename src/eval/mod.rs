//! Evaluators: the simulations through which the search sees each kind of game.

pub mod generic;
pub mod go;
pub mod net;
pub mod playout;
pub mod prior;
pub mod variants;
pub mod weights;
