//! Fingerprints that are the same on every system and in every release, as folders store them.

use crate::engine::record::Event;
use crate::game::Game;
use std::fmt::Write;

/// Of what happened, without the times.
pub fn of_events(game: &dyn Game, events: &[Event]) -> u64 {
    let mut text = String::new();
    for event in events {
        let _ = match event {
            Event::Try(it) => write!(text, "{} {};", it.seat.0, game.action_name(it.action)),
            Event::SetUp { diagram, to_move } => write!(text, "{} {diagram};", to_move.0),
            Event::Handicap(stones) => stones.iter().try_for_each(|point| write!(text, "{point};")),
            Event::Coupons(stack) => write!(text, "{stack};"),
            Event::Time(..) => Ok(()),
            Event::Turn(seat) => write!(text, "{};", seat.0),
        };
    }
    of_text(&text)
}

pub fn of_text(text: &str) -> u64 {
    // FNV-1a, whose weak low bits the last step mends.
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    crate::random::scatter(text.bytes().fold(0xcbf2_9ce4_8422_2325, step))
}
