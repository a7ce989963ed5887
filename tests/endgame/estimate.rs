//! Values on boards whose walls no proof keeps alive.

use std::sync::Arc;
use std::time::Duration;
use yose::internals::board::{Colour, Point, Position, Size};
use yose::internals::endgame::exact::{Bounded, Layout, Value};
use yose::internals::endgame::sample::Recipe;
use yose::internals::endgame::{
    Analysis, Budget, Certainty, Estimator, Hints, Tradition, thread_pool,
};
use yose::internals::game::Action;
use yose::internals::go::variants::coupon::Coupon;
use yose::internals::net::{Kernels, Net};
use yose::internals::random::Random;

/// Two hanes, at the top and at the bottom, and a dead stone at B5.
const GAME: &str = ". . . . . . . . .
                    . . . X O . . . .
                    X X X X O O O O O
                    . . . X O . . . .
                    X O . X O O O O O
                    . . . X O . . . .
                    X X X X O O O O O
                    . . . X O . . . .
                    . . . . . . . . .";

/// A budget in work alone, so that a busy machine changes nothing.
fn budget() -> Budget {
    let mut budget = Budget::new(Duration::from_secs(3600), 256);
    budget.step_limit = 500_000;
    budget
}

fn analyse(position: &Position, coupons: &str, hints: &[(&str, &str)]) -> Analysis {
    let (mut estimator, mut all) = (Estimator::new(None), Hints::default());
    hints.iter().for_each(|(name, points)| all.add(name, points, position).unwrap());
    let game = Coupon::new(*position, Colour::Black, coupons.parse().unwrap(), 0.0);
    estimator.analyse(&game, &all, &budget())
}

/// Rows in the top left corner of an empty 19×19 board.
fn corner(rows: &str) -> Position {
    let rows = rows.split('/').chain(std::iter::repeat("")).take(19);
    rows.map(|row| format!("{row:.<19}/")).collect::<String>().parse().unwrap()
}

fn hottest(analysis: &Analysis) -> (String, &'static str) {
    let value = analysis.entries[0].value.as_ref().unwrap();
    (value.thermograph.temperature().to_string(), value.kind())
}

fn at(vertex: &str) -> Point {
    vertex.parse().unwrap()
}

#[test]
fn diagrams_come_out_as_the_books_have_them_with_or_without_a_region() {
    for (rows, region, temperature, kind) in [
        // The hane and connection.
        ("/...XO/XXXXOOOOOOOO", "B19:H18", "1", "gote"),
        // Three stones to take or to save.
        ("XOOO.O/XXXXXO/.....O", "B19:E19", "3", "gote"),
        // The smallest ko.
        ("XXO.OO/XXXOOO", "C19:D19", "1/3", "ko"),
        // A push into a corridor of three.
        ("O...X/OXXXX", "B19:D19", "3/4", "gote"),
    ] {
        for hints in [&[("region", region)][..], &[]] {
            let analysis = analyse(&corner(rows), "none", hints);
            assert_eq!(hottest(&analysis), (temperature.into(), kind), "{rows} {hints:?}");
            assert_ne!(analysis.entries[0].value.as_ref().unwrap().certainty, Certainty::Exact);
        }
    }
}

#[test]
fn a_stone_that_is_chased_along_the_edge_is_safe_only_if_a_friend_waits_there() {
    let value = |second_line| {
        let position = corner(&format!("OOX/{second_line}/OX..X.X.X.X/OXXX/OO"));
        let analysis = analyse(&position, "none", &[("region", "C19:G18,C17:D17")]);
        analysis.entries[0].value.clone().unwrap()
    };
    assert_eq!(value("OX").best[Colour::White], [at("C18")]);
    assert_eq!(value("OX......X").kind(), "settled");
}

#[test]
fn a_group_without_a_wall_lives_or_dies_by_its_eyes() {
    let analysis = analyse(&corner("...OX/OOOOX/XXXXX"), "none", &[("region", "A19:D18")]);
    assert_eq!(hottest(&analysis), ("7".into(), "gote"));
    assert_eq!(analysis.play.unwrap().best, [Action::from(at("B19"))]);
}

#[test]
fn a_full_board_falls_into_fights_with_its_dead_stones_named() {
    let analysis = analyse(&GAME.parse().unwrap(), "none", &[]);
    let temperatures = analysis
        .entries
        .iter()
        .map(|entry| entry.value.as_ref().unwrap().thermograph.temperature().to_string());
    assert_eq!(temperatures.collect::<Vec<_>>(), ["1", "1"]);
    assert_eq!(analysis.dead.iter().collect::<Vec<_>>(), [at("B5")]);
    assert!(analysis.layout.assumed.contains(at("D2")));
    // Each takes one hane. Black keeps 5 or 6 points beside one, and White 7 or 8.
    let count = (5.0 + 6.0 + 9.0) - (7.0 + 8.0 + 8.0);
    let play = analysis.play.unwrap();
    assert_eq!((play.value.unwrap().to_f64(), play.certainty), (count, Certainty::Estimated));
}

#[test]
fn a_coupon_is_taken_only_while_it_beats_the_board() {
    let position = corner("XOOO.O/XXXXXO/.....O");
    let first = |coupons| analyse(&position, coupons, &[]).play.unwrap().best[0];
    assert_eq!((first("6..0.5"), first("2..0.5")), (Coupon::TAKE, at("E19").into()));
}

#[test]
fn the_users_word_on_life_replaces_the_surveys() {
    let position = GAME.parse().unwrap();
    let [plain, alive] =
        [&[][..], &[("alive", "B5")]].map(|hints| analyse(&position, "none", hints));
    assert!(alive.dead.is_empty() && alive.layout.assumed.contains(at("B5")));
    assert!(alive.count.unwrap().to_f64() < plain.count.unwrap().to_f64() - 5.0);
}

#[test]
fn a_region_of_stones_alone_still_counts_the_dead() {
    let analysis = analyse(&GAME.parse().unwrap(), "none", &[("region", "D7")]);
    assert_eq!((analysis.certainty(), analysis.is_confined), (Certainty::Estimated, true));
    assert!(analysis.dead.contains(at("B5")));
}

#[test]
fn a_group_that_is_read_as_dead_is_named() {
    let analysis = analyse(&corner("..XO/..XO/XXXO/OOOO"), "none", &[]);
    assert_eq!(analysis.dead, analysis.layout.position.stones(Colour::Black));
}

#[test]
fn a_stopped_analysis_still_gives_rough_values() {
    let (budget, position) = (budget(), corner("XOOO.O/XXXXXO/.....O"));
    budget.stop.store(true, std::sync::atomic::Ordering::Relaxed);
    let game = Coupon::new(position, Colour::Black, "none".parse().unwrap(), 0.0);
    let analysis = Estimator::new(None).analyse(&game, &Hints::default(), &budget);
    assert_eq!(analysis.play.unwrap().best, [Action::from(at("E19"))]);
}

fn by_net(game: &Coupon, threads: usize) -> Analysis {
    let mut estimator = Estimator::new(Some(Arc::new(Net::builtin(Kernels::fastest()))));
    estimator.playouts = 160;
    thread_pool(threads).unwrap().install(|| estimator.report(game, &Hints::default(), &budget()))
}

#[test]
fn a_region_grows_to_the_group_that_is_at_stake_and_the_report_repeats() {
    // White's four stones and the corner go to whoever plays at B9.
    let rows =
        "...OX..../OOOOX.X../XXXXX..../......X../XXXXXXXXX/OOOOOOOOO/........./..O...O../.........";
    let game = Coupon::new(rows.parse().unwrap(), Colour::White, "none".parse().unwrap(), 0.5);
    let analysis = by_net(&game, 1);
    assert_eq!(analysis.play.as_ref().unwrap().best[0], Action::from(at("B9")));
    let hottest = &analysis.entries[0];
    assert!(hottest.region.points.contains(at("D8")), "{}", analysis.json());
    assert!(analysis.temperature().unwrap().to_f64() > 4.0, "{}", analysis.json());
    assert_eq!(analysis.json(), by_net(&game, 2).json());
}

#[test]
fn the_vital_point_of_an_eye_space_is_worth_the_group() {
    for (rows, vital, miai) in [
        ("....OX...XO/....OXX.XXO/....OOXXXOO/....OOOOOOO", "H19", "12"),
        ("...XO/..XXO/XXXXO/OOOOO", "B19", "11"),
    ] {
        let analysis = analyse(&corner(rows), "none", &[]);
        assert_eq!(hottest(&analysis), (miai.into(), "gote"), "{rows}");
        assert_eq!(analysis.play.unwrap().best, [Action::from(at(vital))]);
        assert!(analysis.is_diagram && analysis.groups.len() == 1);
    }
}

#[test]
fn the_l_group_is_dead() {
    let analysis = analyse(&corner("/...XO/.XXXO/.OOOO"), "none", &[]);
    assert_eq!(analysis.dead, analysis.layout.position.stones(Colour::Black));
}

#[test]
fn the_kosumi_is_double_sente_unless_the_rest_is_hotter() {
    let position = corner("//...XXXXX.OOOOO/.......XXO");
    let words = |coupons| {
        let region = analyse(&position, coupons, &[]).json()["regions"][0].take();
        let length = region["lines"]["B"].as_array().unwrap().len();
        (region["words"]["B"].as_str().unwrap().to_owned(), region["swing"].clone(), length % 2)
    };
    assert_eq!(words("none"), ("double sente".into(), "2.00".into(), 0));
    assert_eq!(words("4"), ("gote".into(), "8.00".into(), 1));
}

/// `YOSE_BOARDS=N` makes the run longer, and `--nocapture` shows the figures.
#[test]
fn the_range_of_an_estimate_holds_the_exact_value() {
    let boards = std::env::var("YOSE_BOARDS").map_or(6, |boards| boards.parse().unwrap());
    let (mut random, mut budget) = (Random::new(2), budget());
    budget.position_limit = 20_000;
    let (mut regions, mut same, mut within) = (0, 0, 0);
    let shapes: [(&[usize], _, _); 4] =
        [(&[4], 2, 0.7), (&[5], 2, 0.6), (&[3], 3, 0.6), (&[4], 3, 0.45)];
    for (widths, height, emptiness) in shapes.into_iter().cycle().take(4 * boards) {
        let size = Size::square(19);
        let recipe = Recipe { size, widths, height, windows: 4, emptiness, hot: false, kos: true };
        let position = recipe.position(&mut random);
        for region in Layout::of(&position).regions.iter().filter(|region| region.owner().is_none())
        {
            let exact = Bounded::new(region, false, &budget)
                .and_then(|mut bounded| Value::of(region, &mut bounded, &budget));
            let Some(exact) = exact.ok().filter(|exact| exact.kind() != "settled") else {
                continue;
            };
            let guess = Estimator::guess(region, &position, &budget).unwrap();
            if let Some(tradition) =
                Tradition::of(&exact.thermograph).filter(|_| exact.chilled.is_some())
            {
                let odd = exact.lines.0.each_ref().map(|line| line.len() as i32 % 2);
                assert_eq!(
                    odd, tradition.spent.0,
                    "a sente is answered, and a gote is not: {region:?}"
                );
            }
            let [truth, found] = [&exact, &guess]
                .map(|value| [value.thermograph.mean(), value.thermograph.temperature()]);
            let range = guess.range.map(|range| [range.mean, range.temperature]).unwrap();
            regions += 1;
            same += usize::from(truth == found);
            within += usize::from(
                range.iter().zip(truth).all(|(ends, x)| (ends[0]..=ends[1]).contains(&x)),
            );
        }
    }
    println!("of {regions} regions, {same} are exactly right and {within} within their range");
    assert!(regions > 20 && 10 * same >= 7 * regions && 100 * within >= 93 * regions);
}
