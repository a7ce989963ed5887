//! The solver against [plain minimax](super::oracle) on seeded random boards.

use super::analyse;
use super::oracle::Oracle;
use yose::cgt::Rational;
use yose::internals::board::{Colour, Position, Size};
use yose::internals::endgame::Certainty;
use yose::internals::endgame::exact::{Kos, Layout};
use yose::internals::endgame::sample::Recipe;
use yose::internals::go::variants::coupon::Stack;
use yose::internals::random::Random;

/// How many boards each test tries: `YOSE_BOARDS` makes a longer run.
fn boards(usual: usize) -> usize {
    std::env::var("YOSE_BOARDS").map_or(usual, |count| count.parse().unwrap())
}

/// A board with at most `most` points outside the walls and their eyes; every other has a ko.
fn board(random: &mut Random, windows: usize, most: usize) -> Position {
    let size = Size::new(11, if windows == 1 { 9 } else { 13 }).unwrap();
    let recipe =
        Recipe { size, widths: &[4], height: 3, windows, emptiness: 0.3, hot: false, kos: true };
    let needs_ko = random.below(2) == 0;
    loop {
        let position = recipe.position(random);
        let regions = Layout::of(&position).regions;
        let open: usize = regions.iter().map(|region| region.points.len()).filter(|&n| n > 1).sum();
        if (2..=most).contains(&open) && (!needs_ko || has_ko(&position)) {
            return position;
        }
    }
}

fn has_ko(position: &Position) -> bool {
    position.empty().iter().any(|point| {
        Colour::BOTH.into_iter().any(|colour| {
            let mut next = *position;
            let captured = next.play(colour, point).unwrap().captured.first();
            captured.is_some_and(|back| next.play(!colour, back).is_ok() && next == *position)
        })
    })
}

#[test]
fn the_result_and_the_best_actions_are_those_of_minimax() {
    let (mut random, count) = (Random::new(1), boards(60));
    let (mut checked, mut proved) = (0, 0);
    for _ in 0..count {
        let (windows, mover) = (1 + random.below(2), Colour::BOTH[random.below(2)]);
        let position = board(&mut random, windows, 7);
        let list = ["none", "none", "1,0.5", "3..1:1", "2..0.5", "2.3,0.7,0.7"][random.below(6)];
        let stack: Stack = list.parse().unwrap();
        let mut oracle = Oracle::new(&position, mover, &stack, 40_000);
        let Some(result) = oracle.result(None).map(|units| stack.points(units)) else { continue };
        let play = analyse(&position, mover, list).play.unwrap();
        let context = format!("{mover} to move, coupons {list}{position:?}");
        let [least, most] = play.bounds.unwrap();
        assert!(least <= result && result <= most, "{result} is out of bounds: {context}");
        checked += 1;
        if play.certainty != Certainty::Exact {
            continue;
        }
        proved += 1;
        assert_eq!(play.value, Ok(result), "{context}");
        assert!(!play.best.is_empty() && play.line_is_whole, "{context}");
        let best = play.best.iter().map(|&action| (action, Rational::ZERO));
        for (action, loss) in
            best.chain(play.alternatives.iter().map(|other| (other.action, other.loss)))
        {
            if let Some(units) = oracle.result(Some(action.point())) {
                let lost = result.minus(stack.points(units)).unwrap().times(mover.sign().into());
                assert_eq!(lost, Ok(loss), "{:?}: {context}", action.point());
            }
        }
    }
    println!("{count} boards, {checked} within the oracle's reach, {proved} of them proved");
    assert!(10 * checked >= 7 * count && 10 * proved >= 9 * checked, "{checked}, {proved}");
}

/// Beside coupons `d` apart from `t` down, the result is the wall at `t` plus `t/2`, give or take
/// a rounding of about `d` for each move on the board.
#[test]
fn the_walls_of_a_ko_are_the_results_beside_a_dense_stack() {
    let (mut random, count) = (Random::new(2), boards(60) / 4);
    let (mut checked, mut worst) = (0, 0.0f64);
    while checked < count {
        let position = board(&mut random, 1, 6);
        let analysis = analyse(&position, Colour::Black, "none");
        let [entry] = &analysis.entries[..] else { continue };
        let value = entry.value.as_ref().unwrap();
        if value.kos == Kos::Harmless {
            continue;
        }
        let hot =
            Rational::new((4.0 * value.thermograph.temperature().to_f64()).ceil() as i64 + 1, 4);
        let top = [hot.unwrap(), Rational::new(1, 4).unwrap()][random.below(2)];
        let (list, mover) = (format!("{top}..1/24:1/24"), Colour::BOTH[random.below(2)]);
        let stack: Stack = list.parse().unwrap();
        let Some(units) = Oracle::new(&position, mover, &stack, 100_000).result(None) else {
            continue;
        };
        let forecast = analyse(&position, mover, &list).forecast.unwrap();
        let error = stack.points(units).minus(forecast).unwrap().to_f64().abs();
        assert!(error <= 3.0 / 24.0, "{error} off: {mover} to move, coupons {list}{position:?}");
        (checked, worst) = (checked + 1, worst.max(error));
    }
    println!("{count} regions with kos, the worst off by {worst:.3}");
}
