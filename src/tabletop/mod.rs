//! Xiangqi, its variants and the folk games: one interpreter, and a [`Definition`] for each game.
//!
//! A definition is compiled into [`Rules`], tables of bitboards. A [`Position`] is copied and played
//! on. [`Tabletop`] adds the history that repetition needs, and keeps the `Game` contract.

mod cells;
mod chase;
mod chinese;
mod code;
mod definition;
mod fen;
mod history;
mod judge;
mod library;
mod moves;
mod notation;
mod picture;
mod play;
mod position;
mod reasons;
mod referee;
mod rules;
mod safety;
mod scene;
mod tables;

pub use definition::{BadDefinition, Definition, Diagram};
pub use history::Trace;
pub use library::{LOST, Lost, built_in};
pub use moves::Wanted;
pub use position::{Move, Outcome, Position};
pub use referee::Tabletop;
pub use rules::{Drawing, Rules};
pub use scene::{Man, NetPosition};
