//! The residual blocks of a model file.

use super::{BadNet, MOST_BLOCKS, MOST_CHANNELS, Read, Reader};
use crate::net::kernels::{Activation, Channels, Filter, Heads, Rms};
use crate::net::model::{Attention, Dense, Layer, Maker, Norm, Residual};
use crate::net::segments::Segmentation;
use crate::net::tensor::Block;

/// The sides of the convolutions in a block.
const SIDES: &[usize] = &[1, 3];
const DEEPEST_NESTING: usize = 4;
const MOST_HEADS: usize = 128;

/// Marks a filter within the trunk's blocks, where rounding to 8 bits changes the outputs little.
fn coarse(mut filter: Filter) -> Filter {
    filter.is_coarse = true;
    filter
}

impl Reader<'_> {
    pub(super) fn blocks(
        &mut self,
        count: usize,
        channels: usize,
        nesting: usize,
    ) -> Read<Vec<Residual>> {
        self.blocks_read += count;
        if self.blocks_read > MOST_BLOCKS || nesting > DEEPEST_NESTING {
            return Err(self.words.oversized(format!(
                "Yose takes {MOST_BLOCKS} blocks in all, nested {DEEPEST_NESTING} deep"
            )));
        }
        (0..count).map(|_| self.block(channels, nesting)).collect()
    }

    fn block(&mut self, channels: usize, nesting: usize) -> Read<Residual> {
        let kind = self.words.word()?.to_owned();
        if !kind.ends_with("_block") {
            return Err(self.words.corrupt(format!("expected a kind of block, found {kind:?}")));
        }
        self.words.name()?;
        let is_own = self.maker == Maker::Yose2;
        match kind.as_str() {
            "ordinary_block" => {
                let (first, middle) = self.layer(SIDES, channels, None)?;
                Ok(Residual::Ordinary {
                    first,
                    second: self.layer(SIDES, middle, Some(channels))?.0,
                })
            }
            "gpool_block" => self.pooling(channels),
            "chain_block" if is_own => self.segmented(Segmentation::Chains, channels),
            "group_block" if is_own => self.segmented(Segmentation::Groups, channels),
            "nested_bottleneck_block" => {
                let count = self.words.size("blocks", MOST_BLOCKS)?;
                let (narrow, middle) = self.layer(SIDES, channels, None)?;
                let blocks = self.blocks(count, middle, nesting + 1)?;
                let (widen, _) = self.layer(SIDES, middle, Some(channels))?;
                let narrow = Layer { filter: coarse(narrow.filter), ..narrow };
                let widen = Layer { filter: coarse(widen.filter), ..widen };
                Ok(Residual::Nested { narrow, blocks, widen })
            }
            "transformer_attention_block" => self.attention(channels).map(Residual::Attention),
            "transformer_ffn_block" => self.feed_forward(channels),
            _ => Err(BadNet::Unsupported(format!("it has the unknown kind of block {kind:?}"))),
        }
    }

    fn pooling(&mut self, channels: usize) -> Read<Residual> {
        let (Layer { norm, filter }, middle) = self.layer(SIDES, channels, None)?;
        let (to_pooled, each) = self.convolution(&[filter.side], channels, None)?;
        let first = Layer { norm, filter: filter.beside(to_pooled) };
        let pooled = self.norm(each)?;
        let to_bias = Dense::linear(self.matrix(Channels { groups: 3, each }, middle.into())?);
        let (second, _) = self.layer(SIDES, middle, Some(channels))?;
        Ok(Residual::Pooling { first, pooled, to_bias, second })
    }

    fn segmented(&mut self, over: Segmentation, channels: usize) -> Read<Residual> {
        let (first, middle) = self.layer(SIDES, channels, None)?;
        let pooled = self.norm(Block::LANES)?;
        if !middle.is_multiple_of(Block::LANES) || pooled.activation != Activation::Relu {
            return Err(self.words.corrupt("pooling takes whole blocks of channels, after a ReLU"));
        }
        let (second, _) = self.layer(SIDES, middle, Some(channels))?;
        Ok(Residual::Segmented { over, first, pooled, second })
    }

    /// The normalisation that opens a transformer block.
    fn scaled_rms(&mut self, channels: usize) -> Read<(Rms, Norm)> {
        let rms = self.rms(channels)?;
        let scale = self.words.floats(channels)?;
        Ok((rms, Norm::new(&scale, &vec![0.0; channels], Activation::Identity)))
    }

    fn attention(&mut self, channels: usize) -> Read<Attention> {
        let heads = self.words.size("heads", MOST_HEADS)?;
        let shared_heads = self.words.size("heads", MOST_HEADS)?;
        let key_channels = self.words.size("channels in a head", MOST_CHANNELS / heads)?;
        let value_channels = self.words.size("channels in a head", MOST_CHANNELS / heads)?;
        let (rotary, learnt) = (self.words.flag("rotation")?, self.words.flag("learnt rotation")?);
        if heads % shared_heads != 0 || rotary && key_channels % 2 != 0 {
            return Err(self.words.corrupt("its heads or channels do not divide evenly"));
        }
        let (rms, norm) = self.scaled_rms(channels)?;
        let queries = self.keys(channels, heads, key_channels, rotary)?;
        let key_blocks = queries.blocks() / heads;
        let values = Channels { groups: shared_heads, each: value_channels };
        let filter = queries
            .beside(self.keys(channels, shared_heads, key_channels, rotary)?)
            .beside(self.matrix(channels.into(), values)?);
        let project = Layer { norm, filter: coarse(filter) };
        let mixed = Channels { groups: heads, each: value_channels };
        let combine = Layer {
            norm: Norm::bare(mixed.blocks() * Block::LANES, Activation::Identity),
            filter: coarse(self.matrix(mixed, channels.into())?),
        };
        let mut rotation = Vec::new();
        if rotary {
            let angles = self.rotation(learnt, shared_heads, key_channels / 2)?;
            let blocks = angles.chunks(key_channels / 2).flat_map(|it| it.chunks(Block::LANES));
            rotation.extend(blocks.map(Heads::tabulate));
        }
        let heads = Heads {
            count: heads,
            shared: shared_heads,
            key_blocks,
            value_blocks: Block::count(value_channels),
            sharpness: (key_channels as f32).sqrt().recip(),
            rotation,
        };
        Ok(Attention { rms, project, heads, combine })
    }

    /// The matrix that yields queries or keys. Pairs of channels that turn are parted, so that a
    /// turn works on whole blocks.
    fn keys(&mut self, inputs: usize, heads: usize, each: usize, rotary: bool) -> Read<Filter> {
        let values = self.matrix_values(inputs, heads * each)?;
        let parts = 1 + usize::from(rotary);
        let parted = values.chunks(each).flat_map(|head| {
            (0..parts).flat_map(move |part| head[part..].iter().step_by(parts).copied())
        });
        let outputs = Channels { groups: parts * heads, each: each / parts };
        Ok(Filter::new(1, inputs.into(), outputs, &parted.collect::<Vec<_>>()))
    }

    fn rotation(&mut self, learnt: bool, heads: usize, pairs: usize) -> Read<Vec<[f32; 2]>> {
        self.words.name()?;
        if learnt {
            self.words.expect("heads", heads)?;
            self.words.expect("pairs of channels", pairs)?;
            self.words.expect("axes", 2)?;
            return Ok(self.words.floats(heads * pairs * 2)?.as_chunks().0.to_vec());
        }
        // The first half of the pairs follow the row, and the rest the column.
        let base = self.words.positive("the base of the rotation")?;
        let angle = |pair: usize| base.powf(-2.0 * pair as f32 / pairs as f32);
        let turn = |pair: usize| match pair.checked_sub(pairs / 2) {
            None => [0.0, angle(pair)],
            Some(pair) => [angle(pair), 0.0],
        };
        Ok((0..heads * pairs).map(|index| turn(index % pairs)).collect())
    }

    fn feed_forward(&mut self, channels: usize) -> Read<Residual> {
        self.words.expect("channels", channels)?;
        let wide = self.channels()?;
        if !self.words.flag("gating")? {
            let place = self.words.place();
            return Err(BadNet::Unsupported(format!(
                "{place} is a feed-forward block with no gate"
            )));
        }
        let (rms, norm) = self.scaled_rms(channels)?;
        let values = self.matrix(channels.into(), wide.into())?;
        let expand = Layer {
            norm,
            filter: coarse(values.interleaved(self.matrix(channels.into(), wide.into())?)),
        };
        let filter = coarse(self.matrix(wide.into(), channels.into())?);
        let contract = Layer { norm: Norm::bare(wide, Activation::Identity), filter };
        Ok(Residual::FeedForward { rms, expand, contract })
    }
}
