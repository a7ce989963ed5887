//! Counting, resigning, clocks and the return game.

use serde_json::{Value, json};

use crate::client::Server;

/// Black has the two left columns and White the rest, but for a black stone on E3.
const WALLS: &str = "B1, C1, B2, C2, B3, C3, B4, C4, B5, C5, E3, pass, pass";

fn counting(server: &Server, game: &str, options: Value) -> (Vec<String>, Value) {
    let links = server.table(game, options, json!([null, null]));
    server.play(&links, WALLS);
    let mut state = server.until(&links[0], |state| state["result"].is_object());
    let toggle = |point| server.post(&format!("{}/dead", links[0]), json!({"point": point})).ok();
    for (point, is_dead) in [("B1", false), ("C1", false), ("E3", true)] {
        let mut stones =
            state["svg"].as_str().unwrap().lines().filter(|line| line.contains("data-stone"));
        if stones.find(|line| line.contains(point)).unwrap().contains("opacity") != is_dead {
            state = toggle(point);
        }
    }
    (links, state)
}

#[test]
fn both_people_must_accept_the_same_dead_stones() {
    let server = Server::start();
    let (links, state) =
        counting(&server, "go", json!({"size": "5", "rules": "japanese", "komi": "0.5"}));
    let rows = json!([["territory", 5.0, 10.0], ["prisoners", 0.0, 1.0], ["komi", 0.0, 0.5]]);
    assert_eq!((&state["count"], &state["result"]["text"]), (&rows, &json!("W+6.5")));
    assert_eq!(server.tell(&links[0], "accept").ok()["phase"], "count");
    for _ in 0..2 {
        server.post(&format!("{}/dead", links[1]), json!({"point": "E3"})).ok();
    }
    assert_eq!(server.tell(&links[1], "accept").ok()["phase"], "count");
    assert_eq!(server.tell(&links[0], "accept").ok()["phase"], "over");
    assert!(server.get(&format!("{}/record", links[1])).body.contains("RE[W+6.5]"));
    server.act(&links[0], "A1").refuses(409, "over");
}

#[test]
fn a_dispute_is_played_out_even_after_a_restart() {
    let mut server = Server::start();
    let (links, state) = counting(&server, "go", json!({"size": "5"}));
    assert_eq!(state["count"][1], json!(["stones", 5.0, 5.0]));
    assert_eq!(server.tell(&links[1], "resume").ok()["phase"], "play");
    server.restart();
    assert_eq!(server.act(&links[1], "D3").ok()["phase"], "play");
}

#[test]
fn the_return_game_swaps_seats_and_carries_the_margin() {
    let server = Server::start();
    let options = json!({"size": "5", "coupons": "3,1", "komi": "0.5"});
    let links = server.table("coupon", options, json!([null, null]));
    server.tell(&links[0], "return").refuses(409, "not over");
    let end = server.play(&links, "coupon, coupon, pass, pass, pass, pass");
    assert_eq!((&end["phase"], &end["result"]["text"]), (&json!("over"), &json!("B+1.5")));
    let next = [0, 1].map(|seat| {
        let token = server.tell(&links[seat], "return").ok()["next"].clone();
        server.get(&format!("seats/{}", token.as_str().unwrap())).ok()
    });
    assert_eq!((&next[0]["seat"], &next[1]["seat"]), (&json!("W"), &json!("B")));
    assert_eq!(next[1]["first_game"], 1.5);
    assert_eq!(next[1]["details"]["coupons"], json!([3.0, 1.0]));
}

#[test]
fn partners_resign_only_together() {
    let server = Server::start();
    let links = server.table("rengo", json!({"size": "5"}), json!([null, null, null, null]));
    assert_eq!(server.tell(&links[0], "resign").ok()["phase"], "play");
    assert_eq!(server.tell(&links[2], "resign").ok()["result"]["winners"], json!(["W1", "W2"]));
    assert!(server.get(&format!("{}/record", links[1])).body.contains("RE[W+R]"));
}

#[test]
fn a_flag_falls_without_a_move() {
    let server = Server::start();
    let options = json!({"size": "5", "main_time": "1"});
    let links = server.table("time-is-money", options, json!([null, null]));
    server.act(&links[0], "C3").ok();
    let result = &server.until(&links[0], |state| state["phase"] == "over")["result"];
    assert_eq!((&result["reason"], &result["winners"]), (&json!("time"), &json!(["B"])));
}

#[test]
fn a_clock_is_charged_by_the_turn_and_outlasts_a_restart() {
    let mut server = Server::start();
    let clock = json!({"main": 3600, "increment": 1000});
    let links = server.order(json!({"game": "phantom", "levels": [null, null], "clock": clock}));
    server.play(&links, "D4, D4, E5");
    server.restart();
    let seats = &server.get(&links[0]).ok()["seats"];
    let [black, white] = [0, 1].map(|seat| seats[seat]["seconds"].as_f64().unwrap());
    assert!(black <= 3600.0 && (3600.0..=4600.0).contains(&white), "{seats}");
    assert_eq!((&seats[0]["clock_runs"], &seats[1]["clock_runs"]), (&json!(true), &json!(false)));
}

#[test]
fn the_last_period_of_byo_yomi_loses_the_game() {
    let server = Server::start();
    let order = |game, clock| json!({"game": game, "levels": [1, null], "clock": clock});
    server.post("tables", order("go", json!({"periods": 2}))).refuses(400, "a clock has");
    server.post("tables", order("time-is-money", json!({"main": 9}))).refuses(400, "no clock");
    let link = &server.order(order("xiangqi", json!({"period": 1, "periods": 1})))[0];
    assert_eq!(server.until(link, |state| state["phase"] == "over")["result"]["reason"], "time");
    assert!(server.get(&format!("{link}/record")).body.contains("RE[B+T]"));
}

#[test]
fn the_others_play_on_when_one_of_three_resigns() {
    let server = Server::start();
    let links = server.table("multi-player", json!({"size": "5"}), json!([null, null, null]));
    server.tell(&links[0], "resign").ok();
    let end = server.play(&links[1..], "C3, pass, pass");
    assert_eq!((&end["phase"], &end["result"]["winners"]), (&json!("over"), &json!(["W"])));
}
