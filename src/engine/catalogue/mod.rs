//! Every game that Yose plays. Names, options, defaults and descriptions stand here and nowhere else.

mod go;

use crate::game::{BadOption, Game, Options, Setting};

/// One game of the catalogue.
#[derive(Debug)]
pub struct Entry {
    pub name: &'static str,
    pub description: &'static str,
    pub settings: &'static [Setting],
    start: fn(&Options) -> Result<Box<dyn Game>, BadOption>,
}

pub use go::GAMES;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown variant {name:?}; the variants are {valid}")]
pub struct BadVariant {
    name: String,
    valid: String,
}

/// A game of the catalogue with its options chosen.
#[derive(Clone, Debug)]
pub struct Variant {
    pub entry: &'static Entry,
    pub options: Options,
}

impl Variant {
    /// The named game, with every option at its default.
    pub fn named(name: &str) -> Result<Self, BadVariant> {
        let entry = GAMES.iter().find(|entry| entry.name.eq_ignore_ascii_case(name));
        entry.map(Self::of).ok_or_else(|| {
            let names: Vec<_> = GAMES.iter().map(|entry| entry.name).collect();
            BadVariant { name: name.chars().take(40).collect(), valid: names.join(", ") }
        })
    }

    pub fn of(entry: &'static Entry) -> Self {
        Self { entry, options: Options::new(entry.settings) }
    }

    /// A new game, unless an option has a bad value.
    pub fn start(&self) -> Result<Box<dyn Game>, BadOption> {
        (self.entry.start)(&self.options)
    }
}

impl Default for Variant {
    fn default() -> Self {
        Self::of(&GAMES[0])
    }
}
