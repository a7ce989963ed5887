//! Ko, suicide, the count and handicaps under each set of rules.

use crate::{at, game, play, points};
use yose::internals::board::Colour::{Black, White};
use yose::internals::board::{Points, Size};
use yose::internals::game::Game;
use yose::internals::go::{Go, Rules, fixed_handicap, free_handicap};

const ALL: [Rules; 5] =
    [Rules::CHINESE, Rules::JAPANESE, Rules::AGA, Rules::NEW_ZEALAND, Rules::TROMP_TAYLOR];

#[test]
fn a_capture_is_never_suicide() {
    let mut go = game(".OX/OX./X..", Black, Rules::CHINESE, 0.0);
    play(&mut go, "A3");
    assert_eq!(go.prisoners(Black), 2);
}

#[test]
fn a_ko_may_be_retaken_only_after_a_move_elsewhere() {
    for rules in ALL {
        let mut go = game(".XO../XO.O./.XO../.....", Black, rules, 0.0);
        play(&mut go, "C3");
        assert_eq!(go.objection(White, at("B3")), Some("retakes a ko"));
        play(&mut go, "E1 A1 B3");
        assert_eq!((go.prisoners(Black), go.prisoners(White)), (1, 1));
    }
}

#[test]
fn only_new_zealand_and_tromp_taylor_allow_suicide_and_never_of_one_stone() {
    let allowed = ALL.map(|rules| {
        assert!(game(".O./O../...", Black, rules, 0.0).objection(Black, at("A3")).is_some());
        game("X.O/OO./...", Black, rules, 0.0).objection(Black, at("B3")).is_none()
    });
    assert_eq!(allowed, [false, false, false, true, true]);
}

#[test]
fn sending_two_and_returning_one_breaks_only_positional_superko() {
    let forbidden = ALL.map(|rules| {
        let mut go = game(".O.X./OXXX./OO...", White, rules, 0.0);
        play(&mut go, "C3 A3");
        go.objection(White, at("B3")).is_some()
    });
    assert_eq!(forbidden, [true, false, false, false, true]);
}

#[test]
fn area_counts_stones_and_territory_counts_prisoners() {
    let rows = ".XXO../.XO.O./OXO.../.XO...";
    let count = |rules| game(rows, Black, rules, 0.5).count(points("A2"));
    assert_eq!(count(Rules::CHINESE), 9.0 - 15.0 - 0.5);
    assert_eq!(count(Rules::JAPANESE), 4.0 + 1.0 - 10.0 - 0.5);
}

#[test]
fn eyes_in_seki_score_by_area_but_not_under_japanese_rules() {
    // The three groups at the top are in seki, and Black's two have an eye each.
    let rows = ".X.O.X./XXOOOXX/OOXXXOO/.OX.XO./OOXXXOO/.OX.XO.";
    let count = |rules| game(rows, Black, rules, 0.0).count(Points::EMPTY);
    assert_eq!(count(Rules::CHINESE), 20.0 - 20.0);
    assert_eq!(count(Rules::JAPANESE), 2.0 - 4.0);
}

#[test]
fn compensation_for_a_handicap_follows_the_rules_however_the_stones_arrive() {
    let size = Size::square(9);
    let stones = fixed_handicap(size, 3).unwrap();
    let bonuses = ALL.map(|rules| {
        let (mut placed, mut played) = (Go::new(size, rules, 0.5), Go::new(size, rules, 0.5));
        placed.place_handicap(stones.iter().copied().collect());
        stones.iter().for_each(|&stone| _ = played.play(Black, Some(stone)).unwrap());
        assert_eq!(placed.white_bonus(), played.white_bonus());
        placed.white_bonus()
    });
    assert_eq!(bonuses, [3.5, 0.5, 2.5, 0.5, 0.5]);
}

#[test]
fn fixed_handicaps_are_those_of_the_protocol() {
    let placed = |side, count| fixed_handicap(Size::square(side), count).map(Points::from_iter);
    assert_eq!(placed(19, 3), Some(points("D4 Q16 D16")));
    assert_eq!(placed(19, 7), Some(points("D4 Q16 D16 Q4 D10 Q10 K10")));
    assert_eq!(placed(9, 5), Some(points("C3 G7 C7 G3 E5")));
    assert_eq!([placed(7, 5), placed(10, 5), placed(6, 2), placed(19, 10)], [None; 4]);
}

#[test]
fn a_free_handicap_has_as_many_distinct_stones_as_asked() {
    for (side, count) in [(2, 3), (5, 24), (9, 15), (19, 40), (25, 2)] {
        let stones = free_handicap(Size::square(side), count).unwrap();
        assert_eq!(Points::from_iter(stones).len(), count);
    }
}

#[test]
fn the_count_of_moves_on_two_by_two_is_as_worked_by_hand() {
    // Four stones and a pass; then three and a pass after each stone, and five after the pass.
    let go: Box<dyn Game> = Box::new(Go::new(Size::square(2), Rules::CHINESE, 0.0));
    assert_eq!([1, 2].map(|depth| go.perft(depth, &mut || false)), [Some(5), Some(21)]);
}

#[test]
fn the_group_tax_is_two_points_for_each_group_outside_seki() {
    // Black has two groups and White one.
    let rows = ".XO.OX./XXOOOXX/.XO.OX.";
    let count = |rows, rules| game(rows, Black, rules, 0.0).count(Points::EMPTY);
    assert_eq!(count(rows, Rules::CHINESE), 12.0 - 9.0);
    assert_eq!(count(rows, Rules::STONE_SCORING), 8.0 - 7.0);
    assert_eq!(count(rows, Rules::ANCIENT_TERRITORY), 0.0 - 0.0);
    // Of the three groups in seki none pays, but their eyes do not score. Black has one more group.
    let seki = ".X.O.X./XXOOOXX/OOXXXOO/.OX.XO./OOXXXOO/.OX.XO.";
    assert_eq!(count(seki, Rules::STONE_SCORING), (20.0 - 2.0 - 2.0) - (20.0 - 4.0));
}

#[test]
fn parts_that_cannot_be_cut_apart_pay_the_group_tax_once() {
    let open = game(".X.X./XX.XX/.XOX./XXOXX/OOOOO/.O.O.", Black, Rules::STONE_SCORING, 0.0);
    let mut joined = open.clone();
    play(&mut joined, "C5 pass");
    assert_eq!(open.count(Points::EMPTY), (16.0 - 2.0) - (12.0 - 2.0));
    assert_eq!(joined.count(Points::EMPTY), (18.0 - 2.0) - (12.0 - 2.0));
}

#[test]
fn the_first_pass_takes_the_button_lifts_bans_and_does_not_help_to_end_the_game() {
    let mut go = game(".O.X./OXXX./OO...", White, Rules { button: true, ..Rules::CHINESE }, 0.0);
    let board = |go: &Go| game(&go.position().to_string(), Black, Rules::CHINESE, 0.0);
    let button = |go: &Go| go.count(Points::EMPTY) - board(go).count(Points::EMPTY);
    play(&mut go, "C3 A3");
    assert_eq!((go.objection(White, at("B3")).is_some(), button(&go)), (true, -0.5));
    play(&mut go, "pass pass");
    assert_eq!((go.objection(White, at("B3")), go.passes(), button(&go)), (None, 1, -0.5));
    play(&mut go, "pass");
    assert_eq!((go.turn().mover(), go.to_move(), button(&go)), (None, Black, -0.5));
}
