//! Yose: a Go engine with exact endgame values and Coupon Go.
//!
//! | To | Use |
//! |---|---|
//! | referee any game of the catalogue, and read or write its record | [`Game`] |
//! | choose moves | [`Engine`] |
//! | value an endgame | [`Engine::endgame`], which gives an [`Endgame`] |
//! | work with abstract games and thermographs | [`cgt`] |
//!
//! ```
//! use yose::{Engine, Game};
//!
//! let mut game = Game::new("go", &[("size", "5"), ("komi", "0.5")])?;
//! let mut engine = Engine::new().threads(1).playouts(20).seed(1);
//! while game.to_move().is_some() {
//!     let choice = engine.choose(&game)?;
//!     game.play(&choice.action)?;
//! }
//! println!("{}", game.to_sgf()?);
//! # Ok::<(), yose::Error>(())
//! ```

mod analysis;
#[warn(missing_docs)]
mod api;
mod arena;
mod board;
#[warn(missing_docs)]
pub mod cgt;
mod cli;
mod draw;
mod endgame;
mod engine;
mod eval;
mod files;
mod game;
mod go;
mod gtp;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod life;
mod net;
mod os;
mod patterns;
mod play;
mod random;
mod review;
mod search;
mod serve;
mod sgf;
mod solve;
mod tabletop;
mod text;
mod uci;
mod wire;

pub use api::{Choice, Endgame, Engine, Error, Game, Region};
/// The `yose` program, with this process's arguments.
#[doc(hidden)]
pub use cli::main;
pub use endgame::Certainty;
