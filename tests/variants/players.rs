//! Each variant's engine plays the variant, not Go with another score sheet.

use crate::{play, start, start_at, variant};
use std::collections::{BTreeSet, HashMap};
use std::time::{Duration, Instant};
use yose::internals::board::{Colour, Points, Position, Size};
use yose::internals::engine::player::{Decision, EndPolicy, Resources};
use yose::internals::game::{Game, Known, Turn};
use yose::internals::go::Go;
use yose::internals::go::variants::Phantom;
use yose::internals::random::Random;
use yose::internals::search::{Allowance, Limits};
use yose::internals::solve::capture::{CaptureProof, Solver};

fn decide(name: &str, game: &dyn Game, limits: &Limits, seed: u64) -> Decision {
    let mut player = variant(name).player(Resources { threads: 1, memory_mb: 24, seed });
    let end_policy = EndPolicy { resign_below: None, capture_dead: false };
    player.decide(&Known::new(game, game.turn().mover().unwrap()), limits, end_policy, &mut |_| {})
}

fn choice(name: &str, game: &dyn Game, playouts: u64, seed: u64) -> String {
    let limits = Limits { playouts: Some(playouts), ..Limits::default() };
    game.action_name(decide(name, game, &limits, seed).action.unwrap())
}

fn solve(position: &Position, mover: Colour) -> CaptureProof {
    let mut solver = Solver::new(position.size(), 1 << 20).unwrap();
    solver.solve(position, mover, &mut |_| false).unwrap()
}

/// Whether the mover wins, by trying everything that the referee allows.
fn wins(game: &dyn Game, known: &mut HashMap<(Position, Colour), bool>) -> bool {
    let go = game.part::<Go>().unwrap();
    let (key, seat) = ((*go.position(), go.to_move()), go.to_move().into());
    if game.turn() == Turn::Over {
        return game.standing().winners.contains(seat);
    }
    known.get(&key).copied().unwrap_or_else(|| {
        let found = game.actions(seat).into_iter().any(|action| {
            let mut next = game.duplicate();
            next.attempt(seat, action).unwrap();
            !wins(&*next, known)
        });
        *known.entry(key).or_insert(found)
    })
}

#[test]
fn small_boards_of_capture_go_have_their_known_winners() {
    let empty = |side| solve(&Position::new(Size::square(side)), Colour::Black);
    assert_eq!([empty(2), empty(4)], [CaptureProof::Loss; 2]);
    for point in Size::square(3).points() {
        let mut board = Position::new(Size::square(3));
        board.put(point, Some(Colour::Black));
        let is_corner = point.column() != 1 && point.row() != 1;
        assert_eq!(solve(&board, Colour::White) != CaptureProof::Loss, is_corner, "{point}");
    }
}

#[test]
fn the_capture_solver_and_the_proofs_of_the_search_agree_with_plain_minimax() {
    let (mut random, mut known, mut proofs) = (Random::new(5), HashMap::new(), 0);
    for _ in 0..40 {
        let mut game = start("capture size=4x3");
        for _ in 0..3 + random.below(4) {
            if let Some((seat, actions)) = game.choices() {
                game.attempt(seat, actions[random.below(actions.len())]).unwrap();
            }
        }
        let Some(seat) = game.turn().mover() else { continue };
        let (truth, position) = (wins(&*game, &mut known), *game.part::<Go>().unwrap().position());
        // A restriction, even an idle one, keeps the solver out of it.
        let idle = yose::internals::search::Restriction {
            seat,
            actions: Vec::new(),
            allow: false,
            depth: 0,
        };
        let limits = Limits { playouts: Some(2000), restrictions: vec![idle], ..Limits::default() };
        if let Some(proven) = decide("capture", &*game, &limits, 1).report.proven_win {
            assert_eq!(proven, truth, "{position:?}");
            proofs += 1;
        }
        let verdict = solve(&position, seat.colour());
        assert_eq!(verdict != CaptureProof::Loss, truth, "{position:?}");
        if let CaptureProof::Win(point) = verdict {
            game.attempt(seat, point.into()).unwrap();
            assert!(!wins(&*game, &mut known), "{point} in {position:?}");
        }
    }
    assert!(proofs > 20);
}

#[test]
fn the_tibetan_player_counts_the_bonuses() {
    let game = start_at(
        "tibetan",
        "B",
        "..XO.OX../..XOOOX../..XO.OX../..XOOOX../..XXXXX../........./..XXXXX../........./.........",
    );
    let limits = Limits { playouts: Some(300), ..Limits::default() };
    let score = decide("tibetan", &*game, &limits, 1).report.score;
    assert!(score > 81.0, "{score} is no more than the board");
}

#[test]
fn the_paper_player_lives_by_capturing_one_stone() {
    let diagram = "O.O.O../OOOOOOO/......./OOOOOOO/XXXO.../.OXO.O./XXXO...";
    let lead = |name| {
        let limits = Limits { playouts: Some(300), ..Limits::default() };
        decide(name, &*start_at(&format!("{name} size=7 komi=0"), "B", diagram), &limits, 1)
            .report
            .score
    };
    assert!(lead("go") < -45.0 && lead("paper") > -40.0, "{} {}", lead("go"), lead("paper"));
}

#[test]
fn a_shape_fills_two_eyes_at_once() {
    let mut game = start_at("cards komi=0", "B", ".X.X./XXXXX/OOOOO/OOOOO/O.O.O");
    play(&mut *game, "chance jump");
    for _ in 0..2 {
        let stone = choice("cards", &*game, 300, 1);
        play(&mut *game, &format!("B {stone}"));
    }
    assert_eq!(game.view(None).stones[1].1, Points::EMPTY);
}

#[test]
fn batoo_bases_vary_and_the_bid_follows_the_worth_of_the_first_move() {
    let bases: BTreeSet<_> =
        (0..8).map(|seed| choice("batoo", &*start("batoo"), 1, seed)).collect();
    assert!(bases.len() > 3, "{bases:?}");
    let bid = |plus| {
        let mut game = start(&format!("batoo size=7 plus={plus}"));
        play(&mut *game, "B base B2; B base B4; B base B6; W base F2; W base F4; W base F6");
        choice("batoo", &*game, 3000, 1)[4..].parse::<u32>().unwrap()
    };
    assert!(bid("D4") >= bid("none") + 2, "{} {}", bid("D4"), bid("none"));
}

#[test]
fn the_batoo_player_uses_its_hidden_stone() {
    let mut game = start("batoo size=6");
    while let Some(seat) = game.turn().mover() {
        let action =
            if game.odds().is_empty() { choice("batoo", &*game, 160, 2) } else { "B".into() };
        game.attempt(seat, game.parse_action(&action).unwrap()).unwrap();
    }
    assert!(!game.view(None).details["hidden"].to_string().contains("unused"));
}

#[test]
fn imagined_phantom_boards_agree_with_what_was_heard() {
    let mut random = Random::new(3);
    for options in ["", "feedback=plain", "captures=victim"].repeat(6) {
        let mut game = start(&format!("phantom size=4 {options}"));
        while let Some((seat, actions)) = game.choices() {
            let (own, other) = (seat.index(), 1 - seat.index());
            let memory = *game.part::<Phantom>().unwrap().memory(seat.colour());
            let truth = game.view(None).stones;
            assert!(memory.found.is_within(truth[other].1) && !memory.vacant.meets(truth[other].1));
            assert_eq!((memory.own, memory.enemies), (truth[own].1, truth[other].1.len()));
            let enemy = memory.imagine(Size::square(4).all(), &mut random);
            assert!(memory.found.is_within(enemy) && !enemy.meets(memory.own | memory.vacant));
            assert!(enemy.len() <= memory.enemies);
            game.attempt(seat, actions[random.below(actions.len())]).unwrap();
        }
    }
}

#[test]
fn dear_time_is_not_spent_though_the_clock_allows_it() {
    let game = start("time-is-money size=5 main_time=9999 seconds_per_point=0.1");
    let limits =
        Limits { time: Some(Allowance::fixed(Duration::from_secs(600))), ..Limits::default() };
    let began = Instant::now();
    assert!(decide("time-is-money", &*game, &limits, 1).action.is_some());
    assert!(began.elapsed() < Duration::from_secs(60));
}
