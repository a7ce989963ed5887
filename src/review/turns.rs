//! A record taken apart into its moves, each with the game in which it was played.

use super::Reviewer;
use super::judge::go;
use crate::board::{Colour, Position};
use crate::engine::record::{Event, Record, side_name};
use crate::game::{Action, Game, Tried};
use crate::go::Go;
use crate::go::variants::coupon::Coupon;
use rustc_hash::FxHasher;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// The events between two copies of the game. Each copy holds all the history before it.
const STRIDE: usize = 64;

pub(super) struct Turn<'a> {
    /// The game a little earlier, and what has happened since.
    earlier: Arc<dyn Game>,
    since: &'a [Event],
    /// The board before the move.
    pub position: Position,
    pub colour: Colour,
    pub played: Action,
    pub top_coupon: Option<f32>,
    /// Whether the next turn starts where this one ends, with no set-up or second move between.
    pub is_followed: bool,
    /// A hash of all this, and of the game so far.
    pub key: u64,
}

impl<'a> Turn<'a> {
    pub fn all(record: &'a Record) -> Result<Vec<Self>, String> {
        let (moves, most) = (record.tries().count(), Reviewer::MOST_MOVES);
        if moves > most {
            return Err(format!("the game has {moves} moves, and a review takes at most {most}"));
        }
        let mut game = record.variant.start().map_err(|bad| bad.to_string())?;
        let name = record.variant.entry.name;
        let is_other = |_| format!("a review is for Go and Coupon Go, not for {name}");
        record.variant.as_coupon_go(&*game).map_err(is_other)?;
        let mut history = FxHasher::default();
        (name, record.variant.options.iter().collect::<Vec<_>>()).hash(&mut history);
        let (mut turns, mut is_adjacent) = (Vec::<Self>::new(), false);
        let mut earlier: Arc<dyn Game> = game.clone().into();
        for (index, event) in record.events.iter().enumerate() {
            if index % STRIDE == 0 {
                earlier = game.clone().into();
            }
            let number = turns.len() + 1;
            let at = |cause: String| format!("at move {number}: {cause}");
            if let Event::Try(tried) = event {
                let colour = Colour::parse(side_name(&*game, tried.seat));
                let colour = colour.ok_or_else(|| at("the mover has no colour".into()))?;
                let before = bare(&*game);
                if let Some(stone) = go(&*before).position().breathless().first() {
                    return Err(at(format!("the chain at {stone} has no liberty")));
                }
                let is_due = before.turn().mover() == Some(colour.into());
                if let Some(last) = turns.last_mut().filter(|_| is_adjacent && is_due) {
                    last.is_followed = true;
                    last.key = !last.key;
                }
                (colour, tried.action).hash(&mut history);
                let (played, key) = (tried.action, history.finish());
                let (earlier, since) =
                    (Arc::clone(&earlier), &record.events[index - index % STRIDE..index]);
                let top = before.part::<Coupon>().and_then(|game| game.stack().top());
                let top_coupon = top.map(|top| top.to_f64() as f32);
                turns.push(Self {
                    earlier,
                    since,
                    position: *go(&*before).position(),
                    colour,
                    played,
                    top_coupon,
                    is_followed: false,
                    key,
                });
            } else {
                format!("{event:?}").hash(&mut history);
            }
            is_adjacent = matches!(event, Event::Try(_));
            if let Tried::Rebuffed(cause) = event.apply(&mut *game).map_err(at)? {
                return Err(at(format!(
                    "a try was turned down ({cause}), which a review cannot judge"
                )));
            }
        }
        Ok(turns)
    }

    /// A game of [`Go`] or of [`Coupon`] Go, with `colour` to move.
    pub fn before(&self) -> Box<dyn Game> {
        let mut game = self.earlier.duplicate();
        for event in self.since {
            event.apply(&mut *game).expect("it has been played through once");
        }
        let mut game = bare(&*game);
        game.give_turn(self.colour.into());
        game
    }

    pub fn go(&self) -> Go {
        go(&*self.before()).clone()
    }
}

/// The game without its partners or blindfolds.
fn bare(game: &dyn Game) -> Box<dyn Game> {
    match game.part::<Coupon>() {
        Some(coupon) => Box::new(coupon.clone()),
        None => Box::new(go(game).clone()),
    }
}
