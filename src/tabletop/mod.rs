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
mod race;
mod reasons;
mod referee;
mod rules;
mod safety;
mod scene;
mod tables;
mod targets;
mod texts;

pub use definition::{BadDefinition, Definition, Diagram};
pub use history::Trace;
pub use library::{LOST, Lost, built_in};
pub use position::{Move, Outcome, Position, Wanted};
pub use referee::Tabletop;
pub use rules::{Drawing, Rules};
pub use scene::{Man, Scene};
