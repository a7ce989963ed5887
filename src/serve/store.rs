//! The folder of games: one JSON file for each, replaced whole after every change.

use std::error::Error;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::json_folder::{names, read_format};
use super::table::{Facts, Phase, Table};
use crate::engine::catalogue::{BadVariant, Variant};
use crate::engine::record::{self, Record};
use crate::{files, os, sgf};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Saved {
    format: u32,
    sgf: String,
    /// So that the server can start without replaying its finished games.
    #[serde(default)]
    pub is_over: bool,
    #[serde(flatten)]
    pub facts: Facts,
}

impl Saved {
    pub fn table(self) -> Result<Table, Box<dyn Error>> {
        let tree = sgf::read_first(self.sgf.as_bytes())?;
        let record =
            Record::from_sgf(&tree, &Variant::default(), None).map_err(|cause| match cause {
                record::Error::Variant(
                    BadVariant::Unknown { name, .. } | BadVariant::Lost { name, .. },
                ) => {
                    format!(
                        "it needs the definition of {name}; start the server with --variant-file"
                    )
                }
                cause => cause.to_string(),
            })?;
        Ok(Table::new(record, self.facts).map_err(|problem| problem.text)?)
    }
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

    pub fn names(&self) -> io::Result<Vec<String>> {
        names(&self.folder)
    }

    pub fn read(&self, name: &str) -> Result<Saved, Box<dyn Error>> {
        read_format(&self.path(name), FORMAT)
    }

    pub fn save(&self, name: &str, table: &Table) -> io::Result<()> {
        let sgf = table.engine.record().to_sgf().map_err(io::Error::other)?.to_string();
        let is_over = table.phase() == Phase::Over;
        let saved = Saved { format: FORMAT, sgf, is_over, facts: table.facts.clone() };
        files::replace(&self.path(name), serde_json::to_vec(&saved)?)
    }

    pub fn remove(&self, name: &str) {
        // A file that stays only brings its game back after a restart.
        let _ = fs::remove_file(self.path(name));
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.json"))
    }
}
