//! The folder of a match: a manifest, and one SGF file for each finished game.
//!
//! A file gets its name only once it is whole, and a game is recorded nowhere else.
//! So however a run ends, each game is either there once or not at all.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Error;
use super::manifest::Manifest;
use super::outcome::Outcome;
use super::score_sheet;
use crate::files::{self, Flush};

const MANIFEST: &str = "match.json";
pub const REPORTS: [&str; 4] = ["summary.json", "summary.csv", "games.csv", "report.html"];
/// A game with less thought than this, in seconds, is quicker to play again than to flush.
const WORTH_FLUSHING: f64 = 0.05;

pub struct Folder {
    path: PathBuf,
    /// The system lets go of it however we end.
    _lock: Option<File>,
}

impl Folder {
    /// A folder that is only read, which is safe even while a match runs there.
    pub fn visit(path: &Path) -> Self {
        Self { path: path.to_owned(), _lock: None }
    }

    /// Makes the folder if need be, and keeps other matches out of it.
    pub fn take(path: &Path) -> Result<Self, Error> {
        let open = || {
            fs::create_dir_all(path)?;
            // Windows locks no file that is open only for appending.
            File::options().read(true).append(true).create(true).open(path.join(".lock"))
        };
        let lock =
            open().map_err(|cause| Error::at(path, format!("cannot write there: {cause}")))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Err(Error::at(path, "in use by another yose match")),
            // Some cluster file systems have no locks.
            Ok(()) | Err(TryLockError::Error(_)) => {
                Ok(Self { path: path.to_owned(), _lock: Some(lock) })
            }
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn manifest(&self) -> Result<Option<Manifest>, Error> {
        let path = self.path.join(MANIFEST);
        let text = match files::read_text(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            text => text.map_err(|cause| Error::at(&path, cause))?,
        };
        let damaged = |cause| Error::at(&path, format!("not the manifest of a match: {cause}"));
        let value: serde_json::Value = serde_json::from_str(&text).map_err(damaged)?;
        if let Some(version) = value["version"].as_u64().filter(|&v| v > Manifest::VERSION.into()) {
            return Err(Error::at(&path, format!("version {version} is from a newer Yose")));
        }
        let mut manifest: Manifest = serde_json::from_value(value).map_err(damaged)?;
        if manifest.version == 1 {
            manifest.settings.hide_environments();
        }
        manifest.schedule().map_err(|cause| Error::at(&path, cause))?;
        Ok(Some(manifest))
    }

    /// The manifest of the games already here, if `wanted` continues their match.
    pub fn continued_by(&self, wanted: &Manifest) -> Result<Option<Manifest>, Error> {
        let refuse = |reason: String| {
            Err(Error::at(&self.path, format!("{reason}; choose another folder with --out")))
        };
        let (manifest, mut last) = (self.manifest()?, None);
        let schedule = wanted.schedule()?;
        let mut is_too_short = false;
        self.each_number(&mut |number| {
            is_too_short |= schedule.fixture(number).is_none();
            last = last.max(Some(number));
        })?;
        match (manifest, last) {
            (Some(found), Some(_)) => match wanted.settings.difference(&found.settings) {
                Some(how) => refuse(format!("holds a match with different settings: {how}")),
                None if found.shard != wanted.shard => refuse(format!(
                    "holds shard {} of this match, not {}",
                    found.shard, wanted.shard
                )),
                None if is_too_short => refuse(format!(
                    "holds a match with different settings: games is {} there and {} here, and may \
                     only be raised",
                    found.games, wanted.games
                )),
                None => Ok(Some(found)),
            },
            (None, Some(_)) => refuse(format!("holds games but no {MANIFEST}")),
            (None, None) => {
                let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
                let mut names = entries.filter_map(|entry| entry.file_name().into_string().ok());
                let is_log = |name: &str| name.starts_with("game-") && name.ends_with(".log");
                match names.find(|name| REPORTS.contains(&&**name) || is_log(name)) {
                    Some(name) => refuse(format!("holds a {name} that is not from a match")),
                    None => Ok(None),
                }
            }
            // With no game played there is nothing to spoil.
            (Some(_), None) => Ok(None),
        }
    }

    fn each_number(&self, visit: &mut dyn FnMut(u64)) -> Result<(), Error> {
        let failed = |cause| Error::at(&self.path, cause);
        for entry in fs::read_dir(&self.path).map_err(failed)? {
            let entry = entry.map_err(failed)?;
            let name = entry.file_name();
            let number = name.to_str().and_then(|name| {
                let number = name.strip_prefix("game-")?.strip_suffix(".sgf")?.parse().ok()?;
                (name == game_file(number)).then_some(number)
            });
            // A power cut leaves a file that was not flushed empty.
            let is_empty = || entry.metadata().is_ok_and(|file| file.len() == 0);
            number.filter(|_| !is_empty()).into_iter().for_each(&mut *visit);
        }
        Ok(())
    }

    /// The numbers of the games that are here, in order.
    pub fn numbers(&self) -> Result<Vec<u64>, Error> {
        let mut numbers = Vec::new();
        self.each_number(&mut |number| numbers.push(number))?;
        numbers.sort_unstable();
        Ok(numbers)
    }

    /// The outcome of a game of `sides` sides that is here, and its file's bytes.
    pub fn game(&self, number: u64, sides: usize) -> Result<(Outcome, Vec<u8>), Error> {
        let path = self.path.join(game_file(number));
        let bytes = files::read(&path).map_err(|cause| Error::at(&path, cause))?;
        let damaged = |cause: &str| {
            Error::at(&path, format!("{cause}; remove the file to have that game played again"))
        };
        let outcome = score_sheet::read_outcome(&bytes).map_err(|cause| damaged(&cause))?;
        if outcome.number != number || outcome.sides.len() != sides {
            return Err(damaged("this is the record of another game"));
        }
        Ok((outcome, bytes))
    }

    /// Saves the match's description, beside what the folder knows of its own reports.
    pub fn save_manifest(&self, manifest: &Manifest) -> Result<(), Error> {
        let old = self.manifest()?;
        // Version 1 does not say whether its reports were edited.
        if old.as_ref().is_some_and(|old| old.version == 1) {
            for path in REPORTS.map(|name| self.path.join(name)).iter().filter(|it| it.is_file()) {
                let ending = path.extension().unwrap_or_default().to_string_lossy();
                let aside = path.with_extension(format!("old.{ending}"));
                let aside = if aside.exists() { files::unused_name(&aside) } else { aside };
                fs::rename(path, aside).map_err(|cause| Error::at(path, cause))?;
            }
        }
        let reports = old.map(|old| old.reports).unwrap_or_default();
        self.write_manifest(&Manifest { version: Manifest::VERSION, reports, ..manifest.clone() })
    }

    fn write_manifest(&self, manifest: &Manifest) -> Result<(), Error> {
        self.save(MANIFEST, &mut |file| {
            serde_json::to_writer_pretty(&mut *file, manifest)?;
            writeln!(file)
        })
    }

    /// The names under which the [`REPORTS`] destroy no edit: their own, as a rule.
    pub fn report_names(&self) -> Result<[String; 4], Error> {
        let written = self.manifest()?.map(|manifest| manifest.reports).unwrap_or_default();
        let is_free = |name: &String| {
            let path = self.path.join(name);
            !fs::metadata(&path).is_ok_and(|file| file.len() > 0)
                || files::fingerprint_file(&path).is_ok_and(|now| written.get(name) == Some(&now))
        };
        Ok(REPORTS.map(|own| {
            let others = files::other_names(own.as_ref()).map(|name| name.display().to_string());
            [own.to_owned()].into_iter().chain(others).find(is_free).expect("a name is free")
        }))
    }

    /// Notes that these reports are as we wrote them.
    pub fn vouch_for(&self, names: &[String]) -> Result<(), Error> {
        let Some(mut manifest) = self.manifest()? else { return Ok(()) };
        let fingerprint = |name: &String| files::fingerprint_file(&self.path.join(name)).ok();
        manifest.reports.extend(names.iter().filter_map(|it| Some((it.clone(), fingerprint(it)?))));
        self.write_manifest(&manifest)
    }

    pub fn save_bytes(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.save(name, &mut |file| file.write_all(bytes))
    }

    pub fn save_game(&self, outcome: &Outcome, sgf: &[u8]) -> Result<(), Error> {
        let seconds: f64 = outcome.sides.iter().map(|side| side.seconds).sum();
        let flush = if seconds >= WORTH_FLUSHING { Flush::Now } else { Flush::Later };
        self.replace(&game_file(outcome.number), flush, &mut |file| file.write_all(sgf))
    }

    /// Writes a file whole, or leaves what was there.
    pub fn save(
        &self,
        name: &str,
        write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        self.replace(name, Flush::Now, write)
    }

    fn replace(
        &self,
        name: &str,
        flush: Flush,
        write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        let path = self.path.join(name);
        files::replace_with(&path, flush, write)
            .map_err(|cause| Error::at(&path, format!("cannot be written: {cause}")))
    }

    /// Keeps a game's log, or with none drops that of an earlier playing.
    pub fn save_log(&self, number: u64, log: &[u8]) -> Result<(), Error> {
        if log.is_empty() {
            let _ = fs::remove_file(self.path.join(log_file(number)));
            return Ok(());
        }
        self.save_bytes(&log_file(number), log)
    }

    /// Makes sure of the names of the files saved so far.
    pub fn sync(&self) {
        crate::os::sync_folder(&self.path);
    }
}

pub fn game_file(number: u64) -> String {
    format!("game-{number:05}.sgf")
}

/// Where the last lines of an engine that forfeited are kept.
pub fn log_file(number: u64) -> String {
    format!("game-{number:05}.log")
}
