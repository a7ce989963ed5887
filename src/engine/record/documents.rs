//! The way in for every file of games: unpacked, decoded, and turned into SGF.
//!
//! A file's format is told by its contents. Names only choose among the files of a folder or a zip.

use std::path::Path;
use std::vec;

use super::{Error, pgn, servers};
use crate::files::{self, Zip};
use crate::sgf;

/// The endings of records, each of which `.gz` may follow.
const ENDINGS: [&str; 5] = ["sgf", "gib", "ngf", "ugf", "ugi"];

/// One file, or one of a zip's.
pub struct Document {
    /// Its name within the zip.
    pub member: Option<String>,
    /// SGF, unless the file is no record at all: it may still be a diagram.
    pub text: Result<String, Error>,
}

/// The documents of a file, unpacked one at a time.
pub struct Documents<'a> {
    /// The names of a zip's files that are no records.
    pub passed_over: Vec<String>,
    alone: Option<&'a [u8]>,
    zip: Option<(Zip<'a>, vec::IntoIter<(String, usize)>)>,
}

impl<'a> Documents<'a> {
    /// There is at least one.
    pub fn of(bytes: &'a [u8]) -> Result<Self, Error> {
        let Some(mut zip) = Zip::open(bytes)? else {
            return Ok(Self { passed_over: Vec::new(), alone: Some(bytes), zip: None });
        };
        let (records, others): (Vec<_>, _) = zip.names()?.into_iter().partition(|(name, _)| {
            let name = name.rsplit('/').next().unwrap_or(name);
            !is_hidden(name) && record_stem(name).is_some()
        });
        if records.is_empty() {
            return Err(Error::Content(format!("the zip file holds {NO_RECORD}")));
        }
        let passed_over = others.into_iter().map(|(name, _)| name).collect();
        Ok(Self { passed_over, alone: None, zip: Some((zip, records.into_iter())) })
    }
}

impl Iterator for Documents<'_> {
    type Item = Document;

    fn next(&mut self) -> Option<Document> {
        if let Some(bytes) = self.alone.take() {
            let text = files::gunzip(bytes).map_err(Error::from).and_then(|bytes| as_sgf(&bytes));
            return Some(Document { member: None, text });
        }
        let (zip, members) = self.zip.as_mut()?;
        let (name, index) = members.next()?;
        let text = zip.read(index).map_err(Error::from).and_then(|bytes| as_sgf(&bytes));
        Some(Document { member: Some(name), text })
    }
}

/// The text of a file's first document, for those who take one game.
pub fn first_text(bytes: &[u8]) -> Result<String, Error> {
    let first = Documents::of(bytes)?.next().ok_or(sgf::Error::NoGame)?;
    first.text.map_err(|cause| match first.member {
        Some(name) => Error::Content(format!("{}: {cause}", crate::text::excerpt(&name))),
        None => cause,
    })
}

fn as_sgf(bytes: &[u8]) -> Result<String, Error> {
    let text = sgf::decode(bytes);
    if let Some(games) = pgn::convert(&text) {
        return games.map_err(Error::Content);
    }
    let converted = servers::convert(&text).transpose().map_err(Error::Content)?;
    Ok(converted.map_or(text, |tree| tree.to_string()))
}

/// What a folder or a zip without games is said to hold.
pub const NO_RECORD: &str = "no .sgf file, nor any .gib, .ngf or .ugf";

/// The name without its ending, if that is a record's.
pub fn record_stem(name: &str) -> Option<&str> {
    let name = without_ending(name, "gz").unwrap_or(name);
    ENDINGS.iter().find_map(|ending| without_ending(name, ending))
}

/// The same, for a record or a zip.
pub fn games_stem(name: &str) -> Option<&str> {
    record_stem(name).or_else(|| without_ending(name, "zip"))
}

fn without_ending<'a>(name: &'a str, ending: &str) -> Option<&'a str> {
    name.rsplit_once('.').filter(|parts| parts.1.eq_ignore_ascii_case(ending)).map(|parts| parts.0)
}

/// macOS leaves a hidden `._name.sgf` beside each file that it copies.
pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.')
}

/// Whether a folder's file is one to read games from.
pub fn holds_games(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    !is_hidden(&name) && games_stem(&name).is_some()
}
