//! Makes `data/patterns.bin` from professional games, one SGF game to a line:
//!
//! ```text
//! xz -dc pro-games.sgf.xz | cargo run --release --example train-patterns -- data/patterns.bin
//! ```
//!
//! One game in fifty is kept out. With no file to write, the priors that are built in are tested
//! on those games instead.

mod examples;
#[path = "../games.rs"]
#[expect(dead_code, reason = "patterns need no komi and no result")]
mod games;
mod learn;
mod playouts;
mod priors;

use examples::{Cells, replay};
use games::{Game, Games};
use playouts::Playouts;
use priors::Priors;
use std::io::{self, Read};
use yose::internals::game::Action;
use yose::internals::patterns::prior::weigh;
use yose::internals::patterns::weights::Weights;
use yose::internals::random::Random;

/// The share of positions from which the priors learn. Playouts learn from all.
const PRIOR_SHARE: f32 = 0.3;
/// How often each game on a small board is used, since there are few.
const SMALL_BOARD_REPEATS: usize = 20;

fn main() -> io::Result<()> {
    let mut text = Vec::new();
    io::stdin().read_to_end(&mut text)?;
    let Games { large, small, kept_out } = Games::read(&text).map_err(io::Error::other)?;
    match std::env::args_os().nth(1) {
        Some(path) => std::fs::write(
            path,
            bytemuck::bytes_of(&*train(&Vec::from_iter(large.iter().chain(&small)))),
        ),
        None => {
            test(&kept_out);
            Ok(())
        }
    }
}

fn train(games: &[&Game]) -> Box<Weights> {
    let mut weights: Box<Weights> = bytemuck::zeroed_box();
    weights.format = Weights::FORMAT;
    let mut random = Random::new(1);
    let (mut priors, mut playouts) = (Priors::new(games, &mut weights), Playouts::new());
    let repeats = |game: &Game| if game.size.width() < 19 { SMALL_BOARD_REPEATS } else { 1 };
    let mut lessons: Vec<&Game> =
        games.iter().flat_map(|&game| std::iter::repeat_n(game, repeats(game))).collect();
    lessons.sort_by_cached_key(|_| random.bits());
    for (done, game) in lessons.iter().enumerate() {
        if done % 5000 == 0 {
            eprintln!("{done} of {} games", lessons.len());
        }
        replay(game, |example| {
            playouts.learn(example, &mut random);
            if random.fraction() < PRIOR_SHARE {
                priors.learn(example, &weights);
            }
        });
    }
    priors.write(&mut weights);
    playouts.write(&mut weights);
    weights
}

fn test(games: &[Game]) {
    let mut ranks = Vec::new();
    let mut options = Vec::new();
    for game in games {
        replay(game, |example| {
            options.clear();
            weigh(example.board, example.colour, example.recent, example.moves(), &mut options);
            let played = Action::from(Cells::point_at(example.played));
            let own = options.iter().find(|option| option.0 == played).expect("a legal move").1;
            ranks.push(options.iter().filter(|option| option.1 >= own).count());
        });
    }
    for top in [1, 5, 20] {
        let share = ranks.iter().filter(|&&rank| rank <= top).count() as f64 / ranks.len() as f64;
        println!("among the first {top}: {:.1}% of {} moves", 100.0 * share, ranks.len());
    }
}
