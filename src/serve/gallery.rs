//! The catalogue as the page shows it, and the order for a new game.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::Problem;
use super::table::Facts;
use super::timing::{Control, Timing, takes_clocks};
use crate::board::Point;
use crate::draw::game::{self, Marks};
use crate::draw::rulebook::{self, Figure};
use crate::engine::catalogue::{self, CatalogueRow, Variant};
use crate::engine::level::Level;
use crate::engine::record::{Event, Record, documents, position, stones};
use crate::game::{Game, Language, Seat, Section, Setting, Turn};
use crate::go::fixed_handicap;
use crate::random::Random;
use crate::tabletop::Tabletop;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    game: String,
    #[serde(default)]
    options: BTreeMap<String, String>,
    #[serde(default)]
    handicap: usize,
    /// For each seat the engine's level, or none for a person.
    #[serde(default)]
    levels: Vec<Option<u8>>,
    clock: Option<Control>,
    /// A game to go on from, as PGN or SGF, or a position as FEN; and how many of its moves to play.
    #[serde(default)]
    record: String,
    at: Option<usize>,
}

impl Order {
    pub fn record(&self) -> Result<Record, Problem> {
        let mut record = Record::new(Variant::named(&self.game)?);
        for (name, value) in &self.options {
            record.variant.options.set(name, value.trim())?;
        }
        let game = record.variant.start()?;
        if self.clock.is_some() && !takes_clocks(&*game) {
            return Err(Problem::bad("this game takes no clock"));
        }
        if !self.record.trim().is_empty() {
            return self.continued(record);
        }
        let size = game.view(None).size;
        if self.handicap > 0 {
            if !takes_handicap(record.variant.entry) {
                return Err(Problem::bad("this game takes no handicap"));
            }
            let unfit = || format!("a handicap of {} does not fit this board", self.handicap);
            let stones =
                fixed_handicap(size, self.handicap).ok_or_else(|| Problem::bad(unfit()))?;
            record.events.push(Event::handicap(stones.into_iter().collect()));
        }
        Ok(record)
    }

    /// The game of the order's record, which must be the same game as `fresh`.
    fn continued(&self, mut fresh: Record) -> Result<Record, Problem> {
        let (text, start) = (documents::first_text(self.record.as_bytes())?, fresh.replay()?);
        if let Some(game) = start.part::<Tabletop>().filter(|_| !text.contains('(')) {
            let mut game = game.clone();
            game.load_fen(text.trim(), None).map_err(Problem::bad)?;
            fresh.events.push(Event::SetUp { diagram: game.fen(), to_move: game.side_to_move() });
            return Ok(fresh);
        }
        let before = self.at.map(|at| at.saturating_add(1));
        let record = position::parse_text(&text, &fresh.variant, before)?.record;
        match record.variant.entry.name {
            name if name == fresh.variant.entry.name => Ok(Record { result: None, ..record }),
            name => Err(Problem::bad(format!("this is a record of {name}"))),
        }
    }

    pub fn facts(&self) -> Result<Facts, Problem> {
        for &level in self.levels.iter().flatten() {
            Level::new(level)?;
        }
        let timing = self.clock.map(Timing::new).transpose()?;
        Ok(Facts { levels: self.levels.clone(), timing, ..Facts::default() })
    }

    /// The start of the game, its seats and its rules, which the options decide.
    pub fn preview(&self, language: Language) -> Result<Value, Problem> {
        let record = self.record()?;
        let game = record.replay()?;
        let seats = game.seats().iter().zip(game::colours(&*game));
        let seats: Value =
            seats.map(|(name, colour)| json!({"name": name, "colour": colour})).collect();
        let svg = game::board(&*game, None, &Marks::default()).svg("");
        Ok(json!({"seats": seats, "svg": svg, "rules": rules(&record.variant, language)?}))
    }
}

pub fn games() -> Value {
    catalogue::entries().into_iter().map(describe).collect()
}

pub fn title(entry: &CatalogueRow) -> String {
    if !entry.title.is_empty() {
        return entry.title.into();
    }
    let mut letters = entry.name.chars().map(|letter| if letter == '-' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn describe(entry: &'static CatalogueRow) -> Value {
    let option = |setting: &Setting| {
        let Setting { name, default, help } = setting;
        json!({"name": name, "default": default, "help": help, "choices": choices(entry, setting)})
    };
    let (definition, game) = (entry.definition(), sample(entry));
    let svg = game::board(&*game, Some(Seat(0)), &Marks::default()).svg("");
    json!({
        "name": entry.name,
        "title": title(entry),
        "chinese": entry.aliases().first().filter(|alias| !alias.is_ascii()),
        "family": if definition.is_some() { "board" } else { "go" },
        "description": entry.description,
        "rules": own_rules(entry),
        "notes": definition.map_or(&[][..], |definition| &definition.notes),
        "reconstruction": definition.is_some_and(|definition| definition.class == Some('B')),
        "options": entry.settings.iter().map(option).collect::<Value>(),
        "handicap": takes_handicap(entry),
        "clock": takes_clocks(&*game),
        "svg": svg,
    })
}

/// In English, the first part of the rules of a game of Go, which says what is special about it.
fn own_rules(entry: &'static CatalogueRow) -> String {
    let variant = Variant::of(entry);
    let start = variant.start().ok().filter(|_| entry.definition().is_none());
    start.map_or(String::new(), |game| {
        variant.go_rulebook(&*game, Language::English)[0].lines.join(" ")
    })
}

pub fn rules(variant: &Variant, language: Language) -> Result<Value, Problem> {
    let section = |section: Section<Figure>| {
        let diagrams = section
            .diagrams
            .iter()
            .map(|(figure, caption)| json!({"svg": figure.svg, "caption": caption}));
        json!({"heading": section.heading, "lines": section.lines, "diagrams": diagrams.collect::<Value>()})
    };
    Ok(rulebook::of(variant, language)?.into_iter().map(section).collect())
}

/// A game with set-up stones of its own takes none.
fn takes_handicap(entry: &'static CatalogueRow) -> bool {
    Variant::of(entry).start().is_ok_and(|mut game| {
        stones(&*game, None).occupied().is_empty()
            && game.take_handicap([Point::new(2, 2), Point::new(3, 3)].into_iter().collect())
    })
}

/// The values of an option that is one of a few words: those words of the help that the game takes.
fn choices(entry: &'static CatalogueRow, setting: &Setting) -> Vec<&'static str> {
    if ["true", "false"].contains(&setting.default) {
        return vec!["false", "true"];
    }
    let is_gap = |letter: char| !letter.is_ascii_alphabetic() && letter != '-';
    let mut words = Vec::new();
    for word in entry.settings.iter().flat_map(|setting| setting.help.split(is_gap)) {
        let mut variant = Variant::of(entry);
        if !setting.default.contains(is_gap)
            && !word.is_empty()
            && !words.contains(&word)
            && variant.options.set(setting.name, word).is_ok()
            && variant.start().is_ok()
        {
            words.push(word);
        }
    }
    if words.len() > 1 && words.contains(&setting.default) { words } else { Vec::new() }
}

/// A position that shows what a game looks like: its start, or if that is empty a few moves, on a
/// small board.
fn sample(entry: &'static CatalogueRow) -> Box<dyn Game> {
    let mut variant = Variant::of(entry);
    let start = variant.start().expect("a game starts with its defaults");
    let view = start.view(None);
    if view.stones.iter().any(|stones| !stones.1.is_empty()) {
        return start;
    }
    if view.size.width() > 11 {
        let _ = variant.options.set("size", "9");
    }
    let mut game = variant.start().unwrap_or(start);
    let size = game.view(None).size;
    let mut random = Random::new(entry.name.bytes().map(u64::from).sum());
    for _ in 0..(size.area() / 4).min(18) {
        let Some((seat, actions)) = game.choices() else { break };
        let is_inside = |action: &&_| {
            let name = game.action_name(**action);
            let point = name.rsplit(' ').next().and_then(|name| name.parse().ok());
            point.map_or(name.starts_with("bid ") || name == "card", |point| size.line(point) > 0)
                && !name.starts_with(['h', 's'])
        };
        let inside: Vec<_> = actions.iter().filter(is_inside).copied().collect();
        let actions = if inside.is_empty() { actions } else { inside };
        let mut next = game.clone();
        if next.attempt(seat, actions[random.below(actions.len())]).is_ok()
            && next.turn() != Turn::Over
        {
            game = next;
        }
    }
    game
}
