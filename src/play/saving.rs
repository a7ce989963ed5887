//! Keeping the game in a file, as it goes.

use std::io;
use std::path::{Path, PathBuf};

use super::Sitting;
use crate::engine::record::Record;
use crate::files;
use crate::game::Seat;

/// The file that `--save` names.
pub struct Autosave {
    path: PathBuf,
    /// Whether an earlier game in the file stays, as it does until a person moves in the new one.
    spares: bool,
    /// Whether the people know that the last write failed.
    has_failed: bool,
}

impl Autosave {
    pub fn new(path: PathBuf, start: &Record) -> Self {
        let is_taken = path.metadata().is_ok_and(|file| file.len() > 0);
        Self { path, spares: is_taken && start.tries().next().is_none(), has_failed: false }
    }
}

impl Sitting<'_> {
    pub(super) fn save(&self, path: &Path) -> io::Result<()> {
        let mut record = self.engine.record().clone();
        record.result = self.result.clone().or(record.result);
        record.save(path).map_err(|cause| {
            io::Error::new(cause.kind(), format!("cannot write {}: {cause}", path.display()))
        })
    }

    /// Saves the game. A failure is told once, and ends no game.
    pub(super) fn autosave(&mut self) -> io::Result<()> {
        let outcome = self.try_autosave();
        let Some(autosave) = &mut self.autosave else { return Ok(()) };
        match (std::mem::replace(&mut autosave.has_failed, outcome.is_err()), outcome) {
            (false, Err(cause)) => self.say(format!("{cause}. Type save FILE to try elsewhere.")),
            _ => Ok(()),
        }
    }

    pub(super) fn try_autosave(&mut self) -> io::Result<()> {
        let Some(Autosave { path, spares, .. }) = &mut self.autosave else { return Ok(()) };
        let is_begun = |seat: Seat| self.people.is_empty() || self.people.contains(seat);
        *spares &= !self.engine.record().tries().any(|tried| is_begun(tried.seat));
        if *spares {
            return Ok(());
        }
        let path = path.clone();
        match self.save(&path) {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {
                let other = files::unused_name(&path);
                self.save(&other)?;
                let (old, new) = (path.display(), other.display());
                self.say(format!("{old} was changed, and is kept. The game goes to {new}."))?;
                self.autosave = Some(Autosave { path: other, spares: false, has_failed: false });
                Ok(())
            }
            outcome => outcome,
        }
    }
}
