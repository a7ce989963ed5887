//! Yose: a Go engine with exact endgame values and Coupon Go.
//!
//! The modules documented here are the library's stable interface. The hidden ones serve the
//! binary, the benchmarks and the tools, and may change in any release.

#[doc(hidden)]
pub mod analysis;
#[doc(hidden)]
pub mod arena;
#[doc(hidden)]
pub mod board;
#[warn(missing_docs)]
pub mod cgt;
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod draw;
#[doc(hidden)]
pub mod endgame;
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod eval;
#[doc(hidden)]
pub mod game;
#[doc(hidden)]
pub mod go;
#[doc(hidden)]
pub mod gtp;
#[doc(hidden)]
pub mod os;
#[doc(hidden)]
pub mod play;
#[doc(hidden)]
pub mod random;
#[doc(hidden)]
pub mod search;
#[doc(hidden)]
pub mod serve;
#[doc(hidden)]
pub mod sgf;
#[doc(hidden)]
pub mod solve;
#[doc(hidden)]
pub mod tabletop;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod uci;
#[doc(hidden)]
pub mod wire;
