//! A position, and the moves that lead on from it.

use super::state::{Evaluation, Uncertainty, Value};
use super::utility::Utility;
use crate::board::Colour;
use crate::game::Action;
use std::num::NonZeroU32;

/// Ownership is kept in a byte, of which this is 1.
const OWNED: f32 = 127.0;

/// A node's place in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    pub fn new(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// Visits are counted here as well as in the child, which other edges may also lead to.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub action: Action,
    /// Visits that have gone down and not yet come back.
    pub in_flight: u16,
    pub prior: f32,
    pub visits: u32,
    /// There once a visit has come back.
    pub child: Option<NodeId>,
}

const _: () = assert!(size_of::<Edge>() == 16);

impl Edge {
    /// At most `most` of the options, likeliest first. A `temperature` above 1 evens them out.
    pub fn list(mut options: Vec<(Action, f32)>, most: usize, temperature: f32) -> Box<[Self]> {
        // Positive floats sort as their bits do, and the action settles ties on every system.
        let rank = |option: &(Action, f32)| (!option.1.to_bits(), option.0);
        if options.len() > most {
            options.select_nth_unstable_by_key(most, rank);
            options.truncate(most);
        }
        options.sort_unstable_by_key(rank);
        options.iter_mut().for_each(|option| option.1 = option.1.powf(temperature.recip()));
        let total: f32 = options.iter().map(|option| option.1).sum();
        let edge = |&(action, weight): &(Action, f32)| {
            let prior = (weight / total).max(f32::MIN_POSITIVE);
            Self { action, in_flight: 0, prior, visits: 0, child: None }
        };
        options.iter().map(edge).collect()
    }
}

/// A weighted mean over evaluations, for one side.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mean {
    pub value: Value,
    pub utility: f32,
    pub utility_square: f32,
    /// The sum of the weights, and of their squares.
    pub weight: f32,
    pub weight_square: f32,
}

impl Mean {
    pub fn of_one(value: Value, utility: f32, weight: f32) -> Self {
        let (utility_square, weight_square) = (utility * utility, weight * weight);
        Self { value, utility, utility_square, weight, weight_square }
    }

    pub fn utility_variance(&self) -> f32 {
        (self.utility_square - self.utility * self.utility).max(0.0)
    }

    /// How many evaluations of equal weight would say as much.
    pub fn samples(&self) -> f32 {
        self.weight * self.weight / self.weight_square
    }
}

/// What a node adds to the error of its pattern.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bias {
    pub error_sum: f32,
    pub weight: f32,
}

#[derive(Debug)]
pub struct Node {
    pub key: u64,
    pub mover: Colour,
    /// Its own, and those of its edges. The end of a game counts each time that it is reached.
    pub visits: u32,
    /// The position's own evaluation. Once its children are [folded](Self::fold) in, theirs too.
    pub own: Mean,
    /// Of that evaluation and the children.
    pub mean: Mean,
    pub is_counted: bool,
    pub edges: Box<[Edge]>,
    pub pattern: Option<u64>,
    pub bias: Bias,
    ownership: Box<[i8]>,
}

impl Node {
    pub fn new(key: u64, evaluation: &Evaluation, edges: Box<[Edge]>, utility: &Utility) -> Self {
        let Evaluation { mover, value, is_counted, pattern, .. } = *evaluation;
        let uncertainty = evaluation.uncertainty;
        let uncertainty =
            uncertainty.map(|it| if is_counted { Uncertainty::default() } else { it });
        let weight = utility.weight(mover, value, uncertainty);
        let own = Mean::of_one(value, utility.of(mover, value), weight);
        let ownership = evaluation.ownership.iter().map(|it| (it * OWNED).round() as i8).collect();
        let bias = Bias::default();
        Self { key, mover, visits: 1, own, mean: own, is_counted, edges, pattern, bias, ownership }
    }

    pub fn is_end(&self) -> bool {
        self.edges.is_empty()
    }

    /// By its own evaluation: from 1 (the mover's) to -1.
    pub fn ownership(&self) -> impl ExactSizeIterator<Item = f32> {
        self.ownership.iter().map(|&owner| f32::from(owner) / OWNED)
    }

    /// Lets go of the children, and keeps what they have shown.
    pub fn fold(&mut self) {
        if self.edges.iter().any(|edge| edge.child.is_some()) {
            (self.own, self.pattern) = (self.mean, None);
            self.edges.iter_mut().for_each(|edge| (edge.visits, edge.child) = (0, None));
        }
    }

    /// What it takes beside itself, with the allocator's headers.
    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.edges) + self.ownership.len() + 48
    }
}
