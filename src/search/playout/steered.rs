//! A simulation whose options at the root are its player's to change.

use super::{Coverage, Outcome, Simulation};
use crate::game::{Action, Seat};
use crate::random::Random;

pub struct Steered<'a, F> {
    inner: Box<dyn Simulation + 'a>,
    steer: F,
    is_at_root: bool,
}

impl<'a, F: Fn(&mut Vec<(Action, f32)>) -> Coverage> Steered<'a, F> {
    /// `steer` drops or reweighs the root's options, and says whether those left cover the rest.
    pub fn new(inner: Box<dyn Simulation + 'a>, steer: F) -> Self {
        Self { inner, steer, is_at_root: true }
    }
}

impl<F: Fn(&mut Vec<(Action, f32)>) -> Coverage + Send> Simulation for Steered<'_, F> {
    fn restart(&mut self, random: &mut Random) {
        self.inner.restart(random);
        self.is_at_root = true;
    }

    fn mover(&self) -> Option<Seat> {
        self.inner.mover()
    }

    fn options(&mut self, options: &mut Vec<(Action, f32)>) -> Coverage {
        let coverage = self.inner.options(options);
        let is_narrowed = self.is_at_root && (self.steer)(options) == Coverage::Partial;
        if is_narrowed { Coverage::Partial } else { coverage }
    }

    fn allows(&self, action: Action) -> bool {
        self.inner.allows(action)
    }

    fn play(&mut self, action: Action) {
        self.inner.play(action);
        self.is_at_root = false;
    }

    fn evaluate(&mut self, random: &mut Random, outcome: &mut Outcome) {
        self.inner.evaluate(random, outcome);
    }

    fn add_ownership(&self, sums: &mut [f32]) {
        self.inner.add_ownership(sums);
    }
}
