//! Fuzz targets for every reader that Yose has; `READER` in the environment chooses one.
//!
//! No input may panic, hang or exhaust memory, and what is read must survive being written.

#![no_main]

mod files;
mod protocols;

use std::sync::LazyLock;

static READER: LazyLock<fn(&[u8])> =
    LazyLock::new(|| match std::env::var("READER").unwrap_or_default().as_str() {
        "gtp" => protocols::gtp,
        "query" => protocols::query,
        "uci" => protocols::uci,
        "sgf" => files::sgf,
        "diagram" | "server" | "packed" => files::position,
        "expression" => files::expression,
        "net" => files::net,
        "match" => files::match_file,
        "definition" => files::definition,
        "puzzle" => files::puzzle,
        other => panic!("READER is {other:?}; fuzz/run lists the readers"),
    });

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| READER(bytes));
