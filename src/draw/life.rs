//! A report on life and death, as text and as a page.

use maud::{Markup, html};

use super::board::Diagram;
use super::html::{self, STYLE, document, tag};
use crate::board::{Colour, Point, Points};
use crate::life::{Certainty, Outcome, Reading, Report, Status, is_sparse};

/// Who is to move, and what to play.
pub fn heading(report: &Report) -> String {
    let advice = match (report.groups.first(), report.best()) {
        (None, _) => "Every group is plainly alive".into(),
        (Some(_), []) if report.groups.iter().any(|it| it.certainty == Certainty::Estimated) => {
            "No move was found that changes a group's fate".into()
        }
        (Some(_), []) => "No move changes a group's fate".into(),
        (Some(reading), best) => {
            let outcome = reading.outcome(report.to_move);
            let (name, result) = (name(reading), result(outcome));
            format!("Best: {}. {name} is then {result} ({})", list(best, " or "), outcome.certainty)
        }
    };
    format!("{} to play. {advice}.", report.to_move)
}

pub fn text(report: &Report) -> String {
    let mut paragraphs = vec![board(report).text(), heading(report)];
    for reading in &report.groups {
        let mut lines = vec![title(reading)];
        for first in firsts(report, reading) {
            let outcome = reading.outcome(first);
            lines.push(format!("  {}", verdict(outcome, first)));
            if !outcome.line.is_empty() {
                lines.push(format!("    {}: {}", line_name(outcome), moves(&outcome.line, first)));
            }
            for wrong in &outcome.refutations {
                let (point, status) = (wrong.point, wrong.status.name());
                lines.push(format!("    Not {point} ({status}): {}", moves(&wrong.line, first)));
            }
        }
        lines.extend(caveats(report, reading).into_iter().map(|caveat| format!("  {caveat}")));
        paragraphs.push(lines.join("\n"));
    }
    paragraphs.join("\n\n")
}

pub fn page(report: &Report, page_title: &str) -> String {
    let mut overview = board(report);
    overview.areas = report.groups.iter().map(|reading| ("", reading.group.stones)).collect();
    let legend = "Each group that was read has a tint, dead stones are faint, and the best moves \
                  are ringed.";
    let body = html! {
        p { (heading(report)) }
        (html::figure(overview.svg("The position and its groups"), legend))
        @for (index, reading) in report.groups.iter().enumerate() {
            h2 { (tag(index, "\u{a0}")) " " (title(reading)) }
            @for first in firsts(report, reading) {
                @let outcome = reading.outcome(first);
                h3 { (verdict(outcome, first)) }
                .row.lines {
                    (figure(report, reading, line_name(outcome), &outcome.line, first))
                    @for wrong in &outcome.refutations {
                        @let name = format!("Not {}: {}", wrong.point, wrong.status.name());
                        (figure(report, reading, &name, &wrong.line, first))
                    }
                }
            }
            @for caveat in caveats(report, reading) { p.aside { (caveat) } }
        }
    };
    document(page_title, STYLE, body)
}

/// `alive` or `dead` whoever starts, and otherwise both results, the attacker's first.
pub fn summary(reading: &Reading) -> String {
    match (reading.attacker_first.status, reading.defender_first.status) {
        (one, other) if one == other => one.name().into(),
        (one, other) => format!("{} or {}", one.name(), other.name()),
    }
}

fn board(report: &Report) -> Diagram<'_> {
    let is_dead = |it: &&Reading| it.defender_first.status == Status::Dead;
    let dead = report.groups.iter().filter(is_dead).map(|reading| reading.group.stones);
    Diagram {
        ringed: report.best().iter().copied().collect(),
        dead: dead.fold(Points::EMPTY, |all, stones| all | stones),
        window: is_sparse(&report.position)
            .then(|| window(report, report.position.occupied()))
            .flatten(),
        ..Diagram::new(&report.position)
    }
}

fn figure(
    report: &Report,
    reading: &Reading,
    name: &str,
    line: &[Option<Point>],
    first: Colour,
) -> Markup {
    if line.is_empty() {
        return Markup::default();
    }
    let shown = reading.group.stones | reading.region | line.iter().flatten().copied().collect();
    let mut diagram = Diagram { window: window(report, shown), ..Diagram::new(&report.position) };
    let mut others = diagram.number(turns(line, first).filter_map(|it| Some((it.0?, it.1))));
    if let Some((_, colour)) = turns(line, first).find(|turn| turn.0.is_none()) {
        others += &format!(" {colour}'s moves elsewhere have no number.");
    }
    html::figure(diagram.svg(name), &format!("{name}.{others}"))
}

/// The corner of the board that holds some points with a margin. A corner shows the coordinates.
fn window(report: &Report, points: Points) -> Option<(Point, Point)> {
    let size = report.position.size();
    let span = |of: fn(Point) -> usize, side: usize| {
        let (low, high) = (points.iter().map(of).min()?, points.iter().map(of).max()?);
        let is_low = low + high < side;
        Some(if is_low { (0, (high + 2).min(side - 1)) } else { (low.saturating_sub(2), side - 1) })
    };
    let (columns, rows) = (span(Point::column, size.width())?, span(Point::row, size.height())?);
    Some((Point::new(columns.0, rows.0), Point::new(columns.1, rows.1)))
}

/// The player to move, and the other unless that would add nothing.
fn firsts(report: &Report, reading: &Reading) -> Vec<Colour> {
    let mut firsts = vec![report.to_move, !report.to_move];
    if reading.attacker_first.status == reading.defender_first.status {
        // Only the group that matters most is shown to fail.
        let is_first = report.groups.first() == Some(reading);
        firsts.retain(|&first| {
            let outcome = reading.outcome(first);
            !outcome.best.is_empty() || is_first && !outcome.line.is_empty()
        });
    }
    firsts
}

fn name(reading: &Reading) -> String {
    let stone = reading.group.backbone().first().expect("a group has a stone");
    format!("{}'s group at {stone}", reading.group.colour)
}

fn title(reading: &Reading) -> String {
    let count = reading.group.stones.len();
    let stones = if count == 1 { "1 stone".into() } else { format!("{count} stones") };
    format!("{} ({stones}): {}, {}", name(reading), summary(reading), reading.certainty)
}

fn result(outcome: &Outcome) -> String {
    match (outcome.status, outcome.ko_favours) {
        (_, Some(colour)) => format!("in a ko, for which {} needs the first threat", !colour),
        (Status::Ko, None) => "in a ko".into(),
        (Status::Seki, _) => "in seki".into(),
        (status, _) => status.name().into(),
    }
}

fn verdict(outcome: &Outcome, first: Colour) -> String {
    let best = if outcome.best.is_empty() {
        String::new()
    } else {
        format!(" Best: {}.", list(&outcome.best, " or "))
    };
    format!("{first} first: {}.{best}", result(outcome))
}

fn line_name(outcome: &Outcome) -> &'static str {
    if outcome.best.is_empty() { "A try" } else { "Main line" }
}

/// What was assumed, and what was not proved.
fn caveats(report: &Report, reading: &Reading) -> Vec<String> {
    let mut caveats = Vec::new();
    let firsts = [report.to_move, !report.to_move];
    let is_estimated = |first: Colour| reading.outcome(first).certainty == Certainty::Estimated;
    let walls: Vec<Point> =
        (reading.walls.components()).filter_map(|chain| chain.first()).collect();
    if !walls.is_empty() && !firsts.into_iter().all(is_estimated) {
        let (chains, live) = if walls.len() == 1 { ("chain", "lives") } else { ("chains", "live") };
        caveats.push(format!("Assumed: the {chains} at {} {live}.", list(&walls, " and ")));
    }
    for first in firsts.into_iter().filter(|_| !reading.is_open) {
        let unread = &reading.outcome(first).unread;
        if is_estimated(first) {
            caveats.push(format!("Not proved in the time: the result with {first} first."));
        } else if !unread.is_empty() {
            caveats.push(format!("Not read in the time: {first} at {}.", list(unread, " and ")));
        }
    }
    if reading.is_open {
        caveats.push("Not proved: the group is too open.".into());
    }
    caveats
}

/// The moves of a line with who makes each.
pub fn turns(
    line: &[Option<Point>],
    first: Colour,
) -> impl Iterator<Item = (Option<Point>, Colour)> {
    line.iter().copied().zip([first, !first].into_iter().cycle())
}

fn moves(line: &[Option<Point>], first: Colour) -> String {
    let name = |point: Option<Point>| point.map_or("elsewhere".into(), |point| point.to_string());
    let moves =
        turns(line, first).map(|(point, colour)| format!("{} {}", colour.letter(), name(point)));
    moves.collect::<Vec<_>>().join(", ")
}

/// As `A1, B2 or C3`.
fn list(points: &[Point], last_link: &str) -> String {
    let mut names: Vec<String> = points.iter().map(Point::to_string).collect();
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{}{last_link}{last}", names.join(", ")) }
}
