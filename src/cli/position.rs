//! What `yose endgame` and `yose life` share: the flags that name a position, and the saved page.

use std::path::{Path, PathBuf};

use super::Failure;
use crate::board::Colour;
use crate::engine::record::position::Loaded;
use crate::files::{self, Kind};

#[derive(clap::Args)]
pub struct Source {
    /// An SGF file or a diagram (rows of X, O and dots); - is standard input
    pub file: PathBuf,
    /// The position before this move of the record [default: the last; for `life`, a problem's first]
    #[arg(long = "move", value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    before_move: Option<u32>,
    /// Who is to move [default: as in the record; Black in a diagram]
    #[arg(long, value_name = "B|W", value_parser = |text: &str| Colour::parse(text).ok_or("expected B or W"))]
    pub to_move: Option<Colour>,
}

impl Source {
    pub fn before_move(&self) -> Option<usize> {
        self.before_move.map(|number| number as usize)
    }

    pub fn failure(&self, cause: impl std::fmt::Display) -> Failure {
        Failure::in_file(&self.file, cause)
    }

    /// Refuses a move that the record lacks, and tells how the file was read.
    pub fn accept(&self, loaded: &Loaded) -> Result<(), Failure> {
        let moves = loaded.record.tries().count();
        if let Some(number) = self.before_move().filter(|&number| number > moves + 1) {
            return Err(self.failure(format!("there is no move {number}: the record has {moves}")));
        }
        loaded.notes.iter().for_each(|text| super::note(self.file.display(), text));
        Ok(())
    }

    /// Of a page about this position.
    pub fn title(&self, subject: &str) -> String {
        let name = self.file.file_name().filter(|name| *name != "-");
        name.map_or(subject.into(), |name| format!("{subject}: {}", name.to_string_lossy()))
    }
}

/// Finds what would stop [`save_page`] before the work is done.
pub fn check_page(page: &Path) -> Result<(), Failure> {
    files::check_save(page, Kind::Markup).map_err(|cause| Failure::in_file(page, cause))
}

pub fn save_page(page: &Path, html: &str) -> Result<(), Failure> {
    files::save(page, Kind::Markup, &files::seal_markup(html))
        .map_err(|cause| Failure::in_file(page, cause))
}
