//! Clocks: enforced by the referee, and told to each engine in its dialect.

use crate::support::Arena;

#[test]
fn every_kind_of_clock_runs_out_for_a_slow_engine() {
    for clock in ["0.3", "0.1+2x0.05", "0.1+3/0.2", "0.3+0.01"] {
        let arena = Arena::new();
        arena.write(
            "m.toml",
            format!(
                "size = 5\ngames = 1\nlag = 0.01\n[[engine]]\ncommand = 'mock delay=120'\n\
                 clock = '{clock}'\n[[engine]]\ncommand = 'mock'"
            ),
        );
        arena.run("m.toml");
        assert_eq!(arena.games("m")[0]["result"], "W+T", "{clock}");
    }
}

#[test]
fn a_hang_on_the_clock_is_a_loss_on_time() {
    assert_eq!(Arena::new().duel("fault=hang", "", "--clock 0.1")[0]["result"], "W+T");
}

#[test]
fn the_margin_for_lag_forgives_a_late_move() {
    let games = Arena::new().duel("delay=30", "", "--clock 1x0.01 --lag 30");
    assert_eq!(games[0]["ending"], "count");
}

#[test]
fn an_engine_hears_of_its_clock_in_the_best_dialect_that_it_lists() {
    for (knows, clock, settings, left) in [
        ("time_settings", "300", "time_settings 300 0 0", "300 0"),
        ("time_settings", "0+3x30", "time_settings 0 30 1", "30 1"),
        ("time_settings", "60+25/600", "time_settings 60 600 25", "60 0"),
        ("time_settings", "60+5", "time_settings 55 5 1", "55 0"),
        ("kgs-time_settings", "0+3x30", "kgs-time_settings byoyomi 0 30 3", "30 3"),
        ("kata-time_settings", "60.5+0.5", "kata-time_settings fischer 60.5 0.5", "60.5 0"),
    ] {
        let arena = Arena::new();
        arena.duel(
            &format!("knows={knows},time_left diary=a"),
            "diary=z",
            &format!("--clock {clock}"),
        );
        assert_eq!(arena.heard("a", knows), [settings]);
        assert_eq!(arena.heard("a", "time_left")[0], format!("time_left B {left}"));
        assert!(!arena.read("z").contains("time"));
    }
}

#[test]
fn the_record_has_the_clock_and_the_time_left() {
    let arena = Arena::new();
    arena.duel("", "", "--clock 0+3x30");
    let record = arena.read("out/game-00001.sgf");
    for part in ["TM[0]OT[3x30 byo-yomi]", "BL[30.000]OB[3];W[ee]", "WL[30.000]OW[3])"] {
        assert!(record.contains(part), "{part}: {record}");
    }
}

#[cfg(unix)]
#[test]
fn the_clocks_stand_while_the_runner_is_suspended() {
    let arena = Arena::new();
    let flags =
        "--engine 'mock delay=300 stones=0 diary=a' --engine 'mock stones=0' --size 5 --games 1";
    let mut runner = arena.spawn(&format!("{flags} --clock 1x1.5 --lag 0"));
    let signal = |name: &str| {
        let mut kill = std::process::Command::new("sh");
        assert!(
            kill.arg("-c").arg(format!("kill -{name} {}", runner.id())).status().unwrap().success()
        );
    };
    crate::support::wait_until(|| !arena.heard("a", "genmove").is_empty());
    signal("STOP");
    std::thread::sleep(std::time::Duration::from_millis(1600));
    signal("CONT");
    assert!(runner.wait().unwrap().success());
    assert_eq!(arena.games("out")[0]["ending"], "count");
}
