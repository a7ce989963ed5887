//! `yose games`: the catalogue.

use serde_json::{Value, json};

use super::{Failure, Shared, print};
use crate::engine::catalogue::{Entry, GAMES, Variant};
use crate::game::Setting;

#[derive(clap::Args)]
pub struct Args {
    /// Print a JSON list, with each game's name, description and options
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, shared: &Shared) -> Result<(), Failure> {
    let chosen =
        shared.variant.as_deref().map(Variant::named).transpose().map_err(Failure::usage)?;
    let entries: Vec<&Entry> =
        chosen.as_ref().map_or(GAMES.iter().collect(), |one| vec![one.entry]);
    if args.json {
        return print(entries.into_iter().map(as_json).collect::<Value>());
    }
    let width = entries.iter().map(|entry| entry.name.len()).max().unwrap_or(0);
    for entry in entries {
        print(format!("{:width$}  {}", entry.name, entry.description))?;
        for Setting { name, default, help } in entry.settings.iter().filter(|_| chosen.is_some()) {
            print(format!("  --set {:24} {help}", format!("{name}={default}")))?;
        }
    }
    if chosen.is_none() {
        print("\n`yose games --variant NAME` lists a game's options.")?;
    }
    Ok(())
}

fn as_json(entry: &Entry) -> Value {
    let option =
        |one: &Setting| json!({"name": one.name, "default": one.default, "help": one.help});
    let options: Value = entry.settings.iter().map(option).collect();
    json!({"name": entry.name, "description": entry.description, "options": options})
}
