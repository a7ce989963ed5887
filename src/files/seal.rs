//! Telling our own output from what a user wrote.
//!
//! A file that Yose may write again holds a *seal*: a fingerprint of the rest of its text, in a
//! place that its format ignores. Any edit breaks the seal, and the file is then the user's.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::read::read_limited;
use super::write::{holds_contents, replace};

/// What a writer puts where the seal is to stand.
pub const BLANK_SEAL: &str = "yose-seal-0000000000000000";
const PREFIX: &str = "yose-seal-";

/// The format of a sealed file, as its first byte tells. No page takes the place of a record.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Kind {
    Sgf = b'(',
    Markup = b'<',
    Pgn = b'[',
    Json = b'{',
    Roff = b'.',
}

/// 16 hexadecimal digits, the same on every system and in every release.
pub fn fingerprint(bytes: impl AsRef<[u8]>) -> String {
    digits(Sha256::new().chain_update(bytes))
}

/// The [`fingerprint`] of a file of any size.
pub fn fingerprint_file(path: &Path) -> io::Result<String> {
    let (mut file, mut hash) =
        (BufReader::with_capacity(1 << 16, File::open(path)?), Sha256::new());
    while let chunk @ [_, ..] = file.fill_buf()? {
        hash.update(chunk);
        let length = chunk.len();
        file.consume(length);
    }
    Ok(digits(hash))
}

fn digits(hash: Sha256) -> String {
    crate::text::hex(&hash.finalize()[..8])
}

/// `text` with its [`BLANK_SEAL`] filled in.
pub fn seal(text: &str) -> String {
    text.replacen(BLANK_SEAL, &format!("{PREFIX}{}", fingerprint(text)), 1)
}

/// HTML or SVG, sealed by a comment before its last tag.
pub fn seal_markup(markup: &str) -> String {
    let (body, end) = markup.split_at(markup.rfind("</").unwrap_or(markup.len()));
    seal(&format!("{body}<!-- {BLANK_SEAL} -->{end}"))
}

pub fn is_sealed(bytes: &[u8]) -> bool {
    let check = || {
        let text = str::from_utf8(bytes).ok()?;
        let found = text[text.find(PREFIX)?..].get(..BLANK_SEAL.len())?;
        Some(fingerprint(text.replacen(found, BLANK_SEAL, 1)) == found[PREFIX.len()..])
    };
    check().unwrap_or(false)
}

/// Whether writing to `path` would destroy nothing of a user's.
pub fn is_replaceable(path: &Path, kind: Kind) -> bool {
    let is_ours = |old: Vec<u8>| old.first() == Some(&(kind as u8)) && is_sealed(&old);
    !holds_contents(path) || File::open(path).and_then(read_limited).is_ok_and(is_ours)
}

/// Finds what would stop [`save`] before the work is done, not after. It changes nothing.
pub fn check_save(path: &Path, kind: Kind) -> io::Result<()> {
    refuse_foreign(path, kind).and_then(|()| super::check_writable(path))
}

/// [`replace`], unless that would destroy what a user wrote: the error is then `AlreadyExists`.
pub fn save(path: &Path, kind: Kind, sealed: &str) -> io::Result<()> {
    refuse_foreign(path, kind).and_then(|()| replace(path, sealed))
}

fn refuse_foreign(path: &Path, kind: Kind) -> io::Result<()> {
    if is_replaceable(path, kind) {
        return Ok(());
    }
    let cause = "the file is kept, as it is not one of this kind that Yose wrote, or has changed \
                 since; choose another name, or remove it";
    Err(io::Error::new(io::ErrorKind::AlreadyExists, cause))
}

/// Other names for `game.sgf`: `game-2.sgf`, `game-3.sgf` and so on.
pub fn other_names(path: &Path) -> impl Iterator<Item = PathBuf> {
    (2u32..).map(move |number| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        if let Some(ending) = path.extension() {
            name.extend([".".as_ref(), ending]);
        }
        path.with_file_name(name)
    })
}

/// The first of the [`other_names`] that nothing has.
pub fn unused_name(path: &Path) -> PathBuf {
    other_names(path).find(|name| fs::symlink_metadata(name).is_err()).expect("a name is free")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_empty_file_or_an_unchanged_one_of_ours_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let (path, page) = (folder.path().join("a.html"), seal_markup("<p>碁</p>\n"));
        let edits = [page.replace('碁', "棋"), format!("{page}note"), format!("note{page}")];
        let record = seal(&format!("(;YH[{BLANK_SEAL}])"));
        let others = ["<p>", &record, PREFIX, BLANK_SEAL].map(String::from);
        for theirs in edits.into_iter().chain(others) {
            fs::write(&path, &theirs).unwrap();
            assert_eq!(
                save(&path, Kind::Markup, &page).unwrap_err().kind(),
                io::ErrorKind::AlreadyExists
            );
            assert_eq!(fs::read_to_string(&path).unwrap(), theirs);
        }
        for ours in ["", &seal_markup("<p>old</p>")] {
            fs::write(&path, ours).unwrap();
            save(&path, Kind::Markup, &page).unwrap();
            assert_eq!(fingerprint_file(&path).unwrap(), fingerprint(&page));
        }
        assert_eq!(unused_name(&path), folder.path().join("a-2.html"));
    }
}
