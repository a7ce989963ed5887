//! Games other than plain Go: more seats, partners, dice, secrets and points.

use serde_json::json;
use yose::internals::engine::catalogue::Variant;
use yose::internals::engine::record::{position, result_text};
use yose::internals::game::Turn;

use crate::support::{Arena, column};

/// A mock that takes any variant's commands, and passes once its `moves` run out.
const PLIANT: &str = "stones=0 knows=yose-variant,yose-seat,yose-observe,time_left";

#[test]
fn the_engine_follows_each_kind_of_game_and_its_record_replays_to_the_result() {
    for variant in [
        "batoo",
        "capture",
        "cardie",
        "coupon --coupons 2,1",
        "multi-player",
        "phantom",
        "rengo",
        "time-is-money",
    ] {
        let arena = Arena::new();
        arena.run(&format!(
            "--variant {variant} --size 5 --games 1 --engine random \
             --engine 'yose --threads 1 --playouts 8 --net none'"
        ));
        let game = &arena.games("out")[0];
        let loaded = position::read(&arena.path("out/game-00001.sgf"), &Variant::default(), None);
        let replayed = loaded.unwrap().game;
        assert!(["count", "rules", "resignation"].contains(&&*game["ending"]), "{game:?}");
        if game["reason"].split(':').next() == Some("counted") {
            assert_eq!(replayed.turn(), Turn::Over, "{variant}");
            assert_eq!(result_text(&*replayed, replayed.standing()), game["result"], "{variant}");
        }
    }
}

#[test]
fn an_engine_is_told_only_what_its_player_may_know() {
    let arena = Arena::new();
    let [black, white] =
        ["moves=B2,C4 diary=b", "moves=B2,E5 diary=w"].map(|it| format!("{PLIANT} {it}"));
    assert_eq!(arena.duel(&black, &white, "--variant phantom")[0]["ending"], "count");
    // The first line names the scratch folder, whose random letters could spell a vertex.
    let [black, white] = ["b", "w"].map(|it| arena.read(it).split_once('\n').unwrap().1.to_owned());
    assert!(white.contains("yose-seat W") && white.contains("B2 occupied"), "{white}");
    assert!(!white.contains("C4"), "{white}");
    assert!(!black.contains("E5") && !black.contains("\nplay"), "{black}");
    assert!(arena.read("out/game-00001.sgf").contains("YA[W B2]"));
}

#[test]
fn the_referee_throws_the_dice_for_everyone_from_the_seed() {
    let throws = |seed: u32| {
        let arena = Arena::new();
        let [first, second] =
            ["a", "z"].map(|it| format!("{PLIANT} diary={it} moves={}", "discard,".repeat(9)));
        arena.duel(&first, &second, &format!("--variant cards --move-limit 12 --seed {seed}"));
        assert_eq!(arena.heard("a", "play chance"), arena.heard("z", "play chance"));
        arena.heard("a", "play chance")
    };
    assert!(throws(1).len() >= 6 && throws(1) == throws(1) && throws(1) != throws(2));
}

#[test]
fn three_sides_rotate_and_play_on_after_a_crash() {
    let arena = Arena::new();
    let summary = arena.run(&format!(
        "--variant multi-player --size 5 --games 3 --engine 'mock name=X {PLIANT} fault=crash' \
         --engine 'mock name=Y {PLIANT} moves=C3' --engine 'mock name=Z {PLIANT}'"
    ));
    let games = arena.games("out");
    assert_eq!(column(&games, "R"), ["Z", "Y", "X"]);
    assert_eq!(column(&games, "result"), ["W+", "R+", "B+"]);
    assert_eq!(column(&games, "winner"), ["Y"; 3]);
    assert_eq!(summary["engines"][0]["forfeits"], 3);
}

#[test]
fn partners_each_have_a_process_and_hear_each_other() {
    let arena = Arena::new();
    let seats = [("a", "A1"), ("b", "B2"), ("c", "C3"), ("d", "D4")];
    let engines =
        seats.map(|(it, at)| format!("--engine 'mock name={it} diary={it} moves={at} {PLIANT}'"));
    let summary = arena.run(&format!("--variant rengo --size 5 --games 2 {}", engines.join(" ")));
    assert_eq!(summary["pairings"][0]["engines"], json!(["a + c", "b + d"]));
    assert!(arena.read("c").contains("play B1 A1\nplay W1 B2\ngenmove B2"));
    assert!(arena.read("c").contains("genmove W2"));
}

#[test]
fn engines_that_know_only_go_take_coupons_by_passing_and_points_decide() {
    let arena = Arena::new();
    arena.write("start.txt", "XX.OO\n.X.O.\nXX.OO\n.X.O.\nXX.OO\n");
    // The first wastes a turn on a dame, and so gets one coupon fewer.
    let summary = arena.run(
        "--variant coupon --coupons 4,3,1 --openings start.txt --games 2 \
         --engine 'mock stones=0 moves=C3 diary=a' --engine 'mock stones=0'",
    );
    assert_eq!(column(&arena.games("out"), "result"), ["W+2", "B+6"]);
    assert_eq!(
        (&summary["decide"], &summary["title"]),
        (&json!("points"), &json!("coupon, size 5, komi 0, coupons 4,3,1"))
    );
    assert_eq!(summary["pairings"][0]["pentanomial"], json!([1, 0, 0, 0, 0]));
    assert_eq!(summary["pairings"][0]["margin"]["value"], -4.0);
    assert!(arena.read("a").contains("komi 0\n") && !arena.read("a").contains("coupon"));
}

#[test]
fn a_game_with_a_clock_of_its_own_is_timed_by_it() {
    let slow = format!("{PLIANT} fault=hang");
    let games = Arena::new().duel(&slow, PLIANT, "--variant time-is-money --set main_time=0.2");
    assert_eq!(games[0]["result"], "W+T");
}

#[test]
fn a_uci_engine_plays_board_games_from_an_opening() {
    for variant in ["xiangqi", "janggi"] {
        let arena = Arena::new();
        arena.run(&format!(
            "--variant {variant} --games 2 --random-moves 3 --move-limit 30 --log traffic \
             --engine 'uci:yose uci --threads 1' --go '1=nodes 50' --engine random"
        ));
        for game in arena.games("out") {
            assert!(["rules", "count", "move-limit"].contains(&&*game["ending"]), "{game:?}");
        }
        let traffic = arena.read("traffic");
        assert!(traffic.contains(&format!("UCI_Variant value {variant}")));
        assert!(traffic.contains("> position fen ") && traffic.contains("> go nodes 50"));
    }
}

#[test]
fn a_gtp_engine_in_a_uci_seat_is_refused_at_once() {
    let flags = "--variant xiangqi --engine uci:mock --engine random";
    Arena::new().refuses(flags, 1, "cannot start: it refused \"uci\"");
}
