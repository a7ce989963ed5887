//! `match.json`: which match a folder holds. It has all that counting the games needs, so shards
//! can be merged on a machine that has none of the engines.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::inventory::Fingerprints;
use super::schedule::Schedule;
use super::stats::Sprt;
use super::{Anchor, Decide, Error, Format, Shard};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    pub version: u32,
    /// The game and its options, in words.
    pub title: String,
    /// The entrants: engines, or teams of them.
    pub names: Vec<String>,
    pub sides: Vec<String>,
    /// At each table. It may be raised later.
    pub games: u64,
    pub shard: Shard,
    /// It changes no result, and so may change between runs.
    #[serde(default)]
    pub anchor: Option<Anchor>,
    pub settings: Settings,
    /// Of the engines' files, once a run has taken them.
    #[serde(default)]
    pub files: Fingerprints,
    /// The fingerprint of each report as it was written, by which an edited one is known.
    #[serde(default)]
    pub reports: BTreeMap<String, String>,
}

/// Everything that can change a result.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub format: Format,
    pub decide: Decide,
    pub sprt: Option<Sprt>,
    #[serde(default)]
    pub fixed_sides: bool,
    /// Those that are only compared.
    #[serde(flatten)]
    pub others: Value,
}

impl Manifest {
    pub const VERSION: u32 = 2;

    pub fn schedule(&self) -> Result<Schedule, Error> {
        let (entrants, sides) = (self.names.len(), self.sides.len());
        let mut schedule =
            Schedule::new(entrants, sides, self.settings.format, self.games, self.shard)?;
        schedule.has_fixed_sides = self.settings.fixed_sides;
        Ok(schedule)
    }

    /// The anchor's number among the entrants, and its rating.
    pub fn anchor(&self) -> Result<Option<(usize, f64)>, Error> {
        let Some(Anchor { name, elo }) = &self.anchor else { return Ok(None) };
        let entrant = self.names.iter().position(|own| own == name).ok_or_else(|| {
            let names = self.names.join("; ");
            Error(format!("anchor: no engine has the name {name:.80}; the names are: {names}"))
        })?;
        Ok(Some((entrant, *elo)))
    }
}

impl Settings {
    /// Replaces the values of the engines' environments, which may be keys, by fingerprints. These
    /// are long enough to notice a change, and too short to confirm a guess.
    pub fn hide_environments(&mut self) {
        let engines = self.others.as_object_mut().into_iter().flatten();
        let engines = engines.flat_map(|(name, value)| match (name.as_str(), value) {
            ("engine", Value::Array(all)) => all.iter_mut().collect(),
            ("judge", one) => vec![one],
            _ => Vec::new(),
        });
        let environments = engines.filter_map(|engine| engine.get_mut("env")?.as_object_mut());
        for value in environments.flat_map(|environment| environment.values_mut()) {
            *value = format!("hidden {:.4}", crate::files::fingerprint(value.to_string())).into();
        }
    }

    /// The first way in which the settings found in a folder differ from these.
    pub fn difference(&self, found: &Self) -> Option<String> {
        let stored = |settings| serde_json::to_value(settings).expect("settings are plain data");
        difference("", &stored(found), &stored(self))
    }
}

fn difference(name: &str, there: &Value, here: &Value) -> Option<String> {
    let inner = |part: &dyn std::fmt::Display| format!("{name} {part}");
    match (there, here) {
        (Value::Object(old), Value::Object(new)) => {
            // Another game has other options too, but its name says more.
            let keys =
                ["variant"].into_iter().chain(old.keys().chain(new.keys()).map(|key| &**key));
            keys.into_iter().find_map(|key| difference(&inner(&key), &there[key], &here[key]))
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            (0..old.len()).find_map(|i| difference(&inner(&(i + 1)), &old[i], &new[i]))
        }
        // A fraction may lose its last bit on the way through text.
        (Value::Number(old), Value::Number(new)) if old.is_f64() && new.is_f64() => {
            let apart = (old.as_f64()? - new.as_f64()?).abs() > 1e-9;
            apart.then(|| format!("{} is {old} there and {new} here", name.trim()))
        }
        _ => (there != here).then(|| {
            let show = |value: &Value| match value {
                Value::Null => "not set".to_owned(),
                Value::Array(list) => format!("a list of {}", list.len()),
                _ => value.to_string(),
            };
            format!("{} is {} there and {} here", name.trim(), show(there), show(here))
        }),
    }
}
