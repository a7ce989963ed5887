//! Neural nets, KataGo's and our own, run on the CPU.
//!
//! A [`NetPosition`] gives [`Features`], which `forward` passes through the `model` with the `kernels`
//! of this processor; the [`Evaluator`] does all that and returns a [`NetOutput`]. The rest of the
//! program asks the net's [`NetService`].

mod cache;
mod evaluator;
mod features;
mod file;
mod forward;
mod human;
mod kernels;
mod model;
mod position;
mod report;
mod segments;
mod service;
pub mod store;
mod symmetry;
mod tensor;

#[cfg(feature = "internals")]
pub use evaluator::softmax;
pub use evaluator::{Evaluator, NetOutput, Request};
#[cfg(feature = "internals")]
pub use features::{Features, GLOBALS, PLANES};
pub use file::BadNet;
#[cfg(feature = "internals")]
pub use forward::Raw;
pub use human::HumanProfile;
pub use kernels::{Kernels, Profile, Stage};
pub use position::{Choices, NetPosition};
pub use report::RawReport;
#[cfg(feature = "internals")]
pub use segments::{Segmentation, Segments};
pub use service::{NetService, NetView};
pub use symmetry::Symmetry;

use crate::board::Size;
use kernels::{Column, Tile};
use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, Weak};

/// A model and the kernels that run it. Threads share one.
pub struct Net {
    model: Arc<model::Model>,
    kernels: Kernels,
    /// Whom it plays like, if it imitates people.
    profile: HumanProfile,
    evaluations: AtomicU64,
    service: Mutex<Weak<NetService>>,
    is_builtin: bool,
    /// The built-in net, once a level has needed it beside this one.
    companion: OnceLock<Arc<Self>>,
}

impl Net {
    /// What a report that the built-in net has made tells its reader.
    pub const STRONGER: &str = "A far stronger net is one command away: yose net get";
    /// KataGo trains its nets on no larger board.
    pub const LONGEST_SIDE: usize = 19;

    pub fn takes(size: Size) -> bool {
        size.width().max(size.height()) <= Self::LONGEST_SIDE
    }

    /// Yose's own net, which `tools/train-net` makes.
    pub fn builtin(kernels: Kernels) -> Self {
        static FILE: &[u8] = include_bytes!("../../data/net.bin");
        let model = file::read_resident(FILE).expect("the built-in net is sound");
        Self { is_builtin: true, ..Self::of(Arc::new(model), kernels) }
    }

    fn of(model: Arc<model::Model>, kernels: Kernels) -> Self {
        let (evaluations, service, is_builtin, companion) = Default::default();
        let profile = HumanProfile::USUAL;
        Self { model, kernels, profile, evaluations, service, is_builtin, companion }
    }

    pub fn is_builtin(&self) -> bool {
        self.is_builtin
    }

    /// This net if it is the built-in one, or else that, on the same kernels.
    pub fn to_builtin(self: &Arc<Self>) -> &Arc<Self> {
        let new = || Arc::new(Self::builtin(self.kernels));
        if self.is_builtin { self } else { self.companion.get_or_init(new) }
    }

    /// Whether it is one of Yose's small nets, and not one of KataGo's.
    pub fn is_own(&self) -> bool {
        self.model.maker != model::Maker::KataGo
    }

    /// Whether it should judge positions on this board. Ours has learnt nothing of the narrowest, where
    /// playouts soon prove the result.
    pub fn suits(&self, size: Size) -> bool {
        Self::takes(size) && (!self.is_own() || size.width().min(size.height()) >= 5)
    }

    pub fn open(path: &Path, kernels: Kernels) -> Result<Self, BadNet> {
        Self::read(BufReader::with_capacity(1 << 16, File::open(path)?), kernels)
    }

    /// Reads the content of a model file, gzipped or not.
    pub fn read(mut input: impl BufRead, kernels: Kernels) -> Result<Self, BadNet> {
        Ok(Self::of(Arc::new(file::read(&mut input)?), kernels))
    }

    pub fn name(&self) -> &str {
        &self.model.name
    }

    /// How many numbers its file holds.
    pub fn weights(&self) -> usize {
        self.model.weights
    }

    /// The version of KataGo's format.
    pub fn version(&self) -> usize {
        self.model.version
    }

    /// Whether it has learnt the playout doubling advantage.
    pub fn takes_an_advantage(&self) -> bool {
        !self.is_own()
    }

    /// Whether it has an optimistic policy beside the plain one.
    fn is_optimistic(&self) -> bool {
        self.model.maker != model::Maker::Yose1 && self.model.version >= 12
    }

    pub fn kernels(&self) -> Kernels {
        self.kernels
    }

    /// Packs the weights for a board now, rather than in its first evaluation.
    pub fn prepare(&self, size: Size) {
        self.model.for_each_layer(&mut |layer| {
            self.kernels.packed(&layer.filter, Tile::for_board(size));
        });
    }

    /// About how long it takes over a board, where KataGo's b10c128 takes 1. It depends on the
    /// net's shape alone, so that an effort which follows it is the same on every machine.
    pub fn cost(&self) -> f32 {
        self.model.cost() / 3.4e8
    }

    /// About the memory that the weights take once they are packed for 19×19.
    pub fn bytes(&self) -> usize {
        let mut bytes = 0;
        self.model.for_each_layer(&mut |model::Layer { filter, .. }| {
            let frequencies = if filter.side == 3 { Tile::Four.frequencies() } else { 1 };
            let words = frequencies * filter.depth * self.kernels.precision(filter).words();
            bytes += filter.columns.iter().map(Column::bytes).sum::<usize>();
            bytes += filter.blocks() * words * size_of::<tensor::Block>();
        });
        bytes
    }

    /// How often it has been run, by all threads.
    pub fn evaluations(&self) -> u64 {
        self.evaluations.load(Relaxed)
    }
}

/// Two loads of one file are different nets.
impl PartialEq for Net {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl fmt::Debug for Net {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} ({} weights) on {:?}", self.name(), self.model.weights, self.kernels)
    }
}
