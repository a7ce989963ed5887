//! The files that the engines are made of: programs, nets and configs. Games from before and after
//! a change to one are of different players, and are not pooled.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::Error;
use super::seats::{Engine, on_path};
use crate::files;

/// For each engine, the fingerprint of each file under the name that the engine knows it by.
pub type Fingerprints = Vec<BTreeMap<String, String>>;

/// What stands among an engine's files for the net that it says it has, wherever it found that.
pub const NET: &str = "(net)";

/// A larger file is no wrapper script or config.
const LARGEST_SCRIPT: u64 = 1 << 16;

pub struct Inventory(Vec<Item>);

struct Item {
    engine: usize,
    name: String,
    path: PathBuf,
    /// Quick to compare, and unchanged only if the file is.
    stamp: Option<(u64, SystemTime)>,
    fingerprint: String,
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let file = fs::metadata(path).ok().filter(|file| file.is_file() && file.len() > 0)?;
    Some((file.len(), file.modified().ok()?))
}

/// The words of `texts` that may name a file to be read, as in `--net a.bin` or `model=a.bin`.
fn mentions<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let (mut found, mut is_log) = (Vec::new(), false);
    for text in texts {
        let value = text.split_once('=').filter(|(key, _)| !key.to_lowercase().contains("log"));
        found.extend([Some(text), value.map(|it| it.1)].into_iter().flatten().filter(|_| !is_log));
        let words = text.split(|it: char| it.is_whitespace() || "=,;\"'".contains(it));
        for word in words.filter(|word| !word.is_empty()) {
            found.extend((!is_log).then_some(word));
            let lower = word.to_lowercase();
            let key = lower.trim_start_matches('-');
            is_log = key.starts_with("log") && !key.contains(['.', '/']) || word.starts_with('>');
        }
    }
    found.retain(|word| !word.ends_with(".log"));
    found
}

/// The text of a wrapper script or a config.
fn script(path: &Path) -> Option<String> {
    stamp(path)
        .filter(|stamp| stamp.0 <= LARGEST_SCRIPT)
        .and_then(|_| fs::read_to_string(path).ok())
}

/// An engine's program, the files that its settings name, and the programs and nets that those name.
fn files_of(engine: &Engine) -> BTreeMap<String, PathBuf> {
    let Some((program, folder)) = engine.location() else { return BTreeMap::new() };
    // A launcher, such as `nice`, finds the engine on the PATH.
    let named = |word: &str| {
        let near = Some(folder.join(word)).filter(|path| path.exists());
        (word.to_owned(), near.or_else(|| on_path(Path::new(word))).unwrap_or_default())
    };
    let settings = engine.words()[1..].iter().chain(&engine.config.startup).map(String::as_str);
    let mut found: BTreeMap<_, _> = mentions(settings).into_iter().map(named).collect();
    for (name, value) in engine.config.env.iter().filter(|it| !it.0.to_lowercase().contains("log"))
    {
        found.insert(format!("${name}"), folder.join(&value.0));
    }
    found.insert(engine.words()[0].clone(), program);
    found.retain(|_, path| stamp(path).is_some());
    for path in found.values().cloned().collect::<Vec<_>>() {
        let Some(text) = script(&path) else { continue };
        // As in `$HERE/engine` or `$(dirname "$0")/engine`.
        let beside = |word: &str| {
            let (_, rest) = word.split_once('/').filter(|it| it.0.contains(['$', ')']))?;
            Some((word.to_owned(), path.with_file_name(rest)))
        };
        let inner = mentions(text.lines()).into_iter();
        let inner = inner.map(|word| beside(word).unwrap_or_else(|| named(word)));
        // Small text that a script names is as likely to be its output.
        found.extend(inner.filter(|(_, path)| stamp(path).is_some() && script(path).is_none()));
    }
    found
}

impl Inventory {
    /// The files as they are now. One that cannot be read is left out.
    pub fn take(engines: &[Engine]) -> Self {
        let mut items: Vec<Item> = Vec::new();
        for (engine, (name, path)) in
            engines.iter().enumerate().flat_map(|(at, it)| std::iter::repeat(at).zip(files_of(it)))
        {
            let stamp = stamp(&path);
            let known =
                items.iter().find(|item| item.path == path).map(|it| it.fingerprint.clone());
            if let Some(fingerprint) = known.or_else(|| files::fingerprint_file(&path).ok()) {
                items.push(Item { engine, name, path, stamp, fingerprint });
            }
        }
        Self(items)
    }

    /// Leaves out what the engines have written to since, on being started once.
    pub fn drop_outputs(&mut self) {
        self.0.retain(|item| stamp(&item.path) == item.stamp);
    }

    /// Leaves out what an earlier run did.
    pub fn keep_only(&mut self, earlier: &Fingerprints) {
        self.0
            .retain(|item| earlier.get(item.engine).is_some_and(|it| it.contains_key(&item.name)));
    }

    pub fn fingerprints(&self, engines: usize) -> Fingerprints {
        let mut all = vec![BTreeMap::new(); engines];
        for item in &self.0 {
            all[item.engine].insert(item.name.clone(), item.fingerprint.clone());
        }
        all
    }

    /// Refuses a new process of `engine` if it would not be the same player.
    pub fn check(&self, engine: usize) -> Result<(), Error> {
        let has_changed = |item: &&Item| {
            stamp(&item.path) != item.stamp
                && files::fingerprint_file(&item.path).is_ok_and(|now| now != item.fingerprint)
        };
        match self.0.iter().filter(|item| item.engine == engine).find(has_changed) {
            Some(item) => Err(Error(refusal(engine, &item.name, "during the match"))),
            None => Ok(()),
        }
    }
}

/// Why games with the `new` files may not join those with the `old`.
pub fn difference(old: &Fingerprints, new: &Fingerprints, when: &str) -> Option<String> {
    old.iter().zip(new).enumerate().find_map(|(engine, (old, new))| {
        let changed = old.iter().find(|(name, old)| new.get(*name).is_some_and(|new| new != *old));
        changed.map(|(name, _)| refusal(engine, name, when))
    })
}

fn refusal(engine: usize, name: &str, when: &str) -> String {
    let what = if name == NET { "net".into() } else { format!("file {name:.200}") };
    format!(
        "engine {}'s {what} has changed {when}; put it back, choose another folder with \
         --out, or pool the games with --allow-changes",
        engine + 1
    )
}
