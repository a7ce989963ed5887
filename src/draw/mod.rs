//! Pictures, returned as text, SVG or HTML. The SVG takes its ink from the page around it, so it
//! suits light and dark pages alike.

pub mod board;
pub mod curves;
pub mod diagram;
pub mod endgame;
mod explanation;
pub mod game;
pub mod goban;
pub mod html;
pub mod life;
pub mod page;
mod phrases;
mod pieces;
pub mod regions;
pub mod review;
pub mod rulebook;
pub mod thermograph;

/// Text made safe to stand in SVG, also between double quotes.
pub fn escape(text: &str) -> String {
    // XML has no way to write these.
    let is_banned = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    maud::html! { (text.replace(is_banned, " ")) }.into_string()
}
