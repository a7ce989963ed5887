//! Yose: a Go engine with exact endgame values and Coupon Go.
//!
//! The modules documented here are the library's stable interface. The hidden ones serve the
//! binary, the benchmarks and the tools, and may change in any release.

#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod sgf;
#[doc(hidden)]
pub mod text;
