//! Abstract games: the library and `yose cgt`.

mod command;
mod laws;
mod notation;
