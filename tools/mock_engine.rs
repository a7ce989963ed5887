//! A GTP engine that answers at once, or misbehaves to order: for the tests and the benchmark of
//! `yose match`. It needs only `rustc`.
//!
//! Black fills the board from the left and White from the right, so the count of a game is known.
//! Its arguments are `KEY=VALUE`:
//!
//! - `name`; `stones` to place before it passes; `moves`, a list to play first
//! - `shuffle=1` plays the same stones in an order drawn from the seed
//! - `resign`, the percentage of games that it resigns; `delay`, milliseconds for each move
//! - `fault` (see [`misbehave`]) strikes at its move number `at`
//! - `dead`, `cleanup` and `score` are its replies about the end; `knows` lists more commands
//! - `diary`, a file that gets its process id, its folder, `$MOCK_NOTE` and each command

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{self, Write};
use std::time::Duration;
use std::{env, process, thread};

const COMMANDS: &str = "name version protocol_version list_commands quit boardsize clear_board \
                        komi play genmove set_random_seed final_status_list final_score";

#[derive(Default)]
struct Mock {
    options: HashMap<String, String>,
    size: usize,
    taken: HashSet<String>,
    /// The moves still to be played, last first.
    plan: Vec<String>,
    moves: usize,
    seed: u64,
}

impl Mock {
    fn text(&self, key: &str) -> &str {
        self.options.get(key).map_or("", String::as_str)
    }

    fn list(&self, key: &str) -> Vec<String> {
        self.text(key).split(',').filter(|item| !item.is_empty()).map(String::from).collect()
    }

    fn number(&self, key: &str, usual: usize) -> usize {
        self.text(key).parse().unwrap_or(usual)
    }

    fn below(&mut self, bound: usize) -> usize {
        self.seed = self.seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.seed >> 33) as usize % bound
    }

    fn make_plan(&mut self, is_black: bool) {
        let size = self.size;
        let point = |index: usize| {
            let column = if is_black { index / size } else { size - 1 - index / size };
            format!("{}{}", b"ABCDEFGHJKLMNOPQRSTUVWXYZ"[column] as char, index % size + 1)
        };
        self.plan = (0..self.number("stones", size)).rev().map(point).collect();
        for last in (1..self.plan.len() * self.number("shuffle", 0)).rev() {
            let other = self.below(last + 1);
            self.plan.swap(last, other);
        }
        if self.below(100) < self.number("resign", 0) {
            self.plan.push("resign".into());
        }
    }

    fn genmove(&mut self, colour: &str) -> Result<String, String> {
        if self.moves == 0 {
            self.make_plan(colour.starts_with(['b', 'B']));
        }
        self.moves += 1;
        thread::sleep(Duration::from_millis(self.number("delay", 0) as u64));
        if self.moves == self.number("at", 1) {
            misbehave(self.text("fault"))?;
        }
        if let Some(given) = self.list("moves").get(self.moves - 1) {
            self.taken.insert(given.clone());
            return Ok(given.clone());
        }
        while let Some(point) = self.plan.pop() {
            if self.taken.insert(point.clone()) {
                return Ok(point);
            }
        }
        Ok("pass".into())
    }

    fn answer(&mut self, words: &[&str]) -> Result<String, String> {
        match *words {
            ["name"] => return Ok(self.options.get("name").map_or("mock", |it| it).into()),
            ["version"] => return Ok("1".into()),
            ["protocol_version"] => return Ok("2".into()),
            ["list_commands"] => {
                let all = COMMANDS.split(' ').map(String::from).chain(self.list("knows"));
                return Ok(all.collect::<Vec<_>>().join("\n"));
            }
            ["boardsize", size] => self.size = size.parse().map_err(|_| "unacceptable size")?,
            ["clear_board"] | ["yose-variant", ..] => (self.taken, self.moves) = Default::default(),
            ["set_random_seed", seed] => self.seed = seed.parse().map_err(|_| "bad seed")?,
            ["play", ..] if self.text("fault") == "refuse" => return Err("illegal move".into()),
            ["play", _, point] => _ = self.taken.insert(point.to_uppercase()),
            ["genmove", colour] => return self.genmove(colour),
            ["kgs-genmove_cleanup", _] => {
                let fresh = self.list("cleanup").into_iter().find(|it| !self.taken.contains(it));
                self.taken.extend(fresh.clone());
                return Ok(fresh.unwrap_or("pass".into()));
            }
            ["final_status_list", "dead"] => return Ok(self.list("dead").join(" ")),
            ["final_score"] => return Ok(self.options.get("score").map_or("0", |it| it).into()),
            ["komi", _] | ["quit"] => {}
            [command, ..] if self.list("knows").iter().any(|known| known == command) => {}
            _ => return Err("unknown command".into()),
        }
        Ok(String::new())
    }
}

fn misbehave(fault: &str) -> Result<(), String> {
    match fault {
        "crash" => {
            eprintln!("out of cheese");
            process::exit(3);
        }
        "hang" => thread::sleep(Duration::from_secs(600)),
        "flood" => while io::stdout().write_all(&[b'x'; 4096]).is_ok() {},
        "blanks" => while io::stdout().write_all(&[b'\n'; 4096]).is_ok() {},
        "chatter" => (0..20_000).for_each(|line| eprintln!("{line:>99}")),
        "noise" => println!("\x1b[2Jthinking..."),
        "error" => return Err("cannot think".into()),
        _ => {}
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let pair = |word: String| word.split_once('=').map(|(key, value)| (key.into(), value.into()));
    let mut mock = Mock { options: env::args().filter_map(pair).collect(), ..Mock::default() };
    let mut diary = File::options().create(true).append(true).open(mock.text("diary")).ok();
    let mut note = |line: String| diary.as_mut().map(|diary| diary.write_all(line.as_bytes()));
    let (folder, extra) = (env::current_dir()?, env::var("MOCK_NOTE").unwrap_or_default());
    note(format!("started {} in {} {extra}\n", process::id(), folder.display()));
    for line in io::stdin().lines() {
        let line = line?;
        note(format!("{line}\n"));
        let mut words: Vec<&str> = line.split_whitespace().collect();
        let Some(first) = words.first() else { continue };
        let id = if first.parse::<u32>().is_ok() { words.remove(0) } else { "" };
        let reply = match mock.answer(&words) {
            Ok(text) => format!("={id} {text}\n\n"),
            Err(text) => format!("?{id} {text}\n\n"),
        };
        io::stdout().write_all(reply.as_bytes())?;
        if words == ["quit"] {
            break;
        }
    }
    Ok(())
}
