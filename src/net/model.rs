//! The layers of a net and their weights, as its file describes them.

use super::kernels::{self, Activation, Affine, Filter, Rms};
use super::segments::Segmentation;
use super::tensor::Block;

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
    pub tip: Option<Tip>,
    pub heads: Heads,
}

impl Model {
    /// About the 16-bit multiply-adds that take as long as one evaluation of 19×19.
    pub fn cost(&self) -> f32 {
        /// Of the features, and of the playouts that are inputs in format 1.
        const FIXED: [f32; 2] = [4e7, 1.2e8];
        let mut cost = FIXED[usize::from(self.maker == Maker::Yose1)];
        self.for_each_layer(&mut |Layer { filter, .. }| {
            let rows = if filter.side == 3 {
                900.0
            } else if filter.is_coarse {
                180.0
            } else {
                361.0
            };
            cost += rows * (filter.inputs() * filter.blocks() * Block::LANES) as f32;
        });
        cost + self.blocks.iter().map(Residual::attention_cost).sum::<f32>()
    }

    /// Visits every convolution but the stem.
    pub fn for_each_layer(&self, visit: &mut dyn FnMut(&Layer)) {
        self.blocks.iter().for_each(|block| block.for_each_layer(visit));
        [&self.heads.shared, &self.heads.policy, &self.heads.ownership].into_iter().for_each(visit);
    }
}

#[derive(Clone, Copy)]
pub struct Tip {
    pub rms: Rms,
    /// Whether the mean is over the whole board rather than each point.
    pub whole_board: bool,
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
    /// Every other block of the outputs of `expand` is activated, and multiplied by the next.
    FeedForward {
        rms: Rms,
        expand: Layer,
        contract: Layer,
    },
}

impl Residual {
    fn attention_cost(&self) -> f32 {
        match self {
            Self::Nested { blocks, .. } => blocks.iter().map(Self::attention_cost).sum(),
            // The softmax takes half as long as the two products.
            Self::Attention(Attention { heads, .. }) => {
                let channels = heads.count * (heads.key_blocks + heads.value_blocks) * Block::LANES;
                1.5 * 361.0 * 361.0 * channels as f32
            }
            _ => 0.0,
        }
    }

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
    pub heads: kernels::Heads,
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
        for (sum, column) in output.iter_mut().zip(&self.filter.columns) {
            for (weights, &value) in column.floats().iter().zip(input) {
                sum.add_scaled(weights, value);
            }
            sum.0 = sum.0.map(|value| self.activation.apply(value));
        }
    }
}
