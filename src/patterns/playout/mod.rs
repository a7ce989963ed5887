//! Playouts: games of Go played to the end by quick, plausible, random moves.
//!
//! Each turn weighs the replies to the last move, by `shape` and by `tactics`, against tenuki. A
//! playout fills no eye and makes no pointless self-atari (`nakade`), knows only simple ko, and
//! allocates nothing.

mod light;
mod nakade;
mod policy;
mod shape;
mod tactics;

pub use light::light_playout;
pub use nakade::is_bad_self_atari;
#[cfg(feature = "internals")]
pub use policy::near_shapes;
pub use shape::Shape;
#[cfg(feature = "internals")]
pub use tactics::{URGENT, VITAL};
pub use tactics::{size_class, tactics};

use crate::board::{Colour, FastBoard, NOWHERE, Size, tuned};
use crate::random::Random;
use policy::Policy;

/// The cells of the last three moves, the latest first. A pass is [`NOWHERE`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Recent(pub [u16; 3]);

impl Recent {
    #[inline(always)]
    pub fn then(self, cell: usize) -> Self {
        Self([cell as u16, self.0[0], self.0[1]])
    }
}

/// One thread's means of making playouts, and the record of its last.
pub struct Playout {
    policy: Policy,
    /// Each turn's cell, colours alternating. A pass or a coupon is [`NOWHERE`].
    pub turns: Vec<u16>,
    /// The worth of the coupons taken, Black's less White's.
    pub coupon_lead: f32,
    /// Whether captured stones are [entombed](FastBoard::entomb).
    pub entombs: bool,
}

impl Playout {
    pub fn new(size: Size, bans_recapture: bool) -> Self {
        let turns = Vec::with_capacity(Self::longest(size));
        Self { policy: Policy::new(bans_recapture), turns, coupon_lead: 0.0, entombs: false }
    }

    /// The cap that ends a cycle of kos.
    fn longest(size: Size) -> usize {
        2 * size.area() + 20
    }

    /// Plays to the end, starting with `colour`, beside a stack of `coupons`.
    pub fn run<const W: usize>(
        &mut self,
        board: &mut FastBoard<W>,
        mut colour: Colour,
        mut recent: Recent,
        mut coupons: &[f32],
        random: &mut Random,
    ) {
        self.turns.clear();
        self.coupon_lead = 0.0;
        let (mut passes, longest) = (0, Self::longest(board.size()));
        tuned(
            #[inline(always)]
            || {
                while passes < 2 && self.turns.len() < longest {
                    let mut choice = self.policy.reply(board, colour, recent, random);
                    let is_tempted = coupons.first().is_some_and(|&top| top > tenuki_value(board));
                    if choice.is_none() && !is_tempted {
                        choice = self.policy.anywhere(board, colour, random);
                    }
                    passes = if choice.is_some() { 0 } else { passes + 1 };
                    if let Some(cell) = choice {
                        board.play(colour, cell);
                        if self.entombs && board.captured() > 0 {
                            board.entomb(colour, board.taken());
                        }
                    } else {
                        board.pass();
                        if let Some(top) = coupons.split_off_first() {
                            self.coupon_lead += top * colour.sign() as f32;
                            passes = 0;
                        }
                    }
                    let cell = choice.unwrap_or(NOWHERE);
                    self.turns.push(cell as u16);
                    (colour, recent) = (!colour, recent.then(cell));
                }
            },
        );
        let rest = coupons.iter().rev().fold(0.0, |later, coupon| coupon - later);
        self.coupon_lead += rest * colour.sign() as f32;
    }
}

/// A guess at what a move that answers nothing is worth: 13 points on an empty board, and nothing
/// once three quarters of it are filled.
#[inline(always)]
fn tenuki_value<const W: usize>(board: &FastBoard<W>) -> f32 {
    let open = board.open_vacancies().len() as f32 / board.size().area() as f32;
    13.0 * ((open - 0.25) / 0.75).max(0.0).powi(2)
}
