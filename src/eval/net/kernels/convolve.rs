//! Whole convolutions, put together from the smaller kernels.

use super::pack::{LONGEST_OPERANDS, Packed};
use super::pointwise::{Affine, Extent, Frame};
use super::product::Product;
use super::simd::Simd;
use super::{Kernels, Tile};
use crate::board::Size;
use crate::eval::net::model::Filter;
use crate::eval::net::tensor::{Block, Buffer, floats, floats_mut};

/// One thread's working memory.
#[derive(Default)]
pub struct Workspace {
    framed: Buffer,
    /// The board whose border of zeros is in `framed`, and for how many blocks of channels.
    bordered: Option<(Size, usize)>,
    normalised: Buffer,
    operands: Buffer,
    products: Buffer,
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
        let normalised = space.normalised.take(depth * rows);
        let extent =
            self.normalise(job.input, job.size, job.affine, Frame::tight(job.size), normalised);
        let scale = self.operand_scale(extent, 1.0);
        let operands = if self.integer {
            let operands = floats_mut(space.operands.take(depth * rows));
            self.quantise(normalised, scale, operands);
            operands
        } else {
            floats(normalised)
        };
        for (panel, output) in output.chunks_mut(self.panel * rows).enumerate() {
            let (weights, scales) = packed.panel(panel * self.panel, 0);
            let (factor, add) = (scale.recip(), job.add);
            self.multiply(&Product { operands, rows, depth, weights, scales, factor, add }, output);
        }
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
        let frame = Frame { width, area: width * height, corner: width + 1 };
        let framed = space.framed.take(depth * frame.area);
        if space.bordered.is_none_or(|(board, blocks)| board != size || blocks < depth) {
            framed.fill(Block::ZERO);
            space.bordered = Some((size, depth));
        }
        let extent = self.normalise(job.input, size, job.affine, frame, framed);
        let scale = self.operand_scale(extent, tile.gain());

        // Odd pitches, in cache lines, spread the frequencies over all the sets of the cache.
        let rows = tile.count(size);
        let words = rows * if self.integer { 8 } else { 16 };
        let pitch = (Block::count(depth * words) | 1) * Block::LANES;
        let operands = floats_mut(space.operands.take(tile.frequencies() * Block::count(pitch)));
        for (block, framed) in framed.chunks(frame.area).enumerate() {
            self.spread(tile, framed, size, scale, &mut operands[block * words..], pitch);
        }

        // A panel's products are gathered at once, while they are still in the cache.
        let product_pitch = (self.panel * rows) | 1;
        let products = space.products.take(tile.frequencies() * product_pitch);
        for (panel, output) in output.chunks_mut(self.panel * size.area()).enumerate() {
            let blocks = output.len() / size.area();
            let frequencies = operands.chunks(pitch).zip(products.chunks_mut(product_pitch));
            for (frequency, (operands, products)) in frequencies.enumerate() {
                let (weights, scales) = packed.panel(panel * self.panel, frequency);
                let (factor, add) = (scale.recip(), false);
                let product = Product { operands, rows, depth, weights, scales, factor, add };
                self.multiply(&product, &mut products[..blocks * rows]);
            }
            for (block, output) in output.chunks_mut(size.area()).enumerate() {
                self.gather(tile, &products[block * rows..], product_pitch, size, job.add, output);
            }
        }
    }

    /// The largest factor with which no operand overflows 16 bits, nor any sum 32, after a
    /// transform that enlarges values by at most `gain`.
    fn operand_scale(&self, extent: Extent, gain: f32) -> f32 {
        if !self.integer {
            return 1.0;
        }
        ((32_700.0 / extent.value).min(LONGEST_OPERANDS / extent.length) / gain).min(1e20)
    }
}

/// Turns floats into operands, times `scale`.
#[inline(always)]
pub fn quantise<S: Simd>(simd: S, input: &[Block], scale: f32, operands: &mut [f32]) {
    for (block, words) in input.iter().zip(operands.chunks_exact_mut(S::WORDS)) {
        for part in 0..S::PARTS {
            simd.store_operands(words, part, simd.mul(simd.load(block, part), simd.splat(scale)));
        }
    }
}
