//! Canonical forms and thermographs of seeded random games, against a peer:
//! `cargo bench --bench cgt [-- --peer PROGRAM]`.
//!
//! The peer is given the path of a file with one game a line, in braces, the parts of a sum joined
//! by ` + `. It prints the seconds that it took to read, add and heat them all, and then each one's
//! mean and temperature. We start each game with an empty table, so nothing carries over.

use std::process::Command;
use std::time::Instant;
use yose::cgt::Games;
use yose::internals::random::Random;

/// A game whose options tend to favour their player, so that most are hot.
fn tree(random: &mut Random, depth: usize, centre: i32) -> String {
    if depth == 0 || random.below(8) == 0 {
        return centre.to_string();
    }
    let [left, right] = [1, -1].map(|sign| {
        let count = 1 + random.below(2);
        let option = |_| {
            let gain = random.below(7) as i32;
            tree(random, depth - 1, centre + sign * gain)
        };
        (0..count).map(option).collect::<Vec<_>>().join(",")
    });
    format!("{{{left}|{right}}}")
}

fn main() {
    let peer = std::env::args().skip_while(|word| word != "--peer").nth(1);
    println!("{:28} {:>9} {:>9} {:>7}", "games", "yose s", "peer s", "ratio");
    for (name, count, parts, depth) in [
        ("5000 trees of depth 3", 5000, 1, 3),
        ("300 trees of depth 6", 300, 1, 6),
        ("300 sums of 2, depth 3", 300, 2, 3),
        ("100 sums of 4, depth 2", 100, 4, 2),
    ] {
        let mut random = Random::new(1);
        let mut sum =
            || (0..parts).map(|_| tree(&mut random, depth, 0)).collect::<Vec<_>>().join(" + ");
        let lines: Vec<String> = (0..count).map(|_| sum()).collect();
        let start = Instant::now();
        let solve = |line: &String| {
            let mut games = Games::new();
            let game = games.parse(line).unwrap();
            (games.thermograph(game).unwrap().mean(), games.temperature(game).unwrap())
        };
        let answers: Vec<_> = lines.iter().map(solve).collect();
        let ours = start.elapsed().as_secs_f64();
        let Some(peer) = &peer else {
            println!("{name:28} {ours:9.4}");
            continue;
        };
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, lines.join("\n")).unwrap();
        let output =
            String::from_utf8(Command::new(peer).arg(file.path()).output().unwrap().stdout)
                .unwrap();
        let (theirs, their_answers) = output.split_once('\n').expect("the peer's time");
        let answers: Vec<_> =
            answers.iter().map(|(mean, temperature)| format!("{mean} {temperature}")).collect();
        assert_eq!(answers, their_answers.lines().collect::<Vec<_>>(), "the answers differ");
        let theirs: f64 = theirs.parse().unwrap();
        println!("{name:28} {ours:9.4} {theirs:9.4} {:7.1}", theirs / ours);
    }
}
