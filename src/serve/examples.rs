//! Positions to begin with: a few of our own, and endgames made at random.

use serde_json::{Value, json};

use super::Problem;
use super::study::Query;
use crate::board::Size;
use crate::endgame::sample::Recipe;
use crate::random::Random;
use crate::sgf::{self, Tree};

macro_rules! examples {
    ($($name:literal at $moves:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../data/examples/", $name, ".sgf")), $moves)),*]
    };
}

/// Each record has its title in `GN` and what it shows in `GC`, and opens after so many moves.
static EXAMPLES: &[(&str, &str, usize)] = examples!["hane" at 0, "three-plays" at 0, "last-point" at 0, "small-game" at 97, "whole-game" at 200];

pub fn all() -> Result<Value, Problem> {
    let describe = |&(name, record, at): &(&str, &str, usize)| {
        let root = &sgf::read_first(record.as_bytes())?[Tree::ROOT];
        let query = Query { record: record.into(), at: Some(at), ..Query::default() };
        Ok(json!({
            "name": name,
            "title": root.get("GN"),
            "about": root.get("GC"),
            "record": record,
            "at": at,
            "svg": query.position()?["svg"],
        }))
    };
    EXAMPLES.iter().map(describe).collect()
}

/// A new endgame of four small fights, with walls that make its answers exact.
pub fn random(seed: u64) -> Value {
    let size = Size::new(9, 10).expect("the size is allowed");
    let recipe =
        Recipe { size, widths: &[3], height: 2, windows: 4, emptiness: 0.6, hot: true, kos: false };
    json!({"record": recipe.position(&mut Random::new(seed)).to_string()})
}
