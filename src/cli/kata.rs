//! The flags and config files that GUIs pass to KataGo, so that Yose can stand in its place.

use std::ffi::OsString;
use std::path::PathBuf;

use super::{Failure, Shared};
use crate::engine::settings::{Parameter, Settings};
use crate::text;

/// KataGo's flags, which have one dash.
const FLAGS: [&str; 6] = [
    "-model",
    "-human-model",
    "-config",
    "-override-config",
    "-analysis-threads",
    "-quit-without-waiting",
];

#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "KataGo's options, also with one dash")]
#[group(id = "kata")]
pub struct Args {
    /// As --net; an empty file stands for the built-in net
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// Taken and not used: Yose does not imitate human ranks
    #[arg(long, value_name = "FILE")]
    human_model: Option<PathBuf>,
    /// Lines of KEY = VALUE; keys that Yose lacks are skipped, and flags win
    #[arg(long, value_name = "FILE")]
    config: Vec<PathBuf>,
    /// More such settings
    #[arg(long, value_name = "KEY=VALUE,...")]
    override_config: Vec<String>,
    /// Taken and not used: all threads search one position at a time
    #[arg(long, value_name = "N")]
    analysis_threads: Option<u32>,
    /// In `yose analysis`, drop the unfinished queries at the end of the input
    #[arg(long)]
    pub quit_without_waiting: bool,
}

/// A word of the command line, with KataGo's flags given their second dash.
pub fn respell(word: OsString) -> OsString {
    match word.to_str() {
        Some(flag) if FLAGS.contains(&flag) => format!("-{flag}").into(),
        _ => word,
    }
}

/// What KataGo's flags ask for.
pub struct Config {
    model: Option<String>,
    /// Each key with its value and where that stands. The last one counts.
    entries: Vec<(String, String, String)>,
}

impl Config {
    pub fn read(args: &Args) -> Result<Self, Failure> {
        let mut entries = Vec::new();
        let mut add = |entry: &str, place: String| {
            if let Some((key, value)) = entry.split_once('=') {
                let value = value.trim().trim_matches('"');
                entries.push((key.trim().to_owned(), value.to_owned(), place));
            }
        };
        for path in &args.config {
            let text = text::read(path).map_err(|cause| Failure::in_file(path, cause))?;
            for (number, line) in (1..).zip(text.lines()) {
                let entry = line.split('#').next().unwrap_or_default();
                add(entry, format!("{}, line {number}", path.display()));
            }
        }
        for entry in args.override_config.iter().flat_map(|list| list.split(',')) {
            add(entry, "-override-config".into());
        }
        // Some GUIs start no engine unless the model's file exists.
        let is_empty = |path: &&PathBuf| path.metadata().is_ok_and(|file| file.len() == 0);
        let model = args.model.as_ref().filter(|path| !is_empty(path));
        Ok(Self { model: model.map(|path| path.to_string_lossy().into_owned()), entries })
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.entries.iter().rfind(|entry| entry.0 == key).map(|entry| entry.1.as_str())
    }

    /// Fills in the shared flags that were not given.
    pub fn supply(&self, shared: &mut Shared) {
        shared.net = shared.net.take().or(self.model.clone());
        shared.usual_rules = self.get("rules").map(str::to_owned);
    }

    pub fn settings(&self) -> Result<Settings, Failure> {
        let mut settings = Settings::default();
        let cores = settings.resources.threads;
        for (key, value, place) in &self.entries {
            if let Some(parameter) = Parameter::named(key) {
                let set = (parameter.set)(&mut settings, value);
                set.map_err(|cause| Failure::job(format!("{place}: {key}: {cause}")))?;
            }
        }
        // Configs made for a graphics card ask for many more threads than there are cores.
        settings.resources.threads = settings.resources.threads.min(cores);
        Ok(settings)
    }
}
