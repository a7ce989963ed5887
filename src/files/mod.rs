//! Files: reading within a size limit, and writing whole or not at all.
//!
//! Errors do not repeat the path, which the caller knows how to show.

mod read;
mod write;

pub use read::{read, read_text};
pub use write::{Flush, check_writable, replace, replace_with};
