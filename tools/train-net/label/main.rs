//! Labels positions with a teacher's policy, win rate, lead and ownership, for `train.py`.
//!
//! Work comes in numbered chunks, each a file of one board size. Chunks that
//! exist are skipped, so a run resumes, and the folders of several shards can simply be joined.

mod class;
#[path = "../../games.rs"]
mod games;
mod hints;
mod nets;
mod problems;
mod school;
mod sheet;
mod stories;
mod targets;

use clap::Parser;
use class::Class;
use games::Games;
use hints::Hinter;
use nets::{Nets, Place};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use stories::Teller;
use yose::internals::board::Size;
use yose::internals::net::{Evaluator, Kernels, Net};
use yose::internals::random::scatter;

/// The points in one chunk, which make its cost about the same on every board.
const CHUNK_POINTS: usize = 400_000;
/// The boards of successive stints; none stands for one of the [`OTHER_BOARDS`].
const SIDES: [Option<usize>; 11] = {
    let (large, small) = (Some(19), Some(9));
    [large, small, large, None, large, Some(13), large, small, large, large, large]
};
const OTHER_BOARDS: [(usize, usize); 13] = [
    (7, 7),
    (11, 11),
    (15, 15),
    (5, 5),
    (17, 17),
    (9, 13),
    (8, 8),
    (10, 10),
    (6, 6),
    (12, 7),
    (14, 19),
    (12, 12),
    (5, 7),
];

#[derive(Parser)]
#[command(about = "Labels positions for the trainer of Yose's net")]
struct Args {
    /// The net whose judgements become the labels
    #[arg(long)]
    teacher: PathBuf,
    /// A stronger net, for the few positions from which the worth of the first moves is learnt
    #[arg(long, conflicts_with = "tutored")]
    expert: Option<PathBuf>,
    /// Professional games, one SGF game to a line
    #[arg(long)]
    games: PathBuf,
    /// The folder for the chunks
    #[arg(long)]
    out: PathBuf,
    /// The net of format 2 that plays the games, and whose mistakes are sought
    #[arg(long)]
    student: PathBuf,
    /// The number of the first chunk
    #[arg(long, default_value_t = 0)]
    first: u64,
    /// How many chunks all shards make together
    #[arg(long, default_value_t = 11)]
    chunks: u64,
    /// Make only part I of N
    #[arg(long, value_name = "I/N", default_value = "1/1", value_parser = shard)]
    shard: (usize, usize),
    /// How many chunks in a row go to one shard, and are of one board
    #[arg(long, value_name = "CHUNKS", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    stint: u64,
    /// Play as many games at once as have so many points, and have tutor.py judge them
    #[arg(long, value_name = "POINTS")]
    tutored: Option<usize>,
    /// Instead, label about this many positions of the 19x19 games that training never sees
    #[arg(long, value_name = "POSITIONS")]
    kept_out: Option<usize>,
}

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let parts = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
    parts.filter(|(index, count)| (1..=*count).contains(index)).ok_or("expected I/N, such as 2/8")
}

fn board_of(stint: u64) -> Size {
    let (round, place) = (stint as usize / SIDES.len(), stint as usize % SIDES.len());
    let (width, height) =
        SIDES[place].map_or(OTHER_BOARDS[round % OTHER_BOARDS.len()], |side| (side, side));
    Size::new(width, height).expect("the sides are in range")
}

fn evaluator(path: &Path) -> Result<Evaluator, String> {
    let net = Net::open(path, Kernels::fastest());
    let net = net.map_err(|cause| format!("{}: {cause}", path.display()))?;
    let mut evaluator = Evaluator::new(Arc::new(net));
    evaluator.optimism = 0.0;
    Ok(evaluator)
}

fn run(args: &Args) -> Result<(), Box<dyn Error>> {
    let text = std::fs::read(&args.games);
    let text = text.map_err(|cause| format!("{}: {cause}", args.games.display()))?;
    let games = &Games::read(&text)?;
    let (mut teacher, student) = (evaluator(&args.teacher)?, evaluator(&args.student)?);
    let place = match args.tutored {
        Some(_) => Place::Tutor,
        None => Place::Here {
            hinter: Hinter::new(&mut teacher, games),
            expert: args.expert.as_deref().map(evaluator).transpose()?.map(Box::new),
        },
    };
    let mut nets = Nets { teacher, student, place };
    std::fs::create_dir_all(&args.out)?;
    if let Some(positions) = args.kept_out {
        return Ok(examine(games, positions, &mut nets, &args.out.join("kept-out"))?);
    }
    let (index, count) = args.shard;
    let mut last: Option<Class> = None;
    for chunk in args.first..args.first + args.chunks {
        let (stint, path) = (chunk / args.stint, args.out.join(format!("{chunk:08}.labels")));
        if stint as usize % count != index - 1 || path.exists() {
            continue;
        }
        // Stories go on into the next chunk while the board stays the same.
        let size = board_of(stint);
        let area = size.area().max(64);
        last.take_if(|class| class.size != size);
        let class = last.get_or_insert_with(|| {
            let mut class = Class::new(size, &nets, scatter(chunk));
            for _ in 0..args.tutored.map_or(1, |points| points / area).max(1) {
                class.add(|school| Teller { school, games }.tell(size));
            }
            class
        });
        while class.records.borrow().sheet.len() * area < CHUNK_POINTS {
            class.advance(&mut nets)?;
        }
        class.records.borrow_mut().sheet.hand_in(&path)?;
    }
    Ok(())
}

fn examine(games: &Games, positions: usize, nets: &mut Nets, path: &Path) -> std::io::Result<()> {
    let all: usize = games.kept_out.iter().map(|game| game.moves.len()).sum();
    let mut class = Class::new(games.kept_out[0].size, nets, 0);
    for game in &games.kept_out {
        class.add(|school| Teller { school, games }.examine(game, all.div_ceil(positions.max(1))));
    }
    while !class.is_over() {
        class.advance(nets)?;
    }
    class.records.borrow_mut().sheet.hand_in(path)
}

fn main() -> std::process::ExitCode {
    let outcome = run(&Args::parse());
    u8::from(outcome.inspect_err(|cause| eprintln!("label: {cause}")).is_err()).into()
}
