//! Monte-Carlo tree search.

mod limits;
mod report;

pub use limits::{Allowance, Limits, Restriction};
pub use report::{Candidate, Report};
