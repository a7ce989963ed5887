//! The positions that games start from: records, collections, diagrams, and folders of them.

use std::fs;
use std::path::{Path, PathBuf};

use super::Error;
use crate::engine::catalogue::Variant;
use crate::engine::record::documents::{self, Documents, NO_RECORD};
use crate::engine::record::{Event, Record, Try, position};
use crate::game::Turn;
use crate::sgf;
use crate::text::excerpt;

pub struct Opening {
    pub name: String,
    pub events: Vec<Event>,
}

/// Reads the first `moves` moves of each game. The match's komi and rules hold, whatever a file
/// says; if it has chosen no size, it takes the first opening's.
pub fn read(
    paths: &[PathBuf],
    variant: &mut Variant,
    moves: Option<usize>,
) -> Result<Vec<Opening>, Error> {
    let mut openings = Vec::new();
    for path in paths {
        for file in files(path)? {
            read_file(&file, variant, moves, &mut openings).map_err(|why| Error::at(&file, why))?;
        }
    }
    Ok(openings)
}

/// The file itself, or a folder's records by name.
fn files(path: &Path) -> Result<Vec<PathBuf>, Error> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let entries = fs::read_dir(path).and_then(|list| list.map(|it| Ok(it?.path())).collect());
    let mut files: Vec<PathBuf> = entries.map_err(|cause| Error::at(path, cause))?;
    files.retain(|file| documents::holds_games(file));
    files.sort();
    if files.is_empty() {
        Err(Error::at(path, format!("the folder holds {NO_RECORD}")))
    } else {
        Ok(files)
    }
}

fn read_file(
    file: &Path,
    variant: &mut Variant,
    moves: Option<usize>,
    openings: &mut Vec<Opening>,
) -> Result<(), Box<dyn std::error::Error>> {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    for document in Documents::of(&crate::files::read(file)?)? {
        let member = document.member.as_deref();
        let added = document
            .text
            .map_err(Box::from)
            .and_then(|text| read_text(&text, member.unwrap_or(&name), variant, moves, openings));
        let place = member.map_or(String::new(), |member| format!("{}: ", excerpt(member)));
        added.map_err(|why| format!("{place}{why}"))?;
    }
    Ok(())
}

fn read_text(
    text: &str,
    name: &str,
    variant: &mut Variant,
    moves: Option<usize>,
    openings: &mut Vec<Opening>,
) -> Result<(), Box<dyn std::error::Error>> {
    let before_move = moves.map(|moves| moves.saturating_add(1));
    let trees = match sgf::games(text).collect::<Result<Vec<_>, _>>() {
        Err(sgf::Error::NoGame) => {
            let events = adopt(position::parse_text(text, variant, None)?.record, variant)?;
            openings.push(Opening { name: name.to_owned(), events });
            return Ok(());
        }
        trees => trees?,
    };
    for (tree, number) in trees.iter().zip(1..) {
        let (name, place) = match trees.len() {
            1 => (name.to_string(), String::new()),
            _ => (format!("{name} #{number}"), format!("game {number}: ")),
        };
        let record = Record::from_sgf(tree, variant, before_move).map_err(Box::from);
        let events = record.and_then(|record| adopt(record, variant));
        openings.push(Opening { name, events: events.map_err(|why| format!("{place}{why}"))? });
    }
    Ok(())
}

/// The events of a record, if they are the start of a game of `variant`.
fn adopt(record: Record, variant: &mut Variant) -> Result<Vec<Event>, Box<dyn std::error::Error>> {
    let (theirs, ours) = (record.variant.entry.name, variant.entry.name);
    if theirs != ours {
        return Err(format!("this is a game of {theirs}, and the match plays {ours}").into());
    }
    let size = record.variant.start()?.view(None).size;
    if variant.options.offers("size") && !variant.options.is_chosen("size") {
        variant.options.set("size", &size.to_string())?;
    }
    let wanted = variant.start()?.view(None).size;
    if size != wanted {
        return Err(format!("the board's size is {size}, and the match's is {wanted}").into());
    }
    let bare = |event| match event {
        Event::Try(tried) => Event::Try(Try::new(tried.seat, tried.action)),
        event => event,
    };
    let events = record.events.into_iter().map(bare).collect();
    let record = Record { events, ..Record::new(variant.clone()) };
    if record.replay()?.turn() == Turn::Over {
        return Err("the game is over there; take only its start with --opening-moves N".into());
    }
    Ok(record.events)
}
