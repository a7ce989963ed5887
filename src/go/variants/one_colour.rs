//! One-colour Go: every stone looks white. In all else it is [`Blind`] Go.

use super::Blind;
use crate::board::{ByColour, Points};
use crate::game::{BadOption, Options, Setting, View};
use crate::go::Go;

pub const SETTINGS: &[Setting] = &[Go::SIZE, Go::KOMI, Go::RULES, Blind::LIMIT];

pub fn new(options: &Options) -> Result<Blind, BadOption> {
    Blind::veiled(options, ByColour([Some(all_white); 2]))
}

fn all_white(view: View) -> View {
    let all = view.stones.iter().fold(Points::EMPTY, |all, (_, stones)| all | *stones);
    View { stones: vec![("B", Points::EMPTY), ("W", all)], ..view }
}
