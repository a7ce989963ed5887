//! Working memory, and how several cores share the tasks of one layer.

use super::Profile;
use crate::net::tensor::Buffer;
use std::sync::{Mutex, PoisonError};

/// One core's working memory.
#[derive(Default)]
pub struct Hand {
    /// One block of channels at a time, so that it stays in the nearest cache.
    pub(super) framed: Buffer,
    /// The board whose border of zeros is in `framed`.
    pub(super) bordered: Option<crate::board::Size>,
    pub(super) buffers: [Buffer; 6],
    pub(super) factors: Vec<f32>,
    pub profile: Profile,
}

/// The working memory of one pass through a net.
pub struct Workspace {
    /// How many threads of the present rayon pool work on each layer.
    pub cores: usize,
    pub(super) hands: Vec<Hand>,
    pub(super) operands: Buffer,
    pub(super) factors: Vec<f32>,
}

impl Default for Workspace {
    fn default() -> Self {
        let (operands, factors) = Default::default();
        Self { cores: 1, hands: vec![Hand::default()], operands, factors }
    }
}

impl Workspace {
    /// That of the first core.
    pub fn profile(&mut self) -> &mut Profile {
        &mut self.hands[0].profile
    }
}

/// Does the tasks on so many `cores`. No result may depend on which core does which.
pub(super) fn share<T>(
    cores: usize,
    hands: &mut Vec<Hand>,
    tasks: impl Iterator<Item = T> + Send,
    work: impl Fn(T, &mut Hand) + Sync,
) {
    if cores <= 1 {
        return tasks.for_each(|task| work(task, &mut hands[0]));
    }
    hands.resize_with(cores.max(hands.len()), Hand::default);
    let tasks = Mutex::new(tasks);
    let next = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
    let toil = |hand: &mut Hand| std::iter::from_fn(next).for_each(|task| work(task, hand));
    let (own, others) = hands[..cores].split_at_mut(1);
    rayon::in_place_scope(|scope| {
        others.iter_mut().for_each(|hand| scope.spawn(|_| toil(hand)));
        toil(&mut own[0]);
    });
}
