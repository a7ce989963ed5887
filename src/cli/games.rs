//! `yose games`: the catalogue.

use serde_json::{Value, json};

use super::{Failure, Shared, print};
use crate::draw::rulebook;
use crate::engine::catalogue::{self, CatalogueRow, Variant};
use crate::game::{Language, Setting};
use crate::tabletop::{LOST, Lost, Tabletop};

#[derive(clap::Args)]
pub struct Args {
    /// Print a JSON list, with each game's name, description and options
    #[arg(long)]
    json: bool,
    /// List the games that are not offered because their rules are lost, and what is missing
    #[arg(long)]
    lost: bool,
    /// Print the rules of every game, as Markdown
    #[arg(long, conflicts_with_all = ["json", "lost"])]
    manual: bool,
    /// Give the rules in Chinese, and draw the pieces as characters
    #[arg(long)]
    chinese: bool,
}

pub fn run(args: &Args, shared: &Shared) -> Result<(), Failure> {
    let chosen =
        shared.variant.as_deref().map(Variant::named).transpose().map_err(Failure::usage)?;
    let entries = chosen.as_ref().map_or_else(catalogue::entries, |one| vec![one.entry]);
    let language = if args.chinese { Language::Chinese } else { Language::English };
    match (args.json, chosen) {
        _ if args.manual => print(rulebook::manual(language)),
        (true, _) if args.lost => print(LOST.iter().map(lost_as_json).collect::<Value>()),
        (false, _) if args.lost => print_lost(),
        (true, _) => print(entries.into_iter().map(as_json).collect::<Value>()),
        (false, Some(_)) => describe(&shared.variant()?, language),
        (false, None) => {
            let width = entries.iter().map(|entry| entry.name.len()).max().unwrap_or(0);
            for entry in entries {
                print(format!("{:width$}  {}", entry.name, summary(entry)))?;
            }
            print("")?;
            print_lost()?;
            print("\n`yose games --variant NAME` gives a game's rules and options.")
        }
    }
}

fn is_reconstruction(entry: &CatalogueRow) -> bool {
    entry.definition().is_some_and(|definition| definition.class == Some('B'))
}

fn summary(entry: &CatalogueRow) -> String {
    let alias = entry.aliases().first().map_or(String::new(), |alias| format!(" ({alias})"));
    let mark = if is_reconstruction(entry) { " [our reconstruction]" } else { "" };
    format!("{}{alias}{mark}", entry.description)
}

fn describe(variant: &Variant, language: Language) -> Result<(), Failure> {
    let entry = variant.entry;
    print(format!("{}  {}", entry.name, summary(entry)))?;
    for Setting { name, default, help } in entry.settings {
        print(format!("  --set {:24} {help}", format!("{name}={default}")))?;
    }
    if !entry.aliases().is_empty() {
        print(format!("Also called: {}", entry.aliases().join(", ")))?;
    }
    for note in entry.definition().iter().flat_map(|definition| &definition.notes) {
        print(format!("What we chose: {note}"))?;
    }
    if let Some(game) = variant.start()?.part::<Tabletop>() {
        print(format!("\n{}", game.picture(None, language == Language::Chinese)))?;
    }
    print(format!("\n{}", rulebook::text(&rulebook::of(variant, language)?, language)))
}

fn print_lost() -> Result<(), Failure> {
    print("Not offered, for too little of the rules survives. `--variant-file` can add them.")?;
    let width = LOST.iter().map(|lost| lost.name.len()).max().unwrap_or(0);
    for lost in LOST {
        let names = lost.aliases().collect::<Vec<_>>().join(", ");
        let names = if names.is_empty() { names } else { format!(" ({names})") };
        print(format!("{:width$}  Missing: {}{names}", lost.name, lost.missing))?;
    }
    Ok(())
}

fn as_json(entry: &CatalogueRow) -> Value {
    let option =
        |one: &Setting| json!({"name": one.name, "default": one.default, "help": one.help});
    let options: Value = entry.settings.iter().map(option).collect();
    let mut game =
        json!({"name": entry.name, "description": entry.description, "options": options});
    game["aliases"] = json!(entry.aliases());
    if let Some(definition) = entry.definition() {
        game["class"] = json!(definition.class);
        game["reconstruction"] = json!(is_reconstruction(entry));
        game["notes"] = json!(definition.notes);
    }
    game
}

fn lost_as_json(lost: &Lost) -> Value {
    let aliases: Value = lost.aliases().collect();
    json!({"name": lost.name, "aliases": aliases, "class": "C", "missing": lost.missing})
}
