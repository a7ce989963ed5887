//! A weak level plays badly, but no mindless opponent beats it; and no two games open alike.

use crate::variant;
use std::sync::Arc;
use yose::internals::engine::catalogue::{self, Variant};
use yose::internals::engine::level::Level;
use yose::internals::engine::player::EndPolicy;
use yose::internals::engine::settings::Settings;
use yose::internals::engine::{Engine, record};
use yose::internals::game::{Action, Seat, Standing, Turn};
use yose::internals::go::variants::coupon::Coupon;
use yose::internals::net::{Kernels, Net};
use yose::internals::random::Random;

const PLAYS_ON: EndPolicy = EndPolicy { resign_below: None, capture_dead: false };

#[derive(Clone, Copy, Debug)]
enum Mindless {
    Random,
    /// It takes the coupon, passes or gives up its card whenever it may.
    Idle,
}

fn engine(variant: &Variant, level: u8, has_net: bool, seed: u64) -> Engine {
    let mut settings = Settings::default();
    (settings.resources.threads, settings.resources.seed) = (1, seed);
    (settings.resources.memory_mb, settings.playouts) = (32, Some(1_000_000));
    settings.level = Some(Level::new(level).unwrap());
    settings.net = has_net.then(|| Arc::new(Net::builtin(Kernels::fastest())));
    Engine::new(variant.clone(), settings).unwrap()
}

fn own_move(engine: &mut Engine, seat: Seat) -> Action {
    let limits = engine.limits(seat);
    engine.genmove(seat, limits, PLAYS_ON, &mut |_| {}).unwrap().action.unwrap()
}

/// A whole game, in which the engine has the side of `own`.
fn play(engine: &mut Engine, own: Seat, rival: Mindless, random: &mut Random) -> Standing {
    for _ in 0..3000 {
        while engine.draw().is_some() {}
        let Some((seat, actions)) = engine.game().choices() else { return engine.count() };
        if engine.game().partners(own).contains(seat) {
            own_move(engine, seat);
            continue;
        }
        let is_idle = |action: &&Action| {
            ["coupon", "pass", "discard"].contains(&&*engine.game().action_name(**action))
        };
        let idle = actions.iter().find(is_idle).filter(|_| matches!(rival, Mindless::Idle));
        engine.attempt(seat, *idle.unwrap_or(&actions[random.below(actions.len())])).unwrap();
    }
    assert_eq!(engine.game().turn(), Turn::Over, "{} does not end", engine.variant().entry.name);
    engine.count()
}

/// The level's share of the points in so many games, with each side in turn.
fn share(variant: &Variant, level: u8, rival: Mindless, games: u64) -> f64 {
    let payoff = |number: u64| {
        let (mut engine, own) = (engine(variant, level, true, number), Seat(1 - number as u8 % 2));
        play(&mut engine, own, rival, &mut Random::new(!number)).payoff(own)
    };
    (0..games).map(payoff).sum::<f64>() / games as f64
}

/// Every game of the catalogue, and whether it is played on a Go board, which then has this size.
fn games(size: &str) -> impl Iterator<Item = (Variant, bool)> {
    catalogue::entries().into_iter().map(Variant::of).map(move |mut variant| {
        let has_stones = record::is_go_like(&*variant.start().unwrap());
        if has_stones {
            variant.options.set("size", size).unwrap();
        }
        (variant, has_stones)
    })
}

#[test]
fn the_lowest_level_beats_an_idle_opponent_in_every_kind_of_go() {
    for (variant, _) in games("5").filter(|game| game.1) {
        let may_idle = !["capture", "cards"].contains(&variant.entry.name);
        assert!(!may_idle || share(&variant, 1, Mindless::Idle, 1) == 1.0, "{variant:?}");
    }
}

#[test]
#[ignore = "it takes minutes"]
fn every_level_beats_mindless_opponents_in_every_game() {
    for (variant, has_stones) in games("7") {
        for &rival in &[Mindless::Random, Mindless::Idle][..1 + usize::from(has_stones)] {
            let shares = Vec::from_iter((1..=9).map(|level| share(&variant, level, rival, 2)));
            println!("{:24}{:8}{shares:.2?}", variant.entry.name, format!("{rival:?}"));
            assert!(shares.iter().sum::<f64>() >= 4.5);
        }
    }
}

#[test]
fn no_level_leaves_a_large_coupon_or_takes_a_small_one_from_an_open_board() {
    for (level, has_net) in (1..=8).map(|level| (level, true)).chain([(1, false), (4, false)]) {
        for (coupons, takes) in [("60..50:1", true), ("0.5,0.5,0.5", false)] {
            let variant = variant(&format!("coupon size=7 coupons={coupons}"));
            let taken = (0..4).filter(|&seed| {
                own_move(&mut engine(&variant, level, has_net, seed), Seat(0)) == Coupon::TAKE
            });
            // The few moves that it notices may all be worthless.
            let taken = taken.count();
            assert!(
                if takes { taken == 4 } else { taken <= 1 },
                "level {level}, {coupons}: {taken}"
            );
        }
    }
}

#[test]
fn no_level_overlooks_a_move_that_wins_on_the_spot() {
    for seed in 0..4 {
        let mut engine = engine(&variant("xiangqi"), 1, false, seed);
        let fen = "4k4/R8/9/9/9/9/9/9/9/1R1K1p3".to_owned();
        engine.push(record::Event::SetUp { diagram: fen, to_move: Seat(0) }).unwrap();
        own_move(&mut engine, Seat(0));
        assert!(engine.game().standing().winners.contains(Seat(0)));
    }
}

#[test]
fn one_engine_opens_differently_from_game_to_game_and_a_seed_repeats_them_all() {
    let openings = |name: &str| {
        let mut engine = engine(&variant(name), 10, true, 1);
        engine.settings.playouts = Some(if name == "xiangqi" { 2000 } else { 16 });
        Vec::from_iter((0..4).map(|_| {
            engine.load(record::Record::new(variant(name))).unwrap();
            [0, 1, 0, 1].map(|seat| own_move(&mut engine, Seat(seat)))
        }))
    };
    for name in ["go size=9", "xiangqi"] {
        let games = openings(name);
        assert!(games.iter().any(|game| *game != games[0]), "{name}");
        assert_eq!(games, openings(name));
    }
}
