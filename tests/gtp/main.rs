//! The engine as its clients see it: the real binary, through pipes.

mod bad_input;
mod client;
mod clocks;
mod documentation;
mod flags;
mod games;
mod json_analysis;
mod rules;
mod streams;
