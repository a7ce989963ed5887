//! An endgame analysis as one page, which needs no other file and runs no script.

use super::board::{Diagram, tint};
use super::explanation::Explanation;
use super::{endgame, escape, regions};
use crate::board::Points;
use crate::endgame::Analysis;

const LEGEND: &str = "A region's label stands on the point to play, and shows what a move there \
    gains: plain if exact, with † if assumed, and with ≈ if estimated. Faint stones are taken to be dead.";

/// A whole page around `body`, which is HTML.
pub fn frame(title: &str, body: &str) -> String {
    super::document(title, include_str!("page.css"), body)
}

pub fn endgame(analysis: &Analysis, title: &str) -> String {
    let findings = endgame::findings(analysis).into_iter();
    let findings =
        findings.map(|(name, text)| format!("<dt>{name}</dt><dd>{}</dd>\n", escape(&text)));
    let notes = endgame::notes(analysis)
        .into_iter()
        .chain(endgame::source(analysis))
        .map(|note| format!("<p>{}</p>\n", escape(&note)));
    let mut board = regions::board(analysis, Points::EMPTY);
    board.window = endgame::window(analysis);
    let body = format!(
        "<p>{}</p>\n<div class=\"row\">\n{}<dl>\n{}</dl>\n</div>\n\
         <p class=\"aside\">{LEGEND}</p>\n<h2>Regions</h2>\n{}{}{}{}",
        escape(&endgame::heading(analysis)),
        board.svg("The position and its regions"),
        findings.collect::<String>(),
        table(analysis),
        notes.collect::<String>(),
        explanations(analysis),
        line(analysis),
    );
    frame(title, &body)
}

fn table(analysis: &Analysis) -> String {
    let rows = endgame::table(analysis);
    let cells = |cells: &[String], tag: &str| -> String {
        cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", escape(cell))).collect()
    };
    let unsolved = analysis.entries.len() + 1 - rows.len();
    let body = rows[1..].iter().zip(unsolved..).map(|(row, index)| {
        let tag = format!(
            "<span class=\"tag\" style=\"background:{}\">{}</span>",
            tint(index),
            escape(&row[0])
        );
        format!("<tr><td>{tag}</td>{}</tr>\n", cells(&row[1..], "td"))
    });
    format!(
        "<div class=\"scroll\"><table>\n<tr>{}</tr>\n{}</table></div>\n<p class=\"aside\">The count \
         is what a region is worth as it stands. The miai value, or temperature, is what one move \
         there gains. The swing is the traditional value.</p>\n",
        cells(&rows[0], "th"),
        body.collect::<String>()
    )
}

/// Each hot region in words, with its finished diagrams and its thermograph.
fn explanations(analysis: &Analysis) -> String {
    let sections = analysis.entries.iter().filter_map(|entry| {
        let value = entry.value.as_ref().ok().filter(|value| value.kind() != "settled")?;
        let figure = endgame::thermograph(value, &format!("Region {}", entry.letter)).unwrap_or_default();
        let Some(it) = Explanation::of(analysis, entry) else { return Some(figure) };
        let diagrams = it.diagrams.each_ref().map(|(diagram, caption)| {
            format!("<figure>\n{}<figcaption>{}</figcaption>\n</figure>\n", diagram.svg(caption), escape(caption))
        });
        Some(format!(
            "<section>\n<h3>Region {}: {}</h3>\n<p>{}</p>\n<div class=\"row\">\n{}{figure}</div>\n</section>\n",
            it.letter,
            escape(&it.headline),
            escape(&it.reasons),
            diagrams.concat()
        ))
    });
    let sections: String = sections.collect();
    if sections.is_empty() {
        return sections;
    }
    format!(
        "<h2>Why</h2>\n<p class=\"aside\">In a thermograph, each wall is a region's result if that colour \
         starts and every move costs what the height shows. They meet at the miai value, above the \
         count. An upright wall is sente.</p>\n{sections}"
    )
}

/// The stones of the best line, numbered as in a game record.
fn line(analysis: &Analysis) -> String {
    let mut diagram = Diagram {
        dead: analysis.dead,
        window: endgame::window(analysis),
        ..Diagram::new(&analysis.layout.position)
    };
    let steps = analysis.play.iter().flat_map(|play| &play.line);
    let others = diagram.number(steps.filter_map(|step| Some((step.action.point()?, step.colour))));
    if diagram.numbered.is_empty() {
        return String::new();
    }
    format!(
        "<h2>The best line</h2>\n<figure>\n{}<figcaption>The stones in order; coupons and passes \
         have no number.{}</figcaption>\n</figure>\n",
        diagram.svg("The best line"),
        others
    )
}
