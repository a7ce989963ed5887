//! Move counts in positions of every game.

use crate::{after, start};
use yose::internals::game::Game;

#[test]
fn every_count_is_right() {
    let (mut games, mut wrong) = (std::collections::BTreeSet::new(), Vec::new());
    for case in include_str!("perft.txt").lines().filter(|line| !line.starts_with('#')) {
        let [name, counts, moves] = case.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
            panic!("a bad case: {case}");
        };
        let game: &dyn Game = &after(start(name), moves);
        for (depth, count) in (1..).zip(counts.split(' ')) {
            let found = game.perft(depth, &mut || false).unwrap();
            if found.to_string() != count {
                wrong.push(format!("{found} at depth {depth} in {case}"));
            }
        }
        games.insert(name);
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert_eq!(games.len(), yose::internals::tabletop::built_in().len());
}
