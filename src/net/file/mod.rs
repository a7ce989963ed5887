//! KataGo's model files, versions 8 to 17.
//!
//! A file is a stream of words: each layer's name, its dimensions and then its weights, which are
//! either more words or `@BIN@` and little-endian floats. It may be gzipped. Which of these it is
//! shows in the content, so the file's name does not matter.
//!
//! Yose's own nets have the same layout, after a first line such as `yose-net 2`, with more input
//! planes and two more kinds of block. A convolution of theirs with whole blocks of channels may have
//! `@F16@` and halves instead: for each sixteen outputs, by tap, then input, then output.

mod blocks;
mod layers;
mod words;

use super::features::{GLOBALS, OWN_PLANES, PLANES};
use super::human::GAME_FACTS;
use super::kernels::Channels;
use super::model::{Dense, Heads, Layer, Maker, Model, Norm, Tip, Units};
use flate2::bufread::MultiGzDecoder;
use std::io::{self, BufRead, BufReader};
use std::ops::RangeInclusive;
use words::Words;

const VERSIONS: RangeInclusive<usize> = 8..=17;
const OWN_TITLE: &str = "yose-net";
const MOST_CHANNELS: usize = 4096;
const MOST_BLOCKS: usize = 1024;
/// Several times the largest net that KataGo has published.
const MOST_WEIGHTS: usize = 1_000_000_000;

/// Why a net could not be loaded. `place` names the layer being read.
#[derive(Debug, thiserror::Error)]
pub enum BadNet {
    #[error("cannot read the net: {0}")]
    Unreadable(#[from] io::Error),
    #[error("not a KataGo model file: {0}")]
    Foreign(&'static str),
    #[error("the net is cut off in {place}; it may not have been downloaded in full")]
    CutOff { place: String },
    #[error("the net is corrupt in {place}: {fault}")]
    Corrupt { place: String, fault: String },
    #[error("the net is too large in {place}: {fault}")]
    Oversized { place: String, fault: String },
    #[error("the net is unsupported: {0}")]
    Unsupported(String),
}

type Read<T> = Result<T, BadNet>;

/// Reads a file that stays in memory, without copying its halves.
pub fn read_resident(file: &'static [u8]) -> Read<Model> {
    Reader::start(Words::new(&mut &*file, Some(file)))?.model()
}

pub fn read(input: &mut dyn BufRead) -> Read<Model> {
    if input.fill_buf()?.starts_with(&[0x1f, 0x8b]) {
        let mut unzipped = BufReader::with_capacity(1 << 16, MultiGzDecoder::new(input));
        Reader::start(Words::new(&mut unzipped, None))?.model()
    } else {
        Reader::start(Words::new(input, None))?.model()
    }
}

struct Reader<'a> {
    words: Words<'a>,
    name: String,
    maker: Maker,
    version: usize,
    blocks_read: usize,
}

impl<'a> Reader<'a> {
    fn start(mut words: Words<'a>) -> Read<Self> {
        let (mut name, mut version) = words.title()?;
        let maker = match (name.as_str(), version) {
            (OWN_TITLE, 1) => Maker::Yose1,
            (OWN_TITLE, 2) => Maker::Yose2,
            (OWN_TITLE, _) => {
                return Err(BadNet::Unsupported(format!(
                    "it is a Yose net of format {version}, and this Yose reads formats 1 and 2"
                )));
            }
            _ => Maker::KataGo,
        };
        if maker != Maker::KataGo {
            (name, version) = (words.word()?.to_owned(), words.integer("a version")?);
        }
        if !VERSIONS.contains(&version) {
            let (first, last) = VERSIONS.into_inner();
            return Err(BadNet::Unsupported(format!(
                "its format is version {version}, and Yose reads versions {first} to {last}"
            )));
        }
        Ok(Self { words, name, maker, version, blocks_read: 0 })
    }

    fn model(mut self) -> Read<Model> {
        let planes = PLANES + if self.maker == Maker::KataGo { 0 } else { OWN_PLANES };
        self.words.expect("input planes", planes)?;
        self.words.expect("global inputs", GLOBALS)?;
        let units = self.units()?;
        let (mut imitates, mut assumes_suicide) = (false, false);
        if self.version >= 15 {
            imitates = self.words.flag("the metadata encoder")?;
            assumes_suicide = self.words.flag("the kind of pass-alive area")?;
            self.words.reserved(6)?;
        }

        self.words.name()?;
        let count = self.words.size("blocks", MOST_BLOCKS)?;
        let trunk = self.channels()?;
        for _ in 0..4 {
            self.words.integer("a number of channels")?;
        }
        let mut rms_tip = false;
        if self.version >= 15 {
            rms_tip = self.words.flag("the kind of final normalisation")?;
            self.words.reserved(5)?;
        }
        let (stem, _) = self.convolution(&[1, 3, 5], planes, Some(trunk))?;
        let globals = Dense::linear(self.matrix(GLOBALS.into(), trunk.into())?);
        let game_facts = if imitates { self.game_facts(trunk)? } else { Vec::new() };
        let blocks = self.blocks(count, trunk, 0)?;
        let (tip, norm) = self.tip(rms_tip, trunk)?;
        let heads = self.heads(norm, trunk)?;
        let weights = self.words.finish()?;
        let Self { name, maker, version, .. } = self;
        Ok(Model {
            name,
            maker,
            version,
            weights,
            units,
            assumes_suicide,
            stem,
            globals,
            game_facts,
            blocks,
            tip,
            heads,
        })
    }

    fn game_facts(&mut self, trunk: usize) -> Read<Vec<Dense>> {
        self.words.name()?;
        let mut inputs = self.words.expect("facts about the game", GAME_FACTS)?;
        let mut layers = Vec::new();
        for _ in 0..2 {
            let (filter, outputs) = self.open_matrix(inputs.into())?;
            let hidden = self.biased(filter, outputs)?;
            layers.push(Dense { activation: self.activation()?, ..hidden });
            inputs = outputs;
        }
        layers.push(Dense::linear(self.matrix(inputs.into(), trunk.into())?));
        Ok(layers)
    }

    fn units(&mut self) -> Read<Units> {
        let mut units = [20.0, 20.0, 20.0, 20.0, 40.0, 0.25, 30.0];
        if self.version >= 13 {
            for unit in &mut units {
                *unit = self.words.positive("a multiplier")?;
            }
        }
        let [_, score, stdev, lead, variance_time, value_error, score_error] = units;
        Ok(Units { score, stdev, lead, variance_time, value_error, score_error })
    }

    fn tip(&mut self, rms: bool, channels: usize) -> Read<(Option<Tip>, Norm)> {
        if !rms {
            return Ok((None, self.norm(channels)?));
        }
        let rms = self.rms(channels)?;
        let whole_board = self.words.flag("the extent of the normalisation")?;
        self.words.reserved(1)?;
        let (scale, bias) = (self.words.floats(channels)?, self.words.floats(channels)?);
        Ok((Some(Tip { rms, whole_board }), Norm::new(&scale, &bias, self.activation()?)))
    }

    fn heads(&mut self, norm: Norm, trunk: usize) -> Read<Heads> {
        self.words.name()?;
        let policies = match self.version {
            ..12 => 1,
            12..16 => 2,
            16 => 4,
            _ => self.words.size("policy channels", 4)?,
        };
        self.words.reserved(if self.version >= 17 { 3 } else { 0 })?;
        let (to_policy, policy_channels) = self.convolution(&[1], trunk, None)?;
        let (to_pooled, pooled_channels) = self.convolution(&[1], trunk, None)?;
        let pooled = self.norm(pooled_channels)?;
        let pool = Channels { groups: 3, each: pooled_channels };
        let to_bias = Dense::linear(self.matrix(pool, policy_channels.into())?);
        let (policy, _) = self.layer(&[1], policy_channels, Some(policies))?;
        let pass = if self.version >= 15 {
            let hidden = self.matrix(pool, policy_channels.into())?;
            let hidden = self.biased(hidden, policy_channels)?;
            let hidden = Dense { activation: self.activation()?, ..hidden };
            vec![hidden, Dense::linear(self.matrix(policy_channels.into(), policies.into())?)]
        } else {
            vec![Dense::linear(self.matrix(pool, policies.into())?)]
        };

        self.words.name()?;
        self.words.reserved(if self.version >= 17 { 3 } else { 0 })?;
        let (to_value, value_channels) = self.convolution(&[1], trunk, None)?;
        let value_norm = self.norm(value_channels)?;
        let (hidden, width) = self.open_matrix(Channels { groups: 3, each: value_channels })?;
        let hidden = self.biased(hidden, width)?;
        let hidden = Dense { activation: self.activation()?, ..hidden };
        let scores = if self.version >= 9 { 6 } else { 4 };
        let mut output = |count: usize| {
            let filter = self.matrix(width.into(), count.into())?;
            self.biased(filter, count)
        };
        let (outcome, score) = (output(3)?, output(scores)?);
        let (filter, _) = self.convolution(&[1], value_channels, Some(1))?;
        let ownership = Layer { norm: value_norm, filter };
        let shared = Layer { norm, filter: to_policy.beside(to_pooled).beside(to_value) };
        Ok(Heads { shared, pooled, to_bias, policy, pass, ownership, hidden, outcome, score })
    }
}
