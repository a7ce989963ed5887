//! Pictures, returned as text, SVG or HTML. The SVG takes its ink from the page around it, so it
//! suits light and dark pages alike.

pub mod board;
pub mod curves;
pub mod diagram;
pub mod endgame;
mod explanation;
pub mod game;
pub mod goban;
pub mod life;
pub mod page;
mod pieces;
pub mod regions;
pub mod review;
pub mod rulebook;
pub mod thermograph;

/// A whole page with its title as the heading, around `body`, which is HTML.
pub fn document(title: &str, style: &str, body: &str) -> String {
    let title = escape(title);
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n<h1>{title}</h1>\n\
         {body}</body>\n</html>\n"
    )
}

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
