//! `report.html`: one page with no script, that fetches nothing.

use super::{plot, text};
use crate::arena::Decide;
use crate::arena::folder::game_file;
use crate::arena::manifest::Manifest;
use crate::arena::outcome::Outcome;
use crate::arena::schedule::Fixture;
use crate::arena::summary::{Entrant, Estimate, Summary};
use crate::draw::{document, escape};

/// A game, and the earlier one that it repeats.
pub type Listed = (Fixture, Outcome, Option<u64>);

pub fn page(
    summary: &Summary,
    manifest: &Manifest,
    curve: &[(u64, Estimate)],
    games: &[Listed],
) -> String {
    let heading = match &summary.engines[..] {
        [first, second] => format!("{} against {}", first.name, second.name),
        all => format!("A tournament of {} engines", all.len()),
    };
    let rows = text::standings(summary);
    let rows = rows.iter().map(|row| row.iter().map(|cell| escape(cell)).collect());
    let mut body = format!(
        "<p class=\"faint\">{}: {}</p>\n<h2>Standings</h2>\n{}",
        escape(&summary.title),
        text::progress(summary),
        table("", rows.collect())
    );
    body.extend(text::notes(summary).iter().map(|note| format!("<p>{}</p>\n", escape(note))));
    body += &picture(summary, curve);
    if !summary.pairings.is_empty() {
        body += &cross_table(summary);
        body += &pairings(summary);
    }
    body += &game_list(summary, manifest, games);
    body += &settings(manifest);
    document(&heading, include_str!("report.css"), &body)
}

fn picture(summary: &Summary, curve: &[(u64, Estimate)]) -> String {
    let rows = |figure: fn(&Entrant) -> Option<Estimate>| -> Vec<(&str, Estimate)> {
        summary.ranking().into_iter().filter_map(|it| Some((&*it.name, figure(it)?))).collect()
    };
    let (heading, svg) = match &summary.pairings[..] {
        [] => {
            let shares = rows(|entrant| {
                let Estimate { value, low, high } = entrant.score?;
                Some(Estimate { value: 100.0 * value, low: 100.0 * low, high: 100.0 * high })
            });
            let fair = 100.0 / summary.sides.len() as f64;
            ("Score", plot::bars(&shares, fair, "Share of the points, %; the line is a fair share"))
        }
        [only] => {
            let caption = format!("The lead of {:.50}, with its 95% interval", only.engines[0]);
            ("Elo", plot::curve(curve, &caption))
        }
        _ => {
            let origin = summary.anchor.as_ref().map_or(0.0, |anchor| anchor.elo);
            ("Elo", plot::bars(&rows(|it| it.rating), origin, "Rating, with its 95% interval"))
        }
    };
    format!("<h2>{heading}</h2>\n{svg}\n")
}

fn cross_table(summary: &Summary) -> String {
    let ranking = summary.ranking();
    let cell = |row: &str, column: &str| {
        let mut pairings = summary.pairings.iter();
        let pairing =
            pairings.find(|it| it.engines == [row, column] || it.engines == [column, row])?;
        let (mut score, [lost, _, drawn, _, won]) = (pairing.score?.value, pairing.pentanomial);
        let mut counts = match summary.decide {
            Decide::Games => [pairing.wins, pairing.draws, pairing.losses],
            Decide::Points => [won, drawn, lost],
        };
        if pairing.engines[0] != row {
            counts.reverse();
            score = 1.0 - score;
        }
        let class =
            ["behind", "level", "ahead"][usize::from(score >= 0.5) + usize::from(score > 0.5)];
        let ([won, drawn, lost], percent) = (counts, 100.0 * score);
        Some(format!(
            "<td class=\"{class}\">+{won} ={drawn} -{lost}<br><small>{percent:.1}%</small></td>"
        ))
    };
    let mut rows = String::from("<tr><th></th>");
    rows.extend(ranking.iter().map(|it| format!("<th>{}</th>", escape(&it.name))));
    for row in &ranking {
        rows += &format!("</tr>\n<tr><th>{}</th>", escape(&row.name));
        rows.extend(
            ranking.iter().map(|it| cell(&row.name, &it.name).unwrap_or("<td></td>".into())),
        );
    }
    let unit = if summary.decide == Decide::Games { "Games" } else { "Pairs" };
    format!(
        "<h2>Cross-table</h2>\n<p class=\"faint\">{unit} won, drawn and lost by the engine on the \
         left.</p>\n<div class=\"scroll\"><table class=\"cross\">\n{rows}</tr>\n</table></div>\n"
    )
}

fn pairings(summary: &Summary) -> String {
    let head = ["Pairing", "Score", "Elo", "LOS", "Pairs", "Margin"];
    let mut rows = vec![head.map(String::from).into()];
    for it in &summary.pairings {
        let cells = [
            Some(escape(&it.engines.join(" against "))),
            it.score.map(text::percent),
            it.elo.map(|elo| text::interval(elo, 0)),
            it.los.map(|los| format!("{:.1}%", 100.0 * los)),
            Some(format!("{:?}", it.pentanomial)),
            it.margin.map(|margin| text::interval(margin, 1)),
        ];
        rows.push(cells.map(Option::unwrap_or_default).into());
    }
    format!(
        "<h2>Pairings</h2>\n<p class=\"faint\">For the first engine. LOS is the likelihood of \
         superiority. Pairs run from two losses to two wins. The margin is in points a game, over \
         the games that were counted.</p>\n{}",
        table("figures", rows)
    )
}

fn game_list(summary: &Summary, manifest: &Manifest, games: &[Listed]) -> String {
    let mut head = vec!["Game".to_owned()];
    head.extend(manifest.sides.iter().map(|side| escape(side)));
    head.extend(["Result", "Moves", "Reason"].map(String::from));
    let mut rows = vec![head];
    for (fixture, game, twin) in games {
        let mut row = vec![format!("<a href=\"{}\">{}</a>", game_file(game.number), game.number)];
        row.extend(fixture.lineup.iter().map(|&entrant| escape(&manifest.names[entrant])));
        let twin = twin.map_or(String::new(), |number| format!(" (duplicate of game {number})"));
        let result = escape(&game.result(&manifest.sides));
        row.extend([result, game.moves().to_string(), escape(&game.reason) + &twin]);
        rows.push(row);
    }
    let which = match games.len() {
        count if count as u64 == summary.games => "Games".to_owned(),
        count => format!("The first {count} games (games.csv has all)"),
    };
    format!("<details><summary>{which}</summary>\n{}</details>\n", table("words", rows))
}

/// The settings, less the engines' environments: a report is passed around, and those may hold keys.
fn settings(manifest: &Manifest) -> String {
    fn tidy(value: &mut serde_json::Value) {
        if let Some(fields) = value.as_object_mut() {
            fields.retain(|name, field| name != "env" && !field.is_null());
            fields.values_mut().for_each(tidy);
        }
        value.as_array_mut().into_iter().flatten().for_each(tidy);
    }
    let mut settings = serde_json::json!(manifest.settings);
    tidy(&mut settings);
    let text = format!("{settings:#}").lines().map(escape).collect::<Vec<_>>().join("\n");
    format!("<details><summary>Settings</summary>\n<pre>{text}</pre></details>\n")
}

/// A table of cells that are HTML already, with headings in the first row.
fn table(class: &str, rows: Vec<Vec<String>>) -> String {
    let mut html = format!("<div class=\"scroll\"><table class=\"{class}\">\n");
    for (index, row) in rows.iter().enumerate() {
        let tag = if index == 0 { "th" } else { "td" };
        let cells: String = row.iter().map(|cell| format!("<{tag}>{cell}</{tag}>")).collect();
        html += &format!("<tr>{cells}</tr>\n");
    }
    html + "</table></div>\n"
}
