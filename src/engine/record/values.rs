//! SGF's values for Go, as real files spell them.

use crate::board::{Point, Points, Size};
use crate::sgf::Node;
use crate::text::excerpt;

/// A point in SGF's two letters, counted from the top left.
pub fn point_name(size: Size, point: Point) -> String {
    [point.column(), size.height() - 1 - point.row()]
        .iter()
        .map(|&index| char::from(b'a' + index as u8))
        .collect()
}

/// Reads SGF's two letters. Capitals would lie beyond our largest board, so they are taken as typed.
pub fn parse_point(size: Size, text: &str) -> Result<Point, String> {
    let [column, row] = match *text.trim().as_bytes() {
        [column, row] if column.is_ascii_alphabetic() && row.is_ascii_alphabetic() => {
            [column, row].map(|letter| usize::from(letter.to_ascii_lowercase() - b'a'))
        }
        _ => return Err(format!("{:?} is not a point of two letters", excerpt(text))),
    };
    if column >= size.width() || row >= size.height() {
        let (width, height) = (size.width(), size.height());
        return Err(format!("{} is off the {width}x{height} board", text.trim()));
    }
    Ok(Point::new(column, size.height() - 1 - row))
}

/// The point of a move, or none for a pass.
pub fn parse_move(size: Size, text: &str) -> Result<Option<Point>, String> {
    match text.trim().to_ascii_lowercase().as_str() {
        "" | "pass" => Ok(None),
        "tt" if !size.contains(Point::new(19, 19)) => Ok(None),
        _ => parse_point(size, text).map(Some),
    }
}

/// All the points under a property, which may list rectangles such as `aa:cc`.
pub fn points(node: &Node, name: &str, size: Size) -> Result<Points, String> {
    let mut points = Points::EMPTY;
    for value in node.values(name).filter(|value| parse_move(size, value) != Ok(None)) {
        let corner = |text| parse_point(size, text).map_err(|cause| format!("{name}: {cause}"));
        let (first, last) = value.split_once(':').unwrap_or((&value, &value));
        points |= rectangle(corner(first)?, corner(last)?);
    }
    Ok(points)
}

fn rectangle(a: Point, b: Point) -> Points {
    let span = |a: usize, b: usize| a.min(b)..=a.max(b);
    let row = |row| span(a.column(), b.column()).map(move |column| Point::new(column, row));
    span(a.row(), b.row()).flat_map(row).collect()
}

/// The number that `text` starts with, whatever unit follows, with a point or a comma.
pub fn leading_number(text: &str) -> Option<f64> {
    let plain = |letter: char| match letter {
        ',' | '．' => '.',
        '−' | '－' => '-',
        '０'..='９' => char::from(b'0' + (letter as u32 - '０' as u32) as u8),
        _ => letter,
    };
    let is_numeric = |letter: &char| letter.is_ascii_digit() || "+-.".contains(*letter);
    let digits: String = text.trim().chars().map(plain).take_while(is_numeric).collect();
    digits.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Komi in points, as the players meant it, and the unit that `text` has it in, if that is another.
/// Servers also count it in hundredths, and in stones, which are worth two points and so end in a
/// quarter.
pub fn komi_and_unit(text: &str) -> Option<(f64, Option<&'static str>)> {
    let (mut komi, mut unit) = (leading_number(text)?, None);
    if komi.abs() > 150.0 {
        (komi, unit) = (komi / 100.0, Some("hundredths"));
    }
    if (komi.abs() % 0.5 - 0.25).abs() < 1e-9 {
        (komi, unit) = (komi * 2.0, Some(unit.map_or("stones", |_| "hundredths of a stone")));
    }
    // Japanese records say "6目半", and some Western ones "5 1/2".
    let has_half = ["半", "반", "½", "1/2"].iter().any(|half| text.contains(half));
    let half = if has_half && komi.fract() == 0.0 { 0.5f64.copysign(komi) } else { 0.0 };
    Some((komi + half, unit))
}
