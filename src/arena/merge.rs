//! Combines the folders of a match's shards into the folder that one machine would have made.

use std::fs;
use std::path::{Path, PathBuf};

use super::folder::{Folder, game_file, log_file};
use super::manifest::Manifest;
use super::{Anchor, Error, Shard, Summary, inventory, report};

/// Copies the games of `sources` to `out`. A game that is met twice counts once.
pub fn merge(
    sources: &[PathBuf],
    out: &Path,
    anchor: Option<Anchor>,
    allow_changes: bool,
) -> Result<Summary, Error> {
    let compare = |old: &Manifest, new: &Manifest, folder: &Path| {
        let how = inventory::difference(&old.files, &new.files, "between the folders");
        how.filter(|_| !allow_changes).map_or(Ok(()), |how| Err(Error::at(folder, how)))
    };
    let mut merged: Option<Manifest> = None;
    for source in sources {
        let found = Folder::visit(source).manifest()?;
        let found = found.ok_or_else(|| Error::at(source, "not the folder of a match"))?;
        let merged = merged.get_or_insert(Manifest { shard: Shard::WHOLE, ..found.clone() });
        if let Some(how) = merged.settings.difference(&found.settings) {
            let first = sources[0].display();
            return Err(Error::at(source, format!("has different settings from {first}: {how}")));
        }
        compare(merged, &found, source)?;
        if merged.files.is_empty() {
            merged.files = found.files;
        }
        merged.games = merged.games.max(found.games);
    }
    let mut manifest = merged.ok_or_else(|| Error::new("there is no folder to merge"))?;
    manifest.anchor = anchor.or(manifest.anchor);
    manifest.anchor()?;
    let (schedule, target) = (manifest.schedule()?, Folder::take(out)?);
    target.continued_by(&manifest)?.map_or(Ok(()), |found| compare(&found, &manifest, out))?;
    target.save_manifest(&manifest)?;

    for source in sources.iter().map(|source| Folder::visit(source)) {
        let present = target.numbers()?;
        for number in source.numbers()? {
            let (outcome, bytes) = source.game(number, schedule.sides)?;
            let refuse = |cause| Err(Error::at(&source.path().join(game_file(number)), cause));
            if schedule.fixture(number).is_none() {
                return refuse("is not a game of this match");
            }
            if present.binary_search(&number).is_ok() {
                let (kept, _) = target.game(number, schedule.sides)?;
                if (&kept.digest, kept.ending) != (&outcome.digest, outcome.ending) {
                    return refuse("another folder has played that game too, and differently");
                }
                continue;
            }
            let log = fs::read(source.path().join(log_file(number))).unwrap_or_default();
            target.save_log(number, &log)?;
            target.save_game(&outcome, &bytes)?;
        }
    }
    report::write(&target, &manifest)
}
