//! Practice against the coach.

use serde_json::{Value, json};

use crate::client::Server;
use crate::study::THREE_PLAYS;

fn begin(server: &Server, path: &str, position: Value) -> String {
    format!("seats/{}", server.post(path, position).ok()["links"][0]["token"].as_str().unwrap())
}

/// The state once the game is over, or the person is due with an account of the position.
fn turn(server: &Server, link: &str) -> Value {
    server.until(link, |state| {
        state["is_examined"] == true
            && (state["phase"] == "over" || state["actions"][0].is_object())
    })
}

fn hint(server: &Server, link: &str) -> String {
    server.tell(link, "hint").ok()["action"]["name"].as_str().unwrap().into()
}

#[test]
fn practice_names_each_loss_and_its_reason_and_keeps_them() {
    let mut server = Server::start();
    let link = &begin(&server, "practice", json!({"record": THREE_PLAYS}));
    let mut lessons = Value::Null;
    for (action, loss, reason) in [
        ("B9", "2", "sente"),
        ("B7", "5", "sente"),
        ("pass", "5", "idle"),
        ("F1", "4", "point"),
        ("H1", "0", "best"),
    ] {
        server.tell(link, "undo");
        server.act(link, action).ok();
        lessons = server.until(link, |state| state["moves"] == 2)["lessons"].clone();
        let lesson = &lessons[0][1];
        assert_eq!(
            (&lesson["loss"], &lesson["reason"]),
            (&json!(loss), &json!(reason)),
            "{action}"
        );
    }
    server.restart();
    assert_eq!(server.get(link).ok()["lessons"], lessons);
}

#[test]
fn following_the_hints_in_a_random_problem_loses_nothing() {
    let server = Server::start();
    let record = &server.post("study/random", json!({})).ok()["record"];
    let link = &begin(&server, "practice", json!({"record": record, "coupons": "2..1"}));
    loop {
        let state =
            server.until(link, |state| state["phase"] == "over" || state["actions"][0].is_object());
        if state["phase"] == "over" {
            let lessons = state["lessons"].as_array().unwrap();
            assert!(
                !lessons.is_empty() && lessons.iter().all(|lesson| lesson[1]["loss"] == "0"),
                "{state}"
            );
            break;
        }
        let hint = server.tell(link, "hint");
        if let Some(name) = hint.json()["action"]["name"].as_str() {
            server.act(link, name);
        }
    }
}

/// The hane is worth a point more than the descent, and a move inside one's own territory loses more.
#[test]
fn practice_on_an_open_board_compares_moves_on_the_same_walls() {
    let server = Server::start();
    let record = include_str!("../../data/examples/hane.sgf");
    let link = &begin(&server, "practice", json!({"record": record}));
    let losses = ["F1", "E1", "D1", "E8", "H2", "H1", "G1"].map(|action| {
        server.tell(link, "undo");
        server.act(link, action).ok();
        let state = server.until(link, |state| state["lessons"][0].is_array());
        state["lessons"][0][1]["loss"].as_str().unwrap().parse::<f64>().unwrap()
    });
    assert_eq!(losses, [0.0, 1.0, 2.0, 2.0, 3.0, 3.0, 2.0]);
    server.tell(link, "undo");
    server.act(link, "F1").ok();
    server.until(link, |state| state["moves"] == 2);
    server.act(link, "E1").ok();
    let end = server.until(link, |state| state["phase"] == "over" || state["moves"] == 4);
    assert_eq!(end["result"]["reason"], "nothing left to gain");
}

#[test]
fn in_every_example_the_first_result_less_the_losses_is_the_last() {
    let server = Server::start();
    for example in server.get("study/examples").ok().as_array().unwrap() {
        for is_careless in [false, true] {
            let link = &begin(
                &server,
                "practice",
                json!({"record": example["record"], "at": example["at"]}),
            );
            let mut state = turn(&server, link);
            let first = state["account"].clone();
            for number in 0.. {
                let actions = state["actions"].as_array().unwrap();
                match number {
                    _ if state["phase"] == "over" => break,
                    0 | 1 if is_careless => server.act(link, actions[0]["name"].as_str().unwrap()),
                    0..4 => server.act(link, &hint(&server, link)),
                    4..40 if first["certainty"] == "exact" => {
                        server.act(link, &hint(&server, link))
                    }
                    // Two passes then end a whole game, or else it is broken off.
                    4..6 => server.act(link, "pass"),
                    _ => server.tell(link, "resign"),
                }
                .ok();
                state = turn(&server, link);
            }
            let figure = |value: &Value| {
                value.as_f64().unwrap_or_else(|| value.as_str().unwrap().parse().unwrap())
            };
            let lessons = state["lessons"].as_array().unwrap();
            let total = |name| lessons.iter().map(|lesson| figure(&lesson[1][name])).sum::<f64>();
            let sign = if state["seat"] == "B" { 1.0 } else { -1.0 };
            let last = figure(&first["first"]) - sign * (total("loss") - total("regained"));
            let gap = (last - figure(&state["result"]["score"])).abs();
            assert!(
                gap <= figure(&first["range"]) + 0.02,
                "{}: {first} {lessons:?}",
                example["name"]
            );
            let rows = state["count"].as_array().unwrap().iter();
            let counted = rows.map(|row| figure(&row[1]) - figure(&row[2])).reduce(|a, b| a + b);
            assert!(counted.is_none_or(|it| it == figure(&state["result"]["score"])), "{state}");
            if first["certainty"] != "estimated" {
                assert_eq!(
                    (total("regained"), total("loss") > 0.0),
                    (0.0, is_careless),
                    "{lessons:?}"
                );
                assert!(
                    lessons.iter().all(|lesson| lesson[1]["reason"] != "misjudged"),
                    "{lessons:?}"
                );
            }
        }
    }
}

#[test]
fn practice_counts_by_the_rules_of_its_game() {
    let server = Server::start();
    let first = |rules| {
        let record = THREE_PLAYS.replace("Japanese", rules);
        let lines = server.post("study/analysis", json!({"record": record})).body;
        let studied: Value = serde_json::from_str(lines.lines().nth_back(1).unwrap()).unwrap();
        let state = turn(&server, &begin(&server, "practice", json!({"record": record})));
        let first = state["account"]["first"].as_f64().unwrap();
        assert_eq!(studied["analysis"]["play"]["value"], first.to_string());
        first
    };
    assert_ne!(first("Japanese"), first("Chinese"));
}

#[test]
fn a_ko_that_has_just_been_taken_stays_banned() {
    let server = Server::start();
    let record = "(;SZ[5]KM[0];B[ba];W[ca];B[ab];W[db];B[bc];W[cc];B[cb];W[bb])";
    let link = &begin(&server, "practice", json!({"record": record}));
    let state = turn(&server, link);
    assert_eq!((&state["komi"], &state["details"]["captures"]["W"]), (&json!(0.0), &json!(1)));
    server.act(link, "C4").refuses(409, "retakes a ko");
}

#[test]
fn a_problem_of_life_and_death_is_solved_by_its_hints_and_failed_by_a_pass() {
    let server = Server::start();
    for _ in 0..3 {
        let link = &begin(&server, "practice/life", json!({}));
        turn(&server, link);
        server.act(link, "pass").ok();
        let failed = turn(&server, link);
        assert_eq!(
            (&failed["result"]["winners"], &failed["lessons"][0][1]["reason"]),
            (&json!(["W"]), &json!("life"))
        );
        server.tell(link, "undo").ok();
        while turn(&server, link)["phase"] != "over" {
            server.act(link, &hint(&server, link)).ok();
        }
        assert_eq!(server.get(link).ok()["result"]["winners"], json!(["B"]));
    }
}
