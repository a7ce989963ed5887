//! Go as the searches see it: a [`Setup`] to search from, a [`GoEvaluator`] to judge it by, and
//! the [`GoSearch`] that suits that evaluator.

mod count;
mod coupons;
mod evaluator;
mod line;
mod mirror;
mod net_search;
mod net_state;
mod patterns;
mod search;
mod setup;

pub use count::Count;
pub use coupons::Coupons;
pub use evaluator::{GoEvaluator, NEARLY_OVER, decided};
#[cfg(feature = "internals")]
pub use line::Line;
pub use mirror::Mirror;
pub use patterns::{playout, priors};
pub use search::{GoSearch, Preferences};
pub use setup::{Setup, VariantRules};
