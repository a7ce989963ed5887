//! What a count or an undo shows is never hidden again.

use serde_json::{Value, json};

use crate::client::Server;
use crate::endings::WALLS;

const OPENING: &str = "base A1, base A2, base A3, base G1, base G2, base G3, bid 3, bid 1";

fn people() -> Value {
    json!([null, null])
}

fn shows(state: &Value, colour: &str, point: &str) -> bool {
    let (stone, at) = (format!("data-stone=\"{colour}\""), format!("data-at=\"{point}\""));
    state["svg"].as_str().unwrap().lines().any(|line| line.contains(&stone) && line.contains(&at))
}

#[test]
fn hidden_stones_that_the_count_has_shown_stay_shown() {
    let mut server = Server::start();
    let links = server.table("batoo", json!({"size": "7"}), people());
    server.play(&links, &format!("{OPENING}, hidden C5, hidden E5, pass, scan D1, pass"));
    let counted = server.until(&links[1], |state| state["result"].is_object());
    assert!(counted["phase"] == "count" && shows(&counted, "B", "C5"));
    server.get(&format!("{}/record", links[1])).refuses(409, "waits for the end");
    server.tell(&links[1], "resume").ok();
    server.restart();
    for link in &links {
        let state = server.get(link).ok();
        assert_eq!(state["details"]["hidden"], json!({"B": "revealed", "W": "revealed"}));
        assert!(state["phase"] == "play" && shows(&state, "B", "C5") && shows(&state, "W", "E5"));
    }
    server.act(&links[1], "resume").refuses(409, "illegal");
}

#[test]
fn a_game_that_the_first_release_stored_after_playing_on_opens_whole() {
    let mut server = Server::start();
    let links = server.table("batoo", json!({"size": "7"}), people());
    server.play(&links, &format!("{OPENING}, hidden C5, pass, pass"));
    server.amend(|game| {
        let sgf = game["sgf"].as_str().unwrap().trim_end().trim_end_matches(')');
        (game["sgf"], game["dead"]) = (format!("{sgf};PL[W];YA[W scan C5])").into(), Value::Null);
    });
    let state = server.get(&links[1]).ok();
    assert!(state["moves"] == 12 && state["details"]["bonus"]["W"] == 1, "{}", state["details"]);
}

#[test]
fn a_board_that_the_count_has_shown_stays_shown() {
    let mut server = Server::start();
    for (game, verb) in [("blind", "resume"), ("one-colour", "resume"), ("one-colour", "undo")] {
        let links = server.table(game, json!({"size": "5"}), people());
        server.play(&links, WALLS);
        server.until(&links[0], |state| state["result"].is_object());
        server.tell(&links[0], verb).ok();
        server.restart();
        for link in &links {
            let state = server.get(link).ok();
            assert!(state["phase"] == "play" && shows(&state, "B", "E3"), "{game} {verb}");
        }
    }
}

#[test]
fn a_die_a_card_or_a_counted_illegal_move_cannot_be_taken_back() {
    let server = Server::start();
    for (game, options, actions) in [
        ("cardie", json!({"size": "7"}), "die"),
        ("cardie", json!({"size": "7"}), "card"),
        ("black-hole-xiangqi", json!({}), "e4e5"),
        ("blind", json!({"size": "5", "illegal_limit": "2"}), "C3, D4, D4"),
    ] {
        let links = server.table(game, options, people());
        server.play(&links, actions);
        server.tell(&links[0], "undo").refuses(409, "nothing of yours");
    }
}
