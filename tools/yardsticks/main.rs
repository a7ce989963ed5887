//! Measures how well a program judges Go, move by move, against a far stronger net and on
//! professional games that are kept out of all training. `docs/yardsticks.md` defines each measure.

#[path = "../games.rs"]
mod games;
mod judge;
mod line;
mod measures;

use clap::{Parser, ValueEnum};
use games::Games;
use judge::Judge;
use measures::Program;
use std::path::{Path, PathBuf};
use yose::internals::arena::stats::Score;
use yose::internals::net::{Kernels, Net};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Clone, Copy, ValueEnum)]
enum Measure {
    /// Points lost a move in late positions by a GTP engine, or with none by the professional
    Moves,
    /// Points lost a move in late positions by the best move of `yose endgame`
    Best,
    /// The share of late positions in which `yose endgame` has the result within 1.5 points
    Result,
    /// The share of late positions in which the judge's lead is within the range of that result
    Range,
    /// The share of the lines of `yose endgame` that end on a threat
    Threats,
    /// The share of the mistakes of `yose review` that the judge upholds
    Mistakes,
    /// The share of planted blunders that `yose review` finds
    Blunders,
    /// The share of positions in which the first choice of --net is the professional's move
    Policy,
}

#[derive(Parser)]
#[command(about = "Measures a program's judgement of Go against that of a far stronger net")]
struct Args {
    measure: Measure,
    /// Professional games, one SGF game to a line
    #[arg(long)]
    games: PathBuf,
    /// The judge, or for `policy` the net to measure
    #[arg(long)]
    net: PathBuf,
    /// Where the judge's verdicts are kept
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/tools/yardsticks/verdicts.txt"))]
    verdicts: PathBuf,
    /// How many positions or games [default: 300; 4 for mistakes, 100 for blunders, 10000 for policy]
    #[arg(long)]
    count: Option<usize>,
    /// Also print the figure of each case
    #[arg(long)]
    each: bool,
    /// The program and its flags, such as `yose --threads 1 --playouts 600`
    #[arg(last = true)]
    program: Vec<String>,
}

fn named<E: std::fmt::Display>(path: &Path) -> impl Fn(E) -> String {
    move |cause| format!("{}: {cause}", path.display())
}

fn measure(args: &Args) -> Result<Vec<f32>> {
    let text = std::fs::read(&args.games).map_err(named(&args.games))?;
    let games = Games::read(&text).map_err(named(&args.games))?.kept_out;
    let net = Net::open(&args.net, Kernels::fastest()).map_err(named(&args.net))?;
    let (count, program) = (|usual| args.count.unwrap_or(usual), Program(&args.program));
    if let Measure::Policy = args.measure {
        return Ok(measures::agrees(net, &games, count(10_000)));
    }
    let mut judge = Judge::new(net, &args.verdicts)?;
    let mut of_games = |each: fn(&mut Judge, &Program, &games::Game) -> _, usual| {
        games.iter().take(count(usual)).map(|game| each(&mut judge, &program, game)).collect()
    };
    let found: Result<Vec<Vec<f32>>> = match args.measure {
        Measure::Mistakes => of_games(measures::mistakes_upheld, 4),
        Measure::Blunders => of_games(measures::blunder_is_found, 100),
        late => {
            let each = match late {
                Measure::Best => measures::endgame_points_lost,
                Measure::Result => measures::result_is_near,
                Measure::Range => measures::range_holds,
                Measure::Threats => measures::ends_on_a_threat,
                _ => measures::points_lost,
            };
            let positions = measures::late_positions(&games, count(300), &mut judge)?;
            positions.iter().map(|position| each(&mut judge, &program, position)).collect()
        }
    };
    Ok(found?.concat())
}

fn run(args: &Args) -> Result<()> {
    let found = measure(args)?;
    if found.len() < 2 {
        return Err(format!("there are only {} cases", found.len()).into());
    }
    if args.each {
        found.iter().for_each(|figure| println!("{figure:.2}"));
    }
    let count = found.len() as f32;
    let mean = found.iter().sum::<f32>() / count;
    if let Measure::Moves | Measure::Best = args.measure {
        let squares: f32 = found.iter().map(|figure| (figure - mean).powi(2)).sum();
        let error = 1.96 * (squares / (count - 1.0) / count).sqrt();
        let large = found.iter().filter(|&&lost| lost > 2.0).count();
        println!("{mean:.2} ± {error:.2} points lost a move in {count} positions; {large} over 2");
    } else {
        let share = Score { mean: mean.into(), games: count.into(), design_effect: 1.0 };
        let [least, most] = share.interval().map(|end| 100.0 * end);
        println!("{:.1}% ({least:.1} to {most:.1}) of {count}", 100.0 * mean);
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    let outcome = run(&Args::parse());
    u8::from(outcome.inspect_err(|cause| eprintln!("yardsticks: {cause}")).is_err()).into()
}
