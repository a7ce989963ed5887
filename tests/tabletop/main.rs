//! The board games: their rules, definitions, notations, player and fronts.

mod chase;
mod definitions;
mod fronts;
mod notation;
mod perft;
mod pgn;
mod player;
mod rulebook;
mod rules;
mod sliding;

use yose::internals::engine::catalogue::Variant;
use yose::internals::game::Game;
use yose::internals::random::Random;
use yose::internals::tabletop::Tabletop;

/// The start of the game that `words` name, as in `janggi swap_first=left`.
fn start(words: &str) -> Tabletop {
    let mut words = words.split(' ');
    let mut variant = Variant::named(words.next().unwrap()).unwrap();
    for (option, value) in words.map(|word| word.split_once('=').unwrap()) {
        variant.options.set(option, value).unwrap();
    }
    variant.start().unwrap().part::<Tabletop>().unwrap().clone()
}

/// Has whoever is due try one move.
fn attempt(game: &mut Tabletop, text: &str) -> Result<(), String> {
    let action = game.parse_action(text).map_err(|bad| bad.0)?;
    let seat = game.turn().mover().ok_or("the game is over")?;
    game.attempt(seat, action).map(drop).map_err(|refusal| refusal.to_string())
}

fn after(mut game: Tabletop, moves: &str) -> Tabletop {
    for text in moves.split_whitespace() {
        attempt(&mut game, text).unwrap_or_else(|cause| panic!("{text} in {moves}: {cause}"));
    }
    game
}

fn at(name: &str, fen: &str) -> Tabletop {
    let mut game = start(name);
    game.load_fen(fen, None).unwrap_or_else(|cause| panic!("{name} {fen}: {cause}"));
    game
}

/// Every state of a random game, to its end.
fn random_game(start: Tabletop, seed: u64) -> Vec<Tabletop> {
    let mut random = Random::new(seed);
    let next = |game: &Tabletop| {
        let ((seat, actions), mut next) = ((game as &dyn Game).choices()?, game.clone());
        next.attempt(seat, actions[random.below(actions.len())]).unwrap();
        Some(next)
    };
    let states: Vec<_> = std::iter::successors(Some(start), next).take(20_000).collect();
    assert!(states.last().unwrap().ending().is_some(), "the game does not end");
    states
}
