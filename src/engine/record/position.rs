//! Position files: an SGF game at some move, or a text diagram.

use std::path::Path;

use super::{Error, Event, Record, diagram, read};
use crate::board::Points;
use crate::engine::catalogue::Variant;
use crate::game::Game;
use crate::{sgf, text};

/// What a position file holds.
#[derive(Clone)]
pub struct Loaded {
    pub record: Record,
    /// The game at the end of `record`.
    pub game: Box<dyn Game>,
    /// The points that `SQ` marks in that position.
    pub marked: Points,
    /// The komi that the file itself gives.
    pub komi: Option<f64>,
}

/// Reads a file, or standard input for `-`, as [`parse`] does. Errors do not repeat the path.
pub fn read(path: &Path, base: &Variant, before_move: Option<usize>) -> Result<Loaded, Error> {
    parse(&crate::files::read(path)?, base, before_move)
}

/// Reads SGF as [`Record::from_sgf`] does, or a diagram as a game of `base` with no komi,
/// unless `base` has chosen one.
pub fn parse(bytes: &[u8], base: &Variant, before_move: Option<usize>) -> Result<Loaded, Error> {
    match sgf::read_first(bytes) {
        Ok(tree) => return read::load(&tree, base, before_move),
        Err(sgf::Error::NoGame) => {}
        Err(error) => return Err(error.into()),
    }
    let text = diagram::without_colours(&text::decode(bytes));
    let position = diagram::parse(&text).map_err(Error::Content)?;
    let mut record = Record::new(base.clone());
    let options = &mut record.variant.options;
    options.set("size", &position.size().to_string())?;
    if options.offers("komi") && !options.is_chosen("komi") {
        options.set("komi", "0")?;
    }
    let to_move = diagram::to_move(&text).into();
    record.events.push(Event::set_up(&position, to_move));
    let game = record.replay()?;
    Ok(Loaded { record, game, marked: Points::EMPTY, komi: None })
}
