//! Every path that this processor can run, against the definition of each layer.

use crate::twin::{Kind::*, Shape};
use crate::{evaluator, features, file, middle_game};
use yose::internals::board::Point;
use yose::internals::go::Go;
use yose::internals::net::{Kernels, NetPosition, Raw, Request, Symmetry};

fn numbers(raw: &Raw) -> Vec<f32> {
    [&raw.policy[..], &raw.optimistic, &raw.ownership, &raw.outcome, &raw.score].concat()
}

/// One evaluator goes through all the boards, so that what one leaves behind would spoil the next.
fn agrees(shape: Shape, sizes: &[&str]) {
    let case = |size| {
        let features = features(&middle_game(size));
        (numbers(&shape.build(&features).1), features)
    };
    let cases: Vec<_> = sizes.iter().copied().map(case).collect();
    for kernels in Kernels::available() {
        let mut evaluator = evaluator(&file(shape), kernels);
        for (expected, features) in &cases {
            let found = numbers(evaluator.raw(features, Symmetry::PLAIN));
            assert_eq!(found.len(), expected.len());
            let largest = expected.iter().fold(0f32, |most, value| most.max(value.abs()));
            let takes_bytes = kernels.name().ends_with("i8") && shape.channels >= 128;
            let share = if kernels.is_integer() { 1e-2 } else { 5e-5 };
            let limit = largest * if takes_bytes { 4e-2 } else { share };
            for (found, expected) in found.iter().zip(expected) {
                let size = features.size;
                assert!((found - expected).abs() < limit, "{kernels:?} {size}: {found} {expected}");
            }
        }
    }
}

#[test]
fn convolutional_nets_agree_on_every_kind_of_board() {
    agrees(Shape::SMALL, &["19", "9", "2", "25", "13", "7x11", "25x2", "8", "5", "4x3", "12x17"]);
}

#[test]
fn channels_may_fill_any_number_of_blocks() {
    for channels in [16, 33, 64] {
        agrees(Shape { channels, ..Shape::SMALL }, &["8", "6"]);
    }
}

#[test]
fn nested_blocks_agree_in_every_version() {
    for version in 8..=17 {
        let activation = if version >= 11 { "MISH" } else { "RELU" };
        let blocks = &[Nested(&[Pooling, Ordinary]), Ordinary];
        agrees(Shape { version, activation, blocks, stem_side: 3, ..Shape::SMALL }, &["7"]);
    }
}

#[test]
fn transformers_agree() {
    let blocks = &[
        Attention { learnt: false },
        FeedForward,
        Nested(&[Attention { learnt: true }, FeedForward]),
    ];
    for rms_tip in [None, Some(false), Some(true)] {
        let shape = Shape { version: 17, activation: "SILU", blocks, rms_tip, ..Shape::SMALL };
        agrees(Shape { channels: 20, stem_side: 1, ..shape }, &["9x7", "4", "5"]);
    }
}

const WIDE: Shape = Shape {
    version: 17,
    channels: 128,
    stem_side: 1,
    activation: "SILU",
    blocks: &[Attention { learnt: true }, FeedForward, Nested(&[FeedForward])],
    ..Shape::SMALL
};

#[test]
fn layers_wide_enough_for_eight_bits_agree() {
    agrees(WIDE, &["5x3", "11x10"]);
}

#[test]
fn an_output_depends_neither_on_its_batch_nor_on_the_cores_that_share_it() {
    let blocks = &[Pooling, Nested(&[Attention { learnt: true }, FeedForward]), Ordinary];
    let narrow = Shape { channels: 40, blocks, rms_tip: Some(true), ..WIDE };
    let mut position = NetPosition::of(&middle_game("7x6"));
    let positions = [(); 3].map(|()| {
        position.play(position.choices().legal.first());
        (position.clone(), position.choices())
    });
    let requests = positions.each_ref().map(|(position, choices)| Request {
        position,
        choices,
        symmetry: Symmetry::new(position.position().occupied().len() as u64),
        optimism: 0.5,
    });
    for file in [file(narrow), file(WIDE), include_bytes!("../formats/2/net.bin").to_vec()] {
        let mut evaluator = evaluator(&file, Kernels::fastest());
        let alone = requests.map(|request| evaluator.judge_all(&[request]).remove(0));
        assert_ne!(alone[0], alone[1]);
        assert_eq!(evaluator.judge_all(&requests), alone);
        evaluator.cores = 3;
        assert_eq!(evaluator.judge_all(&requests), alone);
    }
}

#[test]
fn a_symmetry_is_the_same_as_turning_the_game() {
    let go = middle_game("7");
    let mut evaluator = evaluator(&file(Shape::SMALL), Kernels::fastest());
    let mut judge = |go: &Go, symmetry| {
        let scene = NetPosition::of(go);
        evaluator.judge(&scene, &scene.choices(), Symmetry::new(symmetry))
    };
    // Number 5 swaps top and bottom, then rows and columns: a quarter turn clockwise.
    let turn = |point: Point| Point::new(point.row(), 6 - point.column());
    let mut turned = Go::new(go.size(), go.rules, go.komi);
    for step in go.moves() {
        turned.play(step.colour, step.point.map(turn)).unwrap();
    }
    let (found, expected) = (judge(&go, 5), judge(&turned, 0));
    assert_eq!(found.win, expected.win);
    assert_ne!(found.win, judge(&go, 0).win);
    for point in go.size().points() {
        let [here, there] = [point, turn(point)].map(|point| go.size().reading_order(point));
        assert_eq!(found.ownership[here], expected.ownership[there]);
        assert!((found.policy[here] - expected.policy[there]).abs() < 1e-6);
    }
}

#[test]
fn newer_nets_blend_in_a_fifth_of_their_optimistic_policy() {
    let (shape, go) = (Shape { version: 15, ..Shape::SMALL }, middle_game("5"));
    let (raw, scene) = (shape.build(&features(&go)).1, NetPosition::of(&go));
    let mut evaluator = evaluator(&file(shape), "f32".parse().unwrap());
    let policy = evaluator.judge(&scene, &scene.choices(), Symmetry::PLAIN).policy;
    let logit = |place: usize| 0.8 * raw.policy[place] + 0.2 * raw.optimistic[place];
    let (legal, pass) = (policy.iter().position(|&chance| chance > 0.0).unwrap(), 25);
    assert!(((policy[legal] / policy[pass]).ln() - (logit(legal) - logit(pass))).abs() < 1e-3);
}

#[test]
fn kernels_are_chosen_by_name() {
    for kernels in Kernels::available() {
        assert_eq!(kernels.name().parse::<Kernels>().unwrap().name(), kernels.name());
    }
    assert!(!"F32".parse::<Kernels>().unwrap().is_integer());
    let refusal = "mmx".parse::<Kernels>().unwrap_err().to_string();
    assert!(refusal.contains("\"mmx\"") && refusal.ends_with("plain"), "{refusal}");
}
