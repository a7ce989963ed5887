//! Perpetual chase, in the referee and in the search.

use crate::{after, at};
use yose::internals::engine::player::Resources;
use yose::internals::engine::player::tabletop::TabletopPlayer;
use yose::internals::game::{Game, Seat};
use yose::internals::search::Limits;
use yose::internals::tabletop::Tabletop;

/// Each repetition's winner, start and moves.
fn repetitions() -> impl Iterator<Item = (Option<Seat>, Tabletop, Vec<&'static str>)> {
    include_str!("repetitions.txt").lines().filter(|line| !line.starts_with('#')).map(|line| {
        let [winner, fen, moves] = line.split(" | ").collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let winner = "BW".find(winner).map(|index| Seat(index as u8));
        (winner, at("xiangqi", fen), moves.split(' ').collect::<Vec<_>>().repeat(2))
    })
}

#[test]
fn every_repetition_gets_its_ruling() {
    for (winner, start, moves) in repetitions() {
        let game = after(start.clone(), &moves.join(" "));
        let ending = if winner.is_some() { "perpetual chase" } else { "repetition" };
        let found = (game.standing().winners.iter().next(), game.ending());
        assert_eq!(found, (winner, Some(ending)), "{} {moves:?}", start.fen());
    }
}

#[test]
fn the_search_breaks_off_its_own_chase_and_takes_the_win_from_anothers() {
    for (winner, start, moves) in repetitions().filter(|case| case.0.is_some()) {
        let mut game = after(start, &moves[..moves.len() - 2].join(" "));
        let mut player = TabletopPlayer::new(Resources { threads: 1, memory_mb: 16, seed: 1 });
        let limits = Limits { playouts: Some(1500), ..Limits::default() };
        for (played, is_last) in moves[moves.len() - 2..].iter().zip([false, true]) {
            let finding = player.think(&game, &limits, None, &mut |_| {});
            if game.turn().mover() != winner {
                let is_lost = finding.value < -10_000;
                assert!(is_lost || game.action_name(finding.line[0]) != *played, "{}", game.fen());
            } else if is_last {
                assert!(finding.value > 10_000, "{}", game.fen());
            }
            game = after(game, played);
        }
    }
}
