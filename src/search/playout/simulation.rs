//! What the search needs of a game and its evaluator.

use crate::game::{Action, Seat, Standing};
use crate::random::Random;

/// One thread's copy of a game, which it plays forward from the root over and over.
///
/// A seat here is a side of the search, and need not be one of the referee's: partners may share.
pub trait Simulation: Send {
    /// Goes back to the root. Whatever the searching seat cannot know is drawn afresh.
    fn restart(&mut self, random: &mut Random);

    /// Who acts now, which may be [`Seat::CHANCE`]; none once the game is over.
    fn mover(&self) -> Option<Seat>;

    /// Adds the mover's actions to the empty list `options`, in any order, each with a positive
    /// weight to which its prior is proportional. There must be at least one.
    fn options(&mut self, options: &mut Vec<(Action, f32)>) -> Coverage;

    /// Whether an option listed on an earlier visit is open in the state drawn for this one. Only
    /// asked where the [style](super::Style::hidden) says that something is hidden.
    fn allows(&self, _action: Action) -> bool {
        true
    }

    fn play(&mut self, action: Action);

    /// Judges the position, finished or not. The simulation is restarted before it is used again,
    /// so this may play on to the end.
    fn evaluate(&mut self, random: &mut Random, outcome: &mut Outcome);

    /// Adds who owned each point in the last evaluation to `sums`: 1 for seat 0, -1 for seat 1.
    fn add_ownership(&self, _sums: &mut [f32]) {}
}

/// Whether a list of options can prove a loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// Any action left out is certainly no better than one listed.
    Complete,
    Partial,
}

/// The judgement of one position.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// Each seat's payoff, from 0 to 1.
    pub wins: [f32; Seat::LIMIT],
    /// Each seat's lead in points.
    pub scores: [f32; Seat::LIMIT],
    /// The seat that wins whatever happens from here, if that is certain.
    pub proven: Option<Seat>,
    /// For each action, the seat that first took it afterwards and how much that counts.
    firsts: Vec<(u8, u8)>,
}

impl Outcome {
    /// With room to [`note`](Self::note) the actions below `actions`.
    pub fn new(actions: usize) -> Self {
        Self {
            wins: [0.5; Seat::LIMIT],
            scores: [0.0; Seat::LIMIT],
            proven: None,
            firsts: vec![(0, 0); actions],
        }
    }

    pub fn clear(&mut self) {
        self.proven = None;
        self.firsts.fill((0, 0));
    }

    /// The result of a game of two sides, given seat 0's payoff and lead.
    pub fn set_duel(&mut self, win: f32, score: f32) {
        (self.wins[0], self.wins[1]) = (win, 1.0 - win);
        (self.scores[0], self.scores[1]) = (score, -score);
    }

    /// The result of a game of two sides that seat 0's lead decides.
    pub fn set_lead(&mut self, score: f32) {
        self.set_duel(if score == 0.0 { 0.5 } else { f32::from(score > 0.0) }, score);
    }

    /// The referee's result. Seats of the first seat's parity share its lead.
    pub fn set_standing(&mut self, standing: &Standing, seats: usize) {
        for seat in (0..seats as u8).map(Seat) {
            self.wins[seat.index()] = standing.payoff(seat) as f32;
            self.scores[seat.index()] = standing.score as f32 * seat.colour().sign() as f32;
        }
    }

    /// Tells RAVE that `seat` took `action` after the evaluated position, with a `weight` from 1 to
    /// 255. The last note on an action stands, so go through a playout backwards.
    #[inline(always)]
    pub fn note(&mut self, seat: Seat, action: Action, weight: u8) {
        if let Some(first) = self.firsts.get_mut(usize::from(action.0)) {
            *first = (seat.0, weight);
        }
    }

    /// From 0 to 1: how far this outcome speaks for `seat` taking `action`.
    #[inline(always)]
    pub(super) fn evidence(&self, seat: Seat, action: Action) -> f32 {
        let (taker, weight) = self.firsts.get(usize::from(action.0)).copied().unwrap_or_default();
        f32::from(weight * u8::from(taker == seat.0)) / 255.0
    }
}
