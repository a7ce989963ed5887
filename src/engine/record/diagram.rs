//! Text diagrams as people save them: with or without spaces, coordinates, a frame, a title, or
//! the `$$` of Sensei's Library.

use crate::board::{Point, Position, Size};
use crate::text::excerpt;

/// The position in `text`. Prose may stand around the rows but not between them, and a line that
/// is nearly a row is an error, since skipping it would give another board.
pub fn parse(text: &str) -> Result<Position, String> {
    let mut rows: Vec<String> = Vec::new();
    let mut prose = None;
    for (number, line) in (1..).zip(text.lines()) {
        let body = line.trim().trim_start_matches("$$");
        if is_decoration(body) {
            continue;
        }
        let parts = if looks_like_rows(body) { body.split('/').collect() } else { vec![body] };
        for part in parts.into_iter().filter(|part| !part.trim().is_empty()) {
            let symbols = symbols(part);
            let row: String = symbols.iter().filter_map(|&symbol| point(symbol)).collect();
            if row.len() * 3 <= symbols.len() * 2 && !is_broken_row(&symbols, &row, &rows) {
                if !rows.is_empty() {
                    prose.get_or_insert((number, line));
                }
                continue;
            }
            if let Some((number, line)) = prose {
                return Err(format!("line {number} is not a row of the board: {}", excerpt(line)));
            }
            if let Some(odd) = symbols.iter().find(|&&symbol| point(symbol).is_none()) {
                return Err(format!("line {number} has {odd:?}, which is not X, O or a dot"));
            }
            if let Some(first) = rows.first().filter(|first| first.len() != row.len()) {
                let (found, expected) = (row.len(), first.len());
                return Err(format!(
                    "line {number} has {found} points, but the first row has {expected}"
                ));
            }
            if rows.len() == Size::MAX {
                return Err(format!("line {number}: a board has at most {} rows", Size::MAX));
            }
            rows.push(row);
        }
    }
    if rows.is_empty() {
        return Err("found neither an SGF game nor a diagram (rows of X, O and dots)".into());
    }
    rows.join("/").parse::<Position>().map_err(|bad| bad.to_string())
}

fn point(symbol: char) -> Option<char> {
    match symbol {
        'X' | 'x' | '●' | '⚫' | 'Ｘ' => Some('X'),
        'O' | 'o' | '○' | '⚪' | 'Ｏ' => Some('O'),
        '.' | '+' | ',' | '·' | '・' | '．' => Some('.'),
        _ => None,
    }
}

/// Whether a line with several odd symbols is a row all the same, by its length.
fn is_broken_row(symbols: &[char], row: &str, rows: &[String]) -> bool {
    rows.first().is_some_and(|first| first.len() == symbols.len()) && row.contains(['.', 'X', 'O'])
}

fn looks_like_rows(line: &str) -> bool {
    line.chars().all(|symbol| symbol == '/' || symbol.is_whitespace() || point(symbol).is_some())
}

/// A line's symbols without spaces, frame and row numbers.
fn symbols(line: &str) -> Vec<char> {
    let line = line.trim_start();
    let is_margin = |symbol: char| symbol.is_whitespace() || "|│\"".contains(symbol);
    let numbered = line.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    // What follows a row's second number is a remark, such as GNU Go's count of captures.
    let body = match numbered.split_once(|symbol: char| symbol.is_ascii_digit()) {
        Some((body, _)) if numbered.len() < line.len() => body,
        _ => numbered.trim_end().trim_end_matches(|symbol: char| symbol.is_ascii_digit()),
    };
    // Word processors turn three dots into one character.
    let body = body.replace('…', "...");
    body.chars().filter(|&symbol| !is_margin(symbol) && !"()".contains(symbol)).collect()
}

/// Whether the line is blank, a comment, a frame's edge or the letters of the columns.
fn is_decoration(line: &str) -> bool {
    let marks = || line.chars().filter(|symbol| !symbol.is_whitespace());
    let is_edge = marks().all(|symbol| "+-=`─┌┐└┘".contains(symbol)) && marks().any(|s| s != '+');
    let letters = (0..Size::MAX).map(Point::column_letter);
    let is_letters = marks().count() <= Size::MAX
        && marks().zip(letters).all(|(found, letter)| found.eq_ignore_ascii_case(&letter));
    line.starts_with('#') || is_edge || is_letters
}
