//! What playouts and priors know.

use crate::{at, diagram, points};
use yose::internals::board::Colour::{self, Black, White};
use yose::internals::board::{Bitboard, FastBoard, Point, Position, SMALL, Size};
use yose::internals::eval::go::{playout, priors};
use yose::internals::patterns::playout::{Playout, Recent, is_bad_self_atari};
use yose::internals::random::Random;

/// In how many of 200 playouts, which follow a move at `last`, `owner` ends up with `point`.
fn kept(rows: &str, to_move: Colour, last: &str, owner: Colour, point: &str) -> usize {
    let position = diagram(rows);
    let (mut playout, mut random) = (Playout::new(position.size(), false), Random::new(1));
    let cell = |name| Bitboard::<SMALL>::cell_of(at(name));
    let is_kept = |_: &usize| {
        let mut board = FastBoard::<SMALL>::new(&position);
        playout.run(&mut board, to_move, Recent::default().then(cell(last)), &[], &mut random);
        board.areas()[owner].has(cell(point))
    };
    (0..200).filter(is_kept).count()
}

#[test]
fn a_playout_takes_the_vital_point_of_three_in_a_row() {
    let rows = "...OX.X./OOOOXXXX/XXXXX.X.";
    assert!(kept(rows, Black, "C2", Black, "A2") > 170);
}

#[test]
fn a_playout_kills_a_bulky_five_that_is_nearly_filled() {
    let rows = "XX.OX.X/X.OOXXX/OOOOX.X/XXXXXXX";
    assert!(kept(rows, White, "G1", Black, "A2") > 190);
}

#[test]
fn a_playout_leaves_a_seki_alone() {
    let rows = ".XXX.OX.X/OOOOOOXXX/XXXXXXX.X";
    assert_eq!(kept(rows, Black, "A2", White, "A2"), 200);
    assert_eq!(kept(rows, White, "J1", Black, "B3"), 200);
}

#[test]
fn a_self_atari_is_bad_unless_it_makes_a_dead_shape() {
    let is_bad = |rows, name| {
        let board = FastBoard::<SMALL>::new(&diagram(rows));
        is_bad_self_atari(&board, Black, Bitboard::<SMALL>::cell_of(at(name)))
    };
    assert!(is_bad(".XXX.OX./OOOOOOX./XXXXXXX.", "A3"));
    assert!(!is_bad(".XX.OX../OOOOOX../XXXXXX..", "A3"));
}

#[test]
fn playouts_finish_every_board_and_leave_no_stone_without_a_liberty() {
    let mut random = Random::new(2);
    for (width, height) in [(2, 2), (2, 25), (9, 9), (10, 7), (19, 19), (25, 25)] {
        let size = Size::new(width, height).unwrap();
        let end = playout(&Position::new(size), Black, &mut random);
        assert!(end.breathless().is_empty());
        assert!((end.area(Black) | end.area(White)).len() + 8 >= size.area(), "{end:?}");
    }
}

fn favourite(position: &Position, last: Option<Point>) -> Point {
    let options = priors(position, Black, last).into_iter();
    options.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0.point().unwrap()
}

#[test]
fn the_priors_open_in_a_corner_and_answer_an_atari() {
    let corners = points("D4 D3 C4 Q4 Q3 R4 D16 D17 C16 Q16 Q17 R16");
    assert!(corners.contains(favourite(&Position::new(Size::square(19)), None)));
    let mut position = Position::new(Size::square(19));
    position.fill(points("K10 L10"), Some(Black));
    position.fill(points("J10 K11 L11 K9 L9"), Some(White));
    position.fill(points("N10 M12 M8 D4 Q16"), Some(Black));
    position.fill(points("D16 Q4"), Some(White));
    assert_eq!(favourite(&position, Some(at("L9"))), at("M10"));
}

#[test]
fn the_priors_are_the_same_in_a_mirror_and_with_colours_swapped() {
    let rows = "........./..X..O.../..XO...../...XO..O./....XO.../.X......./........./.........";
    let mirror = |row: &str| row.chars().rev().collect::<String>();
    let other = rows.split('/').map(mirror).collect::<Vec<_>>().join("/");
    let other = other.replace('X', "o").replace('O', "x");
    let theirs = priors(&diagram(&other), White, Some(at("D4")));
    for (action, weight) in priors(&diagram(rows), Black, Some(at("F4"))) {
        let point = action.point().unwrap();
        assert!(theirs.contains(&(Point::new(8 - point.column(), point.row()).into(), weight)));
    }
}
