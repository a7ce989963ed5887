//! What a search sums over its evaluations, beside the tree.

use super::{Outcome, Simulation};
use crate::game::Action;
use crate::search::Owners;
use std::collections::BTreeMap;

/// Sums over evaluations, for the searching seat's report. Leads and ownership are seat 0's.
#[derive(Clone, Default)]
pub struct Census {
    pub count: f64,
    pub leads: f64,
    pub squares: f64,
    pub ownership: Vec<f32>,
    pub owners_by_move: BTreeMap<Action, Owners>,
    /// Below each of the root's options, in their order.
    pub leads_by_move: Vec<Spread>,
}

/// Sums that give the deviation of some leads.
#[derive(Clone, Copy, Default)]
pub struct Spread {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Spread {
    pub fn of(lead: f32) -> Self {
        Self { count: 1.0, sum: lead.into(), squares: f64::from(lead).powi(2) }
    }

    pub fn absorb(&mut self, other: Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
    }

    /// None for fewer than two leads.
    pub fn deviation(self) -> Option<f32> {
        let squares = self.squares - self.sum * self.sum / self.count;
        (self.count > 1.0).then(|| (squares / (self.count - 1.0)).max(0.0).sqrt() as f32)
    }
}

impl Census {
    pub fn new(points: usize) -> Self {
        Self { ownership: vec![0.0; points], ..Self::default() }
    }

    pub fn add(&mut self, outcome: &Outcome, simulation: &dyn Simulation) {
        let lead = f64::from(outcome.scores[0]);
        self.count += 1.0;
        self.leads += lead;
        self.squares += lead * lead;
        simulation.add_ownership(&mut self.ownership);
    }

    pub fn below(&mut self, option: usize) -> &mut Spread {
        if self.leads_by_move.len() <= option {
            self.leads_by_move.resize(option + 1, Spread::default());
        }
        &mut self.leads_by_move[option]
    }

    /// Moves all of `other` here. Old evaluations fade once there are many, as the tree that chose
    /// them has since learnt better.
    pub fn absorb(&mut self, other: &mut Self) {
        const MEMORY: f64 = 50_000.0;
        let keep = (MEMORY / self.count).min(1.0);
        self.count = self.count * keep + std::mem::take(&mut other.count);
        self.leads = self.leads * keep + std::mem::take(&mut other.leads);
        self.squares = self.squares * keep + std::mem::take(&mut other.squares);
        for (sum, more) in self.ownership.iter_mut().zip(&mut other.ownership) {
            *sum = *sum * keep as f32 + std::mem::take(more);
        }
        for (option, leads) in other.leads_by_move.drain(..).enumerate() {
            self.below(option).absorb(leads);
        }
        for (action, owners) in std::mem::take(&mut other.owners_by_move) {
            self.owners_by_move.entry(action).or_default().absorb(&owners);
        }
    }
}
