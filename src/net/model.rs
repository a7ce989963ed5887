//! The layers of a net and their weights, as its file describes them.

use super::kernels::{Affine, Packed};
use super::segments::Segmentation;
use super::tensor::{Block, floats_mut};
use std::sync::OnceLock;

/// Whose conventions a net follows, for its inputs and for the meaning of its value head.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Maker {
    KataGo,
    /// Yose's own, by their format.
    Yose1,
    Yose2,
}

pub struct Model {
    pub name: String,
    pub maker: Maker,
    /// The version of KataGo's format.
    pub version: usize,
    /// How many numbers the file holds.
    pub weights: usize,
    pub units: Units,
    /// Whether pass-alive area is shown to the net as if suicide were always legal.
    pub assumes_suicide: bool,
    pub stem: Filter,
    /// From the features of the whole game to a bias for the stem.
    pub globals: Dense,
    /// In a net that imitates people, the layers from facts about the game to another such bias.
    pub game_facts: Vec<Dense>,
    pub blocks: Vec<Residual>,
    /// What the trunk is divided by before the heads' own normalisation, if anything.
    pub tip: Option<Rms>,
    pub heads: Heads,
}

impl Model {
    /// Visits every convolution but the stem.
    pub fn for_each_layer(&self, visit: &mut dyn FnMut(&Layer)) {
        self.blocks.iter().for_each(|block| block.for_each_layer(visit));
        [&self.heads.shared, &self.heads.policy, &self.heads.ownership].into_iter().for_each(visit);
    }
}

/// What the outputs about the score are multiplied by.
pub struct Units {
    pub score: f32,
    pub stdev: f32,
    pub lead: f32,
    pub variance_time: f32,
    pub value_error: f32,
    pub score_error: f32,
}

/// Something whose result is added to its input.
pub enum Residual {
    Ordinary {
        first: Layer,
        second: Layer,
    },
    /// The last channels of `first` are pooled over the board, and bias the others.
    Pooling {
        first: Layer,
        pooled: Norm,
        to_bias: Dense,
        second: Layer,
    },
    /// The last block of channels of `first` is pooled over each segment of the board, in place.
    Segmented {
        over: Segmentation,
        first: Layer,
        pooled: Norm,
        second: Layer,
    },
    Nested {
        narrow: Layer,
        blocks: Vec<Residual>,
        widen: Layer,
    },
    Attention(Attention),
    /// The first half of the outputs of `expand` is activated, and multiplied by the second.
    FeedForward {
        rms: Rms,
        expand: Layer,
        contract: Layer,
    },
}

impl Residual {
    fn for_each_layer(&self, visit: &mut dyn FnMut(&Layer)) {
        let (Self::Ordinary { first, second }
        | Self::Pooling { first, second, .. }
        | Self::Segmented { first, second, .. }
        | Self::Nested { narrow: first, widen: second, .. }
        | Self::Attention(Attention { project: first, combine: second, .. })
        | Self::FeedForward { expand: first, contract: second, .. }) = self;
        visit(first);
        if let Self::Nested { blocks, .. } = self {
            blocks.iter().for_each(|block| block.for_each_layer(visit));
        }
        visit(second);
    }
}

pub struct Attention {
    pub rms: Rms,
    /// Yields the queries, keys and values, each head padded to whole blocks.
    pub project: Layer,
    pub heads: usize,
    /// The heads of keys and values, which several heads of queries may share.
    pub shared_heads: usize,
    pub key_channels: usize,
    pub value_channels: usize,
    /// For each shared head, for each pair of channels, the angle by which a step right and a step
    /// down turn it. Empty without rotary encoding.
    pub rotation: Vec<[f32; 2]>,
    pub combine: Layer,
}

pub struct Heads {
    /// Yields the channels of `policy`, of `pooled` and of `value`, in that order.
    pub shared: Layer,
    pub pooled: Norm,
    pub to_bias: Dense,
    pub policy: Layer,
    /// From the pooled channels to the pass.
    pub pass: Vec<Dense>,
    /// Its normalised input is also pooled for `hidden`.
    pub ownership: Layer,
    pub hidden: Dense,
    pub outcome: Dense,
    pub score: Dense,
}

pub struct Layer {
    pub norm: Norm,
    pub filter: Filter,
}

/// Division by the root mean square of the channels.
#[derive(Clone, Copy)]
pub struct Rms {
    pub channels: usize,
    pub epsilon: f32,
    /// Whether the mean is over the whole board rather than each point.
    pub whole_board: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activation {
    Identity,
    Relu,
    Mish,
    Silu,
}

impl Activation {
    pub fn apply(self, x: f32) -> f32 {
        match self {
            Self::Identity => x,
            Self::Relu => x.max(0.0),
            Self::Mish => x * softplus(x).tanh(),
            Self::Silu => x / (1.0 + (-x).exp()),
        }
    }

    /// A value that it never falls below.
    #[inline(always)]
    pub fn floor(self) -> f32 {
        match self {
            Self::Identity => f32::MIN,
            Self::Relu => 0.0,
            Self::Mish | Self::Silu => -0.31,
        }
    }
}

pub fn softplus(x: f32) -> f32 {
    if x > 20.0 { x } else { x.exp().ln_1p() }
}

/// A scale and a bias for each channel, then an activation.
pub struct Norm {
    pub scale: Vec<Block>,
    pub bias: Vec<Block>,
    pub activation: Activation,
}

impl Norm {
    pub fn new(scale: &[f32], bias: &[f32], activation: Activation) -> Self {
        Self { scale: Block::padded(scale), bias: Block::padded(bias), activation }
    }

    /// The activation alone.
    pub fn bare(channels: usize, activation: Activation) -> Self {
        Self::new(&vec![1.0; channels], &vec![0.0; channels], activation)
    }

    pub fn blocks(&self) -> usize {
        self.scale.len()
    }

    pub fn affine(&self) -> Affine<'_> {
        Affine { scale: &self.scale, bias: &self.bias, activation: self.activation }
    }
}

/// A number of channels, in groups that each start a new block.
#[derive(Clone, Copy)]
pub struct Channels {
    pub groups: usize,
    pub each: usize,
}

impl Channels {
    pub fn total(self) -> usize {
        self.groups * self.each
    }

    pub fn blocks(self) -> usize {
        self.groups * Block::count(self.each)
    }

    fn place(self, channel: usize) -> usize {
        channel / self.each * Block::count(self.each) * Block::LANES + channel % self.each
    }
}

impl From<usize> for Channels {
    fn from(each: usize) -> Self {
        Self { groups: 1, each }
    }
}

/// A square convolution.
pub struct Filter {
    pub side: usize,
    /// The blocks of input channels.
    pub depth: usize,
    /// For each block of outputs, for each tap in reading order, a block for each input channel.
    pub weights: Vec<Block>,
    /// The forms that the kernels have made of it, one for each size of tile.
    pub packed: [OnceLock<Packed>; 2],
}

impl Filter {
    /// From weights in the order of the file: by tap, then input, then output.
    pub fn new(side: usize, inputs: Channels, outputs: Channels, values: &[f32]) -> Self {
        let (taps, depth) = (side * side, inputs.blocks());
        let column = taps * depth * Block::LANES;
        let mut weights = vec![Block::ZERO; outputs.blocks() * column];
        for (row, values) in values.chunks(outputs.total()).enumerate() {
            let (tap, input) = (row / inputs.total(), inputs.place(row % inputs.total()));
            let blocks = values.chunks(outputs.each).flat_map(|group| group.chunks(Block::LANES));
            for (block, values) in blocks.enumerate() {
                let place = block * column + tap * depth * Block::LANES + input;
                weights[place].0[..values.len()].copy_from_slice(values);
            }
        }
        Self { side, depth, weights, packed: Default::default() }
    }

    /// This filter with the outputs of another, of the same side and inputs, after its own.
    pub fn beside(mut self, other: Self) -> Self {
        self.weights.reserve_exact(other.weights.len());
        self.weights.extend(other.weights);
        self
    }

    pub fn scaled(mut self, factor: f32) -> Self {
        floats_mut(&mut self.weights).iter_mut().for_each(|weight| *weight *= factor);
        self
    }

    /// The input channels, with their padding.
    pub fn inputs(&self) -> usize {
        self.depth * Block::LANES
    }

    /// The blocks of outputs.
    pub fn blocks(&self) -> usize {
        self.weights.len() / (self.side * self.side * self.inputs())
    }
}

/// A fully connected layer on one vector.
pub struct Dense {
    /// Its inputs are one group, or the three of a pooling.
    pub filter: Filter,
    pub bias: Vec<Block>,
    pub activation: Activation,
}

impl Dense {
    pub fn linear(filter: Filter) -> Self {
        Self { bias: vec![Block::ZERO; filter.blocks()], filter, activation: Activation::Identity }
    }

    pub fn apply(&self, input: &[f32], output: &mut Vec<Block>) {
        output.clone_from(&self.bias);
        for (sum, weights) in
            output.iter_mut().zip(self.filter.weights.chunks(self.filter.inputs()))
        {
            for (weights, &value) in weights.iter().zip(input) {
                sum.add_scaled(weights, value);
            }
            sum.0 = sum.0.map(|value| self.activation.apply(value));
        }
    }
}
