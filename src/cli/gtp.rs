//! `yose gtp`: the flags of an engine that a GUI or a server drives.

use std::io;
use std::time::Duration;

use super::kata::{self, Config};
use super::shared::seconds;
use super::{Failure, Shared, uci};
use crate::engine::player::Endgame;
use crate::gtp::Session;
use crate::uci::GREETINGS;
use crate::wire::{Input, Output};

#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "GTP options")]
#[group(id = "gtp")]
pub struct Args {
    /// Think on the opponent's time
    #[arg(long)]
    ponder: bool,
    /// Resign a hopeless game whose win rate is below this [default: 0.05]
    #[arg(long, value_name = "WINRATE", value_parser = winrate)]
    resign: Option<f32>,
    /// Never resign
    #[arg(long, conflicts_with = "resign")]
    no_resign: bool,
    /// Capture all dead stones before passing, for servers that count every stone as alive
    #[arg(long)]
    capture_dead: bool,
    /// Play a variant as if it were Go, among its legal moves: a yardstick for its own player
    #[arg(long)]
    as_go: bool,
    /// How far play uses the endgame module [default: exact]
    #[arg(long, value_name = "USE")]
    endgame: Option<Endgame>,
    /// Seconds that each move loses between the engine and the clock [default: 0.1]
    #[arg(long, value_name = "S", value_parser = seconds)]
    lag: Option<Duration>,
    /// The answer to `name`; Lizzie shows ownership only if it starts with KataGo
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    /// The answer to `version`
    #[arg(long, value_name = "TEXT")]
    gtp_version: Option<String>,
    #[command(flatten)]
    kata: kata::Args,
}

fn winrate(text: &str) -> Result<f32, String> {
    let winrate = text.parse().ok().filter(|winrate| (0.0..=1.0).contains(winrate));
    winrate.ok_or("expected a win rate from 0 to 1, such as 0.05".into())
}

pub fn run(args: Args, shared: &Shared) -> Result<(), Failure> {
    let config = Config::read(&args.kata)?;
    let mut shared = shared.clone();
    config.supply(&mut shared)?;
    let mut settings = shared.settings(config.settings()?)?;
    settings.has_outside_referee = true;
    settings.as_go = args.as_go;
    settings.endgame = args.endgame;
    settings.ponder |= args.ponder;
    settings.end_policy.capture_dead |= args.capture_dead;
    let threshold = args.resign.or(settings.end_policy.resign_below);
    settings.end_policy.resign_below = threshold.filter(|&below| below > 0.0 && !args.no_resign);
    settings.lag = args.lag.unwrap_or(settings.lag);
    settings.name = args.name.unwrap_or(settings.name);
    settings.version = args.gtp_version.unwrap_or(settings.version);
    let engine = config.engine(&shared, settings)?;
    let log = shared.open_log(engine.settings.resources.seed)?;
    let (input, output) = (Input::new(io::stdin(), log.clone()), Output::new(io::stdout(), log));
    // Xiangqi GUIs take a program's file, and pass it no arguments.
    if input.next_is(&GREETINGS) {
        return uci::take_over(&shared, engine.settings, &input, output);
    }
    Session::new(engine, input, output).run();
    Ok(())
}
