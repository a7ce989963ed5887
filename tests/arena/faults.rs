//! Engines that misbehave.

use crate::support::{Arena, column};

#[test]
fn a_faulty_engine_loses_is_restarted_and_leaves_its_last_lines() {
    for (fault, ending, last_line) in [
        ("fault=crash at=2", "crash", "out of cheese"),
        ("fault=hang at=2", "hang", "> genmove B"),
        ("fault=flood", "flood", "< xxxxxxxx"),
        ("fault=blanks", "flood", "> genmove B"),
        ("fault=noise", "nonsense", "<  [2Jthinking..."),
        ("fault=error", "refusal", "< ? cannot think"),
        ("fault=refuse", "refusal", "< ? illegal move"),
        ("moves=banana", "nonsense", "< = banana"),
        ("moves=C3,C3", "illegal", "C3 is occupied"),
        ("moves=T19", "illegal", "off the board"),
    ] {
        let arena = Arena::new();
        let timeout = if ending == "hang" { 1 } else { 60 };
        let more = format!("--games 2 --timeout {timeout}");
        let games = arena.duel(&format!("{fault} diary=a"), "diary=z", &more);
        assert_eq!(column(&games, "result"), ["W+F", "B+F"], "{fault}");
        assert_eq!(column(&games, "ending"), [ending; 2], "{fault}");
        assert_eq!(["a", "z"].map(|diary| arena.heard(diary, "started").len()), [2, 1], "{fault}");
        let log = arena.read("out/game-00001.log");
        assert!(log.contains(last_line) && log.len() < 40_000, "{fault}: {log}");
    }
}

#[test]
fn retaking_a_ko_at_once_forfeits() {
    let games = Arena::new().duel("moves=A2,B3,B1,C2,C2", "moves=C3,C1,D2,B2", "");
    assert_eq!(games[0]["reason"], "A (B) played the illegal move C2: C2 retakes a ko");
}

#[test]
fn any_amount_of_standard_error_is_no_fault() {
    assert_eq!(Arena::new().duel("fault=chatter", "", "")[0]["ending"], "count");
}

#[test]
fn an_engine_that_cannot_start_stops_the_match_and_leaves_the_folder_usable() {
    let arena = Arena::new();
    for (second, cause) in [
        ("no-such-engine", "engine 2 (no-such-engine) cannot start"),
        ("'yose --wrong'", "| error: unexpected argument '--wrong'"),
        ("mock --startup '2=level 9'", "refused \"level 9\": unknown command"),
        ("mock --dir 2=nowhere", "there is no folder"),
        ("mock --size 5x7", "cannot start game 1: it refused \"boardsize 5 7\""),
    ] {
        arena.refuses(&format!("--engine random --engine {second}"), 1, cause);
        assert_eq!(arena.records("out"), []);
    }
    assert_eq!(arena.duel("", "", "").len(), 1);
}

#[test]
fn no_shell_sees_a_command_line() {
    let arena = Arena::new();
    let summary = arena.run(
        r#"--engine 'mock "name=$(touch x) `id`" ; touch y > z' --engine mock --size 5 --games 1"#,
    );
    assert_eq!(summary["engines"][0]["name"], "$(touch x) `id`");
    assert!(["x", "y", "z"].iter().all(|name| !arena.path(name).exists()));
}

#[cfg(target_os = "linux")]
#[test]
fn no_child_outlives_the_runner() {
    use crate::support::wait_until;

    for signal in [libc::SIGKILL, libc::SIGINT, libc::SIGTERM] {
        let arena = Arena::new();
        // The first engine is a grandchild, and is too busy to see its input end.
        arena.write("wrapper.sh", "mock fault=hang diary=diary\necho done");
        let mut runner =
            arena.spawn("--engine 'sh wrapper.sh' --engine 'mock diary=diary' --size 5");
        wait_until(|| !arena.heard("diary", "genmove").is_empty());
        // SAFETY: the call takes no pointers, and the process is our own child.
        unsafe { libc::kill(runner.id() as i32, signal) };
        assert_eq!(runner.wait().unwrap().code(), (signal != libc::SIGKILL).then_some(1));
        let engines = arena.heard("diary", "started");
        assert_eq!(engines.len(), 2);
        for line in engines {
            let status = format!("/proc/{}/stat", line.split(' ').nth(1).unwrap());
            wait_until(|| std::fs::read_to_string(&status).map_or(true, |it| it.contains(") Z")));
        }
        assert_eq!(arena.records("out"), [], "a game cut short is no loss");
    }
}
