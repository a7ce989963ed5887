//! Single layers in a model file. Each is checked against the channels that reach it.

use super::words::Notation;
use super::{BadNet, MOST_CHANNELS, Read, Reader};
use crate::net::kernels::{Activation, Channels, Column, Filter, Rms};
use crate::net::model::{Dense, Layer, Maker, Norm};
use crate::net::tensor::Block;

impl Reader<'_> {
    pub(super) fn channels(&mut self) -> Read<usize> {
        self.words.size("channels", MOST_CHANNELS)
    }

    /// A convolution with one of these sides, and the number of its outputs.
    pub(super) fn convolution(
        &mut self,
        sides: &[usize],
        inputs: usize,
        outputs: Option<usize>,
    ) -> Read<(Filter, usize)> {
        self.words.name()?;
        let (height, side) = (self.words.integer("a height")?, self.words.integer("a width")?);
        self.words.expect("input channels", inputs)?;
        let outputs = match outputs {
            Some(outputs) => self.words.expect("output channels", outputs)?,
            None => self.channels()?,
        };
        let dilation = [self.words.integer("a dilation")?, self.words.integer("a dilation")?];
        if height != side || !sides.contains(&side) || dilation != [1, 1] {
            let kind = if dilation == [1, 1] { "" } else { "dilated " };
            let place = self.words.place();
            return Err(BadNet::Unsupported(format!(
                "{place} is a {kind}{side}x{height} convolution"
            )));
        }
        let each = side * side * inputs;
        let notation = self.words.start_weights(each * outputs)?;
        let is_whole = [inputs, outputs].iter().all(|count| count.is_multiple_of(Block::LANES));
        if notation == Notation::Halves && is_whole && self.maker == Maker::Yose2 {
            let column = |_| self.words.halves(each * Block::LANES).map(Column::Halves);
            let columns = (0..Block::count(outputs)).map(column).collect::<Read<_>>()?;
            return Ok((Filter::of_columns(side, Block::count(inputs), columns), outputs));
        }
        let values = self.words.floats_in(notation, each * outputs)?;
        Ok((Filter::new(side, inputs.into(), outputs.into(), &values), outputs))
    }

    pub(super) fn matrix(&mut self, inputs: Channels, outputs: Channels) -> Read<Filter> {
        Ok(Filter::new(1, inputs, outputs, &self.matrix_values(inputs.total(), outputs.total())?))
    }

    pub(super) fn matrix_values(&mut self, inputs: usize, outputs: usize) -> Read<Vec<f32>> {
        self.words.name()?;
        self.words.expect("input channels", inputs)?;
        self.words.expect("output channels", outputs)?;
        self.words.floats(inputs * outputs)
    }

    /// A matrix with any number of outputs, and that number.
    pub(super) fn open_matrix(&mut self, inputs: Channels) -> Read<(Filter, usize)> {
        self.words.name()?;
        self.words.expect("input channels", inputs.total())?;
        let outputs = self.channels()?;
        let values = self.words.floats(inputs.total() * outputs)?;
        Ok((Filter::new(1, inputs, outputs.into(), &values), outputs))
    }

    /// `filter` with the bias that follows it.
    pub(super) fn biased(&mut self, filter: Filter, channels: usize) -> Read<Dense> {
        self.words.name()?;
        self.words.expect("channels", channels)?;
        Ok(Dense { bias: Block::padded(&self.words.floats(channels)?), ..Dense::linear(filter) })
    }

    pub(super) fn activation(&mut self) -> Read<Activation> {
        self.words.name()?;
        if self.version < 11 {
            return Ok(Activation::Relu);
        }
        match self.words.word()? {
            "ACTIVATION_IDENTITY" => Ok(Activation::Identity),
            "ACTIVATION_RELU" => Ok(Activation::Relu),
            "ACTIVATION_MISH" => Ok(Activation::Mish),
            "ACTIVATION_SILU" => Ok(Activation::Silu),
            other => Err(BadNet::Unsupported(format!("it has the unknown activation {other:?}"))),
        }
    }

    /// A batch normalisation, folded into one scale and bias, and its activation.
    pub(super) fn norm(&mut self, channels: usize) -> Read<Norm> {
        let epsilon = self.rms(channels)?.epsilon;
        let (has_scale, has_bias) = (self.words.flag("a scale")?, self.words.flag("a bias")?);
        let (mean, variance) = (self.words.floats(channels)?, self.words.floats(channels)?);
        let mut scale = if has_scale { self.words.floats(channels)? } else { vec![1.0; channels] };
        let mut bias = if has_bias { self.words.floats(channels)? } else { vec![0.0; channels] };
        for channel in 0..channels {
            if variance[channel] + epsilon <= 0.0 {
                return Err(self.words.corrupt("a variance is negative"));
            }
            scale[channel] /= (variance[channel] + epsilon).sqrt();
            bias[channel] -= scale[channel] * mean[channel];
        }
        Ok(Norm::new(&scale, &bias, self.activation()?))
    }

    /// What every normalisation starts with.
    pub(super) fn rms(&mut self, channels: usize) -> Read<Rms> {
        self.words.name()?;
        self.words.expect("channels", channels)?;
        Ok(Rms { channels, epsilon: self.words.positive("an epsilon")? })
    }

    /// A normalisation, an activation and a convolution, and the number of its outputs.
    pub(super) fn layer(
        &mut self,
        sides: &[usize],
        inputs: usize,
        outputs: Option<usize>,
    ) -> Read<(Layer, usize)> {
        let norm = self.norm(inputs)?;
        let (filter, outputs) = self.convolution(sides, inputs, outputs)?;
        Ok((Layer { norm, filter }, outputs))
    }
}
