//! Position files: a game at some move, in any format of [`documents`], or a text diagram.

use std::path::Path;
use std::sync::Arc;

use super::fragment::{self, Fragment};
use super::source::Source;
use super::{Error, Event, Record, Try, diagram, documents};
use crate::board::{Point, Points};
use crate::engine::catalogue::Variant;
use crate::game::Game;
use crate::sgf::NodeId;
use crate::{files, sgf};

/// What a position file holds.
#[derive(Clone)]
pub struct Loaded {
    pub record: Record,
    /// The game at the end of `record`.
    pub game: Box<dyn Game>,
    /// The points that `SQ` marks in that position.
    pub marked: Points,
    /// The points that a diagram names by letters.
    pub labels: Vec<(char, Point)>,
    /// Where the file was not taken at its word, for the user to read.
    pub notes: Vec<String>,
    /// Nodes at which the game could end, each with the number of events up to there.
    pub(super) stops: Vec<(NodeId, usize)>,
}

impl Loaded {
    pub fn is_diagram(&self) -> bool {
        self.stops.is_empty()
    }
}

/// Reads a file, or standard input for `-`, as [`parse`] does. Errors do not repeat the path.
pub fn read(path: &Path, base: &Variant, before_move: Option<usize>) -> Result<Loaded, Error> {
    let bytes = files::read(path)?;
    let text = documents::first_text(&bytes)?;
    let mut loaded = parse_text(&text, base, before_move)?;
    if !loaded.is_diagram() {
        loaded.record.source = Some(Arc::new(Source::new(path, &bytes, text)));
    }
    Ok(loaded)
}

/// Reads the first game as [`Loaded::from_sgf`] does, or a diagram as a game of `base` with no
/// komi, unless `base` has chosen one.
pub fn parse(bytes: &[u8], base: &Variant, before_move: Option<usize>) -> Result<Loaded, Error> {
    parse_text(&documents::first_text(bytes)?, base, before_move)
}

/// The same, for the text of a [`Document`](documents::Document).
pub fn parse_text(text: &str, base: &Variant, before_move: Option<usize>) -> Result<Loaded, Error> {
    match sgf::first_game(text) {
        Ok(tree) => return Loaded::from_sgf(&tree, base, before_move),
        Err(sgf::Error::NoGame) => {}
        Err(error) => return Err(error.into()),
    }
    let text = diagram::without_colours(text);
    let whole = || {
        diagram::parse(&text).map(|position| Fragment {
            position,
            labels: Vec::new(),
            moves: Vec::new(),
        })
    };
    let Fragment { position, labels, moves } =
        fragment::parse(&text).unwrap_or_else(whole).map_err(Error::Content)?;
    let mut record = Record::new(base.clone());
    let options = &mut record.variant.options;
    options.forget_record();
    options.follow_record("size", &position.size().to_string())?;
    if options.offers("komi") && !options.is_chosen("komi") {
        options.follow_record("komi", "0")?;
    }
    let to_move = diagram::to_move(&text);
    record.events.push(Event::set_up(&position, to_move.into()));
    let played =
        moves.into_iter().take(before_move.map_or(usize::MAX, |number| number.saturating_sub(1)));
    for (point, colour) in played.zip([to_move, !to_move].into_iter().cycle()) {
        record.events.push(Event::Try(Try {
            seat: colour.into(),
            action: point.into(),
            elapsed: None,
            comment: None,
        }));
    }
    let game = record.replay()?;
    Ok(Loaded { record, game, marked: Points::EMPTY, labels, notes: Vec::new(), stops: Vec::new() })
}
