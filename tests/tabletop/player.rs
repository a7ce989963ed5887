//! The solvers, and the player that uses them.

use crate::{after, at, start};
use yose::internals::engine::player::Resources;
use yose::internals::engine::player::tabletop::TabletopPlayer;
use yose::internals::game::{Game, Options, Seat};
use yose::internals::random::Random;
use yose::internals::search::Limits;
use yose::internals::solve::{Finding, Problem, Solution, Verdict};
use yose::internals::tabletop::{Definition, Tabletop};

fn player(threads: usize, seed: u64) -> TabletopPlayer {
    TabletopPlayer::new(Resources { threads, memory_mb: 64, seed })
}

fn think(player: &mut TabletopPlayer, game: &Tabletop, nodes: u64) -> Finding {
    let limits = Limits { playouts: Some(nodes), ..Limits::default() };
    player.think(game, &limits, None, &mut |_| {})
}

fn solve(game: &Tabletop) -> Solution {
    Solution::new(game.rules(), game.position(), usize::MAX, &mut || false).unwrap()
}

const SOLVED: [(&str, usize); 5] = [
    ("trap-the-ox", 56),
    ("ox-horn", 624),
    ("rabbit-burrows", 26_698),
    ("four-harmony", 66_404),
    ("leapfrog", 74_942),
];

#[test]
fn the_five_small_games_are_draws_with_their_known_numbers_of_positions() {
    for (name, positions) in SOLVED {
        let (game, solution) = (start(name), solve(&start(name)));
        assert_eq!(solution.states(), positions, "{name}");
        for action in game.actions(Seat(0)) {
            let first = game.action_name(action);
            let blunders = name == "rabbit-burrows" && ["b2a3", "c1c3"].contains(&&*first);
            let expected = if blunders { (Verdict::Win, 1) } else { (Verdict::Draw, 0) };
            let next = after(game.clone(), &first);
            assert_eq!(
                solution.value(game.rules(), next.position()),
                Some(expected),
                "{name} {first}"
            );
        }
    }
}

#[test]
fn the_small_games_are_never_lost_in_100_games_against_perfect_play() {
    for (name, _) in SOLVED {
        let (solution, mut player, mut random) =
            (solve(&start(name)), player(1, 1), Random::new(2));
        for own in (0..100).map(|number| Seat(number % 2)) {
            let mut game = start(name);
            while let Some(seat) = game.turn().mover() {
                let action = if seat == own {
                    think(&mut player, &game, 20).line[0]
                } else {
                    let best = solution.best_moves(game.rules(), game.position()).unwrap();
                    game.rules().action(best[random.below(best.len())])
                };
                game.attempt(seat, action).unwrap();
            }
            assert_eq!(game.standing().payoff(own), 0.5, "{name}");
        }
    }
}

#[test]
fn the_cat_catches_the_mouse_by_way_of_the_slanting_line() {
    let (mut game, mut player, mut moves) = (start("cat-and-mouse"), player(1, 1), Vec::new());
    while let Some(seat) = game.turn().mover() {
        let action = think(&mut player, &game, 20).line[0];
        moves.extend((seat == Seat(0)).then(|| game.action_name(action)));
        game.attempt(seat, action).unwrap();
    }
    assert_eq!(game.standing().payoff(Seat(0)), 1.0);
    assert!(moves.iter().any(|name| ["a4b5", "b5a4"].contains(&name.as_str())), "{moves:?}");
}

/// The game is symmetric but for the turn, so this shows that it is a draw.
#[test]
fn in_linked_steps_a_player_who_stays_near_home_is_never_blocked_whoever_starts() {
    let ways = ["1 if neighbours 0-1", "2 if neighbours 2", "3 if neighbours 3"];
    let homely: String = ways.map(|way| format!("slide distance {way} to a1:d2\n")).concat();
    let board = format!("p p p p\n{}H H H H", ". . . .\n".repeat(5));
    let text = format!("format 1\nname home\nlike linked-steps\nboard\n{board}\npiece H\n{homely}");
    let definition = Definition::parse(&text).unwrap();
    let game = Tabletop::new(definition.rules(&Options::new(definition.settings())).unwrap());
    let solution = solve(&game);
    for side in ["w", "b"] {
        let mut game = game.clone();
        game.load_fen(&format!("pppp/4/4/4/4/4/HHHH {side}"), None).unwrap();
        let value = solution.value(game.rules(), game.position());
        assert_eq!(value, Some((Verdict::Draw, 0)), "{side}");
    }
}

#[test]
fn what_the_search_proves_the_retrograde_analysis_confirms() {
    let (solution, mut player, mut proofs) =
        (solve(&start("four-harmony")), player(1, 1).without_solving(), 0);
    for game in (0..12).flat_map(|seed| crate::random_game(start("four-harmony"), seed)) {
        if let Some(plies) = think(&mut player, &game, 500).proof() {
            let (verdict, least) = solution.value(game.rules(), game.position()).unwrap();
            assert!(
                verdict as i32 == plies.signum() && plies.abs() >= least.into(),
                "{}",
                game.fen()
            );
            proofs += 1;
        }
    }
    assert!(proofs > 20, "only {proofs} proofs");
}

#[test]
fn mates_in_three_are_found_and_given() {
    for fen in include_str!("mates.txt").lines().filter(|line| !line.starts_with('#')) {
        let (mut game, mut player) = (at("xiangqi", fen), player(1, 1));
        for left in [5, -4, 3, -2, 1] {
            let finding = think(&mut player, &game, 100_000);
            assert_eq!(finding.proof(), Some(left), "{fen}");
            game.attempt(game.turn().mover().unwrap(), finding.line[0]).unwrap();
        }
        assert!(matches!(game.ending(), Some("mate" | "no move")));
    }
}

#[test]
fn a_seeded_search_repeats_and_keeps_to_its_nodes() {
    let search = || {
        let Finding { line, value, nodes, .. } = think(&mut player(1, 5), &start("janggi"), 3000);
        (line, value, nodes)
    };
    assert_eq!(search(), search());
    assert_eq!(search().2, 3000);
}

#[test]
fn several_threads_prefer_a_mate_to_a_chariot() {
    let game = at("xiangqi", "3k5/9/9/9/r8/9/9/9/R8/4K4");
    assert_eq!(game.action_name(think(&mut player(3, 1), &game, 60_000).line[0]), "a2d2");
}

#[test]
fn the_true_general_is_chosen_at_random() {
    let choice = |seed| think(&mut player(1, seed), &start("decoy-xiangqi"), 100).line[0];
    assert!((1..10).any(|seed| choice(seed) != choice(0)));
}
