//! Tiny random nets, and the slow, obvious twin of the inference.
//!
//! Each layer is written to the model file and, in the same breath, applied by its definition to
//! one position. So a file comes with the outputs that it must give.

use std::io::Write;
use yose::internals::net::{Features, GLOBALS, PLANES, Raw};
use yose::internals::random::Random;

/// For each point in reading order, its channels.
type Tensor = Vec<Vec<f32>>;

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Ordinary,
    Pooling,
    Nested(&'static [Kind]),
    Attention { learnt: bool },
    FeedForward,
}

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub version: u32,
    pub channels: usize,
    pub stem_side: usize,
    pub blocks: &'static [Kind],
    pub activation: &'static str,
    /// Whether the trunk ends in an RMS normalisation, and if so whether of the whole board.
    pub rms_tip: Option<bool>,
    pub binary: bool,
    /// Whether it imitates people. The twin writes the layers for that, and does not apply them.
    pub human: bool,
}

impl Shape {
    pub const SMALL: Self = Self {
        version: 8,
        channels: 12,
        stem_side: 5,
        blocks: &[Kind::Ordinary, Kind::Pooling],
        activation: "RELU",
        rms_tip: None,
        binary: true,
        human: false,
    };

    /// The model file, which is the same whatever the features, and its outputs for them.
    pub fn build(self, features: &Features) -> (Vec<u8>, Raw) {
        let width = features.size.width();
        let mut twin = Twin { shape: self, width, file: Vec::new(), random: Random::new(7) };
        let raw = twin.model(features);
        (twin.file, raw)
    }
}

struct Twin {
    shape: Shape,
    width: usize,
    file: Vec<u8>,
    random: Random,
}

fn each(x: &Tensor, change: impl Fn(usize, f32) -> f32) -> Tensor {
    let point = |point: &Vec<f32>| point.iter().enumerate().map(|(c, &x)| change(c, x)).collect();
    x.iter().map(point).collect()
}

/// Combines each point of `a` with the same point of `b`, or with its only one.
fn zip(a: &Tensor, b: &Tensor, join: fn(f32, f32) -> f32) -> Tensor {
    let point =
        |(a, b): (&Vec<f32>, &Vec<f32>)| a.iter().zip(b).map(|(&a, &b)| join(a, b)).collect();
    a.iter().zip(b.iter().cycle()).map(point).collect()
}

fn add(a: &Tensor, b: &Tensor) -> Tensor {
    zip(a, b, |a, b| a + b)
}

fn silu(x: f32) -> f32 {
    x / (1.0 + (-x).exp())
}

fn pool(x: &Tensor, for_value: bool) -> Tensor {
    let (area, channels) = (x.len() as f32, 0..x[0].len());
    let width = (area.sqrt() - 14.0) / 10.0;
    let mean = |c: usize| x.iter().map(|point| point[c]).sum::<f32>() / area;
    let last = |c: usize| match for_value {
        true => mean(c) * (width * width - 0.1),
        false => x.iter().map(|point| point[c]).fold(f32::MIN, f32::max),
    };
    let means = channels.clone().map(mean).chain(channels.clone().map(|c| mean(c) * width));
    vec![means.chain(channels.map(last)).collect()]
}

fn divide_by_rms(x: &Tensor, whole_board: bool) -> Tensor {
    let rms = |values: &[f32]| {
        (values.iter().map(|x| x * x).sum::<f32>() / values.len() as f32 + 0.001).sqrt()
    };
    let all = rms(&x.concat());
    let divisor = |point: &[f32]| if whole_board { all } else { rms(point) };
    x.iter().map(|point| point.iter().map(|x| x / divisor(point)).collect()).collect()
}

impl Twin {
    fn say(&mut self, words: impl std::fmt::Display) {
        writeln!(self.file, "{}", words.to_string().replace(' ', "\n")).unwrap();
    }

    fn since(&mut self, version: u32, words: &str) {
        if self.shape.version >= version {
            self.say(words);
        }
    }

    fn weights(&mut self, count: usize, centre: f32, spread: f32) -> Vec<f32> {
        let draw = |_| centre + spread * (2.0 * self.random.fraction() - 1.0);
        let weights: Vec<_> = (0..count).map(draw).collect();
        if self.shape.binary {
            self.file.extend(b"@BIN@");
            self.file.extend(weights.iter().flat_map(|weight| weight.to_le_bytes()));
        } else {
            weights.iter().for_each(|weight| write!(self.file, "{weight} ").unwrap());
        }
        self.file.push(b'\n');
        weights
    }

    fn filter(&mut self, x: &Tensor, side: usize, outputs: usize) -> Tensor {
        let (inputs, width, height) = (x[0].len(), self.width, x.len().div_ceil(self.width));
        let fan_in = side * side * inputs;
        let weights = self.weights(fan_in * outputs, 0.0, 2.0 / (fan_in as f32).sqrt());
        let mut y = vec![vec![0.0; outputs]; x.len()];
        for (point, sums) in y.iter_mut().enumerate() {
            for (tap, weights) in weights.chunks(inputs * outputs).enumerate() {
                let row = (point / width + tap / side).wrapping_sub(side / 2);
                let column = (point % width + tap % side).wrapping_sub(side / 2);
                if row < height && column < width {
                    for (x, weights) in x[row * width + column].iter().zip(weights.chunks(outputs))
                    {
                        sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += x * weight);
                    }
                }
            }
        }
        y
    }

    fn conv(&mut self, x: &Tensor, side: usize, outputs: usize) -> Tensor {
        self.say(format!("conv {side} {side} {} {outputs} 1 1", x[0].len()));
        self.filter(x, side, outputs)
    }

    fn matrix(&mut self, x: &Tensor, outputs: usize) -> Tensor {
        self.say(format!("matrix {} {outputs}", x[0].len()));
        self.filter(x, 1, outputs)
    }

    fn dense(&mut self, x: &Tensor, outputs: usize) -> Tensor {
        let y = self.matrix(x, outputs);
        self.say(format!("bias {outputs}"));
        add(&y, &vec![self.weights(outputs, 0.0, 0.5)])
    }

    fn activate(&mut self, x: &Tensor) -> Tensor {
        let activation = self.shape.activation;
        self.say("activation");
        self.since(11, &format!("ACTIVATION_{activation}"));
        each(x, |_, x| match activation {
            "RELU" => x.max(0.0),
            "MISH" => x * x.exp().ln_1p().tanh(),
            _ => silu(x),
        })
    }

    fn norm(&mut self, x: &Tensor) -> Tensor {
        self.say(format!("norm {} 0.001 1 1", x[0].len()));
        let [mean, variance, scale, bias] =
            [0.0, 1.0, 1.0, 0.0].map(|centre| self.weights(x[0].len(), centre, 0.3));
        let x = each(x, |c, x| (x - mean[c]) / (variance[c] + 0.001).sqrt() * scale[c] + bias[c]);
        self.activate(&x)
    }

    fn layer(&mut self, x: &Tensor, side: usize, outputs: usize) -> Tensor {
        let x = self.norm(x);
        self.conv(&x, side, outputs)
    }

    fn rms(&mut self, x: &Tensor) -> Tensor {
        self.say(format!("rms {} 0.001", x[0].len()));
        let scale = self.weights(x[0].len(), 1.0, 0.3);
        each(&divide_by_rms(x, false), |c, x| x * scale[c])
    }

    /// `x` biased by a pooling of a convolution of `source`, and that pooling.
    fn pooled(&mut self, x: &Tensor, source: &Tensor, side: usize) -> (Tensor, Tensor) {
        let other = self.conv(source, side, 5);
        let pooled = pool(&self.norm(&other), false);
        (add(x, &self.matrix(&pooled, x[0].len())), pooled)
    }

    fn block(&mut self, x: &Tensor, kind: Kind) -> Tensor {
        let channels = x[0].len();
        let change = match kind {
            Kind::Ordinary => {
                self.say("ordinary_block block");
                let middle = self.layer(x, 3, channels);
                self.layer(&middle, 3, channels)
            }
            Kind::Pooling => {
                self.say("gpool_block block");
                let active = self.norm(x);
                let middle = self.conv(&active, 3, channels - 3);
                let (middle, _) = self.pooled(&middle, &active, 3);
                self.layer(&middle, 3, channels)
            }
            Kind::Nested(kinds) => {
                self.say(format!("nested_bottleneck_block block {}", kinds.len()));
                let middle = self.layer(x, 1, channels / 2);
                let middle = kinds.iter().fold(middle, |x, &kind| self.block(&x, kind));
                self.layer(&middle, 1, channels)
            }
            Kind::Attention { learnt } => self.attention(x, learnt),
            Kind::FeedForward => {
                self.say(format!("transformer_ffn_block block {channels} 21 1"));
                let x = self.rms(x);
                let gated = zip(&self.matrix(&x, 21), &self.matrix(&x, 21), |a, b| silu(a) * b);
                self.matrix(&gated, channels)
            }
        };
        add(x, &change)
    }

    /// Four heads of queries share two of keys and values.
    fn attention(&mut self, x: &Tensor, learnt: bool) -> Tensor {
        const KEY: usize = 20;
        const VALUE: usize = 6;
        self.say(format!("transformer_attention_block block 4 2 {KEY} {VALUE} 1 {}", learnt as u8));
        let (x, width) = (self.rms(x), self.width);
        let [queries, keys, values] = [4 * KEY, 2 * KEY, 2 * VALUE].map(|n| self.matrix(&x, n));
        // The file has the output's weights before the rotation, which is needed first.
        let (file, random) = (std::mem::take(&mut self.file), self.random.fork());
        let turns = if learnt {
            self.say(format!("rope 2 {} 2", KEY / 2));
            self.weights(2 * KEY, 0.0, 1.0)
        } else {
            self.say("rope 100");
            let angle = |pair: usize| 100f32.powf(-((pair % 5) as f32) / 5.0);
            let turn = |pair| if pair % 10 < 5 { [0.0, angle(pair)] } else { [angle(pair), 0.0] };
            (0..KEY).flat_map(turn).collect()
        };
        let rotation = std::mem::replace(&mut self.file, file);
        self.random = random;

        let mut mixed = vec![vec![0.0; 4 * VALUE]; x.len()];
        for (from, head) in (0..x.len()).flat_map(|point| (0..4).map(move |head| (point, head))) {
            let weight = |to: usize| {
                let right = (to % width) as f32 - (from % width) as f32;
                let down = (to / width) as f32 - (from / width) as f32;
                let term = |pair: usize| {
                    let q = &queries[from][head * KEY + pair..];
                    let (k, turn) =
                        (&keys[to][head / 2 * KEY + pair..], &turns[head / 2 * KEY + pair..]);
                    let (sin, cos) = (right * turn[0] + down * turn[1]).sin_cos();
                    q[0] * (k[0] * cos - k[1] * sin) + q[1] * (k[0] * sin + k[1] * cos)
                };
                ((0..KEY).step_by(2).map(term).sum::<f32>() / (KEY as f32).sqrt()).exp()
            };
            let weights: Vec<_> = (0..x.len()).map(weight).collect();
            for c in 0..VALUE {
                let terms = weights.iter().zip(&values).map(|(w, v)| w * v[head / 2 * VALUE + c]);
                mixed[from][head * VALUE + c] = terms.sum::<f32>() / weights.iter().sum::<f32>();
            }
        }
        let output = self.matrix(&mixed, x[0].len());
        self.file.extend(rotation);
        output
    }

    fn trunk(&mut self, features: &Features) -> Tensor {
        let Shape { channels, blocks, stem_side, rms_tip, .. } = self.shape;
        self.say(format!("trunk {} {channels} 1 1 1 1", blocks.len()));
        self.since(15, &format!("{} 0 0 0 0 0", rms_tip.is_some() as u8));
        let bits = |point| features.planes.map(|plane| f32::from(plane.contains(point))).to_vec();
        let x = self.conv(&features.size.points().map(bits).collect(), stem_side, channels);
        let x = add(&x, &self.matrix(&vec![features.globals.to_vec()], channels));
        if self.shape.human {
            self.say("facts 192");
            let hidden = (0..2).fold(vec![vec![0.0; 192]], |x, _| {
                let y = self.dense(&x, 20);
                self.activate(&y)
            });
            self.matrix(&hidden, channels);
        }
        let x = blocks.iter().fold(x, |x, &kind| self.block(&x, kind));
        let Some(whole_board) = rms_tip else { return self.norm(&x) };
        self.say(format!("rms {channels} 0.001 {} 0", whole_board as u8));
        let [scale, bias] = [1.0, 0.0].map(|centre| self.weights(channels, centre, 0.3));
        self.activate(&each(&divide_by_rms(&x, whole_board), |c, x| x * scale[c] + bias[c]))
    }

    fn model(&mut self, features: &Features) -> Raw {
        let version = self.shape.version;
        self.say(format!("tiny {version} {PLANES} {GLOBALS}"));
        self.since(13, "20 20 20 20 40 0.25 150");
        self.since(15, &format!("{} 0 0 0 0 0 0 0", self.shape.human as u8));
        let trunk = self.trunk(features);

        let policies = if version < 12 {
            1
        } else if version == 16 {
            4
        } else {
            2
        };
        self.say("policy");
        self.since(17, "2 0 0 0");
        let x = self.conv(&trunk, 1, 7);
        let (x, pooled) = self.pooled(&x, &trunk, 1);
        let mut policy = self.layer(&x, 1, policies);
        let hidden = if version >= 15 {
            let hidden = self.dense(&pooled, 7);
            self.activate(&hidden)
        } else {
            pooled
        };
        policy.extend(self.matrix(&hidden, policies));

        self.say("value");
        self.since(17, "0 0 0");
        let x = self.conv(&trunk, 1, 18);
        let x = self.norm(&x);
        let hidden = self.dense(&pool(&x, true), 9);
        let hidden = self.activate(&hidden);
        let outcome = self.dense(&hidden, 3).concat();
        let mut score = self.dense(&hidden, if version >= 9 { 6 } else { 4 }).concat();
        score.resize(6, 0.0);
        Raw {
            policy: policy.iter().map(|point| point[0]).collect(),
            optimistic: policy.iter().map(|point| point[policies.min(2) - 1]).collect(),
            ownership: self.conv(&x, 1, 1).concat(),
            outcome: outcome.try_into().unwrap(),
            score: score.try_into().unwrap(),
        }
    }
}
