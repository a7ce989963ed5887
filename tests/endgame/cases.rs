//! Positions whose values are published, or were found by brute force.

use super::analyse;
use serde_json::Value;
use yose::internals::board::{Colour, Position};

pub fn cases(text: &str) -> Vec<(Position, Value)> {
    let cases: Vec<Value> = serde_json::from_str(text).unwrap();
    cases.into_iter().map(|case| (joined(&case["diagram"], "/").parse().unwrap(), case)).collect()
}

pub fn joined(list: &Value, joint: &str) -> String {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| item.as_str().unwrap())
        .collect::<Vec<_>>()
        .join(joint)
}

fn sorted(list: &Value) -> Vec<&str> {
    let mut items: Vec<_> = list.as_array().into_iter().flatten().flat_map(Value::as_str).collect();
    items.sort_unstable();
    items
}

#[test]
fn every_region_has_its_value() {
    for (position, case) in cases(include_str!("endgames.json")) {
        let (name, json) = (&case["name"], analyse(&position, Colour::Black, "none").json());
        let [region] = &json["regions"].as_array().unwrap()[..] else { panic!("{name}: {json}") };
        assert!(region["points"].as_array().unwrap().contains(&case["region"]), "{name}");
        for field in ["mean", "temperature", "stops", "kind"] {
            assert_eq!(region[field], case[field], "{field} of {name}");
        }
        for colour in ["B", "W"] {
            assert_eq!(sorted(&region["best"][colour]), sorted(&case["best"][colour]), "{name}");
        }
        assert!(case["cycles"] == true || region["certainty"] == "exact", "{name}");
        assert!(case["kind"] != "ko" || region["certainty"] == "assumed", "{name}");
    }
}

#[test]
fn every_coupon_game_has_its_result_and_all_its_best_actions() {
    for (position, case) in cases(include_str!("coupon-games.json")) {
        let (name, to_move) =
            (&case["name"], Colour::parse(case["to_move"].as_str().unwrap()).unwrap());
        let coupons = Some(joined(&case["coupons"], ",")).filter(|list| !list.is_empty());
        let play =
            &analyse(&position, to_move, coupons.as_deref().unwrap_or("none")).json()["play"];
        assert_eq!(play["value"], case["value"], "{name}");
        assert_eq!(sorted(&play["best"]), sorted(&case["best"]), "{name}");
        assert_eq!(
            (&play["certainty"], &play["line_is_whole"]),
            (&"exact".into(), &true.into()),
            "{name}"
        );
    }
}

#[test]
fn chilled_values_are_those_of_mathematical_go() {
    let cases = cases(include_str!("endgames.json"));
    for (name, chilled) in [
        ("dame", "0"),
        ("closed-corridor-2", "1/2"),
        ("closed-corridor-5", "49/16"),
        ("capture-two-stones", "{3|1}"),
        ("corridor-to-one-stone", "2↑"),
        ("corridor-to-three-stones", "6+Tiny(4)"),
    ] {
        let position = cases.iter().find(|case| case.1["name"] == name).unwrap().0;
        assert_eq!(
            analyse(&position, Colour::Black, "none").json()["regions"][0]["chilled"],
            chilled
        );
    }
}
