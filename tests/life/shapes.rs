//! Textbook shapes, and small fights against the plain minimax.

use super::generated::{disagreement, enclosed, eye_spaces, random_fight};
use super::{at, corner, points};
use yose::internals::board::Colour::{Black, White};
use yose::internals::board::{Point, Position};
use yose::internals::life::Status::{Alive, Dead, Ko, Seki};
use yose::internals::life::{Budget, Certainty, Reading, Status, Survey};
use yose::internals::random::Random;

const BULKY_FIVE: &str = "OOOOO/XXXXO/..XXO/...XO";
const CARPENTERS_SQUARE: &str = ".OOOO/.XXXO/...XO/...XO/.....";

/// With no opinion from a net or from playouts.
fn survey(position: &Position) -> Survey {
    Survey::from_ownership(position, &[0.0; Point::LIMIT])
}

fn read(rows: &str) -> Reading {
    survey(&corner(rows)).read_all(Black, &Budget::nodes(400_000)).swap_remove(0)
}

fn statuses(reading: &Reading) -> (Status, Status) {
    assert_ne!(reading.certainty, Certainty::Estimated);
    (reading.attacker_first.status, reading.defender_first.status)
}

#[test]
fn a_nakade_lives_or_dies_by_its_vital_point() {
    let pyramid = "....OOOOOOO/....OOXXXOO/....OXX.XXO/....OX...XO";
    for (rows, vital) in [(pyramid, "H1"), (BULKY_FIVE, "B1")] {
        let reading = read(rows);
        assert_eq!((reading.group.colour, statuses(&reading)), (Black, (Dead, Alive)));
        assert_eq!(reading.attacker_first.best, [at(vital)]);
        assert_eq!(reading.defender_first.best, [at(vital)]);
        assert_eq!(reading.certainty, Certainty::Assumed);
    }
}

#[test]
fn the_l_group_is_dead_and_no_move_is_named() {
    let reading = read(".OOOO/.XXXO/...XO/.....");
    assert_eq!(statuses(&reading), (Dead, Dead));
    assert!(reading.attacker_first.best.is_empty() && reading.defender_first.best.is_empty());
}

#[test]
fn outside_liberties_decide_the_rectangular_six_in_the_corner() {
    let attack = |rows| statuses(&read(rows)).0;
    assert_eq!(attack("OOOOOO/OOOOOO/XXXXOO/...XOO/...XOO"), Dead);
    assert_eq!(attack("OOOOOO/OOOOOO/XXXXOO/...XOO/...X.O"), Ko);
    assert_eq!(attack("OOOOOO/OOOOOO/XXXXOO/...X.O/...X.O"), Alive);
}

#[test]
fn three_stones_in_a_row_of_five_are_a_seki_but_in_the_corner_a_bent_four() {
    assert_eq!(statuses(&read("OOOOOOO/XXXXXXO/.OOO.XO")), (Seki, Seki));
    assert_eq!(statuses(&read("OOOOO/XXXOO/.XXOO/OXXXO/OO.XO")), (Dead, Dead));
}

#[test]
fn a_race_goes_to_whoever_starts() {
    let board: Position = "XXXXXOOOOO/X.X.XO.O.O/XXXXXOOOOO/XOOOOXXXXO/X..OOXX..O".parse().unwrap();
    let survey = survey(&board);
    let reading = survey.read(&survey.group_at(at("F1")).unwrap(), Black, &Budget::nodes(99_999));
    assert_eq!((statuses(&reading), reading.certainty), ((Dead, Alive), Certainty::Exact));
    assert!(reading.defender_first.best.contains(&at("B1")), "{reading:?}");
}

#[test]
fn a_group_lives_by_capturing_part_of_the_wall() {
    let reading = read("OOOOOOO../XXXXXOO../.XXOOX.../XXX......");
    assert_eq!(statuses(&reading).1, Alive);
}

#[test]
fn a_part_that_can_be_cut_off_a_living_group_is_the_problem() {
    let reading = read("OOOOOOOOOOO/XXXXXXOXXXO/.X.X.X.XOOO");
    assert_eq!((reading.group.stones, statuses(&reading)), (points("H1 H2 J2 K2"), (Dead, Alive)));
    assert_eq!(reading.defender_first.best, [at("G1")]);
}

#[test]
fn stones_with_only_the_second_line_to_run_on_are_not_plainly_alive() {
    let groups = survey(&corner(".OOOOO/.XXXX./....../......")).groups();
    assert_eq!(groups.iter().map(|it| it.stones).collect::<Vec<_>>(), [points("B3 C3 D3 E3")]);
}

#[test]
fn wrong_moves_are_refuted_and_every_line_is_legal() {
    let reading = read(BULKY_FIVE);
    let defence = &reading.defender_first;
    assert_eq!(defence.refutations.len(), 3);
    for wrong in &defence.refutations {
        assert!(wrong.status <= Ko && wrong.line[0] == Some(wrong.point), "{wrong:?}");
        let mut board = corner(BULKY_FIVE);
        for (point, colour) in wrong.line.iter().zip([Black, White].into_iter().cycle()) {
            assert!(
                point.is_none_or(|point| board.play(colour, point).unwrap().suicided.is_empty())
            );
        }
    }
}

#[test]
fn a_short_budget_is_kept_and_its_answer_is_no_proof() {
    let survey = survey(&corner(CARPENTERS_SQUARE));
    let read = || survey.read(&survey.groups()[0], White, &Budget::nodes(300));
    let reading = read();
    assert!(reading.nodes <= 310 && reading.certainty == Certainty::Estimated, "{reading:?}");
    assert_eq!(reading, read());
}

#[test]
fn small_eye_spaces_agree_with_the_minimax() {
    assert_eq!([1, 2, 3, 4].map(|points| eye_spaces(points).len()), [3, 4, 10, 27]);
    for space in (1..=4).flat_map(eye_spaces) {
        for liberties in [0, 2] {
            assert_eq!(disagreement(enclosed(space, liberties)), None);
        }
    }
}

#[test]
fn fights_with_stones_inside_and_cuts_agree_with_the_minimax() {
    let (spaces, random) = ([eye_spaces(4), eye_spaces(5)].concat(), &mut Random::new(2));
    for _ in 0..15 {
        assert_eq!(disagreement(random_fight(&spaces, random)), None);
    }
}
