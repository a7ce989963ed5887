//! How games start and end. Left alone, each mock fills its own edge of the board.

use crate::support::{Arena, column};

/// Black walls off three columns and White two, and White then plays A3: dead, it makes B+4.5;
/// alive, it leaves Black only the wall, and W+6.5.
const BLACK: &str = "stones=0 moves=C1,C2,C3,C4,C5";
const WHITE: &str = "stones=0 moves=D1,D2,D3,D4,D5,A3";

fn ending(black: &str, white: &str, more: &str) -> (String, String) {
    let games = Arena::new().duel(&format!("{BLACK} {black}"), &format!("{WHITE} {white}"), more);
    (games[0]["result"].clone(), games[0]["reason"].clone())
}

#[test]
fn stones_agreed_dead_come_off_unless_the_rules_forbid_it() {
    assert_eq!(ending("dead=A3", "dead=a3", ""), ("B+4.5".into(), "counted; dead: A3".into()));
    assert_eq!(ending("dead=A3", "dead=A3", "--rules tromp-taylor").0, "W+6.5");
}

#[test]
fn a_dispute_is_played_out() {
    let cleans = "dead=A3 knows=kgs-genmove_cleanup cleanup=A2,A4,B3";
    let (result, reason) = ending(cleans, "", "");
    assert_eq!((&*result, &*reason), ("B+4.5", "counted after a dispute was played out"));
    assert_eq!(ending("dead=A3", "", "").0, "W+6.5", "a stone that is not captured lives");
    // Ten points and a prisoner against five points and komi: the capture itself costs nothing.
    assert_eq!(ending(cleans, "", "--rules japanese").0, "B+5.5");
}

#[test]
fn a_judge_settles_a_dispute() {
    let (result, reason) = ending("dead=A3", "", "--judge 'mock dead=A3'");
    assert_eq!((&*result, &*reason), ("B+4.5", "counted by the judge; dead: A3"));
    assert_eq!(ending("dead=A3", "", "--judge mock").0, "W+6.5");
}

#[test]
fn the_result_follows_the_engine_when_colours_swap() {
    let games = Arena::new().duel("", "resign=100", "--games 3");
    assert_eq!(column(&games, "B"), ["A", "Z", "A"]);
    assert_eq!(column(&games, "result"), ["B+R", "W+R", "B+R"]);
    assert_eq!(column(&games, "winner"), ["A"; 3]);
}

#[test]
fn a_game_at_the_move_limit_is_counted_as_it_stands() {
    let game = &Arena::new().duel("", "", "--move-limit 3")[0];
    assert_eq!([&game["ending"], &game["moves"], &game["result"]], ["move-limit", "3", "B+0.5"]);
}

#[test]
fn adjudication_needs_both_engines() {
    for (first, second, ending, result) in [
        ("W+30", "W+20.5", "adjudication", "W+"),
        ("W+30", "W+19", "count", "W+0.5"),
        ("W+30", "B+30", "count", "W+0.5"),
    ] {
        let [first, second] = [first, second].map(|score| format!("stones=10 score={score}"));
        let game = &Arena::new().duel(&first, &second, "--adjudicate 20,2")[0];
        assert_eq!([&game["ending"], &game["result"]], [ending, result]);
    }
}

#[test]
fn each_opening_is_played_with_both_colours() {
    let arena = Arena::new();
    arena.write("book/a.SGF", "\u{feff}(;SZ[5];B[cc];W[cb];B[cd])\r\n(;SZ[5]HA[2]AB[bb][dd])");
    arena.write("book/b.sgf", "(;SZ[5]AB[cc]AW[cd]PL[W])");
    let games = arena.duel(
        "diary=a knows=set_free_handicap",
        "diary=z stones=4",
        "--games 8 --openings book --opening-moves 2",
    );
    let names = ["a.SGF #1", "a.SGF #2", "b.sgf", "a.SGF #1"];
    assert_eq!(column(&games, "opening"), names.map(|name| [name; 2]).concat());
    assert_eq!(column(&games, "duplicate_of"), ["", "", "", "", "", "", "1", "2"]);
    assert!(arena.read("out/game-00002.sgf").contains(";B[cc];W[cb];B[ae]"));
    assert!(arena.read("out/game-00003.sgf").contains("HA[2]"));
    assert_eq!(arena.heard("a", "set_free"), ["set_free_handicap D2 B4"; 2]);
    assert!(arena.read("z").contains("play B D2\nplay B B4\ngenmove W"));
    assert!(arena.read("z").contains("play B C3\nplay W C2\nkomi 0.5\ngenmove W"));
}

#[test]
fn both_games_of_a_pair_share_their_random_opening() {
    let arena = Arena::new();
    arena.run("--engine random --engine random --size 5 --games 4 --random-moves 4");
    let opening = |game| {
        let record = arena.read(&format!("out/game-0000{game}.sgf"));
        record.split_once("\n;").unwrap().1[..24].to_owned()
    };
    assert!(opening(1) == opening(2) && opening(3) == opening(4) && opening(1) != opening(3));
}
