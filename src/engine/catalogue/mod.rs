//! Every game that Yose plays. Names, options, defaults and descriptions stand here and nowhere else:
//! those of the Go family in a table, and those of the board games in their definitions.

mod go;
mod go_rulebook;

pub use go_rulebook::GoDiagram;

use crate::game::{BadOption, Game, Options, Setting};
use crate::tabletop::{self, BadDefinition, Definition, Tabletop};
use crate::text::excerpt;
use std::sync::{LazyLock, PoisonError, RwLock};

/// One game of the catalogue.
#[derive(Debug)]
pub struct CatalogueRow {
    pub name: &'static str,
    /// The name for a heading; empty where `name` will do.
    pub title: &'static str,
    pub description: &'static str,
    pub settings: &'static [Setting],
    start: Start,
}

#[derive(Clone, Copy, Debug)]
enum Start {
    Code(fn(&Options) -> Result<Box<dyn Game>, BadOption>),
    Defined(&'static Definition),
}

/// The games that users have defined, the latest last.
static ADDED: RwLock<Vec<&'static CatalogueRow>> = RwLock::new(Vec::new());

impl CatalogueRow {
    fn defined_by(definition: &'static Definition) -> Self {
        let Definition { name, about, .. } = definition;
        let description = if about.is_empty() { name } else { about };
        Self {
            name,
            title: "",
            description,
            settings: definition.settings(),
            start: Start::Defined(definition),
        }
    }

    /// The definition of a board game.
    pub fn definition(&self) -> Option<&'static Definition> {
        match self.start {
            Start::Code(_) => None,
            Start::Defined(definition) => Some(definition),
        }
    }

    /// Its other names, the Chinese ones first.
    pub fn aliases(&self) -> &'static [String] {
        self.definition().map_or(&[], |definition| &definition.aliases)
    }

    fn answers_to(&self, name: &str) -> bool {
        let mut names = self.aliases().iter().map(String::as_str).chain([self.name]);
        names.any(|own| own.eq_ignore_ascii_case(name))
    }
}

/// Every game: the Go family, the board games, and those that users have [added](add).
pub fn entries() -> Vec<&'static CatalogueRow> {
    static BOARD_GAMES: LazyLock<Vec<CatalogueRow>> =
        LazyLock::new(|| tabletop::built_in().iter().map(CatalogueRow::defined_by).collect());
    let mut entries: Vec<_> = go::GAMES.iter().chain(&*BOARD_GAMES).collect();
    for &added in ADDED.read().unwrap_or_else(PoisonError::into_inner).iter() {
        entries.retain(|entry| !entry.name.eq_ignore_ascii_case(added.name));
        entries.push(added);
    }
    entries
}

/// Adds the game that `text` defines, for the life of the process. It replaces a board game of the
/// same name.
pub fn add(text: &str) -> Result<&'static CatalogueRow, BadDefinition> {
    let definition = Definition::parse(text)?;
    let line = definition.name_line;
    let entry = CatalogueRow::defined_by(Box::leak(Box::new(definition)));
    if let Some(taken) = go::GAMES.iter().find(|taken| entry.answers_to(taken.name)) {
        return Err(BadDefinition { line, cause: format!("{} is a game of Go", taken.name) });
    }
    let entry = Box::leak(Box::new(entry));
    ADDED.write().unwrap_or_else(PoisonError::into_inner).push(entry);
    Ok(entry)
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadVariant {
    #[error("unknown variant {name:?}; the variants are {valid}")]
    Unknown { name: String, valid: String },
    #[error("{name} is not offered, for its rules are lost. Missing: {missing}")]
    Lost { name: String, missing: &'static str },
}

/// A game of the catalogue with its options chosen.
#[derive(Clone, Debug)]
pub struct Variant {
    pub entry: &'static CatalogueRow,
    pub options: Options,
}

impl Variant {
    /// The game with this name or alias, with every option at its default.
    pub fn named(name: &str) -> Result<Self, BadVariant> {
        let is_named = |entry: &&CatalogueRow| entry.answers_to(name);
        // Starting Go reads no definition.
        let entry =
            go::GAMES.iter().find(is_named).or_else(|| entries().into_iter().rfind(is_named));
        entry.map(Self::of).ok_or_else(|| {
            let is_lost = |lost: &&tabletop::Lost| {
                lost.name.eq_ignore_ascii_case(name) || lost.aliases().any(|alias| alias == name)
            };
            let names: Vec<_> = entries().iter().map(|entry| entry.name).collect();
            match tabletop::LOST.iter().find(is_lost) {
                Some(lost) => BadVariant::Lost { name: excerpt(name), missing: lost.missing },
                None => BadVariant::Unknown { name: excerpt(name), valid: names.join(", ") },
            }
        })
    }

    pub fn of(entry: &'static CatalogueRow) -> Self {
        Self { entry, options: Options::new(entry.settings) }
    }

    /// A new game, unless an option has a bad value.
    pub fn start(&self) -> Result<Box<dyn Game>, BadOption> {
        match self.entry.start {
            Start::Code(start) => start(&self.options),
            Start::Defined(game) => Ok(Box::new(Tabletop::new(game.rules(&self.options)?))),
        }
    }
}

impl Default for Variant {
    fn default() -> Self {
        Self::of(&go::GAMES[0])
    }
}
