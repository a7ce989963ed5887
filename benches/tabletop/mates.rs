//! Finds mates in exactly three by trying every line, in games between a weak player and a weaker.

use super::{nodes, pick, resources, searcher};
use yose::internals::engine::player::tabletop::TabletopPlayer;
use yose::internals::game::{Game, Known};
use yose::internals::random::Random;
use yose::internals::solve::Problem;
use yose::internals::tabletop::{Position, Rules, Tabletop};

fn successors<'a>(rules: &'a Rules, position: &'a Position) -> impl Iterator<Item = Position> + 'a {
    let mut moves = Vec::new();
    rules.moves(position, &mut moves);
    moves.into_iter().map(|mv| rules.after(position, mv))
}

fn wins_within(rules: &Rules, position: &Position, moves: u32) -> bool {
    let is_lost = |next: Position| {
        successors(rules, &next).all(|reply| wins_within(rules, &reply, moves - 1))
    };
    moves > 0 && successors(rules, position).any(is_lost)
}

pub fn print(start: &Tabletop, count: u64) {
    let mate = |seed| {
        let (mut game, mut random, mut games) = (start.clone(), Random::new(seed), Vec::new());
        let mut player = searcher(TabletopPlayer::new(resources(seed)), nodes(200));
        while let Some(seat) = game.turn().mover() {
            games.push(game.clone());
            let action = match random.below(4) {
                0 => pick(&game.actions(seat), &mut random),
                _ => player(&Known::new(&game, seat)),
            };
            game.attempt(seat, action).expect("a legal move");
        }
        games.into_iter().rev().take(7).find(|game| {
            !wins_within(game.rules(), game.position(), 2)
                && wins_within(game.rules(), game.position(), 3)
        })
    };
    (0..).filter_map(mate).take(count as usize).for_each(|game| println!("{}", game.fen()));
}
