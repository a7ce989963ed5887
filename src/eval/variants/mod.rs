//! Simulations of the variants that are more than Go with [other rules](super::go::VariantRules).
//!
//! Each module has a `style` and a `simulation`, made from what one seat [knows](crate::game::Known).

pub mod batoo;
pub mod capture;
pub mod cards;
mod course;
mod light;
pub mod multi_player;
pub mod paper;
pub mod phantom;

use crate::board::{Bitboard, Colour, Point, Position, Size};
use crate::game::{Action, Game, Known};
use crate::search::{Aim, Style};

fn game_of<G: Game>(known: &Known) -> &G {
    known.game().part().expect("a simulation is given its own game")
}

fn action_at<const W: usize>(cell: usize) -> Action {
    Bitboard::<W>::point_at(cell).into()
}

fn position_of<const W: usize>(size: Size, stones: [Bitboard<W>; 2]) -> Position {
    let mut position = Position::new(size);
    for (colour, stones) in Colour::BOTH.into_iter().zip(stones) {
        position.fill(stones.resized(), Some(colour));
    }
    position
}

/// The style of a game for area, with learnt priors and playouts.
fn area_style(size: Size) -> Style {
    let (points, scale) = (size.area(), 0.8 * (size.area() as f32).sqrt());
    Style {
        aim: Aim::WinAndPoints { scale },
        rave_actions: Point::LIMIT,
        points,
        ..Style::PATTERNS
    }
}

/// Adds an action that places nothing, the likelier the fuller the board, or if it `is_due`.
fn add_pass(options: &mut Vec<(Action, f32)>, pass: Action, size: Size, is_due: bool) {
    let total: f32 = options.iter().map(|option| option.1).sum();
    let filled = 1.0 - options.len() as f32 / size.area() as f32;
    let odds = if is_due { 0.3 } else { 1e-5 + 0.2 * filled.powi(8) };
    options.push((pass, if options.is_empty() { 1.0 } else { odds * total }));
}

/// Adds Black's area, less White's, to sums in reading order.
fn add_ownership<const W: usize>(size: Size, areas: [Bitboard<W>; 2], sums: &mut [f32]) {
    for (sign, area) in [1.0, -1.0].into_iter().zip(areas) {
        for point in area.iter() {
            if let Some(sum) = sums.get_mut(size.reading_order(point)) {
                *sum += sign;
            }
        }
    }
}

/// Of two leads for Black, the one that `colour` likes less. A player who lets the game end must
/// be content whether the dead stones then come off or not.
fn worse_for(colour: Colour, one: f32, other: f32) -> f32 {
    if colour == Colour::Black { one.min(other) } else { one.max(other) }
}
