//! Diagrams as books and Sensei's Library draw them: a part of a board, with a line wherever it has
//! an edge, letters on empty points, and numbered moves.

use crate::board::{Colour, Point, Position, Size};
use crate::text::excerpt;

/// The side of the board that a fragment is taken from.
const USUAL_SIDE: usize = 19;
/// How a book prints the empty points of each edge: left, right, top and bottom.
const PRINTED_EDGES: [&str; 4] = ["├┌└┠┏┗", "┤┐┘┨┓┛", "┬┌┐┯┏┓", "┴└┘┷┗┛"];

pub struct Fragment {
    pub position: Position,
    pub labels: Vec<(char, Point)>,
    /// The numbered moves, in order.
    pub moves: Vec<Point>,
}

enum Cell {
    Stone(Colour),
    Empty,
    Letter(char),
    Move(usize),
}

fn cell(symbol: char) -> Option<Cell> {
    Some(match symbol {
        'X' | 'x' | '●' | '⚫' | 'B' | '#' | 'Y' | 'Z' => Cell::Stone(Colour::Black),
        'O' | 'o' | '○' | '⚪' | 'W' | '@' | 'Q' | 'P' => Cell::Stone(Colour::White),
        '.' | ',' | '+' | '·' | '_' | '?' | '*' | 'C' | 'S' | 'T' | 'M' | '┼' | '╋' => {
            Cell::Empty
        }
        'a'..='z' => Cell::Letter(symbol),
        '0' => Cell::Move(10),
        '1'..='9' => Cell::Move(symbol as usize - '0' as usize),
        _ if PRINTED_EDGES.concat().contains(symbol) => Cell::Empty,
        _ => return None,
    })
}

/// The rows of a diagram, each with the number of its line, and which edges are drawn.
#[derive(Default)]
struct Drawing {
    rows: Vec<(usize, Vec<char>)>,
    /// Left, right, top and bottom.
    edges: [bool; 4],
}

impl Drawing {
    fn of(text: &str, is_senseis: bool) -> Self {
        let mut drawing = Self::default();
        let is_printed = text.contains('┼');
        for (number, line) in (1..).zip(text.lines().map(str::trim)) {
            let Some(body) = line.strip_prefix("$$").or((!is_senseis).then_some(line)) else {
                continue;
            };
            let symbols: Vec<char> =
                body.chars().filter(|symbol| !symbol.is_whitespace()).collect();
            if symbols.contains(&'-') && symbols.iter().all(|symbol| "+-".contains(*symbol)) {
                drawing.edges[2 + usize::from(!drawing.rows.is_empty())] = true;
            } else if is_row(body, is_senseis && !drawing.rows.is_empty()) {
                drawing.edges[0] |= symbols.first() == Some(&'|');
                drawing.edges[1] |= symbols.last() == Some(&'|');
                for (edge, printed) in drawing.edges.iter_mut().zip(PRINTED_EDGES) {
                    *edge |= is_printed && symbols.iter().any(|&symbol| printed.contains(symbol));
                }
                drawing.rows.push((
                    number,
                    symbols.into_iter().filter(|symbol| !"|─━".contains(*symbol)).collect(),
                ));
            }
        }
        drawing
    }
}

/// Whether a line is a row of points, and no title or link. Within a diagram of Sensei's Library
/// any other line is a row, however odd.
fn is_row(body: &str, is_within: bool) -> bool {
    let is_word =
        |word: &str| word.chars().filter(|it| it.is_lowercase() && !"xo".contains(*it)).count() > 1;
    let is_point = |symbol| ".,XOxo·●○┼".contains(symbol);
    let is_option = !body.starts_with([' ', '\t', '|'])
        && !body.starts_with(is_point)
        && body.starts_with(|it: char| it.is_ascii_alphanumeric() || it == '#');
    let is_link = body.trim_start().starts_with(['[', '{']);
    !is_link
        && !body.trim().is_empty()
        && (is_within
            || !is_option && body.contains(is_point) && !body.split_whitespace().any(is_word))
}

/// None for a plain diagram of a whole board.
pub fn parse(text: &str) -> Option<Result<Fragment, String>> {
    let is_senseis = text.lines().any(|line| line.trim_start().starts_with("$$"));
    let drawing = Drawing::of(text, is_senseis);
    let [left, right, top, bottom] = drawing.edges;
    let first = &drawing.rows.first()?.1;
    let has_coordinates =
        drawing.rows.iter().all(|row| row.1.first().is_some_and(char::is_ascii_digit));
    // One line beside a square diagram is more likely to underline a title.
    let is_open =
        (left != right || top != bottom) && first.len() != drawing.rows.len() || text.contains('┼');
    let has_odd_rows = first.contains(&'/') || has_coordinates;
    ((is_senseis || is_open) && !has_odd_rows).then(|| place(&drawing))
}

fn place(
    Drawing { rows, edges: [left, right, top, bottom] }: &Drawing,
) -> Result<Fragment, String> {
    let (width, height) = (rows[0].1.len(), rows.len());
    let is_whole = width == height && left == right && top == bottom;
    let closed = [(left, right, width), (bottom, top, height)]
        .map(|(low, high, length)| (*low && *high || is_whole).then_some(length));
    let side = closed[0].or(closed[1]).filter(|&side| side >= width.max(height));
    let side = side.unwrap_or(USUAL_SIDE.max(width).max(height));
    let size = Size::new(closed[0].unwrap_or(side), closed[1].unwrap_or(side))
        .map_err(|bad| bad.to_string())?;
    let offset = |low: bool, high: bool, spare: usize| {
        if low {
            0
        } else if high {
            spare
        } else {
            spare / 2
        }
    };
    let columns = offset(*left, *right, size.width() - width);
    let lowest = offset(*bottom, *top, size.height() - height);
    let (mut position, mut labels, mut moves) = (Position::new(size), Vec::new(), Vec::new());
    for ((number, row), from_bottom) in rows.iter().zip((0..height).rev()) {
        if row.len() != width {
            return Err(format!(
                "line {number} has {} points, but the first row has {width}",
                row.len()
            ));
        }
        for (column, &symbol) in row.iter().enumerate() {
            let point = Point::new(columns + column, lowest + from_bottom);
            match cell(symbol) {
                Some(Cell::Stone(colour)) => position.put(point, Some(colour)),
                Some(Cell::Empty) => {}
                Some(Cell::Letter(letter)) => labels.push((letter, point)),
                Some(Cell::Move(order)) => moves.push((order, point)),
                None => {
                    let symbol = excerpt(&symbol.to_string());
                    return Err(format!(
                        "line {number} has '{symbol}', which is no stone, point, letter or move"
                    ));
                }
            }
        }
    }
    labels.sort_unstable();
    moves.sort_unstable();
    if let Some((wanted, _)) = (1..).zip(&moves).find(|(wanted, found)| *wanted != found.0) {
        return Err(format!("the moves must be numbered from 1, once each, but {wanted} is not"));
    }
    Ok(Fragment { position, labels, moves: moves.into_iter().map(|it| it.1).collect() })
}
