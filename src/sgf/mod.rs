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
pub use parse::{Error, games, preface};
pub use tree::{Node, NodeId, Tree, Value};

/// The first game in a file's bytes. Faults in later games go unnoticed.
pub fn read_first(bytes: &[u8]) -> Result<Tree, Error> {
    first_game(&decode(bytes))
}

/// The same, in its text.
pub fn first_game(text: &str) -> Result<Tree, Error> {
    games(text).next().unwrap_or(Err(Error::NoGame))
}
