//! Who is let in, and the limits.

use serde_json::json;

use crate::client::{QUICK, Server};

#[test]
fn it_listens_on_loopback_and_refuses_other_hosts() {
    let server = Server::with(&format!("{QUICK} --allow-host go.example"));
    assert!(server.host.starts_with("127.0.0.1:"));
    let status = |host: &str| server.raw("GET /", &format!("Host: {host}"), b"").status;
    for own in ["localhost:1", "LOCALHOST", "127.0.0.1:80", "[::1]:9019", "go.example:9019"] {
        assert_eq!(status(own), 200, "{own}");
    }
    for other in
        ["a.example", "localhost.example", "127.0.0.1.example", "a@localhost", "192.0.2.1", ""]
    {
        assert_eq!(status(other), 403, "{other}");
    }
    assert_eq!(server.raw("GET /", "Accept: */*", b"").status, 403);
}

#[test]
fn other_sites_cannot_call_it() {
    let server = Server::start();
    let with =
        |line, header: &str| server.raw(line, &format!("Host: {}\r\n{header}", server.host), b"");
    for origin in ["http://a.example", "null", "http://127.0.0.1:1"] {
        with("POST /api/tables", &format!("Origin: {origin}")).refuses(403, "other sites");
    }
    with("GET /api/games", "Sec-Fetch-Site: cross-site").refuses(403, "other sites");
    with("GET /api/games", &format!("Origin: http://{}", server.host)).ok();
    let page = with("GET /", "Sec-Fetch-Site: cross-site");
    assert!(page.status == 200 && page.head.contains("default-src 'self'"));
}

#[test]
fn it_serves_the_whole_page_and_no_other_file() {
    let server = Server::start();
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/web")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let is_page = [".js", ".css", ".html", ".svg"].iter().any(|end| name.ends_with(end));
        let status = server.send(&format!("GET /{name}"), b"").status;
        assert_eq!(status, if is_page { 200 } else { 404 }, "{name}");
    }
    for path in
        ["/../Cargo.toml", "/%2e%2e/Cargo.toml", "/lock", "/api/seats/../lock", "/api/seats/"]
    {
        assert_eq!(server.send(&format!("GET {path}"), b"").status, 404, "{path}");
    }
}

#[test]
fn head_does_not_stand_for_a_look_at_a_game() {
    let server = Server::start();
    assert_eq!(server.send("HEAD /api/games", b"").status, 405);
}

#[test]
fn links_do_not_follow_from_the_seed() {
    let links = || Server::start().table("go", json!({}), json!([null, null]));
    let mut all = [links(), links()].concat();
    all.sort();
    all.dedup();
    assert_eq!(all.len(), 4);
    assert!(all.iter().all(|link| link.len() == "seats/".len() + 32));
}

#[test]
fn a_large_body_is_refused_before_it_is_sent() {
    let server = Server::start();
    let headers = format!("Host: {}\r\nContent-Length: {}", server.host, (2 << 20) + 1);
    server.raw("POST /api/tables", &headers, b"").refuses(413, "at most 2 MB");
}

#[test]
fn a_finished_game_makes_way_for_a_new_one_and_still_opens() {
    let mut server = Server::start();
    let order = json!({"game": "go", "options": {"size": "5"}, "levels": [null, null]});
    let links: Vec<_> = (0..200).map(|_| server.order(order.clone()).remove(0)).collect();
    server.post("tables", order.clone()).refuses(429, "200 unfinished games");
    server.act(&links[7], "C3").ok();
    let end = server.tell(&links[7], "resign").ok();
    server.order(order.clone());
    assert_eq!(server.get(&links[7]).ok(), end);
    server.send(&format!("DELETE /api/{}", links[8]), b"").ok();
    server.order(order);
    assert_eq!(std::fs::read_dir(server.store.path()).unwrap().count(), 202);
    server.restart();
    assert_eq!(server.get(&links[7]).ok(), end);
    server.get(&links[8]).refuses(404, "no game");
}

#[test]
fn only_a_private_server_that_judges_by_the_built_in_net_offers_to_fetch_another() {
    let offer = |server: &Server| server.get("net").ok()["offer"].clone();
    assert_eq!(offer(&Server::with("--threads 1"))["may_fetch"], true);
    let shared = Server::with("--threads 1 --allow-host go.example");
    assert_eq!(offer(&shared)["may_fetch"], false);
    shared.post("net", json!({})).refuses(403, "fetches nothing");
    let without = Server::with("--threads 1 --net none");
    assert!(offer(&without).is_null());
    without.post("net", json!({})).refuses(409, "not the one in use");
}
