//! An endgame analysis as one page, which needs no other file and runs no script.

use maud::{Markup, PreEscaped, html};

use super::board::Diagram;
use super::explanation::Explanation;
use super::html::{self, STYLE, document, figure, tag};
use super::{endgame, regions};
use crate::board::Points;
use crate::endgame::Analysis;

const LEGEND: &str = "A region's label stands on the point to play, and shows what a move there \
    gains: plain if exact, with † if assumed, and with ≈ if estimated. Faint stones are taken to be dead.";

pub fn endgame(analysis: &Analysis, title: &str) -> String {
    let mut board = regions::board(analysis, Points::EMPTY);
    board.window = endgame::window(analysis);
    let body = html! {
        p { (endgame::heading(analysis)) }
        .row {
            (PreEscaped(board.svg("The position and its regions")))
            dl { @for (name, text) in endgame::findings(analysis) { dt { (name) } dd { (text) } } }
        }
        p.aside { (LEGEND) }
        h2 { "Regions" }
        (table(analysis))
        @for note in endgame::notes(analysis).into_iter().chain(endgame::source(analysis)) {
            p { (note) }
        }
        (explanations(analysis))
        (line(analysis))
    };
    document(title, STYLE, body)
}

fn table(analysis: &Analysis) -> Markup {
    let rows = endgame::table(analysis);
    let unsolved = analysis.entries.len() + 1 - rows.len();
    let body = rows[1..].iter().zip(unsolved..).map(|(row, index)| {
        [tag(index, &row[0])].into_iter().chain(row[1..].iter().map(|cell| html! { (cell) }))
    });
    html! {
        .scroll { (html::table("regions", &rows[0], body)) }
        p.aside {
            "The count is what a region is worth as it stands. The miai value, or temperature, is \
             what one move there gains. The swing is the traditional value."
        }
    }
}

/// Each hot region in words, with its finished diagrams and its thermograph.
fn explanations(analysis: &Analysis) -> Markup {
    let sections = analysis.entries.iter().filter_map(|entry| {
        let value = entry.value.as_ref().ok().filter(|value| value.kind() != "settled")?;
        let graph = endgame::thermograph(value, &format!("Region {}", entry.letter));
        let Some(it) = Explanation::of(analysis, entry) else { return graph.map(PreEscaped) };
        Some(html! {
            section {
                h3 { "Region " (it.letter) ": " (it.headline) }
                p { (it.reasons) }
                .row {
                    @for (diagram, caption) in &it.diagrams { (figure(diagram.svg(caption), caption)) }
                    (PreEscaped(graph.unwrap_or_default()))
                }
            }
        })
    });
    let sections: Vec<Markup> = sections.collect();
    html! {
        @if !sections.is_empty() {
            h2 { "Why" }
            p.aside {
                "In a thermograph, each wall is a region's result if that colour starts and every \
                 move costs what the height shows. They meet at the miai value, above the count. An \
                 upright wall is sente."
            }
            @for section in sections { (section) }
        }
    }
}

/// The stones of the best line, numbered as in a game record.
fn line(analysis: &Analysis) -> Markup {
    let mut diagram = Diagram {
        dead: analysis.dead,
        window: endgame::window(analysis),
        ..Diagram::new(&analysis.layout.position)
    };
    let steps = analysis.play.iter().flat_map(|play| &play.line);
    let others = diagram.number(steps.filter_map(|step| Some((step.action.point()?, step.colour))));
    let caption = format!("The stones in order; coupons and passes have no number.{others}");
    html! {
        @if !diagram.numbered.is_empty() {
            h2 { "The best line" }
            (figure(diagram.svg("The best line"), &caption))
        }
    }
}
