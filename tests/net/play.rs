//! The binary with a net, as a client sees it.

use crate::file;
use crate::twin::Shape;
use serde_json::Value;
use std::io::Write;
use std::process::{Command, Output, Stdio};

fn run_with(net: &[u8], flags: &str, input: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my net.bin");
    std::fs::write(&path, net).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_yose"));
    command.env("YOSE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command.args(flags.split_whitespace()).arg("--net").arg(path);
    let pipe = Stdio::piped;
    let mut child = command.stdin(pipe()).stdout(pipe()).stderr(pipe()).spawn().unwrap();
    // An engine that has refused its net is no longer reading.
    let _ = child.stdin.take().unwrap().write_all(input.replace("; ", "\n").as_bytes());
    child.wait_with_output().unwrap()
}

/// The replies to commands parted by semicolons, and what went to standard error.
fn gtp(flags: &str, commands: &str) -> (Vec<String>, String) {
    let flags = format!("gtp --seed 1 --playouts 30 {flags}");
    let output = run_with(&file(Shape::SMALL), &flags, &format!("{commands}; quit\n"));
    let replies = String::from_utf8(output.stdout).unwrap();
    (replies.split("\n\n").map(str::to_owned).collect(), String::from_utf8(output.stderr).unwrap())
}

/// The numbers that follow `name` in a reply to `kata-raw-nn`.
fn field(reply: &str, name: &str) -> Vec<f64> {
    let words = reply.split_whitespace().skip_while(|&word| word != name).skip(1);
    words.map_while(|word| word.parse().ok()).collect()
}

#[test]
fn the_policy_is_the_raw_one_in_the_plain_orientation_even_after_a_search() {
    let (replies, errors) = gtp(
        "--threads 2",
        "boardsize 6 4; reg_genmove b; play b B2; reg_genmove w; kata-raw-nn 0; yose-policy",
    );
    let raw = [field(&replies[4], "policy"), field(&replies[4], "policyPass")].concat();
    let policy: Value = serde_json::from_str(&replies[5][2..]).unwrap();
    let size: yose::internals::board::Size = "6x4".parse().unwrap();
    let names = size.points().map(|point| point.to_string()).chain(["pass".into()]);
    assert_eq!((raw.len(), errors.as_str()), (25, ""));
    for (name, raw) in names.zip(raw) {
        match policy[&name].as_f64() {
            Some(shown) => assert!((shown - raw).abs() < 2e-6, "{name}: {shown} {raw}"),
            None => assert!(name == "B2" && raw.is_nan(), "{name} is missing"),
        }
    }
}

#[test]
fn raw_outputs_are_whites_and_come_in_every_symmetry() {
    let (replies, _) = gtp(
        "--set size=5",
        "komi 3; kata-raw-nn 0; komi -3; gogui-setup_player w; kata-raw-nn 0; kata-raw-nn all; \
         kata-raw-nn 8; kata-raw-nn",
    );
    assert_eq!(field(&replies[1], "whiteWin"), field(&replies[4], "whiteLoss"));
    assert_eq!(field(&replies[1], "whiteLead")[0], -field(&replies[4], "whiteLead")[0]);
    assert_eq!(field(&replies[1], "whiteOwnership")[3], -field(&replies[4], "whiteOwnership")[3]);
    assert_eq!(replies[5].matches("symmetry").count(), 8);
    assert!(replies[6..8].iter().all(|reply| reply.starts_with("? syntax error")));
}

#[test]
fn a_seeded_game_repeats() {
    let game = |flags| gtp(flags, &["genmove b; genmove w"; 12].join("; ")).0;
    let moves = game("--threads 1 --set size=7 --no-resign");
    assert!(moves[..24].iter().all(|reply| reply.starts_with("= ")), "{moves:?}");
    assert_eq!(moves, game("--threads 1 --set size=7 --no-resign"));
}

#[test]
fn a_game_that_a_pass_wins_is_ended_whatever_the_net_thinks() {
    let (replies, _) = gtp(
        "--threads 1 --rules tromp-taylor --set komi=0.5",
        "yose-position W .XXO./X.XOO/.XXO.; play w pass; genmove b",
    );
    assert_eq!(replies[2], "= pass");
}

#[test]
fn a_board_too_large_for_the_net_gets_playouts_and_one_note() {
    let (replies, errors) = gtp("--threads 1", "boardsize 21 5; genmove b; kata-raw-nn 0");
    assert!(replies[1].starts_with("= "));
    assert_eq!(replies[2], "? the net takes boards up to 19x19");
    assert_eq!(errors, "note: the net takes boards up to 19x19, so 21x5 is searched by playouts\n");
}

#[test]
fn a_bad_file_or_a_bad_choice_of_kernels_stops_the_start() {
    let net = file(Shape::SMALL);
    let output = run_with(&net[..net.len() / 2], "gtp", "name\n");
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(errors.contains("my net.bin: the net is cut off in layer"), "{errors}");
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert_eq!(run_with(&net, "gtp --kernels mmx", "").status.code(), Some(2));
}

#[test]
fn the_benchmark_names_its_kernels_and_accounts_for_all_the_time() {
    let flags = "bench --json --seconds 0.1 --set size=7 --kernels plain";
    let found: Value =
        serde_json::from_slice(&run_with(&file(Shape::SMALL), flags, "").stdout).unwrap();
    let board = &found["boards"][0];
    let stages = board["stages"].as_array().unwrap().iter();
    let total: f64 = stages.map(|stage| stage["share_of_time"].as_f64().unwrap()).sum();
    assert_eq!(found["kernels"], "plain");
    assert!((total - 1.0).abs() < 1e-6 && board["evaluations_per_second"].as_f64() > Some(0.0));
}

#[test]
fn variants_near_go_take_their_priors_from_the_net() {
    for variant in ["tibetan", "sunjang", "blind", "one-colour", "rengo", "time-is-money"] {
        let (replies, _) = gtp(&format!("--variant {variant}"), "kata-raw-nn 0; yose-policy");
        let policy: Value = serde_json::from_str(&replies[1][2..]).unwrap();
        let (shown, raw) = (policy["pass"].as_f64().unwrap(), field(&replies[0], "policyPass")[0]);
        assert!((shown / raw - 1.0).abs() < 0.2, "{variant}: {shown} {raw}");
    }
}
