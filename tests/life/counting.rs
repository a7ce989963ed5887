//! The judge of dead stones, and the last look before a pass.

use super::generated::{eye_spaces, finished_board};
use super::{at, points};
use std::sync::Arc;
use yose::internals::board::{Colour, Point, Points, Position};
use yose::internals::go::{Go, Rules};
use yose::internals::life::Survey;
use yose::internals::net::{Kernels, Net};
use yose::internals::random::Random;

const BENT_FOUR: &str =
    "XXX.OX.../.OOOOX.X./OOXXXX.../XXX....../...X.X.X./XXXXXXXXX/OOOOOOOOO/........./.O..O..O.";
const SEKI: &str =
    "...XO..../.X.XO..O./...XO..../...XO.O../.X.XOOOOO/...XXXXOO/.X...XOXX/...X.XO.X/.....XO.X";
const THREE_GROUPS: &str = ".....OX..XOOO/.....OX..XO.O/.O...OX.XXOOO/.....OX..XXOO/\
    .....OX...XO./.....OX..XOXX/.O...OX..XOO./.....OX..XXOO/.....OX..XXO./.....OX...XOO/\
    .O...OX.X.XOO/.....OX...XXX/.....OX......";
pub const DOUBLE_SNAPBACK: &str = "..XO........./..XO..O..O.../..XOOOOOOOOO./..XXXXXXXXXO./\
    ..........XOO/..X...X...XXX/XXX.X...X.XXX/OOXX.X.X.XXOO/..OOXXXXXOO../.O..OXXXO..O./\
    .OOOOXXXOOOO./.OXXX.X.XXXO./.OXXX...XXXO.";

/// A survey that takes the stones on `lost` for dead, and all others for alive.
fn guessing(rows: &str, lost: &str) -> Survey {
    let position: Position = rows.parse().unwrap();
    let (cleared, mut holds) = (position.without(points(lost)), [0.0; Point::LIMIT]);
    for colour in Colour::BOTH {
        cleared.area(colour).iter().for_each(|point| holds[point.index()] = colour.sign() as f32);
    }
    Survey::from_ownership(&position, &holds)
}

#[test]
fn a_bent_four_is_dead_whatever_the_guess() {
    for guess in ["", "A9 B9 C9", "E9 B8 C8 D8 E8 A7 B7"] {
        let dead = guessing(BENT_FOUR, guess).dead_stones();
        assert_eq!(dead, points("E9 B8 C8 D8 E8 A7 B7"), "{guess}");
    }
}

#[test]
fn nothing_in_a_seki_is_dead_whatever_the_guess() {
    let guesses = [(SEKI, ""), (SEKI, "G1 G2 G3"), (SEKI, "H3 J3 J2 J1"), (THREE_GROUPS, "M8 N8")];
    for (rows, guess) in guesses {
        assert_eq!(guessing(rows, guess).dead_stones(), Points::EMPTY, "{guess}");
    }
}

#[test]
fn generated_boards_are_judged_right_by_playouts_and_reading() {
    let (spaces, random) = (eye_spaces(5), &mut Random::new(3));
    for _ in 0..6 {
        let (position, dead) = finished_board(&spaces, random);
        assert_eq!(Survey::glance(&position, None).dead_stones(), dead, "{position}");
    }
}

#[test]
fn in_a_game_stones_that_can_be_cut_apart_are_two_groups() {
    let rows = ".......O/......../OOOOOOOO/XXXOXXXO/..X.X..O";
    let survey = guessing(rows, "");
    let stones = |name| survey.group_at(at(name)).unwrap().stones;
    assert_eq!((stones("A2"), stones("E2")), (points("A2 B2 C2 C1"), points("E1 E2 F2 G2")));
}

#[test]
fn a_double_snapback_needs_a_defence_and_a_seki_none() {
    let survey = guessing(DOUBLE_SNAPBACK, "");
    let defences = survey.urgent_moves(Colour::Black);
    assert!(["F2", "H2", "H1"].iter().all(|name| defences.contains(&at(name))), "{defences:?}");
    for colour in Colour::BOTH {
        assert_eq!(guessing(SEKI, "").urgent_moves(colour), []);
    }
}

#[test]
fn the_neutral_points_that_a_record_leaves_out_are_filled() {
    let rows =
        ".X.X.OO.O/XXXXXOOOO/.X.X.OO.O/XXXXXOOOO/.X.X.OO.O/XXXXXOOOO/.X.XXOO.O/XXXXXOOOO/.X.XXOO.O";
    let go = Go::from_position(rows.parse().unwrap(), Colour::Black, Rules::JAPANESE, 0.5);
    let net = Arc::new(Net::builtin(Kernels::fastest()));
    let survey = Survey::of(&go, Some(&net));
    assert!(survey.is_nearly_over());
    let end = survey.finish(&go).unwrap();
    assert_eq!(end.position().occupied() - go.position().occupied(), points("E9 E7 E5"));
    assert_eq!(end.count(Points::EMPTY), 4.5);
}
