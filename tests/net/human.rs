//! Nets that imitate people. `.ci/checks/queries` compares their outputs with KataGo's.

use crate::file;
use crate::twin::Shape;
use serde_json::{Value, json};
use std::io::Write;
use std::process::{Command, Stdio};
use yose::internals::net::HumanProfile;

/// What the engine says, with a random human net as the value of the last flag.
fn run(flags: &str, input: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("human.bin");
    std::fs::write(&path, file(Shape { version: 15, human: true, ..Shape::SMALL })).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_yose"));
    command.env("YOSE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command.args("--threads 1 --seed 1 --playouts 2 --set size=5".split(' '));
    command.args(flags.split(' ')).arg(path).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    writeln!(child.stdin.take().unwrap(), "{}", input.replace("; ", "\n")).unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
}

fn gtp(flag: &str, commands: &str) -> Vec<String> {
    run(flag, &format!("{commands}; quit")).split("\n\n").map(str::to_owned).collect()
}

fn policy(raw: &str) -> Vec<f64> {
    let words = raw.split_whitespace().skip_while(|&word| word != "policy").skip(1);
    words.map_while(|word| word.parse().ok()).collect()
}

#[test]
fn profiles_are_spelt_as_in_katago() {
    for name in ["rank_20k", "rank_1k_1d", "preaz_9d", "proyear_1800", "proyear_2023"] {
        assert_eq!(name.parse::<HumanProfile>().unwrap().to_string(), name);
    }
    for name in ["rank_21k", "rank_10d", "rank_0k", "rank_", "5k", "proyear_2024", "rank_1k_2k_3k"]
    {
        assert!(name.parse::<HumanProfile>().unwrap_err().contains("unknown profile"));
    }
}

#[test]
fn the_profile_changes_the_outputs_of_the_human_net_or_of_the_main_one() {
    let outputs = |flag, raw| {
        let set = "kata-set-param humanSLProfile";
        let said = gtp(flag, &format!("{set} rank_9d; {raw}; {set} rank_15k; {raw}"));
        [policy(&said[1]), policy(&said[3])]
    };
    let [strong, weak] = outputs("-human-model", "kata-raw-human-nn 0");
    assert!(strong.len() == 25 && strong != weak);
    assert_eq!(outputs("--net", "kata-raw-nn 0"), [strong, weak]);
    assert_eq!(gtp("-human-model", "kata-raw-human-nn 0")[0], "? humanSLProfile is not set");
}

#[test]
fn moves_are_drawn_from_the_human_policy() {
    let choices = |parameters: Value| {
        let searches = ["kata-search_analyze b avoid b pass 1"; 30].join("; ");
        let commands = format!("kata-set-params {parameters}; kata-raw-human-nn 0; {searches}");
        let said = gtp("-human-model", &commands);
        let choice = |reply: &String| reply.rsplit(' ').next().unwrap().to_owned();
        let mut moves: Vec<_> = said[2..32].iter().map(choice).collect();
        moves.sort();
        moves.dedup();
        (policy(&said[1]), moves)
    };
    assert!(choices(json!({"humanSLProfile": "rank_5k"})).1.len() > 8);
    let (policy, moves) = choices(json!({"humanSLProfile": "rank_5k", "chosenMoveTemperature": 0}));
    let likeliest = (0..25).max_by(|&a, &b| policy[a].total_cmp(&policy[b])).unwrap();
    assert_eq!(moves, [format!("{}{}", &"ABCDE"[likeliest % 5..][..1], 5 - likeliest / 5)]);
}

#[test]
fn a_query_gets_a_human_policy_only_with_a_profile() {
    let query = |settings: Value| {
        json!({"id": "q", "boardXSize": 5, "boardYSize": 4, "moves": [["B", "A4"]],
            "includePolicy": true, "overrideSettings": settings})
    };
    let queries = [query(json!({"humanSLProfile": "proyear_1950"})), query(json!({}))];
    let said = run("analysis -human-model", &format!("{}; {}", queries[0], queries[1]));
    let replies: Vec<Value> = said.lines().map(|line| line.parse().unwrap()).collect();
    let shares: Vec<f64> = serde_json::from_value(replies[0]["humanPolicy"].clone()).unwrap();
    assert!(shares.len() == 21 && shares[0] == -1.0 && shares.iter().sum::<f64>().abs() < 1e-4);
    assert!(shares.contains(&replies[0]["moveInfos"][0]["humanPrior"].as_f64().unwrap()));
    assert!(replies[1]["policy"].is_array() && !replies[1].to_string().contains("human"));
}
