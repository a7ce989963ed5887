//! All that differs between Unix and Windows.

mod usage;

pub use usage::cpu_time;
