//! The rules that a definition cannot state. A definition names one of these by `code NAME`.

mod black_hole;
mod chess;
pub mod decoy;
mod five_sticks;
mod janggi;
mod rising_steps;

use super::position::Sort;
use super::rules::{Code, Rules};

pub static CODES: &[(&str, &dyn Code)] = &[
    ("black-hole", &black_hole::BlackHole),
    ("chess", &chess::Chess),
    ("decoy", &decoy::Decoy),
    ("five-sticks", &five_sticks::FiveSticks),
    ("janggi", &janggi::Janggi),
    ("rising-steps", &rising_steps::RisingSteps),
];

/// Lets moves of `sort` carry a tag up to `tags`, unless there would be too many actions.
fn allow_tags(rules: &mut Rules, sort: Sort, tags: u8) -> Result<(), String> {
    rules.tagged = Some(sort);
    if rules.has_actions_for(tags) { Ok(()) } else { Err("needs a smaller board".into()) }
}
