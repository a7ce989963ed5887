//! Nothing is lost or counted twice: kills, failed writes, wrong folders and shards.

use std::fs;

use crate::support::{Arena, wait_until};

const THREE: &str = "--size 5 --seed 7 --engine 'mock shuffle=1 resign=20 delay=1' \
                     --engine 'mock shuffle=1 stones=7' --engine random --games 21";

#[test]
fn a_match_killed_twice_ends_as_one_that_was_not() {
    let arena = Arena::new();
    let mut kept = Vec::new();
    for _ in 0..2 {
        let mut runner = arena.spawn(&format!("{THREE} -j2"));
        wait_until(|| arena.records("out").len() > kept.len() + 3);
        runner.kill().unwrap();
        runner.wait().unwrap();
        kept = arena.records("out");
    }
    assert_eq!(arena.run(THREE)["games"], 63);
    let all = arena.records("out");
    assert!(kept.iter().all(|record| all.contains(record)), "a game was played again");
    arena.run(&format!("{THREE} --out whole"));
    assert_eq!(arena.games("out"), arena.games("whole"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_stops_the_match_and_costs_no_saved_game() {
    let arena = Arena::new();
    arena.duel("", "", "--games 2");
    let before = arena.records("out");
    let longer = "--engine 'mock name=A ' --engine 'mock name=Z ' --size 5 --komi 0.5 --games 4";
    let full = arena.path("out/game-00003.sgf");
    let output = arena.with_full_disk(longer).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot be written"), "{output:?}");
    assert!(!full.exists());
    assert_eq!(arena.records("out"), before);
    assert_eq!(arena.run(longer)["games"], 4);
}

#[test]
fn a_finished_match_starts_no_engine_and_a_removed_game_is_played_again() {
    let arena = Arena::new();
    let games = arena.duel("diary=a", "", "--games 4");
    assert_eq!(arena.duel("diary=a", "", "--games 4 -j3"), games);
    assert_eq!(arena.heard("a", "started").len(), 1);
    arena.write("out/game-00002.sgf", "(;FF[4]");
    let same =
        "--engine 'mock name=A diary=a' --engine 'mock name=Z ' --size 5 --komi 0.5 --games 4";
    arena.refuses(same, 1, "game-00002.sgf");
    fs::remove_file(arena.path("out/game-00002.sgf")).unwrap();
    assert_eq!(arena.duel("diary=a", "", "--games 4"), games);
    assert_eq!(arena.heard("a", "clear_board").len(), 5);
    arena.write("out/game-00003.sgf", "");
    assert_eq!(arena.duel("diary=a", "", "--games 4"), games);
    assert_eq!(arena.heard("a", "clear_board").len(), 6);
}

#[test]
fn a_folder_from_other_settings_is_refused_with_the_reason() {
    let arena = Arena::new();
    let base = "--engine mock --size 5 --engine";
    arena.run(&format!("{base} random --games 4"));
    let before = arena.records("out");
    for (change, reason) in [
        ("random --komi 6", r#"komi is "7.5" there and "6" here"#),
        ("mock", r#"engine 2 command is "random" there and "mock" here"#),
        ("random --seed 2", "seed is 0 there and 2 here"),
        ("random --clock 5", r#"clock is not set there and "5" here"#),
        ("random --games 2", "games is 4 there and 2 here"),
        ("random --shard 1/2", "holds shard 1/1"),
    ] {
        arena.refuses(&format!("{base} {change}"), 1, reason);
    }
    assert_eq!(arena.records("out"), before);
    arena.write("mine/report.html", "my own");
    arena.refuses(&format!("{base} random --out mine"), 1, "not from a match");
}

#[test]
fn a_folder_in_use_is_refused() {
    let (arena, hung) = (Arena::new(), "--engine 'mock fault=hang diary=a' --engine mock");
    let mut first = arena.spawn(hung);
    wait_until(|| !arena.heard("a", "genmove").is_empty());
    arena.refuses(hung, 1, "in use by another yose match");
    first.kill().unwrap();
    first.wait().unwrap();
}

#[test]
fn merged_shards_equal_the_unsharded_match() {
    let arena = Arena::new();
    let whole = arena.run(&format!("{THREE} -j3 --out whole"));
    for shard in 1..=4 {
        arena.run(&format!("{THREE} --shard {shard}/4 --out s{shard}"));
    }
    assert_eq!(arena.run("--merge s3 s1")["complete"], false);
    let merged = arena.run("--merge s1 s2 s3 s4 s2");
    assert_eq!(arena.games("out"), arena.games("whole"));
    assert_eq!((&merged["pairings"], &merged["complete"]), (&whole["pairings"], &true.into()));

    arena.run(&format!("{THREE} --komi 3 --shard 1/30 --out other"));
    arena.refuses("--merge s1 other --out bad", 1, "different settings from s1: options komi");
    arena.refuses("--merge s1 nowhere --out bad", 1, "nowhere: not the folder of a match");
}

#[test]
fn the_values_of_an_environment_are_compared_and_stored_nowhere() {
    let (arena, flags) = (Arena::new(), "--engine mock --engine mock --size 5 --games 1");
    arena.run(&format!("{flags} --env 1=KEY=hunter2 --env=2=KEY=hunter3 --log out/traffic"));
    for file in fs::read_dir(arena.path("out")).unwrap().map(|file| file.unwrap().path()) {
        assert!(!fs::read_to_string(&file).unwrap().contains("hunter"), "{file:?}");
    }
    arena.run(&format!("{flags} --env 1=KEY=hunter2 --env=2=KEY=hunter3"));
    arena.refuses(&format!("{flags} --env 1=KEY=other --env=2=KEY=hunter3"), 1, "engine 1 env KEY");
}

#[test]
fn games_from_before_and_after_a_net_changed_are_not_pooled() {
    let arena = Arena::new();
    let flags = "--engine 'mock diary=diary' --engine 'mock net=a.bin' --size 5";
    arena.write("diary", "an engine's own output");
    arena.write("a.bin", "old");
    arena.run(&format!("{flags} --games 2"));
    arena.write("a.bin", "old");
    arena.run(&format!("{flags} --games 4"));
    arena.write("a.bin", "new");
    assert_eq!(arena.run(&format!("{flags} --games 4"))["games"], 4, "nothing is left to play");
    arena.refuses(&format!("{flags} --games 6"), 1, "engine 2's file a.bin has changed");
    arena.run(&format!("{flags} --games 6 --shard 3/3 --out late"));
    arena.refuses("--merge out late --out all", 1, "a.bin has changed");
    assert_eq!(arena.run("--merge out late --out all --allow-changes")["games"], 6);
    assert_eq!(arena.run(&format!("{flags} --games 6 --allow-changes"))["games"], 6);
}

#[cfg(unix)]
#[test]
fn a_changed_program_is_noticed_behind_a_script_and_during_a_run() {
    use std::os::unix::fs::PermissionsExt;
    let arena = Arena::new();
    let script = |text: &str| {
        arena.write("run", format!("#!/bin/sh\n{text}\n"));
        fs::set_permissions(arena.path("run"), fs::Permissions::from_mode(0o755)).unwrap();
    };
    let flags = "--engine './run {seed}' --engine mock --size 5";
    script("exec mock net=a.bin");
    arena.write("a.bin", b"\xff old");
    arena.run(&format!("{flags} --games 1"));
    arena.write("a.bin", b"\xff new");
    arena.refuses(&format!("{flags} --games 2"), 1, "a.bin has changed");
    script(r#"exec mock "net=$(dirname "$0")/a.bin""#);
    arena.run(&format!("{flags} --games 1 --out beside"));
    assert!(arena.read("beside/match.json").contains(r#""mock": ""#), "it is on the PATH");
    arena.write("a.bin", b"\xff newer");
    arena.refuses(&format!("{flags} --games 2 --out beside"), 1, "a.bin has changed");
    script("exec mock stones=3");
    arena.refuses(&format!("{flags} --games 2"), 1, "./run has changed");
    // Its first process, which only gives its name, has the seed 1.
    script("[ $1 = 1 ] || echo more >>a.bin; exec mock net=a.bin");
    arena.refuses(&format!("{flags} --games 2 --out other"), 1, "changed during the match");
}

#[test]
fn a_report_that_was_edited_is_kept() {
    let arena = Arena::new();
    arena.duel("", "", "--games 2");
    let edited = arena.read("out/summary.csv") + "my note";
    arena.write("out/summary.csv", &edited);
    for games in [4, 6] {
        assert_eq!(arena.duel("", "", &format!("--games {games}")).len(), games);
    }
    assert_eq!(arena.read("out/summary.csv"), edited);
    assert!(arena.read("out/summary-2.csv").contains("A,6,"));
}
