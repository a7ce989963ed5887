//! Bad input is refused with its cause, changes nothing and never ends the engine.

use yose::internals::engine::catalogue::entries;
use yose::internals::gtp::commands::COMMANDS;
use yose::internals::random::Random;

use crate::client::{Client, QUICK};

#[test]
fn each_refusal_names_its_cause_and_keeps_the_game() {
    let mut client = Client::after("boardsize 9;play b E5;play w C3");
    let before = client.run("printsgf");
    for (command, cause) in [
        ("play", "expected play COLOUR ACTION"),
        ("play b", "expected play COLOUR ACTION"),
        ("play purple D4", "invalid color \"purple\""),
        ("play b I3", "invalid vertex \"I3\""),
        ("play b K10", "K10 is off the board"),
        ("play b D4 D5", "invalid vertex"),
        ("play chance D4", "illegal move"),
        ("genmove", "expected genmove COLOUR"),
        ("genmove chance", "no die or card is due"),
        ("boardsize 1", "unacceptable size"),
        ("boardsize -9", "unacceptable size"),
        ("boardsize 99999999999999999999", "unacceptable size"),
        ("boardsize nine", "\"nine\" is not a size"),
        ("komi nan", "\"nan\" is not a number"),
        ("komi 1e999", "is not a number"),
        ("fixed_handicap 2", "board not empty"),
        ("set_free_handicap A1 A1", "A1 is named twice"),
        ("set_free_handicap A1 pass", "bad vertex list"),
        ("set_position b A1 w A2 w B1", "the chain at A1 has no liberty"),
        ("set_position b A1 w", "expected set_position"),
        ("gogui-setup w E5", "E5 is occupied"),
        ("gogui-play_sequence b A1 w A2 b A2", "A2 is occupied (move 3)"),
        ("yose-position B ../...", "row 2 has 3 points"),
        ("yose-position B ../.Q", "row 2 has 'Q'"),
        ("yose-variant chess960", "unknown variant \"chess960\""),
        ("yose-variant go size=40", "option size"),
        ("yose-perft 12", "more than the limit"),
        ("yose-perft 4000000000", "past the limit of 64"),
        ("time_settings 1 x 1", "\"x\" is not a number"),
        ("kgs-time_settings byoyomi 1", "expected byoyomi MAIN PERIOD PERIODS"),
        ("kata-time_settings hourglass 1", "unknown time system"),
        ("kata-set-rules {", "bad JSON"),
        ("kata-set-rules klingon", "unknown rules \"klingon\""),
        ("kata-set-param maxTime soon", "maxTime: \"soon\""),
        ("kata-analyze b 10 ownership", "expected kata-analyze"),
        ("lz-analyze avoid b Z9 1", "Z9 is off the board"),
        ("lz-analyze purple", "unknown color or option"),
        ("final_status_list undead", "alive|dead|seki"),
        ("loadsgf .", "cannot load file: it is not a regular file"),
        ("loadsgf -", "cannot load file"),
        ("printsgf no/such/folder.sgf", "cannot write no/such/folder.sgf"),
        ("gg-undo 3", "cannot undo"),
    ] {
        let reply = client.ask(command);
        assert!(reply.starts_with("? ") && reply.contains(cause), "{command}: {reply}");
        assert_eq!(client.run("printsgf"), before, "{command}");
    }
}

#[test]
fn lines_are_cleaned_as_the_specification_says() {
    let mut client = Client::new(&QUICK);
    client.write(b"\xef\xbb\xbf1 name\r\n\n \t\n# remark\n2\tpl\x01ay  BLACK \tPASS # why\r\n");
    client.write(b"3\n4 \xff\xfe\n007 protocol_version");
    let said = client.finish().join("\n");
    assert_eq!(said, "=1 Yose\n\n=2 \n\n?3 unknown command\n\n?4 unknown command\n\n=007 2\n");
}

#[test]
fn a_script_may_be_in_utf16_or_a_code_page() {
    let name = "中国围棋甲级联赛";
    let script = format!("kata-set-param name {name}\r\nname\r\n");
    let utf16 = |order: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{script}").encode_utf16().flat_map(order).collect()
    };
    let gbk = encoding_rs::GBK.encode(&script).0.into_owned();
    for bytes in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), gbk] {
        let mut client = Client::new(&QUICK);
        client.write(bytes);
        assert_eq!(client.finish().join("\n"), format!("= \n\n= {name}\n"));
    }
}

#[test]
fn an_overlong_line_is_refused_whole() {
    let mut client = Client::new(&QUICK);
    let reply = client.ask(&format!("5 komi 1{}name", " ".repeat(3 << 20)));
    assert_eq!(reply, "?5 the line is longer than the limit of 1 MiB");
    assert_eq!(client.ask("get_komi"), "= 7.5");
}

#[test]
fn random_commands_break_no_game() {
    let words: Vec<_> =
        "b w B W chance R B2 A1 B2 C3 D4 A2 b1 Z25 pass resign 0 1 2 3 5 -1 0.5 1e300 \
        true dead seki japanese tromp-taylor byoyomi fischer moves line ../XO X../.O./... é"
            .split_whitespace()
            .collect();
    let is_safe = |name: &&str| {
        !name.ends_with("-analyze") && !["quit", "yose-perft", "yose-endgame"].contains(name)
    };
    let names: Vec<_> = COMMANDS.iter().map(|command| command.name).filter(is_safe).collect();
    let mut random = Random::new(1);
    let mut client = Client::new(&["--threads", "1", "--seed", "1", "--playouts", "3"]);
    for entry in entries() {
        client.run(&format!("yose-variant {}", entry.name));
        client.ask("boardsize 5");
        for _ in 0..250 {
            let mut command = names[random.below(names.len())].to_owned();
            if random.below(3) == 0 {
                command = ["play b", "play w", "yose-try b"][random.below(3)].to_owned();
            }
            for _ in 0..[0, 1, 1, 1, 2, 3][random.below(6)] {
                command = format!("{command} {}", words[random.below(words.len())]);
            }
            let reply = client.ask(&command);
            let is_sound = reply.starts_with(['=', '?']) && !reply.contains("internal error");
            assert!(is_sound, "{}: {command}: {reply}", entry.name);
        }
    }
    assert_eq!(client.finish(), [""; 0]);
}

#[test]
fn a_refused_sequence_keeps_the_records_result() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "(;SZ[9]RE[B+R];B[ee])").unwrap();
    let mut client = Client::new(&QUICK);
    client.run(&format!("loadsgf {}", file.path().display()));
    assert!(client.ask("gogui-play_sequence w A1 b A1").starts_with('?'));
    assert!(client.run("printsgf").contains("RE[B+R]"));
}
