//! `yose analysis`, as KaTrain and Ogatak use it.

use serde_json::{Value, json};

use crate::client::Client;

fn start(more: &[&str]) -> Client {
    Client::new(&[&["analysis", "--threads", "1", "--seed", "1", "--memory", "32"], more].concat())
}

/// Sends a small query, with these fields added or replaced.
fn send(client: &mut Client, fields: Value) {
    let mut query = json!({"id": "q", "moves": [], "rules": "Chinese", "komi": 0.5,
        "boardXSize": 7, "boardYSize": 5, "maxVisits": 30});
    fields.as_object().unwrap().iter().for_each(|(name, value)| query[name] = value.clone());
    client.write(format!("{query}\n"));
}

fn read(client: &mut Client) -> Value {
    serde_json::from_str(&client.line()).unwrap()
}

fn ask(client: &mut Client, fields: Value) -> Value {
    send(client, fields);
    read(client)
}

/// The next message that is not a report during a search.
fn read_final(client: &mut Client) -> Value {
    std::iter::repeat_with(|| read(client)).find(|reply| reply["isDuringSearch"] != true).unwrap()
}

fn ponder(client: &mut Client) {
    let query = json!({"id": "ponder", "maxVisits": 10_000_000, "reportDuringSearchEvery": 0.02,
        "boardXSize": 13, "boardYSize": 13});
    assert_eq!(ask(client, query)["isDuringSearch"], true);
}

#[test]
fn every_turn_gets_one_answer_even_after_the_input_ends() {
    let mut client = start(&[]);
    let moves = json!([["B", "D3"], ["W", "(0,0)"], ["B", "pass"], ["W", "pass"]]);
    send(&mut client, json!({"moves": moves, "analyzeTurns": [0, 2, 3, 4], "includePolicy": true}));
    let replies: Vec<Value> = client.finish().iter().map(|line| line.parse().unwrap()).collect();
    let turns: Vec<_> = replies.iter().map(|reply| &reply["turnNumber"]).collect();
    assert_eq!(turns, [0, 2, 3, 4]);
    assert_eq!(replies[2]["rootInfo"]["currentPlayer"], "W");
    let policy: Vec<f64> = serde_json::from_value(replies[1]["policy"].clone()).unwrap();
    let illegal: Vec<_> = (0..36).filter(|&at| policy[at] < 0.0).collect();
    assert_eq!(illegal, [0, 17]);
    assert!((policy.iter().sum::<f64>() + 2.0 - 1.0).abs() < 1e-3);
    let best = &replies[0]["moveInfos"][0];
    assert_eq!((&best["order"], &best["pv"][0]), (&json!(0), &best["move"]));
}

#[test]
fn the_lower_of_the_limits_on_visits_and_playouts_holds() {
    for (visits, playouts) in [(8, 500), (500, 8)] {
        let limits = json!({"maxVisits": visits, "maxPlayouts": playouts});
        for own in [json!(visits), Value::Null] {
            let reply = ask(&mut start(&[]), json!({"maxVisits": own, "overrideSettings": limits}));
            assert!(reply["rootInfo"]["visits"].as_u64().unwrap() <= 9, "{reply}");
        }
    }
}

#[test]
fn a_komi_larger_than_the_board_is_all_in_the_lead() {
    let reply = ask(&mut start(&[]), json!({"komi": 150}));
    assert!(reply["rootInfo"]["scoreLead"].as_f64().unwrap() < -110.0, "{reply}");
}

#[test]
fn figures_are_for_black_unless_asked_otherwise() {
    let wall: Vec<_> = "B1 B2 B3 B4 B5 A2 A4 D1 D2 D3 D4 D5 F1 F2 F3 F4 F5 C3 E3 G3"
        .split(' ')
        .map(|vertex| ["B", vertex])
        .collect();
    let mut client = start(&[]);
    for (view, sign) in
        [(json!({}), 1.0), (json!({"reportAnalysisWinratesAs": "SIDETOMOVE"}), -1.0)]
    {
        let query = json!({"initialStones": wall, "initialPlayer": "W", "rules": "new zealand",
            "includeOwnership": true, "overrideSettings": view});
        let reply = ask(&mut client, query);
        let figure = |value: &Value| sign * value.as_f64().unwrap();
        assert!(figure(&reply["rootInfo"]["scoreLead"]) > 10.0, "{reply}");
        assert!(figure(&reply["moveInfos"][0]["winrate"]) - sign * 0.5 > 0.4, "{reply}");
        assert!(figure(&reply["ownership"][1]) > 0.5, "{reply}");
    }
}

#[test]
fn a_bad_query_is_answered_by_its_id_and_field() {
    let mut client = start(&[]);
    for (fields, field, cause) in [
        (json!({"boardXSize": 29, "boardYSize": 29}), "boardXSize", "from 2 to 25"),
        (json!({"moves": [["B", "A1"], ["W", "A1"]]}), "moves", "Illegal move 1: A1"),
        (json!({"moves": [["B", "A2"], ["B", "B1"], ["W", "A1"]]}), "moves", "suicide"),
        (json!({"moves": [["B", "(9,9)"]]}), "moves", "Illegal move 0"),
        (json!({"moves": null}), "moves", "required"),
        (json!({"initialStones": [["Q", "A1"]]}), "initialStones", "not B or W"),
        (json!({"rules": "klingon"}), "rules", "unknown rules"),
        (json!({"rules": {"ko": "SPIGHT"}}), "rules", "unsupported rule: ko SPIGHT"),
        (json!({"komi": "high"}), "komi", "invalid type"),
        (json!({"analyzeTurns": [1]}), "analyzeTurns", "from 0 to 0"),
        (json!({"maxVisits": -5}), "maxVisits", "1 or more"),
        (json!({"overrideSettings": {"maxTime": "x"}}), "overrideSettings", "maxTime"),
        (json!({"komi": 3.75}), "komi", "end in .5"),
        (json!({"analysisPVLen": 0}), "analysisPVLen", "from 1 to 1000"),
        (json!({"priority": 1, "priorities": [1]}), "priority", "cannot go with"),
        (json!({"allowMoves": [], "avoidMoves": []}), "allowMoves", "cannot go with"),
        (json!({"overrideSettings": {"wideRootNoise": 9}}), "overrideSettings", "0.0 to 5.0"),
        (json!({"overrideSettings": {"humanSLProfile": "rank_5k"}}), "overrideSettings", "-human"),
        (json!({"action": "dance"}), "action", "terminate"),
        (json!({"action": "terminate"}), "terminateId", "required"),
    ] {
        let reply = ask(&mut client, fields);
        assert_eq!((&reply["id"], &reply["field"]), (&json!("q"), &json!(field)), "{reply}");
        assert!(reply["error"].as_str().unwrap().contains(cause), "{reply}");
    }
    for line in ["{".to_owned(), "[]".to_owned(), "[".repeat(100_000)] {
        client.write(line + "\n");
        assert!(read(&mut client)["error"].is_string());
    }
    let reply = ask(&mut client, json!({"rules": "stone_scoring"}));
    assert!(reply["rootInfo"]["visits"].as_u64().unwrap() >= 29);
}

#[test]
fn terminate_is_echoed_and_priority_orders_the_rest() {
    let mut client = start(&[]);
    ponder(&mut client);
    send(&mut client, json!({"id": "dropped", "maxVisits": 10_000_000}));
    send(&mut client, json!({"id": "low", "priority": -1}));
    send(&mut client, json!({"id": "high", "priority": 5}));
    for id in ["dropped", "ponder"] {
        let order = json!({"id": "t", "action": "terminate", "terminateId": id});
        client.write(format!("{order}\n"));
        assert_eq!(read_final(&mut client), order);
        let last = read_final(&mut client);
        assert_eq!((&last["id"], last["noResults"] == true), (&json!(id), id == "dropped"));
    }
    assert_eq!([&read(&mut client)["id"], &read(&mut client)["id"]], ["high", "low"]);
    assert_eq!(client.finish(), [""; 0]);
}

#[test]
fn pondering_does_not_starve_other_queries() {
    let mut client = start(&[]);
    ponder(&mut client);
    let only = json!([{"player": "B", "moves": ["A1"], "untilDepth": 1}]);
    send(&mut client, json!({"allowMoves": only}));
    let reply = read_final(&mut client);
    assert_eq!((&reply["id"], &reply["moveInfos"][0]["move"]), (&json!("q"), &json!("A1")));
    assert_eq!(read(&mut client)["id"], "ponder");
    let last =
        client.finish().into_iter().filter(|line| line.contains(r#""isDuringSearch":false"#));
    assert_eq!(last.count(), 1);
}

#[test]
fn quitting_without_waiting_drops_the_queue() {
    let mut client = start(&["-quit-without-waiting"]);
    assert!(ask(&mut client, json!({"action": "query_version"}))["version"].is_string());
    (0..2).for_each(|_| send(&mut client, json!({"maxVisits": 900_000, "boardXSize": 19})));
    assert!(client.finish().iter().any(|line| line.contains("noResults")));
}

#[test]
fn a_misspelt_field_gets_a_warning_and_katagos_own_get_none() {
    let mut client = start(&[]);
    let query = json!({"maxvisits": 5, "includeMovesOwnership": true, "includePVVisits": true});
    let warning = ask(&mut client, query);
    assert!(warning["field"] == "maxvisits" && warning["warning"].is_string(), "{warning}");
    let best = &read(&mut client)["moveInfos"][0];
    assert!(best["utilityLcb"].is_number() && best["pvEdgeVisits"].is_array(), "{best}");
    assert_eq!(best["edgeVisits"], best["visits"]);
}

#[test]
fn the_manuals_query_is_answered() {
    let manual = include_str!("../../docs/analysis.md");
    let (query, _) = manual.split_once("echo '").unwrap().1.split_once('\'').unwrap();
    let mut client = start(&[]);
    client.write(format!("{query}\n"));
    assert_eq!(read(&mut client)["rootInfo"]["currentPlayer"], "W");
}

#[test]
fn a_proved_position_gets_all_the_visits_that_were_asked_for() {
    let mut client = start(&[]);
    let stones = ["B1", "D1", "A2", "B2", "C2", "D2", "E2"].map(|vertex| ["B", vertex]);
    for passer in ["W", "B"] {
        let query = json!({"rules": "tromp-taylor", "boardXSize": 5, "boardYSize": 2,
            "initialStones": stones, "moves": [[passer, "pass"]], "maxVisits": 500});
        let root = &ask(&mut client, query)["rootInfo"];
        assert_eq!((&root["visits"], &root["winrate"]), (&json!(500), &json!(1.0)));
    }
}

#[test]
fn a_misspelt_setting_gets_a_warning_and_no_time_means_an_answer_at_once() {
    let mut client = start(&[]);
    let settings = json!({"maxtime": 1, "maxTime": 0, "wideRootNoise": 0.04, "antiMirror": true});
    let warning = ask(&mut client, json!({"overrideSettings": settings, "maxVisits": 900_000}));
    assert_eq!(warning["warning"], "unknown settings, which are ignored: maxtime");
    assert_eq!(read(&mut client)["warning"], "settings that have no effect in Yose: antiMirror");
    let reply = read(&mut client);
    assert!(reply["rootInfo"]["visits"] == 1 && reply["moveInfos"][0].is_object(), "{reply}");
}

#[test]
fn only_allowed_moves_are_reported_even_if_that_leaves_a_pass_or_nothing() {
    let mut client = start(&[]);
    for (allowed, shown) in [(json!([]), 0), (json!(["D3"]), 0), (json!(["D3", "pass"]), 1)] {
        let only = json!([{"player": "W", "moves": allowed, "untilDepth": 1}]);
        let reply = ask(&mut client, json!({"moves": [["B", "D3"]], "allowMoves": only}));
        let infos = reply["moveInfos"].as_array().unwrap();
        assert!(infos.len() == shown && infos.iter().all(|it| it["move"] == "pass"), "{reply}");
        assert_eq!(reply["rootInfo"]["visits"], 30);
    }
}

#[test]
fn hashes_tell_positions_apart_and_set_up_stones_without_a_liberty_come_off() {
    let mut client = start(&[]);
    let mut hashes = |stones: &str, player: &str| {
        let stones: Vec<_> = stones.split(' ').map(|stone| stone.split_at(1)).collect();
        let query = json!({"initialStones": stones, "initialPlayer": player, "maxVisits": 1});
        let root = &ask(&mut client, query)["rootInfo"];
        ["thisHash", "symHash"].map(|name| root[name].as_str().unwrap().to_owned())
    };
    let plain = hashes("BA2 BB1 WC3", "B");
    assert_eq!(hashes("WA1 BA2 BB1 WC3", "B"), plain);
    assert_eq!(hashes("BA2 BB1 WA1 WC3", "B"), plain);
    let (mirrored, turned) = (hashes("BG2 BF1 WE3", "B"), hashes("BA2 BB1 WC3", "W"));
    assert!(mirrored[0] != plain[0] && mirrored[1] == plain[1] && plain[0].len() == 32);
    assert!(turned[0] != plain[0] && turned[1] != plain[1]);
}

#[test]
fn raw_figures_are_the_nets_own() {
    let said = Client::after("boardsize 7 5;komi 0.5;kata-set-rules chinese;play b D3")
        .run("kata-raw-nn 0");
    let root = &ask(&mut start(&[]), json!({"moves": [["B", "D3"]]}))["rootInfo"];
    for (name, field, sign) in [("whiteLoss", "rawWinrate", 1.0), ("whiteLead", "rawLead", -1.0)] {
        let mut words = said.split_whitespace().skip_while(|word| *word != name);
        let raw: f64 = words.nth(1).unwrap().parse().unwrap();
        assert!((sign * raw - root[field].as_f64().unwrap()).abs() < 1e-3, "{said} {root}");
    }
}

#[test]
fn each_move_has_an_ownership_of_its_own() {
    let only = json!([{"player": "W", "moves": ["B3", "F3"], "untilDepth": 1}]);
    let query = json!({"initialPlayer": "W", "allowMoves": only, "maxVisits": 600,
        "includeMovesOwnership": true, "includeMovesOwnershipStdev": true,
        "includeOwnershipStdev": true});
    let reply = ask(&mut start(&["--net", "none"]), query);
    let infos = reply["moveInfos"].as_array().unwrap();
    assert!(infos.len() == 2 && reply["ownershipStdev"][34].as_f64().unwrap() > 0.5, "{reply}");
    for info in infos {
        let [near, far] = if info["move"] == "B3" { [15, 19] } else { [19, 15] };
        let at = |name: &str, point: usize| info[name][point].as_f64().unwrap();
        assert!(at("ownership", near) < at("ownership", far) - 0.3, "{info}");
        // Nearly every playout gives the point to one side or the other.
        assert!((at("ownership", near).hypot(at("ownershipStdev", near)) - 1.0).abs() < 0.1);
    }
}
