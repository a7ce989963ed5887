//! The rows of Go and its variants. Plain Go comes first.

use super::Entry;
use crate::go::Go;

pub static GAMES: &[Entry] = &[Entry {
    name: "go",
    description: "Go, under any of the usual rules",
    settings: &[Go::SIZE, Go::KOMI, Go::RULES],
    start: |options| Ok(Box::new(Go::from_options(options)?)),
}];
