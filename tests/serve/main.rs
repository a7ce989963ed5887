//! `yose serve` as its page uses it, over HTTP. The page itself is tested in `web/tests`.

mod client;
mod endings;
mod games;
mod safety;
mod storage;
mod study;
