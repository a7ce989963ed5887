//! KataGo's neural nets, run on the CPU. `docs/nets.md` explains the method.
//!
//! A [`Scene`] gives [`Features`], which `forward` passes through the `model` with the `kernels`
//! of this processor; the [`Evaluator`] does all that and returns a [`Judgement`].

mod attention;
mod evaluator;
mod features;
mod file;
mod forward;
mod kernels;
mod model;
mod report;
mod scene;
mod tensor;

pub use evaluator::{Evaluator, Judgement, Symmetry};
pub use features::{Features, GLOBALS, PLANES};
pub use file::BadNet;
pub use forward::Raw;
pub use kernels::{BadKernels, Kernels, Profile, Stage};
pub use report::RawReport;
pub use scene::{Choices, Scene};

use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

/// A model and the kernels that run it. Threads share one.
pub struct Net {
    model: model::Model,
    kernels: Kernels,
}

impl Net {
    pub fn open(path: &Path, kernels: Kernels) -> Result<Self, BadNet> {
        Self::read(BufReader::with_capacity(1 << 16, File::open(path)?), kernels)
    }

    /// Reads the content of a model file, gzipped or not.
    pub fn read(mut input: impl BufRead, kernels: Kernels) -> Result<Self, BadNet> {
        Ok(Self { model: file::read(&mut input)?, kernels })
    }

    pub fn name(&self) -> &str {
        &self.model.name
    }

    pub fn kernels(&self) -> Kernels {
        self.kernels
    }
}

impl fmt::Debug for Net {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} ({} weights) on {:?}", self.name(), self.model.weights, self.kernels)
    }
}
