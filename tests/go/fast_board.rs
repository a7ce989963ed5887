//! The search's board against the referee's slow and obvious one.

use crate::{at, diagram};
use yose::internals::board::Colour::{Black, White};
use yose::internals::board::{Bitboard, FastBoard, LARGE, MEDIUM, NOWHERE, Points, SMALL, Size};
use yose::internals::eval::go::{Line, Setup, VariantRules};
use yose::internals::game::Action;
use yose::internals::go::{Go, Ko, Rules};
use yose::internals::random::Random;

fn assert_same<const W: usize>(board: &FastBoard<W>, go: &Go) {
    let position = go.position();
    assert_eq!(board.position(), *position);
    let mut vacancies = Bitboard::<W>::EMPTY;
    board.vacancies().iter().for_each(|&cell| vacancies.set(cell.into()));
    assert_eq!((vacancies.resized(), board.vacancies().len()), (position.empty(), vacancies.len()));
    assert_eq!(board.ko(), go.ko().map_or(NOWHERE, Bitboard::<W>::cell_of));
    for (_, stones) in position.chains() {
        let chain = board.chain(Bitboard::<W>::cell_of(stones.first().unwrap()));
        assert!(stones.resized::<W>().cells().all(|cell| board.chain(cell) == chain));
        assert_eq!(board.member_set(chain).resized(), stones);
        assert_eq!(board.liberties(chain).resized(), position.liberties(stones));
        assert_eq!(board.liberty_count(chain), position.liberties(stones).len());
    }
    assert_eq!(
        board.areas().0.map(|area| area.resized()),
        [Black, White].map(|c| position.area(c))
    );
}

fn random_game<const W: usize>(size: Size, seed: u64) {
    let mut random = Random::new(seed);
    let mut go = Go::new(size, Rules::JAPANESE, 0.0);
    let mut board = FastBoard::<W>::new(go.position());
    for turn in 0..2 * size.area() + 30 {
        let colour = go.to_move();
        let Some(&cell) = board.vacancies().get(random.below(board.vacancies().len())) else {
            break;
        };
        let (cell, point) = (cell.into(), Bitboard::<W>::point_at(cell.into()));
        let is_legal = board.breathes(colour, cell) && cell != board.ko();
        assert_eq!(is_legal, go.objection(colour, point).is_none(), "{point}{:?}", go.position());
        if !is_legal {
            if board.open_vacancies().contains(&(cell as u16)) {
                board.shelve(cell);
            }
            board.pass();
            go.play(colour, None).unwrap();
            continue;
        }
        let foreseen: Points = board.liberties_after(colour, cell).resized();
        board.play(colour, cell);
        let captured = go.play(colour, Some(point)).unwrap().captured;
        assert_eq!(board.taken().resized(), captured);
        let liberties = go.position().liberties(go.position().chain(point));
        assert_eq!(foreseen - captured, liberties - captured);
        if size.area() < 100 || turn % 16 == 0 {
            assert_same(&board, &go);
        }
    }
    assert_same(&board, &go);
}

#[test]
fn random_games_match_the_slow_board_in_every_size_class() {
    for seed in 0..12 {
        for (width, height) in [(2, 2), (3, 7), (5, 5), (9, 9), (9, 2)] {
            random_game::<SMALL>(Size::new(width, height).unwrap(), seed);
        }
    }
    for seed in 0..2 {
        random_game::<MEDIUM>(Size::square(19), seed);
        random_game::<MEDIUM>(Size::new(10, 4).unwrap(), seed);
        random_game::<LARGE>(Size::square(25), seed);
        random_game::<LARGE>(Size::new(2, 25).unwrap(), seed);
    }
}

#[test]
fn a_line_in_the_tree_keeps_superko_as_the_referee_does() {
    let mut repeats = 0;
    for (seed, ko) in (0..60).zip([Ko::Positional, Ko::Situational].into_iter().cycle()) {
        let mut random = Random::new(seed);
        let mut go = Go::new(Size::new(3, 2).unwrap(), Rules { ko, ..Rules::CHINESE }, 0.0);
        for _ in 0..3 {
            let setup = Setup::new(go.clone(), VariantRules::default());
            let mut line = Line::<SMALL>::new(&setup);
            for _ in 0..15 {
                let (colour, legal) = (go.to_move(), go.legal_points(go.to_move()));
                assert_eq!(line.moves().resized(), legal);
                let objections = go.position().empty().iter().flat_map(|p| go.objection(colour, p));
                repeats += objections.filter(|why| why.starts_with("repeats")).count();
                let point = legal.iter().nth(random.below(legal.len() + 1));
                line.play(Action::from(point));
                go.play(colour, point).unwrap();
            }
        }
    }
    assert!(repeats > 20, "only {repeats} repetitions were met");
}

fn is_caught(rows: &str, prey: &str, atari: &str) -> bool {
    let board = FastBoard::<SMALL>::new(&diagram(rows));
    let [prey, atari] = [prey, atari].map(|name| Bitboard::<SMALL>::cell_of(at(name)));
    board.starts_ladder(White, prey, atari)
}

#[test]
fn a_ladder_runs_to_the_edge_unless_a_stone_breaks_it() {
    let open = "......../......../......../......../......../.XO...../..XX..../........";
    assert!(is_caught(open, "C3", "C4"));
    assert!(!is_caught(&open.replacen("......../........", "......../......O.", 1), "C3", "C4"));
}

#[test]
fn a_ladder_fails_if_the_prey_can_capture_a_chaser() {
    let weak = "......../......../......../......../.O....../OXO...../..XX..../........";
    assert!(!is_caught(weak, "C3", "C4"));
}
