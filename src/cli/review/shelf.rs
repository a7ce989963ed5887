//! The folder of reviews. A game's JSON is written last, and says that its review is finished.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde_json::Value as Json;

use super::inputs::Input;
use super::{Item, fingerprint};
use crate::cli::Failure;
use crate::engine::review::MARK;
use crate::files;
use crate::sgf::{self, Tree};

const ENDINGS: [&str; 3] = ["sgf", "html", "json"];

pub struct Shelf {
    folder: PathBuf,
    /// The real paths of the files that must never be written.
    inputs: HashSet<PathBuf>,
}

/// The files of one game's review: their path, less the ending.
pub struct Place(PathBuf);

/// Fingerprints by which a game knows its own review, after it has been moved or edited.
#[derive(serde::Serialize)]
pub struct Origin {
    /// Of the file's real path; of the record, if it came through standard input.
    file: String,
    record: String,
}

impl Origin {
    pub fn of(item: &Item, tree: &Tree) -> Self {
        let record = fingerprint(tree.to_string());
        Self { file: item.input.path.canonicalize().map_or(record.clone(), fingerprint), record }
    }

    fn matches(&self, stored: &Json) -> bool {
        stored["file"] == self.file || stored["record"] == self.record
    }
}

impl Shelf {
    pub fn new(folder: PathBuf, inputs: &[Input]) -> Self {
        let inputs = inputs.iter().filter_map(|input| input.path.canonicalize().ok()).collect();
        Self { folder, inputs }
    }

    /// The game's own name if that is free, and otherwise one with a fingerprint of its path.
    pub fn place(&self, item: &Item, origin: &Origin, digest: &str) -> Result<Place, String> {
        let number = item.number.map_or(String::new(), |number| format!(".game-{number}"));
        let place = |mark: &str| {
            let mut name = self.folder.join(&item.input.stem).into_os_string();
            name.push(format!("{mark}{number}"));
            Place(name.into())
        };
        let is_safe = |place: &Place| {
            let mut files = ENDINGS.iter().filter_map(|it| place.file(it).canonicalize().ok());
            !files.any(|file| self.inputs.contains(&file))
        };
        let is_free = |place: &Place| match place.json() {
            Some(old) => old["digest"] == digest || origin.matches(&old["origin"]),
            // What a run left unfinished may go, but not a user's own file of that name.
            None => {
                fs::read(place.file("sgf")).ok().is_none_or(|sgf| sgf::decode(&sgf).contains(MARK))
            }
        };
        let own = (!item.input.is_namesake).then(|| place(""));
        let others = [&fingerprint(&item.input.path), &origin.file];
        let others = others.map(|mark| place(&format!("-{mark:.8}")));
        let found = own.into_iter().chain(others).find(|place| is_free(place) && is_safe(place));
        found.ok_or("its review would overwrite other files; choose another --out".into())
    }
}

impl Place {
    pub fn file(&self, ending: &str) -> PathBuf {
        let mut name = self.0.clone().into_os_string();
        name.push(format!(".review.{ending}"));
        name.into()
    }

    fn json(&self) -> Option<Json> {
        serde_json::from_slice(&files::read(&self.file("json")).ok()?).ok()
    }

    /// The review, if it is all here and was made of the same game in the same way.
    pub fn finished(&self, digest: &str) -> Option<Json> {
        let is_whole = ENDINGS.iter().all(|ending| self.file(ending).is_file());
        self.json().filter(|json| is_whole && json["digest"] == digest)
    }

    /// Makes the folder, and finds what would stop the writing before the work is done.
    pub fn prepare(&self) -> Result<(), Failure> {
        let folder = self.0.parent().unwrap_or(&self.0);
        let ready =
            fs::create_dir_all(folder).and_then(|()| files::check_writable(&self.file("sgf")));
        ready.map_err(|cause| unwritten(folder, &cause))
    }

    pub fn save(&self, sgf: &str, html: &str, json: &Json) -> Result<(), Failure> {
        // An older JSON must not vouch for a half-written review.
        let _ = fs::remove_file(self.file("json"));
        for (ending, text) in ENDINGS.into_iter().zip([sgf, html, &format!("{json}\n")]) {
            let path = self.file(ending);
            files::replace(&path, text).map_err(|cause| unwritten(&path, &cause))?;
        }
        Ok(())
    }
}

fn unwritten(path: &Path, cause: &io::Error) -> Failure {
    Failure::in_file(path, format!("cannot be written: {cause}"))
}
