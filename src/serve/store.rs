//! The folder of games: one JSON file for each, replaced whole after every change.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::table::{Facts, Table};
use crate::engine::catalogue::Variant;
use crate::engine::record::Record;
use crate::{os, sgf, text};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Saved {
    format: u32,
    sgf: String,
    #[serde(flatten)]
    facts: Facts,
}

pub struct Store {
    folder: PathBuf,
    /// Held for the life of the server, so that no other writes the same games.
    _lock: File,
}

impl Store {
    pub fn open(folder: &Path) -> io::Result<Self> {
        os::create_private_folder(folder)?;
        let lock =
            File::options().create(true).append(true).read(true).open(folder.join("lock"))?;
        if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(io::Error::other("another server keeps its games here; use --store"));
        }
        Ok(Self { folder: folder.to_owned(), _lock: lock })
    }

    /// Every game, under its name. A file that gives none is left as it is.
    pub fn tables(&self, warn: fn(&str)) -> io::Result<Vec<(String, Table)>> {
        let mut tables = Vec::new();
        for entry in fs::read_dir(&self.folder)? {
            let path = entry?.path();
            let name = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".json"));
            let Some(name) = name else { continue };
            match read(&path) {
                Ok(table) => tables.push((name.to_owned(), table)),
                Err(cause) => warn(&format!("{} is left out: {cause}", path.display())),
            }
        }
        Ok(tables)
    }

    pub fn save(&self, name: &str, table: &Table) -> io::Result<()> {
        let sgf = table.engine.record().to_sgf().map_err(io::Error::other)?.to_string();
        let saved = Saved { format: FORMAT, sgf, facts: table.facts.clone() };
        let draft = self.folder.join(format!("{name}.draft"));
        fs::write(&draft, serde_json::to_vec(&saved)?)?;
        fs::rename(draft, self.path(name))
    }

    pub fn remove(&self, name: &str) {
        // A file that stays only brings its game back after a restart.
        let _ = fs::remove_file(self.path(name));
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.json"))
    }
}

fn read(path: &Path) -> Result<Table, Box<dyn std::error::Error>> {
    let json: serde_json::Value = serde_json::from_str(&text::read(path)?)?;
    if json["format"] != FORMAT {
        let format = text::excerpt(&json["format"].to_string());
        return Err(format!("it has format {format}, and this Yose reads format {FORMAT}").into());
    }
    let Saved { sgf, facts, .. } = serde_json::from_value(json)?;
    let record = Record::from_sgf(&sgf::read_first(sgf.as_bytes())?, &Variant::default(), None)?;
    Ok(Table::new(record, facts).map_err(|problem| problem.text)?)
}
