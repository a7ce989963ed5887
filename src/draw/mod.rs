//! Pictures, returned as text, SVG or HTML. The SVG takes its ink from the page around it, so it
//! suits light and dark pages alike.

pub mod board;
pub mod curves;
pub mod diagram;
pub mod endgame;
pub mod game;
pub mod goban;
pub mod page;
mod pieces;
pub mod regions;
pub mod review;
pub mod rulebook;
pub mod thermograph;

/// Text made safe to stand in SVG or HTML, also in a quoted attribute.
pub fn escape(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '&' => safe.push_str("&amp;"),
            '<' => safe.push_str("&lt;"),
            '>' => safe.push_str("&gt;"),
            '"' => safe.push_str("&quot;"),
            '\'' => safe.push_str("&#39;"),
            // XML has no way to write these.
            '\u{fffe}' | '\u{ffff}' => safe.push(' '),
            _ => safe.push(if letter.is_control() { ' ' } else { letter }),
        }
    }
    safe
}
