//! `yose analysis`: KataGo's JSON protocol.

use std::io;

use super::kata::{self, Config};
use super::{Failure, Shared};
use crate::analysis;
use crate::engine::Engine;
use crate::wire::{Input, Output};

pub fn run(args: &kata::Args, shared: &Shared) -> Result<(), Failure> {
    let config = Config::read(args)?;
    let mut shared = shared.clone();
    config.supply(&mut shared)?;
    let engine = Engine::new(shared.variant()?, shared.settings(config.settings()?)?)?;
    let log = shared.open_log(engine.settings.resources.seed)?;
    let (input, output) = (Input::new(io::stdin(), log.clone()), Output::new(io::stdout(), log));
    analysis::run(engine, &input, output, !args.quit_without_waiting);
    Ok(())
}
