//! The net that is built in, and the levels that it plays at.

use crate::middle_game;
use std::sync::Arc;
use yose::internals::board::{Colour, Position, Size};
use yose::internals::engine::Engine;
use yose::internals::engine::catalogue::Variant;
use yose::internals::engine::level::Level;
use yose::internals::engine::player::EndPolicy;
use yose::internals::engine::settings::Settings;
use yose::internals::game::{Seat, Turn};
use yose::internals::go::{Ko, Rules, Tax};
use yose::internals::net::{Evaluator, Kernels, Net, NetOutput, NetPosition, Symmetry};

fn judge(scene: &NetPosition, kernels: Kernels) -> NetOutput {
    let mut evaluator = Evaluator::new(Arc::new(Net::builtin(kernels)));
    evaluator.judge(scene, &scene.choices(), Symmetry::PLAIN)
}

fn diagram(rows: &str, komi: f32) -> NetPosition {
    let position: Position = rows.replace('/', "\n").parse().unwrap();
    NetPosition::new(position, Colour::Black, Rules::CHINESE, komi)
}

#[test]
fn it_opens_away_from_the_edge_and_thinks_the_game_close() {
    let size = Size::square(19);
    let scene = NetPosition::new(Position::new(size), Colour::Black, Rules::CHINESE, 7.5);
    let judgement = judge(&scene, Kernels::fastest());
    let sensible = size.points().zip(&judgement.policy).filter(|(point, _)| size.line(*point) >= 2);
    assert!(sensible.map(|point| point.1).sum::<f32>() > 0.9);
    assert!(judgement.lead.abs() < 6.0, "{}", judgement.lead);
}

#[test]
fn an_even_opening_stays_even_whoever_is_to_move() {
    let mut scene =
        NetPosition::new(Position::new(Size::square(19)), Colour::Black, Rules::JAPANESE, 6.5);
    for vertex in ["Q16", "D4", "Q4", "D16", "R10"] {
        scene.play(vertex.parse().ok());
        let lead = judge(&scene, Kernels::fastest()).lead;
        assert!(lead.abs() < 2.5, "{lead} after {vertex}");
    }
}

#[test]
fn it_counts_a_finished_board_with_a_dead_stone() {
    let rows = "...XO../.O.XO../...XO../...XO../...XO../...XO../...XO..";
    let [won, lost] = [0.5, 13.5].map(|komi| judge(&diagram(rows, komi), Kernels::fastest()));
    assert!(won.ownership[8] > 0.5, "{}", won.ownership[8]);
    assert!(won.winrate() > 0.7 && lost.winrate() < 0.3, "{} {}", won.winrate(), lost.winrate());
}

#[test]
fn rules_that_hardly_matter_do_not_move_its_lead() {
    let lead = |rules| {
        let scene = NetPosition::new(Position::new(Size::square(19)), Colour::Black, rules, 7.5);
        judge(&scene, Kernels::fastest()).lead
    };
    let simple_ko = Rules { ko: Ko::Simple, ..Rules::CHINESE };
    for rules in [simple_ko, Rules { suicide: true, tax: Tax::Seki, ..simple_ko }] {
        assert!((lead(rules) - lead(Rules::CHINESE)).abs() < 1.0, "{rules:?}");
    }
}

#[test]
fn integers_change_its_judgement_little() {
    let scene = NetPosition::of(&middle_game("13"));
    let [fast, plain] = [Kernels::fastest(), "plain".parse().unwrap()].map(|k| judge(&scene, k));
    let distance: f32 = fast.policy.iter().zip(&plain.policy).map(|(a, b)| (a - b).abs()).sum();
    assert!(distance / 2.0 < 0.02 && (fast.lead - plain.lead).abs() < 0.5, "{distance}");
}

#[test]
fn a_net_of_a_later_format_is_refused_by_name() {
    let refusal =
        Net::read(&b"yose-net 3\nsomething 15 28 19"[..], Kernels::fastest()).unwrap_err();
    assert!(refusal.to_string().contains("a Yose net of format 3"), "{refusal}");
}

/// The result for Black of a game between two levels.
fn play(variant: &str, levels: [u8; 2], seed: u64) -> f64 {
    let mut variant = Variant::named(variant).unwrap();
    if variant.options.offers("size") {
        variant.options.set("size", "7").unwrap();
    }
    let mut settings = Settings::default();
    (settings.resources.threads, settings.resources.seed) = (1, seed);
    settings.net = Some(Arc::new(Net::builtin(Kernels::fastest())));
    let mut engine = Engine::new(variant, settings).unwrap();
    for _ in 0..400 {
        if engine.game().turn() == Turn::Over {
            return engine.count().payoff(Seat(0));
        }
        let seat = engine.seat_to_move();
        engine.settings.level = Some(Level::new(levels[seat.index()]).unwrap());
        let limits = engine.limits(seat);
        let end_policy = EndPolicy { resign_below: None, ..EndPolicy::default() };
        engine.genmove(seat, limits, end_policy, &mut |_| {}).unwrap();
    }
    panic!("the game does not end");
}

#[test]
fn a_high_level_beats_a_beginner_with_either_colour() {
    for variant in ["go", "xiangqi"] {
        let wins =
            (0..2).map(|seed| play(variant, [8, 1], seed) + 1.0 - play(variant, [1, 8], seed));
        assert!(wins.sum::<f64>() >= 3.0, "{variant}");
    }
}

#[test]
fn a_net_of_format_1_is_told_of_the_group_tax_by_a_count_and_not_by_its_inputs() {
    let file = include_bytes!("../formats/1/net.bin");
    let mut evaluator = crate::evaluator(file, Kernels::fastest());
    let position: Position = ".XO.OX./XXOOOXX/.XO.OX./XXOOOXX/.XO.OX.".parse().unwrap();
    let mut judge = |rules| {
        let scene = NetPosition::new(position, Colour::Black, rules, 7.0);
        evaluator.judge(&scene, &scene.choices(), Symmetry::PLAIN)
    };
    let plain = Rules { tax: Tax::Seki, ..Rules::CHINESE };
    let [plain, button, taxed] =
        [plain, Rules { button: true, ..plain }, Rules { tax: Tax::All, ..plain }].map(&mut judge);
    assert_eq!((&button, &taxed.ownership), (&plain, &plain.ownership));
    assert!((plain.lead - taxed.lead - 2.0).abs() < 1e-3, "{plain:?} {taxed:?}");
}
