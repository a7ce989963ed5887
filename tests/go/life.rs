//! Benson's unconditional life, against a search of every way to attack.

use crate::{diagram, points};
use std::collections::HashSet;
use yose::internals::board::Colour::{Black, White};
use yose::internals::board::{Points, Position, Size};
use yose::internals::eval::go::playout;
use yose::internals::go::{immortal_stones, in_seki, pass_alive_area};
use yose::internals::random::Random;

/// The Black stones that survive every run of White moves.
fn survivors(start: Position) -> Points {
    let (mut alive, mut seen, mut open) = (start.stones(Black), HashSet::new(), vec![start]);
    while let Some(position) = open.pop() {
        for point in position.empty().iter() {
            let mut next = position;
            if next.play(White, point).unwrap().suicided.is_empty() && seen.insert(next) {
                alive &= next.stones(Black);
                if alive.is_empty() {
                    return alive;
                }
                open.push(next);
            }
        }
    }
    alive
}

#[test]
fn immortal_stones_are_exactly_those_that_cannot_be_captured() {
    let mut random = Random::new(3);
    let mut living = 0;
    for _ in 0..150 {
        let mut position = playout(&Position::new(Size::new(4, 3).unwrap()), Black, &mut random);
        position.put(position.size().points().nth(random.below(12)).unwrap(), None);
        let immortal = immortal_stones(&position, Black);
        assert_eq!(immortal, survivors(position), "{position:?}");
        living += usize::from(!immortal.is_empty());
    }
    assert!((10..140).contains(&living), "{living} of the boards had life");
}

#[test]
fn a_region_with_room_for_two_eyes_is_not_safe_from_invasion() {
    let position = diagram(".X.X..../XXXX..../......../........");
    assert_eq!(pass_alive_area(&position, Black), points("A4 B4 C4 D4 A3 B3 C3 D3"));
}

#[test]
fn open_dame_make_no_seki() {
    assert_eq!(in_seki(&diagram("..X.O../..X.O../..X.O../..X.O..")), Points::EMPTY);
}
