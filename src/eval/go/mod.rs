//! Go as the search sees it: a [`Setup`] to search from, and an evaluator to judge it by.

mod line;
mod patterns;
mod setup;

pub use line::Line;
pub use patterns::{Patterns, playout, priors};
pub use setup::{Setup, VariantRules};

use crate::search::{Simulation, Style};

/// With this share of the board [`decided`], the game may be over.
pub const NEARLY_OVER: f32 = 0.7;

/// A way to judge Go positions: by playouts, or by a net.
pub trait GoEvaluator: Send + Sync {
    fn style(&self, setup: &Setup) -> Style;

    /// Black is seat 0, and ownership is in reading order. A [`Line`] does the bookkeeping.
    fn simulation<'a>(&'a self, setup: &'a Setup) -> Box<dyn Simulation + 'a>;

    /// Whether one evaluation says all that it knows of a position, as a net's does.
    fn is_steady(&self, _setup: &Setup) -> bool {
        false
    }

    /// How many points the mover would lose by handing over the turn, if one evaluation tells.
    fn worth_of_turn(&self, _setup: &Setup) -> Option<f32> {
        None
    }

    /// Whether playouts should have a say in which stones are dead, beside its own.
    fn wants_second_opinion(&self) -> bool {
        false
    }

    /// Drops whatever it remembers of earlier positions.
    fn forget(&mut self) {}
}

/// The share of a board whose owner is known, from 0 to 1.
pub fn decided(ownership: &[f32]) -> f32 {
    ownership.iter().map(|owner| owner.abs()).sum::<f32>() / ownership.len().max(1) as f32
}
