//! Match files and flags, good and bad.

use crate::support::Arena;

#[test]
fn a_file_gives_each_engine_its_folder_environment_and_commands() {
    let arena = Arena::new();
    let file = "\u{feff}size = 5\nkomi = 6.5\ngames = 2\nopenings = ['a.sgf']\n\
                [[engine]]\nname = 'one'\ncommand = 'mock diary=diary knows=level'\ndir = 'home'\n\
                env = { MOCK_NOTE = 42 }\nstartup = ['level 3']\n\
                [[engine]]\ncommand = 'mock diary=diary seed={seed}'\nown_seed = true\n";
    arena.write("runs/m.toml", file.replace('\n', "\r\n"));
    arena.write("runs/a.sgf", "(;SZ[5];B[cc])");
    arena.write("runs/home/diary", "");
    assert_eq!(arena.run("runs/m.toml --komi 2")["title"], "go, size 5, komi 2");
    assert_eq!(arena.games("runs/m")[1]["W"], "one");
    assert!(arena.heard("runs/home/diary", "started")[0].ends_with("home 42"));
    assert_eq!(arena.heard("runs/home/diary", "level"), ["level 3"]);
    assert_eq!(arena.heard("runs/home/diary", "set_random_seed").len(), 2);
    // Once to introduce itself, then once for each game's seed.
    assert_eq!(arena.heard("runs/diary", "started").len(), 3);
    assert_eq!(arena.heard("runs/diary", "set_random_seed").len(), 0);
}

#[test]
fn a_mistake_in_a_file_is_named_with_its_place() {
    let arena = Arena::new();
    let two = "[[engine]]\ncommand = 'mock'\n[[engine]]\ncommand = 'mock'\n";
    for (head, tail, cause) in [
        ("size = 9\ngame = 4\n", "", "m.toml: line 2: unknown field `game`"),
        ("games = 'many'\n", "", "m.toml: line 1: invalid type"),
        ("games = '2'\n", "", "expected a whole number"),
        ("size = 9\nout = \"C:\\go\"\n", "", "needs single quotes"),
        ("rules = “japanese”\n", "", "type U+201C"),
        ("size\u{a0}= 9\n", "", "type U+00A0"),
        ("timeout = 4e7\n", "", "up to a year"),
        ("version = 2\n", "", "version 2"),
        ("games = 0\n", "", "games: a match has from 1"),
        ("", "[[engine]]\nname = 'x'", "missing field `command`"),
        ("", "clock = '5 minutes'", "engine 2: clock: \"5 minutes\" is not a clock"),
        ("", "timeout = nan", "engine 2: timeout"),
        ("", "startup = [\"a\\nb\"]", "engine 2: each start-up command must be one line"),
        ("teams = [['x'], ['y']]\n", "", "no engine has the name x"),
        ("sprt = { elo0 = 5, elo1 = 0 }\n", "", "elo0 must be below elo1"),
    ] {
        arena.write("m.toml", format!("{head}{two}{tail}"));
        arena.refuses("m.toml", 1, cause);
    }
    assert!(!arena.path("m").exists());
}

#[test]
fn bad_flags_are_refused_before_any_game() {
    let arena = Arena::new();
    arena.write("over.sgf", "(;SZ[5];B[];W[])");
    arena.write("two.sgf", "(;SZ[5])(;SZ[7])");
    arena.write("bad.sgf", "(;SZ[5];B[aa];W[aa])");
    arena.refuses("--engine mock", 2, "--engine COMMAND twice");
    for (flags, status, cause) in [
        ("--shard 3/2", 2, "I from 1 to N"),
        ("--games 0", 2, "--games"),
        ("--sprt 5", 2, "two or four numbers"),
        ("--dir 3=x", 2, "no such engine"),
        ("--size 99", 2, "from 2 to 25"),
        ("--engine uci:mock", 2, "a UCI engine plays only"),
        ("--variant no-such-game", 2, "the variants are go"),
        ("--engine '\"open'", 2, "engine 3: its command line leaves a quote open"),
        ("--engine mock --sprt 0,5", 2, "two engines"),
        ("--openings none.sgf", 1, "none.sgf"),
        ("--openings over.sgf", 1, "over.sgf: the game is over"),
        ("--openings two.sgf", 1, "two.sgf: game 2: the board's size is 7"),
        ("--openings bad.sgf", 1, "bad.sgf: move 2"),
    ] {
        arena.refuses(&format!("--engine mock --engine mock {flags}"), status, cause);
    }
    assert!(!arena.path("out").exists());
}

#[test]
fn paths_may_have_spaces_and_chinese_characters() {
    let arena = Arena::new();
    let engine = "[[engine]]\ncommand = 'random'\n";
    arena.write(
        "围棋 a/比 赛.toml",
        format!("games = 2\nopenings = ['布 局.sgf']\n{engine}{engine}"),
    );
    arena.write("围棋 a/布 局.sgf", "(;SZ[5];B[cc])");
    assert_eq!(arena.run("'围棋 a/比 赛.toml'")["games"], 2);
    assert_eq!(arena.run("--merge '围棋 a/比 赛' --out '全 部'")["games"], 2);

    arena.write("my engines/old", "");
    arena.refuses("--engine 'my engines/old --fast' --engine random", 1, "needs quotes");
}
