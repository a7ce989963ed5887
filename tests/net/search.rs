//! The search for nets, through the engine: its digest, its figures, how it ends games, and its lost ones.

use std::sync::Arc;
use yose::internals::board::{Colour, Size};
use yose::internals::engine::bench::digest;
use yose::internals::engine::player::go::GoPlayer;
use yose::internals::engine::player::{EndPolicy, Player, Resources};
use yose::internals::eval::go::VariantRules;
use yose::internals::game::{Game, Known};
use yose::internals::go::{Go, Rules, fixed_handicap};
use yose::internals::net::{Kernels, Net};
use yose::internals::search::{Limits, NetOptions, Report};

fn builtin() -> Arc<Net> {
    Arc::new(Net::builtin(Kernels::fastest()))
}

fn random_weights(kernels: Kernels) -> Arc<Net> {
    Arc::new(Net::read(&crate::file(crate::twin::Shape::SMALL)[..], kernels).unwrap())
}

fn player(net: &Arc<Net>) -> GoPlayer {
    let (resources, evaluator) =
        Resources { threads: 1, memory_mb: 64, seed: 1 }.shared_with(Some(net));
    GoPlayer::new(resources, evaluator, |_| VariantRules::default())
}

fn limits(playouts: u64) -> Limits {
    Limits { playouts: Some(playouts), ..Limits::default() }
}

fn analyse(net: &Arc<Net>, go: &Go, limits: &Limits) -> Report {
    player(net).analyse(&Known::new(go, go.to_move().into()), limits, &mut |_| {})
}

#[test]
fn the_search_keeps_its_digest() {
    let found = digest(&random_weights("plain".parse().unwrap()));
    assert_eq!(format!("{found:016x}"), "6bed6b4f992d4219", "the search for nets has changed");
}

#[test]
fn mirror_images_are_searched_once_and_all_shown_with_the_nets_priors() {
    let (net, go) = (builtin(), Go::new(Size::square(7), Rules::CHINESE, 9.0));
    let report = analyse(&net, &go, &limits(20));
    let policy = player(&net).policy(&Known::new(&go, Colour::Black.into()));
    let searched = report.candidates.iter().filter(|choice| choice.image_of.is_none());
    assert_eq!((searched.count(), report.candidates.len()), (11, 50));
    for choice in &report.candidates {
        assert!(policy.contains(&(choice.action, choice.prior)), "{choice:?}");
        assert_eq!(choice.line[0].0, choice.action);
    }
}

#[test]
fn a_search_repeats_whatever_the_cache_holds() {
    let (net, go) = (builtin(), crate::middle_game("7"));
    let _holder = player(&net);
    let first = analyse(&net, &go, &limits(30)).candidates;
    let evaluations = net.evaluations();
    assert_eq!(analyse(&net, &go, &limits(30)).candidates, first);
    assert_eq!(net.evaluations(), evaluations);
}

#[test]
fn an_advantage_is_told_to_the_net_and_only_the_giver_of_a_handicap_takes_one_unasked() {
    let (net, mut go) =
        (random_weights(Kernels::fastest()), Go::new(Size::square(9), Rules::CHINESE, 0.5));
    let priors = |go: &Go, net_options: NetOptions| {
        let report = analyse(&net, go, &Limits { net: net_options, ..limits(1) });
        report.candidates.iter().map(|choice| choice.prior).fold(0.0, f32::max)
    };
    let plain = NetOptions::default();
    let of = |colour, advantage| NetOptions { advantage, advantaged: Some(colour), ..plain };
    assert_ne!(priors(&go, of(Colour::Black, 1.0)), priors(&go, plain));
    assert_eq!(priors(&go, of(Colour::Black, 1.0)), priors(&go, of(Colour::White, -1.0)));
    let catching_up = |colour| NetOptions { catches_up: Some(colour), ..plain };
    assert_eq!(priors(&go, catching_up(Colour::White)), priors(&go, plain));
    go.place_handicap(fixed_handicap(go.size(), 5).unwrap().into_iter().collect());
    assert_eq!(priors(&go, catching_up(Colour::Black)), priors(&go, plain));
}

/// Each line of `moves.txt` is a position, and the moves that are right or wrong in it.
#[test]
fn it_finds_the_moves_of_its_cases() {
    let net = builtin();
    for line in include_str!("moves.txt").lines().filter(|line| !line.starts_with('#')) {
        let [rules, komi, diagram, played, verdict] = Vec::from_iter(line.split(" | "))[..] else {
            panic!("{line}");
        };
        let (capture_dead, rules) = (rules.ends_with('!'), rules.trim_end_matches('!'));
        let (first, moves) = played.split_at(1);
        let (position, colour) = (diagram.parse().unwrap(), Colour::parse(first).unwrap());
        let mut go =
            Go::from_position(position, colour, rules.parse().unwrap(), komi.parse().unwrap());
        for vertex in moves.split_whitespace() {
            go.play(go.to_move(), vertex.parse().ok()).unwrap();
        }
        let (known, policy) =
            (Known::new(&go, go.to_move().into()), EndPolicy { resign_below: None, capture_dead });
        let action = player(&net).decide(&known, &limits(60), policy, &mut |_| {}).action;
        let name = go.action_name(action.unwrap());
        let is_named = verdict.split(' ').any(|word| word == name);
        assert_eq!(is_named, !verdict.starts_with("not "), "{name} in {line}");
    }
}
