//! `yose analysis`: KataGo's JSON protocol.

use std::io;

use super::kata::{self, Config};
use super::{Failure, Shared};
use crate::analysis::{self, Habits};
use crate::wire::{Input, Output};

pub fn run(args: &kata::Args, shared: &Shared) -> Result<(), Failure> {
    let config = Config::read(args)?;
    let mut shared = shared.clone();
    config.supply(&mut shared)?;
    let engine = config.engine(&shared, shared.settings(config.settings()?)?)?;
    let habits = Habits {
        finishes: !args.quit_without_waiting,
        warns_of_fields: config.is_on("warnUnusedFields")?,
    };
    let log = shared.open_log(engine.settings.resources.seed)?;
    let (input, output) = (Input::new(io::stdin(), log.clone()), Output::new(io::stdout(), log));
    analysis::run(engine, &input, output, habits);
    Ok(())
}
