//! The command line: parses flags and starts a front.
//!
//! A subcommand is one file with an `Args` and a `run`, one variant of [`Command`] and one arm of
//! [`main`]. The exit status is 0, 1 for bad input or a failed job, and 2 for bad usage.

mod analysis;
mod bench;
mod cgt;
mod endgame;
mod games;
mod gtp;
mod help;
mod kata;
mod life;
mod matches;
mod net;
mod net_bench;
mod play;
mod position;
mod progress;
mod resolve;
mod review;
mod serve;
mod shared;
mod slide;
mod uci;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

pub use shared::Shared;

/// A Go engine with exact endgame values and Coupon Go. With no subcommand it speaks GTP.
#[derive(Parser)]
#[command(
    name = "yose",
    version,
    after_help = "\
To begin:
  yose serve                 a board in the browser
  yose play --set size=9     a game in the terminal
  yose net get               fetch a far stronger net
  yose help COMMAND          a command's own options

In a Go GUI, give this program's path as the engine. It needs no options."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    shared: Shared,
    #[command(flatten)]
    gtp: gtp::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Speak the Go Text Protocol on standard input and output (the default)
    Gtp(gtp::Args),
    /// Play any game in the terminal, against the engine or other people
    Play(play::Args),
    /// Play and study in a browser
    Serve(serve::Args),
    /// Speak KataGo's JSON analysis protocol, for KaTrain and Ogatak
    Analysis(kata::Args),
    /// Fetch, list and choose nets: `yose net get` makes Yose superhuman
    Net(net::Args),
    /// List the games that Yose plays
    Games(games::Args),
    /// Play xiangqi or janggi for a program that speaks UCI or UCCI
    Uci(uci::Args),
    /// Solve a sliding-block puzzle in the fewest moves
    Slide(slide::Args),
    /// Show an abstract game's value and thermograph
    Cgt(cgt::Args),
    /// Show what each endgame move of a position is worth, and the best play
    Endgame(endgame::Args),
    /// Read whether groups live or die, in a problem or on a whole board
    Life(life::Args),
    /// Review whole games: the temperature, the score and the points lost, move by move
    Review(review::Args),
    /// Play a match or a tournament between engines
    Match(Box<matches::Args>),
    /// Measure speed, and print a digest of the search
    Bench(bench::Args),
    /// Print a script that completes commands and flags in a shell
    Completions(help::Completions),
    /// Write the man pages
    Manual(help::Manual),
}

fn program() -> clap::Command {
    help::without_idle_flags(Cli::command())
}

/// Runs the program.
pub fn main() -> ExitCode {
    crate::os::return_freed_memory();
    let matches = program().get_matches_from(std::env::args_os().map(kata::respell));
    let Cli { command, mut shared, gtp } =
        Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    if command.is_some() && gtp != gtp::Args::default() {
        let message = "GTP options go after `gtp`, or stand without a subcommand";
        Cli::command().error(clap::error::ErrorKind::ArgumentConflict, message).exit();
    }
    let result = shared.add_games().and_then(|()| match command.unwrap_or(Command::Gtp(gtp)) {
        Command::Uci(args) => uci::run(&args, &shared),
        Command::Slide(args) => slide::run(&args, &shared),
        Command::Gtp(args) => gtp::run(args, &shared),
        Command::Match(args) => matches::run(&args, &shared),
        Command::Play(args) => play::run(args, &shared),
        Command::Serve(args) => serve::run(args, &shared),
        Command::Endgame(args) => endgame::run(&args, &shared),
        Command::Life(args) => life::run(&args, &shared),
        Command::Review(args) => review::run(&args, &shared),
        Command::Cgt(args) => cgt::run(&args),
        Command::Bench(args) => bench::run(&args, &shared),
        Command::Analysis(args) => analysis::run(&args, &shared),
        Command::Completions(args) => args.run(program()),
        Command::Manual(args) => args.run(program()),
        Command::Net(args) => net::run(&args, &shared),
        Command::Games(args) => games::run(&args, &shared),
    });
    let (status, message) = match result {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Job(message)) => (1, message),
        Err(Failure::Usage(message)) => (2, message),
    };
    progress::say(&format!("error: {message}"));
    ExitCode::from(status)
}

/// Why a subcommand gave up. `?` turns any error into a [`Failure::Job`].
#[derive(Debug)]
pub enum Failure {
    /// Bad input, or work that could not be done: exit status 1.
    Job(String),
    /// Flags that make no sense: exit status 2.
    Usage(String),
}

impl Failure {
    pub fn job(cause: impl Display) -> Self {
        Self::Job(cause.to_string())
    }

    pub fn usage(cause: impl Display) -> Self {
        Self::Usage(cause.to_string())
    }

    /// A failed job, with the file that caused it.
    pub fn in_file(path: &std::path::Path, cause: impl Display) -> Self {
        Self::Job(format!("{}: {cause}", path.display()))
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::job(error)
    }
}

/// Prints `text` and a line end. A reader that has left, as `head` does, is no failure.
pub fn print(text: impl Display) -> Result<(), Failure> {
    match writeln!(io::stdout().lock(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Tells the user on standard error how a file was read, or where one went.
pub fn note(file: impl Display, text: impl Display) {
    progress::say(&format!("note: {file}: {text}").replace(char::is_control, "?"));
}
