//! Life and death: GNU Go's questions with its answers, and Yose's own as JSON and for GoGui.

use super::moves;
use crate::board::{Colour, Point, Points};
use crate::draw::life::{heading, summary, text, turns};
use crate::engine::record::stones;
use crate::gtp::words::{self, Usage, exactly};
use crate::gtp::{Fault, Reply, Session};
use crate::life::{Outcome, Reading, Report, Status};

pub fn owl_attack(session: &mut Session, words: &[&str]) -> Reply {
    let [vertex] = exactly(words)?;
    let reading = read(session, vertex, |owner| !owner)?;
    Ok(with_move(code(&reading, !reading.group.colour), &reading.attacker_first))
}

pub fn owl_defend(session: &mut Session, words: &[&str]) -> Reply {
    let [vertex] = exactly(words)?;
    let reading = read(session, vertex, |owner| owner)?;
    Ok(with_move(code(&reading, reading.group.colour), &reading.defender_first))
}

/// With the owner of the first group to move: whether that lives, and whether the second dies.
pub fn analyze_semeai(session: &mut Session, words: &[&str]) -> Reply {
    let [own, other] = exactly(words)?;
    let (own, other) = (read(session, own, |owner| owner)?, read(session, other, |owner| !owner)?);
    let mover = own.group.colour;
    if other.group.colour == mover {
        return Err("the groups must be of different colours".into());
    }
    let (saves, kills) = (&own.defender_first.best, &other.attacker_first.best);
    let both = kills.iter().find(|point| saves.contains(point));
    let best = both.or(saves.first()).or(kills.first());
    Ok(format!("{} {} {}", code(&own, mover), code(&other, mover), name(best.copied())))
}

pub fn dragon_status(session: &mut Session, words: &[&str]) -> Reply {
    if !words.is_empty() {
        let [vertex] = exactly(words)?;
        return Ok(status(&read(session, vertex, |owner| !owner)?));
    }
    let report = report(session, None, None)?;
    let read = report.groups.iter().map(|reading| (reading.group.stones, status(reading)));
    let doubted = report.groups.iter().fold(Points::EMPTY, |all, it| all | it.group.stones);
    let plain = report.position.without(doubted).chains().map(|chain| (chain.1, "alive".into()));
    let size = report.position.size();
    let origin = |stones: Points| stones.iter().min_by_key(|&point| size.reading_order(point));
    let mut rows: Vec<_> = read.chain(plain).filter_map(|it| Some((origin(it.0)?, it.1))).collect();
    rows.sort_by_key(|row| size.reading_order(row.0));
    Ok(rows
        .iter()
        .map(|(point, status)| format!("{point}: {status}"))
        .collect::<Vec<_>>()
        .join("\n"))
}

pub fn life(session: &mut Session, words: &[&str]) -> Reply {
    let (show, vertex): (fn(&Report) -> String, _) = match words {
        ["status", rest @ ..] => (statuses, rest),
        ["line", rest @ ..] => (line, rest),
        // An empty line would end the reply.
        ["report", rest @ ..] => (|it| format!("\n{}", text(it).replace("\n\n", "\n \n")), rest),
        _ => (|report| report.json().to_string(), words),
    };
    let stone = match vertex {
        [] => None,
        [vertex] => Some(words::point(&session.engine, vertex)?),
        _ => return Err(Usage.into()),
    };
    Ok(show(&report(session, stone, None)?))
}

fn report(
    session: &mut Session,
    stone: Option<Point>,
    first: Option<Colour>,
) -> Result<Report, Fault> {
    let stop = moves::limits(session, session.engine.seat_to_move()).stop;
    Ok(session.engine.life(stone, first, stop)?)
}

/// The group at a vertex. `first` tells from its owner whose move is asked for.
fn read(
    session: &mut Session,
    vertex: &str,
    first: fn(Colour) -> Colour,
) -> Result<Reading, Fault> {
    let point = words::point(&session.engine, vertex)?;
    let owner = stones(session.engine.game(), None).at(point);
    let mut report = report(session, Some(point), owner.map(first))?;
    Ok(report.groups.swap_remove(0))
}

/// 1 if `first` succeeds, 2 if in a ko that the other needs the first threat for, 3 if in a worse
/// ko, and 0 if not at all. A seki is the defender's success.
fn code(reading: &Reading, first: Colour) -> u8 {
    let outcome = reading.outcome(first);
    match outcome.status {
        Status::Ko if outcome.ko_favours == Some(!first) => 3,
        Status::Ko => 2,
        status => u8::from((status == Status::Dead) != (first == reading.group.colour)),
    }
}

fn with_move(code: u8, outcome: &Outcome) -> String {
    if code == 0 { "0".into() } else { format!("{code} {}", name(outcome.best.first().copied())) }
}

fn name(point: Option<Point>) -> String {
    point.map_or("PASS".into(), |point| point.to_string())
}

fn status(reading: &Reading) -> String {
    let (attack, defence) = (&reading.attacker_first, &reading.defender_first);
    match (attack.status, defence.status) {
        (Status::Seki | Status::Alive, _) => "alive".into(),
        (_, Status::Dead) => "dead".into(),
        _ => {
            let [attack, defence] = [attack, defence].map(|it| name(it.best.first().copied()));
            format!("critical {attack} {defence}")
        }
    }
}

/// Each group in the colour of its fate, and circles on the mover's best moves.
fn statuses(report: &Report) -> String {
    let mut picture = String::new();
    for reading in &report.groups {
        let tint = match (reading.attacker_first.status, reading.defender_first.status) {
            (Status::Alive, _) => "#2f9e44",
            (Status::Seki, _) => "#1c7ed6",
            (_, Status::Dead) => "#e03131",
            _ => "#fab005",
        };
        picture += &format!("COLOR {tint} {}\n", words::list(reading.group.stones));
    }
    let best = report.groups.iter().flat_map(|reading| &reading.outcome(report.to_move).best);
    let best: Points = best.copied().collect();
    if !best.is_empty() {
        picture += &format!("CIRCLE {}\n", words::list(best));
    }
    format!(
        "{picture}TEXT {} Green lives, blue is seki, yellow unsettled, red dead.",
        heading(report)
    )
}

fn line(report: &Report) -> String {
    let Some(reading) = report.groups.first() else { return format!("TEXT {}", heading(report)) };
    let line = turns(&reading.outcome(report.to_move).line, report.to_move);
    let line = line.map(|(point, colour)| format!(" {} {}", colour.letter(), name(point)));
    let fate = format!("The group: {}, {}.", summary(reading), reading.certainty);
    format!("VAR{}\nTEXT {} {fate}", line.collect::<String>(), heading(report))
}
