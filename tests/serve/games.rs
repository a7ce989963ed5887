//! Starting games, taking turns, and what each seat is shown.

use serde_json::{Value, json};

use crate::client::Server;

fn people() -> Value {
    json!([null, null])
}

#[test]
fn the_engine_answers_in_every_game() {
    let server = Server::start();
    for game in server.get("games").ok().as_array().unwrap() {
        let options = if game["family"] == "go" { json!({"size": "5"}) } else { json!({}) };
        let seats = server.post("preview", json!({"game": game["name"], "options": options})).ok();
        let mut levels = vec![json!(1); seats["seats"].as_array().unwrap().len()];
        levels[0] = Value::Null;
        let link = &server.table(game["name"].as_str().unwrap(), options, levels.into())[0];
        let has_answered = |state: &Value| {
            let mut news = state["news"].as_array().unwrap().iter();
            news.any(|line| line["seat"].as_str().unwrap().starts_with('W'))
        };
        loop {
            let state = server.until(link, |state| state["actions"][0].is_object());
            if has_answered(&state) {
                break;
            }
            server.act(link, state["actions"][0]["name"].as_str().unwrap()).ok();
        }
    }
}

#[test]
fn options_of_a_few_words_are_offered_as_choices() {
    let games = Server::start().get("games").ok();
    let choices = |game: &str, option: &str| {
        let game = games.as_array().unwrap().iter().find(|own| own["name"] == game).unwrap();
        let mut options = game["options"].as_array().unwrap().iter();
        options.find(|own| own["name"] == option).unwrap()["choices"].clone()
    };
    assert_eq!(choices("janggi", "swap_second"), json!(["none", "left", "right", "both"]));
    assert_eq!(choices("blind", "blind"), json!(["both", "B", "W"]));
    assert_eq!(choices("go", "rules").as_array().unwrap().len(), 10);
    assert_eq!(choices("multi-player", "teams"), json!([]));
}

#[test]
fn a_bad_order_is_refused_with_its_cause() {
    let server = Server::start();
    let order = |order| server.post("tables", order);
    order(json!({"game": "chess"})).refuses(400, "unknown variant");
    order(json!({"game": "go", "options": {"size": "99"}})).refuses(400, "option size");
    order(json!({"game": "go", "levels": [null]})).refuses(400, "has 2 seats");
    order(json!({"game": "go", "levels": [null, 11]})).refuses(400, "from 1 to 10");
    order(json!({"game": "go", "handicap": 10, "levels": people()})).refuses(400, "handicap of 10");
    order(json!({"game": "go", "colour": "B"})).refuses(400, "unknown field `colour`");
    server.send("POST /api/tables", b"{").refuses(400, "line 1");
}

#[test]
fn a_link_acts_only_for_its_seat() {
    let server = Server::start();
    let links = server.table("rengo", json!({"size": "5"}), json!([null, null, null, null]));
    server.act(&links[2], "C3").refuses(409, "out of turn");
    server.act(&links[0], "C3").ok();
    server.act(&links[1], "C3").refuses(409, "occupied");
    server.tell(&links[1], "undo").refuses(409, "nothing of yours");
    assert_eq!(server.tell(&links[0], "undo").ok()["moves"], 0);
    let watcher = &server.table("go", json!({"size": "5"}), json!([1, 1]))[0];
    server.act(watcher, "C3").refuses(403, "only for watching");
    server.until(watcher, |state| state["moves"].as_u64() >= Some(2));
}

#[test]
fn a_request_is_refused_if_the_game_has_changed_since_its_sender_looked() {
    let server = Server::start();
    let links = server.table("coupon", json!({"size": "5"}), people());
    let look = |link: &str| server.get(link).ok()["version"].clone();
    let act = |link: &str, seen: &Value, action| {
        server.post(&format!("{link}/act?seen={seen}"), json!({"actions": [action]}))
    };
    let seen = look(&links[0]);
    // That the other player arrives changes nothing.
    look(&links[1]);
    act(&links[0], &seen, "coupon").ok();
    let after_coupon = look(&links[1]);
    server.tell(&links[0], "undo").ok();
    server.act(&links[0], "C3").ok();
    act(&links[1], &after_coupon, "coupon").refuses(409, "has changed");
    server.act(&links[1], "coupon").ok();
    act(&links[0], &seen, "coupon").refuses(409, "has changed");
    server.tell(&links[1], &format!("undo?seen={seen}")).refuses(409, "has changed");

    let links = server.table("batoo", json!({}), people());
    let seen = [look(&links[0]), look(&links[1])];
    act(&links[0], &seen[0], "base D4").ok();
    act(&links[1], &seen[1], "base E5").ok();
    act(&links[1], &seen[1], "base F6").refuses(409, "has changed");
}

#[test]
fn a_shape_goes_down_and_comes_back_whole() {
    let server = Server::start();
    let (link, state) = loop {
        let link = server.table("cards", json!({"size": "7"}), json!([null, 1])).remove(0);
        let state = server.get(&link).ok();
        if state["card"]["fits"][0][1].is_string() {
            break (link, state);
        }
    };
    let (act, fit) = (format!("{link}/act"), &state["card"]["fits"][0]);
    server.post(&act, json!({"actions": [fit[0], fit[0]]})).refuses(409, "no legal");
    assert_eq!(server.get(&link).ok()["moves"], 1);
    let placed = server.post(&act, json!({"actions": fit})).ok();
    let stones = placed["svg"].as_str().unwrap().matches("data-stone").count();
    assert_eq!(stones, fit.as_array().unwrap().len());
    assert_eq!(server.tell(&link, "undo").ok()["card"], state["card"]);
}

/// Two games that differ only in a secret must look the same from the other seat.
#[test]
fn a_secret_changes_nothing_that_the_other_seat_receives() {
    let server = Server::start();
    let opening = "base A1, base A2, base A3, base G1, base G2, base G3, bid 3, bid 1";
    for (game, options, secrets) in [
        ("batoo", json!({"size": "7"}), ["base D4", "base E5"].map(String::from)),
        ("batoo", json!({"size": "7"}), [3, 9].map(|bid| format!("{}, bid {bid}", &opening[..52]))),
        ("batoo", json!({"size": "7"}), ["D4", "E5"].map(|at| format!("{opening}, hidden {at}"))),
        ("phantom", json!({}), ["D4", "E5"].map(String::from)),
        ("decoy-xiangqi", json!({}), ["true:e1", "true:f1"].map(String::from)),
    ] {
        let [one, other] = secrets.map(|actions| {
            let links = server.table(game, options.clone(), people());
            let own = server.play(&links, &actions);
            server.get(&format!("{}/record", links[1])).refuses(409, "waits for the end");
            server.tell(&links[0], "undo").refuses(409, "nothing");
            (own, server.get(&links[1]).ok())
        });
        assert_ne!(one.0, other.0, "{game}");
        assert_eq!(one.1, other.1, "{game}");
    }
}

#[test]
fn tries_cannot_be_rehearsed_against_hidden_stones() {
    let server = Server::start();
    let links = server.table("phantom", json!({}), people());
    server.play(&links, "D4");
    let probe = json!({"actions": ["D4", "E5"]});
    server.post(&format!("{}/act", links[1]), probe).refuses(400, "to 1 actions");
    assert_eq!(server.act(&links[1], "D4").ok()["news"][1]["text"], "D4 occupied");
    assert_eq!(server.get(&links[0]).ok()["news"][1]["text"], "refused");
}

#[test]
fn a_blind_player_gets_no_stones_no_list_and_no_legal_moves() {
    let server = Server::start();
    let links = server.table("blind", json!({"size": "5", "blind": "B"}), people());
    server.play(&links, "C3, D4");
    let [blind, sighted] = [0, 1].map(|seat| server.get(&links[seat]).ok());
    assert!(!blind["svg"].as_str().unwrap().contains("data-stone"));
    assert!(sighted["svg"].as_str().unwrap().contains("data-stone"));
    assert_eq!(blind["news"].as_array().unwrap().len(), 1);
    assert_eq!(blind["actions"].as_array().unwrap().len(), 26);
    server.tell(&links[0], "hint").refuses(409, "show you the board");
}

#[test]
fn requests_are_answered_while_every_search_is_busy() {
    let server = Server::with("--threads 1 --seconds 3600 --memory 64 --net none");
    let busy: Vec<_> =
        (0..3).map(|_| server.table("go", json!({}), json!([null, 10])).remove(0)).collect();
    for link in &busy {
        assert_eq!(server.act(link, "D4").ok()["seats"][1]["due"], true);
    }
    assert_eq!(server.play(&server.table("go", json!({}), people()), "D4, Q16")["moves"], 2);
    for link in &busy {
        assert_eq!(server.tell(link, "undo").ok()["moves"], 0);
    }
}

#[test]
fn xiangqi_goes_on_from_pgn_or_fen_and_is_saved_as_pgn() {
    let server = Server::start();
    let pgn = "[Game \"Chinese Chess\"]\n\n1. 炮二平五 马８进７ 2. 马二进三 *";
    let order = |record: &str, at| json!({"game": "xiangqi", "record": record, "at": at, "levels": [null, null]});
    let links = server.order(order(pgn, json!(2)));
    let fen = server.play(&links, "b1c3")["pieces"]["fen"].clone();
    let saved = server.get(&format!("{}/record?pgn=wxf", links[0])).body;
    assert!(saved.contains("1. C2.5 H8+7\n2. H8+7"), "{saved}");
    let from_fen = server.order(order(fen.as_str().unwrap(), Value::Null));
    assert_eq!(server.get(&from_fen[0]).ok()["pieces"]["fen"], fen);
    server.post("preview", order("(;YV[janggi])", Value::Null)).refuses(400, "a record of janggi");
    server.get(&format!("{}/record?pgn=morse", links[0])).refuses(400, "not one of");
}
