//! Measures the solver of life and death, and the judge of dead stones.
//!
//! `cargo run --release --example life -- --help` lists the measures.

#[path = "../../tests/life/generated.rs"]
mod generated;
#[path = "../../tests/life/minimax.rs"]
mod minimax;
mod problems;

use clap::{Parser, Subcommand};
use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use yose::internals::life::{Budget, Survey};
use yose::internals::net::{Kernels, Net};
use yose::internals::random::Random;

#[derive(Parser)]
struct Args {
    #[command(subcommand)]
    measure: Measure,
    /// A net's file [default: the built-in net]
    #[arg(long, global = true)]
    net: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Measure {
    /// How often the first move is the book's
    Problems {
        /// JSON files as in sanderland/tsumego, each with AB, AW, SZ and SOL
        #[arg(long)]
        folder: PathBuf,
        /// Take one file in so many, from the first: 2 gives a book's odd problems
        #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u16).range(1..))]
        every: u16,
        #[arg(long, default_value_t = 1, conflicts_with = "nodes")]
        seconds: u64,
        /// A budget that does not depend on the machine
        #[arg(long)]
        nodes: Option<u64>,
    },
    /// Eye spaces against a plain minimax: all the empty ones, and some with stones and defects
    Eyes {
        #[arg(long, default_value_t = 7)]
        points: usize,
        #[arg(long, default_value_t = 200)]
        random: usize,
    },
    /// The dead stones of generated boards with sekis, bent fours and other dead shapes
    Boards {
        #[arg(long, default_value_t = 200)]
        count: usize,
    },
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    let net = args.net.map(|path| Net::open(&path, Kernels::fastest())).transpose()?;
    let net = Arc::new(net.unwrap_or_else(|| Net::builtin(Kernels::fastest())));
    match args.measure {
        Measure::Problems { folder, every, seconds, nodes } => {
            let budget = nodes.map_or(Budget::time(Duration::from_secs(seconds)), Budget::nodes);
            problems::measure(&folder, every.into(), &budget, &net)?;
        }
        Measure::Eyes { points, random } => eyes(points, random),
        Measure::Boards { count } => boards(count, &net),
    }
    Ok(())
}

fn eyes(points: usize, count: usize) {
    let spaces: Vec<_> = (1..=points).flat_map(generated::eye_spaces).collect();
    let empty = spaces.iter().map(|&space| generated::enclosed(space, 0));
    // A few cut off so much of a corner that the minimax could not list what follows its capture.
    let (small, large): (Vec<_>, Vec<_>) = empty.partition(|it| generated::free_points(it) <= 9);
    println!("left out: {}", large.len());
    tally("empty eye spaces", small.into_iter().map(generated::disagreement));
    let random = &mut Random::new(1);
    let fights = (0..count).map(|_| generated::random_fight(&spaces, random));
    tally("fights", fights.map(generated::disagreement));
}

fn boards(count: usize, net: &Arc<Net>) {
    let (spaces, random) = ((4..=7).flat_map(generated::eye_spaces), &mut Random::new(1));
    let spaces: Vec<_> = spaces.collect();
    let faults = (0..count).map(|_| {
        let (position, due) = generated::finished_board(&spaces, random);
        let found = Survey::new(&position, Some(net)).dead_stones();
        (found != due).then(|| format!("{position}wrong at {:?}", found ^ due))
    });
    tally("finished boards", faults);
}

/// Prints each fault, and how many cases had none.
fn tally(name: &str, cases: impl Iterator<Item = Option<String>>) {
    let faults: Vec<_> =
        cases.inspect(|it| it.iter().for_each(|fault| println!("{fault}\n"))).collect();
    let right = faults.iter().filter(|fault| fault.is_none()).count();
    println!("{name}: {right} of {} right", faults.len());
}
