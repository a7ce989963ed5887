//! A simulation whose choice at the root is steered towards ending the game well.

use super::adviser::Advice;
use super::ending::Ending;
use crate::game::{Action, Seat};
use crate::random::Random;
use crate::search::{Coverage, Outcome, Simulation};

pub struct Steered<'a> {
    inner: Box<dyn Simulation + 'a>,
    ending: &'a Ending,
    advice: Option<&'a Advice>,
    is_at_root: bool,
}

impl<'a> Steered<'a> {
    pub fn new(
        inner: Box<dyn Simulation + 'a>,
        ending: &'a Ending,
        advice: Option<&'a Advice>,
    ) -> Self {
        Self { inner, ending, advice, is_at_root: true }
    }
}

impl Simulation for Steered<'_> {
    fn restart(&mut self, random: &mut Random) {
        self.inner.restart(random);
        self.is_at_root = true;
    }

    fn mover(&self) -> Option<Seat> {
        self.inner.mover()
    }

    fn options(&mut self, options: &mut Vec<(Action, f32)>) -> Coverage {
        let coverage = self.inner.options(options);
        let count = options.len();
        if self.is_at_root {
            self.ending.steer(options);
            self.advice.inspect(|advice| advice.steer(options));
        }
        if options.len() == count { coverage } else { Coverage::Partial }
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
