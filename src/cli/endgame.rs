//! `yose endgame`: the regions of one position, their values and best play.

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::position::{Source, check_page, save_page};
use super::progress::{LOG_PERIOD, Progress};
use super::{Failure, Shared, print};
use crate::board::Points;
use crate::draw;
use crate::endgame::{Budget, Estimator, Hints, Threats, thread_pool};
use crate::engine::record::position::{self, Loaded};
use crate::engine::settings::Settings;
use crate::game::{Action, Game};
use crate::go::variants::coupon::{Coupon, Stack};

const USUAL_TIME: Duration = Duration::from_secs(120);
const USUAL_MEMORY_MB: usize = 1024;

#[derive(clap::Args)]
#[command(
    after_help = "Here --seconds limits the whole analysis [default: 120], and --memory is 1024 unless given. --playouts is how often the net is asked about a whole board [default: by the net's cost, about 9 s]."
)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Coupons to play beside: a list as 3,2.5,1, a range as 20..0.5 or 20..1:1, or none
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    coupons: Option<String>,
    /// Confine play to these vertices or rectangles, as A1:F4,G1; all frees it [default: the SGF's square marks]
    #[arg(long, value_name = "POINTS")]
    region: Vec<String>,
    /// Stones whose chains are to count as alive, as C3,D7
    #[arg(long, value_name = "POINTS")]
    alive: Vec<String>,
    /// Stones whose chains are to count as dead, as C3,D7
    #[arg(long, value_name = "POINTS")]
    dead: Vec<String>,
    /// Also say what this move loses, and why: a vertex, a letter of the diagram, coupon or pass
    #[arg(long = "try", value_name = "MOVE")]
    tried: Option<String>,
    /// A side's ko threats elsewhere, by what each gains if it is not answered, as B=10,6,6
    #[arg(long, value_name = "B|W=LIST")]
    threats: Vec<String>,
    /// Print only each region's game, for `yose cgt --load` or CGSuite
    #[arg(long, value_name = "plain|chilled", num_args = 0..=1, require_equals = true, default_missing_value = "plain", value_parser = ["plain", "chilled"], conflicts_with = "json")]
    export: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Also write a page with the board and the thermographs
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub fn run(args: &Args, shared: &Shared) -> Result<(), Failure> {
    let stack = args.coupons.as_deref().map(str::parse::<Stack>).transpose();
    let stack = stack.map_err(|cause| Failure::usage(format!("--coupons: {cause}")))?;
    let mut threats = Threats::default();
    args.threats
        .iter()
        .try_for_each(|list| threats.add(list))
        .map_err(|cause| Failure::usage(format!("--threats: {cause}")))?;
    let source = &args.source;
    let loaded = position::read(&source.file, &shared.variant()?, source.before_move());
    let loaded = loaded.map_err(|cause| source.failure(cause))?;
    source.accept(&loaded)?;
    let game = game(source, &loaded, stack).map_err(|cause| source.failure(cause))?;
    let within = if args.region.is_empty() { loaded.marked } else { Points::EMPTY };
    let mut hints = Hints { within, ..Hints::default() };
    for (name, lists) in Hints::NAMES.into_iter().zip([&args.region, &args.alive, &args.dead]) {
        for list in lists.iter().filter(|list| (name, list.as_str()) != ("region", "all")) {
            let added = hints.add(name, list, game.go().position());
            added.map_err(|cause| Failure::job(format!("--{name}: {cause}")))?;
        }
    }
    let tried = args.tried.as_deref().map(|text| action(text, &loaded, &game)).transpose();
    let tried = tried.map_err(|cause| Failure::job(format!("--try: {cause}")))?;
    args.html.as_deref().map_or(Ok(()), check_page)?;

    let mut settings = Settings::default();
    settings.resources.memory_mb = USUAL_MEMORY_MB;
    let Settings { resources, net, .. } = shared.settings(settings)?;
    let memory_mb = resources.endgame_mb(net.as_ref());
    let mut budget = Budget::new(shared.seconds.unwrap_or(USUAL_TIME), memory_mb);
    // Whoever names a time is willing to spend some of it on proofs.
    let seconds = shared.seconds.unwrap_or_default().as_secs_f64();
    budget.spare_steps = budget.spare_steps.max((seconds * 50_000.0) as u64);
    let mut estimator = Estimator::new(net);
    (estimator.patience, estimator.threats, estimator.tried) = (shared.seconds, threats, tried);
    estimator.seed = shared.seed.unwrap_or_default();
    estimator.playouts = shared.playouts.unwrap_or(estimator.playouts_within(shared.seconds));
    let pool = thread_pool(resources.threads)?;
    let mut analysis =
        with_progress(&budget, || pool.install(|| estimator.report(&game, &hints, &budget)));
    analysis.label(loaded.labels);

    match &args.export {
        Some(form) => print(draw::endgame::exports(&analysis, form == "chilled")),
        None if args.json => print(analysis.json()),
        None => print(draw::endgame::text(&analysis)),
    }?;
    let Some(page) = &args.html else { return Ok(()) };
    save_page(page, &draw::page::endgame(&analysis, &source.title("Endgame")))
}

/// The position of the file as a game of Coupon Go, perhaps without coupons.
fn game(source: &Source, loaded: &Loaded, stack: Option<Stack>) -> Result<Coupon, String> {
    let mut game = loaded.as_coupon_go()?;
    if let Some(stack) = stack {
        game.restack(stack);
    }
    if let Some(colour) = source.to_move {
        game.give_turn(colour.into());
    }
    match game.go().position().breathless().first() {
        Some(stone) => Err(format!("the chain at {stone} has no liberty")),
        None => Ok(game),
    }
}

/// A legal action of the player to move.
fn action(text: &str, loaded: &Loaded, game: &Coupon) -> Result<Action, String> {
    let label = loaded.labels.iter().find(|label| text.chars().eq([label.0]));
    let action = label.map_or_else(|| game.parse_action(text), |label| Ok(label.1.into()));
    let action = action.map_err(|cause| cause.to_string())?;
    let tried = game.clone().attempt(game.go().to_move().into(), action);
    tried.map(|_| action).map_err(|cause| cause.to_string())
}

/// Does `work`, and shows on standard error that it goes on if it takes long.
fn with_progress<T>(budget: &Budget, work: impl FnOnce() -> T) -> T {
    let (done, waiting) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let (start, mut display) = (Instant::now(), Progress::new(LOG_PERIOD));
            while waiting.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
                let (spent, left) = (start.elapsed().as_secs(), budget.time_left().as_secs());
                let millions = budget.positions() as f64 / 1e6;
                display.show(spent, spent + left, || {
                    format!("solving: {millions:.1} million positions in {spent} s; at most {left} s more")
                });
            }
        });
        let result = work();
        drop(done);
        result
    })
}
