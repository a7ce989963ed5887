//! The flags that all subcommands share. They may stand before or after the subcommand.

use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;

use crate::engine::level::Level;
use crate::net::Kernels;

/// What the user gave; `None` leaves the choice to the subcommand.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Shared options")]
pub struct Shared {
    /// The game to play, from `yose games` [default: go]
    #[arg(long, global = true, value_name = "NAME")]
    pub variant: Option<String>,
    /// Add the board game that this file defines, and play it unless --variant names another
    #[arg(long, global = true, value_name = "FILE")]
    pub variant_file: Vec<PathBuf>,
    /// An option of that game, such as size=9 or komi=6.5; `yose games --variant NAME` lists them
    #[arg(long, global = true, value_name = "OPTION=VALUE", value_parser = assignment)]
    pub set: Vec<(String, String)>,
    /// The rules of Go: chinese, japanese, korean, aga, new-zealand, tromp-taylor, ing, aga-button,
    /// stone-scoring or ancient-territory [default: chinese]
    #[arg(long, global = true, value_name = "NAME")]
    pub rules: Option<String>,
    /// The rules that a config file names, which yield to `--rules` and to records.
    #[arg(skip)]
    pub usual_rules: Option<String>,
    /// Search threads [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Playouts for each move, in place of a time; in the board games, nodes
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub playouts: Option<u64>,
    /// Seconds for each move [default: 2, without a clock or --playouts]
    #[arg(long, global = true, value_name = "S", value_parser = positive_seconds)]
    pub seconds: Option<Duration>,
    /// How well to play, from 1 for a beginner to 10 for full strength [default: 10]
    #[arg(long, global = true, value_name = "1..10")]
    pub level: Option<Level>,
    /// In Go, keep the game close: when ahead, play natural but slack moves
    #[arg(long, global = true)]
    pub teach: bool,
    /// Megabytes of memory to stay within, from 16 [default: 512]
    #[arg(long, global = true, value_name = "MB", value_parser = value_parser!(u32).range(1..=1 << 20))]
    pub memory: Option<u32>,
    /// Seed for all chance; with one thread and --playouts, a run repeats exactly
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// What judges Go positions: a model file, a net of `yose net`, Yose's own, or playouts
    /// [default: the one in use]
    #[arg(long, global = true, value_name = "FILE|NAME|builtin|none")]
    pub net: Option<String>,
    /// The net's arithmetic: auto, f32, or one path such as avx2-i16 or plain [default: auto]
    #[arg(long, global = true, value_name = "NAME")]
    pub kernels: Option<Kernels>,
    /// Append the protocol's traffic to this file, for a bug report
    #[arg(long, global = true, value_name = "FILE")]
    pub log: Option<PathBuf>,
}

fn assignment(text: &str) -> Result<(String, String), String> {
    let (option, value) = text.split_once('=').ok_or("expected OPTION=VALUE, such as size=9")?;
    Ok((option.trim().to_owned(), value.trim().to_owned()))
}

/// A flag's value as a time of zero or more seconds.
pub fn seconds(text: &str) -> Result<Duration, String> {
    const YEAR: f64 = 365.0 * 86_400.0;
    let seconds = text.parse().ok().filter(|seconds| (0.0..=YEAR).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected seconds, such as 0.5, up to a year".to_owned())
}

fn positive_seconds(text: &str) -> Result<Duration, String> {
    Some(seconds(text)?).filter(|time| !time.is_zero()).ok_or("expected more than 0".to_owned())
}
