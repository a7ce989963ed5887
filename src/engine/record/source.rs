//! What is remembered of the file that a record was read from, so that it can be saved there again.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::{files, sgf};

/// The file that a record was read from.
#[derive(Debug)]
pub struct Source {
    /// As SGF.
    pub(super) text: String,
    /// Its path past any links, if we can write it again in its own format and with all its text.
    pub(super) path: Option<PathBuf>,
    pub(super) is_utf8: bool,
    pub(super) is_sealed: bool,
    /// The fingerprint of the file as we last read or wrote it.
    pub(super) last_seen: Mutex<String>,
}

impl Source {
    pub(super) fn new(path: &Path, bytes: &[u8], text: String) -> Self {
        let is_utf8 = str::from_utf8(bytes).is_ok();
        let is_intact = is_utf8 || !text.contains(char::REPLACEMENT_CHARACTER);
        // A game with no property has no sure start.
        let is_sgf = sgf::preface(&text).len() < text.len() && text == sgf::decode(bytes);
        let path = path.canonicalize().ok().filter(|real| real.is_file() && is_intact && is_sgf);
        let (is_sealed, last_seen) = (files::is_sealed(bytes), files::fingerprint(bytes).into());
        Self { text, path, is_utf8, is_sealed, last_seen }
    }
}
