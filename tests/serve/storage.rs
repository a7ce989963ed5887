//! Games on disk.

use std::fs;

use serde_json::{Value, json};

use crate::client::{QUICK, Server, command};

#[test]
fn every_game_comes_back_after_a_kill_as_each_seat_saw_it() {
    let mut server = Server::start();
    let mut all = Vec::new();
    for game in server.get("games").ok().as_array().unwrap() {
        let handicap = if game["handicap"] == true { 2 } else { 0 };
        let mut order = json!({"game": game["name"], "handicap": handicap});
        let seats = server.post("preview", order.clone()).ok()["seats"].as_array().unwrap().len();
        order["levels"] = vec![Value::Null; seats].into();
        let links = server.order(order);
        for step in 0..12 {
            let link = &links[step % seats];
            let state = server.get(link).ok();
            let actions = state["actions"].as_array().unwrap();
            if let Some(action) = actions.get(step * 31 % actions.len().max(1)) {
                server.act(link, action["name"].as_str().unwrap());
            }
        }
        all.extend(links);
    }
    let look = |server: &Server, link| {
        let mut state = server.get(link).ok();
        // A clock that starts again is a change.
        state["version"].take();
        state["seats"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .for_each(|seat| seat["seconds"] = 0.into());
        state
    };
    let before: Vec<_> = all.iter().map(|link| look(&server, link)).collect();
    assert_eq!(server.restart(), "");
    for (link, before) in all.iter().zip(before) {
        assert!(before["moves"].as_u64() > Some(0), "{}", before["game"]);
        assert_eq!(look(&server, link), before);
    }
}

#[test]
fn the_engine_goes_on_with_the_move_that_it_was_killed_over() {
    let mut server = Server::with("--threads 1 --seconds 3600 --memory 64 --net none");
    let link = &server.table("go", json!({"size": "9"}), json!([null, 10]))[0];
    server.act(link, "E5").ok();
    server.restart();
    server.until(link, |state| state["moves"] == 2);
}

#[test]
fn a_file_that_gives_no_game_is_named_and_kept() {
    let mut server = Server::start();
    let link = &server.table("go", json!({}), json!([null, null]))[0];
    let files = [("cut.json", "{\"format\": 1, \"sg"), ("later.json", "{\"format\": 2}")];
    for (name, text) in files {
        fs::write(server.store.path().join(name), text).unwrap();
    }
    server.restart();
    server.act(link, "D4").ok();
    let warnings = server.restart();
    assert!(warnings.contains("cut.json is left out"), "{warnings}");
    assert!(warnings.contains("it has format 2, and this Yose reads format 1"), "{warnings}");
    for (name, text) in files {
        assert_eq!(fs::read_to_string(server.store.path().join(name)).unwrap(), text);
    }
}

#[test]
fn two_servers_cannot_share_a_folder() {
    let server = Server::start();
    let second = command(&server.store, QUICK).output().unwrap();
    assert_eq!(second.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&second.stderr).contains("another server"));
}

#[cfg(unix)]
#[test]
fn a_game_goes_on_and_says_so_when_it_cannot_be_saved() {
    let server = Server::start();
    let link = &server.table("go", json!({}), json!([null, null]))[0];
    fs::remove_dir_all(server.store.path()).unwrap();
    let state = server.act(link, "D4").ok();
    assert!(state["moves"] == 1 && state["unsaved"].is_string());
}

#[test]
fn a_custom_game_waits_for_its_definition() {
    let with_hare = format!("{QUICK} --variant-file tests/formats/1/hare.game");
    let mut server = Server::with(&with_hare);
    let link = &server.table("hare-and-hounds", json!({}), json!([null, null]))[0];
    let state = server.act(link, "b3c3").ok();
    server.restart();
    server.get(link).refuses(503, "needs the definition of hare-and-hounds");
    server.restart_with(&with_hare);
    assert_eq!(server.get(link).ok(), state);
}
