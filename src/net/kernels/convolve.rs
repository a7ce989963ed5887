//! Whole layers, put together from the smaller kernels.

use super::attention::{Head, Heads};
use super::filter::Filter;
use super::packed::{LARGEST_SHORT, LONGEST_OPERANDS, Packed, Precision};
use super::pointwise::{Affine, Normalisation};
use super::product::{Outputs, Product};
use super::rows::{Rms, Rows, TOGETHER};
use super::workspace::{Hand, Workspace, share};
use super::{Kernels, Profile, Stage, Tile};
use crate::net::tensor::{Batch, Block, Buffer, floats_mut};
use smallvec::SmallVec;
use std::ops::Range;

/// A 1×1 convolution takes about so many points at a time, whose operands stay in the nearest cache.
const POINTS_AT_ONCE: usize = 104;

/// A normalisation followed by a 1×1 or 3×3 convolution.
#[derive(Clone, Copy)]
pub struct Convolution<'a> {
    pub input: &'a [Block],
    pub batch: Batch,
    /// Only before a 1×1 convolution, and an `affine` that only scales.
    pub rms: Option<Rms>,
    pub affine: Affine<'a>,
    pub filter: &'a Filter,
    /// Whether to add to the output rather than replace it.
    pub add: bool,
}

/// The same points in each block of a tensor.
type Strip<'a> = SmallVec<[&'a mut [Block]; 64]>;

impl Kernels {
    pub fn convolve(&self, job: Convolution, space: &mut Workspace, output: &mut [Block]) {
        let tile = Tile::for_board(job.batch.size);
        let packed = self.packed(job.filter, tile);
        space.profile().lap(Stage::Other, 0);
        if job.filter.side == 3 {
            return self.convolve_tiles(job, tile, packed, space, output);
        }
        let strips = strips(output, job.batch.points(), space.cores);
        share(space.cores, &mut space.hands, strips, |(points, mut strip), hand| {
            let rows = Rows::of(job.input, job.batch.points(), points, packed.precision);
            let rows = Rows { rms: job.rms, affine: Some(job.affine), ..rows };
            self.multiply_rows(&rows, packed, job.add, hand, &mut strip);
        });
    }

    /// The filter in the form that these kernels multiply by, which is made on first use.
    pub fn packed<'a>(&self, filter: &'a Filter, tile: Tile) -> &'a Packed {
        let tile = (filter.side == 3).then_some(tile);
        filter.packed[usize::from(tile == Some(Tile::Three))]
            .get_or_init(|| Box::new(Packed::new(filter, tile, self.precision(filter))))
    }

    pub fn precision(&self, filter: &Filter) -> Precision {
        match self.integer {
            _ if self.uses_bytes && filter.takes_bytes() => Precision::Byte,
            true => Precision::Short,
            false => Precision::Float,
        }
    }

    /// A gated feed-forward block, a few points at a time. The blocks of `job.filter` are values
    /// and gates in turn, and what `contract` makes of them is added to `output`.
    pub fn feed_forward(
        &self,
        job: Convolution,
        contract: &Filter,
        space: &mut Workspace,
        output: &mut [Block],
    ) {
        let [expand, contract] = [job.filter, contract].map(|it| self.packed(it, Tile::Four));
        space.profile().lap(Stage::Other, 0);
        let strips = strips(output, job.batch.points(), space.cores);
        share(space.cores, &mut space.hands, strips, |(points, mut strip), hand| {
            let height = points.len();
            // With no input of its own, the block reads the points that it then adds to.
            let mut wide = std::mem::take(&mut hand.buffers[5]);
            let Hand { buffers: [row, operands, values, input, ..], factors, profile, .. } = hand;
            let input = input.take(strip.len() * height);
            input.chunks_mut(height).zip(&strip).for_each(|(to, from)| to.copy_from_slice(from));
            let rows = Rows::of(input, height, 0..height, expand.precision);
            let rows = Rows { rms: job.rms, affine: Some(job.affine), ..rows };
            let operands = self.operands(&rows, [row, operands], factors, profile);
            let (gated, values) =
                (wide.take(job.filter.blocks() / 2 * height), values.take(height));
            for (block, gates) in gated.chunks_mut(height).enumerate() {
                let product = |block| self.product(&rows, operands, factors, expand, block);
                if self.panel == 2 {
                    self.multiply(&product(2 * block), [values, gates]);
                } else {
                    self.multiply(&product(2 * block), [values, &mut []]);
                    self.multiply(&product(2 * block + 1), [gates, &mut []]);
                }
                profile.lap(Stage::Product, 2 * self.operations(&rows));
                self.gate(values, gates);
                profile.lap(Stage::Output, 0);
            }
            let rows = Rows::of(gated, height, 0..height, contract.precision);
            self.multiply_rows(&rows, contract, true, hand, &mut strip);
            hand.buffers[5] = wide;
        });
    }

    fn multiply_rows(
        &self,
        rows: &Rows,
        packed: &Packed,
        add: bool,
        hand: &mut Hand,
        strip: &mut Strip,
    ) {
        let [row, operands, ..] = &mut hand.buffers;
        let operands = self.operands(rows, [row, operands], &mut hand.factors, &mut hand.profile);
        for (panel, outputs) in strip.chunks_mut(self.panel).enumerate() {
            let product = self.product(rows, operands, &hand.factors, packed, panel * self.panel);
            let (first, second) = outputs.split_at_mut(1);
            let second = second.first_mut().map_or(&mut [][..], |second| second);
            self.multiply(&Product { add, ..product }, [first[0], second]);
        }
        hand.profile.lap(Stage::Product, strip.len() * self.operations(rows));
    }

    /// Makes the operands of `rows` in the second buffer, and their `factors`.
    fn operands<'a>(
        &self,
        rows: &Rows,
        [scratch, operands]: [&'a mut Buffer; 2],
        factors: &mut Vec<f32>,
        profile: &mut Profile,
    ) -> &'a [f32] {
        let normalised = scratch.take(TOGETHER * rows.depth).as_chunks_mut().0;
        let operands = floats_mut(operands.take(Block::count(rows.words())));
        factors.resize(rows.height, 0.0);
        self.make_rows(rows, normalised, operands, factors);
        profile.lap(Stage::Input, rows.depth * rows.height * self.normalising_operations());
        operands
    }

    fn product<'a>(
        &self,
        rows: &Rows,
        operands: &'a [f32],
        factors: &'a [f32],
        packed: &'a Packed,
        block: usize,
    ) -> Product<'a> {
        let (pitch, panel) = (rows.words() / rows.depth, packed.panel(block, 0, self.panel));
        Product { operands, pitch, depth: rows.depth, panel, factors, add: false }
    }

    /// For one block of outputs. Those of 8 bits count for as much as they cost.
    fn operations(&self, rows: &Rows) -> usize {
        rows.words() * if self.integer { 2 } else { 1 }
    }

    fn convolve_tiles(
        &self,
        job: Convolution,
        tile: Tile,
        packed: &Packed,
        space: &mut Workspace,
        output: &mut [Block],
    ) {
        let Convolution { batch, filter: &Filter { depth, .. }, .. } = job;
        let (size, area, points) = (batch.size, batch.size.area(), batch.points());
        let Workspace { cores, hands, operands, factors } = space;
        factors.clear();
        factors.extend((0..batch.count).map(|board| self.operand_scale(&job, board, tile.gain())));

        // Odd pitches, in cache lines, spread the blocks over all the sets of the cache.
        let (tiles, rows) = (tile.count(size), batch.count * tile.count(size));
        let words = rows * packed.precision.words();
        let pitch = (Block::count(tile.frequencies() * words) | 1) * Block::LANES;
        let operands = floats_mut(operands.take(depth * Block::count(pitch)));
        let ((width, height), (spreading, gathering)) = (tile.frame(size), tile.operations());
        share(*cores, hands, operands.chunks_mut(pitch).enumerate(), |(block, operands), hand| {
            let framed = hand.framed.take(width * height);
            if hand.bordered.replace(size) != Some(size) {
                framed.fill(Block::ZERO);
            }
            for (board, &factor) in factors.iter().enumerate() {
                let input = &job.input[block * points + board * area..][..area];
                let plain = Normalisation::plain(input, job.affine, block);
                let normalisation =
                    Normalisation { factor, width: size.width(), pitch: width, ..plain };
                self.normalise(&normalisation, &mut framed[width + 1..]);
                self.spread(
                    tile,
                    framed,
                    size,
                    &mut operands[board * words / batch.count..],
                    words,
                );
            }
        });
        let operations = points * self.normalising_operations() + rows * spreading;
        hands[0].profile.lap(Stage::Input, depth * operations);

        // A panel's products are gathered at once, while they are still in the cache.
        let product_pitch = (self.panel * rows) | 1;
        let panels = output.chunks_mut(self.panel * points).enumerate();
        share(*cores, hands, panels, |(panel, output), hand| {
            let blocks = output.len() / points;
            let products = hand.buffers[0].take(tile.frequencies() * product_pitch);
            for (frequency, products) in products.chunks_mut(product_pitch).enumerate() {
                let operands = &operands[frequency * words..];
                let panel = packed.panel(panel * self.panel, frequency, self.panel);
                let outputs: Outputs = products[..blocks * rows].split_at_mut(rows).into();
                let product = Product { operands, pitch, depth, panel, factors: &[], add: false };
                self.multiply(&product, outputs);
            }
            let sums = blocks * rows * tile.frequencies();
            hand.profile.lap(Stage::Product, sums * job.filter.inputs());
            let boards = output.chunks_mut(area).zip(factors.iter().cycle());
            for (index, (output, factor)) in boards.enumerate() {
                let products = (&products[index * tiles..], product_pitch);
                self.gather(tile, products, size, factor.recip(), job.add, output);
            }
            hand.profile.lap(Stage::Output, blocks * rows * gathering);
        });
    }

    /// Mixes the values in `projected`, which follow its queries and keys, into `output`.
    pub fn attend(
        &self,
        heads: &Heads,
        batch: Batch,
        projected: &[Block],
        space: &mut Workspace,
        output: &mut [Block],
    ) {
        let (area, points) = (batch.size.area(), batch.points());
        let (queries, rest) = projected.split_at(heads.count * heads.key_blocks * points);
        let (keys, values) = rest.split_at(heads.shared * heads.key_blocks * points);
        let outputs = output.chunks_mut(heads.value_blocks * points).enumerate();
        share(space.cores, &mut space.hands, outputs, |(index, output), hand| {
            let shared = index / (heads.count / heads.shared);
            for first in (0..points).step_by(area) {
                let head = Head {
                    queries: &queries[index * heads.key_blocks * points + first..],
                    keys: &keys[shared * heads.key_blocks * points + first..],
                    values: &values[shared * heads.value_blocks * points + first..],
                    pitch: points,
                    size: batch.size,
                    turns: heads.turns(shared),
                    heads,
                };
                self.attend_head(&head, &mut hand.buffers, &mut output[first..]);
            }
            hand.profile
                .lap(Stage::Attention, points * area * (heads.key_blocks + heads.value_blocks));
        });
    }

    /// What one value costs to measure and normalise, with a ReLU.
    fn normalising_operations(&self) -> usize {
        if self.integer { 8 } else { 3 }
    }

    /// The largest factor with which no operand of one board overflows 16 bits, nor any sum 32,
    /// after a transform that enlarges values by at most `gain`.
    fn operand_scale(&self, job: &Convolution, board: usize, gain: f32) -> f32 {
        if !self.integer {
            return 1.0;
        }
        let (area, points) = (job.batch.size.area(), job.batch.points());
        let extent = self.measure(&job.input[board * area..], area, points, job.affine);
        ((LARGEST_SHORT / extent.value).min(LONGEST_OPERANDS / extent.length) / gain).min(1e20)
    }
}

/// Parts a tensor of so many `points` into strips, of which each of the `cores` gets as many.
fn strips(
    tensor: &mut [Block],
    points: usize,
    cores: usize,
) -> impl Iterator<Item = (Range<usize>, Strip<'_>)> {
    let count = points.div_ceil(POINTS_AT_ONCE).next_multiple_of(cores).min(points / TOGETHER);
    let mut blocks: Strip = tensor.chunks_mut(points).collect();
    (0..count).map(move |index| {
        let range = index * points / count..(index + 1) * points / count;
        let strip =
            blocks.iter_mut().flat_map(|block| block.split_off_mut(..range.len())).collect();
        (range, strip)
    })
}
