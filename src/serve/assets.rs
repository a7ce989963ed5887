//! The files of the page, built into the binary. No request names a file on disk.

use super::http::Reply;

macro_rules! embedded {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../web/", $name)))),*]
    };
}

static FILES: &[(&str, &str)] = embedded![
    "index.html",
    "icon.svg",
    "style.css",
    "api.js",
    "board.js",
    "dom.js",
    "findings.js",
    "gallery.js",
    "graph.js",
    "hand.js",
    "job.js",
    "lessons.js",
    "life.js",
    "live.js",
    "main.js",
    "memory.js",
    "mistakes.js",
    "news.js",
    "notebook.js",
    "outcome.js",
    "panels.js",
    "play.js",
    "presses.js",
    "regions.js",
    "rulebook.js",
    "saving.js",
    "setup.js",
    "sources.js",
    "stronger.js",
    "study.js",
    "tools.js",
    "tree.js",
    "values.js",
    "words.js",
    "zh-games.js",
    "zh.js",
];

pub fn find(name: &str) -> Option<Reply> {
    let &(_, text) = FILES.iter().find(|file| file.0 == name)?;
    let kind = match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some(Reply::Content(kind, text.into()))
}
