//! `yose life`: whether groups live, in a problem or on a whole board.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::position::{Source, check_page, save_page};
use super::{Failure, Shared, print};
use crate::board::{Colour, Point};
use crate::draw;
use crate::engine::life::plain_go;
use crate::engine::record::position::{self, Loaded};
use crate::engine::settings::Settings;
use crate::files;
use crate::game::Game;
use crate::go::Go;
use crate::life::Survey;

const USUAL_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[command(
    after_help = "Here --seconds limits the whole reading [default: 10]. With --playouts in its place, a run repeats exactly."
)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Read only the group of the stone on this point [default: all that are not plainly alive]
    #[arg(long, value_name = "POINT")]
    group: Option<Point>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Also write a page with a diagram of each line
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub fn run(args: &Args, shared: &Shared) -> Result<(), Failure> {
    let start = Instant::now();
    let go = game(&args.source, shared)?;
    args.html.as_deref().map_or(Ok(()), check_page)?;
    let settings = shared.settings(Settings::default())?;
    let survey = Survey::of(&go, settings.net.as_ref());
    let mut budget = settings.life_budget(USUAL_TIME);
    budget.time = budget.time.map(|time| time.saturating_sub(start.elapsed()).max(time / 2));
    let report = survey.report(args.group, go.to_move(), &budget);
    let report = report.map_err(|cause| Failure::job(format!("--group: {cause}")))?;

    if args.json { print(report.json()) } else { print(draw::life::text(&report)) }?;
    let Some(page) = &args.html else { return Ok(()) };
    save_page(page, &draw::life::page(&report, &args.source.title("Life and death")))
}

/// The position to read, with the right player to move.
fn game(source: &Source, shared: &Shared) -> Result<Go, Failure> {
    let (bytes, variant) = (files::read(&source.file), shared.variant()?);
    let bytes = bytes.map_err(|cause| source.failure(cause))?;
    let load = |before_move| {
        position::parse(&bytes, &variant, before_move).map_err(|cause| source.failure(cause))
    };
    let mut loaded = load(source.before_move())?;
    if source.before_move().is_none() && is_solved_problem(&loaded) {
        loaded = load(Some(1))?;
        loaded.notes.push("a problem, read before its first move; --move names another".into());
    }
    source.accept(&loaded)?;
    let go = plain_go(&*loaded.game, loaded.record.variant.entry.name);
    let mut go = go.map_err(|cause| source.failure(cause))?.clone();
    if let Some(colour) = source.to_move {
        go.give_turn(colour.into());
    }
    Ok(go)
}

/// Whether stones of both colours are set up, and the moves after them are not a game to its end.
fn is_solved_problem(loaded: &Loaded) -> bool {
    loaded.game.part::<Go>().is_some_and(|go| {
        Colour::BOTH.iter().all(|&colour| !go.start().stones(colour).is_empty())
            && (1..=go.start().occupied().len().max(30)).contains(&go.moves().len())
            && go.passes() < 2
    })
}
