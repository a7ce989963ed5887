//! The variants as people and referees meet them: `yose play`, and GTP with secrets.

use std::io::Write;
use std::process::{Command, Stdio};

fn yose(words: &str, input: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_yose"));
    command.env("YOSE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command.args(shlex::split(words).unwrap()).args([
        "--playouts",
        "20",
        "--threads",
        "1",
        "--seed",
        "1",
    ]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn moves_are_taken_as_people_type_them_and_the_game_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.sgf").display().to_string();
    let input = "\u{feff}a 2\r\nz9\n\nE5\nundo\n1A\nb-1\n";
    let shown =
        yose(&format!("play --variant capture --set size=5 --human all --save '{file}'"), input);
    assert!(shown.contains("Z9 is off the board") && shown.contains("Result: B+1"), "{shown}");
    let saved = std::fs::read_to_string(file).unwrap().replace('\n', "");
    assert!(saved.contains("RE[B+1]") && saved.contains(";B[ad];W[ae];B[be]"), "{saved}");
}

#[test]
fn a_verb_may_be_left_out_and_a_turn_typed_on_one_line() {
    let shown = yose("play --variant batoo --set size=7", "c3, d4 e 5\n50\nresign\n");
    assert!(shown.contains("B: base E5") && shown.contains("B: bid 50"), "{shown}");
    assert!(shown.contains("Result: W+R"), "{shown}");
}

#[test]
fn a_person_is_never_shown_an_unseen_stone() {
    for name in ["phantom", "blind"] {
        let shown = yose(&format!("play --variant {name} --set size=5"), "a1\nmoves\ne5\nboard\n");
        assert!(shown.contains("W: ") && !shown.contains(" O "), "{shown}");
    }
}

#[test]
fn a_seated_engine_follows_observations_and_referees_nothing() {
    let input = "yose-variant phantom size=2\nyose-seat W\nyose-observe B played\n\
        yose-observe W A1 occupied\nyose-actions\nplay B B2\nundo\ngenmove B\n\
        yose-observe B played\nyose-observe W played\nkomi 3\nyose-actions\n";
    let replies = yose("gtp", input);
    let replies: Vec<_> = replies.split_terminator("\n\n").collect();
    assert_eq!((replies[4], replies[11]), ("= B1\nA2\nB2\npass", replies[4]));
    assert!(replies[5..10].iter().all(|reply| reply.starts_with('?')), "{replies:?}");
}

#[test]
fn a_handicap_gives_black_stones_and_white_the_move() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.sgf").display().to_string();
    yose(&format!("play --set size=9 --handicap 2 --human all --save '{file}'"), "e5\n");
    let saved = std::fs::read_to_string(file).unwrap();
    assert!(
        ["KM[0.5]", "HA[2]", "AB[gc][cg]", ";W[ee]"].iter().all(|it| saved.contains(it)),
        "{saved}"
    );
}
