//! `report.html`: one page with no script, that fetches nothing.

use maud::{Markup, PreEscaped, Render, html};

use super::{plot, text};
use crate::arena::Decide;
use crate::arena::folder::game_file;
use crate::arena::manifest::Manifest;
use crate::arena::outcome::Outcome;
use crate::arena::schedule::Fixture;
use crate::arena::summary::{Entrant, Estimate, Summary};
use crate::draw::html::{self, document};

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
    let standings = text::standings(summary);
    let body = html! {
        p.faint { (summary.title) ": " (text::progress(summary)) }
        h2 { "Standings" }
        (table("standings", &standings[0], &standings[1..]))
        @for note in text::notes(summary) { p { (note) } }
        (picture(summary, curve))
        @if !summary.pairings.is_empty() { (cross_table(summary)) (pairings(summary)) }
        (game_list(summary, manifest, games))
        (settings(manifest))
    };
    document(&heading, include_str!("report.css"), body)
}

fn picture(summary: &Summary, curve: &[(u64, Estimate)]) -> Markup {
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
    html! { h2 { (heading) } (PreEscaped(svg)) }
}

fn cross_table(summary: &Summary) -> Markup {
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
        let counts = format!("+{won} ={drawn} -{lost}");
        Some(html! { td class=(class) { (counts) br; small { (format!("{percent:.1}%")) } } })
    };
    let unit = if summary.decide == Decide::Games { "Games" } else { "Pairs" };
    html! {
        h2 { "Cross-table" }
        p.faint { (unit) " won, drawn and lost by the engine on the left." }
        .scroll { table.cross {
            tr { th {} @for it in &ranking { th { (it.name) } } }
            @for row in &ranking {
                tr {
                    th { (row.name) }
                    @for it in &ranking { (cell(&row.name, &it.name).unwrap_or(html! { td {} })) }
                }
            }
        } }
    }
}

fn pairings(summary: &Summary) -> Markup {
    let rows = summary.pairings.iter().map(|it| {
        let cells = [
            Some(it.engines.join(" against ")),
            it.score.map(text::percent),
            it.elo.map(|elo| text::interval(elo, 0)),
            it.los.map(|los| format!("{:.1}%", 100.0 * los)),
            Some(format!("{:?}", it.pentanomial)),
            it.margin.map(|margin| text::interval(margin, 1)),
        ];
        cells.map(Option::unwrap_or_default)
    });
    html! {
        h2 { "Pairings" }
        p.faint {
            "For the first engine. LOS is the likelihood of superiority. Pairs run from two losses \
             to two wins. The margin is in points a game, over the games that were counted."
        }
        (table("figures", ["Pairing", "Score", "Elo", "LOS", "Pairs", "Margin"], rows))
    }
}

fn game_list(summary: &Summary, manifest: &Manifest, games: &[Listed]) -> Markup {
    let sides = manifest.sides.iter().map(String::as_str);
    let head = ["Game"].into_iter().chain(sides).chain(["Result", "Moves", "Reason"]);
    let rows = games.iter().map(|(fixture, game, twin)| {
        let link = html! { a href=(game_file(game.number)) { (game.number) } };
        let names = fixture.lineup.iter().map(|&entrant| manifest.names[entrant].render());
        let twin = twin.map_or(String::new(), |number| format!(" (duplicate of game {number})"));
        let reason = game.reason.clone() + &twin;
        let facts = [game.result(&manifest.sides), game.moves().to_string(), reason];
        [link].into_iter().chain(names).chain(facts.map(|fact| fact.render()))
    });
    let which = match games.len() {
        count if count as u64 == summary.games => "Games".to_owned(),
        count => format!("The first {count} games (games.csv has all)"),
    };
    html! { details { summary { (which) } (table("words", head, rows)) } }
}

/// The settings, less the engines' environments: a report is passed around, and those may hold keys.
fn settings(manifest: &Manifest) -> Markup {
    fn tidy(value: &mut serde_json::Value) {
        if let Some(fields) = value.as_object_mut() {
            fields.retain(|name, field| name != "env" && !field.is_null());
            fields.values_mut().for_each(tidy);
        }
        value.as_array_mut().into_iter().flatten().for_each(tidy);
    }
    let mut settings = serde_json::json!(manifest.settings);
    tidy(&mut settings);
    html! { details { summary { "Settings" } pre { (format!("{settings:#}")) } } }
}

fn table<Row: IntoIterator<Item: Render>>(
    class: &str,
    head: impl IntoIterator<Item: Render>,
    rows: impl IntoIterator<Item = Row>,
) -> Markup {
    html! { .scroll { (html::table(class, head, rows)) } }
}
