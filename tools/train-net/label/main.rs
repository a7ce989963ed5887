//! Labels positions with a teacher's policy, win rate, lead and ownership, for `train.py`.
//!
//! Work comes in numbered chunks, each a file of one board size that its number seeds. Chunks that
//! exist are skipped, so a run resumes, and the folders of several shards can simply be joined.

#[path = "../../games.rs"]
mod games;
mod problems;
mod school;
mod sheet;
mod stories;

use clap::Parser;
use games::Games;
use school::School;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use stories::Teller;
use yose::internals::board::Size;
use yose::internals::net::{Evaluator, Kernels, Net};
use yose::internals::random::scatter;

/// The points in one chunk, which make its cost about the same on every board.
const CHUNK_POINTS: usize = 400_000;
/// The boards of successive chunks; none stands for one of the [`OTHER_BOARDS`].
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
    /// Instead, label this many positions of the 19x19 games that training never sees
    #[arg(long, value_name = "POSITIONS")]
    kept_out: Option<usize>,
}

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let parts = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
    parts.filter(|(index, count)| (1..=*count).contains(index)).ok_or("expected I/N, such as 2/8")
}

fn board_of(chunk: u64) -> Size {
    let (round, place) = (chunk as usize / SIDES.len(), chunk as usize % SIDES.len());
    let (width, height) =
        SIDES[place].map_or(OTHER_BOARDS[round % OTHER_BOARDS.len()], |side| (side, side));
    Size::new(width, height).expect("the sides are in range")
}

fn evaluator(path: &Path) -> Result<Evaluator, String> {
    let net = Net::open(path, Kernels::fastest());
    Ok(Evaluator::new(Arc::new(net.map_err(|cause| format!("{}: {cause}", path.display()))?)))
}

fn run(args: &Args) -> Result<(), Box<dyn Error>> {
    let text = std::fs::read(&args.games);
    let text = text.map_err(|cause| format!("{}: {cause}", args.games.display()))?;
    let games = Games::read(&text)?;
    let school = School::new(evaluator(&args.teacher)?, evaluator(&args.student)?);
    let mut teller = Teller { school, games: &games };
    std::fs::create_dir_all(&args.out)?;
    if let Some(positions) = args.kept_out {
        teller.examine(positions);
        return Ok(teller.school.sheet.save(&args.out.join("kept-out"))?);
    }
    let (index, count) = args.shard;
    let chunks = args.first..args.first + args.chunks;
    for chunk in chunks.skip(index - 1).step_by(count) {
        let path = args.out.join(format!("{chunk:08}.labels"));
        if path.exists() {
            continue;
        }
        let size = board_of(chunk);
        teller.school.begin(size, scatter(chunk));
        while teller.school.sheet.len() * size.area().max(64) < CHUNK_POINTS {
            teller.tell(size);
        }
        let School { sheet, drills, .. } = &teller.school;
        sheet.save(&path)?;
        println!("chunk {chunk}: {} positions on {size}, {drills} of them drills", sheet.len());
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    let outcome = run(&Args::parse());
    u8::from(outcome.inspect_err(|cause| eprintln!("label: {cause}")).is_err()).into()
}
