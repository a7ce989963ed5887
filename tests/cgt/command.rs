//! `yose cgt` as a user runs it.

use serde_json::Value;
use std::io::Write;
use std::process::{Command, Output, Stdio};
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

#[test]
fn all_that_cgsuite_writes_is_read() {
    for equation in [
        "+-{1,1*} == {1,1*|-1,-1*}",
        "+-{2|1} == {{2|1}|{-1|-2}}",
        "^[2] == {^|*}",
        "^<2> == {0|v*}",
        "1/2v[2]* == 1/2 - ^ - ^.Pow(2) + *",
        "^.PowTo(3) == ^[2] + ^<3>",
        "3+1.Tiny == {3||3|2}",
        "(1/2).Miny == -Tiny(1/2)",
        "g := {2|0}; 3 * g == g + 2",
        "2*^ == ^^",
        "3*2 == 3 + *2",
        "(*).Heat(2) == +-2",
        "(1/2).Overheat(1*,1) == {1|*}",
        "{4|{0|-6}}.Cool(1).Temperature == 5/2",
        "^ <> *",
        "8 * ^<2> < ^ // however many",
    ] {
        let output = cgt(&[equation]);
        assert!(output.stdout.starts_with(b"true"), "{equation}: {output:?}");
    }
    assert!(cgt(&["^ > *"]).stdout.starts_with(b"false: they are confused"));
}

#[test]
fn the_prompt_keeps_names_and_outlives_a_bad_line() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_yose"));
    command.arg("cgt").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"a := {1|0}\n\nb\nv := 1\na + a\nshow a\n").unwrap();
    let output = child.wait_with_output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(out.starts_with("{1|0}\n1\nValue") && output.status.success(), "{out}");
    assert!(errors.contains("b is no name") && errors.lines().count() == 2, "{errors}");
}
