//! Where the time of a net goes, and what the processor could do at best.

use super::Kernels;
use super::simd::Simd;
use crate::net::tensor::Block;
use std::hint::black_box;
use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The first convolution.
    Stem,
    /// Normalisation, activation, and the transform of tiles or points into operands.
    Input,
    Product,
    /// The transform of products into points, and the gates of transformers.
    Output,
    Attention,
    /// Features, pooling, dense layers and all that the caller does.
    Other,
}

impl Stage {
    pub const ALL: [Self; 6] =
        [Self::Stem, Self::Input, Self::Product, Self::Output, Self::Attention, Self::Other];
}

/// The time and the arithmetic of each stage. Until it is started it costs nothing.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    last: Option<Instant>,
    stages: [(Duration, u64); Stage::ALL.len()],
}

impl Profile {
    pub fn started() -> Self {
        Self { last: Some(Instant::now()), ..Self::default() }
    }

    /// Charges the time since the last lap to `stage`, with its operations on whole blocks.
    pub fn lap(&mut self, stage: Stage, block_operations: usize) {
        if let Some(last) = &mut self.last {
            let before = std::mem::replace(last, Instant::now());
            let (time, operations) = &mut self.stages[stage as usize];
            *time += *last - before;
            *operations += (block_operations * Block::LANES) as u64;
        }
    }

    pub fn time(&self, stage: Stage) -> Duration {
        self.stages[stage as usize].0
    }

    /// Additions, multiplications or multiply-adds of single numbers.
    pub fn operations(&self, stage: Stage) -> u64 {
        self.stages[stage as usize].1
    }
}

/// Enough independent sums to keep every multiplier busy.
const CHAINS: usize = 12;

impl Kernels {
    /// The multiply-adds a second that one core reaches with no memory to read.
    pub fn peak(&self) -> f64 {
        let rate = |_| {
            let start = Instant::now();
            self.spin(black_box(20_000)) as f64 / start.elapsed().as_secs_f64()
        };
        (0..100).map(rate).fold(0.0, f64::max)
    }
}

/// Does nothing but multiply and add, and returns how often.
#[inline(always)]
pub fn spin<S: Simd>(simd: S, rounds: usize) -> usize {
    let (word, mut sums) = (simd.splat(black_box(0.0)), black_box([simd.splat(1.0); CHAINS]));
    for _ in 0..rounds {
        for sum in &mut sums {
            *sum = simd.accumulate(*sum, *sum, word);
        }
    }
    black_box(sums);
    rounds * CHAINS * S::LANES * Block::LANES / S::WORDS
}
