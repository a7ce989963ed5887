//! The rules of Go: legal moves, life and the count.

mod benson;
mod count;
mod handicap;
mod referee;
mod rules;
mod seki;
mod spelling;
pub mod variants;
mod vertex;

pub use benson::{immortal_stones, pass_alive_area};
pub use handicap::{fixed_handicap, free_handicap};
pub use referee::{Go, Move};
pub use rules::{Compensation, Ko, Rules, Scoring, Tax};
pub use seki::in_seki;
pub use spelling::{BadRules, Spelling};
