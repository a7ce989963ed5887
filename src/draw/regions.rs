//! A board whose regions are shaded, and labelled with their values and grades.
//!
//! The parts of a region have its letter in `data-region`, so that a page can pick it out.

use super::board::tint;
use super::game::{Marks, stones};
use super::goban::{Goban, PITCH};
use crate::board::Points;
use crate::endgame::{Analysis, Certainty, ValuedRegion};
use crate::game::Game;

pub fn board(analysis: &Analysis, last: Points) -> Goban {
    let view = analysis.game.view(None);
    let entries = || analysis.entries.iter().enumerate();
    let open =
        |entry: &ValuedRegion| format!("<g class=\"region\" data-region=\"{}\">", entry.letter);
    let mut board = Goban::go(view.size);
    for (index, entry) in entries() {
        board.add(open(entry));
        let shade = format!("fill=\"{}\" opacity=\"0.3\"", tint(index));
        board.squares(entry.region.points, PITCH, &shade);
        board.add("</g>".into());
    }
    stones(&mut board, &view, &Marks { last, dead: analysis.dead, ..Marks::default() });
    for (index, entry) in entries() {
        let dashes = match entry.value.as_ref().map(|value| value.certainty) {
            Ok(Certainty::Exact) => "none",
            Ok(Certainty::Assumed) => "8 4",
            _ => "1 4",
        };
        let ink = tint(index);
        board.add(open(entry));
        board.outline(
            entry.region.points,
            &format!(
                "stroke=\"{ink}\" stroke-width=\"2\" stroke-linecap=\"round\" \
                 stroke-dasharray=\"{dashes}\""
            ),
        );
        // The label stands on the point to play, where there is one.
        let best = entry.value.iter().flat_map(|value| &value.best[analysis.game.go().to_move()]);
        let points = entry.region.points;
        let mut places = best.copied().chain((points & analysis.layout.position.empty()).iter());
        if let Some(point) = places.next().or(points.first()) {
            board.put(point, "badge", &badge(entry, ink));
        }
        board.add("</g>".into());
    }
    board
}

/// The letter over the miai value, which has `†` if it is assumed and `≈` if it is estimated.
fn badge(entry: &ValuedRegion, ink: &str) -> String {
    let text = entry.value.as_ref().map_or("?".into(), |value| {
        let temperature = value.thermograph.temperature();
        let (exact, rounded) = (temperature.to_string(), format!("≈{:.1}", temperature.to_f64()));
        match value.certainty {
            Certainty::Exact if exact.len() <= 5 => exact,
            Certainty::Assumed if exact.len() <= 5 => exact + "†",
            _ => rounded,
        }
    });
    let size = (37.0 / text.chars().count() as f32).min(11.0);
    format!(
        "<rect x=\"-13.5\" y=\"-13.5\" width=\"27\" height=\"27\" rx=\"7\" fill=\"{ink}\"/>\
         <g fill=\"#fff\" font-weight=\"700\"><text y=\"-3.5\" font-size=\"9\">{}</text>\
         <text y=\"8.5\" font-size=\"{size:.1}\">{text}</text></g>",
        entry.letter
    )
}
