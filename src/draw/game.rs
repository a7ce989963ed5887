//! Any game of the catalogue, as one seat may see it.

use super::goban::{Goban, INK, ink_on};
use super::pieces;
use crate::board::{ByColour, Colour, Point, Points};
use crate::engine::record::side_name;
use crate::game::{Game, Seat, View};
use crate::tabletop::Tabletop;
use serde_json::Value;

/// What a picture shows beyond the position.
#[derive(Clone, Copy, Default)]
pub struct Marks {
    /// The points of the last turn.
    pub last: Points,
    pub dead: Points,
    pub territory: ByColour<Points>,
    /// Whether a board game is seen from the second player's side.
    pub is_turned: bool,
}

/// The colour of a seat's stones or pieces, as a word.
pub fn colours(game: &dyn Game) -> Vec<&'static str> {
    if let Some(game) = game.part::<Tabletop>() {
        return pieces::colours(&game.scene(None)).into();
    }
    let colour = |index| match side_name(game, Seat(index as u8)) {
        "B" => "black",
        "W" => "white",
        "R" => "red",
        "G" => "green",
        "Y" => "yellow",
        _ => "purple",
    };
    (0..game.seats().len()).map(colour).collect()
}

/// The board as `viewer` may see it, or with none all of it.
pub fn board(game: &dyn Game, viewer: Option<Seat>, marks: &Marks) -> Goban {
    match game.part::<Tabletop>() {
        Some(game) => pieces::board(&game.scene(viewer), marks.last, marks.is_turned),
        None => {
            let view = game.view(viewer);
            let mut board = Goban::go(view.size);
            stones(&mut board, &view, marks);
            board
        }
    }
}

/// The vertices in a detail of a view, however deep.
fn points(detail: &Value) -> Points {
    let all = |sum, detail| sum | points(detail);
    match detail {
        Value::String(name) => name.parse::<Point>().into_iter().collect(),
        Value::Array(items) => items.iter().fold(Points::EMPTY, all),
        Value::Object(fields) => fields.values().fold(Points::EMPTY, all),
        _ => Points::EMPTY,
    }
}

pub(super) fn stones(board: &mut Goban, view: &View, marks: &Marks) {
    let detail = |name| view.details.get(name).map_or(Points::EMPTY, points);
    let colour_at = |point| view.stones.iter().find(|stones| stones.1.contains(point));
    let ink_at = |point| colour_at(point).map_or(INK, |stones| ink_on(stones.0));
    for (name, fill, text) in [("plus", "#1f7a45", "+5"), ("minus", "#b3261e", "−5")] {
        let mark = format!(
            "<circle r=\"10\" fill=\"{fill}\"/><text dy=\".35em\" font-size=\"10.5\" \
             font-weight=\"700\" fill=\"#fff\">{text}</text>"
        );
        detail(name).iter().for_each(|point| board.put(point, name, &mark));
    }
    let (hidden, named, bases) = (detail("hidden"), detail("named"), detail("bases"));
    for &(colour, stones) in &view.stones {
        (stones - marks.dead - hidden - named).iter().for_each(|point| board.stone(point, colour));
        let faint = stones & (marks.dead | hidden | named);
        faint.iter().for_each(|point| board.faint_stone(point, colour));
    }
    for colour in Colour::BOTH.map(Colour::letter) {
        let picked =
            view.details.get("bases").map_or(Points::EMPTY, |bases| points(&bases[colour]));
        let is_mover = view.details.get("player").is_some_and(|player| player == colour);
        let coming = if is_mover { named } else { picked };
        for point in coming.iter().filter(|&point| colour_at(point).is_none()) {
            board.faint_stone(point, colour);
        }
    }
    let cross =
        "<path d=\"M-7 -7L7 7M-7 7L7 -7\" stroke-width=\"2.4\" stroke-linecap=\"round\" stroke=";
    let ring =
        "<circle r=\"14\" fill=\"none\" stroke-width=\"2\" stroke-dasharray=\"4 3.3\" stroke=";
    for (points, class, mark) in [
        (
            bases,
            "base",
            "<path d=\"M0 -7L6 0L0 7L-6 0z\" fill=\"#e8a317\" stroke=\"#6b4700\"/>".into(),
        ),
        (hidden, "hidden-stone", format!("{ring}\"#7c3dba\"/>")),
        (detail("found"), "found", format!("{ring}\"{INK}\"/><circle r=\"12\" opacity=\".3\"/>")),
        (detail("refused") | detail("banned"), "closed", format!("{cross}\"#b3261e\"/>")),
        (
            detail("marked"),
            "marked",
            format!("<circle r=\"14\" opacity=\".22\"/>{cross}\"{INK}\"/>"),
        ),
    ] {
        points.iter().for_each(|point| board.put(point, class, &mark));
    }
    for (colour, fill) in Colour::BOTH.into_iter().zip(["#16181a", "#fff"]) {
        let style =
            format!("class=\"territory\" fill=\"{fill}\" stroke=\"#0006\" stroke-width=\".6\"");
        // Only in Sunjang does a stone stand on its own side's territory.
        let own = view.stones.iter().find(|stones| stones.0 == colour.letter());
        let lifted =
            own.map_or(Points::EMPTY, |stones| stones.1 - marks.dead) & marks.territory[colour];
        board.squares(marks.territory[colour] - lifted, 10, &style);
        let ink = ink_on(colour.letter());
        board.squares(
            lifted,
            10,
            &format!("class=\"lifted\" fill=\"none\" stroke=\"{ink}\" stroke-width=\"2\""),
        );
    }
    for point in marks.last.iter().filter(|&point| colour_at(point).is_some()) {
        let ink = ink_at(point);
        let ring = format!("<circle r=\"7\" fill=\"none\" stroke=\"{ink}\" stroke-width=\"2\"/>");
        board.put(point, "last", &ring);
    }
}
