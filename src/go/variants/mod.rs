//! The variants of Go. Each file holds only what differs from [`Go`](super::Go).

pub mod batoo;
pub mod blind;
pub mod capture;
pub mod cardie;
pub mod cards;
pub(crate) mod common;
pub mod coupon;
pub mod multi_player;
pub mod one_colour;
pub mod paper;
pub mod phantom;
pub mod rengo;
pub mod sunjang;
pub mod tibetan;
pub mod time_is_money;

pub use batoo::Batoo;
pub use blind::Blind;
pub use capture::Capture;
pub use cards::Cards;
pub use multi_player::MultiPlayer;
pub use paper::Paper;
pub use phantom::Phantom;
pub use rengo::Rengo;
pub use sunjang::Sunjang;
pub use tibetan::Tibetan;
pub use time_is_money::TimeIsMoney;
