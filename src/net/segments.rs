//! The parts of a board over which Yose's own nets pool.
//!
//! Convolutions take a layer for each step along a chain, and a small net never learns to follow a
//! long one. Pooling tells every stone at once of each eye and liberty of its chain or group.

use super::tensor::Block;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Segmentation {
    /// Each chain, and each connected set of empty points.
    Chains,
    /// The same, once each empty point has gone to the colour with more stones beside it. That
    /// joins a group with its eyes, and chains that are a diagonal or a jump apart.
    Groups,
}

impl Segmentation {
    pub const ALL: [Self; 2] = [Self::Chains, Self::Groups];
}

/// A partition of a board. Segments are numbered as their first points come in reading order.
#[derive(Default)]
pub struct Segments {
    of_point: Vec<u16>,
    count: usize,
    colours: Vec<i8>,
    pending: Vec<usize>,
    sums: Vec<Block>,
}

impl Segments {
    const UNSEEN: u16 = u16::MAX;

    /// Parts a board, given as [packed](super::features::Features::pack) planes.
    pub fn find(&mut self, kind: Segmentation, planes: &[u32], width: usize) {
        let Self { of_point, count, colours, pending, .. } = self;
        let stone = |at: usize| (planes[at] >> 1 & 1) as i8 - (planes[at] >> 2 & 1) as i8;
        // A neighbour that is off the board is the point itself.
        let around = |at: usize| {
            let (x, below) = (at % width, at + width);
            let (left, right) = (at - usize::from(x > 0), at + usize::from(x + 1 < width));
            [
                at.checked_sub(width).unwrap_or(at),
                left,
                right,
                if below < planes.len() { below } else { at },
            ]
        };
        colours.clear();
        colours.extend((0..planes.len()).map(|at| match (stone(at), kind) {
            (0, Segmentation::Groups) => around(at).map(stone).iter().sum::<i8>().signum(),
            (stone, _) => stone,
        }));
        of_point.clear();
        of_point.resize(planes.len(), Self::UNSEEN);
        *count = 0;
        for first in 0..planes.len() {
            if of_point[first] != Self::UNSEEN {
                continue;
            }
            of_point[first] = *count as u16;
            pending.push(first);
            while let Some(at) = pending.pop() {
                for next in around(at) {
                    if of_point[next] == Self::UNSEEN && colours[next] == colours[first] {
                        of_point[next] = *count as u16;
                        pending.push(next);
                    }
                }
            }
            *count += 1;
        }
    }

    /// The segment of each point.
    #[cfg(feature = "internals")]
    pub fn of_points(&self) -> &[u16] {
        &self.of_point
    }

    /// Gives each point the sum of `values`, none negative, over its segment. A fourth root keeps
    /// large sums in range, and leaves small ones nearly as they are.
    pub(super) fn pool(&mut self, values: &[Block], pooled: &mut [Block]) {
        self.sums.clear();
        self.sums.resize(self.count, Block([1.0; Block::LANES]));
        for (value, &segment) in values.iter().zip(&self.of_point) {
            self.sums[usize::from(segment)].add_scaled(value, 4.0);
        }
        for sum in &mut self.sums {
            sum.0 = sum.0.map(|sum| sum.sqrt().sqrt() - 1.0);
        }
        for (pooled, &segment) in pooled.iter_mut().zip(&self.of_point) {
            *pooled = self.sums[usize::from(segment)];
        }
    }
}
