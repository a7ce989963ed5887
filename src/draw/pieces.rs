//! The board games: lines or squares, a river, and pieces that bear their characters.

use super::escape;
use super::goban::{Goban, INK, PITCH, ink_on};
use crate::board::{Point, Points};
use crate::tabletop::{Drawing, Man, Scene};

const SERIF: &str = "'Kaiti SC', KaiTi, 'Noto Serif CJK SC', serif";
/// The pieces of Western chess, which a game has if it has a queen.
const CHESS: [(&str, [char; 2]); 6] = [
    ("king", ['♔', '♚']),
    ("queen", ['♕', '♛']),
    ("rook", ['♖', '♜']),
    ("bishop", ['♗', '♝']),
    ("knight", ['♘', '♞']),
    ("pawn", ['♙', '♟']),
];

fn is_stone(man: &Man) -> bool {
    "●○".contains(man.glyph)
}

/// The colour of each side's pieces.
pub fn colours(scene: &Scene) -> [&'static str; 2] {
    let has = |test: fn(&Man) -> bool| scene.armies.iter().any(test);
    if scene.armies.iter().all(is_stone) {
        ["black", "white"]
    } else if has(|man| man.name == "queen") {
        ["white", "black"]
    } else if has(|man| man.glyph == '楚') {
        ["blue", "red"]
    } else {
        ["red", "black"]
    }
}

pub fn board(scene: &Scene, last: Points, is_turned: bool) -> Goban {
    let mut board = Goban::bare(scene.size, is_turned, |column| char::from(b'a' + column as u8));
    board.squares(scene.marked, PITCH, "fill=\"#2b1d4d\" opacity=\"0.3\"");
    match scene.drawing {
        Drawing::Squares => {
            let is_dark = |point: &Point| (point.column() + point.row()).is_multiple_of(2);
            board.squares(scene.points, PITCH, "fill=\"#fff8e6\" opacity=\"0.5\"");
            let dark = scene.points.iter().filter(is_dark).collect();
            board.squares(dark, PITCH, "fill=\"#8a5420\" opacity=\"0.5\"");
            board.outline(scene.points, &format!("stroke=\"{INK}\" stroke-linecap=\"square\""));
        }
        Drawing::River if scene.size.height().is_multiple_of(2) => river(&mut board, scene),
        _ => {
            board.lines(&scene.lines, 1.0);
            if scene.points != scene.size.all() {
                scene.points.iter().for_each(|point| board.disc(point, 3.0, ""));
            }
        }
    }
    for pit in scene.pits.iter() {
        board.disc(pit, 11.0, "stroke=\"#8a5420\" stroke-width=\"3\"");
    }
    for point in last.iter() {
        let radius = if scene.men.iter().any(|man| man.0 == point) { 17.0 } else { 8.0 };
        board.disc(point, radius, "class=\"last\" fill=\"#fff\" opacity=\"0.75\"");
    }
    let colours = colours(scene);
    for (point, man) in &scene.men {
        let mut parts = piece(man, colours[man.seat.index()], colours[0] == "white");
        if man.count > 1 {
            parts += &format!(
                "<circle cx=\"11\" cy=\"-11\" r=\"6\"/><text x=\"11\" y=\"-8\" font-size=\"8.5\" \
                 fill=\"#fff\">{}</text>",
                man.count
            );
        }
        board.put(*point, &format!("piece seat-{}", man.seat.0), &parts);
    }
    for (points, ink, dashes) in [
        (scene.in_check, "#e03131", "none"),
        (scene.known_true, "#1f9d55", "none"),
        (scene.frozen, "#1c7ed6", "3 3"),
    ] {
        let ring = format!(
            "fill=\"none\" stroke=\"{ink}\" stroke-width=\"2.4\" stroke-dasharray=\"{dashes}\""
        );
        points.iter().for_each(|point| board.disc(point, 15.5, &ring));
    }
    board
}

/// The lines, of which only the outer two cross the river.
fn river(board: &mut Goban, scene: &Scene) {
    let (bank, right) = (scene.size.height() / 2, scene.size.width() - 1);
    let is_drawn = |pair: &&[Point]| {
        (pair[0].row() < bank) == (pair[1].row() < bank)
            || pair.iter().all(|point| point.column() % right == 0)
    };
    board.lines(scene.lines.iter().flat_map(|line| line.windows(2)).filter(is_drawn), 1.0);
    let (one, other) = (board.at(Point::new(0, bank)), board.at(Point::new(right, bank - 1)));
    let (middle, y) = ((one.0 + other.0) / 2, (one.1 + other.1) / 2);
    let quarter = one.0.abs_diff(other.0) / 4;
    for (x, name) in [(middle - quarter, "楚\u{3000}河"), (middle + quarter, "漢\u{3000}界")] {
        board.add(format!(
            "<text x=\"{x}\" y=\"{y}\" dy=\".36em\" font-size=\"17\" font-family=\"{SERIF}\" \
             opacity=\"0.6\">{name}</text>"
        ));
    }
}

/// A piece round the origin. One with a character also has its letter, hidden, for a page to show.
fn piece(man: &Man, colour: &str, is_chess: bool) -> String {
    let text = |class: &str, size: u8, ink: &str, text: &str| {
        format!(
            "<text {class} dy=\".36em\" font-size=\"{size}\" fill=\"{ink}\">{}</text>",
            escape(text)
        )
    };
    let stone = if colour == "black" { "B" } else { "W" };
    let body = format!("<use href=\"#stone-{stone}\" transform=\"scale(.86)\"/>");
    if is_stone(man) {
        return body;
    }
    if is_chess {
        let symbol = CHESS.iter().find(|piece| piece.0 == man.name);
        return body
            + &match symbol {
                // The selector asks for a letter's form, not an emoji's.
                Some((_, symbols)) => {
                    text("", 22, ink_on(stone), &format!("{}\u{fe0e}", symbols[man.seat.index()]))
                }
                None => text("", 15, ink_on(stone), &man.glyph.to_string()),
            };
    }
    let ink = match colour {
        "red" => "#b3201a",
        "blue" => "#14569b",
        _ => "#1b1b1d",
    };
    let disc = format!(
        "<circle cx=\"1\" cy=\"1.6\" r=\"16\" fill=\"url(#shadow)\"/>\
         <circle r=\"14.2\" fill=\"#fbeecd\" stroke=\"#a97c3a\" stroke-width=\".7\"/>\
         <circle r=\"12\" fill=\"none\" stroke=\"{ink}\" stroke-width=\".9\"/>"
    );
    if man.name.len() <= 3 && man.name.bytes().all(|byte| byte.is_ascii_digit()) {
        return disc + &text("font-weight=\"700\"", 10, ink, &man.name);
    }
    let glyph = format!("class=\"glyph\" font-weight=\"700\" font-family=\"{SERIF}\"");
    disc + &text(&glyph, 16, ink, &man.glyph.to_string())
        + &text(
            "class=\"letter\" display=\"none\" font-weight=\"700\"",
            15,
            ink,
            &man.letter.to_string(),
        )
}
