//! Tygem's GIB: a header of `\[KEY=VALUE\]` lines, then commands such as `STO 0 2 1 16 3`.

use super::{Sheet, bad_line, lines};
use crate::board::{Colour, Size};
use crate::sgf::Tree;

pub fn read(text: &str) -> Result<Tree, String> {
    let mut sheet = Sheet::new(Size::square(19));
    describe(&mut sheet, text);
    let (mut due, mut has_game) = (Colour::Black, false);
    for line in lines(text) {
        let words: Vec<&str> = line.1.split_whitespace().take(6).collect();
        let number = |at: usize| words.get(at)?.parse::<usize>().ok();
        match words[0] {
            r"\GS" => has_game = true,
            "INI" => {
                let placed = number(3).filter(|&count| sheet.handicap(count).is_some());
                let count = placed.ok_or_else(|| bad_line(line, "a handicap of 0 to 9"))?;
                due = if count >= 2 { Colour::White } else { due };
            }
            "STO" => {
                let colour = number(3).and_then(|side| Colour::BOTH.get(side.checked_sub(1)?));
                let point = number(4).zip(number(5)).and_then(|(x, y)| sheet.point(x, y));
                let (&colour, point) = colour.zip(point).ok_or_else(|| bad_line(line, "a move"))?;
                sheet.play(colour, Some(point));
                due = !colour;
            }
            "SKI" => {
                sheet.play(due, None);
                due = !due;
            }
            _ => {}
        }
    }
    if has_game { Ok(sheet.tree) } else { Err(r"the moves are missing: there is no \GS".into()) }
}

fn describe(sheet: &mut Sheet, text: &str) {
    let field = |key: &str| {
        let fields = lines(text).filter_map(|line| line.1.strip_prefix(r"\[")?.strip_suffix(r"\]"));
        fields.filter_map(|field| field.split_once('=')).find(|it| it.0 == key).map(|it| it.1)
    };
    // Servers of several countries give the same figures in two lists, and in fields of their own.
    let listed = |key: &str, prefix: &str| {
        field(key)?
            .split(',')
            .find_map(|item| item.trim().strip_prefix(prefix)?.parse::<i32>().ok())
    };
    let figure = |name: &str, tag: &str| {
        let own = || field(&format!("GAME{name}"))?.trim().parse().ok();
        listed("GAMEINFOMAIN", &format!("{name}:")).or_else(|| listed("GAMETAG", tag)).or_else(own)
    };
    let tenths = |figure: i32| (f64::from(figure) / 10.0).to_string();

    for (colour, key) in [(Colour::Black, "GAMEBLACKNAME"), (Colour::White, "GAMEWHITENAME")] {
        let player = field(key).unwrap_or_default().trim();
        let parts = player.strip_suffix(')').and_then(|player| player.rsplit_once('('));
        let (name, rank) = parts.unwrap_or((player, ""));
        sheet.player(colour, name, rank);
    }
    sheet.describe("KM", figure("GONGJE", "G").map(tenths).unwrap_or_default());
    // Perhaps a reverse komi. No other reader counts it, so it is only kept, for a note.
    let dum = figure("DUM", "D").filter(|&dum| dum != 0);
    sheet.describe("DUM", dum.map(|dum| dum.to_string()).unwrap_or_default());
    let margin = figure("ZIPSU", "Z").map(tenths).unwrap_or_default();
    let result = match figure("GRLT", "W") {
        Some(0) => ["B+", &margin],
        Some(1) => ["W+", &margin],
        Some(3) => ["B+", "R"],
        Some(4) => ["W+", "R"],
        Some(7) => ["B+", "T"],
        Some(8) => ["W+", "T"],
        _ => ["", ""],
    };
    sheet.describe("RE", result.concat());
    sheet.date(field("GAMEDATE").unwrap_or_default());
    for (name, key) in [("GN", "GAMENAME"), ("PC", "GAMEPLACE"), ("GC", "GAMECONDITION")] {
        sheet.describe(name, field(key).unwrap_or_default());
    }
}
