//! One pass through a model's layers: from features to raw outputs.

use super::attention::Attender;
use super::kernels::{
    Affine, Convolution, Kernels, Normalisation, Profile, Stage, Stem, Workspace,
};
use super::model::{Dense, Layer, Maker, Model, Norm, Residual, Rms};
use super::segments::{Segmentation, Segments};
use super::tensor::{Block, Buffer, floats};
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

/// One thread's means of running a model. After the first pass it allocates nothing.
pub struct Forward {
    /// Added to the channels of the stem, if it is not empty.
    pub stem_bias: Vec<Block>,
    kernels: Kernels,
    size: Size,
    stem: Stem,
    workspace: Workspace,
    attender: Attender,
    segments: [Segments; Segmentation::ALL.len()],
    /// Tensors not in use, the most recently used last.
    spare: Vec<Buffer>,
    pool: Vec<Block>,
    vectors: [Vec<Block>; 2],
}

impl Forward {
    pub fn new(kernels: Kernels) -> Self {
        Self {
            stem_bias: Vec::new(),
            kernels,
            size: Size::square(Size::MIN),
            stem: Stem::default(),
            workspace: Workspace::default(),
            attender: Attender::new(kernels),
            segments: Default::default(),
            spare: Vec::new(),
            pool: Vec::new(),
            vectors: Default::default(),
        }
    }

    /// `planes` holds a bit for each feature of each point, in reading order.
    pub fn run(
        &mut self,
        model: &Model,
        size: Size,
        planes: &[u32],
        globals: &[f32],
        raw: &mut Raw,
    ) {
        self.size = size;
        if model.maker == Maker::Yose2 {
            for (segments, kind) in self.segments.iter_mut().zip(Segmentation::ALL) {
                segments.find(kind, planes, size.width());
            }
        }
        self.with_tensor(model.stem.blocks(), |this, trunk| {
            let bias = &mut this.vectors[0];
            model.globals.apply(globals, bias);
            bias.iter_mut().zip(&this.stem_bias).for_each(|(sum, more)| sum.add_scaled(more, 1.0));
            this.workspace.profile.lap(Stage::Other, 0);
            this.stem.run(&this.kernels, planes, size, &model.stem, bias, trunk);
            this.workspace.profile.lap(Stage::Stem, trunk.len() * model.stem.side.pow(2));
            this.blocks(&model.blocks, trunk, &mut 0);
            this.through(model.tip, trunk, &model.heads.shared, |this, shared, _| {
                this.heads(model, shared, raw);
            });
        });
    }

    pub fn profile(&mut self) -> &mut Profile {
        &mut self.workspace.profile
    }

    /// Lends a tensor of so many blocks of channels.
    fn with_tensor(&mut self, blocks: usize, work: impl FnOnce(&mut Self, &mut [Block])) {
        let mut buffer = self.spare.pop().unwrap_or_default();
        work(self, buffer.take(blocks * self.size.area()));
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
            match rms {
                None => this.layer(input, layer, false, output),
                Some(rms) => this.with_tensor(layer.filter.depth, |this, divided| {
                    divide_by_rms(rms, input, this.size.area(), divided);
                    this.layer(divided, layer, false, output);
                }),
            }
            work(this, output, input);
        });
    }

    fn layer(&mut self, input: &[Block], layer: &Layer, add: bool, output: &mut [Block]) {
        let (affine, filter) = (layer.norm.affine(), &layer.filter);
        let job = Convolution { input, size: self.size, affine, filter, add };
        self.kernels.convolve(job, &mut self.workspace, output);
    }

    /// Runs `layer` on the first channels of `input`, biased by a pooling of those that follow.
    fn pooled_layer(
        &mut self,
        input: &[Block],
        (pooled, to_bias): (&Norm, &Dense),
        layer: &Layer,
        add: bool,
        output: &mut [Block],
    ) {
        let Layer { norm, filter } = layer;
        self.pool(&input[norm.blocks() * self.size.area()..], pooled, false);
        let bias = &mut self.vectors[0];
        to_bias.apply(floats(&self.pool), bias);
        for ((bias, scale), own) in bias.iter_mut().zip(&norm.scale).zip(&norm.bias) {
            bias.0 = std::array::from_fn(|lane| bias.0[lane] * scale.0[lane] + own.0[lane]);
        }
        let affine = Affine { bias, ..norm.affine() };
        let job = Convolution { input, size: self.size, affine, filter, add };
        self.kernels.convolve(job, &mut self.workspace, output);
    }

    /// Sets `pool` to three figures for each normalised channel: its mean, its mean weighted by the
    /// board's width, and its maximum or, for the value head, its mean weighted quadratically.
    fn pool(&mut self, input: &[Block], norm: &Norm, for_value: bool) {
        let (size, blocks) = (self.size, norm.blocks());
        let area = size.area() as f32;
        let width = (area.sqrt() - 14.0) * 0.1;
        self.with_tensor(1, |this, points| {
            this.pool.resize(3 * blocks, Block::ZERO);
            for block in 0..blocks {
                let job = Normalisation::plain(input, size.area(), norm.affine(), block);
                this.kernels.normalise(&job, points);
                let (mut sum, mut highest) = (Block::ZERO, [-1.0f32; Block::LANES]);
                for point in &*points {
                    sum.add_scaled(point, 1.0);
                    for (highest, &value) in highest.iter_mut().zip(&point.0) {
                        *highest = if value > *highest { value } else { *highest };
                    }
                }
                let mean_times = |factor: f32| Block(sum.0.map(|sum| sum / area * factor));
                this.pool[block] = mean_times(1.0);
                this.pool[blocks + block] = mean_times(width);
                this.pool[2 * blocks + block] =
                    if for_value { mean_times(width * width - 0.1) } else { Block(highest) };
            }
        });
    }

    /// Normalises the last block of channels of `tensor`, and pools it over each segment.
    fn pool_segments(&mut self, over: Segmentation, norm: &Norm, tensor: &mut [Block]) {
        let (area, end) = (self.size.area(), tensor.len());
        let last = &mut tensor[end - area..];
        self.with_tensor(1, |this, values| {
            this.kernels.normalise(&Normalisation::plain(last, area, norm.affine(), 0), values);
            this.segments[over as usize].pool(values, last);
        });
    }

    /// `attended` counts the attention blocks passed so far.
    fn blocks(&mut self, blocks: &[Residual], trunk: &mut [Block], attended: &mut usize) {
        for block in blocks {
            match block {
                Residual::Ordinary { first, second } => {
                    self.through(None, trunk, first, |this, middle, trunk| {
                        this.layer(middle, second, true, trunk);
                    });
                }
                Residual::Pooling { first, pooled, to_bias, second } => {
                    self.through(None, trunk, first, |this, middle, trunk| {
                        this.pooled_layer(middle, (pooled, to_bias), second, true, trunk);
                    });
                }
                Residual::Segmented { over, first, pooled, second } => {
                    self.through(None, trunk, first, |this, middle, trunk| {
                        this.pool_segments(*over, pooled, middle);
                        this.layer(middle, second, true, trunk);
                    });
                }
                Residual::Nested { narrow, blocks, widen } => {
                    self.through(None, trunk, narrow, |this, middle, trunk| {
                        this.blocks(blocks, middle, attended);
                        this.layer(middle, widen, true, trunk);
                    });
                }
                Residual::Attention(block) => {
                    self.through(
                        Some(block.rms),
                        trunk,
                        &block.project,
                        |this, projected, trunk| {
                            this.with_tensor(block.combine.filter.depth, |this, mixed| {
                                this.attender.attend(block, *attended, this.size, projected, mixed);
                                let blocks = Block::count(block.key_channels)
                                    + Block::count(block.value_channels);
                                let pairs = block.heads * this.size.area().pow(2);
                                this.workspace.profile.lap(Stage::Attention, pairs * blocks);
                                this.layer(mixed, &block.combine, true, trunk);
                            });
                        },
                    );
                    *attended += 1;
                }
                Residual::FeedForward { rms, expand, contract } => {
                    self.through(Some(*rms), trunk, expand, |this, wide, trunk| {
                        let (values, gates) = wide.split_at_mut(wide.len() / 2);
                        this.kernels.gate(values, gates);
                        this.layer(gates, contract, true, trunk);
                    });
                }
            }
        }
    }

    fn heads(&mut self, model: &Model, shared: &[Block], raw: &mut Raw) {
        let (heads, optimistic) = (&model.heads, usize::from(model.version >= 12));
        let for_value = &shared[shared.len() - heads.ownership.norm.blocks() * self.size.area()..];
        self.with_tensor(1, |this, map| {
            this.pooled_layer(shared, (&heads.pooled, &heads.to_bias), &heads.policy, false, map);
            raw.policy.clear();
            raw.policy.extend(map.iter().map(|point| point.0[0]));
            raw.optimistic.clear();
            raw.optimistic.extend(map.iter().map(|point| point.0[optimistic]));
            this.layer(for_value, &heads.ownership, false, map);
            raw.ownership.clear();
            raw.ownership.extend(map.iter().map(|point| point.0[0]));
        });
        for dense in &heads.pass {
            dense.apply(floats(&self.pool), &mut self.vectors[0]);
            std::mem::swap(&mut self.pool, &mut self.vectors[0]);
        }
        raw.policy.push(self.pool[0].0[0]);
        raw.optimistic.push(self.pool[0].0[optimistic]);

        self.pool(for_value, &heads.ownership.norm, true);
        let [hidden, output] = &mut self.vectors;
        heads.hidden.apply(floats(&self.pool), hidden);
        heads.outcome.apply(floats(hidden), output);
        raw.outcome.copy_from_slice(&output[0].0[..3]);
        heads.score.apply(floats(hidden), output);
        raw.score.copy_from_slice(&output[0].0[..6]);
    }
}

fn divide_by_rms(rms: Rms, input: &[Block], area: usize, output: &mut [Block]) {
    let mut factors = [0.0; Size::MAX * Size::MAX];
    let factors = &mut factors[..area];
    for (point, factor) in factors.iter_mut().enumerate() {
        let mut squares = [0.0; Block::LANES];
        for block in input[point..].iter().step_by(area) {
            squares = std::array::from_fn(|lane| squares[lane] + block.0[lane] * block.0[lane]);
        }
        *factor = squares.iter().sum::<f32>() / rms.channels as f32;
    }
    if rms.whole_board {
        let mean = factors.iter().sum::<f32>() / area as f32;
        factors.fill(mean);
    }
    factors.iter_mut().for_each(|factor| *factor = (*factor + rms.epsilon).sqrt().recip());
    for (input, output) in input.chunks(area).zip(output.chunks_mut(area)) {
        for ((input, output), factor) in input.iter().zip(output).zip(&*factors) {
            output.0 = input.0.map(|value| value * factor);
        }
    }
}
