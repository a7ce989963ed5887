//! Tunes the search for nets by games against itself, or compares two tunings.
//!
//! Each pair of games starts from one even opening, with colours swapped. To tune, one side has
//! every varied tunable a step up or down at random and the other the opposite, and all move towards
//! the winner (SPSA: Spall, 1992). The sides share the net's cache, so moves that they agree on
//! cost little.

use clap::Parser;
use std::path::PathBuf;
use std::sync::Arc;
use yose::internals::board::{Colour, Size};
use yose::internals::eval::go::{GoEvaluator, GoSearch, Setup, VariantRules};
use yose::internals::go::{Go, Rules};
use yose::internals::net::{Kernels, Net, NetPosition, NetService};
use yose::internals::random::Random;
use yose::internals::search::{Limits, NetOptions, Tuning};

/// A game is over once both sides give one of them this chance of winning.
const DECIDED: f32 = 0.9;
/// An opening is even if the net's chance of winning is this near a half.
const EVEN: f32 = 0.15;
const MEMORY_MB: usize = 256;

#[derive(Parser)]
struct Args {
    /// A net's file [default: the built-in one]
    #[arg(long)]
    net: Option<PathBuf>,
    #[arg(long, default_value = "9")]
    size: Size,
    #[arg(long, default_value_t = 32)]
    playouts: u64,
    #[arg(long, default_value_t = 1000)]
    pairs: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Where to start, as "exploration=0.9 bias=0"; the rest is as usual
    #[arg(long, default_value = "")]
    tuning: Tuning,
    /// Tune nothing, and play against this tuning
    #[arg(long)]
    against: Option<Tuning>,
    /// The tunables to vary [default: all]
    #[arg(long, value_delimiter = ',')]
    vary: Vec<String>,
    /// The share of its step by which a tunable moves when a pair is won
    #[arg(long, default_value_t = 0.03)]
    rate: f32,
}

/// Results of pairs, each from -1 to 1.
#[derive(Clone, Default)]
struct Results(Vec<f32>);

impl std::fmt::Display for Results {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let count = self.0.len() as f32;
        let mean = self.0.iter().sum::<f32>() / count;
        let squares: f32 = self.0.iter().map(|result| (result - mean).powi(2)).sum();
        let margin = 1.96 * squares.sqrt() / count;
        let elo = |result: f32| 800.0 / 10f32.ln() * result.clamp(-0.999, 0.999).atanh();
        let [elo, low, high] = [mean, mean - margin, mean + margin].map(elo);
        write!(out, "{elo:+.0} Elo (95%: {low:+.0} to {high:+.0})")
    }
}

/// A few moves drawn from the net's policy, and the komi that makes them even.
fn opening(service: &NetService, size: Size, random: &mut Random) -> Go {
    loop {
        let mut go = Go::new(size, Rules::CHINESE, 7.5);
        for _ in 0..2 + random.below(size.area() / 8 + 1) {
            let output = service.evaluate(&NetPosition::of(&go));
            let weights = output.policy[..size.area()].iter().map(|chance| chance.max(0.0));
            let point = size.points().nth(random.weighted(weights));
            go.play(go.to_move(), point).expect("the policy has only legal moves");
        }
        let lead = service.evaluate(&NetPosition::of(&go)).lead * go.to_move().sign() as f32;
        go.komi += f64::from(lead.round());
        if (service.evaluate(&NetPosition::of(&go)).winrate() - 0.5).abs() < EVEN {
            return go;
        }
    }
}

/// 1 if Black wins, and -1 if White does.
fn play(evaluator: &GoEvaluator, mut go: Go, tunings: [Tuning; 2], playouts: u64) -> f32 {
    let mut searches = tunings.map(|_| GoSearch::new(evaluator.clone(), 1, MEMORY_MB, 0));
    let mut chances = [0.5; 2];
    let is_decided = |chances: [f32; 2]| {
        chances.iter().all(|&it| it > DECIDED) || chances.iter().all(|&it| it < 1.0 - DECIDED)
    };
    while go.passes() < 2 && go.moves().len() < 2 * go.size().area() && !is_decided(chances) {
        let (colour, side) = (go.to_move(), go.to_move() as usize);
        let net = NetOptions { tuning: tunings[side], ..NetOptions::default() };
        let limits = Limits { playouts: Some(playouts), net, ..Limits::default() };
        let setup = Setup::new(go.clone(), VariantRules::default());
        let best = &searches[side].run(&setup, &(), &limits, &mut |_| {}).candidates[0];
        chances[side] = if colour == Colour::Black { best.winrate } else { 1.0 - best.winrate };
        go.play(colour, best.action.point()).expect("a search plays legal moves");
    }
    (chances[0] + chances[1] - 1.0).signum()
}

fn main() -> Result<(), String> {
    let args = Args::parse();
    let net = Arc::new(match &args.net {
        Some(path) => Net::open(path, Kernels::fastest())
            .map_err(|bad| format!("{}: {bad}", path.display()))?,
        None => Net::builtin(Kernels::fastest()),
    });
    let (service, mut random) = (NetService::of(&net), Random::new(args.seed));
    service.limit_cache(MEMORY_MB << 20);
    if !service.net().suits(args.size) {
        return Err(format!("the net does not play on size {}", args.size));
    }
    let is_varied = |name| args.vary.is_empty() || args.vary.iter().any(|it| it == name);
    let varied = Vec::from_iter(Tuning::TUNABLES.iter().filter(|it| is_varied(it.name)));
    if varied.len() < args.vary.len() {
        return Err(format!("--vary takes names from: {}", Tuning::USUAL));
    }
    let (mut tuning, mut results) = (args.tuning, Results::default());
    let mut slopes = vec![Results::default(); varied.len()];
    for pair in 1..=args.pairs {
        let signs = Vec::from_iter(varied.iter().map(|_| [1.0, -1.0][random.below(2)]));
        let moved = |mut tuning: Tuning, steps: f32| {
            for (tunable, sign) in varied.iter().zip(&signs) {
                let (value, range) = ((tunable.of)(&mut tuning), &tunable.range);
                *value = (*value + steps * sign * tunable.step).clamp(*range.start(), *range.end());
            }
            tuning
        };
        let [one, other] = args
            .against
            .map_or([1.0, -1.0].map(|steps| moved(tuning, steps)), |rival| [tuning, rival]);
        let go = opening(&service, args.size, &mut random);
        let evaluator = GoEvaluator::by_net(Arc::clone(&service), random.bits());
        let [first, second] = [[one, other], [other, one]]
            .map(|sides| play(&evaluator, go.clone(), sides, args.playouts));
        let result = (first - second) / 2.0;
        service.clear_cache();
        results.0.push(result);
        slopes.iter_mut().zip(&signs).for_each(|(slope, sign)| slope.0.push(sign * result));
        if args.against.is_none() {
            tuning = moved(tuning, args.rate * result);
        }
        if pair % 100 == 0 || pair == args.pairs {
            let found =
                if args.against.is_some() { results.to_string() } else { tuning.to_string() };
            println!("{pair} pairs, {} evaluations: {found}", net.evaluations());
        }
    }
    for (tunable, slope) in varied.iter().zip(&slopes).filter(|_| args.against.is_none()) {
        println!("{:20} a step up against a step down: {slope}", tunable.name);
    }
    Ok(())
}
