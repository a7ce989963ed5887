//! The text that defines a game. `docs/game-definitions.md` describes the format.
//!
//! Reading one only splits it into statements and takes its heading, which is all that a list of
//! games needs. The statements are compiled when the game is first played.

mod board;
mod compile;
mod gait;
mod rulebook;
mod text;
mod words;

pub use rulebook::Diagram;

use super::code::CODES;
use super::rules::{Code, Rules};
use crate::game::{BadOption, Options, Setting};
use std::sync::{Arc, OnceLock};
use text::Statement;

/// A mistake in a definition.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct BadDefinition {
    pub line: usize,
    pub cause: String,
}

#[derive(Debug, Default)]
pub struct Definition {
    pub name: String,
    pub aliases: Vec<String>,
    /// `A` where sources give the rules, `B` for a reconstruction.
    pub class: Option<char>,
    pub about: String,
    /// What was chosen where the sources are silent.
    pub notes: Vec<String>,
    /// The line that gives the name.
    pub name_line: usize,
    code: Option<&'static dyn Code>,
    statements: Vec<Statement>,
    compiled: OnceLock<Arc<Rules>>,
}

impl Definition {
    /// The version of the format.
    pub const FORMAT: u32 = 1;
    pub const MAX_BYTES: usize = 64 << 10;

    /// Reads a user's definition, and checks it in full.
    pub fn parse(text: &str) -> Result<Self, BadDefinition> {
        let definition = text::read(text)?;
        let rules = Arc::new(compile::compile(&definition)?);
        Ok(Self { compiled: rules.into(), ..definition })
    }

    /// Reads a definition that is known to be right.
    pub(super) fn trusted(text: &str) -> Self {
        text::read(text).expect("a built-in definition reads")
    }

    pub fn settings(&self) -> &'static [Setting] {
        self.code.map_or(&[], Code::settings)
    }

    /// Whether the game has neither secrets nor dice.
    pub fn is_open(&self) -> bool {
        self.code.is_none_or(|code| !code.has_secrets() && !code.has_dice())
    }

    /// The rules under `options`, which must be made from [`settings`](Self::settings).
    pub fn rules(&self, options: &Options) -> Result<Arc<Rules>, BadOption> {
        let compile = || Arc::new(compile::compile(self).expect("a built-in definition compiles"));
        let mut rules = self.compiled.get_or_init(compile).clone();
        let changed = |setting: &Setting| options.text(setting.name) != setting.default;
        if let Some(code) = self.code.filter(|code| code.settings().iter().any(changed)) {
            code.configure(Arc::make_mut(&mut rules), options)?;
        }
        Ok(rules)
    }
}
