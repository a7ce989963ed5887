//! How well the board games are played: `cargo bench --bench tabletop -- --help`.
//!
//! Games come in pairs that share a short random opening and swap sides. Budgets are in nodes, so
//! results do not depend on the machine, except in `mcts`.

mod mates;
mod mcts;

use clap::{Parser, ValueEnum};
use std::path::PathBuf;
use std::time::Duration;
use yose::internals::engine::player::tabletop::TabletopPlayer;
use yose::internals::engine::player::{EndPolicy, Player, Resources};
use yose::internals::game::{Action, Game, Known, Options, Seat};
use yose::internals::random::Random;
use yose::internals::search::{Allowance, Limits};
use yose::internals::solve::{Problem, Solution};
use yose::internals::tabletop::{self, Definition, Tabletop};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Trial {
    /// Each unsolved game against random play, and against an eighth of the nodes
    Ladder,
    /// Each small game against perfect play, with the player's own solution and by search alone
    Solved,
    /// Alpha-beta against the tree search with the same evaluation, at equal times
    Mcts,
    /// Print as many xiangqi mates in exactly three as --games says
    Mates,
}

#[derive(Parser)]
struct Args {
    trial: Option<Trial>,
    /// The games to try [default: all]
    names: Vec<String>,
    /// Try these definitions in place of the built-in ones
    #[arg(long)]
    file: Vec<PathBuf>,
    #[arg(long, default_value_t = 40)]
    games: u64,
    #[arg(long, default_value_t = 4000)]
    nodes: u64,
    /// For each move of `mcts`
    #[arg(long, default_value_t = 10)]
    milliseconds: u64,
    #[arg(long, hide = true)]
    bench: bool,
}

type Chooser<'a> = Box<dyn FnMut(&Known) -> Action + 'a>;

fn start(definition: &Definition) -> Tabletop {
    Tabletop::new(definition.rules(&Options::new(definition.settings())).expect("the defaults"))
}

fn resources(seed: u64) -> Resources {
    Resources { threads: 1, memory_mb: 32, seed }
}

fn nodes(count: u64) -> Limits {
    Limits { playouts: Some(count), ..Limits::default() }
}

fn searcher(mut player: TabletopPlayer, limits: Limits) -> Chooser<'static> {
    Box::new(move |known| {
        let decision = player.decide(known, &limits, EndPolicy::default(), &mut |_| {});
        decision.action.expect("it never resigns")
    })
}

fn pick<T: Copy>(choices: &[T], random: &mut Random) -> T {
    choices[random.below(choices.len())]
}

/// The first player's wins, draws and losses. `seat_players` is given a seed for each game.
fn contest<'a>(
    start: &Tabletop,
    games: u64,
    opening: usize,
    seat_players: impl Fn(u64) -> [Chooser<'a>; 2],
) -> [u64; 3] {
    let mut tally = [0; 3];
    for number in 0..games {
        let (mut game, mut random): (Box<dyn Game>, _) =
            (Box::new(start.clone()), Random::new(number / 2));
        let (mut players, own, mut ply) = (seat_players(number), Seat(number as u8 % 2), 0);
        while let Some((seat, actions)) = game.choices() {
            let action = match seat == Seat::CHANCE || ply < opening {
                true => pick(&actions, &mut random),
                false => players[usize::from(seat != own)](&Known::new(&*game, seat)),
            };
            game.attempt(seat, action).expect("a legal move");
            ply += 1;
        }
        tally[2 - (2.0 * game.standing().payoff(own)) as usize] += 1;
    }
    tally
}

/// The tally, its share of the points, and Wilson's 95% interval for that, which draws make cautious.
fn score(tally @ [wins, draws, losses]: [u64; 3]) -> String {
    let (games, z) = (tally.iter().sum::<u64>() as f64, 1.96);
    let share = (wins as f64 + draws as f64 / 2.0) / games;
    let spread = z * (share * (1.0 - share) * games + z * z / 4.0).sqrt();
    let [low, high] = [-spread, spread]
        .map(|spread| 100.0 * (share * games + z * z / 2.0 + spread) / (games + z * z));
    format!("{wins}-{draws}-{losses}, {:.0}% ({:.0}-{high:.0})", 100.0 * share, low.abs())
}

fn ladder(start: &Tabletop, args: &Args) -> Vec<String> {
    let player = |seed, count| searcher(TabletopPlayer::new(resources(seed)), nodes(count));
    let against_random = contest(start, args.games, 0, |seed| {
        let mut random = Random::new(!seed);
        [
            player(seed, args.nodes),
            Box::new(move |known| pick(&known.game().actions(known.seat()), &mut random)),
        ]
    });
    let against_eighth = contest(start, args.games, 2, |seed| {
        [player(seed, args.nodes), player(!seed, args.nodes / 8)]
    });
    vec![score(against_random), score(against_eighth)]
}

fn solved(start: &Tabletop, args: &Args) -> Vec<String> {
    let rules = start.rules();
    let solution =
        &Solution::new(rules, start.position(), usize::MAX, &mut || false).expect("no dice");
    let against_perfect = |ready: fn(TabletopPlayer) -> TabletopPlayer| {
        let [wins, draws, losses] = contest(start, args.games, 0, |seed| {
            let mut random = Random::new(!seed);
            let perfect = move |known: &Known| {
                let position = known.game().part::<Tabletop>().expect("a board game").position();
                rules.action(pick(
                    &solution.best_moves(rules, position).expect("it is reachable"),
                    &mut random,
                ))
            };
            [
                searcher(ready(TabletopPlayer::new(resources(seed))), nodes(args.nodes)),
                Box::new(perfect),
            ]
        });
        format!("{wins}-{draws}-{losses}")
    };
    vec![
        solution.states().to_string(),
        against_perfect(|player| player),
        against_perfect(TabletopPlayer::without_solving),
    ]
}

fn against_mcts(start: &Tabletop, args: &Args) -> Vec<String> {
    let time = Some(Allowance::fixed(Duration::from_millis(args.milliseconds)));
    let limits = Limits { time, ..Limits::default() };
    vec![score(contest(start, args.games, 2, |seed| {
        [
            searcher(TabletopPlayer::new(resources(seed)), limits.clone()),
            mcts::chooser(resources(seed), limits.clone()),
        ]
    }))]
}

fn main() {
    let args = Args::parse();
    let row: fn(&Tabletop, &Args) -> Vec<String> = match args.trial {
        None => return println!("Name a trial; --help lists them."),
        Some(Trial::Mates) => return mates::print(&start(&tabletop::built_in()[0]), args.games),
        Some(Trial::Ladder) => ladder,
        Some(Trial::Solved) => solved,
        Some(Trial::Mcts) => against_mcts,
    };
    let read = |path: &PathBuf| {
        Definition::parse(&yose::internals::files::read_text(path).expect("a file"))
            .expect("a game")
    };
    let own: Vec<_> = args.file.iter().map(read).collect();
    for definition in if own.is_empty() { tabletop::built_in() } else { &own } {
        let start = start(definition);
        let is_named = args.names.is_empty() || args.names.contains(&definition.name);
        if is_named && start.rules().is_small() == (args.trial == Some(Trial::Solved)) {
            println!("| {} | {} |", definition.name, row(&start, &args).join(" | "));
        }
    }
}
