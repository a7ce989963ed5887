//! Xiangqi's PGN, with moves in Chinese notation, WXF or ICCS. Only main lines are read.

use super::{Error, Event, Record, Try, result_text};
use crate::engine::catalogue::Variant;
use crate::game::{Action, Game, Turn};
use crate::tabletop::Tabletop;
use crate::text::excerpt;
use std::str::FromStr;

/// Each tag that describes a game, with its SGF property. Red moves first, and so is SGF's Black.
const TAGS: [(&str, &str); 9] = [
    ("Event", "EV"),
    ("Site", "PC"),
    ("Date", "DT"),
    ("Round", "RO"),
    ("Red", "PB"),
    ("Black", "PW"),
    ("RedTeam", "BT"),
    ("BlackTeam", "WT"),
    ("Opening", "ON"),
];
const RESULTS: [(&str, &str); 4] = [("1-0", "B+"), ("0-1", "W+"), ("1/2-1/2", "0"), ("*", "")];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Chinese,
    Wxf,
    Iccs,
}

impl Notation {
    const NAMES: [(Self, &str); 3] =
        [(Self::Chinese, "Chinese"), (Self::Wxf, "WXF"), (Self::Iccs, "ICCS")];

    /// ICCS stands in for a move that the others cannot name beyond doubt.
    fn name(self, game: &Tabletop, action: Action) -> String {
        let own = match self {
            // Records spell these alike for both sides, and some readers know no other way.
            Self::Chinese => game
                .chinese_name(action)
                .map(|name| name.replace('馬', "马").replace('車', "车").replace('砲', "炮")),
            Self::Wxf => game.wxf_name(action),
            Self::Iccs => None,
        };
        own.unwrap_or_else(|| {
            let name = game.uci_name(action, 0).to_ascii_uppercase();
            format!("{}-{}", &name[..2], &name[2..])
        })
    }
}

impl FromStr for Notation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let named = Self::NAMES.into_iter().find(|named| named.1.eq_ignore_ascii_case(text));
        let unknown = || format!("{:?} is not one of chinese, wxf, iccs", excerpt(text));
        named.map(|named| named.0).ok_or_else(unknown)
    }
}

/// One game as it is written. Words and comments come with their line numbers.
#[derive(Default)]
struct Sheet<'a> {
    tags: Vec<(&'a str, String)>,
    moves: Vec<(usize, &'a str)>,
    /// Each with the number of moves before it.
    comments: Vec<(usize, &'a str)>,
    result: Option<&'a str>,
}

/// The name and value of a tag such as `[Red "Hu Ronghua"]` at the start of `text`, and the rest.
fn tag(text: &str) -> Option<(&str, String, &str)> {
    let (name, rest) = text.strip_prefix('[')?.split_once('"')?;
    let line = rest.lines().next()?;
    let is_last = |&(at, _): &(usize, &str)| line[at + 1..].trim_start().starts_with(']');
    let end = line.match_indices('"').filter(is_last).find(|end| !line[..end.0].ends_with('\\'));
    let end = end.or_else(|| line.rmatch_indices('"').find(is_last))?.0;
    let value = line[..end].replace("\\\"", "\"").replace("\\\\", "\\");
    let is_name = name.trim().bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    is_name.then_some((name.trim(), value, rest[end..].split_once(']')?.1))
}

/// The games in `text` as SGF, if that starts as PGN does.
pub fn convert(text: &str) -> Option<Result<String, String>> {
    tag(text.trim_start())?;
    let games = sheets(text).and_then(|sheets| {
        let as_sgf =
            |sheet: &Sheet| Ok(sheet.record()?.to_sgf().map_err(|e| e.to_string())?.to_string());
        sheets.iter().map(as_sgf).collect::<Result<String, String>>()
    });
    Some(games.map_err(|cause| format!("in this PGN record, {cause}")))
}

fn sheets(text: &str) -> Result<Vec<Sheet<'_>>, String> {
    let (mut sheets, mut rest, mut line) = (vec![Sheet::default()], text, 1);
    // How many variations are open.
    let mut depth = 0_usize;
    while let Some(first) = rest.chars().next() {
        let (before, sheet) = (rest, sheets.last_mut().expect("there is a game"));
        let has_begun = !sheet.moves.is_empty() || sheet.result.is_some();
        let after = &rest[first.len_utf8()..];
        rest = match first {
            '[' if has_begun => {
                sheets.push(Sheet::default());
                rest
            }
            '[' => {
                let (name, value, rest) = tag(rest).ok_or(format!("line {line} has a bad tag"))?;
                sheet.tags.push((name, value));
                rest
            }
            '{' => {
                let unclosed = || format!("the comment on line {line} is not closed");
                let (comment, rest) = after.split_once('}').ok_or_else(unclosed)?;
                sheet.comments.extend((depth == 0).then_some((sheet.moves.len(), comment.trim())));
                rest
            }
            ';' | '%' => after.trim_start_matches(|mark| mark != '\n'),
            '(' | ')' => {
                let unopened = || format!("line {line} closes no variation");
                depth = if first == '(' {
                    depth + 1
                } else {
                    depth.checked_sub(1).ok_or_else(unopened)?
                };
                after
            }
            _ if first.is_whitespace() => after,
            _ => {
                let ends = |mark: char| mark.is_whitespace() || "{()[;".contains(mark);
                let (word, rest) = rest.split_at(rest.find(ends).unwrap_or(rest.len()));
                // What follows a result is a program's signature.
                if depth == 0 && sheet.result.is_none() {
                    sheet.add(line, word);
                }
                rest
            }
        };
        line += before[..before.len() - rest.len()].matches('\n').count();
    }
    if depth > 0 { Err("a variation is not closed".into()) } else { Ok(sheets) }
}

impl<'a> Sheet<'a> {
    fn add(&mut self, line: usize, word: &'a str) {
        let is_dot = |mark| ".．…".contains(mark);
        let digits = |mark: char| mark.is_ascii_digit() || ('０'..='９').contains(&mark);
        let unnumbered = word.trim_start_matches(digits);
        let bare = if unnumbered.starts_with(is_dot) { unnumbered } else { word };
        let bare = bare.trim_start_matches(is_dot).trim_end_matches(['!', '?', '！', '？']);
        if RESULTS.iter().any(|result| result.0 == word) {
            self.result = Some(word);
        } else if !bare.is_empty() && !bare.starts_with('$') {
            self.moves.push((line, bare));
        }
    }

    fn tag(&self, name: &str) -> Option<&str> {
        let found = self.tags.iter().find(|tag| tag.0.eq_ignore_ascii_case(name))?;
        Some(found.1.trim()).filter(|value| value.chars().any(|mark| !"?.".contains(mark)))
    }

    fn comment(&self, moves: usize) -> Option<String> {
        let first = self.comments.partition_point(|comment| comment.0 < moves);
        let own = self.comments[first..].iter().take_while(|comment| comment.0 == moves);
        Some(own.map(|comment| comment.1).collect::<Vec<_>>().join("\n"))
            .filter(|all| !all.is_empty())
    }

    fn record(&self) -> Result<Record, String> {
        let mut record = Record::new(Variant::named("xiangqi").expect("it is built in"));
        let start = record.replay().map_err(|cause| cause.to_string())?;
        let mut game = start.part::<Tabletop>().ok_or("xiangqi is no board game")?.clone();
        if let Some(fen) = self.tag("FEN") {
            game.load_fen(fen, None).map_err(|cause| format!("the FEN is wrong: {cause}"))?;
            let to_move = game.side_to_move();
            record.events.push(Event::SetUp { diagram: game.fen(), to_move });
        }
        for (number, &(line, word)) in (1..).zip(&self.moves) {
            let at = |cause: String| {
                format!("move {number}, {}, on line {line}: {cause}", excerpt(word))
            };
            let iccs = word.replace('-', "").to_ascii_lowercase();
            let action = game.parse_uci(&iccs, 0).or_else(|_| game.parse_action(word));
            let action =
                action.map_err(|_| at("no single legal move of xiangqi fits it".into()))?;
            let seat = game.side_to_move();
            game.force(seat, action).map_err(|refusal| at(refusal.to_string()))?;
            record
                .events
                .push(Event::Try(Try { comment: self.comment(number), ..Try::new(seat, action) }));
        }
        for (name, property) in TAGS {
            // Programs made for chess call Red White.
            let white = self.tag("White").filter(|_| name == "Red");
            if let Some(value) = self.tag(name).or(white) {
                record.info.set(
                    property,
                    if name == "Date" { value.replace('.', "-") } else { value.into() },
                );
            }
        }
        self.comment(0).into_iter().for_each(|comment| record.info.set("C", comment));
        let stated = self.result.filter(|&result| result != "*").or(self.tag("Result"));
        let result = RESULTS.iter().find(|result| Some(result.0) == stated && !result.1.is_empty());
        record.result = result.map(|result| result.1.to_owned());
        Ok(record)
    }
}

impl Record {
    /// A game of xiangqi as PGN, with the `more` tags at the end of its own.
    pub fn to_pgn(&self, notation: Notation, more: &[(&str, &str)]) -> Result<String, Error> {
        let refusal = |cause: &str| Error::Content(format!("PGN cannot hold {cause}"));
        let start = self.variant.start()?;
        let game = start.part::<Tabletop>().filter(|_| self.variant.entry.name == "xiangqi");
        let mut game = game.ok_or_else(|| refusal("any game but xiangqi"))?.clone();
        let braced = |comment: &str| format!("{{{}}}", comment.replace('}', ")"));
        let (mut fen, mut number) = (None, 0);
        let mut moves = self.info.get("C").map(|comment| braced(&comment)).unwrap_or_default();
        for event in &self.events {
            if let Event::Try(tried) = event {
                if tried.seat.index() == 0 || number == 0 {
                    number += 1;
                    let dots = if tried.seat.index() == 0 { "." } else { ". ..." };
                    moves += &format!("\n{number}{dots}");
                }
                moves += &format!(" {}", notation.name(&game, tried.action));
                moves.extend(
                    tried.comment.as_deref().map(|comment| format!(" {}", braced(comment))),
                );
            }
            event.apply(&mut game).map_err(Error::Content)?;
            if let Event::SetUp { .. } = event {
                if number > 0 {
                    return Err(refusal("a position that is set up after a move"));
                }
                fen = Some(game.fen());
            }
        }
        let ended = (game.turn() == Turn::Over).then(|| result_text(&game, game.standing()));
        let stated = self.result.clone().or(ended).unwrap_or_default().replace("Draw", "0");
        let result = RESULTS.iter().find(|result| stated.starts_with(result.1));
        let result = result.expect("the last one fits all").0;

        let mut tags = vec![("Game", "Chinese Chess".to_owned())];
        for (name, property) in TAGS {
            let date = |value: String| if name == "Date" { value.replace('-', ".") } else { value };
            tags.extend(self.info.get(property).map(|value| (name, date(value))));
        }
        tags.push(("Result", result.into()));
        tags.extend(fen.map(|fen| ("FEN", fen)));
        tags.push(("Format", Notation::NAMES[notation as usize].1.into()));
        tags.extend(more.iter().map(|&(name, value)| (name, value.to_owned())));
        let line = |(name, value): (&str, String)| {
            let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(['\n', '\r'], " ");
            format!("[{name} \"{value}\"]\n")
        };
        let tags: String = tags.into_iter().map(line).collect();
        Ok(format!("{tags}\n{}\n", format!("{moves}\n{result}").trim_start()))
    }
}
