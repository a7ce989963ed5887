//! One recorded random game of each kind, so that a change of its rules shows as a diff.
//!
//! Each try is followed by the number of actions that were listed. After a change that is meant,
//! `YOSE_RECORD=1 cargo test --test variants playthroughs` writes the files again.

use crate::contract::{listed, random_game, small_variants};
use std::path::Path;
use yose::internals::draw::diagram::diagram;
use yose::internals::engine::catalogue::Variant;
use yose::internals::engine::record::Try;
use yose::internals::game::Game;

fn playthrough(variant: &Variant) -> String {
    let (record, states) = random_game(variant, 1);
    let word = |(&Try { seat, action, .. }, game): (&Try, &dyn Game)| {
        let (name, count) = (game.action_name(action), listed(game, seat).len());
        format!("{} {name} /{count}", game.seat_name(seat))
    };
    let words: Vec<String> = record.tries().zip(states.iter().map(Box::as_ref)).map(word).collect();
    let lines: Vec<String> = words.chunks(6).map(|line| line.join(", ")).collect();
    let end = states.last().unwrap();
    format!("{}\n\n{}\n\n{:?}\n", lines.join("\n"), diagram(&**end), end.standing())
}

#[test]
fn every_game_goes_as_it_was_recorded() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/variants/playthroughs");
    for variant in small_variants() {
        let (path, found) =
            (folder.join(format!("{}.txt", variant.entry.name)), playthrough(&variant));
        if std::env::var_os("YOSE_RECORD").is_some() {
            std::fs::write(&path, &found).unwrap();
        }
        let recorded = std::fs::read_to_string(&path).unwrap();
        let differing = found.lines().zip(recorded.lines()).find(|pair| pair.0 != pair.1);
        assert_eq!(differing, None, "{}", path.display());
        assert_eq!(found.lines().count(), recorded.lines().count(), "{}", path.display());
    }
}
