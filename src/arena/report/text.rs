//! The table for a terminal, and the wording that it shares with the HTML report.

use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use crate::arena::stats::Hypothesis;
use crate::arena::summary::{Estimate, Pairing, Summary};
use crate::arena::{Decide, Shard};

/// With more pairings than this, the terminal shows only the standings.
const MOST_PAIRINGS: usize = 10;

/// The standings, the pairings and the notes.
pub fn table(summary: &Summary) -> String {
    let rows = standings(summary);
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max();
    let widths: Vec<usize> = (0..rows[0].len()).filter_map(width).collect();
    let mut lines = vec![format!("{}: {}", summary.title, progress(summary))];
    for row in &rows {
        let figures = row.iter().zip(&widths).skip(1).map(|(cell, w)| format!("  {cell:>w$}"));
        let gap = " ".repeat(widths[0] - row[0].width());
        lines.push(format!("{}{gap}{}", row[0], figures.collect::<String>()));
    }
    if summary.pairings.len() <= MOST_PAIRINGS {
        for pairing in summary.pairings.iter().filter(|it| it.wins + it.draws + it.losses > 0) {
            let [first, second] = &pairing.engines;
            let [result, detail] = pairing_facts(pairing, summary.decide);
            lines.extend([format!("{first} against {second}: {result}"), format!("  {detail}")]);
        }
    }
    lines.extend(notes(summary));
    lines.join("\n")
}

pub fn progress(summary: &Summary) -> String {
    if summary.complete && summary.games < summary.scheduled {
        return format!("{} games, stopped by the SPRT", summary.games);
    }
    let shard = match summary.shard {
        Shard::WHOLE => String::new(),
        shard => format!(" in shard {shard}"),
    };
    format!("{} of {} games{shard}", summary.games, summary.scheduled)
}

/// A row of headings, then one for each entrant.
pub fn standings(summary: &Summary) -> Vec<Vec<String>> {
    let is_rated = summary.is_rated();
    let unit = if summary.decide == Decide::Points { "Pairs" } else { "Games" };
    let mut head = vec!["Engine", unit, "Won", "Drawn", "Lost", "Forfeits", "s/move", "Score"];
    head.extend(is_rated.then_some("Rating"));
    let mut rows = vec![head.into_iter().map(String::from).collect()];
    for it in summary.ranking() {
        let mut row = vec![it.name.clone()];
        let [won, drawn, lost] = it.pairs.unwrap_or([it.wins, it.draws, it.losses]);
        row.extend([won + drawn + lost, won, drawn, lost, it.forfeits].map(|n| n.to_string()));
        row.push(it.seconds_per_move.map_or("-".into(), |seconds| format!("{seconds:.3}")));
        row.push(it.score.map_or("-".into(), |score| match summary.pairings.len() {
            0 => percent(score),
            _ => format!("{:.1}%", 100.0 * score.value),
        }));
        let rating = |it: Estimate| match summary.anchor {
            Some(_) => format!("{:.0} ± {:.0}", it.value, it.high - it.value),
            None => format!("{} ± {:.0}", signed(it.value, 0), it.high - it.value),
        };
        row.extend(is_rated.then(|| it.rating.map_or("-".into(), rating)));
        rows.push(row);
    }
    rows
}

/// A pairing's result, and its details.
fn pairing_facts(pairing: &Pairing, decide: Decide) -> [String; 2] {
    let [lost, _, drawn, _, won] = pairing.pentanomial;
    let games = format!("+{} ={} -{}", pairing.wins, pairing.draws, pairing.losses);
    let (mut result, mut detail) = match decide {
        Decide::Games => (vec![games], vec![format!("pairs {:?}", pairing.pentanomial)]),
        Decide::Points => (
            vec![format!("+{won} ={drawn} -{lost} in pairs by summed points")],
            vec![format!("games {games}")],
        ),
    };
    result.extend(pairing.score.map(percent));
    result.extend(pairing.elo.map(|elo| format!("Elo {}", interval(elo, 0))));
    detail.extend(pairing.los.map(|los| format!("LOS {:.1}%", 100.0 * los)));
    detail.extend(pairing.margin.map(|margin| {
        format!("margin {} over {} counted", interval(margin, 1), pairing.counted_games)
    }));
    [result.join(", "), detail.join(", ")]
}

pub fn notes(summary: &Summary) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(test) = &summary.sprt {
        let (elo0, elo1, [lower, upper]) = (test.sprt.elo0, test.sprt.elo1, test.bounds);
        let verdict = match test.verdict {
            Some(Hypothesis::H1) => "H1 accepted (passed)",
            Some(Hypothesis::H0) => "H0 accepted (failed)",
            None => "no verdict yet",
        };
        notes.push(format!(
            "SPRT [{elo0}, {elo1}]: LLR {:.2} ({lower:.2}, {upper:.2}) after {} pairs: {verdict}",
            test.llr, test.pairs
        ));
    }
    if summary.games == 0 {
        return notes;
    }
    let endings = summary.endings.iter().map(|(how, count)| format!("{} {count}", how.name()));
    let sides = summary.sides.iter().map(|side| format!("{} {}", side.name, side.wins));
    let [endings, sides] = [endings.collect::<Vec<_>>(), sides.collect()].map(|it| it.join(", "));
    notes.push(format!("Endings: {endings}. Wins by side: {sides}. Intervals are 95%."));
    if summary.sides.len() > 2 {
        notes.push(format!("A fair share is {:.1}%.", 100.0 / summary.sides.len() as f64));
    }
    if summary.fixed_sides {
        notes.push("Sides are fixed, so every figure includes a side's advantage.".into());
    }
    if let Some(anchor) = &summary.anchor {
        notes.push(format!("Ratings are measured from {}, fixed at {}.", anchor.name, anchor.elo));
    }
    if summary.ratings_padded && summary.is_rated() {
        notes.push("A clean sweep has no finite rating: each pairing was given one draw.".into());
    }
    if summary.duplicates > 0 {
        let count = summary.duplicates;
        notes.push(format!("Duplicate games: {count}. They make the intervals too narrow."));
    }
    notes
}

pub fn percent(Estimate { value, low, high }: Estimate) -> String {
    format!("{:.1}% [{:.1}, {:.1}]", 100.0 * value, 100.0 * low, 100.0 * high)
}

pub fn interval(Estimate { value, low, high }: Estimate, digits: usize) -> String {
    let [value, low, high] = [value, low, high].map(|number| signed(number, digits));
    format!("{value} [{low}, {high}]")
}

pub fn signed(number: f64, digits: usize) -> String {
    let text = format!("{number:+.digits$}");
    if text.parse() == Ok(0.0) { text[1..].to_owned() } else { text }
}

/// A time to the nearest second, as `1:02:03` or `2:03`.
pub fn duration(time: Duration) -> String {
    match time.as_secs_f64().round() as u64 {
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}
