//! Whole convolutions, put together from the smaller kernels.

use super::pack::{LONGEST_OPERANDS, Packed};
use super::pointwise::{Affine, Normalisation};
use super::product::Product;
use super::simd::Simd;
use super::{Kernels, Profile, Stage, Tile};
use crate::board::Size;
use crate::net::model::Filter;
use crate::net::tensor::{Block, Buffer, floats_mut};

/// One thread's working memory.
#[derive(Default)]
pub struct Workspace {
    /// One block of channels at a time, so that it stays in the nearest cache.
    framed: Buffer,
    /// The board whose border of zeros is in `framed`.
    bordered: Option<Size>,
    normalised: Buffer,
    operands: Buffer,
    products: Buffer,
    pub profile: Profile,
}

/// A normalisation followed by a 1×1 or 3×3 convolution.
#[derive(Clone, Copy)]
pub struct Convolution<'a> {
    pub input: &'a [Block],
    pub size: Size,
    pub affine: Affine<'a>,
    pub filter: &'a Filter,
    /// Whether to add to the output rather than replace it.
    pub add: bool,
}

impl Kernels {
    pub fn convolve(&self, job: Convolution, space: &mut Workspace, output: &mut [Block]) {
        let tile = Tile::for_board(job.size);
        let packed = self.packed(job.filter, tile);
        space.profile.lap(Stage::Other, 0);
        if job.filter.side == 1 {
            self.convolve_points(job, packed, space, output);
        } else {
            self.convolve_tiles(job, tile, packed, space, output);
        }
    }

    /// The filter in the form that these kernels multiply by, which is made on first use.
    pub fn packed<'a>(&self, filter: &'a Filter, tile: Tile) -> &'a Packed {
        let tile = (filter.side == 3).then_some(tile);
        filter.packed[usize::from(tile == Some(Tile::Three))]
            .get_or_init(|| Packed::new(filter, tile, self.integer))
    }

    fn convolve_points(
        &self,
        job: Convolution,
        packed: &Packed,
        space: &mut Workspace,
        output: &mut [Block],
    ) {
        let (rows, depth) = (job.size.area(), job.filter.depth);
        let (factor, words) = (self.operand_scale(&job, 1.0), rows * self.words());
        let normalised = space.normalised.take(rows);
        let operands = floats_mut(space.operands.take(Block::count(depth * words)));
        for (block, operands) in operands.chunks_exact_mut(words).enumerate() {
            let plain = Normalisation::plain(job.input, rows, job.affine, block);
            self.normalise(&Normalisation { factor, ..plain }, normalised);
            self.make_operands(normalised, operands);
        }
        space.profile.lap(Stage::Input, depth * rows * self.normalising_operations());
        for (panel, output) in output.chunks_mut(self.panel * rows).enumerate() {
            let (weights, scales) = packed.panel(panel * self.panel, 0);
            let (factor, add) = (factor.recip(), job.add);
            self.multiply(&Product { operands, rows, depth, weights, scales, factor, add }, output);
        }
        space.profile.lap(Stage::Product, output.len() * job.filter.inputs());
    }

    fn convolve_tiles(
        &self,
        job: Convolution,
        tile: Tile,
        packed: &Packed,
        space: &mut Workspace,
        output: &mut [Block],
    ) {
        let Convolution { size, filter: &Filter { depth, .. }, .. } = job;
        let (width, height) = tile.frame(size);
        let framed = space.framed.take(width * height);
        if space.bordered.replace(size) != Some(size) {
            framed.fill(Block::ZERO);
        }
        let factor = self.operand_scale(&job, tile.gain());

        // Odd pitches, in cache lines, spread the frequencies over all the sets of the cache.
        let rows = tile.count(size);
        let words = rows * self.words();
        let pitch = (Block::count(depth * words) | 1) * Block::LANES;
        let operands = floats_mut(space.operands.take(tile.frequencies() * Block::count(pitch)));
        for block in 0..depth {
            let plain = Normalisation::plain(job.input, size.area(), job.affine, block);
            let normalisation =
                Normalisation { factor, width: size.width(), pitch: width, ..plain };
            self.normalise(&normalisation, &mut framed[width + 1..]);
            self.spread(tile, framed, size, &mut operands[block * words..], pitch);
        }
        let (spreading, gathering) = tile.operations();
        let operations = size.area() * self.normalising_operations() + rows * spreading;
        space.profile.lap(Stage::Input, depth * operations);

        // A panel's products are gathered at once, while they are still in the cache.
        let product_pitch = (self.panel * rows) | 1;
        let products = space.products.take(tile.frequencies() * product_pitch);
        for (panel, output) in output.chunks_mut(self.panel * size.area()).enumerate() {
            let blocks = output.len() / size.area();
            let frequencies = operands.chunks(pitch).zip(products.chunks_mut(product_pitch));
            for (frequency, (operands, products)) in frequencies.enumerate() {
                let (weights, scales) = packed.panel(panel * self.panel, frequency);
                let (factor, add) = (factor.recip(), false);
                let product = Product { operands, rows, depth, weights, scales, factor, add };
                self.multiply(&product, &mut products[..blocks * rows]);
            }
            let sums = blocks * rows * tile.frequencies();
            space.profile.lap(Stage::Product, sums * job.filter.inputs());
            for (block, output) in output.chunks_mut(size.area()).enumerate() {
                self.gather(tile, &products[block * rows..], product_pitch, size, job.add, output);
            }
            space.profile.lap(Stage::Output, blocks * rows * gathering);
        }
    }

    /// What one value costs to measure and normalise, with a ReLU.
    fn normalising_operations(&self) -> usize {
        if self.integer { 8 } else { 3 }
    }

    /// See [`Simd::WORDS`].
    fn words(&self) -> usize {
        if self.integer { 8 } else { 16 }
    }

    /// The largest factor with which no operand overflows 16 bits, nor any sum 32, after a
    /// transform that enlarges values by at most `gain`.
    fn operand_scale(&self, job: &Convolution, gain: f32) -> f32 {
        if !self.integer {
            return 1.0;
        }
        let extent = self.measure(job.input, job.size.area(), job.affine);
        ((32_700.0 / extent.value).min(LONGEST_OPERANDS / extent.length) / gain).min(1e20)
    }
}

#[inline(always)]
pub fn make_operands<S: Simd>(simd: S, input: &[Block], operands: &mut [f32]) {
    for (block, words) in input.iter().zip(operands.chunks_exact_mut(S::WORDS)) {
        for part in 0..S::PARTS {
            simd.store_operands(words, part, simd.load(block, part));
        }
    }
}
