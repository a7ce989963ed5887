//! The board games through the binary: GTP, UCI, UCCI and the terminal.

use std::io::Write;
use std::process::{Command, Output, Stdio};

fn output(args: &[&str], input: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_yose"));
    command.env("YOSE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command.args(args).args(["--threads", "1", "--playouts", "2000"]);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

/// Checks that the pieces of `expected` come in this order.
fn check(args: &[&str], input: &str, expected: &[&str]) {
    let output = output(args, input);
    let text = String::from_utf8(output.stdout).unwrap().replace('\r', "");
    assert!(output.status.success(), "{text}{}", String::from_utf8_lossy(&output.stderr));
    expected.iter().fold(text.as_str(), |rest, piece| {
        rest.split_once(piece).unwrap_or_else(|| panic!("no {piece:?} in its place in:\n{text}")).1
    });
}

const MATE_IN_ONE: &str = "4k4/R8/9/9/9/9/9/9/9/1R1K1p3";

#[test]
fn gtp_plays_from_a_fen_and_loads_its_record_back() {
    let folder = tempfile::tempdir().unwrap();
    let record = folder.path().join("game.sgf").display().to_string();
    let script = format!(
        "yose-variant 象棋\nplay B 炮二平五\nyose-perft 1\nyose-position W {MATE_IN_ONE} w\n\
         yose-position {MATE_IN_ONE} w - - 0 1\nplay B b1b10\nprintsgf {record}\nyose-variant go\n\
         loadsgf {record}\nfinal_score\nundo\nshowboard\n"
    );
    check(
        &[],
        &script,
        &["= 45\n", "? the colour contradicts", "= B+\n", "+---R---+---K", "B to move"],
    );
}

#[test]
fn a_variant_file_adds_a_game_or_names_its_mistake() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.game").display().to_string();
    let text =
        "format 1\r\nname mine\r\naliases 我的棋\r\nlike xiangqi\r\nalso P\r\n  step sideways\r\n";
    std::fs::write(
        &path,
        encoding_rs::GBK.encode(&format!("{text}about 兵卒没有过河也可以横着走\r\n")).0,
    )
    .unwrap();
    check(
        &["--variant-file", &path],
        "yose-perft 1\nyose-variant 我的棋\nyose-state",
        &["= 52", "\"mine\""],
    );
    std::fs::write(&path, text.replace("sideways", "sidways")).unwrap();
    let failed = output(&["games", "--variant-file", &path], "");
    assert_eq!(failed.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&failed.stderr).contains("mine.game: line 6: `sidways`"));
}

#[test]
fn uci_searches_and_follows_the_clients_ranks() {
    let script = format!(
        "uci\nisready\nposition fen {MATE_IN_ONE} w\ngo depth 4\nposition startpos moves h2e2\n\
         go searchmoves h9g7 nodes 100\n"
    );
    check(
        &["uci"],
        &script,
        &["var janggi", "uciok", "readyok", "mate 1", "numbered from 0", "bestmove h9g7"],
    );
}

#[test]
fn a_gui_may_pass_no_arguments_and_send_every_default_back() {
    let script = "uci\nsetoption name FirstRank value auto\nposition startpos moves h2e2\n\
                  go searchmoves h9g7 nodes 100\n";
    check(&[], script, &["FirstRank type combo default auto", "uciok", "bestmove h9g7"]);
}

#[test]
fn the_manuals_uci_example_gives_a_move() {
    let manual = include_str!("../../docs/uci.md");
    let (script, _) = manual.split_once("```text").unwrap().1.split_once("```").unwrap();
    check(&["uci"], script, &["uciok", " pv ", "bestmove"]);
}

#[test]
fn uci_spells_janggis_pass_as_the_general_staying() {
    let script = "setoption name UCI_Variant value janggi\nposition startpos moves e2e2\ngo wtime 900 btime 900\n";
    check(&["uci"], script, &["mate 1", "bestmove e9e9"]);
}

#[test]
fn uci_holds_an_endless_searchs_answer_until_it_is_stopped() {
    let script = format!(
        "position fen {MATE_IN_ONE} w\ngo infinite\nisready\nstop\ngo ponder nodes 9\nponderhit\n"
    );
    check(&["uci"], &script, &["readyok", "bestmove", "bestmove"]);
}

#[test]
fn uci_plays_on_in_earnest_near_the_move_limit_and_past_it() {
    for quiet in [119, 120, 500] {
        // The horse attacks the chariot.
        let script =
            format!("position fen 3k5/9/9/9/9/9/9/1n7/9/R3K4 w - - {quiet} 90\ngo depth 4\n");
        let text = String::from_utf8(output(&["uci"], &script).stdout).unwrap();
        let score = text.rsplit_once("score ").unwrap().1.split_whitespace().collect::<Vec<_>>();
        assert!(
            score[1].parse::<i32>().unwrap() > if score[0] == "cp" { 300 } else { 0 },
            "{text}"
        );
    }
}

#[test]
fn uci_does_not_spend_days_that_are_on_its_clock() {
    check(
        &["uci"],
        "position startpos\ngo wtime 259200000 btime 259200000\n",
        &["nodes 2000 ", "bestmove"],
    );
}

#[test]
fn uci_ranks_as_many_lines_as_are_asked_for() {
    let script = "setoption name MultiPV value 3\nposition fen 3k5/9/9/9/r8/9/9/9/R8/4K4 w 0 1\ngo depth 3\n";
    let lines =
        ["2 multipv 1 score mate 2", "pv a2d2", "multipv 2 score", "pv a2a6", "multipv 3 score cp"];
    check(&["uci"], script, &[&lines[..], &["bestmove a2d2"]].concat());
    let script =
        "setoption name MultiPV value 500\nposition fen 3k5/9/9/9/9/9/9/9/9/5K3 w - 0 1\ngo\n";
    check(&["uci"], script, &["multipv 2", "bestmove"]);
}

#[test]
fn cyclone_leaves_out_position_and_keeps_its_ranks() {
    let fen = "3k5/9/9/9/r8/9/9/9/R8/4K4 w";
    for start in ["ucicyclone\nuci\nposition fen", "uci\nfen", "startpos\nuci\nposition fen"] {
        check(&["uci"], &format!("{start} {fen}\ngo depth 2\n"), &["bestmove a1d1"]);
    }
}

#[test]
fn ucci_counts_ranks_from_zero_and_keeps_off_banned_moves() {
    let script =
        "ucci\nposition fen 3k5/9/9/9/9/9/9/9/9/5K3 w\nbanmoves f0f1\ngo time 1\nd\nquit\n";
    check(&["uci"], script, &["ucciok", "bestmove f0e0", "bye"]);
}

#[test]
fn uci_survives_bad_input_and_never_answers_for_an_old_position() {
    let script = "frobnicate\nsetoption name UCI_Variant value decoy-xiangqi\nposition startpos moves a1a9\ngo\n\
                  position startpos\ngo nodes many\ngo perft 9\ngo perft 2\n";
    let expected = [
        "unknown command",
        "cannot carry",
        "move 1, a1a9",
        "(none)",
        "whole number",
        "(none)",
        "limit",
        ": 1920",
    ];
    check(&["uci"], script, &expected);
}

#[test]
fn the_terminal_draws_chinese_characters_and_owns_up_to_a_reconstruction() {
    let args = ["play", "--variant", "强盛象棋", "--chinese", "--human", "all"];
    check(&args, "C2=5\n", &["our reconstruction", "驼--炮", "B: h3e3 炮二平五"]);
}
