//! `match.json`: which match a folder holds. It has all that counting the games needs, so shards
//! can be merged on a machine that has none of the engines.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::schedule::Schedule;
use super::stats::Sprt;
use super::{Decide, Error, Format, Shard};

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
    pub settings: Settings,
}

/// Everything that can change a result.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub format: Format,
    pub decide: Decide,
    pub sprt: Option<Sprt>,
    /// Those that are only compared.
    #[serde(flatten)]
    pub others: Value,
}

impl Manifest {
    pub const VERSION: u32 = 1;

    pub fn schedule(&self) -> Result<Schedule, Error> {
        let (entrants, sides) = (self.names.len(), self.sides.len());
        Schedule::new(entrants, sides, self.settings.format, self.games, self.shard)
    }
}

impl Settings {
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
