//! What all pages share. They need no other file and run no script.

use maud::{DOCTYPE, Markup, PreEscaped, Render, html};

/// The style of the pages about positions and games.
pub(super) const STYLE: &str = include_str!("page.css");

/// A whole page with its title as the heading.
pub fn document(title: &str, style: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(style)) }
            }
            body { h1 { (title) } (body) }
        }
    };
    page.into_string() + "\n"
}

pub fn table<Row: IntoIterator<Item: Render>>(
    class: &str,
    head: impl IntoIterator<Item: Render>,
    rows: impl IntoIterator<Item = Row>,
) -> Markup {
    html! {
        table class=(class) {
            tr { @for cell in head { th { (cell) } } }
            @for row in rows { tr { @for cell in row { td { (cell) } } } }
        }
    }
}

pub(super) fn figure(svg: String, caption: &str) -> Markup {
    html! { figure { (PreEscaped(svg)) figcaption { (caption) } } }
}

/// Text on the tint of the area at an index.
pub(super) fn tag(index: usize, text: &str) -> Markup {
    html! { span.tag style={ "background:" (super::board::tint(index)) } { (text) } }
}
