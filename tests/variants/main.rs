//! The Go variants, and the contract that every game of the catalogue keeps.

mod cases;
mod contract;
mod fronts;
mod levels;
mod players;
mod playthroughs;
mod rules;

use yose::internals::engine::catalogue::Variant;
use yose::internals::game::{Game, Refusal, Tried};

/// A variant from its name and options, as in `paper size=5 komi=0`.
fn variant(words: &str) -> Variant {
    let mut words = words.split_whitespace();
    let mut variant = Variant::named(words.next().unwrap()).unwrap();
    for (name, value) in words.map(|word| word.split_once('=').unwrap()) {
        variant.options.set(name, value).unwrap();
    }
    variant
}

fn start(words: &str) -> Box<dyn Game> {
    variant(words).start().unwrap()
}

/// A game that starts from a diagram, with the named seat to move.
fn start_at(words: &str, to_move: &str, diagram: &str) -> Box<dyn Game> {
    let mut game = start(words);
    game.load_diagram(diagram, game.parse_seat(to_move).unwrap()).unwrap();
    game
}

/// The strict try of a seat and its action, as in `B base C3`.
fn attempt(game: &mut dyn Game, play: &str) -> Result<Tried, Refusal> {
    let (seat, action) = play.trim().split_once(' ').unwrap();
    let seat = game.parse_seat(seat).ok_or(Refusal::OutOfTurn)?;
    let action = game.parse_action(action).map_err(|bad| Refusal::Illegal(bad.0))?;
    game.attempt(seat, action)
}

/// Plays legal actions, parted by semicolons.
#[track_caller]
fn play(game: &mut dyn Game, plays: &str) {
    for play in plays.split(';') {
        assert_eq!(attempt(game, play), Ok(Tried::Played), "{play}");
    }
}
