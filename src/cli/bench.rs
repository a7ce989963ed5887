//! `yose bench`: speed, and a digest of the search.

use super::{Failure, Shared, print};
use crate::board::{MEDIUM, SMALL, Size};
use crate::engine::bench::{light_playouts, self_play};
use crate::eval::go::GoEvaluator;
use crate::random::scatter;
use serde_json::json;
use std::time::Instant;

/// The moves of each game that are searched.
const MOVES: u64 = 10;

#[derive(clap::Args)]
#[command(after_help = "\
Here --threads is 1 unless given. Without --net it times playouts, and a search of --playouts a
move. With --net it times that net, for --seconds and on the board of --set size=N, and
gives a digest of the search with it.")]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// What `work` returns, and the seconds it took.
fn timed(work: impl FnOnce() -> u64) -> (u64, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

pub fn run(args: &Args, shared: &Shared) -> Result<(), Failure> {
    if shared.net.is_some()
        && let Some(net) = shared.load_net()?
    {
        return super::net_bench::bench(&net, shared, args.json);
    }
    let threads = usize::from(shared.threads.unwrap_or(1));
    let (mut boards, mut lines, mut digest) = (Vec::new(), Vec::new(), 0);
    let light: [fn(Size, u64) -> u64; 2] = [light_playouts::<SMALL>, light_playouts::<MEDIUM>];
    for ((side, usual), light) in [(9, 5000), (19, 1500)].into_iter().zip(light) {
        let (size, playouts) = (Size::square(side), shared.playouts.unwrap_or(usual));
        let all = playouts.saturating_mul(MOVES);
        let (moves, seconds) = timed(|| light(size, all.saturating_mul(2)));
        let light_speed = (moves as f64 / seconds).round();
        let (part, mut seconds) =
            timed(|| self_play(GoEvaluator::PLAYOUTS, size, MOVES, playouts, 1));
        digest = scatter(digest ^ part);
        if threads > 1 {
            seconds = timed(|| self_play(GoEvaluator::PLAYOUTS, size, MOVES, playouts, threads)).1;
        }
        let speed = (all as f64 / seconds).round();
        lines.push(format!("{:>5}  {light_speed:>15}  {speed:>17}", format!("{side}x{side}")));
        boards.push(json!({
            "size": side,
            "light_moves_per_second": light_speed as u64,
            "playouts_per_second": speed as u64,
        }));
    }
    let digest = format!("{digest:016x}");
    if args.json {
        return print(json!({"threads": threads, "boards": boards, "digest": digest}));
    }
    let heading = "board    light moves/s  search playouts/s";
    print(format!("{heading}\n{}\nsearch threads: {threads}\ndigest: {digest}", lines.join("\n")))
}
