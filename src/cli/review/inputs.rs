//! The files that the arguments name, in an order that is the same on every machine.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::engine::record::documents::{self, NO_RECORD};

pub struct Input {
    pub path: PathBuf,
    /// Its place within the folder that was named, or its own name, without its ending.
    pub stem: PathBuf,
    /// Why a folder gives no files.
    pub fault: Option<String>,
}

/// Why something in a folder or a zip is not reviewed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    NotARecord,
    Hidden,
    Link,
    Review,
}

impl Reason {
    pub fn text(self) -> &'static str {
        match self {
            Self::NotARecord => "not named as a record",
            Self::Hidden => "hidden",
            Self::Link => "a link to a folder, or no regular file",
            Self::Review => "a review",
        }
    }
}

#[derive(Default)]
pub struct Listing {
    pub inputs: Vec<Input>,
    pub passed_over: Vec<(Reason, String)>,
}

impl Listing {
    /// Each file once. Folders are searched at any depth, but not through links.
    pub fn of(arguments: &[PathBuf]) -> Self {
        let mut listing = Self::default();
        for path in arguments {
            let before = listing.inputs.len();
            if path.is_dir() {
                listing.search(path, Path::new(""));
            } else {
                let name = path.file_name().filter(|name| *name != "-").unwrap_or("game".as_ref());
                listing.add(path, name.as_ref(), None);
            }
            if listing.inputs.len() == before {
                listing.add(path, Path::new(""), Some(format!("the folder holds {NO_RECORD}")));
            }
        }
        let mut files = HashSet::new();
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
        listing.inputs.retain(|input| files.insert(real(&input.path)));
        listing.passed_over.retain(|(_, path)| !files.contains(&real(path.as_ref())));
        listing
    }

    fn add(&mut self, path: &Path, place: &Path, fault: Option<String>) {
        let name = place.file_name().unwrap_or_default().to_string_lossy();
        let stem = documents::games_stem(&name).filter(|stem| !stem.trim_matches('.').is_empty());
        let stem = stem.map_or(place.into(), |stem| place.with_file_name(stem));
        self.inputs.push(Input { path: path.into(), stem, fault });
    }

    fn search(&mut self, folder: &Path, within: &Path) {
        let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let mut entries = match entries {
            Ok(entries) => entries,
            Err(cause) => return self.add(folder, within, Some(cause.to_string())),
        };
        entries.sort_by_key(fs::DirEntry::file_name);
        for entry in entries {
            let (path, place) = (entry.path(), within.join(entry.file_name()));
            let name = entry.file_name().to_string_lossy().into_owned();
            let reason = if documents::is_hidden(&name) {
                Reason::Hidden
            } else if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                self.search(&path, &place);
                continue;
            } else if path.metadata().is_ok_and(|file| !file.is_file()) {
                Reason::Link
            } else if name.rsplit_once('.').is_some_and(|(stem, _)| stem.ends_with(".review")) {
                Reason::Review
            } else if documents::holds_games(&path) {
                self.add(&path, &place, None);
                continue;
            } else {
                Reason::NotARecord
            };
            self.passed_over.push((reason, path.to_string_lossy().into()));
        }
    }
}

/// Where a zip's member belongs under the zip's own stem. Its name cannot lead out of there.
pub fn member_stem(member: &str) -> PathBuf {
    let stem = documents::record_stem(member).unwrap_or(member);
    let is_unsafe = |letter: char| letter.is_control() || r#"<>:"|?*"#.contains(letter);
    let parts = stem.split('/').filter(|part| !part.trim_matches(['.', ' ']).is_empty());
    parts.map(|part| format!("{:.60}", part.replace(is_unsafe, "_"))).collect()
}
