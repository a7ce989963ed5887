//! `yose play`: who sits where, for a game in the terminal.

use std::io;
use std::path::PathBuf;

use super::{Failure, Shared};
use crate::engine::Engine;
use crate::engine::record::{Record, position, side_name};
use crate::engine::settings::Settings;
use crate::game::{Game, Seat, Seats};
use crate::play::{Sitting, Terminal};
use crate::text::excerpt;

#[derive(clap::Args, Clone, Debug)]
#[group(id = "play")]
#[command(after_help = "\
Type a move such as d4, or `help` for the rest. Examples:
  yose play --set size=9 --level 3 --human W
  yose play --variant xiangqi --chinese")]
pub struct Args {
    /// The seats that people take, such as W or B,R; or all, or none [default: the first seat]
    #[arg(long, value_name = "SEATS")]
    human: Option<String>,
    /// Go on from this record or diagram
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Stones that Black starts with; komi is then 0.5 unless it is set, and 1 means only that
    #[arg(long, value_name = "N", conflicts_with = "load")]
    handicap: Option<u16>,
    /// Write the game here as SGF, after every action
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Draw the pieces of the board games as Chinese characters, and not as letters
    #[arg(long)]
    chinese: bool,
}

/// The seats of a list. A colour stands for all the partners who play it.
fn people(game: &dyn Game, list: &str) -> Result<Seats, Failure> {
    let seats = (0..game.seats().len() as u8).map(Seat);
    let mut people = Vec::new();
    for word in list.split([',', ' ']).filter(|word| !word.eq_ignore_ascii_case("none")) {
        let name = crate::board::Colour::parse(word).map_or(word, |colour| colour.letter());
        let is_meant = |&seat: &Seat| {
            ["all", "both", game.seat_name(seat), side_name(game, seat)]
                .iter()
                .any(|own| own.eq_ignore_ascii_case(name))
        };
        if !seats.clone().any(|seat| is_meant(&seat)) {
            let (word, valid) = (excerpt(word), game.seats().join(", "));
            return Err(Failure::usage(format!(
                "unknown seat {word:?}; expected {valid}, all or none"
            )));
        }
        people.extend(seats.clone().filter(is_meant));
    }
    Ok(people.into_iter().collect())
}

pub fn run(args: Args, shared: &Shared) -> Result<(), Failure> {
    let mut engine = Engine::new(shared.variant()?, shared.settings(Settings::default())?)?;
    if let Some(count) = args.handicap {
        let start = Record::with_handicap(engine.variant().clone(), count.into());
        engine.load(start.map_err(|cause| Failure::usage(format!("--handicap: {cause}")))?)?;
    }
    if let Some(path) = &args.load {
        let loaded = position::read(path, engine.variant(), None);
        let loaded = loaded.map_err(|cause| Failure::in_file(path, cause))?;
        loaded.notes.iter().for_each(|text| super::note(path.display(), text));
        engine.load(loaded.record).map_err(|cause| Failure::in_file(path, cause))?;
    }
    if let Some(path) = &args.save {
        engine.record().check_save(path).map_err(|cause| Failure::in_file(path, cause))?;
    }
    let people = people(engine.game(), args.human.as_deref().unwrap_or(engine.game().seats()[0]))?;
    let is_screen = crate::os::takes_escapes(&io::stdout());
    let terminal = Terminal {
        input: &mut io::stdin().lock(),
        output: &mut io::stdout().lock(),
        is_screen,
        has_chinese: args.chinese,
        has_colour: is_screen && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
    };
    match Sitting::new(engine, people, terminal, args.save).run() {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
