//! Saving a record in a file, with nothing lost that the file or its game held.
//!
//! A [`Record`] is only a main line. One that was read from a file remembers that file as its
//! [`Source`], and is saved by grafting what has been played since onto the file's own tree.

use std::io;
use std::path::Path;
use std::sync::PoisonError;

use super::pgn::Notation;
use super::position::Loaded;
use super::source::Source;
use super::{Error, Event, Record};
use crate::engine::catalogue::Variant;
use crate::files::{self, Kind};
use crate::sgf::{self, NodeId, Tree};

/// The root property that holds a file's seal.
const SEAL: &str = "YH";
/// The root property in which a review lists the comment lines and variations that it added.
pub const REVIEW_WRITING: &str = "YW";

impl Source {
    /// The file's text with `record` in its first game. It is sealed only if it was so before, lest
    /// a user's file come to pass for ours; and never if it is a review, which the next would replace.
    fn text_with(&self, record: &Record) -> Result<String, Error> {
        let mut games = sgf::games(&self.text);
        let (before, first) = games.next_with_preface().ok_or(sgf::Error::NoGame)?;
        let first = first?;
        let seals = self.is_sealed && first[Tree::ROOT].get(REVIEW_WRITING).is_none();
        // A game that its tree cannot hold, as under other options, goes in front of it.
        let (tree, old) = match graft(record, first.clone(), Unplayed::Keep) {
            Some(tree) => (tree, String::new()),
            None => (record.to_sgf()?, first.to_string()),
        };
        let own = if seals { with_blank_seal(tree) } else { tree.to_string() };
        let mut all = format!("{before}{}", (own + &old).trim_end());
        // Games that were in another encoding need their `CA` changed too.
        while !self.is_utf8
            && let Some((between, game)) = games.next_with_preface()
        {
            all.extend([between, game?.to_string().trim_end()]);
        }
        all += games.unread();
        Ok(if seals { files::seal(&all) } else { all })
    }
}

/// A tree's text, by which [`files::save`] will know it as ours.
pub fn sealed(tree: Tree) -> String {
    files::seal(&with_blank_seal(tree))
}

fn with_blank_seal(mut tree: Tree) -> String {
    tree[Tree::ROOT].set(SEAL, files::BLANK_SEAL);
    tree.to_string()
}

fn is_pgn(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pgn"))
}

impl Record {
    /// Writes the game as SGF, with the variations and marks of the file that it came from. A file
    /// that holds other work of a user's is kept, with the error `AlreadyExists`.
    ///
    /// A name that ends in `.pgn` gets xiangqi's PGN, in Chinese notation.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        if is_pgn(path) {
            return self.save_pgn(path, Notation::Chinese);
        }
        if let Some(source) = self.source_at(path) {
            let text = source.text_with(self).map_err(io::Error::other)?;
            files::replace(path, &text)?;
            *source.last_seen.lock().unwrap_or_else(PoisonError::into_inner) =
                files::fingerprint(text);
            return Ok(());
        }
        let original = self.source.as_ref().and_then(|it| sgf::first_game(&it.text).ok());
        let grafted = original.and_then(|tree| graft(self, tree, Unplayed::Drop));
        let tree = grafted.map_or_else(|| self.to_sgf(), Ok).map_err(io::Error::other)?;
        files::save(path, Kind::Sgf, &sealed(tree))
    }

    pub fn save_pgn(&self, path: &Path, notation: Notation) -> io::Result<()> {
        let text = self.to_pgn(notation, &[("YoseSeal", files::BLANK_SEAL)]);
        files::save(path, Kind::Pgn, &files::seal(&text.map_err(io::Error::other)?))
    }

    /// Finds what would stop [`save`](Self::save), and changes nothing.
    pub fn check_save(&self, path: &Path) -> io::Result<()> {
        if is_pgn(path) {
            self.to_pgn(Notation::Iccs, &[]).map_err(io::Error::other)?;
            return files::check_save(path, Kind::Pgn);
        }
        self.source_at(path)
            .map_or_else(|| files::check_save(path, Kind::Sgf), |_| files::check_writable(path))
    }

    /// The record's source, if that is the file at `path` and nobody else has changed it.
    fn source_at(&self, path: &Path) -> Option<&Source> {
        self.source.as_deref().filter(|source| {
            let last_seen = source.last_seen.lock().unwrap_or_else(PoisonError::into_inner);
            path.canonicalize().is_ok_and(|real| Some(real) == source.path)
                && files::fingerprint_file(path).is_ok_and(|now| now == *last_seen)
        })
    }
}

/// What becomes of the moves of a file's main line that the record has not played.
#[derive(PartialEq)]
enum Unplayed {
    /// As a variation.
    Keep,
    Drop,
}

/// `tree` with `record` as its main line. None unless it then reads back as that game.
fn graft(record: &Record, mut tree: Tree, unplayed: Unplayed) -> Option<Tree> {
    let old = Loaded::from_sgf(&tree, &Variant::default(), None).ok()?;
    let is_same = |(old, new): &(&Event, &Event)| match (old, new) {
        (Event::Try(old), Event::Try(new)) => (old.seat, old.action) == (new.seat, new.action),
        _ => old == new,
    };
    let shared = old.record.events.iter().zip(&record.events).take_while(is_same).count();
    let &(fork, kept) = old.stops.iter().rfind(|stop| stop.1 <= shared)?;
    let old_end = tree.main_line().last()?;

    let fresh = record.to_sgf().ok()?;
    let nodes: Vec<NodeId> = fresh.main_line().skip(1).collect();
    let added = &nodes[nodes.len().checked_sub(record.events.len() - kept)?..];
    if let (Some(next), Unplayed::Drop) = (tree.first_child(fork), &unplayed) {
        tree.cut(next);
    }
    // An empty node ends the main line where it would run on into a variation.
    if added.is_empty() && tree.first_child(fork).is_some() {
        tree.add_first_child(fork);
    }
    let mut last = fork;
    for &node in added {
        last = tree.add_first_child(last);
        tree[last] = fresh[node].clone();
    }

    match (&old.record.result, &record.result) {
        (Some(old), Some(new)) if old != new => {
            let comment = tree[old_end].values("C").chain([format!("Result: {old}")]);
            let comment = comment.collect::<Vec<_>>().join("\n");
            tree[old_end].set("C", comment);
        }
        (_, None) if unplayed == Unplayed::Drop => tree[Tree::ROOT].remove("RE"),
        _ => {}
    }
    // Only what has changed is written, so that the file keeps its own spellings. Without `RU` the
    // komi decides the rules, so that is read again after each change.
    for name in ["KM", "RU", "RE"] {
        let reread = Record::from_sgf(&tree, &Variant::default(), Some(1)).ok()?.to_sgf().ok()?;
        let now = fresh[Tree::ROOT].get(name);
        if let Some(now) = now.filter(|now| reread[Tree::ROOT].get(name).as_ref() != Some(now)) {
            tree[Tree::ROOT].set(name, now);
        }
    }

    let (again, wanted) =
        (Loaded::from_sgf(&tree, &Variant::default(), None).ok()?, record.replay().ok()?);
    let is_faithful = again.record.variant.entry.name == record.variant.entry.name
        && again.game.view(None) == wanted.view(None)
        && again.game.turn() == wanted.turn();
    is_faithful.then_some(tree)
}
