//! Files: reading within a size limit, and writing whole or not at all, over nothing that a user
//! wrote.
//!
//! Errors do not repeat the path, which the caller knows how to show.

mod packed;
mod read;
mod seal;
mod write;

pub use packed::{Zip, gunzip};
pub use read::{read, read_text};
pub use seal::{BLANK_SEAL, Kind, fingerprint, fingerprint_file, is_sealed, seal, seal_markup};
pub use seal::{check_save, is_replaceable, other_names, save, unused_name};
pub use write::{Flush, check_writable, replace, replace_with};
