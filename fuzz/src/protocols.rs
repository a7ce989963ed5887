//! The protocols: whole sessions, with the least thought for each move.

use std::io::{self, Cursor};
use std::time::Duration;

use yose::internals::engine::Engine;
use yose::internals::engine::catalogue::Variant;
use yose::internals::engine::player::{Endgame, Resources};
use yose::internals::engine::settings::Settings;
use yose::internals::wire::{Input, Log, Output};
use yose::internals::{analysis, gtp, uci};

fn settings() -> Settings {
    Settings {
        resources: Resources { threads: 1, memory_mb: Resources::LEAST_MEMORY_MB, seed: 1 },
        playouts: Some(2),
        seconds: Some(Duration::from_millis(5)),
        endgame: Some(Endgame::Off),
        ..Settings::default()
    }
}

fn engine() -> Engine {
    let mut variant = Variant::default();
    variant.options.set("size", "5").expect("Go has a size");
    Engine::new(variant, settings()).expect("the game starts")
}

/// The lines that have none of the `avoided` words, however they are disguised.
fn wires(bytes: &[u8], avoided: &[&str]) -> (Input, Output) {
    let is_kept = |line: &&[u8]| {
        let letters: Vec<u8> = line.iter().copied().filter(u8::is_ascii_alphabetic).collect();
        let letters = String::from_utf8_lossy(&letters).to_lowercase();
        !avoided.iter().any(|word| letters.contains(word))
    };
    let kept = bytes.split_inclusive(|&byte| byte == b'\n').filter(is_kept);
    let input = Cursor::new(kept.flatten().copied().collect::<Vec<u8>>());
    (Input::new(input, Log::default()), Output::new(io::sink(), Log::default()))
}

pub fn gtp(bytes: &[u8]) {
    // The first opens files, and the others may rightly take long.
    let avoided = ["sgf", "param", "perft", "endgame", "yoseshow", "final"];
    let (input, output) = wires(bytes, &avoided);
    gtp::Session::new(engine(), input, output).run();
}

pub fn query(bytes: &[u8]) {
    let (input, output) = wires(bytes, &[]);
    analysis::run(
        engine(),
        &input,
        output,
        analysis::Habits { finishes: false, warns_of_fields: true },
    );
}

pub fn uci(bytes: &[u8]) {
    let (input, output) = wires(&[bytes, b"\nquit\n"].concat(), &["perft", "hash", "threads"]);
    let variant = Variant::named("xiangqi").expect("the game is built in");
    uci::Session::new(variant, settings(), None, output).expect("UCI carries it").run(&input);
}
