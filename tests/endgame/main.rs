//! Coupon Go, and the values of endgames.

mod cases;
mod command;
mod coupon;
mod estimate;
mod minimax;
mod oracle;
mod player;

use std::time::Duration;
use yose::internals::board::{Colour, Position};
use yose::internals::endgame::exact::Layout;
use yose::internals::endgame::{Analysis, Budget};
use yose::internals::go::variants::coupon::Coupon;

fn analyse(position: &Position, to_move: Colour, coupons: &str) -> Analysis {
    let game = Coupon::new(*position, to_move, coupons.parse().unwrap(), 0.0);
    Analysis::new(&game, Layout::of(position), &Budget::new(Duration::from_secs(600), 1024))
}
