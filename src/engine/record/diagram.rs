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
    let mut rows: Vec<Vec<char>> = Vec::new();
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
        rows.push(symbols);
    }
    // A comma is a star point, unless one stands between all the points, as a spreadsheet puts it.
    let is_parted = |row: &Vec<char>| row.iter().skip(1).step_by(2).all(|&symbol| symbol == ',');
    let step = if rows.iter().all(is_parted) { 2 } else { 1 };
    let points = |row: &Vec<char>| row.iter().copied().step_by(step).filter_map(point).collect();
    let rows: Vec<String> = rows.iter().map(points).collect();
    rows.join("/").parse::<Position>().map_err(|bad| bad.to_string())
}

/// Text copied from a terminal, without the codes that coloured it.
pub fn without_colours(text: &str) -> String {
    let is_parameter = |symbol: char| symbol.is_ascii_digit() || symbol == ';';
    let mut parts = text.split("\u{1b}[");
    let first = parts.next().unwrap_or_default();
    let rest =
        parts.map(|part| part.trim_start_matches(is_parameter).strip_prefix('m').unwrap_or(part));
    std::iter::once(first).chain(rest).collect()
}

/// The colour that the text around the diagram first gives the move to, or else Black.
pub fn to_move(text: &str) -> Colour {
    const CAPTIONS: [(&str, &str); 8] = [
        ("$$b", "b to play"),
        ("$$w", "w to play"),
        ("黑先", "b to play"),
        ("黒先", "b to play"),
        ("黒番", "b to play"),
        ("白先", "w to play"),
        ("白番", "w to play"),
        ("백선", "w to play"),
    ];
    let translate = |text: String, (caption, english): (&str, &str)| {
        text.replace(caption, &format!(" {english} "))
    };
    let text = CAPTIONS.into_iter().fold(text.to_ascii_lowercase(), translate);
    let mover = |line: &str| {
        let words = line.split(|letter: char| !letter.is_ascii_alphabetic());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        (0..words.len()).find_map(|at| match words[at..] {
            [colour, "to", "play" | "move" | "live" | "kill", ..]
            | [colour, "s", "turn" | "move", ..]
            | [colour, "plays" | "moves", "first", ..]
            | ["to", "play" | "move", colour] => Colour::parse(colour),
            _ => None,
        })
    };
    text.lines().find_map(mover).unwrap_or(Colour::Black)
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
    let spells = |letter: fn(usize) -> char| {
        marks().count() <= Size::MAX
            && marks().enumerate().all(|(at, found)| found.eq_ignore_ascii_case(&letter(at)))
    };
    let is_letters = spells(Point::column_letter) || spells(|at| char::from(b'A' + at as u8));
    is_edge || is_letters
}
