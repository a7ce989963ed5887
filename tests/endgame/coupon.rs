//! The rules of Coupon Go.

use yose::internals::engine::catalogue::Variant;
use yose::internals::engine::record::{Event, Record, Try};
use yose::internals::game::{Game, Seat, Turn};
use yose::internals::go::variants::coupon::Stack;

const KO: &str = "OO.OXXX/OOOXXXX/OOOXXXX/OOOXXXX/OOOOXXX/.O.OX.X/OOOOXX.";

fn record(coupons: &str, diagram: &str, actions: &str) -> Record {
    let mut record = Record::new(Variant::named("coupon").unwrap());
    record.variant.options.set("size", "7").unwrap();
    record.variant.options.set("coupons", coupons).unwrap();
    record.events.push(Event::SetUp { diagram: diagram.into(), to_move: Seat(0) });
    let mut game = record.replay().unwrap();
    for name in actions.split_whitespace() {
        let (seat, action) = (game.turn().mover().unwrap(), game.parse_action(name).unwrap());
        game.attempt(seat, action).unwrap();
        record.events.push(Event::Try(Try::new(seat, action)));
    }
    record
}

fn after(coupons: &str, diagram: &str, actions: &str) -> Box<dyn Game> {
    record(coupons, diagram, actions).replay().unwrap()
}

fn offers(game: &dyn Game, name: &str) -> bool {
    game.choices().unwrap().1.iter().any(|&action| game.action_name(action) == name)
}

#[test]
fn a_list_names_a_stack_and_prints_back() {
    for (list, length, name) in [
        ("20..0.5", 40, "20..0.5"),
        ("20..1:1", 20, "20..1:1"),
        (" 3, 5/2 ,1", 3, "3,2.5,1"),
        ("9,2..1,1/3", 5, "9,2,1.5,1,1/3"),
        ("NONE", 0, "none"),
    ] {
        let stack: Stack = list.parse().unwrap();
        assert_eq!((stack.len(), stack.to_string().as_str()), (length, name));
    }
    assert_eq!("20..0.5".parse::<Stack>().unwrap().worth(), 10.into());
    for bad in [
        "",
        "1,2",
        "0",
        "-1",
        "1..2",
        "3..1:0",
        "nan",
        "1e3",
        "1001",
        "999..1:0.001",
        "1,,1",
        "9...1",
    ] {
        assert!(bad.parse::<Stack>().is_err(), "{bad}");
    }
}

#[test]
fn a_pass_takes_a_coupon_until_there_is_none() {
    let game = after("3,1", KO, "pass");
    assert!(offers(&*game, "coupon") && !offers(&*game, "pass"));
    let game = after("3,1", KO, "pass coupon");
    assert!(offers(&*game, "pass") && !offers(&*game, "coupon"));
    assert_eq!(game.standing().score - after("3,1", KO, "").standing().score, 2.0);
}

#[test]
fn a_coupon_lifts_a_ko_ban() {
    assert!(!offers(&*after("2,1", KO, "C7"), "D7"));
    assert!(offers(&*after("2,1", KO, "C7 coupon coupon"), "D7"));
}

#[test]
fn stones_are_free_in_the_clean_up_and_four_passes_end_the_game() {
    let dead_stone = "O.O.XXX/OOOXXXX/OOOXXXX/OOOXXXX/OOOOXXX/.O.OX.X/OOOOXX.";
    let paid = after("none", dead_stone, "D7 pass pass pass pass");
    let free = after("none", dead_stone, "pass pass D7 pass pass");
    assert_eq!((paid.turn(), free.turn()), (Turn::Over, Turn::Over));
    assert_eq!((paid.standing().score, free.standing().score), (-1.0, 0.0));
    assert_ne!(after("2,1", dead_stone, "pass pass pass pass pass").turn(), Turn::Over);
}

#[test]
fn a_game_comes_back_from_sgf() {
    let record = record("3,2.5,1", KO, "C7 coupon coupon D7");
    let text = record.to_sgf().unwrap().to_string();
    let tree = yose::internals::sgf::read_first(text.as_bytes()).unwrap();
    let loaded = Record::from_sgf(&tree, &Variant::default(), None).unwrap();
    assert_eq!(loaded.replay().unwrap().view(None), record.replay().unwrap().view(None));
}
