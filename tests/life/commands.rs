//! `yose life`, and the same over GTP.

use super::counting::DOUBLE_SNAPBACK;
use serde_json::{Value, json};
use std::io::Write;
use std::process::{Command, Stdio};

const PROBLEM: &str = "(;GM[1]SZ[19]AB[aq][bq][cq][dq][cr][dr][ds]AW[ap][bp][cp][dp][ep][eq][er][es]\
    (;W[bs]C[Correct])(;W[br];B[bs]))";

/// What it prints, or its error.
fn yose(arguments: &str, input: &str) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_yose"));
    command.args(arguments.split(' ')).args(["--playouts", "30", "--threads", "1"]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn replies(commands: &str) -> Vec<String> {
    yose("gtp", commands).unwrap().trim().split("\n\n").map(|reply| reply.trim().into()).collect()
}

#[test]
fn a_problem_is_read_before_its_solution() {
    let report: Value = serde_json::from_str(&yose("life - --json", PROBLEM).unwrap()).unwrap();
    assert_eq!((&report["to_move"], &report["best"]), (&json!("W"), &json!(["B1"])));
    let group = &report["groups"][0];
    assert_eq!((&group["colour"], &group["certainty"]), (&json!("B"), &json!("assumed")));
    assert_eq!(group["attacker_first"]["result"], "dead");
    assert_eq!(group["defender_first"]["result"], "alive");

    let after = yose("life - --move 2", PROBLEM).unwrap();
    assert!(after.contains("Black to play. No move changes a group's fate."), "{after}");
}

#[test]
fn a_group_must_be_named_by_one_of_its_stones() {
    let error = |point| yose(&format!("life - --group {point}"), PROBLEM).unwrap_err();
    assert!(error("K10").contains("--group: no stone stands on K10"));
    assert!(error("Z1").contains("--group: Z1 is off the board"));
}

#[test]
fn the_page_has_the_lines_and_keeps_a_name_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let (problem, page) = (folder.path().join("a&b.sgf"), folder.path().join("page.html"));
    std::fs::write(&problem, PROBLEM).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_yose"));
    command.args(["life", "--playouts", "30", "--html"]).args([&page, &problem]);
    assert!(command.output().unwrap().status.success());
    let page = std::fs::read_to_string(page).unwrap();
    assert!(page.contains("<h1>Life and death: a&amp;b.sgf</h1>"));
    assert!(page.contains("Main line") && page.contains("<figcaption>Not "));
}

#[test]
fn gnu_gos_codes_tell_a_ko_from_a_kill() {
    let six = "yose-position W OOOOOOO/O.O.OOO/OOOOOOO/OOOOOOO/XXXXOOO/...XOOO/...X.OO\n";
    let found =
        replies(&format!("{six}owl_attack A3\nowl_attack A7\nowl_defend A7\nowl_attack A1\n"));
    assert!(found[1].starts_with("= 2 ") || found[1].starts_with("= 3 "), "{found:?}");
    assert_eq!(found[2..], ["= 0", "= 1 PASS", "? no stone stands on A1"]);
}

#[test]
fn the_engine_defends_before_it_passes() {
    let commands =
        format!("yose-position W {DOUBLE_SNAPBACK}\nkata-set-rules japanese\nkomi 2.5\n");
    let found = replies(&format!("{commands}play w pass\ngenmove b\n"));
    assert!(["= F1", "= F2", "= G1", "= H1", "= H2"].contains(&&*found[4]), "{found:?}");
}
