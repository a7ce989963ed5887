//! `protocol.md` is complete, and its examples are true.

use yose::internals::engine::settings::PARAMETERS;
use yose::internals::gtp::commands::COMMANDS;

use crate::client::{Client, QUICK};

const MANUAL: &str = include_str!("../../protocol.md");
const CONVERSATIONS: &str = include_str!("conversations.txt");

/// Each example, as commands and the replies shown for them.
fn examples() -> Vec<Vec<(String, String)>> {
    let exchange = |text: &str| {
        let (command, reply) = text.split_once('\n').expect("a command has a reply");
        (command.to_owned(), reply.trim_end().to_owned())
    };
    let manual = [MANUAL, CONVERSATIONS].concat().replace('\r', "");
    let blocks = manual.split("```gtp").skip(1).filter_map(|block| block.split("```").next());
    blocks.map(|block| block.split("\n> ").skip(1).map(exchange).collect()).collect()
}

fn name(command: &str) -> &str {
    command.trim_start_matches(|c: char| c.is_ascii_digit()).split_whitespace().next().unwrap()
}

fn matches(pattern: &str, text: &str) -> bool {
    let [head, ref middle @ .., tail] = pattern.split('…').collect::<Vec<_>>()[..] else {
        return pattern == text;
    };
    let between = text.strip_prefix(head).and_then(|rest| rest.strip_suffix(tail));
    let skip =
        |rest| middle.iter().try_fold(rest, |rest: &str, piece| Some(rest.split_once(piece)?.1));
    between.and_then(skip).is_some()
}

#[test]
fn every_command_is_described_and_has_an_example() {
    let examples = examples();
    let shown: Vec<_> = examples.iter().flatten().map(|(command, _)| name(command)).collect();
    let is_named = |name| [' ', '`'].iter().any(|end| MANUAL.contains(&format!("`{name}{end}")));
    for command in COMMANDS {
        assert!(shown.contains(&command.name), "{} has no example", command.name);
        assert!(is_named(command.name), "{} is not described", command.name);
    }
    for parameter in PARAMETERS {
        assert!(is_named(parameter.name), "{} is not described", parameter.name);
    }
}

#[test]
fn every_example_is_what_the_engine_says() {
    for example in examples() {
        let mut client = Client::new(&QUICK);
        for (command, shown) in example {
            let said = if name(&command).ends_with("-analyze") {
                client.write(format!("{command}\n"));
                let head = [client.line(), client.line()].join("\n");
                client.ask("");
                head
            } else {
                client.ask(&command)
            };
            assert!(matches(&shown, &said), "> {command}\nshown:\n{shown}\nsaid:\n{said}");
        }
    }
}
