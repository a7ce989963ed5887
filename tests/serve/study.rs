//! Positions under study, and practice.

use std::io::{BufRead, BufReader, Read};

use serde_json::{Value, json};

use crate::client::Server;

const THREE_PLAYS: &str = include_str!("../../data/examples/three-plays.sgf");

fn lines(server: &Server, job: &str, query: Value) -> Vec<Value> {
    let body = server.post(&format!("study/{job}"), query).body;
    body.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn an_analysis_follows_the_line_and_the_stack() {
    let server = Server::start();
    let play = |query| {
        let lines = lines(&server, "analysis", query);
        assert_eq!(lines.last(), Some(&json!({"done": true})));
        let play = &lines[lines.len() - 2]["analysis"]["play"];
        (play["value"].clone(), play["best"][0].clone())
    };
    assert_eq!(play(json!({"record": THREE_PLAYS})), (json!("-1"), json!("H1")));
    assert_eq!(play(json!({"record": THREE_PLAYS, "line": ["B9"]})).0, "-3");
    assert_eq!(play(json!({"record": THREE_PLAYS, "coupons": "9"})).1, "coupon");
}

#[test]
fn bad_positions_are_refused_with_their_cause() {
    let server = Server::start();
    let position = |query| server.post("study/position", query);
    position(json!({"record": THREE_PLAYS, "line": ["A1"]})).refuses(400, "A1 is occupied");
    position(json!({"record": THREE_PLAYS, "line": ["black T19"]})).refuses(400, "not a point");
    position(json!({"record": "(;YV[xiangqi])"})).refuses(400, "not for xiangqi");
    let endless = format!("(;SZ[9]{})", ";B[];W[]".repeat(1001));
    server.send("POST /api/study/read", endless.as_bytes()).refuses(400, "at most 2000 moves");
    let smothered = json!({"record": "(;SZ[9])", "line": ["black A1", "white A2", "white B1"]});
    position(smothered.clone()).ok();
    assert_eq!(
        lines(&server, "analysis", smothered),
        [json!({"error": "the chain at A1 has no liberty"})]
    );
}

#[test]
fn a_file_keeps_its_names_and_marks_in_any_encoding() {
    let server = Server::start();
    let text = "(;CA[GB2312]SZ[9]PB[聂卫平]AB[aa]SQ[ba])";
    let read = server.send("POST /api/study/read", &encoding_rs::GBK.encode(text).0).ok();
    assert_eq!(read["within"], json!(["B9"]));
    let gib = server.send("POST /api/study/read", include_bytes!("../sgf/servers/tygem.gib")).ok();
    assert!(gib["record"].as_str().unwrap().contains(";B[qd];W[dd]"));
    let fox =
        server.send("POST /api/study/read", include_bytes!("../sgf/servers/fox-komi.sgf")).ok();
    assert!(fox["notes"][0].as_str().unwrap().contains("a komi of 6.5"));
    let position = server.post("study/position", json!({"record": read["record"]})).ok();
    assert_eq!((&position["info"]["PB"], &position["komi"]), (&json!("聂卫平"), &json!(0.0)));
}

#[test]
fn leaving_a_stream_frees_its_search() {
    let server = Server::with("--threads 1 --playouts 1000000000 --memory 64 --net none");
    let body = json!({"record": "(;SZ[19];B[dd];W[pp])"}).to_string();
    let review = || {
        let stream = server.open(
            "POST /api/study/review",
            &server.headers(body.as_bytes()),
            body.as_bytes(),
        );
        let mut stream = BufReader::new(stream);
        assert!(stream.by_ref().lines().any(|line| line.unwrap().contains("charts")));
        stream
    };
    drop([review(), review()]);
    let last = lines(&server, "analysis", json!({"record": THREE_PLAYS})).pop();
    assert_eq!(last, Some(json!({"done": true})));
}

#[test]
fn practice_names_each_loss_and_its_reason_and_keeps_them() {
    let mut server = Server::start();
    let made = server.post("practice", json!({"record": THREE_PLAYS})).ok();
    let link = &format!("seats/{}", made["links"][0]["token"].as_str().unwrap());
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
    let made = server.post("practice", json!({"record": record, "coupons": "2..1"})).ok();
    let link = &format!("seats/{}", made["links"][0]["token"].as_str().unwrap());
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

#[test]
fn every_example_has_a_region_to_play_in() {
    let server = Server::start();
    for example in server.get("study/examples").ok().as_array().unwrap() {
        let body = json!({"record": example["record"], "at": example["at"]}).to_string();
        let stream = server.open(
            "POST /api/study/analysis",
            &server.headers(body.as_bytes()),
            body.as_bytes(),
        );
        let is_hot = |line: std::io::Result<String>| line.unwrap().contains("Thermograph of");
        assert!(BufReader::new(stream).lines().any(is_hot), "{}", example["name"]);
    }
}

/// The hane is worth a point more than the descent, and a move inside one's own territory loses more.
#[test]
fn practice_on_an_open_board_compares_moves_on_the_same_walls() {
    let server = Server::start();
    let record = include_str!("../../data/examples/hane.sgf");
    let made = server.post("practice", json!({"record": record})).ok();
    let link = &format!("seats/{}", made["links"][0]["token"].as_str().unwrap());
    let losses = ["F1", "E1", "D1", "E8"].map(|action| {
        server.tell(link, "undo");
        server.act(link, action).ok();
        let state = server.until(link, |state| state["lessons"][0].is_array());
        state["lessons"][0][1]["loss"].as_str().unwrap().parse::<f64>().unwrap()
    });
    assert_eq!(losses, [0.0, 1.0, 2.0, 2.0]);
    server.tell(link, "undo");
    server.act(link, "F1").ok();
    server.until(link, |state| state["moves"] == 2);
    server.act(link, "E1").ok();
    let end = server.until(link, |state| state["phase"] == "over" || state["moves"] == 4);
    assert_eq!(end["result"]["reason"], "nothing left to gain");
}
