//! What an endgame is worth, and how to play it.

pub mod ambient;
mod analysis;
mod budget;
mod estimate;
pub mod exact;
mod json;
mod own_rules;
mod play;
pub mod sample;
mod scoring;
mod threats;
mod tradition;
mod valued_region;

pub use crate::life::Certainty;
pub use analysis::{Analysis, Dissent};
pub use budget::{Budget, Halt};
pub use estimate::{Estimator, Hints};
pub use play::{Alternative, Play, Step, Trial};
pub use threats::{ThreatMove, Threats};
pub use tradition::Tradition;
pub use valued_region::ValuedRegion;

/// Threads for an analysis, with stacks deep enough for its searches.
pub fn thread_pool(threads: usize) -> Result<rayon::ThreadPool, rayon::ThreadPoolBuildError> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(32 << 20).build()
}
