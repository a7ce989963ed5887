//! Clocks: when they run, what they are charged, and their flags.

use serde_json::{Value, json};

use crate::client::Server;

fn seconds(state: &Value, seat: usize) -> f64 {
    state["seats"][seat]["seconds"].as_f64().unwrap()
}

#[test]
fn a_flag_falls_without_a_move() {
    let server = Server::start();
    let options = json!({"size": "5", "main_time": "0.3"});
    let links = server.table("time-is-money", options, json!([null, null]));
    server.get(&links[1]).ok();
    server.act(&links[0], "C3").ok();
    let result = &server.until(&links[0], |state| state["phase"] == "over")["result"];
    assert_eq!((&result["reason"], &result["winners"]), (&json!("time"), &json!(["B"])));
    assert_eq!((&result["text"], &result["score"]), (&json!("B+T"), &json!(0.0)));
    assert!(server.get(&format!("{}/record", links[0])).body.contains("RE[B+T]"));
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
fn a_clock_stands_until_its_player_has_come() {
    let mut server = Server::start();
    let links = server.order(json!({"game": "go", "levels": [null, null], "clock": {"main": 600}}));
    let state = server.act(&links[0], "D4").ok();
    assert_eq!((seconds(&state, 1), &state["seats"][1]["clock_runs"]), (600.0, &json!(false)));
    assert_eq!(server.get(&links[1]).ok()["seats"][1]["clock_runs"], true);

    // After a restart it waits again, and the turn goes on where it stopped.
    server.amend(|game| game["spent"] = 100_000.into());
    let state = server.get(&links[0]).ok();
    assert_eq!((seconds(&state, 1), &state["seats"][1]["clock_runs"]), (500.0, &json!(false)));
}

#[test]
fn an_undo_gives_back_no_time_increment_or_period() {
    let clocks = [json!({"main": 600, "increment": 500}), json!({"period": 600, "periods": 1})];
    let timed = clocks.map(|clock| json!({"game": "go", "clock": clock}));
    for mut order in timed.into_iter().chain([json!({"game": "time-is-money"})]) {
        let mut server = Server::start();
        order["levels"] = json!([null, null]);
        let links = server.order(order.clone());
        server.play(&links, "D4");
        server.amend(|game| game["spent"] = 100_000.into());
        server.act(&links[1], "E5").ok();
        server.amend(|game| game["spent"] = 50_000.into());
        let state = server.tell(&links[1], "undo").ok();
        let [black, white] = [0, 1].map(|seat| seconds(&state, seat));
        assert!((400.0..=500.0).contains(&white), "{order}: {white}");
        // A period that is cut short starts again, or an undo could run the opponent out of time.
        assert_eq!(black, if order["clock"]["periods"] == 1 { 600.0 } else { 550.0 }, "{order}");
    }
}

#[test]
fn a_fallen_flag_cannot_be_taken_back() {
    let mut server = Server::start();
    let link = &server.table("time-is-money", json!({"size": "5"}), json!([null, 1]))[0];
    server.act(link, "C3").ok();
    server.until(link, |state| state["moves"] == 2);
    server.amend(|game| game["spent"] = 600_000.into());
    assert_eq!(server.get(link).ok()["result"]["text"], "W+T");
    server.tell(link, "undo").refuses(409, "nothing");
}

#[test]
fn the_record_holds_the_clocks() {
    let mut server = Server::start();
    let clock = json!({"main": 60, "period": 300, "periods": 3});
    let links = server.order(json!({"game": "go", "levels": [null, null], "clock": clock}));
    server.play(&links, "D4");
    server.amend(|game| game["spent"] = 400_000.into());
    server.act(&links[1], "E5").ok();
    let record = server.get(&format!("{}/record", links[0])).body.replace('\n', "");
    assert!(record.contains("TM[60]OT[3x300 byo-yomi]"), "{record}");
    assert!(record.contains(";W[eo]WL[300]OW[2]"), "{record}");
}
