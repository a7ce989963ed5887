//! `yose cgt` as a user runs it.

use serde_json::Value;
use std::process::{Command, Output};
use yose::cgt::Games;

fn cgt(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_yose")).arg("cgt").args(arguments).output().unwrap()
}

#[test]
fn every_case_has_its_value() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("abstract-games.json")).unwrap();
    let mut games = Games::new();
    for case in cases {
        let game = case["game"].as_str().unwrap();
        let found: Value = serde_json::from_slice(&cgt(&[game, "--json"]).stdout).unwrap();
        for field in ["mean", "temperature", "left_stop", "right_stop"] {
            assert_eq!(found[field], case[field], "{field} of {game}");
        }
        let expected = games.parse(case["canonical"].as_str().unwrap_or(game)).unwrap();
        assert_eq!(games.parse(found["canonical"].as_str().unwrap()), Ok(expected), "{game}");
    }
}

#[test]
fn the_thermograph_has_left_on_the_left() {
    let text = String::from_utf8(cgt(&["9|1||0"]).stdout).unwrap();
    assert!(text.contains("Left's sente") && text.contains(":   |   \\\n"), "{text}");
    assert_eq!(text.lines().last().unwrap().split_whitespace().collect::<Vec<_>>(), ["1", "0"]);
}

#[test]
fn an_expression_may_start_with_a_minus_but_a_flag_is_no_expression() {
    assert!(cgt(&["--json", "-{1|0}"]).status.success());
    assert_eq!(cgt(&["--jsno"]).status.code(), Some(2));
    let bad = cgt(&["{1|", "--json"]);
    assert_eq!((bad.status.code(), bad.stdout.len()), (Some(1), 0));
}

#[test]
fn the_help_leaves_out_shared_flags_that_do_nothing_here() {
    let help = String::from_utf8(cgt(&["--help"]).stdout).unwrap();
    assert!(help.contains("--cool") && !help.contains("--playouts"), "{help}");
    assert!(cgt(&["1|0", "--threads", "1"]).status.success());
}
