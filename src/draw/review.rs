//! A review as one page, which needs no other file and runs no script.

use super::board::Diagram;
use super::page::frame;
use super::{curves, endgame, escape};
use crate::board::{Colour, Points};
use crate::engine::record::Record;
use crate::game::Action;
use crate::review::{Lesson, Review, Verdict, action_name, lead_text};

/// The rows of the table of mistakes.
const WORST: usize = 10;

/// `name` is the game's file.
pub fn page(review: &Review, record: &Record, name: &str) -> String {
    let worst = Review::worst(&review.moves, WORST, Verdict::MISTAKE);
    let worst =
        if worst.is_empty() { "<p>No move lost a point.</p>\n".into() } else { moves(worst) };
    let body = format!(
        "<p>{}</p>\n{}<p class=\"aside\">Every figure is an estimate, from {}. A loss under a point \
         is within the noise, and that noise is in the totals too.</p>\n<h2>The course of the \
         game</h2>\n<div class=\"scroll\">\n{}{}{}</div>\n\
         <p class=\"aside\">The temperature is what a move gains where nothing is \
         urgent. Point at a chart for a move's figures.</p>\n<h2>The biggest endgame mistakes</h2>\n\
         {}<h2>The biggest mistakes of the whole game</h2>\n{worst}<h2>Every move</h2>\n<details>\
         <summary>Show the table</summary>\n{}</details>\n",
        escape(&particulars(review, record)),
        totals(review, record),
        escape(&review.method()),
        curves::temperature(review),
        curves::score(review),
        curves::losses(review),
        lessons(review),
        moves(&review.moves),
    );
    frame(&format!("Review: {name}"), &body)
}

fn info(record: &Record, name: &str) -> Option<String> {
    record.info.get(name).map(|text| text.trim().to_owned()).filter(|text| !text.is_empty())
}

fn particulars(review: &Review, record: &Record) -> String {
    let mut parts: Vec<_> = ["EV", "DT"].iter().filter_map(|name| info(record, name)).collect();
    let options = record.variant.options.iter();
    let options = options.filter(|option| ["size", "komi", "rules", "coupons"].contains(&option.0));
    parts.push(format!("{} moves", review.length));
    parts.extend(options.map(|(name, value)| format!("{name} {value}")));
    parts.extend(record.result.iter().map(|result| format!("result {result}")));
    parts.join(" · ")
}

fn table(head: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let head: String = head.iter().map(|cell| format!("<th>{cell}</th>")).collect();
    let row = |cells: Vec<String>| {
        let cells: String = cells.iter().map(|cell| format!("<td>{}</td>", escape(cell))).collect();
        format!("<tr>{cells}</tr>\n")
    };
    let rows: String = rows.map(row).collect();
    format!("<div class=\"scroll\"><table>\n<tr>{head}</tr>\n{rows}</table></div>\n")
}

fn totals(review: &Review, record: &Record) -> String {
    let row = |colour: Colour| {
        let (totals, name) = (review.totals(colour), info(record, ["PB", "PW"][colour as usize]));
        vec![
            name.map_or(colour.to_string(), |name| format!("{colour}: {name}")),
            format!("{:.1}", totals.lost),
            format!("{:.2}", totals.lost / totals.moves.max(1) as f32),
            format!("{:.1}", totals.lost_in_endgame),
            totals.mistakes.to_string(),
        ]
    };
    let head = ["Player", "Points lost", "Per move", "In the endgame", "Moves that lost a point"];
    table(&head, Colour::BOTH.into_iter().map(row))
}

fn moves<'a>(verdicts: impl IntoIterator<Item = &'a Verdict>) -> String {
    let row = |verdict: &Verdict| {
        let line: Vec<String> = verdict.better.iter().copied().map(action_name).collect();
        vec![
            verdict.number.to_string(),
            format!("{} {}", verdict.colour, action_name(verdict.played)),
            format!("{:.1}", verdict.lost),
            format!("{:.1}", verdict.temperature),
            lead_text(verdict.score),
            line.join(" "),
        ]
    };
    let head = ["Move", "Played", "Lost", "Temperature", "Score", "Better, and the play after it"];
    table(&head, verdicts.into_iter().map(row))
}

fn lessons(review: &Review) -> String {
    if review.endgame().is_empty() {
        "<p>The game stops before its endgame.</p>\n".into()
    } else if review.lessons.is_empty() {
        "<p>None was found.</p>\n".into()
    } else {
        let legend = "<p class=\"aside\">Shading shows the regions of the two moves, and faint \
            stones are taken to be dead. <code>yose endgame FILE --move N</code> values the whole \
            board before move N.</p>\n";
        [legend.to_owned()].into_iter().chain(review.lessons.iter().map(lesson)).collect()
    }
}

fn lesson(lesson: &Lesson) -> String {
    let Verdict { number, colour, played, lost, temperature, .. } = lesson.verdict;
    let (mut diagram, mut figures) = (Diagram::new(&lesson.position), String::new());
    diagram.numbered.extend(played.point().map(|point| (point, colour, number)));
    diagram.ringed = lesson.better().point().into_iter().collect();
    diagram.dead = lesson.analysis.as_ref().map_or(Points::EMPTY, |analysis| analysis.dead);
    for action in [lesson.better(), played] {
        let Some((entry, value)) = lesson.region(action) else { continue };
        if diagram.areas.iter().all(|area| area.1 != entry.region.points) {
            diagram.areas.push(("", entry.region.points));
            let title = format!("Around {} ({})", action_name(action), value.certainty.name());
            figures.extend(endgame::thermograph(value, &title));
        }
    }
    let words = |action: Action| match action.point() {
        Some(point) => point.to_string(),
        None if action == Action::PASS => "a pass".into(),
        None => "the coupon".into(),
    };
    let ring = if diagram.ringed.is_empty() { "" } else { " (ringed)" };
    let (played, better) = (words(played), words(lesson.better()));
    let values: String = lesson.values().iter().map(|it| format!(" {}", escape(it))).collect();
    format!(
        "<h3>Move {number}: {colour} lost {lost:.1} points</h3>\n<p>{colour} chose {played}, and \
         {better}{ring} is better. Elsewhere a move gained about {temperature:.1}.{values}</p>\n\
         <div class=\"row lesson\">\n{}{figures}</div>\n",
        diagram.svg(&format!("The board at move {number}")),
    )
}
