//! One game with its clock, player and settings, and the catalogue of games.

pub mod bench;
pub mod catalogue;
mod choosing;
pub mod clock;
mod coupons;
mod either_count;
mod endgame;
mod finish;
mod human;
pub mod level;
pub mod life;
pub mod net;
pub mod net_bench;
mod opening;
pub mod player;
pub mod record;
mod remote_referee;
pub mod settings;
mod table;
pub mod tally;
mod teaching;
mod thinking;

use std::time::Duration;

use crate::game::{Game, Seat};
use crate::random::Random;

/// All that a front drives. `table.rs` changes its game, and `thinking.rs` asks its player.
pub struct Engine {
    pub settings: settings::Settings,
    record: record::Record,
    game: Box<dyn Game>,
    /// By seat; partners use the first one's.
    clocks: [clock::Clock; Seat::LIMIT],
    /// By how much recent moves have outrun their limits, which is added to the margin for lag.
    overrun: Duration,
    /// For dice and cards.
    random: Random,
    /// For its own choices, which so differ from one game to the next.
    whims: Random,
    player: Option<thinking::Seated>,
    /// It remembers the regions of earlier analyses.
    estimator: Option<crate::endgame::Estimator>,
    last_move: Option<(Seat, player::Decision)>,
    /// Whether the last change to the game was the engine's own move.
    expects_reply: bool,
    remote_referee: Option<remote_referee::RemoteReferee>,
}
