//! WBaduk's NGF: a header whose lines mean what their places say, then moves such as `PMABBREER`.

use super::{Sheet, bad_line, lines};
use crate::board::{Colour, Size};
use crate::sgf::Tree;

/// Which line of the header says what, counted from 0.
struct Layout {
    white: usize,
    black: usize,
    size: usize,
    handicap: usize,
    komi: usize,
    date: usize,
    result: Option<usize>,
}

const USUAL: Layout =
    Layout { size: 1, white: 2, black: 3, handicap: 5, komi: 7, date: 8, result: Some(10) };
/// Each line of this one starts with `GI`.
const OLDER: Layout =
    Layout { white: 1, black: 2, date: 5, size: 6, handicap: 7, komi: 9, result: None };

/// `PM`, the move's number in two letters, the colour, the point, and the point again backwards.
pub fn is_move(line: &str) -> bool {
    matches!(
        line.as_bytes(),
        [b'P', b'M', _, _, b'B' | b'W', _, _] | [b'P', b'M', _, _, b'B' | b'W', _, _, _, _]
    ) && line.bytes().all(|byte| byte.is_ascii_uppercase())
}

pub fn read(text: &str) -> Result<Tree, String> {
    let header = (1..).zip(text.lines().map(str::trim)).take_while(|line| !is_move(line.1));
    let mut header: Vec<(usize, &str)> = header.collect();
    let last = header.len();
    header.drain(..header.iter().take_while(|line| line.1.is_empty()).count());
    let is_older = header.iter().take(OLDER.komi).all(|line| line.1.starts_with("GI"));
    let layout = if is_older { OLDER } else { USUAL };
    // The title may be blank, and has then been taken for a margin.
    if !is_older
        && header.first().is_some_and(|line| line.1.parse::<u8>().is_ok())
        && header.get(1).is_some_and(|line| line.1.parse::<u8>().is_err())
    {
        header.insert(0, (0, ""));
    }
    let line = |place: usize| {
        let (number, line) = header.get(place).copied().unwrap_or((last + 1, ""));
        (number, line.strip_prefix("GI").filter(|_| is_older).unwrap_or(line))
    };
    let bad = |place: usize, expected: &str| bad_line(line(place), expected);

    let size = line(layout.size).1.parse::<Size>();
    let mut sheet = Sheet::new(size.map_err(|_| bad(layout.size, "a board's size"))?);
    let handicap = line(layout.handicap).1.parse().ok().filter(|&it| sheet.handicap(it).is_some());
    let handicap = handicap.ok_or_else(|| bad(layout.handicap, "a handicap of 0 to 9"))?;
    let komi = line(layout.komi).1.parse().ok().filter(|komi: &f64| komi.is_finite());
    let komi = komi.ok_or_else(|| bad(layout.komi, "a komi"))?;
    // An even game's half point is left out.
    let half = if handicap == 0 && komi.fract() == 0.0 { 0.5 } else { 0.0 };
    sheet.describe("KM", (komi + half).to_string());
    sheet.describe("GN", line(0).1);
    for (colour, place) in [(Colour::Black, layout.black), (Colour::White, layout.white)] {
        let player = line(place).1;
        let (name, rank) = player.rsplit_once(char::is_whitespace).unwrap_or((player, ""));
        sheet.player(colour, name, &rank.replace("DP", "p").to_lowercase());
    }
    sheet.date(line(layout.date).1);
    sheet.describe("RE", layout.result.and_then(|at| result(line(at).1)).unwrap_or_default());

    for line in lines(text).filter(|line| line.0 > last && line.1.starts_with("PM")) {
        let letters = Some(line.1.as_bytes()).filter(|_| is_move(line.1));
        let letters = letters.ok_or_else(|| bad_line(line, "a move"))?;
        let colour = if letters[4] == b'B' { Colour::Black } else { Colour::White };
        // The first line is B.
        let [column, row] = [letters[5], letters[6]].map(|it| usize::from(it.wrapping_sub(b'B')));
        match sheet.point(column, row) {
            None if &letters[5..7] != b"AA" => return Err(bad_line(line, "a move on the board")),
            point => sheet.play(colour, point),
        }
    }
    Ok(sheet.tree)
}

/// SGF's spelling of `White wins by resign!` or `Black wins by 0.5!`.
fn result(text: &str) -> Option<String> {
    let text = text.to_lowercase();
    let winners =
        [("black win", "B"), ("white lose", "B"), ("white win", "W"), ("black lose", "W")];
    let winner = winners.into_iter().find(|words| text.contains(words.0))?.1;
    let manner = [("resign", "R"), ("time", "T")].into_iter().find(|word| text.contains(word.0));
    let mut numbers = text.split(|letter: char| !letter.is_ascii_digit() && letter != '.');
    let margin = numbers.find(|number| number.parse::<f64>().is_ok());
    Some(format!("{winner}+{}", manner.map(|word| word.1).or(margin).unwrap_or_default()))
}
