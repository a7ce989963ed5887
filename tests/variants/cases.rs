//! Cases as data: a variant, steps that the referee takes or refuses, and what then stands.

use crate::{attempt, variant};
use serde_json::Value;
use yose::internals::board::{Point, Points};
use yose::internals::engine::record::{Record, position};
use yose::internals::game::{Tried, Turn};

fn check(cases: &str) {
    let cases: Vec<Value> = serde_json::from_str(cases).unwrap();
    assert!(!cases.is_empty());
    for case in &cases {
        let text = |value: &Value| value.as_str().map_or(value.to_string(), String::from);
        let (name, mut variant) = (&case["name"], variant(&text(&case["variant"])));
        for (option, value) in case["options"].as_object().unwrap() {
            variant.options.set(option, &text(value)).unwrap();
        }
        if let Some(size) = case.get("size") {
            variant.options.set("size", &text(size)).unwrap();
        }
        let mut game = variant.start().unwrap();
        if let Some(rows) = case["diagram"].as_array() {
            let diagram = rows.iter().map(text).collect::<Vec<_>>().join("/");
            game.load_diagram(&diagram, game.parse_seat(&text(&case["to_move"])).unwrap()).unwrap();
        }
        for step in case["steps"].as_array().unwrap() {
            let tried = attempt(&mut *game, &text(&step["play"]));
            assert_eq!(tried == Ok(Tried::Played), step["legal"], "{name}: {step} gave {tried:?}");
        }
        let (expect, standing) = (&case["expect"], game.standing());
        for (colour, list) in expect["stones"].as_object().into_iter().flatten() {
            let points = list.as_array().unwrap().iter();
            let expected: Points =
                points.map(|point| text(point).parse::<Point>().unwrap()).collect();
            let found = game.view(None).stones.into_iter().find(|stones| stones.0 == colour);
            assert_eq!(found.unwrap().1, expected, "{name}: {colour}");
        }
        if let Some(score) = expect["score"].as_f64() {
            assert_eq!((standing.score, game.view(None).score), (score, Some(score)), "{name}");
        }
        if let Some(winner) = expect["winner"].as_str() {
            let winners: Vec<_> =
                standing.winners.iter().map(|seat| game.seat_name(seat)).collect();
            let found = if winners.is_empty() { "draw".into() } else { winners.join("+") };
            assert_eq!((game.turn(), found.as_str()), (Turn::Over, winner), "{name}");
        }
    }
}

#[test]
fn the_referee_agrees_with_every_case() {
    check(include_str!("cases.json"));
}

#[test]
#[ignore = "needs ../shared"]
fn the_referee_agrees_with_every_shared_case() {
    check(&std::fs::read_to_string("../shared/cases/variants.json").unwrap());
}

#[test]
#[ignore = "needs ../shared"]
fn a_professional_game_of_tibetan_go_is_legal_throughout() {
    let path = "../shared/cases/records/tibetan-2005-jiang-yue.sgf".as_ref();
    let record: Record = position::read(path, &variant("tibetan"), None).unwrap().record;
    let mut game = variant("tibetan").start().unwrap();
    for tried in record.tries() {
        assert_eq!(game.attempt(tried.seat, tried.action), Ok(Tried::Played));
    }
    assert_eq!(record.tries().count(), 217);
    assert_eq!(game.view(None).details["captures"], serde_json::json!({"B": 9, "W": 12}));
    assert_eq!(game.standing().score, 121.0 - 132.0);
    assert_eq!(record.replay().unwrap().view(None), game.view(None));
}
