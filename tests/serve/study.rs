//! Positions under study, and the studies that are kept.

use std::io::{BufRead, BufReader, Read};

use serde_json::{Value, json};

use crate::client::{QUICK, Server};

pub const THREE_PLAYS: &str = include_str!("../../data/examples/three-plays.sgf");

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
    let text = "(;CA[GB2312]SZ[9]PB[聂卫平]AB[aa]SQ[ba][ca])";
    let read = server.send("POST /api/study/read", &encoding_rs::GBK.encode(text).0).ok();
    assert_eq!(read["within"], json!(["B9", "C9"]));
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

#[test]
fn an_opening_is_too_early_for_a_result_and_a_solved_board_is_not() {
    let server = Server::start();
    let is_early = |record| {
        let lines = lines(&server, "analysis", json!({"record": record}));
        lines[lines.len() - 2]["analysis"]["is_early"].clone()
    };
    assert_eq!(["(;SZ[9];B[cc];W[gg])", THREE_PLAYS].map(is_early), [true, false]);
}

#[test]
fn editing_stones_keeps_the_prisoners() {
    let server = Server::start();
    let record = "(;SZ[5];B[ba];W[aa];B[ab]";
    for query in [
        json!({"record": format!("{record};AW[ee])")}),
        json!({"record": format!("{record})"), "line": ["white E1"], "coupons": "2"}),
    ] {
        let position = server.post("study/position", query).ok();
        assert_eq!(position["details"]["captures"], json!({"B": 1, "W": 0}));
        assert_eq!(position["chains"].as_array().unwrap().len(), 3);
    }
}

#[test]
fn a_redrawn_region_leaves_the_others_on_the_board() {
    let server = Server::start();
    let marks = json!({"regions": [["B7", "C7"]]});
    let lines = lines(&server, "analysis", json!({"record": THREE_PLAYS, "marks": marks}));
    let analysis = &lines[lines.len() - 2]["analysis"];
    let regions = analysis["regions"].as_array().unwrap();
    let holds =
        |region: &Value, point: &str| region["points"].as_array().unwrap().contains(&json!(point));
    let count = |point| regions.iter().filter(|region| holds(region, point)).count();
    assert_eq!(["B9", "H1", "B7", "D7"].map(count), [1, 1, 1, 0], "{analysis}");
    assert_eq!(analysis["play"]["value"], Value::Null);
}

#[test]
fn a_search_gives_legal_moves_with_their_lines_and_a_click_gives_a_groups_fate() {
    let server = Server::start();
    let found = lines(&server, "search", json!({"record": THREE_PLAYS}));
    let search = &found[found.len() - 2]["search"];
    let (best, owners) = (&search["moves"][0], &search["ownership"]);
    assert_eq!((&best["loss"], &best["line"][0]["action"]), (&json!(0.0), &best["action"]));
    assert!(owners["G7"].as_f64() > Some(0.5) && owners["C3"].as_f64() < Some(-0.5), "{owners}");

    let straight_three = "(;SZ[9]AB[ah:dh][di]AW[ag:eg][eh][ei])";
    let group =
        &lines(&server, "life", json!({"record": straight_three, "group": "D1"}))[0]["group"];
    for (first, result) in [("attacker_first", "dead"), ("defender_first", "alive")] {
        assert_eq!(
            (&group[first]["result"], &group[first]["best"]),
            (&json!(result), &json!(["B1"]))
        );
    }
}

#[test]
fn the_page_and_the_command_give_the_same_review() {
    let (server, record) =
        (Server::start(), "(;SZ[5];B[cc];W[aa];B[bb];W[ee](;B[dd])(;B[cb]C[mine]))");
    let mut page = lines(&server, "review", json!({"record": record}));
    let file = server.store.path().join("game.sgf");
    std::fs::write(&file, record).unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_yose"));
    command.args("review --json --playouts 30 --net none --threads 2".split(' ')).arg(file);
    let printed: Value = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
    page.pop();
    assert_eq!(page.pop().unwrap()["review"]["moves"], printed["games"][0]["moves"]);

    let export =
        |kind| server.post(&format!("study/{kind}"), json!({"record": record, "name": "<i>"})).body;
    assert!(["C[mine]", "Yose review: score"].iter().all(|part| export("sgf").contains(part)));
    assert!(export("report").contains("<h1>Review: &lt;i&gt;</h1>"));
}

#[test]
fn no_study_replaces_another_and_all_outlast_the_server() {
    let mut server = Server::start();
    let add = |name, record| server.post("studies", json!({"name": name, "record": record})).ok();
    let [first, second, again] = ["(;B[aa])", "(;B[bb])", "(;B[aa])"].map(|it| add("Game", it));
    assert_eq!(
        (&first["name"], &second["name"], &again),
        (&json!("Game"), &json!("Game (2)"), &first)
    );
    let path = format!("studies/{}", first["token"].as_str().unwrap());
    let put = |name, record, version, writer| {
        let body = json!({"name": name, "record": record, "version": version, "writer": writer});
        server.send(&format!("PUT /api/{path}"), body.to_string().as_bytes())
    };
    put("Game", "(;B[cc])", 0, "one tab").ok();
    put("Game", "(;B[dd])", 0, "another").refuses(409, "changed elsewhere");
    put("game (2)", "(;B[cc])", 1, "one tab").refuses(400, "another study is called");
    put("Game", "no record", 1, "one tab").refuses(400, "no SGF game");
    put("../围棋", "(;B[ee])", 0, "one tab").ok();

    server.restart();
    let kept = server.get(&path).ok();
    assert_eq!((&kept["name"], &kept["record"]), (&json!("../围棋"), &json!("(;B[ee])")));
    let listed = |server: &Server, tokens| {
        server.post("studies/list", json!({"tokens": tokens})).ok().as_array().unwrap().len()
    };
    assert_eq!(listed(&server, json!([])), 2);
    // Where others may come, each sees only the studies whose links they hold.
    server.restart_with(&format!("{QUICK} --allow-host club"));
    assert_eq!([json!([]), json!([second["token"]])].map(|it| listed(&server, it)), [0, 1]);
    server.send(&format!("DELETE /api/{path}"), b"").ok();
    server.restart();
    server.get(&path).refuses(404, "no study");
}
