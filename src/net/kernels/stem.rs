//! The first convolution, which needs no multiplications: its inputs are bits.
//!
//! A board shows only a few dozen different sets of features. The weights of each set are added up
//! once, and a point then costs one addition for each tap.

use super::Kernels;
use super::filter::Filter;
use super::simd::Simd;
use crate::board::Size;
use crate::net::tensor::{Block, Buffer};

#[derive(Default)]
pub struct Stem {
    /// The different sets of features; the first is the empty set, for points off the board.
    sets: Vec<u32>,
    /// For each point of the board and its border, where its set's taps start in `table`.
    starts: Vec<u32>,
    table: Buffer,
}

impl Stem {
    /// Convolves `features`, a bit for each input channel of each point, and adds `bias`. The
    /// `outputs` are the board's points in each block.
    pub fn run<'a>(
        &mut self,
        kernels: &Kernels,
        features: &[u32],
        size: Size,
        filter: &Filter,
        bias: &[Block],
        outputs: impl Iterator<Item = &'a mut [Block]>,
    ) {
        let (side, width) = (filter.side, size.width() + filter.side - 1);
        self.sets.clear();
        self.sets.push(0);
        self.starts.clear();
        self.starts.resize(width * (size.height() + side - 1), 0);
        for (y, row) in features.chunks(size.width()).enumerate() {
            for (x, set) in row.iter().enumerate() {
                let known = self.sets.iter().position(|known| known == set);
                let index = known.unwrap_or(self.sets.len());
                self.sets.extend(known.is_none().then_some(set));
                self.starts[(y + side / 2) * width + x + side / 2] = (index * side * side) as u32;
            }
        }
        let table = self.table.take(self.sets.len() * side * side);
        for ((column, bias), output) in filter.columns.iter().zip(bias).zip(outputs) {
            let weights = &*column.floats();
            let job = Sums { sets: &self.sets, starts: &self.starts, size, side, weights, bias };
            kernels.add_taps(&job, table, output);
        }
    }
}

/// The work for one block of outputs.
pub struct Sums<'a> {
    sets: &'a [u32],
    starts: &'a [u32],
    size: Size,
    side: usize,
    weights: &'a [Block],
    bias: &'a Block,
}

#[inline(always)]
pub fn add_taps<S: Simd>(simd: S, job: &Sums, table: &mut [Block], output: &mut [Block]) {
    let taps = job.side * job.side;
    let inputs = job.weights.len() / taps;
    for (&set, sums) in job.sets.iter().zip(table.chunks_exact_mut(taps)) {
        for (sum, weights) in sums.iter_mut().zip(job.weights.chunks_exact(inputs)) {
            for part in 0..S::PARTS {
                let (mut left, mut total) = (set, simd.splat(0.0));
                while left != 0 {
                    total =
                        simd.add(total, simd.load(&weights[left.trailing_zeros() as usize], part));
                    left &= left - 1;
                }
                simd.store(sum, part, total);
            }
        }
    }
    match job.side {
        1 => look_up::<S, 1>(simd, job, table, output),
        3 => look_up::<S, 3>(simd, job, table, output),
        5 => look_up::<S, 5>(simd, job, table, output),
        _ => unreachable!("the reader refuses other filters"),
    }
}

#[inline(always)]
fn look_up<S: Simd, const SIDE: usize>(simd: S, job: &Sums, table: &[Block], output: &mut [Block]) {
    let width = job.size.width() + SIDE - 1;
    for (y, row) in output.chunks_exact_mut(job.size.width()).enumerate() {
        for (x, point) in row.iter_mut().enumerate() {
            for part in 0..S::PARTS {
                let mut total = simd.load(job.bias, part);
                for down in 0..SIDE {
                    let starts = &job.starts[(y + down) * width + x..][..SIDE];
                    let mut line = simd.load(&table[starts[0] as usize + down * SIDE], part);
                    for (across, &start) in starts.iter().enumerate().skip(1) {
                        let tap = &table[start as usize + down * SIDE + across];
                        line = simd.add(line, simd.load(tap, part));
                    }
                    total = simd.add(total, line);
                }
                simd.store(point, part, total);
            }
        }
    }
}
