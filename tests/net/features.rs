//! What a net is shown of a position.

use crate::{evaluator, features, middle_game, play_at_random};
use yose::internals::board::{Colour, Point, Points, Size};
use yose::internals::go::{Go, Rules, pass_alive_area};
use yose::internals::net::{Features, Kernels, NetPosition, Segmentation, Segments, Symmetry};
use yose::internals::random::Random;

fn game(diagram: &str, rules: Rules, moves: &str) -> Go {
    let mut go = Go::from_position(diagram.parse().unwrap(), Colour::Black, rules, 7.5);
    for vertex in moves.split_whitespace() {
        go.play(go.to_move(), vertex.parse().ok()).unwrap();
    }
    go
}

fn at(vertices: &str) -> Points {
    vertices.split_whitespace().map(|vertex| vertex.parse::<Point>().unwrap()).collect()
}

/// As Yose's own nets of format 2 have them.
fn own_features(go: &Go) -> Features {
    let (file, scene) = (include_bytes!("../formats/2/net.bin"), NetPosition::of(go));
    evaluator(file, Kernels::fastest()).features(&scene, &scene.choices())
}

const LADDER: &str = ". . . . . . .
                      . . . . . . .
                      . . . . . . .
                      . . . . . . .
                      . . . . . . .
                      X O . . . . .
                      X X X . . . .";

#[test]
fn a_ladder_is_marked_until_it_is_broken() {
    let planes = features(&game(LADDER, Rules::CHINESE, "")).planes;
    assert_eq!((planes[4], planes[14], planes[17]), (at("B2"), at("B2"), at("B3")));
    let planes = features(&game(LADDER, Rules::CHINESE, "F6 E4")).planes;
    assert_eq!((planes[14], planes[15], planes[16]), (at(""), at("B2"), at("B2")));
    assert_eq!((planes[9], planes[10]), (at("E4"), at("F6")));
}

#[test]
fn stones_inside_pass_alive_territory_are_its_owners_area() {
    let diagram = ". X . O X . O
                   X X X X X O .";
    let planes = features(&game(diagram, Rules::CHINESE, "")).planes;
    assert_eq!(planes[18], at("A2 B2 C2 D2 E2 A1 B1 C1 D1 E1"));
    assert_eq!(planes[19], at("G2 F1 G1"));
    assert_eq!(features(&game(diagram, Rules::JAPANESE, "")).planes[18], at(""));
}

#[test]
fn territory_rules_charge_a_point_for_each_stone_played() {
    let empty = "...../...../.....";
    assert_eq!(
        features(&game(empty, Rules::JAPANESE, "A1 pass B2 A2 pass B1")).globals[5],
        -7.5 / 20.0
    );
    assert_eq!(features(&game(empty, Rules::JAPANESE, "A1 pass B2")).globals[5], 9.5 / 20.0);
    assert_eq!(features(&game(empty, Rules::CHINESE, "A1 pass B2")).globals[5], 7.5 / 20.0);
}

#[test]
fn the_tempo_is_the_surplus_of_stones_while_the_board_is_open() {
    let tempo = |rules, moves| {
        own_features(&game("......../......../......../........", rules, moves)).globals[6]
    };
    assert_eq!(tempo(Rules::CHINESE, "A1"), -7.0 / 8.0);
    assert_eq!(tempo(Rules::JAPANESE, "A1"), -7.0 / 8.0);
    assert_eq!(tempo(Rules::CHINESE, "A1 H4"), 0.0);
    assert_eq!(tempo(Rules::CHINESE, "A1 pass B1 pass C1 pass D1 pass"), 1.0);
    assert_eq!(tempo(Rules::CHINESE, "A1 A4 B1 B4 C1 C4 D1 D4 E1"), 0.0);
}

#[test]
fn the_liberties_that_a_move_would_leave_are_those_that_it_does_leave() {
    for size in ["5", "9", "19"] {
        let go = middle_game(size);
        let planes = own_features(&go).own;
        for (colour, planes) in [go.to_move(), !go.to_move()].into_iter().zip(planes[6..].chunks(2))
        {
            for point in go.position().empty().iter() {
                let mut after = *go.position();
                after.play(colour, point).unwrap();
                let left = after.liberties(after.chain(point)).len();
                let shown = [planes[0].contains(point), planes[1].contains(point)];
                assert_eq!(shown, [left <= 1, left == 0 || left == 2], "{point} {after:?}");
            }
        }
    }
}

#[test]
fn a_group_is_its_chains_and_the_points_between_them() {
    let diagram = ". X . X O . .
                   X X . X O . .
                   . . X O O . .";
    let mut planes = Vec::new();
    own_features(&game(diagram, Rules::JAPANESE, "")).pack(Symmetry::PLAIN, &mut planes);
    let parted = |kind| {
        let mut segments = Segments::default();
        segments.find(kind, &planes, 7);
        segments.of_points().iter().map(u16::to_string).collect::<String>()
    };
    assert_eq!(parted(Segmentation::Chains), ["0123455", "1123455", "6674455"].concat());
    assert_eq!(parted(Segmentation::Groups), ["0000112", "0000112", "0001112"].concat());
}

#[test]
fn a_pass_is_hidden_where_dead_stones_come_off_by_agreement() {
    let shown = |rules| {
        let features = features(&game("...../.....", rules, "A1 pass"));
        (features.globals[0], features.globals[14], features.planes[10])
    };
    assert_eq!(shown(Rules::TROMP_TAYLOR), (1.0, 1.0, at("A1")));
    assert_eq!(shown(Rules::CHINESE), (0.0, 0.0, at("")));
}

#[test]
fn the_group_tax_and_the_button_are_shown() {
    let shown = |rules, moves| {
        let globals = features(&game("...../.....", rules, moves)).globals;
        [globals[0], 20.0 * globals[5], globals[10], globals[11], globals[14], globals[17]]
    };
    assert_eq!(shown(Rules::STONE_SCORING, "A1"), [0.0, 7.5, 1.0, 1.0, 0.0, 0.0]);
    assert_eq!(shown(Rules::AGA_BUTTON, "A1"), [0.0, 7.5, 0.0, 0.0, 0.0, 1.0]);
    assert_eq!(shown(Rules::AGA_BUTTON, "A1 pass"), [1.0, -8.0, 0.0, 0.0, 0.0, 0.0]);
}

#[test]
fn a_scene_keeps_step_with_the_referee() {
    let mut random = Random::new(11);
    let names = ["chinese", "japanese", "nz", "tromp-taylor", "aga-button", "stone-scoring"];
    for rules in names.map(|name| name.parse::<Rules>().unwrap()) {
        for size in [Size::new(3, 2).unwrap(), Size::square(5)] {
            let mut go = Go::new(size, rules, 0.5);
            let mut scene = NetPosition::of(&go);
            for _ in 0..150 {
                scene.play(play_at_random(&mut go, &mut random));
                let (choices, fresh) = (scene.choices(), NetPosition::of(&go));
                assert_eq!(choices.legal, go.legal_points(go.to_move()), "{:?}", go.position());
                assert_eq!(scene.key(&choices), fresh.key(&fresh.choices()));
                if rules == Rules::CHINESE {
                    let safe = pass_alive_area(go.position(), go.to_move());
                    assert!(safe.is_within(features(&go).planes[18]), "{:?}", go.position());
                }
            }
        }
    }
}
