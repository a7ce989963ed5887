//! `yose life`: whether groups live, in a problem or on a whole board.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::{Failure, Shared, print};
use crate::board::{Colour, Point};
use crate::draw;
use crate::engine::life::plain_go;
use crate::engine::record::position::{self, Loaded};
use crate::engine::settings::Settings;
use crate::files::{self, Kind};
use crate::game::Game;
use crate::go::Go;
use crate::life::Survey;

const USUAL_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[command(
    after_help = "Here --seconds limits the whole reading [default: 10]. With --playouts in its place, a run repeats exactly."
)]
pub struct Args {
    /// An SGF file or a diagram (rows of X, O and dots); - is standard input
    file: PathBuf,
    /// The position before this move of the record [default: a problem's first, a game's last]
    #[arg(long = "move", value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    before_move: Option<u32>,
    /// Who is to move [default: as in the record; Black in a diagram]
    #[arg(long, value_name = "B|W", value_parser = |text: &str| Colour::parse(text).ok_or("expected B or W"))]
    to_move: Option<Colour>,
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
    let go = game(args, shared)?;
    if let Some(page) = &args.html {
        files::check_save(page, Kind::Markup).map_err(|cause| Failure::in_file(page, cause))?;
    }
    let settings = shared.settings(Settings::default())?;
    let survey = Survey::of(&go, settings.net.as_ref());
    let mut budget = settings.life_budget(USUAL_TIME);
    budget.time = budget.time.map(|time| time.saturating_sub(start.elapsed()).max(time / 2));
    let report = survey.report(args.group, go.to_move(), &budget);
    let report = report.map_err(|cause| Failure::job(format!("--group: {cause}")))?;

    if args.json { print(report.json()) } else { print(draw::life::text(&report)) }?;
    if let Some(page) = &args.html {
        let name = args.file.file_name().filter(|name| *name != "-");
        let name = name.map(|name| format!(": {}", name.to_string_lossy())).unwrap_or_default();
        let html = draw::life::page(&report, &format!("Life and death{name}"));
        files::save(page, Kind::Markup, &files::seal_markup(&html))
            .map_err(|cause| Failure::in_file(page, cause))?;
    }
    Ok(())
}

/// The position to read, with the right player to move.
fn game(args: &Args, shared: &Shared) -> Result<Go, Failure> {
    let in_file = |cause: String| Failure::in_file(&args.file, cause);
    let (bytes, variant) = (files::read(&args.file), shared.variant()?);
    let bytes = bytes.map_err(|cause| in_file(cause.to_string()))?;
    let load = |before_move: Option<usize>| {
        position::parse(&bytes, &variant, before_move).map_err(|cause| in_file(cause.to_string()))
    };
    let mut loaded = load(args.before_move.map(|number| number as usize))?;
    let moves = loaded.record.tries().count();
    match args.before_move {
        Some(number) if number as usize > moves + 1 => {
            return Err(in_file(format!("there is no move {number}: the record has {moves}")));
        }
        None if is_solved_problem(&loaded) => {
            loaded = load(Some(1))?;
            let note = "a problem, read before its first move; --move names another";
            loaded.notes.push(note.into());
        }
        _ => {}
    }
    loaded.notes.iter().for_each(|text| super::note(args.file.display(), text));
    let mut go =
        plain_go(&*loaded.game, loaded.record.variant.entry.name).map_err(in_file)?.clone();
    if let Some(colour) = args.to_move {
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
