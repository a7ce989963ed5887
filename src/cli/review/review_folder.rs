//! The folder of reviews. A game's JSON is written last, and says that its review is finished.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde_json::Value as Json;

use super::inputs::Input;
use super::{Item, fingerprint};
use crate::cli::Failure;
use crate::files::{self, Kind};
use crate::sgf::Tree;

const FILES: [(&str, Kind); 3] = [("sgf", Kind::Sgf), ("html", Kind::Markup), ("json", Kind::Json)];

pub struct ReviewFolder {
    folder: PathBuf,
    /// The real paths of the files that must never be written.
    inputs: HashSet<PathBuf>,
}

/// The files of one game's review.
pub struct Place {
    /// Their path, less the ending.
    stem: PathBuf,
    /// A user's file, because of which they have no better name.
    pub kept: Option<PathBuf>,
}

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
        let file = item.input.path.canonicalize().map(|file| file.join(item.member.unwrap_or("")));
        Self { file: file.map_or(record.clone(), fingerprint), record }
    }

    fn matches(&self, stored: &Json) -> bool {
        stored["file"] == self.file || stored["record"] == self.record
    }
}

impl ReviewFolder {
    pub fn new(folder: PathBuf, inputs: &[Input]) -> Self {
        let inputs = inputs.iter().filter_map(|input| input.path.canonicalize().ok()).collect();
        Self { folder, inputs }
    }

    /// The game's own name if that is free, and otherwise one with a fingerprint of its path.
    pub fn place(&self, item: &Item, origin: &Origin, digest: &str) -> Place {
        let number = item.number.map_or(String::new(), |number| format!(".game-{number}"));
        let own = (!item.is_namesake).then(String::new);
        let given = fingerprint(item.input.path.join(item.member.unwrap_or("")));
        let others = [&given, &origin.file].map(|mark| format!("-{mark:.8}"));
        let numbered = (2..).map(|number: u32| format!("-{given:.8}-{number}"));
        let mut kept = None;
        for mark in own.into_iter().chain(others).chain(numbered) {
            let mut stem = self.folder.join(item.stem()).into_os_string();
            stem.push(format!("{mark}{number}"));
            let place = Place { stem: stem.into(), kept: kept.clone() };
            let is_input = |(ending, _): &(&str, Kind)| {
                place.file(ending).canonicalize().is_ok_and(|file| self.inputs.contains(&file))
            };
            let is_another_games = |old: Json| {
                old["origin"].is_object()
                    && old["digest"] != digest
                    && !origin.matches(&old["origin"])
            };
            if FILES.iter().any(is_input) || place.json().is_some_and(is_another_games) {
                continue;
            }
            match place.users_file().filter(|_| place.finished(digest).is_none()) {
                Some(file) => kept = kept.or(Some(file)),
                None => return place,
            }
        }
        unreachable!("the numbered names do not end")
    }
}

/// A review's JSON with its seal, and the text of its file.
pub fn seal(mut json: Json) -> (Json, String) {
    json["seal"] = files::BLANK_SEAL.into();
    let text = files::seal(&format!("{json}\n"));
    json["seal"] =
        serde_json::from_str::<Json>(&text).map_or(Json::Null, |mut it| it["seal"].take());
    (json, text)
}

impl Place {
    pub fn file(&self, ending: &str) -> PathBuf {
        let mut name = self.stem.clone().into_os_string();
        name.push(format!(".review.{ending}"));
        name.into()
    }

    fn json(&self) -> Option<Json> {
        serde_json::from_slice(&files::read(&self.file("json")).ok()?).ok()
    }

    /// The first of the files that may not be replaced.
    fn users_file(&self) -> Option<PathBuf> {
        let mut all = FILES.into_iter().map(|(ending, kind)| (self.file(ending), kind));
        all.find(|(file, kind)| !files::is_replaceable(file, *kind)).map(|found| found.0)
    }

    /// The review, if it is all here and was made of the same game in the same way.
    pub fn finished(&self, digest: &str) -> Option<Json> {
        let is_whole = FILES.iter().all(|(ending, _)| self.file(ending).is_file());
        self.json().filter(|json| is_whole && json["digest"] == digest)
    }

    /// Makes the folder, and finds what would stop the writing before the work is done.
    pub fn prepare(&self) -> Result<(), Failure> {
        let folder = self.stem.parent().unwrap_or(&self.stem);
        let ready =
            fs::create_dir_all(folder).and_then(|()| files::check_writable(&self.file("sgf")));
        ready.map_err(|cause| unwritten(folder, &cause))
    }

    /// Writes the sealed SGF, HTML and JSON.
    pub fn save(&self, [sgf, html, json]: [&str; 3]) -> Result<(), Failure> {
        let write = |(ending, kind): (&str, Kind), text: &str| {
            let path = self.file(ending);
            files::save(&path, kind, text).map_err(|cause| unwritten(&path, &cause))
        };
        write(FILES[0], sgf)?;
        // An older JSON must not vouch for a half-written review.
        if self.file("json").exists() {
            write(FILES[2], "")?;
        }
        write(FILES[1], html)?;
        write(FILES[2], json)
    }
}

fn unwritten(path: &Path, cause: &io::Error) -> Failure {
    Failure::in_file(path, format!("cannot be written: {cause}"))
}
