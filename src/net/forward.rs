//! One pass through a model's layers: from the features of some boards to their raw outputs.

use super::kernels::{Convolution, Kernels, Normalisation, Profile, Rms, Stage, Stem, Workspace};
use super::model::{Dense, Layer, Maker, Model, Norm, Residual, Tip};
use super::segments::{Segmentation, Segments};
use super::tensor::{Batch, Block, Buffer, floats};
use crate::board::Size;

/// What the net says, before any softmax or scaling, for the player to move.
#[derive(Clone, Debug, Default)]
pub struct Raw {
    /// For each point in reading order, and last for the pass.
    pub policy: Vec<f32>,
    /// A policy that favours moves which turn out better than expected. Before version 12 a copy.
    pub optimistic: Vec<f32>,
    pub ownership: Vec<f32>,
    /// A win, a loss and no result.
    pub outcome: [f32; 3],
    /// The score's mean and deviation, the lead, the time left, and two short-term errors.
    pub score: [f32; 6],
}

/// One board of a batch: what goes in, and what comes out.
#[derive(Default)]
pub struct Slot {
    /// A bit for each feature of each point, in reading order.
    pub planes: Vec<u32>,
    pub globals: Vec<f32>,
    /// Added to the channels of the stem, if it is not empty.
    pub stem_bias: Vec<Block>,
    pub raw: Raw,
    /// If it is some, it gets the channels that the heads read from the trunk, point by point.
    pub head_channels: Option<Vec<f32>>,
    segments: [Segments; Segmentation::ALL.len()],
}

/// One thread's means of running a model. A board's outputs depend neither on the others of its
/// batch nor on the cores that share the work.
pub struct Forward {
    kernels: Kernels,
    batch: Batch,
    stem: Stem,
    workspace: Workspace,
    /// Tensors not in use, the most recently used last.
    spare: Vec<Buffer>,
    normalised: Buffer,
    pool: Vec<Block>,
    vectors: [Vec<Block>; 2],
}

impl Forward {
    pub fn new(kernels: Kernels) -> Self {
        let (stem, workspace, spare, normalised, pool, vectors) = Default::default();
        let batch = Batch { size: Size::square(Size::MIN), count: 0 };
        Self { kernels, batch, stem, workspace, spare, normalised, pool, vectors }
    }

    /// With more `cores` than one, it must be called in a rayon pool that has them.
    pub fn run(&mut self, model: &Model, size: Size, slots: &mut [Slot], cores: usize) {
        (self.batch, self.workspace.cores) = (Batch { size, count: slots.len() }, cores);
        self.with_tensor(model.stem.blocks(), |this, trunk| {
            for (board, slot) in slots.iter_mut().enumerate() {
                if model.maker == Maker::Yose2 {
                    for (segments, kind) in slot.segments.iter_mut().zip(Segmentation::ALL) {
                        segments.find(kind, &slot.planes, size.width());
                    }
                }
                let bias = &mut this.vectors[0];
                model.globals.apply(&slot.globals, bias);
                bias.iter_mut().zip(&slot.stem_bias).for_each(|(sum, it)| sum.add_scaled(it, 1.0));
                this.workspace.profile().lap(Stage::Other, 0);
                let outputs = of_board(trunk, this.batch, board);
                this.stem.run(&this.kernels, &slot.planes, size, &model.stem, bias, outputs);
                let operations = trunk.len() / this.batch.count * model.stem.side.pow(2);
                this.profile().lap(Stage::Stem, operations);
            }
            this.blocks(&model.blocks, trunk, slots);
            model.tip.inspect(|&tip| divide_by_rms(tip, this.batch, trunk));
            this.through(None, trunk, &model.heads.shared, |this, shared, _| {
                this.heads(model, shared, slots);
            });
        });
    }

    pub fn profile(&mut self) -> &mut Profile {
        self.workspace.profile()
    }

    /// Lends a tensor of so many blocks of channels.
    fn with_tensor(&mut self, blocks: usize, work: impl FnOnce(&mut Self, &mut [Block])) {
        let mut buffer = self.spare.pop().unwrap_or_default();
        work(self, buffer.take(blocks * self.batch.points()));
        self.spare.push(buffer);
    }

    /// Runs `layer` on `input`, and lends its output, together with `input` again.
    fn through(
        &mut self,
        rms: Option<Rms>,
        input: &mut [Block],
        layer: &Layer,
        work: impl FnOnce(&mut Self, &mut [Block], &mut [Block]),
    ) {
        self.with_tensor(layer.filter.blocks(), |this, output| {
            let job = Convolution { rms, ..this.job(input, layer) };
            this.kernels.convolve(job, &mut this.workspace, output);
            work(this, output, input);
        });
    }

    /// `layer` on the first channels of `input`.
    fn job<'a>(&self, input: &'a [Block], Layer { norm, filter }: &'a Layer) -> Convolution<'a> {
        let (input, affine) = (&input[..filter.depth * self.batch.points()], norm.affine());
        Convolution { input, batch: self.batch, rms: None, affine, filter, add: false }
    }

    fn layer(&mut self, input: &[Block], layer: &Layer, add: bool, output: &mut [Block]) {
        let job = Convolution { add, ..self.job(input, layer) };
        self.kernels.convolve(job, &mut self.workspace, output);
    }

    /// Biases one board's first channels by a pooling of those that follow.
    fn bias_by_pool(&mut self, tensor: &mut [Block], board: usize, pooled: &Norm, to_bias: &Dense) {
        let (biased, rest) = tensor.split_at_mut(to_bias.filter.blocks() * self.batch.points());
        self.pool(rest, board, pooled, false);
        to_bias.apply(floats(&self.pool), &mut self.vectors[0]);
        for (points, bias) in of_board(biased, self.batch, board).zip(&self.vectors[0]) {
            points.iter_mut().for_each(|point| point.add_scaled(bias, 1.0));
        }
    }

    /// Sets `pool` to three figures for each normalised channel: its mean, its mean weighted by the
    /// board's width, and its maximum or, for the value head, its mean weighted quadratically.
    fn pool(&mut self, input: &mut [Block], board: usize, norm: &Norm, for_value: bool) {
        let (points, blocks) = (self.normalised.take(self.batch.size.area()), norm.blocks());
        let area = points.len() as f32;
        let width = (area.sqrt() - 14.0) * 0.1;
        self.pool.resize(3 * blocks, Block::ZERO);
        for (block, input) in of_board(input, self.batch, board).take(blocks).enumerate() {
            self.kernels.normalise(&Normalisation::plain(input, norm.affine(), block), points);
            let (mut sum, mut highest) = (Block::ZERO, [-1.0f32; Block::LANES]);
            for point in &*points {
                sum.add_scaled(point, 1.0);
                for (highest, &value) in highest.iter_mut().zip(&point.0) {
                    *highest = if value > *highest { value } else { *highest };
                }
            }
            let mean_times = |factor: f32| Block(sum.0.map(|sum| sum / area * factor));
            self.pool[block] = mean_times(1.0);
            self.pool[blocks + block] = mean_times(width);
            self.pool[2 * blocks + block] =
                if for_value { mean_times(width * width - 0.1) } else { Block(highest) };
        }
    }

    /// Normalises the last block of channels of `tensor`, and pools it over each segment.
    fn pool_segments(
        &mut self,
        over: Segmentation,
        norm: &Norm,
        tensor: &mut [Block],
        slots: &mut [Slot],
    ) {
        let (area, end) = (self.batch.size.area(), tensor.len());
        let values = self.normalised.take(area);
        for (last, slot) in tensor[end - self.batch.points()..].chunks_mut(area).zip(slots) {
            self.kernels.normalise(&Normalisation::plain(last, norm.affine(), 0), values);
            slot.segments[over as usize].pool(values, last);
        }
    }

    fn blocks(&mut self, blocks: &[Residual], trunk: &mut [Block], slots: &mut [Slot]) {
        for block in blocks {
            match block {
                Residual::Ordinary { first, second } => {
                    self.through(None, trunk, first, |this, middle, trunk| {
                        this.layer(middle, second, true, trunk);
                    });
                }
                Residual::Pooling { first, pooled, to_bias, second } => {
                    self.through(None, trunk, first, |this, middle, trunk| {
                        for board in 0..slots.len() {
                            this.bias_by_pool(middle, board, pooled, to_bias);
                        }
                        this.layer(middle, second, true, trunk);
                    });
                }
                Residual::Segmented { over, first, pooled, second } => {
                    self.through(None, trunk, first, |this, middle, trunk| {
                        this.pool_segments(*over, pooled, middle, slots);
                        this.layer(middle, second, true, trunk);
                    });
                }
                Residual::Nested { narrow, blocks, widen } => {
                    self.through(None, trunk, narrow, |this, middle, trunk| {
                        this.blocks(blocks, middle, slots);
                        this.layer(middle, widen, true, trunk);
                    });
                }
                Residual::Attention(block) => {
                    self.through(Some(block.rms), trunk, &block.project, |this, all, trunk| {
                        this.with_tensor(block.combine.filter.depth, |this, mixed| {
                            let space = &mut this.workspace;
                            this.kernels.attend(&block.heads, this.batch, all, space, mixed);
                            this.layer(mixed, &block.combine, true, trunk);
                        });
                    });
                }
                Residual::FeedForward { rms, expand, contract } => {
                    let (affine, filter, rms) = (expand.norm.affine(), &expand.filter, Some(*rms));
                    let job = Convolution {
                        input: &[],
                        batch: self.batch,
                        rms,
                        affine,
                        filter,
                        add: true,
                    };
                    self.kernels.feed_forward(job, &contract.filter, &mut self.workspace, trunk);
                }
            }
        }
    }

    fn heads(&mut self, model: &Model, shared: &mut [Block], slots: &mut [Slot]) {
        let (heads, optimistic) = (&model.heads, usize::from(model.version >= 12));
        let (area, points) = (self.batch.size.area(), self.batch.points());
        for (board, slot) in slots.iter_mut().enumerate() {
            let Some(channels) = &mut slot.head_channels else { continue };
            let blocks: Vec<_> = of_board(shared, self.batch, board).collect();
            channels.reserve(area * blocks.len() * Block::LANES);
            (0..area).for_each(|at| blocks.iter().for_each(|block| channels.extend(block[at].0)));
        }
        let (for_policy, for_value) =
            shared.split_at_mut(shared.len() - heads.ownership.norm.blocks() * points);
        for (board, Slot { raw, .. }) in slots.iter_mut().enumerate() {
            self.bias_by_pool(for_policy, board, &heads.pooled, &heads.to_bias);
            for dense in &heads.pass {
                dense.apply(floats(&self.pool), &mut self.vectors[0]);
                std::mem::swap(&mut self.pool, &mut self.vectors[0]);
            }
            for (policy, channel) in [(&mut raw.policy, 0), (&mut raw.optimistic, optimistic)] {
                policy.resize(area + 1, 0.0);
                policy[area] = self.pool[0].0[channel];
            }
            self.pool(for_value, board, &heads.ownership.norm, true);
            let [hidden, output] = &mut self.vectors;
            heads.hidden.apply(floats(&self.pool), hidden);
            heads.outcome.apply(floats(hidden), output);
            raw.outcome.copy_from_slice(&output[0].0[..3]);
            heads.score.apply(floats(hidden), output);
            raw.score.copy_from_slice(&output[0].0[..6]);
        }
        self.with_tensor(1, |this, maps| {
            this.layer(for_policy, &heads.policy, false, maps);
            for (map, Slot { raw, .. }) in maps.chunks(area).zip(&mut *slots) {
                for (at, point) in map.iter().enumerate() {
                    (raw.policy[at], raw.optimistic[at]) = (point.0[0], point.0[optimistic]);
                }
            }
            this.layer(for_value, &heads.ownership, false, maps);
            for (map, Slot { raw, .. }) in maps.chunks(area).zip(slots) {
                raw.ownership.clear();
                raw.ownership.extend(map.iter().map(|point| point.0[0]));
            }
        });
    }
}

/// One board's points in each block of a tensor.
fn of_board(
    tensor: &mut [Block],
    batch: Batch,
    board: usize,
) -> impl Iterator<Item = &mut [Block]> {
    tensor.chunks_mut(batch.size.area()).skip(board).step_by(batch.count)
}

fn divide_by_rms(tip: Tip, batch: Batch, tensor: &mut [Block]) {
    for board in 0..batch.count {
        let mut squares = [0.0; Size::MAX * Size::MAX];
        let squares = &mut squares[..batch.size.area()];
        for points in of_board(tensor, batch, board) {
            for (sum, point) in squares.iter_mut().zip(points) {
                *sum += point.0.map(|value| value * value).iter().sum::<f32>();
            }
        }
        if tip.whole_board {
            squares.fill(squares.iter().sum::<f32>() / squares.len() as f32);
        }
        squares.iter_mut().for_each(|figure| *figure = tip.rms.factor(*figure));
        for points in of_board(tensor, batch, board) {
            for (point, factor) in points.iter_mut().zip(&*squares) {
                point.0 = point.0.map(|value| value * factor);
            }
        }
    }
}
