//! The flags and config files that GUIs pass to KataGo, so that Yose can stand in its place.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Failure, Shared};
use crate::engine::Engine;
use crate::engine::player::Resources;
use crate::engine::settings::{Parameter, Settings, flag};
use crate::go::Spelling;
use crate::net::Net;
use crate::text::excerpt;

/// KataGo's flags, which have one dash.
const FLAGS: [&str; 7] = [
    "-model",
    "-human-model",
    "-config",
    "-override-config",
    "-override-version",
    "-analysis-threads",
    "-quit-without-waiting",
];

/// The keys that spell out rules one by one, and the fields of `kata-get-rules` that they set.
const RULE_KEYS: [(&str, &str); 7] = [
    ("koRule", "ko"),
    ("scoringRule", "scoring"),
    ("taxRule", "tax"),
    ("multiStoneSuicideLegal", "suicide"),
    ("hasButton", "hasButton"),
    ("whiteHandicapBonus", "whiteHandicapBonus"),
    ("friendlyPassOk", "friendlyPassOk"),
];

/// How many files may include one another in a chain.
const DEEPEST_INCLUDE: usize = 8;

#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "KataGo's options, also with one dash")]
#[group(id = "kata")]
pub struct Args {
    /// As --net; an empty file stands for the built-in net
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// A net that imitates people; the setting humanSLProfile, such as rank_5k, says whom
    #[arg(long, value_name = "FILE")]
    human_model: Option<PathBuf>,
    /// Lines of KEY = VALUE; keys that Yose lacks are skipped, and flags win
    #[arg(long, value_name = "FILE")]
    config: Vec<PathBuf>,
    /// More such settings
    #[arg(long, value_name = "KEY=VALUE,...")]
    override_config: Vec<String>,
    /// The version to tell clients
    #[arg(long, value_name = "TEXT")]
    override_version: Option<String>,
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

/// One `KEY = VALUE`, and where it stands.
struct ConfigLine {
    key: String,
    value: String,
    place: String,
}

impl ConfigLine {
    fn parse(text: &str, place: String) -> Result<Self, Failure> {
        let Some((key, value)) = text.split_once('=') else {
            let text = excerpt(text);
            return Err(Failure::job(format!("{place}: expected KEY = VALUE, not {text:?}")));
        };
        Ok(Self { key: key.trim().to_owned(), value: unquoted(value).to_owned(), place })
    }

    fn is(&self, key: &str) -> bool {
        self.key.eq_ignore_ascii_case(key)
    }

    fn fault(&self, cause: impl std::fmt::Display) -> Failure {
        Failure::job(format!("{}: {}: {cause}", self.place, self.key))
    }
}

fn unquoted(text: &str) -> &str {
    text.trim().trim_matches(['"', '\''])
}

/// Adds the entries of a file, and of those that it includes.
fn read_file(path: &Path, depth: usize, entries: &mut Vec<ConfigLine>) -> Result<(), Failure> {
    let text = crate::files::read_text(path).map_err(|cause| Failure::in_file(path, cause))?;
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.split('#').next().unwrap_or_default().trim();
        let place = format!("{}, line {number}", path.display());
        match line.strip_prefix("@include") {
            Some(_) if depth == DEEPEST_INCLUDE => {
                let cause = format!("includes go deeper than the limit of {DEEPEST_INCLUDE} files");
                return Err(Failure::job(format!("{place}: {cause}")));
            }
            Some(name) => {
                let name = unquoted(name.trim_start().trim_start_matches('='));
                read_file(&path.parent().unwrap_or(path).join(name), depth + 1, entries)?;
            }
            None if line.is_empty() => {}
            None => entries.push(ConfigLine::parse(line, place)?),
        }
    }
    Ok(())
}

/// What KataGo's flags ask for.
pub struct Config {
    model: Option<String>,
    human_model: Option<PathBuf>,
    /// Of those with one key, the last counts.
    entries: Vec<ConfigLine>,
}

impl Config {
    pub fn read(args: &Args) -> Result<Self, Failure> {
        let mut entries = Vec::new();
        for path in &args.config {
            read_file(path, 1, &mut entries)?;
        }
        let overrides = args.override_config.iter().flat_map(|list| list.split(','));
        for entry in overrides.filter(|entry| !entry.trim().is_empty()) {
            let entry = ConfigLine::parse(entry, "-override-config".into())?;
            // With no value it takes the key back.
            entries.retain(|earlier| !earlier.is(&entry.key));
            entries.extend(Some(entry).filter(|entry| !entry.value.is_empty()));
        }
        if let Some(version) = &args.override_version {
            entries.push(ConfigLine::parse(
                &format!("version={version}"),
                "-override-version".into(),
            )?);
        }
        // Some GUIs start no engine unless the model's file exists.
        let is_empty = |path: &&PathBuf| path.metadata().is_ok_and(|file| file.len() == 0);
        let model = args.model.as_ref().filter(|path| !is_empty(path));
        let model = model.map(|path| path.to_string_lossy().into_owned());
        let human_model = args.human_model.as_ref().filter(|path| !is_empty(path)).cloned();
        Ok(Self { model, human_model, entries })
    }

    fn entry(&self, key: &str) -> Option<&ConfigLine> {
        self.entries.iter().rfind(|entry| entry.is(key))
    }

    /// An engine with these settings, and with any human net and profile.
    pub fn engine(&self, shared: &Shared, mut settings: Settings) -> Result<Engine, Failure> {
        let variant = shared.variant()?;
        if let Some(path) = &self.human_model {
            let net = Net::open(path, shared.kernels());
            let net = net.map_err(|cause| Failure::in_file(path, cause))?;
            if let Ok(size) = variant.options.get("size") {
                net.prepare(size);
            }
            // As with the other net, the search keeps a quarter of the memory at least.
            let memory = &mut settings.resources.memory_mb;
            let least = (*memory / 4).max(Resources::LEAST_MEMORY_MB);
            *memory = memory.saturating_sub(net.bytes() >> 20).max(least);
            settings.human.net = Some(Arc::new(net));
        }
        // KataGo starts all the same.
        for cause in settings.check_profile().err().into_iter().chain(settings.advantage_notice()) {
            let _ = writeln!(io::stderr(), "note: {cause}");
        }
        let mut engine = Engine::new(variant, settings)?;
        engine.follow_profile();
        Ok(engine)
    }

    /// Whether a setting that is true by default still is.
    pub fn is_on(&self, key: &str) -> Result<bool, Failure> {
        self.entry(key).map_or(Ok(true), |entry| flag(&entry.value).map_err(|bad| entry.fault(bad)))
    }

    /// Fills in the shared flags that were not given.
    pub fn supply(&self, shared: &mut Shared) -> Result<(), Failure> {
        shared.net = shared.net.take().or(self.model.clone());
        shared.usual_rules = self.rules()?.map(Spelling::word);
        Ok(())
    }

    /// The rules, whether they are named, spelt out, or named and then amended.
    fn rules(&self) -> Result<Option<Spelling>, Failure> {
        let (mut named, mut fields, mut found) = (None, Vec::new(), None);
        for entry in &self.entries {
            let key = RULE_KEYS.iter().find(|keys| entry.is(keys.0));
            let field = key.map(|keys| (keys.1, entry.value.as_str()));
            // The older key gives a point for each stone, or none.
            let older = ("whiteHandicapBonus", if entry.value == "1" { "N" } else { &entry.value });
            let field = field.or(entry.is("whiteBonusPerHandicapStone").then_some(older));
            let spelling = match (field, &mut named) {
                (None, _) if !entry.is("rules") => continue,
                (None, _) => Spelling::of_katago(&entry.value).map(|it| *named.insert(it)),
                (Some((field, value)), Some(named)) => named.amend(field, value).map(|()| *named),
                (Some(field), None) => {
                    fields.push(field);
                    Spelling::from_fields(&fields)
                }
            };
            found = Some(spelling.map_err(|bad| entry.fault(bad))?);
        }
        Ok(found)
    }

    pub fn settings(&self) -> Result<Settings, Failure> {
        let mut settings = Settings::default();
        let cores = settings.resources.threads;
        for entry in &self.entries {
            let Some(parameter) = Parameter::named(&entry.key) else { continue };
            let set = (parameter.set)(&mut settings, &entry.value);
            set.map_err(|cause| entry.fault(cause))?;
        }
        if let Some(entry) = self.entry("resignThreshold")
            && self.entry("resignBelow").is_none()
        {
            // KataGo's scale runs from -1 for a sure loss to 1 for a sure win.
            let value = entry.value.parse::<f64>().ok().filter(|at| (-1.0..=0.0).contains(at));
            let value = value.ok_or_else(|| entry.fault("expected a number from -1 to 0"))?;
            let below = &mut settings.end_policy.resign_below;
            *below = below.and(Some(((1.0 + value) / 2.0) as f32));
        }
        // Configs made for a graphics card ask for many more threads than there are cores.
        settings.resources.threads = settings.resources.threads.min(cores);
        Ok(settings)
    }
}
