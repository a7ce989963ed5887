//! `yose serve` as its page uses it, over HTTP. The page itself is tested in `web/tests`.

mod client;
mod clocks;
mod endings;
mod games;
mod practice;
mod safety;
mod secrets;
mod storage;
mod study;
