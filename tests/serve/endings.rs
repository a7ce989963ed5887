//! Counting, resigning and the return game.

use serde_json::{Value, json};

use crate::client::Server;

/// Black has the two left columns and White the rest, but for a black stone on E3.
pub const WALLS: &str = "B1, C1, B2, C2, B3, C3, B4, C4, B5, C5, E3, pass, pass";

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
    let record = server.get(&format!("{}/record", links[1])).body;
    let white_points = record.split("TW").nth(1).unwrap_or_default();
    assert!(record.contains("RE[W+6.5]") && white_points.contains("[ec]"), "{record}");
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
fn the_others_play_on_when_one_of_three_resigns() {
    let server = Server::start();
    let links = server.table("multi-player", json!({"size": "5"}), json!([null, null, null]));
    server.tell(&links[0], "resign").ok();
    let end = server.play(&links[1..], "C3, pass, pass");
    assert_eq!((&end["phase"], &end["result"]["winners"]), (&json!("over"), &json!(["W"])));
    assert_eq!(end["result"]["reason"], "count");
}

#[test]
fn nobody_accepts_a_count_without_a_look_at_it() {
    let server = Server::start();
    let (links, _) = counting(&server, "go", json!({"size": "5"}));
    server.post(&format!("{}/dead", links[0]), json!({"point": "C1", "dead": true})).ok();
    server.tell(&links[1], "accept").refuses(409, "dead stones have changed");
}

#[test]
fn nobody_accepts_dead_stones_that_they_have_not_seen() {
    let server = Server::start();
    let (links, _) = counting(&server, "go", json!({"size": "5"}));
    let seen = server.get(&links[1]).ok()["version"].clone();
    for _ in 0..2 {
        let mark = json!({"point": "C1", "dead": true});
        let marked = server.post(&format!("{}/dead", links[0]), mark).ok();
        assert_eq!(marked["dead"].as_array().unwrap().len(), 6);
    }
    server.tell(&links[0], "accept").ok();
    server.tell(&links[1], "accept").refuses(409, "dead stones have changed");
    // An answer that is on its way has not been seen.
    let now = server.get(&links[1]).ok()["version"].clone();
    server.tell(&links[1], &format!("accept?seen={seen}")).refuses(409, "has changed");
    assert_eq!(server.tell(&links[1], &format!("accept?seen={now}")).ok()["phase"], "over");
}

#[test]
fn the_engine_takes_a_correction_unless_that_costs_it_the_game() {
    let mut server = Server::start();
    let (links, _) = counting(&server, "go", json!({"size": "5"}));
    server.amend(|game| {
        (game["levels"][1], game["proposed"]) = (1.into(), json!([]));
        game["links"].as_array_mut().unwrap().pop();
    });
    let mark =
        |dead| server.post(&format!("{}/dead", links[0]), json!({"point": "C1", "dead": dead}));
    assert_eq!(mark(true).ok()["seats"][1]["accepted"], false);
    assert_eq!(server.tell(&links[0], "accept").ok()["phase"], "count");
    mark(false).ok();
    assert_eq!(server.tell(&links[0], "accept").ok()["result"]["text"], "W+12.5");
}

#[test]
fn a_failed_try_between_the_passes_does_not_skip_the_count() {
    let server = Server::start();
    let links =
        server.table("blind", json!({"size": "5", "illegal_limit": "3"}), json!([null, null]));
    let end = server.play(&links, &WALLS.replace("pass, pass", "pass, B1, pass"));
    assert_eq!(end["phase"], "count");
}

#[test]
fn a_result_has_its_reason_in_the_state_and_in_the_record() {
    let server = Server::start();
    let small = |name: &str, value: &str| json!({"size": "5", name: value});
    for (game, options, actions, text, reason) in [
        ("blind", small("illegal_limit", "1"), "C3, D4, C3", "W+F", "illegal moves"),
        ("one-colour", small("illegal_limit", "1"), "C3, C3", "B+F", "illegal moves"),
        ("multi-player", small("players", "2"), "C3, resign", "B+R", "resignation"),
        ("capture", small("target", "1"), "A2, A1, B1", "B+1", "capture"),
        ("capture", small("pass", "true"), "C3, pass, pass", "0", "captures"),
        ("janggi", json!({}), "pass, pass", "W+1.5", "two passes"),
        ("janggi", json!({}), "e4d4, e7d7, pass", "W+1.5", "facing generals"),
        ("square-four", json!({}), "@a1, @d4, @a2, @d3, @b1, @c4, @b2", "B+", "shape"),
    ] {
        let links = server.table(game, options, json!([null, null]));
        let end = server.play(&links, actions);
        assert_eq!([&end["result"]["text"], &end["result"]["reason"]], [text, reason], "{game}");
        assert_eq!(end["count"], json!([]), "{game}");
        let record = server.get(&format!("{}/record", links[0])).body;
        assert!(record.contains(&format!("RE[{text}]")), "{record}");
    }
}

#[test]
fn resigning_either_game_of_coupon_go_loses_the_match() {
    let server = Server::start();
    let start = || {
        server.table(
            "coupon",
            json!({"size": "5", "coupons": "3", "komi": "0"}),
            json!([null, null]),
        )
    };
    let conceded = server.tell(&start()[0], "resign").ok();
    assert_eq!(conceded["match"], json!({"winners": ["W"], "score": 0.0}));

    let links = start();
    assert_eq!(server.play(&links, "coupon, pass, pass, pass, pass")["match"], Value::Null);
    let next = server.tell(&links[0], "return").ok()["next"].clone();
    let end = server.tell(&format!("seats/{}", next.as_str().unwrap()), "resign").ok();
    assert_eq!((&end["seat"], &end["match"]["winners"]), (&json!("W"), &json!(["B"])));
}

#[test]
fn a_variant_lays_out_its_own_count() {
    let server = Server::start();
    let links = server.table("sunjang", json!({"size": "5"}), json!([null, null]));
    server.play(&links, &WALLS.replace("E3", "A3"));
    server.until(&links[0], |state| state["result"].is_object());
    let mark = |point| {
        server.post(&format!("{}/dead", links[0]), json!({"point": point, "dead": false})).ok()
    };
    let [_, sunjang] = ["B1", "C1"].map(mark);
    assert_eq!(sunjang["count"], json!([["territory", 4.0, 10.0], ["lifted stones", 1.0, 0.0]]));

    let links = server.table("tibetan", json!({"size": "5"}), json!([null, null]));
    server.play(&links, "C3, pass, pass");
    server.until(&links[0], |state| state["result"].is_object());
    let alive = json!({"point": "C3", "dead": false});
    let tibetan = server.post(&format!("{}/dead", links[0]), alive).ok();
    let rows =
        [("territory", 24.0), ("stones", 1.0), ("corner bonus", 40.0), ("centre bonus", 10.0)];
    assert_eq!(tibetan["count"], json!(rows.map(|(name, white)| json!([name, 0.0, white]))));

    let options = json!({"size": "5", "plus": "B4", "minus": "E5"});
    let links = server.table("batoo", options, json!([null, null]));
    let opening = "base B1, base B2, base B3, base C1, base C2, base C3, bid 3, bid 1";
    server.play(&links, &format!("{opening}, hidden B4, scan A1, C4, B5, C5, pass, pass"));
    server.until(&links[0], |state| state["result"].is_object());
    let mark = |point| {
        server.post(&format!("{}/dead", links[0]), json!({"point": point, "dead": false})).ok()
    };
    let [_, batoo] = ["B1", "C1"].map(mark);
    let rows = json!([
        ["territory", 5.0, 9.0],
        ["stones", 2.0, 2.0],
        ["bases", 15.0, 15.0],
        ["marked points", 5.0, 0.0],
        ["bid received", 0.0, 3.0],
        ["scan", 0.0, -2.0]
    ]);
    assert_eq!((&batoo["count"], &batoo["result"]["text"]), (&rows, &json!("0")));
}
