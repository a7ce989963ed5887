//! One game with its clock, player and settings, and the catalogue of games.

pub mod catalogue;
pub mod clock;
pub mod player;
pub mod record;
