//! A game with its referee and its record.

use std::collections::BTreeMap;
use std::fmt;

use super::Error;
use crate::draw::diagram::diagram;
use crate::engine::Engine;
use crate::engine::catalogue::{self, Variant};
use crate::engine::record::{Event, Record, Try, position};
use crate::game::{self, Tried, Turn};

/// Any game that `yose games` lists, under a strict referee who sees everything.
///
/// Seats are `B` and `W` in a game of two, and `chance` rolls dice and turns cards. No clock
/// runs. `Display` draws the board as `showboard` does.
///
/// ```
/// let mut game = yose::Game::new("go", &[("size", "9")])?;
/// for action in ["A2", "A1", "B1"] {
///     game.play(action)?;
/// }
/// assert_eq!(game.pieces()["B"], ["B1", "A2"]);
/// assert!(game.pieces()["W"].is_empty(), "A1 was captured");
/// assert!(game.play("A1").is_err(), "suicide");
///
/// let mut again = yose::Game::read(game.to_sgf()?.as_bytes())?;
/// again.undo()?;
/// assert_eq!(again.moves(), [("B", "A2".into()), ("W", "A1".into())]);
///
/// assert_eq!(yose::Game::new("xiangqi", &[])?.actions().len(), 44);
/// # Ok::<(), yose::Error>(())
/// ```
#[derive(Clone)]
pub struct Game {
    pub(super) record: Record,
    state: Box<dyn game::Game>,
}

impl Game {
    /// The names of all games.
    pub fn names() -> Vec<&'static str> {
        catalogue::entries().iter().map(|entry| entry.name).collect()
    }

    /// Starts a game, with options as `--set` takes them.
    pub fn new(name: &str, options: &[(&str, &str)]) -> Result<Self, Error> {
        let mut variant = Variant::named(name).map_err(Error::new)?;
        for (option, value) in options {
            variant.options.set(option, value).map_err(Error::new)?;
        }
        Ok(Self { state: variant.start().map_err(Error::new)?, record: Record::new(variant) })
    }

    /// Reads the main line of an SGF record, or a diagram of `X`, `O` and `.`, in any common encoding.
    pub fn read(file: &[u8]) -> Result<Self, Error> {
        Self::read_before(file, usize::MAX)
    }

    /// The same, stopping before the move with this number, as `loadsgf` does.
    pub fn read_before(file: &[u8], number: usize) -> Result<Self, Error> {
        let loaded =
            position::parse(file, &Variant::default(), Some(number)).map_err(Error::new)?;
        Ok(Self { record: loaded.record, state: loaded.game })
    }

    /// Changes an option, such as `komi`, and keeps the moves. Setting `coupons` replaces the stack
    /// that is left, and makes a game of Go one of Coupon Go.
    pub fn set(&mut self, option: &str, value: &str) -> Result<(), Error> {
        self.edit(|table| match option {
            "coupons" => table.restack(value.parse().map_err(Error::new)?).map_err(Error::new),
            _ => table.set_option(option, value).map_err(Error::new),
        })
    }

    /// Takes back the last try.
    pub fn undo(&mut self) -> Result<(), Error> {
        self.edit(|table| table.undo(1).then_some(()).ok_or(Error::new("there is no move to undo")))
    }

    fn edit(&mut self, change: impl FnOnce(&mut Engine) -> Result<(), Error>) -> Result<(), Error> {
        let mut table = Engine::new(Variant::default(), Default::default()).map_err(Error::new)?;
        table.load(self.record.clone()).map_err(Error::new)?;
        change(&mut table)?;
        (self.record, self.state) = (table.record().clone(), table.game().duplicate());
        Ok(())
    }

    /// Every try so far: its seat and its action.
    pub fn moves(&self) -> Vec<(&'static str, String)> {
        let (tries, game) = (self.record.tries(), &self.state);
        tries.map(|tried| (game.seat_name(tried.seat), game.action_name(tried.action))).collect()
    }

    /// The result that a record states, such as `W+R`, until a move is made or taken back.
    ///
    /// ```
    /// let mut game = yose::Game::read(b"(;SZ[9]RE[W+R];B[ee])")?;
    /// assert_eq!(game.recorded_result(), Some("W+R"));
    /// game.undo()?;
    /// assert_eq!(game.recorded_result(), None);
    /// # Ok::<(), yose::Error>(())
    /// ```
    pub fn recorded_result(&self) -> Option<&str> {
        self.record.result.as_deref()
    }

    /// The record, with all that is hidden from the players.
    pub fn to_sgf(&self) -> Result<String, Error> {
        Ok(self.record.to_sgf().map_err(Error::new)?.to_string())
    }

    /// The board's width and height.
    pub fn size(&self) -> (usize, usize) {
        let size = self.state.view(None).size;
        (size.width(), size.height())
    }

    /// The points that hold each colour of stone or kind of piece, named as in `yose-state`.
    pub fn pieces(&self) -> BTreeMap<&'static str, Vec<String>> {
        let kinds = self.state.view(None).stones.into_iter();
        kinds.map(|(kind, points)| (kind, super::names(points.iter()))).collect()
    }

    /// The seat to act; none once the game is over.
    pub fn to_move(&self) -> Option<&'static str> {
        self.state.turn().mover().map(|seat| self.state.seat_name(seat))
    }

    /// What that seat may try.
    pub fn actions(&self) -> Vec<String> {
        let (_, actions) = self.state.choices().unzip();
        actions.into_iter().flatten().map(|action| self.state.action_name(action)).collect()
    }

    /// Makes that seat's move, or refuses an illegal one. It is false for a try that is recorded
    /// but that something hidden stopped, as in Phantom Go.
    pub fn play(&mut self, action: &str) -> Result<bool, Error> {
        let seat = self.state.turn().mover().ok_or_else(|| Error::new(game::Refusal::Over))?;
        let action = self.state.parse_action(action).map_err(Error::new)?;
        let tried = self.state.attempt(seat, action).map_err(Error::new)?;
        self.record.events.push(Event::Try(Try::new(seat, action)));
        self.record.result = None;
        Ok(tried == Tried::Played)
    }

    /// The first seat's lead, with komi and with every stone alive; 0 in a game without points.
    pub fn score(&self) -> f64 {
        self.state.standing().score
    }

    /// The seats that have won by the rules' own count, which takes every stone as alive. It is
    /// empty after a draw, and none while the game goes on.
    pub fn winners(&self) -> Option<Vec<&'static str>> {
        let winners = (self.state.turn() == Turn::Over).then(|| self.state.standing().winners)?;
        Some(winners.iter().map(|seat| self.state.seat_name(seat)).collect())
    }
}

impl fmt::Display for Game {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&diagram(&*self.state))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (name, tries) = (self.record.variant.entry.name, self.record.tries().count());
        out.debug_struct("Game").field("name", &name).field("tries", &tries).finish()
    }
}
