//! The summaries and reports of whole matches.

use serde_json::json;

use crate::support::{Arena, column};

#[test]
fn the_margin_and_the_pairs_are_the_first_engines() {
    let arena = Arena::new();
    let pairing =
        &arena.run("--engine 'mock stones=8' --engine mock --size 5 --games 6")["pairings"][0];
    assert_eq!(pairing["engines"], json!(["mock stones=8", "mock"]));
    // Three stones more, and komi decides both games.
    assert_eq!(pairing["pentanomial"], json!([0, 0, 3, 0, 0]));
    assert_eq!((&pairing["margin"]["value"], &pairing["elo"]["value"]), (&json!(3.0), &json!(0.0)));
}

#[test]
fn summed_points_decide_a_pair_that_games_would_draw() {
    let summary = Arena::new()
        .run("--engine 'mock stones=8' --engine mock --size 5 --games 6 --decide points");
    assert_eq!(summary["pairings"][0]["pentanomial"], json!([0, 0, 0, 0, 3]));
    assert_eq!(summary["engines"][0]["score"], summary["pairings"][0]["score"]);
    assert_eq!(summary["engines"][1]["pairs"], json!([0, 0, 3]));
}

#[test]
fn an_sprt_stops_by_itself_at_the_same_pair_however_it_is_run() {
    for (engines, verdict) in
        [(["mock", "mock resign=60"], "H1"), (["mock resign=60", "mock"], "H0")]
    {
        let arena = Arena::new();
        let [first, second] = engines;
        let test = format!("--engine '{first}' --engine '{second}' --size 5 --sprt 0,50");
        let alone = arena.run(&test);
        assert_eq!(
            (&alone["sprt"]["verdict"], &alone["complete"]),
            (&json!(verdict), &json!(true))
        );
        assert!(alone["games"].as_u64().unwrap() < 300);
        assert_eq!(arena.run(&format!("{test} -j4 --out wide"))["sprt"], alone["sprt"]);
        assert_eq!(arena.run(&test), alone);
    }
}

#[test]
fn a_tournament_rates_its_engines_and_a_gauntlet_plays_only_the_first() {
    let arena = Arena::new();
    let three = "--size 5 --games 40 --engine 'mock name=weak resign=70' \
                 --engine 'mock name=best' --engine 'mock name=fair resign=35'";
    let summary = arena.run(three);
    let rating = |engine: usize| summary["engines"][engine]["rating"]["value"].as_f64().unwrap();
    assert!(rating(1) > rating(2) && rating(2) > rating(0), "{summary}");
    assert!(arena.read("out/summary.csv").lines().nth(2).unwrap().starts_with("best,80,"));
    let page = arena.read("out/report.html");
    assert_eq!(page.matches("<circle").count(), 3);
    assert!(page.contains("Cross-table") && !page.contains("http") && !page.contains("<script"));

    arena.run(&format!("{three} --format gauntlet --out gauntlet"));
    let games = arena.games("gauntlet");
    assert!(games.len() == 80 && games.iter().all(|it| it["B"] == "weak" || it["W"] == "weak"));
}

#[test]
fn names_stay_text_in_every_report() {
    let (arena, name) = (Arena::new(), r#"=<script>"碁",]\"#);
    let games = arena.duel("", "", &format!("--name '1={name}'"));
    assert_eq!(column(&games, "B"), [format!("'{name}")]);
    assert!(!arena.read("out/report.html").contains("<script"));
    let tree =
        yose::internals::sgf::read_first(arena.read("out/game-00001.sgf").as_bytes()).unwrap();
    assert_eq!(tree[yose::internals::sgf::Tree::ROOT].get("PB").unwrap(), name);
}

#[test]
fn a_match_by_points_shows_one_score() {
    let flags = "--engine 'mock stones=8' --engine mock --size 5 --games 6 --decide points";
    let table = String::from_utf8(Arena::new().command(flags).output().unwrap().stdout).unwrap();
    assert!(
        table.contains("Pairs") && table.contains("100.0%") && !table.contains("50.0%"),
        "{table}"
    );
}

#[test]
fn namesakes_are_named_by_what_differs() {
    for (engines, names) in [
        (["mock --level 3 -t 1", "mock -t 1 --level=7"], ["mock level 3", "mock level 7"]),
        (["mock --net x/a.bin", "mock --net x/b.bin"], ["mock net a.bin", "mock net b.bin"]),
        (["mock --net x/a.bin", "mock --net y/a.bin"], ["mock net x/a.bin", "mock net y/a.bin"]),
        (["mock --api-key 1", "mock --api-key 2"], ["mock #1", "mock #2"]),
    ] {
        let [first, second] = engines;
        let flags = format!("--engine '{first}' --engine '{second}' --size 5 --games 1");
        assert_eq!(Arena::new().run(&flags)["pairings"][0]["engines"], json!(names));
    }
}

#[test]
fn a_handicap_goes_to_black_who_may_stay_black() {
    let arena = Arena::new();
    let flags = "--engine 'mock name=A' --engine 'mock name=Z diary=z knows=set_free_handicap' \
                 --size 9 --games 2 --handicap 2";
    arena.run(&format!("{flags} --fixed-sides"));
    assert_eq!(column(&arena.games("out"), "B"), ["A", "A"]);
    assert_eq!(arena.heard("z", "set_free_handicap"), ["set_free_handicap C3 G7"; 2]);
    let record = arena.read("out/game-00002.sgf");
    assert!(["HA[2]", "KM[0.5]", "\n;W["].iter().all(|part| record.contains(part)), "{record}");
    arena.refuses(flags, 1, "fixed_sides is true there and false here");
    arena.run(&format!("{flags} --komi 3 --out swapped"));
    assert_eq!(column(&arena.games("swapped"), "B"), ["A", "Z"]);
    assert!(arena.read("swapped/game-00001.sgf").contains("KM[3]"));
    let two = "--engine random --engine random";
    arena.refuses(&format!("{two} --variant xiangqi --handicap 2"), 2, "xiangqi takes no handicap");
    arena.refuses(&format!("{two} --size 3 --handicap 9"), 2, "leave no point");
}

#[test]
fn with_fixed_sides_each_game_has_its_own_random_opening() {
    let flags = "--engine mock --engine mock --size 7 --games 4 --fixed-sides --random-moves 2";
    assert_eq!(Arena::new().run(flags)["duplicates"], 0);
}

#[test]
fn ratings_are_measured_from_an_anchor_which_may_be_given_later() {
    let arena = Arena::new();
    let flags = "--engine 'mock name=A' --engine 'mock name=Z resign=50' --size 5 --games 20";
    arena.run(flags);
    let summary = arena.run(&format!("{flags} --anchor Z=1800"));
    assert_eq!(
        summary["engines"][1]["rating"],
        json!({"value": 1800.0, "low": 1800.0, "high": 1800.0})
    );
    let [rating, lead] = [&summary["engines"][0]["rating"], &summary["pairings"][0]["elo"]];
    let [rating, lead] = [rating, lead].map(|estimate| estimate["value"].as_f64().unwrap());
    assert!(lead > 0.0 && (rating - 1800.0 - lead).abs() < 0.01, "{summary}");
    assert_eq!(
        arena.run("--merge out --out all --anchor A=0")["engines"][0]["rating"]["value"],
        0.0
    );
    arena.refuses(&format!("{flags} --anchor Q=1"), 1, "the names are: A; Z");
}
