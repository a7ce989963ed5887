//! What professional games say of each move: the weights of shapes and tactics, the prior that they
//! give a position, and the playouts that follow them.

pub mod bucket;
pub mod playout;
pub mod prior;
pub mod weights;
