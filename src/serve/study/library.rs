//! The studies that are kept, each under a name of its own, in a JSON file that is replaced whole.
//!
//! As with a game, whoever has a study's link may open and change it.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io};

use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::serve::now;
use crate::serve::tokens::{is_same, token};
use crate::serve::{Problem, json_folder, lock};
use crate::{files, os, sgf, text};

const FORMAT: u32 = 1;
const MOST_STUDIES: usize = 1000;
const LONGEST_NAME: usize = 100;

#[derive(Serialize, Deserialize)]
struct Saved {
    format: u32,
    token: String,
    name: String,
    sgf: String,
    /// The number of changes, and the time of the last in seconds since 1970.
    version: u64,
    changed: u64,
    /// Who made that change.
    writer: String,
}

/// A study as a page sends it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Draft {
    name: String,
    record: String,
    /// The version that it grew from.
    #[serde(default)]
    version: u64,
    /// Any word by which one page tells its own changes from another's.
    #[serde(default)]
    writer: String,
}

/// What is held in memory of a study.
struct Listed {
    path: PathBuf,
    token: String,
    name: String,
    changed: u64,
    fingerprint: String,
}

pub struct Library {
    folder: PathBuf,
    /// Whether only the user of this machine comes here, who may then see every study.
    is_private: bool,
    studies: Mutex<Vec<Listed>>,
}

fn read(path: &Path) -> Result<Saved, Box<dyn Error>> {
    json_folder::read_format(path, FORMAT)
}

fn unkept(cause: impl std::fmt::Display) -> Problem {
    Problem::new(StatusCode::INTERNAL_SERVER_ERROR, format!("cannot save the study: {cause}"))
}

impl Listed {
    fn new(path: PathBuf, saved: &Saved) -> Self {
        let (token, name) = (saved.token.clone(), saved.name.clone());
        Self {
            path,
            token,
            name,
            changed: saved.changed,
            fingerprint: files::fingerprint(&saved.sgf),
        }
    }

    fn save(path: PathBuf, saved: &Saved) -> Result<Self, Problem> {
        files::replace(&path, serde_json::to_vec(saved)?).map_err(unkept)?;
        Ok(Self::new(path, saved))
    }

    fn read(&self) -> Result<Saved, Problem> {
        read(&self.path).map_err(|cause| {
            let text = format!("this study is kept, but cannot be opened: {cause}");
            Problem::new(StatusCode::SERVICE_UNAVAILABLE, text)
        })
    }

    fn is_called(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.to_lowercase()
    }
}

impl Saved {
    fn heading(&self) -> Value {
        json!({"token": self.token, "name": self.name, "version": self.version})
    }
}

impl Draft {
    fn checked_name(&self) -> Result<String, Problem> {
        sgf::first_game(&self.record)?;
        let name = self.name.split_whitespace().collect::<Vec<_>>().join(" ");
        let fits = (1..=LONGEST_NAME).contains(&name.chars().count());
        let unfit = || Problem::bad(format!("a name has from 1 to {LONGEST_NAME} characters"));
        fits.then_some(name).ok_or_else(unfit)
    }
}

fn place(studies: &[Listed], token: &str) -> Result<usize, Problem> {
    let place = studies.iter().position(|study| is_same(&study.token, token));
    place.ok_or(Problem::new(StatusCode::NOT_FOUND, "this link leads to no study"))
}

impl Library {
    /// The folder is made when it is first needed.
    pub fn open(folder: PathBuf, is_private: bool, warn: fn(&str)) -> io::Result<Self> {
        let mut studies = Vec::new();
        for name in if folder.exists() { json_folder::names(&folder)? } else { Vec::new() } {
            let path = folder.join(format!("{name}.json"));
            match read(&path) {
                Ok(saved) => studies.push(Listed::new(path, &saved)),
                Err(cause) => warn(&format!("{} is left out: {cause}", path.display())),
            }
        }
        Ok(Self { folder, is_private, studies: studies.into() })
    }

    /// Those that the holder of these tokens may see, the latest first.
    pub fn list(&self, tokens: &[String]) -> Value {
        let studies = lock(&self.studies);
        let is_known = |study: &&Listed| {
            self.is_private || tokens.iter().take(MOST_STUDIES).any(|it| is_same(&study.token, it))
        };
        let mut known: Vec<_> = studies.iter().rev().filter(is_known).collect();
        known.sort_by_key(|study| std::cmp::Reverse(study.changed));
        let row = |it: &Listed| json!({"token": it.token, "name": it.name, "changed": it.changed});
        known.into_iter().map(row).collect()
    }

    /// Keeps a new study. A name that is taken gets a number.
    pub fn add(&self, draft: Draft) -> Result<Value, Problem> {
        let (wish, mut studies) = (draft.checked_name()?, lock(&self.studies));
        // Opening a file again makes no copy of a study that still equals it.
        let fingerprint = files::fingerprint(&draft.record);
        let is_equal = |it: &&Listed| it.fingerprint == fingerprint && it.is_called(&wish);
        if let Some(equal) = studies.iter().filter(|_| self.is_private).find(is_equal) {
            return Ok(equal.read()?.heading());
        }
        if studies.len() >= MOST_STUDIES {
            let full = format!("the server holds {MOST_STUDIES} studies; remove one first");
            return Err(Problem::new(StatusCode::TOO_MANY_REQUESTS, full));
        }
        let numbered = (2..).map(|number| format!("{wish:.*} ({number})", LONGEST_NAME - 7));
        let mut names = [wish.clone()].into_iter().chain(numbered);
        let name = names.find(|name| !studies.iter().any(|it| it.is_called(name)));
        let saved = Saved {
            format: FORMAT,
            token: token()?,
            name: name.expect("the numbers do not end"),
            sgf: draft.record,
            version: 0,
            changed: now(),
            writer: draft.writer,
        };
        os::create_private_folder(&self.folder).map_err(unkept)?;
        let path = self.folder.join(format!("{}-{}.json", saved.changed, &token()?[..8]));
        studies.push(Listed::save(path, &saved)?);
        Ok(saved.heading())
    }

    pub fn get(&self, token: &str) -> Result<Value, Problem> {
        let studies = lock(&self.studies);
        let saved = studies[place(&studies, token)?].read()?;
        let mut json = saved.heading();
        json["record"] = saved.sgf.into();
        Ok(json)
    }

    /// Replaces a study, unless that would undo what another page has saved since.
    pub fn replace(&self, token: &str, draft: Draft) -> Result<Value, Problem> {
        let (name, mut studies) = (draft.checked_name()?, lock(&self.studies));
        let place = place(&studies, token)?;
        let old = studies[place].read()?;
        let is_own = !draft.writer.is_empty() && draft.writer == old.writer;
        if draft.version != old.version && !is_own && draft.record != old.sgf {
            return Err(Problem::refused("the study has been changed elsewhere"));
        }
        if studies.iter().any(|other| other.token != old.token && other.is_called(&name)) {
            return Err(Problem::bad(format!("another study is called {}", text::excerpt(&name))));
        }
        let (sgf, writer, version) = (draft.record, draft.writer, old.version + 1);
        let saved = Saved { name, sgf, writer, version, changed: now(), ..old };
        studies[place] = Listed::save(studies[place].path.clone(), &saved)?;
        Ok(saved.heading())
    }

    pub fn remove(&self, token: &str) -> Result<Value, Problem> {
        let mut studies = lock(&self.studies);
        let place = place(&studies, token)?;
        fs::remove_file(&studies[place].path).map_err(|cause| {
            Problem::new(StatusCode::INTERNAL_SERVER_ERROR, format!("cannot remove it: {cause}"))
        })?;
        studies.remove(place);
        Ok(json!({}))
    }
}
