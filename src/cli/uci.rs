//! `yose uci`: xiangqi and janggi for the programs that speak UCI or UCCI.

use std::io;

use super::{Failure, Shared};
use crate::engine::settings::Settings;
use crate::uci::Session;
use crate::wire::{Input, Output};

#[derive(clap::Args)]
#[group(id = "uci")]
pub struct Args {
    /// What moves call the lowest rank: 1 as Fairy-Stockfish does (h3e3), or 0 as Pikafish does
    /// (h2e2) [default: 1 in UCI and 0 in UCCI, until the client's moves show otherwise]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1))]
    first_rank: Option<u8>,
}

pub fn run(args: &Args, shared: &Shared) -> Result<(), Failure> {
    let shared = with_a_board_game(shared);
    let settings = shared.settings(Settings::default())?;
    let log = shared.open_log(settings.resources.seed)?;
    let output = Output::new(io::stdout(), log.clone());
    let session = Session::new(shared.variant()?, settings, args.first_rank, output);
    session.map_err(Failure::usage)?.run(&Input::new(io::stdin(), log));
    Ok(())
}

/// Answers a client that was expected to speak GTP, and began in UCI.
pub fn take_over(
    shared: &Shared,
    settings: Settings,
    input: &Input,
    output: Output,
) -> Result<(), Failure> {
    let session = Session::new(with_a_board_game(shared).variant()?, settings, None, output);
    session.map_err(Failure::usage)?.run(input);
    Ok(())
}

fn with_a_board_game(shared: &Shared) -> Shared {
    let mut shared = shared.clone();
    shared.variant.get_or_insert_with(|| "xiangqi".into());
    shared
}
