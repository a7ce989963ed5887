//! The summaries and reports of whole matches.

use serde_json::json;

use crate::support::{Arena, column};

#[test]
fn the_margin_and_the_pairs_are_the_first_engines() {
    let arena = Arena::new();
    let pairing =
        &arena.run("--engine 'mock stones=8' --engine mock --size 5 --games 6")["pairings"][0];
    assert_eq!(pairing["engines"], json!(["mock #1", "mock #2"]));
    // Three stones more, and komi decides both games.
    assert_eq!(pairing["pentanomial"], json!([0, 0, 3, 0, 0]));
    assert_eq!((&pairing["margin"]["value"], &pairing["elo"]["value"]), (&json!(3.0), &json!(0.0)));
}

#[test]
fn summed_points_decide_a_pair_that_games_would_draw() {
    let summary = Arena::new()
        .run("--engine 'mock stones=8' --engine mock --size 5 --games 6 --decide points");
    assert_eq!(summary["pairings"][0]["pentanomial"], json!([0, 0, 0, 0, 3]));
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
