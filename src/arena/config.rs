//! A match as its user describes it, in a TOML file or by flags.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::stats::Sprt;
use super::{Error, Format};

/// The version of the file format.
const VERSION: u32 = 1;
const LARGEST_FILE: usize = 1 << 20;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub version: Option<u32>,
    pub out: Option<PathBuf>,
    pub variant: Option<String>,
    pub size: Option<Scalar>,
    pub komi: Option<Scalar>,
    pub rules: Option<String>,
    pub options: BTreeMap<String, Scalar>,
    /// Black's stones. 1 is only the first move, with a komi of a half.
    pub handicap: u16,
    /// Whether the earlier engine always has the first side.
    pub fixed_sides: bool,
    pub anchor: Option<Anchor>,
    /// Whether games are pooled though an engine's files have changed.
    pub allow_changes: bool,
    /// For each meeting of engines.
    pub games: Option<u64>,
    pub format: Format,
    pub concurrency: Option<usize>,
    pub seed: u64,
    pub clock: Option<Scalar>,
    pub lag: Option<f64>,
    pub timeout: Option<f64>,
    pub move_limit: Option<u32>,
    pub openings: Vec<PathBuf>,
    pub opening_moves: Option<usize>,
    pub random_moves: u32,
    pub decide: Option<Decide>,
    pub sprt: Option<Sprt>,
    pub adjudicate: Option<Adjudication>,
    pub judge: Option<EngineConfig>,
    /// Engines, by name, that share a side.
    pub teams: Vec<Vec<String>>,
    /// The text of the files that add games to the catalogue.
    #[serde(skip)]
    pub definitions: String,
    #[serde(rename = "engine")]
    pub engines: Vec<EngineConfig>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EngineConfig {
    /// A command line; `uci:` and a command line; or `random`.
    pub command: String,
    pub name: Option<String>,
    pub dir: Option<PathBuf>,
    #[serde(default)]
    pub env: BTreeMap<String, Scalar>,
    /// Sent once to each new process.
    #[serde(default)]
    pub startup: Vec<String>,
    pub clock: Option<Scalar>,
    pub timeout: Option<f64>,
    /// What follows a UCI engine's `go`, such as `nodes 2000`.
    pub go: Option<String>,
    /// It is told that the game is plain Go.
    #[serde(default)]
    pub plain: bool,
    /// It is not given a seed for each game.
    #[serde(default)]
    pub own_seed: bool,
    /// Flags of the match that are meant for it.
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    pub flags: Vec<String>,
    /// What its relative paths start from.
    #[serde(skip)]
    pub base: PathBuf,
}

/// An entrant whose rating is given, and from which the others' are measured.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Anchor {
    pub name: String,
    pub elo: f64,
}

/// What wins a colour-swapped pair.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Decide {
    /// Each game counts by itself
    Games,
    /// The larger sum of points over both games
    Points,
}

/// A game ends early once both engines see the same side this far ahead.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Adjudication {
    pub margin: f64,
    /// The first move at which they are asked.
    pub after: Option<u32>,
}

/// A value that is used as text, but that people also write bare, as in `size = 9`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Scalar(pub String);

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: serde::Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        fn text(value: toml::Value) -> Option<String> {
            Some(match value {
                toml::Value::String(text) => text,
                toml::Value::Integer(number) => number.to_string(),
                toml::Value::Float(number) => number.to_string(),
                toml::Value::Boolean(truth) => truth.to_string(),
                toml::Value::Array(list) => {
                    list.into_iter().map(text).collect::<Option<Vec<_>>>()?.join(",")
                }
                _ => return None,
            })
        }
        let wrong = || serde::de::Error::custom("expected text, a number or a list");
        text(toml::Value::deserialize(source)?).map(Self).ok_or_else(wrong)
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl Config {
    /// Reads a TOML file, whose relative paths start from its own folder.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let text = crate::files::read_text(path).map_err(|cause| Error::at(path, cause))?;
        if text.len() > LARGEST_FILE {
            return Err(Error::at(path, "a match file may not be larger than 1 MiB"));
        }
        let mut config: Self =
            toml::from_str(&text).map_err(|error| Error::at(path, explain(&error, &text)))?;
        if let Some(version) = config.version.filter(|&version| version != VERSION) {
            return Err(Error::at(path, format!("version {version}; this Yose reads {VERSION}")));
        }
        let base = path.parent().unwrap_or(Path::new(""));
        for relative in config.out.iter_mut().chain(&mut config.openings) {
            *relative = base.join(&*relative);
        }
        for engine in config.engines.iter_mut().chain(&mut config.judge) {
            engine.base = base.to_owned();
        }
        Ok(config)
    }
}

/// The line and cause of a mistake in `text`, with advice where the cause is hard to see.
fn explain(error: &toml::de::Error, text: &str) -> String {
    let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
    let index = before.matches('\n').count();
    let mut cause = error.message().trim().replace("expected f64", "expected a number");
    for name in ["u32", "u64", "usize"] {
        cause = cause.replace(&format!("expected {name}"), "expected a whole number");
    }
    let is_syntax = text.parse::<toml::Table>().is_err();
    let line = text.lines().nth(index).filter(|_| is_syntax).unwrap_or_default();
    let is_lookalike = |letter: char| {
        "“”‘’＝，［］".contains(letter) || letter.is_whitespace() && !letter.is_ascii()
    };
    let advice = match line.chars().find(|&letter| is_lookalike(letter)) {
        Some(letter) => format!("; type U+{:04X} ({letter}) again in ASCII", u32::from(letter)),
        None if line.contains('\\') => r"; a path with \ needs single quotes, as in 'C:\go'".into(),
        None => String::new(),
    };
    format!("line {}: {cause:.600}{advice}", index + 1)
}
