//! Text diagrams as people save them: with or without spaces, coordinates, a frame, a title, or
//! the `$$` of Sensei's Library.

use crate::board::{Colour, Point, Position, Size};
use crate::text::excerpt;

/// The position in `text`. Prose may stand around the rows but not between them, and a line that
/// is nearly a row is an error, since skipping it would give another board.
pub fn parse(text: &str) -> Result<Position, String> {
    let lines = (1..).zip(text.lines()).flat_map(|(number, line)| {
        let body = line.trim().trim_start_matches("$$");
        let is_list = looks_like_rows(body);
        let parts = body.split(move |symbol| is_list && symbol == '/');
        parts.filter(|part| !is_decoration(part)).map(move |part| (number, part, symbols(part)))
    });
    let is_row = |symbols: &[char]| {
        let points = symbols.iter().filter_map(|&symbol| point(symbol)).count();
        points * 3 > symbols.len() * 2 && symbols[0] != '#'
    };
    let width = lines.clone().find(|line| is_row(&line.2)).map(|line| line.2.len());
    let width = width.ok_or("found neither an SGF game nor a diagram (rows of X, O and dots)")?;
    let mut rows: Vec<String> = Vec::new();
    let mut prose = None;
    for (number, line, symbols) in lines {
        if !(is_row(&symbols) || symbols.len() == width && is_broken_row(&symbols)) {
            if !rows.is_empty() && !line.starts_with('#') {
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
        if symbols.len() != width {
            let found = symbols.len();
            return Err(format!("line {number} has {found} points, but the first row has {width}"));
        }
        if rows.len() == Size::MAX {
            return Err(format!("line {number}: a board has at most {} rows", Size::MAX));
        }
        rows.push(symbols.into_iter().filter_map(point).collect());
    }
    rows.join("/").parse::<Position>().map_err(|bad| bad.to_string())
}

/// Black, unless the text around the diagram says that White is to move.
pub fn to_move(text: &str) -> Colour {
    let text = format!(" {}", text.to_ascii_lowercase().replace(['\n', '(', '#'], " "));
    let signs = [" $$w", " white to play", " white to move", " w to play", " w to move"];
    if signs.iter().any(|sign| text.contains(sign)) { Colour::White } else { Colour::Black }
}

fn point(symbol: char) -> Option<char> {
    match symbol {
        'X' | 'x' | '●' | '⚫' | 'Ｘ' => Some('X'),
        'O' | 'o' | '○' | '⚪' | 'Ｏ' => Some('O'),
        '.' | '+' | ',' | '·' | '・' | '．' => Some('.'),
        _ => None,
    }
}

/// Whether a line of the board's width, with several odd symbols, is a row rather than words.
fn is_broken_row(symbols: &[char]) -> bool {
    let is_word = symbols.iter().filter(|s| s.is_lowercase() && !"xobw".contains(**s)).count() > 1;
    !is_word && symbols.iter().any(|symbol| ".XO".contains(*symbol))
}

fn looks_like_rows(line: &str) -> bool {
    line.chars().all(|symbol| symbol == '/' || symbol.is_whitespace() || point(symbol).is_some())
}

/// A line's symbols without spaces, frame and row numbers.
fn symbols(line: &str) -> Vec<char> {
    let line = line.trim_start();
    let is_margin = |symbol: char| symbol.is_whitespace() || "|│\"".contains(symbol);
    let is_numbered = !line.starts_with('0');
    let numbered = line.trim_start_matches(|symbol: char| is_numbered && symbol.is_ascii_digit());
    // What follows a row's second number is a remark, such as GNU Go's count of captures.
    let body = match numbered.split_once(|symbol: char| symbol.is_ascii_digit()) {
        Some((body, _)) if numbered.len() < line.len() => body,
        _ => without_number(numbered),
    };
    // Word processors turn three dots into one character.
    let body = body.replace('…', "...");
    body.chars().filter(|&symbol| !is_margin(symbol) && !"()".contains(symbol)).collect()
}

/// A line without a row number at its end. A zero typed for `O` is none.
fn without_number(line: &str) -> &str {
    let line = line.trim_end();
    let body = line.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    if line[body.len()..].starts_with('0') { line } else { body }
}

/// Whether the line is blank, a frame's edge or the letters of the columns.
fn is_decoration(line: &str) -> bool {
    let marks = || line.chars().filter(|symbol| !symbol.is_whitespace());
    let is_edge = marks().all(|symbol| "+-=`─┌┐└┘".contains(symbol)) && marks().any(|s| s != '+');
    let letters = (0..Size::MAX).map(Point::column_letter);
    let is_letters = marks().count() <= Size::MAX
        && marks().zip(letters).all(|(found, letter)| found.eq_ignore_ascii_case(&letter));
    is_edge || is_letters
}
