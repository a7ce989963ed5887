//! `yose match`, run as its users run it, with the mock engine of `tools/mock_engine.rs`.

mod clocks;
mod endings;
mod faults;
mod input;
mod results;
mod resuming;
mod support;
mod variants;
