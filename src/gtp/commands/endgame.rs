//! Coupons, and endgame values as JSON and on GoGui's board.

use super::moves;
use crate::board::Points;
use crate::draw::board::tint;
use crate::draw::endgame::{findings, text};
use crate::endgame::{Analysis, Hints};
use crate::game::Game;
use crate::gtp::words::{self, Usage};
use crate::gtp::{Reply, Session};
use crate::text::excerpt;

pub fn coupons(session: &mut Session, words: &[&str]) -> Reply {
    words.first().ok_or(Usage)?;
    session.engine.restack(words.join(" ").parse()?)?;
    Ok(String::new())
}

pub fn endgame(session: &mut Session, words: &[&str]) -> Reply {
    let (hinted, view): (Vec<&str>, Vec<&str>) = words.iter().partition(|word| word.contains('='));
    let show: fn(&Analysis) -> String = match view[..] {
        [] => |analysis| analysis.json().to_string(),
        ["walls"] => walls,
        ["values"] => values,
        ["counts"] => counts,
        ["line"] => line,
        // An empty line would end the reply.
        ["report"] => |analysis| format!("\n{}", text(analysis).replace("\n\n", "\n \n")),
        _ => return Err(Usage.into()),
    };
    let engine = &session.engine;
    let (game, mut hints) = (engine.variant().as_coupon_go(engine.game())?, Hints::default());
    for (name, points) in hinted.iter().filter_map(|word| word.split_once('=')) {
        let added = hints.add(name, points, game.go().position());
        added.map_err(|cause| format!("{}: {cause}", excerpt(name)))?;
    }
    let stop = moves::limits(session, session.engine.seat_to_move()).stop;
    Ok(show(&session.engine.endgame(&hints, None, stop)?))
}

/// The regions, with squares on the stones that are assumed to live and crosses on the dead.
fn walls(analysis: &Analysis) -> String {
    let marks = [("SQUARE", analysis.layout.assumed), ("MARK", analysis.dead)].into_iter();
    let marks = marks.filter(|mark| !mark.1.is_empty());
    let marks = marks.map(|(shape, points)| format!("{shape} {}\n", words::list(points)));
    let legend = "TEXT Squares are assumed to live, and crosses to be dead.";
    format!("{}{}{legend}", tints(analysis), marks.collect::<String>())
}

/// Each region's temperature, on the mover's best move there.
fn values(analysis: &Analysis) -> String {
    let mover = analysis.game.go().to_move();
    let labels = analysis.entries.iter().filter_map(|entry| {
        let value = entry.value.as_ref().ok()?;
        let (point, temperature) = (value.best[mover].first()?, value.thermograph.temperature());
        Some(format!(" {point} {}", value.certainty.show(temperature)))
    });
    let best = analysis.play.iter().flat_map(|play| &play.best).filter_map(|action| action.point());
    let best: Points = best.collect();
    let circles =
        if best.is_empty() { String::new() } else { format!("CIRCLE {}\n", words::list(best)) };
    format!("{}LABEL{}\n{circles}{}", tints(analysis), labels.collect::<String>(), status(analysis))
}

fn counts(analysis: &Analysis) -> String {
    let labels = analysis.entries.iter().filter_map(|entry| {
        let (value, points) = (entry.value.as_ref().ok()?, entry.region.points);
        let point = (points & analysis.layout.position.empty()).first()?;
        Some(format!(" {point} {}", value.certainty.show(value.thermograph.mean())))
    });
    format!("{}LABEL{}\n{}", tints(analysis), labels.collect::<String>(), status(analysis))
}

fn line(analysis: &Analysis) -> String {
    let steps = analysis.play.iter().flat_map(|play| &play.line);
    let stones = steps.filter(|step| step.action.point().is_some());
    let stones = stones.map(|step| {
        format!(" {} {}", step.colour.letter(), analysis.game.action_name(step.action))
    });
    format!("VAR{}\n{}", stones.collect::<String>(), status(analysis))
}

fn tints(analysis: &Analysis) -> String {
    let solved = analysis.entries.iter().enumerate().filter(|(_, entry)| entry.value.is_ok());
    solved
        .map(|(index, entry)| {
            format!("COLOR {} {}\n", tint(index), words::list(entry.region.points))
        })
        .collect()
}

fn status(analysis: &Analysis) -> String {
    let main = findings(analysis)
        .into_iter()
        .filter(|finding| ["Ambient", "Result", "Best"].contains(&finding.0));
    format!(
        "TEXT {}",
        main.map(|(name, text)| format!("{name}: {text}.")).collect::<Vec<_>>().join(" ")
    )
}
