//! When to resign.

use crate::board::Colour;
use crate::eval::go::{Setup, decided};
use crate::search::Report;

/// The share of the points in play that may yet be won: with next to no chance, and with a little.
const HOPE: [f32; 2] = [0.3, 0.6];
const FEWEST_VISITS: u64 = 50;
/// The least share of the board that is filled: in an even game, and after giving a handicap.
const FILLED: [f32; 2] = [0.2, 0.5];

/// Whether the game is lost beyond doubt: the win rate is below `threshold`, and the points still
/// in play could hardly make up the gap. A handicap is no reason to give up before half-way.
pub fn is_hopeless(setup: &Setup, report: &Report, threshold: f32) -> bool {
    let (go, best) = (&setup.go, &report.candidates[0]);
    let area = go.size().area() as f32;
    let in_play = (1.0 - decided(&report.ownership)) * area;
    let filled = go.position().occupied().len() as f32 / area;
    let is_catching_up = go.handicap() > 0 && go.to_move() == Colour::White;
    let doubt = if best.winrate < threshold / 5.0 { HOPE[0] } else { HOPE[1] };
    setup.variant.coupons.is_none()
        && best.winrate < threshold
        && (report.proven_win == Some(false)
            || report.visits >= FEWEST_VISITS
                && filled > if is_catching_up { FILLED[1] } else { FILLED[0] }
                && -best.score > doubt * in_play)
}
