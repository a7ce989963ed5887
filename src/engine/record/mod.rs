//! A game's record: all that happened in it, for any game of the catalogue, to and from SGF.
//!
//! A record of plain Go is ordinary SGF. Other games add the private properties that
//! `docs/sgf.md` lists, under the version [`FORMAT`].

mod diagram;
pub mod documents;
mod fragment;
mod heading;
pub mod pgn;
pub mod position;
mod read;
mod save;
mod servers;
mod source;
mod values;
mod write;

use std::sync::Arc;
use std::time::Duration;

pub use save::{REVIEW_WRITING, sealed};
#[cfg(feature = "internals")]
pub use values::parse_point;
pub use values::point_name;

use super::catalogue::{BadVariant, Variant};
use crate::board::{Colour, Point, Points, Position};
use crate::game::{Action, BadOption, EarlyEnd, Game, Seat, Standing, Tried};
use crate::go::free_handicap;
use crate::go::variants::coupon::{Coupon, Stack};
use crate::sgf;

/// The version of our private SGF properties.
pub const FORMAT: u32 = 1;

#[derive(Clone, Debug)]
pub struct Record {
    pub variant: Variant,
    pub events: Vec<Event>,
    /// As SGF's `RE` spells it.
    pub result: Option<String>,
    /// The root's other properties, such as the players' names.
    pub info: sgf::Node,
    /// The file that it was read from, whose variations and marks [`save`](Self::save) keeps.
    pub source: Option<Arc<source::Source>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Try(Try),
    /// The board is replaced, as by [`Game::load_diagram`].
    SetUp {
        diagram: String,
        to_move: Seat,
    },
    Handicap(Box<Points>),
    /// The seat is given the turn, where the game allows that.
    Turn(Seat),
    /// The coupons that are left are replaced.
    Coupons(Stack),
    /// Time passes for the seat, in a game whose rules keep a clock.
    Time(Seat, Duration),
}

/// A try that the referee took, whether it was played or rebuffed.
#[derive(Clone, Debug, PartialEq)]
pub struct Try {
    pub seat: Seat,
    pub action: Action,
    /// How long the seat thought, if anyone timed it.
    pub elapsed: Option<Duration>,
    pub comment: Option<String>,
}

/// Why a file or a record gives no game.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] std::io::Error),
    #[error(transparent)]
    Syntax(#[from] sgf::Error),
    #[error(transparent)]
    Variant(#[from] BadVariant),
    #[error(transparent)]
    Option(#[from] BadOption),
    /// A fault in what the record says, with its place.
    #[error("{0}")]
    Content(String),
}

impl Try {
    pub fn new(seat: Seat, action: Action) -> Self {
        Self { seat, action, elapsed: None, comment: None }
    }
}

impl Event {
    pub fn set_up(position: &Position, to_move: Seat) -> Self {
        Self::SetUp { diagram: position.to_string().replace(' ', "").replace('\n', "/"), to_move }
    }

    pub fn handicap(stones: Points) -> Self {
        Self::Handicap(Box::new(stones))
    }

    /// Makes it happen. A record is its own authority, so a try is [forced](Game::force).
    pub fn apply(&self, game: &mut dyn Game) -> Result<Tried, String> {
        match self {
            Self::Try(tried) => {
                if let Some(elapsed) = tried.elapsed {
                    game.spend(tried.seat, elapsed);
                }
                return game.force(tried.seat, tried.action).map_err(|refusal| refusal.to_string());
            }
            Self::SetUp { diagram, to_move } => game.load_diagram(diagram, *to_move)?,
            Self::Handicap(stones) => {
                if !stones.is_within(game.view(None).size.all()) {
                    return Err("a handicap stone is off the board".into());
                }
                if !game.take_handicap(**stones) {
                    return Err("this game takes no handicap".into());
                }
            }
            Self::Time(seat, elapsed) => game.spend(*seat, *elapsed),
            Self::Coupons(stack) => {
                game.part_mut::<Coupon>().ok_or("this game has no coupons")?.restack(stack.clone());
            }
            Self::Turn(seat) => _ = game.give_turn(*seat),
        }
        Ok(Tried::Played)
    }
}

impl Record {
    pub fn new(variant: Variant) -> Self {
        Self { variant, events: Vec::new(), result: None, info: sgf::Node::default(), source: None }
    }

    /// A new game in which Black has `count` stones: on the star points, as far as they go. Komi is
    /// a half unless one was chosen, and a handicap of 1 is only that.
    pub fn with_handicap(variant: Variant, count: usize) -> Result<Self, Error> {
        let mut record = Self::new(variant);
        if count == 0 {
            return Ok(record);
        }
        let (game, name) = (record.variant.start()?, record.variant.entry.name);
        let (view, options) = (game.view(None), &mut record.variant.options);
        let is_bare = view.stones.iter().all(|stones| stones.1.is_empty());
        if !is_bare || !game.clone().take_handicap(Points::EMPTY) {
            return Err(Error::Content(format!("{name} takes no handicap")));
        }
        if options.offers("komi") && !options.is_chosen("komi") {
            options.set("komi", "0.5")?;
        }
        if count >= 2 {
            let too_many = || format!("{count} stones leave no point of the board empty");
            let stones =
                free_handicap(view.size, count).ok_or_else(|| Error::Content(too_many()))?;
            record.events.push(Event::handicap(stones.into_iter().collect()));
        }
        Ok(record)
    }

    pub fn tries(&self) -> impl Iterator<Item = &Try> {
        self.events.iter().filter_map(|event| match event {
            Event::Try(tried) => Some(tried),
            _ => None,
        })
    }

    /// The game after the last event.
    pub fn replay(&self) -> Result<Box<dyn Game>, Error> {
        let mut game = self.variant.start()?;
        let mut number = 1;
        for event in &self.events {
            let at = |cause| Error::Content(format!("at move {number}: {cause}"));
            event.apply(&mut *game).map_err(at)?;
            number += usize::from(matches!(event, Event::Try(_)));
        }
        Ok(game)
    }
}

/// A result as GTP and SGF spell it: `B+3.5`, `B+T`, `W+` for another win that is not by points,
/// or `0`. With more than two sides it is the winners, such as `B+G+`.
pub fn result_text(game: &dyn Game, standing: Standing) -> String {
    let mut names: Vec<_> = standing.winners.iter().map(|seat| side_name(game, seat)).collect();
    names.dedup();
    let is_duel = game.seats().iter().all(|name| name.starts_with(['B', 'W']));
    let how = game.early_end().and_then(|end| match end {
        EarlyEnd::Time => Some("T"),
        EarlyEnd::IllegalMoves => Some("F"),
        EarlyEnd::Resignation => Some("R"),
        EarlyEnd::NoMove => Some(""),
        // Captures are that game's points.
        EarlyEnd::Capture => None,
    });
    match names[..] {
        [] => "0".into(),
        [name] if is_duel && how.is_some() => format!("{name}+{}", how.unwrap_or_default()),
        [name] if is_duel && standing.score != 0.0 && (standing.score > 0.0) == (name == "B") => {
            // Sums of komi and bonuses carry binary dust.
            let rounded = (standing.score.abs() * 1e6).round() / 1e6;
            format!("{name}+{}", if rounded.is_finite() { rounded } else { standing.score.abs() })
        }
        _ => names.join("+") + "+",
    }
}

/// A seat's name without the number that tells partners apart.
pub fn side_name(game: &dyn Game, seat: Seat) -> &'static str {
    game.seat_name(seat).trim_end_matches(|letter: char| letter.is_ascii_digit())
}

/// An action as clients that know only Go can take it: a coupon is a pass.
pub fn spoken_name(game: &dyn Game, action: Action) -> String {
    let name = game.action_name(action);
    if name == "coupon" { "pass".into() } else { name }
}

/// Whether the game's moves are stones on a Go board.
pub fn is_go_like(game: &dyn Game) -> bool {
    let corner = Action::from(Point::new(0, 0));
    game.parse_action("A1") == Ok(corner) && game.action_name(corner) == "A1"
}

/// The black and white stones that `viewer` sees, or all of them.
pub fn stones(game: &dyn Game, viewer: Option<Seat>) -> Position {
    let view = game.view(viewer);
    let mut position = Position::new(view.size);
    for (name, points) in view.stones {
        if let Some(colour) = Colour::parse(name) {
            position.fill(points & view.size.all(), Some(colour));
        }
    }
    position
}

/// The seat that a client means by `text`: for a colour that partners share, the one whose turn it is.
pub fn seat_named(game: &dyn Game, text: &str) -> Option<Seat> {
    game.parse_seat(text).or_else(|| {
        let letter = Colour::parse(text)?.letter();
        let seats = (0..game.seats().len()).map(|index| Seat(index as u8));
        let mut due = game.turn().mover().into_iter().chain(seats);
        due.find(|&seat| side_name(game, seat) == letter)
    })
}
