//! A review as one page, which needs no other file and runs no script.

use super::board::Diagram;
use super::html::{self, STYLE, document};
use super::{curves, endgame};
use crate::board::Colour;
use crate::engine::record::Record;
use crate::game::{Action, Turn};
use crate::go::variants::coupon::Coupon;
use crate::net::Net;
use crate::review::{Lesson, Review, ReviewedMove, action_name};
use maud::{Markup, PreEscaped, html};
use std::collections::HashSet;

/// The most diagrams of mistakes before the endgame, and in it.
const DIAGRAMS: usize = 8;

/// `name` is the game's file.
pub fn page(review: &Review, record: &Record, name: &str) -> String {
    let [wide, narrow] = [curves::WIDE, curves::NARROW].map(|it| curves::all(review, it).concat());
    let hint = if review.is_by_builtin_net { Net::STRONGER } else { "" };
    let early = chosen(&review.moves[..review.moves.len() - review.endgame().len()]);
    let late = chosen(review.endgame());
    let body = html! {
        p { (particulars(review, record)) }
        (totals(review, record))
        p.aside {
            "Every figure is an estimate, from " (review.method()) ". Each loss has a range. A move \
             is a mistake if it loses a point even at the low end, and a total counts only the \
             losses whose range is above zero. " (hint)
        }
        h2 { "The course of the game" }
        .wide { (PreEscaped(wide)) }
        .narrow { (PreEscaped(narrow)) }
        p.aside {
            "Faint bars are too small or too unsure to be mistakes. The temperature is what a move \
             gains where nothing is urgent."
        }
        h2 { "The mistakes" }
        (mistakes(review))
        @if !early.is_empty() {
            h2 { "Before the endgame" }
            .pairs { @for it in early { (mistake(it, None)) } }
        }
        @if !late.is_empty() {
            h2 { "In the endgame" }
            @for it in late { (mistake(it, review.lesson_at(it.number))) }
        }
        h2 { "Every move" }
        details { summary { "Show the table" } (moves(review)) }
    };
    document(&format!("Review: {name}"), STYLE, body)
}

fn info(record: &Record, name: &str) -> Option<String> {
    record.info.get(name).map(|text| text.trim().to_owned()).filter(|text| !text.is_empty())
}

fn particulars(review: &Review, record: &Record) -> String {
    let mut parts: Vec<_> = ["EV", "DT"].iter().filter_map(|name| info(record, name)).collect();
    let options = record.variant.options.iter();
    let options = options.filter(|option| ["size", "komi", "rules", "coupons"].contains(&option.0));
    let (numbers, length) = (&review.numbers, review.length);
    parts.push(match numbers.len() == length {
        true => format!("{length} moves"),
        false => format!("moves {} to {} of {length}", numbers.start, numbers.end - 1),
    });
    parts.extend(options.map(|(name, value)| format!("{name} {value}")));
    parts.extend(record.result.iter().map(|result| format!("result {result}")));
    let end = record.replay().ok().filter(|game| game.turn() == Turn::Over);
    parts.extend(end.and_then(|game| game.part().map(Coupon::score_in_parts)));
    parts.join(" · ")
}

fn table(head: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Markup {
    html::table("fitted", head, rows)
}

fn totals(review: &Review, record: &Record) -> Markup {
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
    let head = ["Player", "Points lost", "Per move", "In the endgame", "Mistakes"];
    table(&head, Colour::BOTH.into_iter().map(row))
}

fn played(it: &ReviewedMove) -> String {
    format!("{} {}", it.colour, it.name(it.played))
}

fn better(it: &ReviewedMove) -> String {
    it.better.first().map_or(String::new(), |&action| it.name(action))
}

fn mistakes(review: &Review) -> Markup {
    let row = |it: &ReviewedMove| {
        let kind = it.kind.map_or(String::new(), |kind| kind.words().into());
        vec![it.number.to_string(), played(it), it.loss_text(), better(it), kind]
    };
    let mut rows = review.moves.iter().filter(|it| it.is_mistake()).map(row).peekable();
    if rows.peek().is_none() {
        return html! { p { "No move clearly lost a point." } };
    }
    let kind = if review.lessons.is_empty() { "" } else { "Kind" };
    html! {
        (table(&["Move", "Played", "Lost", "Better", kind], rows))
        p.aside {
            "In a diagram, the move played has a red ring. The better one has a green ring, and the \
             play after it is numbered. Shading shows the regions of the two moves, and faint stones \
             are taken to be dead."
        }
    }
}

fn moves(review: &Review) -> Markup {
    let head = ["Move", "Played", "Lost", "Better", "Score", "Temp.", "Top coupon", "A move gains"];
    let has_coupons = review.moves.iter().any(|it| it.top_coupon.is_some());
    let columns = if has_coupons { head.len() } else { head.len() - 2 };
    let row = |it: &ReviewedMove| {
        let (number, score) = (it.number.to_string(), it.score.to_string());
        let top = it.top_coupon.map_or(String::new(), |top| top.to_string());
        let [heat, gain] = [it.temperature, it.cost_of_passing].map(|it| format!("{it:.1}"));
        [number, played(it), it.loss_text(), better(it), score, heat, top, gain][..columns].to_vec()
    };
    table(&head[..columns], review.moves.iter().map(row))
}

/// The worst mistakes in the order of play. A move that both sides overlook for a while is shown once.
fn chosen(moves: &[ReviewedMove]) -> Vec<&ReviewedMove> {
    let (mut worst, mut shown) = (Review::worst(moves), HashSet::new());
    worst.retain(|it| it.better[0].point().is_none_or(|point| shown.insert(point)));
    worst.truncate(DIAGRAMS);
    worst.sort_by_key(|it| it.number);
    worst
}

/// The board before a mistake, with the better line as far as its stones stand on empty points.
fn diagram(it: &ReviewedMove) -> Diagram<'_> {
    let (mut diagram, mut taken) = (Diagram::new(&it.position), it.position.occupied());
    diagram.crossed = it.played.point().map(|point| (point, it.colour));
    diagram.ringed = it.better[0].point().into_iter().collect();
    let colours = [it.colour, !it.colour].into_iter().cycle();
    for ((action, colour), number) in it.better.iter().zip(colours).zip(1..) {
        let Some(point) = action.point().filter(|&point| !taken.contains(point)) else { break };
        taken.insert(point);
        diagram.numbered.push((point, colour, number));
    }
    diagram
}

fn mistake(it: &ReviewedMove, lesson: Option<&Lesson>) -> Markup {
    let ReviewedMove { number, colour, lost, lost_range: [least, most], .. } = *it;
    let (mut diagram, mut figures, mut values) = (diagram(it), String::new(), String::new());
    if let Some(lesson) = lesson {
        diagram.dead = lesson.analysis.dead;
        values = lesson.values().iter().map(|it| format!(" {it}")).collect();
        for action in [lesson.better(), it.played].into_iter().filter(|_| lesson.is_explained()) {
            let Some((entry, value)) = lesson.region(action) else { continue };
            if diagram.areas.iter().all(|area| area.1 != entry.region.points) {
                diagram.areas.push(("", entry.region.points));
                let title = format!("Around {} ({})", action_name(action), value.certainty.name());
                figures.extend(endgame::thermograph(value, &title));
            }
        }
    }
    let words = |action: Action| match action.point() {
        Some(point) => point.to_string(),
        None if action == Action::PASS => "a pass".into(),
        None => "the coupon".into(),
    };
    let (played, better) = (words(it.played), words(it.better[0]));
    let kind = it.kind.map_or(String::new(), |kind| format!(" ({})", kind.words()));
    let by = match least == most {
        true => format!("{lost:.1}"),
        false => format!("{least:.1} to {most:.1}"),
    };
    html! {
        section {
            h3 { (format!("Move {number}: {colour} lost {lost:.1} points{kind}")) }
            p { (format!("{colour} chose {played}, and {better} is better by {by}.{values}")) }
            .row.lesson {
                (PreEscaped(diagram.svg(&format!("The board at move {number}")) + &figures))
            }
        }
    }
}
