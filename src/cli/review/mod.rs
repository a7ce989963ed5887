//! `yose review`: whole games, from files and folders to annotated records and pages.

mod inputs;
mod screen;
mod shelf;

use std::hash::{BuildHasher, Hash};
use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;
use serde_json::{Value as Json, json};

use super::{Failure, Shared};
use crate::arena::Shard;
use crate::draw;
use crate::engine::catalogue::Variant;
use crate::engine::record::Record;
use crate::engine::review::{Review, Reviewer};
use crate::engine::settings::Settings;
use crate::sgf::{self, Tree};
use inputs::Input;
use screen::Screen;
use shelf::{Origin, Shelf};

#[derive(clap::Args)]
#[command(
    after_help = "Here --playouts or --seconds limits each search, of which a move takes one or two \
                  [default: 64 playouts, or 1000 without a net]."
)]
pub struct Args {
    /// SGF files, or folders of them; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The folder for the reviews; the same command resumes there [default: reviews; none with --json]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print every review, as one JSON object
    #[arg(long)]
    json: bool,
    /// Review only every Nth game, starting with the Ith
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Show no progress
    #[arg(long, short)]
    quiet: bool,
}

/// Why one game has no review.
enum Fault {
    /// The others may still get theirs.
    Game(String),
    /// They would fail too.
    Run(Failure),
}

impl<E: ToString> From<E> for Fault {
    fn from(cause: E) -> Self {
        Self::Game(cause.to_string())
    }
}

/// One game of an input.
struct Item<'a> {
    input: &'a Input,
    /// Its place in a collection, from 1.
    number: Option<usize>,
}

impl Item<'_> {
    fn label(&self) -> String {
        let path = self.input.path.display();
        self.number.map_or(path.to_string(), |number| format!("{path}, game {number}"))
    }
}

struct Job {
    base: Variant,
    settings: Settings,
    shelf: Option<Shelf>,
    screen: Screen,
}

pub fn run(args: &Args, shared: &Shared) -> Result<(), Failure> {
    let mut settings = Settings::default();
    settings.resources.seed = 0;
    let (base, settings) = (shared.variant()?, shared.settings(settings)?);
    let out = args.out.clone().or((!args.json).then(|| "reviews".into()));
    let inputs = inputs::list(&args.files);
    let shelf = out.map(|out| Shelf::new(out, &inputs));
    let mut job = Job { base, settings, shelf, screen: Screen::new(args.json, args.quiet) };
    let outcome = job.review_all(&inputs, args.shard.unwrap_or(Shard::WHOLE));
    outcome.and(job.screen.finish())
}

impl Job {
    fn review_all(&mut self, inputs: &[Input], shard: Shard) -> Result<(), Failure> {
        let mut places = 0..;
        let mut is_ours = || places.next().is_some_and(|place| shard.holds(place));
        for (index, input) in inputs.iter().enumerate() {
            self.screen.start_file(index, inputs.len());
            let read = || crate::files::read(&input.path).map_err(|cause| cause.to_string());
            let text = match input.fault.clone().map_or_else(read, Err) {
                Ok(bytes) => sgf::decode(&bytes),
                Err(cause) => {
                    if is_ours() {
                        self.screen.fail(&Item { input, number: None }, &cause);
                    }
                    continue;
                }
            };
            let mut games = sgf::games(&text).zip(1..).peekable();
            while let Some((tree, number)) = games.next() {
                let is_collection = number > 1 || games.peek().is_some();
                let item = Item { input, number: is_collection.then_some(number) };
                if !is_ours() {
                    continue;
                }
                match tree.map_err(Fault::from).and_then(|tree| self.review(&item, tree)) {
                    Ok(()) => {}
                    Err(Fault::Game(cause)) => self.screen.fail(&item, &cause),
                    Err(Fault::Run(failure)) => return Err(failure),
                }
            }
        }
        Ok(())
    }

    fn review(&mut self, item: &Item, mut tree: Tree) -> Result<(), Fault> {
        let record = self.record(&tree)?;
        let (origin, digest) = (Origin::of(item, &tree), self.digest(&tree, &record));
        let place =
            self.shelf.as_ref().map(|shelf| shelf.place(item, &origin, &digest)).transpose()?;
        let page = place.as_ref().map(|place| place.file("html"));
        if let Some(found) = place.as_ref().and_then(|place| place.finished(&digest)) {
            return self.screen.show(item, &found, page.as_deref(), true).map_err(Fault::Run);
        }
        place.iter().try_for_each(|place| place.prepare()).map_err(Fault::Run)?;

        let (label, screen, stop) = (item.label(), &mut self.screen, Arc::default());
        let mut reviewer = Reviewer::new(&self.settings);
        let mut review = reviewer.review(&record, &stop, &mut |review| {
            screen.progress(&label, "move", review.moves.len(), review.length);
        })?;
        reviewer.explain(&record, &mut review, &stop, &mut |done, all| {
            screen.progress(&label, "mistake", done, all);
        })?;

        let json = entry(item, &record, &review, &origin, digest);
        if let Some(place) = place {
            review.annotate(&mut tree, record.variant.start()?.view(None).size);
            let file = item.input.path.file_name().unwrap_or_default().to_string_lossy();
            let name = item.number.map_or(file.to_string(), |it| format!("{file}, game {it}"));
            let html = draw::review::page(&review, &record, &name);
            place.save(&tree.to_string(), &html, &json).map_err(Fault::Run)?;
        }
        self.screen.show(item, &json, page.as_deref(), false).map_err(Fault::Run)
    }

    /// The game, with the likeliest komi and rules where neither the file nor a flag names them.
    fn record(&self, tree: &Tree) -> Result<Record, Fault> {
        let (mut base, is_plain) = (self.base.clone(), self.base.entry.name == "go");
        if is_plain && !base.options.is_chosen("komi") {
            base.options.set("komi", "0")?;
        }
        let mut record = Record::from_sgf(tree, &base, None)?;
        let (name, options) = (record.variant.entry.name, &mut record.variant.options);
        if is_plain && name == "go" {
            if self.settings.keeps_rules {
                options.set("rules", base.options.text("rules"))?;
            } else if !options.is_chosen("rules") && options.number("komi")? < 7.0 {
                options.set("rules", "japanese")?;
            }
        }
        match record.tries().next() {
            Some(_) => Ok(()),
            None => Err("the game has no moves; `yose endgame` analyses a position"),
        }?;
        Ok(record)
    }

    /// A fingerprint of all that decides a review.
    fn digest(&self, tree: &Tree, record: &Record) -> String {
        let Settings { net, playouts, seconds, resources, version, .. } = &self.settings;
        let net = net.as_ref().map(|net| net.name());
        let options: Vec<_> = record.variant.options.iter().collect();
        let method = (version, Review::FORMAT, net, playouts, seconds, resources.seed);
        fingerprint((tree.to_string(), options, method))
    }
}

fn fingerprint(of: impl Hash) -> String {
    format!("{:016x}", FxBuildHasher.hash_one(of))
}

/// The review's JSON, with what says whose it is.
fn entry(item: &Item, record: &Record, review: &Review, origin: &Origin, digest: String) -> Json {
    let mut json = review.json();
    json["file"] = item.input.path.to_string_lossy().into();
    json["game"] = item.number.unwrap_or(1).into();
    json["origin"] = json!(origin);
    json["digest"] = digest.into();
    json["variant"] = record.variant.entry.name.into();
    json["options"] = record.variant.options.iter().collect();
    json["players"] = json!({"B": record.info.get("PB"), "W": record.info.get("PW")});
    json["result"] = record.result.clone().into();
    json
}
