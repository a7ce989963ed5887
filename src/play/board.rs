//! Draws one player's view of a game as text: the board, its marks, and what else the game shows.

use crate::board::{Point, Points};
use crate::game::{Seat, View};
use crate::go::fixed_handicap;
use crate::go::variants::cards::DECK;
use serde_json::Value;

/// The details that are drawn on empty points: name, symbol and meaning.
const MARKS: [(&str, char, &str); 7] = [
    ("named", '*', "named so far"),
    ("found", '%', "an enemy stone that you found"),
    ("refused", '?', "refused in this turn"),
    ("marked", '#', "marked"),
    ("banned", '!', "closed for this turn"),
    ("plus", '+', "gains 5"),
    ("minus", '-', "loses 5"),
];

/// The details that the game tells in other ways.
const UNSAID: [&str; 5] = ["diagram", "piles", "player", "heard", "last_move"];

/// Each colour of stone: its name, its symbol, and its colour on a terminal.
const STONES: [(&str, char, u8); 6] = [
    ("B", 'X', 16),
    ("W", 'O', 231),
    ("R", 'R', 160),
    ("G", 'G', 22),
    ("Y", 'Y', 226),
    ("P", 'P', 91),
];

fn points(detail: Option<&Value>) -> Points {
    let names = detail.and_then(Value::as_array).into_iter().flatten();
    names.filter_map(|name| name.as_str()?.parse::<Point>().ok()).collect()
}

/// The board, with `last` in brackets. With `paint`, in a terminal's colours.
pub fn board(view: &View, last: Option<Point>, paint: bool) -> String {
    let size = view.size;
    let stars = fixed_handicap(size, 9).or_else(|| fixed_handicap(size, 4)).unwrap_or_default();
    let marks =
        MARKS.map(|(name, symbol, meaning)| (points(view.details.get(name)), symbol, meaning));
    let symbol = |point: Point| {
        let stone = view.stones.iter().find(|stones| stones.1.contains(point));
        let stone = stone.and_then(|stones| STONES.iter().find(|known| known.0 == stones.0));
        match (stone, marks.iter().find(|mark| mark.0.contains(point))) {
            (_, Some(&(_, '*', _))) => "*".to_owned(),
            (Some(&(.., colour)), _) if paint => format!("\x1b[38;5;{colour}m●\x1b[38;5;94m"),
            (Some(&(_, symbol, _)), _) | (_, Some(&(_, symbol, _))) => symbol.to_string(),
            _ => (if stars.contains(&point) { "," } else { "." }).to_owned(),
        }
    };
    let letters: String =
        (0..size.width()).flat_map(|at| [' ', Point::column_letter(at)]).collect();
    let mut text = format!("   {letters}\n");
    for row in (0..size.height()).rev() {
        let gap = |column| match last.filter(|last| last.row() == row) {
            Some(last) if last.column() == column => '(',
            Some(last) if last.column() + 1 == column => ')',
            _ => ' ',
        };
        let cells =
            (0..size.width()).map(|at| format!("{}{}", gap(at), symbol(Point::new(at, row))));
        let (on, off) = if paint { ("\x1b[48;5;179;38;5;94m", "\x1b[0m") } else { ("", "") };
        let (number, cells, end) = (row + 1, cells.collect::<String>(), gap(size.width()));
        text += &format!("{number:2} {on}{cells}{end}{off} {number}\n");
    }
    text += &format!("   {letters}\n");
    let shown = marks.iter().filter(|mark| !mark.0.is_empty());
    text + &shown.map(|(_, symbol, meaning)| format!("{symbol} {meaning}\n")).collect::<String>()
}

/// The lines under the board.
pub fn details(view: &View, viewer: Option<Seat>) -> String {
    let is_drawn = |name: &str| UNSAID.contains(&name) || MARKS.iter().any(|mark| mark.0 == name);
    let told = view.details.iter().filter(|detail| !is_drawn(detail.0));
    let told = told.map(|(name, value)| (name.replace('_', " "), plain(value)));
    let told = told.filter(|detail| !detail.1.is_empty());
    let komi = (view.komi != 0.0).then(|| format!("komi: {}", view.komi));
    let lines: Vec<_> =
        komi.into_iter().chain(told.map(|(name, value)| format!("{name}: {value}"))).collect();
    let mut text = lines.join(if lines.len() > 3 { "\n" } else { "; " })
        + if lines.is_empty() { "" } else { "\n" };
    if let Some(pile) =
        viewer.and_then(|seat| view.details.get("piles")?.get(seat.colour().letter()))
    {
        let cards: u64 =
            pile.as_object().into_iter().flatten().filter_map(|card| card.1.as_u64()).sum();
        text += &format!("cards left in your pile: {cards}\n");
    }
    let card = view.details.get("card").and_then(|name| DECK.iter().find(|card| name == card.name));
    let stones = card.map_or(&[][..], |card| card.stones);
    let extent = |axis: fn(&(usize, usize)) -> usize| {
        stones.iter().map(|stone| axis(stone) + 1).max().unwrap_or(0)
    };
    for y in (0..extent(|stone| stone.1)).rev() {
        let row = (0..extent(|stone| stone.0))
            .map(|x| if stones.contains(&(x, y)) { " *" } else { " ." });
        text += &format!("   {}\n", row.collect::<String>());
    }
    text
}

/// A value in words; empty if it says nothing.
fn plain(value: &Value) -> String {
    match value {
        Value::Null | Value::Bool(false) => String::new(),
        Value::Bool(true) => "yes".into(),
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(" "),
        Value::Object(fields) => {
            let fields = fields.iter().map(|(name, value)| (name, plain(value)));
            let said = fields.filter(|field| !field.1.is_empty());
            said.map(|(name, value)| format!("{name} {value}")).collect::<Vec<_>>().join(", ")
        }
    }
}
