//! The rules that a definition cannot state. A definition names one of these by `code NAME`.

mod black_hole;
mod chess;
pub mod decoy;
mod five_sticks;
mod janggi;
mod rising_steps;

use super::moves::Wanted;
use super::position::{Move, Position, Sort};
use super::rules::Rules;
use crate::game::{BadOption, Options, Setting};

pub static CODES: &[(&str, &dyn Code)] = &[
    ("black-hole", &black_hole::BlackHole),
    ("chess", &chess::Chess),
    ("decoy", &decoy::Decoy),
    ("five-sticks", &five_sticks::FiveSticks),
    ("janggi", &janggi::Janggi),
    ("rising-steps", &rising_steps::RisingSteps),
];

/// Rules on top of a definition. They keep their state in a position's `phase`, `note` and `aside`.
pub trait Code: Sync + std::fmt::Debug {
    /// Checks that the definition has what this code needs, and readies its start.
    fn fit(&self, rules: &mut Rules) -> Result<(), String>;

    fn settings(&self) -> &'static [Setting] {
        &[]
    }

    fn configure(&self, _rules: &mut Rules, _options: &Options) -> Result<(), BadOption> {
        Ok(())
    }

    /// Adds the moves to an empty list. Those that expose the royal piece are taken out afterwards.
    fn moves(&self, rules: &Rules, position: &Position, wanted: Wanted, list: &mut Vec<Move>);

    fn play(&self, rules: &Rules, position: &mut Position, mv: Move);

    /// Its state, as the third and fourth fields of FEN.
    fn write_state(&self, rules: &Rules, position: &Position) -> [Option<String>; 2];

    /// Takes its state from those fields, each none if it is `-` or missing.
    fn read_state(
        &self,
        rules: &Rules,
        position: &mut Position,
        fields: [Option<&str>; 2],
    ) -> Result<(), String>;

    fn has_dice(&self) -> bool {
        false
    }

    fn has_secrets(&self) -> bool {
        false
    }
}

/// Lets moves of `sort` carry a tag up to `tags`, unless there would be too many actions.
fn allow_tags(rules: &mut Rules, sort: Sort, tags: u8) -> Result<(), String> {
    rules.tagged = Some(sort);
    if rules.has_actions_for(tags) { Ok(()) } else { Err("needs a smaller board".into()) }
}
