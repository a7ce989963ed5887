//! What a review prints: each game's result on standard output, and progress on standard error.

use std::path::Path;

use serde_json::{Value as Json, json};

use super::Item;
use super::inputs::Reason;
use crate::board::Colour;
use crate::cli::progress::{LOG_PERIOD, Progress, say};
use crate::cli::{Failure, note, print};
use crate::review::Review;

/// How many files that are passed over for one reason are named. The JSON has all.
const MOST_NAMED: usize = 50;

pub struct Screen {
    as_json: bool,
    is_quiet: bool,
    /// Which file of how many, if there are several.
    file: String,
    /// Of the game in hand.
    display: Option<Progress>,
    reviewed: usize,
    failed: Vec<Json>,
    passed_over: Vec<Json>,
}

impl Screen {
    pub fn new(as_json: bool, is_quiet: bool) -> Self {
        Self {
            as_json,
            is_quiet,
            file: String::new(),
            display: None,
            reviewed: 0,
            failed: Vec::new(),
            passed_over: Vec::new(),
        }
    }

    pub fn start_file(&mut self, index: usize, count: usize) {
        self.file = if count > 1 { format!("[{}/{count}] ", index + 1) } else { String::new() };
    }

    pub fn progress(&mut self, label: &str, step: &str, done: usize, all: usize) {
        if self.is_quiet {
            return;
        }
        let text = || format!("{}{}: {step} {done} of {all}", self.file, plain(label));
        let start = || {
            let display = Progress::new(LOG_PERIOD);
            if !display.is_in_place() {
                say(&text());
            }
            display
        };
        self.display.get_or_insert_with(start).show(done as u64, all as u64, text);
    }

    fn clear(&mut self) {
        self.display = None;
    }

    pub fn note(&mut self, item: &Item, text: &str) {
        self.clear();
        note(item.label(), text);
    }

    pub fn pass_over(&mut self, mut files: Vec<(Reason, String)>) {
        self.clear();
        files.sort_by_key(|file| file.0);
        for alike in files.chunk_by(|a, b| a.0 == b.0) {
            let mut names: Vec<_> = alike.iter().take(MOST_NAMED).map(|it| it.1.clone()).collect();
            let more = alike.len() - names.len();
            names.extend((more > 0).then(|| format!("and {more} more")));
            note(format!("passed over ({})", alike[0].0.text()), names.join("; "));
        }
        self.passed_over
            .extend(files.iter().map(|(why, file)| json!({"file": file, "reason": why})));
    }

    pub fn fail(&mut self, item: &Item, cause: &str) {
        self.clear();
        say(&format!("error: {}: {}", plain(&item.label()), plain(cause)));
        let file = item.input.path.to_string_lossy();
        self.failed.push(
            json!({"file": file, "member": item.member, "game": item.number, "error": cause}),
        );
    }

    /// JSON goes out game by game, so that a long run holds only one.
    pub fn show(
        &mut self,
        item: &Item,
        review: &Json,
        page: Option<&Path>,
        was_done: bool,
    ) -> Result<(), Failure> {
        self.clear();
        self.reviewed += 1;
        if self.as_json {
            return print(format!(
                "{}{review}",
                if self.reviewed > 1 { ",".into() } else { head() }
            ));
        }
        let total = |colour: Colour| {
            let [lost, late] = ["lost", "lost_in_endgame"]
                .map(|name| review["totals"][colour.letter()][name].as_f64().unwrap_or(0.0));
            let mistakes = &review["totals"][colour.letter()]["mistakes"];
            let noun = if mistakes == 1 { "mistake" } else { "mistakes" };
            format!(
                "  {colour}: {mistakes} {noun}; clearly lost about {lost:.1} points, {late:.1} of \
                 them in the endgame\n"
            )
        };
        let (label, note) = (plain(&item.label()), if was_done { ", reviewed before" } else { "" });
        let page = page.map_or(String::new(), |page| plain(&page.to_string_lossy()));
        let totals = Colour::BOTH.map(total).concat();
        let [from, to, length] = ["from", "to", "length"].map(|name| &review[name]);
        let moves = match from == 1 && to == length {
            true => format!("{length} moves"),
            false => format!("moves {from} to {to} of {length}"),
        };
        print(format!("{label}: {moves}{note}\n{totals}  {page}"))
    }

    pub fn finish(&mut self) -> Result<(), Failure> {
        self.clear();
        let (failed, all) = (self.failed.len(), self.failed.len() + self.reviewed);
        if self.as_json {
            let head = if self.reviewed > 0 { String::new() } else { head() };
            let (failed, others) = (json!(self.failed), json!(self.passed_over));
            print(format!("{head}],\"failed\":{failed},\"passed_over\":{others}}}"))?;
        }
        if failed == 0 {
            Ok(())
        } else {
            Err(Failure::job(format!("{failed} of {all} not reviewed")))
        }
    }
}

fn head() -> String {
    format!("{{\"version\":{},\"games\":[", Review::FORMAT)
}

/// A file's name cannot steer the terminal.
fn plain(text: &str) -> String {
    text.replace(char::is_control, "?")
}
