//! The files that the arguments name, in an order that is the same on every machine.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub struct Input {
    pub path: PathBuf,
    /// Its place within the folder that was named, or its own name, without `.sgf`.
    pub stem: PathBuf,
    /// Whether an earlier input has that stem.
    pub is_namesake: bool,
    /// Why a folder gives no files.
    pub fault: Option<String>,
}

/// Each file once. Folders are searched at any depth, but not through links.
pub fn list(arguments: &[PathBuf]) -> Vec<Input> {
    let mut found = Vec::new();
    for path in arguments {
        let before = found.len();
        if !path.is_dir() {
            let name = path.file_name().filter(|name| *name != "-").unwrap_or("game".as_ref());
            found.push((path.clone(), name.into(), None));
            continue;
        }
        search(path, Path::new(""), &mut found);
        if found.len() == before {
            found.push((
                path.clone(),
                PathBuf::new(),
                Some("the folder holds no .sgf file".into()),
            ));
        }
    }
    let (mut files, mut stems) = (HashSet::new(), HashSet::new());
    found.retain(|(path, ..)| files.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
    let input = |(path, name, fault): Found| {
        let stem = if is_sgf(&name) { name.with_extension("") } else { name };
        // Some file systems ignore case.
        let is_namesake = !stems.insert(stem.to_string_lossy().to_lowercase());
        Input { path, stem, is_namesake, fault }
    };
    found.into_iter().map(input).collect()
}

type Found = (PathBuf, PathBuf, Option<String>);

fn search(folder: &Path, within: &Path, found: &mut Vec<Found>) {
    let mut entries = match fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
        Ok(entries) => entries,
        Err(cause) => return found.push((folder.into(), within.into(), Some(cause.to_string()))),
    };
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let (path, name) = (entry.path(), entry.file_name());
        // macOS leaves a hidden `._name.sgf` beside each file that it copies.
        let text = name.to_string_lossy();
        if text.starts_with('.') || text.ends_with(".review.sgf") {
            continue;
        }
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            search(&path, &within.join(name), found);
        } else if is_sgf(&path) {
            found.push((path, within.join(name), None));
        }
    }
}

fn is_sgf(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("sgf"))
}
