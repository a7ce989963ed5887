//! A match's results as text, JSON, CSV and HTML.

mod html;
mod plot;
mod sheets;
mod text;

pub use text::{duration, table};

use std::io;

use super::folder::{Folder, REPORTS};
use super::manifest::Manifest;
use super::summary::Estimate;
use super::tally::Tally;
use super::{Error, Summary};

/// The most games that the HTML report lists, and the most points on its curve.
const LISTED: usize = 200;

/// Counts the games in a folder afresh, in their order, and writes the reports beside them.
pub(super) fn write(folder: &Folder, manifest: &Manifest) -> Result<Summary, Error> {
    let names = folder.report_names()?;
    let written = write_as(folder, manifest, &names);
    // Also after a failure, as some may be new.
    let vouched = folder.vouch_for(&names);
    folder.sync();
    let mut summary = written.and_then(|summary| vouched.map(|()| summary))?;
    let moved = REPORTS.into_iter().zip(names).filter(|(own, name)| own != name);
    summary.moved_reports = moved.collect();
    Ok(summary)
}

fn write_as(folder: &Folder, manifest: &Manifest, names: &[String; 4]) -> Result<Summary, Error> {
    let [json, standings, games, page] = names;
    let (mut tally, numbers) = (Tally::new(manifest)?, folder.numbers()?);
    let (mut listed, mut curve) = (Vec::new(), Vec::new());
    // An even step ends on whole pairs.
    let step = 2 * numbers.len().div_ceil(2 * LISTED) as u64;
    folder.save(games, &mut |file| {
        let mut sheet = sheets::Games::new(file, manifest)?;
        for &number in &numbers {
            let Some(fixture) = tally.schedule.fixture(number) else { continue };
            let (outcome, _) =
                folder.game(number, manifest.sides.len()).map_err(io::Error::other)?;
            let duplicate_of = tally.add(&fixture, &outcome);
            sheet.add(&fixture, &outcome, duplicate_of)?;
            if let [duel] = &tally.duels[..]
                && (tally.played % step == 0 || Some(&number) == numbers.last())
            {
                let elo = Estimate::of_elo(duel.score(manifest.settings.decide));
                curve.extend(elo.map(|elo| (tally.played, elo)));
            }
            if listed.len() < LISTED {
                listed.push((fixture, outcome, duplicate_of));
            }
        }
        sheet.finish()
    })?;
    let summary = Summary::of(&tally);
    folder.save(json, &mut |file| {
        serde_json::to_writer_pretty(&mut *file, &summary)?;
        writeln!(file)
    })?;
    folder.save(standings, &mut |file| sheets::standings(file, &summary))?;
    folder.save_bytes(page, html::page(&summary, manifest, &curve, &listed).as_bytes())?;
    Ok(summary)
}
