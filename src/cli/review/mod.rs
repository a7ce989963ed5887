//! `yose review`: whole games, from files and folders to annotated records and pages.

mod inputs;
mod review_folder;
mod screen;

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;
use serde_json::{Value as Json, json};

use super::{Failure, Shared};
use crate::arena::Shard;
use crate::engine::catalogue::Variant;
use crate::engine::record::documents::Documents;
use crate::engine::record::position::Loaded;
use crate::engine::record::{self, Record};
use crate::engine::settings::Settings;
use crate::review::{Review, Reviewer};
use crate::sgf::{self, Tree};
use crate::{draw, files};
use inputs::{Input, Listing, Reason};
use review_folder::{Origin, ReviewFolder};
use screen::Screen;

#[derive(clap::Args)]
#[command(
    after_help = "Here --playouts or --seconds limits the longest search, which only a few moves get \
                  [default: by the size of the net]."
)]
pub struct Args {
    /// Records (SGF, GIB, NGF, UGF), or zip files or folders of them; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The folder for the reviews; the same command resumes there [default: reviews; none with --json]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print every review, as one JSON object
    #[arg(long)]
    json: bool,
    /// The first move to review
    #[arg(long, value_name = "N", default_value_t = NonZeroUsize::MIN)]
    from: NonZeroUsize,
    /// The last move to review [default: the game's last]
    #[arg(long, value_name = "N")]
    to: Option<NonZeroUsize>,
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
#[derive(Clone, Copy)]
struct Item<'a> {
    input: &'a Input,
    /// Its file within a zip.
    member: Option<&'a str>,
    /// Whether an earlier file has the same [`stem`](Self::stem).
    is_namesake: bool,
    /// Its place in a collection, from 1.
    number: Option<usize>,
}

impl Item<'_> {
    /// What its review is named after.
    fn stem(&self) -> PathBuf {
        let own = &self.input.stem;
        self.member.map_or(own.clone(), |member| own.join(inputs::member_stem(member)))
    }

    /// `file`, which stands for the input, with what says which of its games this is.
    fn within(&self, file: impl std::fmt::Display) -> String {
        let member = self.member.map_or(String::new(), |member| format!(", {member}"));
        let number = self.number.map_or(String::new(), |number| format!(", game {number}"));
        format!("{file}{member}{number}")
    }

    fn label(&self) -> String {
        self.within(self.input.path.display())
    }
}

struct Job {
    base: Variant,
    settings: Settings,
    /// Of the moves to review.
    numbers: RangeInclusive<usize>,
    folder: Option<ReviewFolder>,
    screen: Screen,
    shard: Shard,
    /// How many games have been met, in any shard.
    met: u64,
    stems: HashSet<String>,
}

pub fn run(args: &Args, shared: &Shared) -> Result<(), Failure> {
    let numbers = args.from.get()..=args.to.map_or(usize::MAX, NonZeroUsize::get);
    if numbers.is_empty() {
        return Err(Failure::usage("--to names an earlier move than --from"));
    }
    let (base, settings) = (shared.variant()?, shared.settings(Settings::default())?);
    let out = args.out.clone().or((!args.json).then(|| "reviews".into()));
    let Listing { inputs, passed_over } = Listing::of(&args.files);
    let folder = out.map(|out| ReviewFolder::new(out, &inputs));
    let (screen, shard) = (Screen::new(args.json, args.quiet), args.shard.unwrap_or(Shard::WHOLE));
    let mut job =
        Job { base, settings, numbers, folder, screen, shard, met: 0, stems: HashSet::new() };
    job.screen.pass_over(passed_over);
    let outcome = inputs.iter().enumerate().try_for_each(|(index, input)| {
        job.screen.start_file(index, inputs.len());
        job.review_file(input)
    });
    if job.met > 0 && !args.json && !args.quiet {
        super::net::suggest_stronger(job.settings.net.as_ref())?;
    }
    outcome.and(job.screen.finish())
}

impl Job {
    fn review_file(&mut self, input: &Input) -> Result<(), Failure> {
        let whole = Item { input, member: None, is_namesake: false, number: None };
        let read = || files::read(&input.path).map_err(|cause| cause.to_string());
        let bytes = match input.fault.clone().map_or_else(read, Err) {
            Ok(bytes) => bytes,
            Err(cause) => return self.take(&whole, Err(cause.into())),
        };
        let documents = match Documents::of(&bytes) {
            Ok(documents) => documents,
            Err(cause) => return self.take(&whole, Err(cause.into())),
        };
        let label = |name| Item { member: Some(name), ..whole }.label();
        let others = documents.passed_over.iter().map(|name| (Reason::NotARecord, label(name)));
        self.screen.pass_over(others.collect());
        for document in documents {
            let mut file = Item { member: document.member.as_deref(), ..whole };
            // Some file systems ignore case.
            file.is_namesake = !self.stems.insert(file.stem().to_string_lossy().to_lowercase());
            match &document.text {
                Ok(text) => self.review_games(file, text)?,
                Err(cause) => self.take(&file, Err(cause.into()))?,
            }
        }
        Ok(())
    }

    fn review_games(&mut self, file: Item, text: &str) -> Result<(), Failure> {
        let mut games = sgf::games(text).zip(1..).peekable();
        while let Some((tree, number)) = games.next() {
            let is_collection = number > 1 || games.peek().is_some();
            let item = Item { number: is_collection.then_some(number), ..file };
            self.take(&item, tree.map_err(Fault::from))?;
        }
        Ok(())
    }

    /// Reviews the next game, or says why not, if it is this shard's.
    fn take(&mut self, item: &Item, tree: Result<Tree, Fault>) -> Result<(), Failure> {
        self.met += 1;
        if !self.shard.holds(self.met - 1) {
            return Ok(());
        }
        match tree.and_then(|tree| self.review(item, tree)) {
            Ok(()) => {}
            Err(Fault::Game(cause)) => self.screen.fail(item, &cause),
            Err(Fault::Run(failure)) => return Err(failure),
        }
        Ok(())
    }

    fn review(&mut self, item: &Item, mut tree: Tree) -> Result<(), Fault> {
        let Loaded { record, notes, .. } = Loaded::from_sgf(&tree, &self.base, None)?;
        if record.tries().next().is_none() {
            Err("the game has no moves; `yose endgame` analyses a position")?;
        }
        notes.iter().for_each(|note| self.screen.note(item, note));
        let (origin, digest) = (Origin::of(item, &tree), self.digest(&tree, &record));
        let find_place = |folder: &ReviewFolder| folder.place(item, &origin, &digest);
        let place = self.folder.as_ref().map(find_place);
        if let Some(place) = &place
            && let Some(found) = place.finished(&digest)
        {
            let page = place.file("html");
            return self.screen.show(item, &found, Some(&page), true).map_err(Fault::Run);
        }
        place.iter().try_for_each(|place| place.prepare()).map_err(Fault::Run)?;

        let (label, screen, stop) = (item.label(), &mut self.screen, Arc::default());
        let (reviewer, numbers) = (Reviewer::new(&self.settings), self.numbers.clone());
        let review = reviewer.review(&record, numbers, &stop, &mut |progress| {
            screen.progress(&label, progress.round.name(), progress.done, progress.all);
        })?;

        let mut json = entry(item, &record, &review, &origin, &digest);
        json["notes"] = notes.into();
        let (json, sealed_json) = review_folder::seal(json);
        // A file may have been edited while the review ran.
        let place = self.folder.as_ref().map(find_place);
        if let Some(place) = &place {
            review.annotate(&mut tree, record.variant.start()?.view(None).size);
            let file = item.input.path.file_name().unwrap_or_default().to_string_lossy();
            let html =
                files::seal_markup(&draw::review::page(&review, &record, &item.within(file)));
            place.save([&record::sealed(tree), &html, &sealed_json]).map_err(Fault::Run)?;
            if let Some(kept) = &place.kept {
                let kept = kept.display();
                self.screen.note(item, &format!("{kept} may hold your own work, and is kept"));
            }
        }
        let page = place.map(|place| place.file("html"));
        self.screen.show(item, &json, page.as_deref(), false).map_err(Fault::Run)
    }

    /// A fingerprint of all that decides a review.
    fn digest(&self, tree: &Tree, record: &Record) -> String {
        let Settings { net, playouts, seconds, version, .. } = &self.settings;
        let net = net.as_ref().map(|net| net.name());
        let options: Vec<_> = record.variant.options.iter().collect();
        let method =
            (version, Review::FORMAT, Reviewer::METHOD, net, playouts, seconds, &self.numbers);
        fingerprint((tree.to_string(), options, method))
    }
}

fn fingerprint(of: impl Hash) -> String {
    format!("{:016x}", FxBuildHasher.hash_one(of))
}

/// The review's JSON, with what says whose it is.
fn entry(item: &Item, record: &Record, review: &Review, origin: &Origin, digest: &str) -> Json {
    let mut json = review.json();
    json["file"] = item.input.path.to_string_lossy().into();
    json["member"] = item.member.into();
    json["game"] = item.number.unwrap_or(1).into();
    json["origin"] = json!(origin);
    json["digest"] = digest.into();
    json["variant"] = record.variant.entry.name.into();
    json["options"] = record.variant.options.iter().collect();
    json["players"] = json!({"B": record.info.get("PB"), "W": record.info.get("PW")});
    json["result"] = record.result.clone().into();
    json
}
