//! Files that earlier releases wrote, which every later one must open.
//!
//! A folder here is named after the version of its formats, and is never written again.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;
use yose::internals::net::{Kernels, Net};

const QUICK: &str = "--threads 1 --net none --playouts 20 --seed 1 --memory 64";

/// A scratch copy of the samples, for the program to run in.
struct Samples(TempDir);

fn copy(from: &Path, to: &Path) {
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            fs::create_dir(&target).unwrap();
            copy(&entry.path(), &target);
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}

impl Samples {
    fn new() -> Self {
        Self::of("1")
    }

    fn of(version: &str) -> Self {
        let folder = TempDir::new().unwrap();
        copy(
            &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats").join(version),
            folder.path(),
        );
        Self(folder)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn spawn(&self, arguments: &str) -> Child {
        let mut command = Command::new(env!("CARGO_BIN_EXE_yose"));
        command.env("YOSE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command.args(arguments.split(' ')).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
    }

    fn run(&self, arguments: &str, input: &str) -> String {
        let mut child = self.spawn(arguments);
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{arguments}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"), "")).unwrap()
    }

    /// What `yose-state` says after a GTP command.
    fn state(&self, arguments: &str, command: &str) -> Value {
        let replies = self.run(arguments, &format!("{command}\nyose-state\n"));
        assert!(replies.starts_with('='), "{command}: {replies}");
        serde_json::from_str(&replies[replies.find('{').unwrap()..]).unwrap()
    }
}

/// Checks the fields that `expected` has. Later versions may add others.
#[track_caller]
fn assert_holds(found: &Value, expected: Value) {
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(&found[name], value, "{name} of {found}");
    }
}

#[test]
fn records_give_back_their_games() {
    let samples = Samples::new();
    for expected in [
        json!({"variant": "go", "size": [9, 9], "komi": 0.5, "to_move": "B", "score": 1.5,
               "stones": {"B": ["B1", "A2", "C3", "G7"], "W": ["E5"]},
               "captures": {"B": 1, "W": 0}}),
        json!({"variant": "coupon", "stones": {"B": ["B2"], "W": ["C3"]}, "score": 0.5,
               "coupons": [1.0], "coupons_taken": {"B": [3.0], "W": [2.5]}}),
        json!({"variant": "batoo", "to_move": "W", "bonus": {"B": 12, "W": 0},
               "bases": {"B": ["D4", "D8"], "W": ["H4", "H8"]},
               "hidden": {"B": "unused", "W": "revealed"},
               "minus": ["C3", "J3", "F6", "C9", "J9"]}),
        json!({"variant": "cardie", "size": [7, 7], "to_move": "B",
               "stones": {"B": ["C3", "D3"], "W": ["E5", "F6"]}}),
        json!({"variant": "multi-player", "to_move": "W",
               "stones": {"B": ["C3"], "W": ["B2"], "R": ["D4"]}}),
        json!({"variant": "time-is-money", "time_left": {"B": 45.0, "W": 70.0}, "score": -8.5}),
        json!({"variant": "xiangqi",
               "fen": "rnbakab1r/9/1c4nc1/p1p1C1p1p/9/9/P1P1P1P1P/1C7/9/RNBAKABNR b - - 0 2"}),
    ] {
        let load = format!("loadsgf {}.sgf", expected["variant"].as_str().unwrap());
        assert_holds(&samples.state(QUICK, &load), expected);
    }
}

#[test]
fn a_definition_gives_its_game() {
    let state = Samples::new().state(&format!("{QUICK} --variant-file hare.game"), "play B b1c2");
    let pieces = json!({"H": ["a2", "c2", "b3"], "r": ["e2"]});
    assert_holds(&state, json!({"variant": "hare-and-hounds", "to_move": "W", "pieces": pieces}));
}

#[test]
fn a_match_folder_is_merged_and_reported() {
    let samples = Samples::new();
    let summary = samples.json("match --merge match --out all");
    assert_holds(&summary, json!({"games": 2, "complete": true, "endings": {"count": 2}}));
    assert_holds(&summary["engines"][1], json!({"name": "小林", "wins": 1, "losses": 1}));
    assert_holds(&summary["sides"][0], json!({"name": "B", "wins": 2}));
    assert!(samples.read("all/report.html").contains("小林"));
    assert_eq!(samples.state(QUICK, "loadsgf all/game-00001.sgf")["score"], 24.5);
}

#[test]
fn a_match_file_resumes_its_folder() {
    let samples = Samples::new();
    let played = || ["match/game-00001.sgf", "match/game-00002.sgf"].map(|name| samples.read(name));
    let before = played();
    let summary = samples.json("match match.toml --games 4 --quiet");
    assert_holds(&summary, json!({"games": 4, "complete": true}));
    assert_eq!(played(), before);
    let game = samples.read("match/game-00004.sgf");
    for property in ["SZ[5]", "KM[0.5]", "PW[Ann]", "TM[600]", ";B[cc];W[cd]"] {
        assert!(game.contains(property), "{property} in {game}");
    }
}

#[test]
fn a_match_folder_of_version_1_loses_no_report_and_keeps_no_secret() {
    let samples = Samples::new();
    let write = |name: &str, text: String| fs::write(samples.0.path().join(name), text).unwrap();
    write("match/report.html", "perhaps edited".into());
    let env = r#""env": {"KEY": "hunter2"}"#;
    write("match/match.json", samples.read("match/match.json").replacen(r#""env": {}"#, env, 1));
    assert_eq!(samples.json("match match.toml --games 4 --quiet --env 1=KEY=hunter2")["games"], 4);
    assert_eq!(samples.read("match/report.old.html"), "perhaps edited");
    assert!(!samples.read("match/match.json").contains("hunter2"));
}

#[test]
fn a_match_folder_of_version_2_resumes_and_a_sealed_record_is_still_ours() {
    let samples = Samples::of("2");
    let summary = samples.json("match match.toml --games 3 --quiet");
    assert_holds(&summary, json!({"games": 3, "fixed_sides": true}));
    assert!(samples.read("match/summary.csv").contains("Ann,3,"));
    assert_eq!(samples.state(QUICK, "loadsgf sealed.sgf")["to_move"], "R");
    assert_eq!(samples.run(QUICK, "printsgf sealed.sgf\n").trim(), "=");
}

/// What a server with the samples' store answers at a path.
fn served(samples: &Samples, path: &str) -> Value {
    struct Server(Child);

    impl Drop for Server {
        fn drop(&mut self) {
            let _ = self.0.kill();
            let _ = self.0.wait();
        }
    }

    let mut server = Server(samples.spawn(&format!("serve --port 0 --store store {QUICK}")));
    let mut line = String::new();
    BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    let host = line.split('/').nth(2).expect("the server prints its address");

    let request = format!("GET /api/{path} HTTP/1.0\r\nHost: {host}\r\n\r\n");
    let (mut stream, mut answer) = (TcpStream::connect(host).unwrap(), String::new());
    stream.write_all(request.as_bytes()).unwrap();
    stream.read_to_string(&mut answer).unwrap();
    serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap()
}

#[test]
fn a_study_is_served_again() {
    let samples = Samples::of("2");
    let stored: Value = serde_json::from_str(&samples.read("store/studies/study.json")).unwrap();
    let study = served(&samples, &format!("studies/{}", stored["token"].as_str().unwrap()));
    assert_holds(&study, json!({"name": "A variation", "record": stored["sgf"], "version": 2}));
}

#[test]
fn a_stored_game_is_served_again() {
    let samples = Samples::new();
    let stored: Value = serde_json::from_str(&samples.read("store/game.json")).unwrap();
    let state =
        served(&samples, &format!("seats/{}", stored["links"][0]["token"].as_str().unwrap()));
    assert_holds(&state, json!({"game": "go", "seat": "B", "moves": 2, "komi": 7.5}));
    assert_holds(&state["news"][1], json!({"seat": "W", "text": "C3"}));
}

#[test]
fn a_finished_review_is_kept_or_made_again_with_all_its_fields() {
    let samples = Samples::new();
    // Only the JSON is ever read. The other two files need just be there.
    for name in ["reviews/go.review.sgf", "reviews/go.review.html"] {
        fs::write(samples.0.path().join(name), "").unwrap();
    }
    let old: Value = serde_json::from_str(&samples.read("reviews/go.review.json")).unwrap();
    let said = samples.run(&format!("review go.sgf --out reviews --quiet {QUICK}"), "");
    // Another method has other opinions, and so reviews the game again, beside the old review.
    assert!(said.contains("5 moves") && !said.contains("reviewed before"), "{said}");
    assert_eq!(
        serde_json::from_str::<Value>(&samples.read("reviews/go.review.json")).unwrap(),
        old
    );

    samples.run(&format!("review go.sgf --out again --quiet {QUICK}"), "");
    let new: Value = serde_json::from_str(&samples.read("again/go.review.json")).unwrap();
    assert_holds(&new, json!({"file": "go.sgf", "length": 5, "variant": "go"}));
    for part in ["", "/moves/0", "/totals/B"] {
        for field in old.pointer(part).unwrap().as_object().unwrap().keys() {
            assert!(new.pointer(part).unwrap().get(field).is_some(), "{part}/{field}");
        }
    }
}

/// The net has one block of 16 channels, and random weights.
#[test]
fn a_net_gives_the_same_lead() {
    let samples = Samples::new();
    let net = Net::open(&samples.0.path().join("net.bin"), Kernels::fastest()).unwrap();
    assert_eq!(net.name(), "yose-b1c16-s0");
    let commands = "boardsize 5\nplay B C3\nkata-raw-nn 0\n";
    let replies = samples.run("--threads 1 --net net.bin --kernels f32", commands);
    let lead = replies.lines().find_map(|line| line.strip_prefix("whiteLead ")).unwrap();
    // The patterns' prior is one of its inputs, and may be learnt again.
    assert!((lead.parse::<f64>().unwrap() - 6.462).abs() < 0.25, "{replies}");
}

#[test]
fn a_net_that_pools_over_chains_and_groups_gives_the_same_lead() {
    let samples = Samples::new();
    fs::write(samples.0.path().join("net.bin"), include_bytes!("2/net.bin")).unwrap();
    let commands = "boardsize 5\nplay B C3\nplay W C2\nplay B D2\nkata-raw-nn 0\n";
    let replies = samples.run("--threads 1 --net net.bin --kernels f32", commands);
    for (name, due) in [("whiteLead ", 7.94), ("shorttermScoreError ", 1.214)] {
        let found = replies.lines().find_map(|line| line.strip_prefix(name)).unwrap();
        assert!((found.parse::<f64>().unwrap() - due).abs() < 0.1, "{replies}");
    }
}
