//! The syntax of SGF: game trees read from files as people save them, and written back.
//!
//! Nothing here knows a game's rules. Every property and variation is kept, in order, so that a
//! file can be read, annotated and written without loss. Nothing recurses, so nesting is limited
//! only by size.

mod encoding;
mod lex;
mod parse;
mod tree;
mod write;

pub use encoding::decode;
pub use parse::{Error, games};
pub use tree::{Node, NodeId, Tree, Value};

/// Every game in a file's bytes: at least one.
pub fn read(bytes: &[u8]) -> Result<Vec<Tree>, Error> {
    games(&decode(bytes)).collect()
}

/// The first game in a file's bytes. Faults in later games go unnoticed.
pub fn read_first(bytes: &[u8]) -> Result<Tree, Error> {
    games(&decode(bytes)).next().unwrap_or(Err(Error::NoGame))
}
