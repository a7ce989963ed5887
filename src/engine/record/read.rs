//! Turns the main line of an SGF game into a record, by the conventions of `docs/sgf.md`.

use std::time::Duration;

use super::position::Loaded;
use super::values::{self, parse_move, points};
use super::{Error, Event, FORMAT, Record, Try, is_go_like, seat_named, stones};
use crate::board::{Colour, Points, Position, Size};
use crate::engine::catalogue::Variant;
use crate::game::{Game, Seat};
use crate::go::{Go, Rules, fixed_handicap};
use crate::sgf::{Node, Tree};
use crate::text::excerpt;

/// The root properties that describe a game, and stay true whatever is played next.
const INFO: [&str; 20] = [
    "AN", "BR", "BT", "CP", "DT", "EV", "GC", "GN", "ON", "OT", "PB", "PC", "PW", "RO", "SO", "TM",
    "US", "WR", "WT", "C",
];

impl Record {
    /// The main line, stopping before move `before_move` if there is one. A file that names no
    /// variant is a game of `base`, whose options also stand for whatever the file leaves out.
    pub fn from_sgf(
        tree: &Tree,
        base: &Variant,
        before_move: Option<usize>,
    ) -> Result<Self, Error> {
        load(tree, base, before_move).map(|loaded| loaded.record)
    }
}

pub(super) fn load(
    tree: &Tree,
    base: &Variant,
    before_move: Option<usize>,
) -> Result<Loaded, Error> {
    let header = header(tree);
    let komi = komi(&header)?;
    let own = own_variant(&header)?;
    let names_variant = own.is_some();
    let variant = own.map_or_else(|| plain_variant(&header, base, komi), Ok)?;
    let game = variant.start()?;
    if !names_variant && !is_go_like(&*game) {
        let name = variant.entry.name;
        return Err(Error::Content(format!("this is a record of Go, and the game is {name}")));
    }
    let mut record = Record::new(variant);
    record.result = header.get("RE").filter(|result| !result.trim().is_empty());
    let info = header.properties.iter().filter(|property| INFO.contains(&property.name.as_str()));
    record.info.properties = info.cloned().collect();
    let handicap = header.get("HA").or_else(|| header.get("HD"));
    let handicap = handicap.and_then(|text| values::leading_number(&text)).unwrap_or(0.0) as usize;
    let size = game.view(None).size;
    let mut reader =
        Reader { record, game, size, handicap, moves: 0, pending: None, marked: Points::EMPTY };
    let stop = before_move.map_or(usize::MAX, |number| number.saturating_sub(1));
    for id in tree.main_line() {
        // The root of a variant's record shows its opening stones, for viewers that know only Go.
        let reads_stones = !(names_variant && id == Tree::ROOT);
        match reader.node(&tree[id], reads_stones, stop) {
            Ok(true) => {}
            Ok(false) => break,
            Err(cause) => return Err(Error::Content(cause)),
        }
    }
    reader.settle(None).map_err(Error::Content)?;
    let Reader { record, game, marked, .. } = reader;
    // Squares on stones alone belong to a comment, and leave nothing to play.
    let has_room = game.part::<Go>().is_some_and(|go| marked.meets(go.position().empty()));
    let marked = if has_room { marked } else { Points::EMPTY };
    Ok(Loaded { record, game, marked, komi })
}

/// The properties that describe the game, which some files spread over their first nodes.
fn header(tree: &Tree) -> Node {
    let mut header = tree[Tree::ROOT].clone();
    let has_move = |node: &Node| ["B", "W", "YA"].iter().any(|name| node.get(name).is_some());
    let nodes = tree.main_line().map(|id| &tree[id]).take(8);
    for node in nodes.take_while(|node| !has_move(node)).skip(1) {
        for property in node.properties.iter().filter(|property| property.name != "C") {
            if header.get(&property.name).is_none() {
                header.properties.push(property.clone());
            }
        }
    }
    header
}

fn given(header: &Node, name: &str) -> Option<String> {
    header.values(name).map(|text| text.trim().to_owned()).find(|text| !text.is_empty())
}

fn komi(header: &Node) -> Result<Option<f64>, Error> {
    let Some(text) = given(header, "KM") else {
        return Ok(given(header, "KO").and_then(|text| values::komi(&text)));
    };
    match values::komi(&text) {
        // Editors fill the field with words such as "none" and "?".
        None if text.contains(|letter: char| letter.is_ascii_digit()) => {
            Err(Error::Content(format!("KM[{}] is not a komi, such as 6.5", excerpt(&text))))
        }
        komi => Ok(komi),
    }
}

/// The variant that a record of ours names.
fn own_variant(header: &Node) -> Result<Option<Variant>, Error> {
    let Some(name) = given(header, "YV") else { return Ok(None) };
    if let Some(format) = given(header, "YF").filter(|format| format.parse() != Ok(FORMAT)) {
        return Err(Error::Content(format!(
            "the record has format YF[{}], and this version of Yose reads format {FORMAT}",
            excerpt(&format)
        )));
    }
    let mut variant = Variant::named(&name)?;
    for option in header.values("YO") {
        let (name, value) = option.split_once('=').unwrap_or((&option, ""));
        variant.options.set(name, value)?;
    }
    Ok(Some(variant))
}

/// `base` with the size, komi and rules of an ordinary record.
fn plain_variant(header: &Node, base: &Variant, komi: Option<f64>) -> Result<Variant, Error> {
    let is_go = |game: &String| game.parse() == Ok(1) || game.eq_ignore_ascii_case("go");
    if let Some(game) = given(header, "GM").filter(|game| !is_go(game)) {
        let game = excerpt(&game);
        return Err(Error::Content(format!("GM[{game}] is not a game of Go, which is GM[1]")));
    }
    let size = given(header, "SZ").map_or(Ok(Size::square(19)), |text| text.parse());
    let size = size.map_err(|bad| Error::Content(format!("SZ: {bad}")))?;
    let mut variant = base.clone();
    let rules = given(header, "RU").and_then(|text| rules_named(&text));
    let rules = rules.filter(|_| base.entry.name == "go");
    // Our own files say where a komi that looks like stones or hundredths is meant as it stands.
    let exact = header.values("YO").find_map(|option| option.strip_prefix("komi=")?.parse().ok());
    let komi = exact.or(komi).map(|komi: f64| komi.to_string());
    for (name, value) in [("size", Some(size.to_string())), ("komi", komi), ("rules", rules)] {
        if let Some(value) = value.filter(|_| variant.options.offers(name)) {
            variant.options.set(name, &value)?;
        }
    }
    let board = variant.start()?.view(None).size;
    if board != size && variant.options.offers("komi") {
        return Err(Error::Content(format!("SZ: the size is {size}, and this game needs {board}")));
    }
    Ok(variant)
}

/// The rules that `RU` names, also by a first word as in "Japanese (1989)".
fn rules_named(text: &str) -> Option<String> {
    let first = text.split(|letter: char| !letter.is_alphabetic()).next()?;
    let native =
        [("日本", "japanese"), ("中国", "chinese"), ("中國", "chinese"), ("한국", "korean")];
    let native = native.iter().find(|(word, _)| text.starts_with(word)).map(|named| named.1);
    let mut names = [text, first].into_iter().chain(native);
    let is_korean = first.eq_ignore_ascii_case("korean");
    let rules = names.find_map(|name| name.parse::<Rules>().ok())?;
    Some(if is_korean { "korean".into() } else { rules.word() })
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.0..1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or(format!("{:?} is not a time", excerpt(text)))
}

struct Reader {
    record: Record,
    game: Box<dyn Game>,
    size: Size,
    /// What `HA` claims.
    handicap: usize,
    moves: usize,
    /// The board and the player that set-up properties have asked for since the last move.
    pending: Option<(Position, Option<Colour>)>,
    marked: Points,
}

impl Reader {
    /// Reads one node. False once `stop` moves are read and another is next.
    fn node(&mut self, node: &Node, reads_stones: bool, stop: usize) -> Result<bool, String> {
        if reads_stones {
            self.set_up(node).map_err(|cause| match self.moves {
                0 => format!("in the set-up, {cause}"),
                moves => format!("in the set-up after move {moves}, {cause}"),
            })?;
        }
        let names: &[&str] = if node.get("YA").is_some() { &["YA"] } else { &["B", "W"] };
        for property in node.properties.iter().filter(|found| names.contains(&&*found.name)) {
            let name = &*property.name;
            self.settle(Colour::parse(name))?;
            if self.moves == stop {
                let next = seat_named(&*self.game, name);
                if let Some(seat) = next.filter(|&seat| self.game.turn().mover() != Some(seat)) {
                    self.push(Event::Turn(seat))?;
                }
                return Ok(false);
            }
            self.moves += 1;
            let value = property.values.first().map(|value| value.text()).unwrap_or_default();
            self.play(node, name, &value).map_err(|cause| {
                format!("move {}, {name}[{}]: {cause}", self.moves, excerpt(&value))
            })?;
            self.marked = Points::EMPTY;
        }
        // A stray mark is no reason to refuse a game.
        self.marked |= points(node, "SQ", self.size).unwrap_or_default();
        Ok(true)
    }

    fn set_up(&mut self, node: &Node) -> Result<(), String> {
        if let Some(text) = node.get("YS") {
            let (seat, time) = text.split_once(' ').unwrap_or((&text, ""));
            let seat = self.player(seat).ok_or("YS: no such player")?;
            self.push(Event::Time(seat, seconds(time)?))?;
        }
        if let Some(text) = node.get("YC") {
            self.push(Event::Coupons(text.parse().map_err(|bad| format!("YC: {bad}"))?))?;
        }
        if let Some(text) = node.get("YD") {
            let (seat, diagram) = text.split_once(' ').unwrap_or((&text, ""));
            let to_move = self.player(seat).ok_or("YD: no such player")?;
            return self.push(Event::SetUp { diagram: diagram.to_owned(), to_move });
        }
        for (name, stone) in
            [("AE", None), ("AB", Some(Colour::Black)), ("AW", Some(Colour::White))]
        {
            let points = points(node, name, self.size)?;
            if !points.is_empty() {
                self.pending().0.fill(points, stone);
            }
        }
        if let Some(text) = node.get("PL") {
            let numbered = ["1", "2"].iter().position(|number| *number == text.trim());
            let colour = Colour::parse(text.trim()).or(numbered.map(|at| Colour::BOTH[at]));
            self.pending().1 = colour.or(self.pending().1);
        }
        Ok(())
    }

    fn player(&self, name: &str) -> Option<Seat> {
        seat_named(&*self.game, name).filter(|&seat| seat != Seat::CHANCE)
    }

    fn pending(&mut self) -> &mut (Position, Option<Colour>) {
        let is_start = self.record.events.is_empty();
        self.pending.get_or_insert_with(|| {
            // A file that places stones shows the whole opening position, even of a variant.
            (if is_start { Position::new(self.size) } else { stones(&*self.game, None) }, None)
        })
    }

    /// Turns the set-up since the last move into events, now that the next mover is known.
    fn settle(&mut self, next: Option<Colour>) -> Result<(), String> {
        let is_start = self.record.events.is_empty();
        let has_handicap = is_start && self.handicap >= 2;
        if self.pending.is_none() && !has_handicap {
            return Ok(());
        }
        let (now, pending) = (stones(&*self.game, None), self.pending.take());
        let (mut position, player) = pending.unwrap_or((Position::new(self.size), None));
        let white_starts = player.or(next) == Some(Colour::White);
        if is_start && position.occupied().is_empty() {
            position = now;
            if has_handicap && now.occupied().is_empty() && white_starts {
                let stars = fixed_handicap(self.size, self.handicap).unwrap_or_default();
                position.fill(stars.into_iter().collect(), Some(Colour::Black));
            }
        }
        let black = position.stones(Colour::Black);
        let only_black = is_start && black.len() >= 2 && black == position.occupied();
        let seat = |game: &dyn Game, colour: Colour| {
            seat_named(game, colour.letter()).ok_or(format!("the game has no {colour}"))
        };
        if position != now && only_black && (has_handicap || white_starts) {
            self.push(Event::handicap(black))?;
        } else if position != now {
            let after_handicap = (has_handicap && !black.is_empty()).then_some(Colour::White);
            let to_move = match player.or(next).or(after_handicap) {
                Some(colour) => seat(&*self.game, colour)?,
                None => self.game.turn().mover().map_or(seat(&*self.game, Colour::Black), Ok)?,
            };
            self.push(Event::set_up(&position, to_move))?;
        }
        if let Some(colour) = player.or((has_handicap && next.is_none()).then_some(Colour::White)) {
            let seat = seat(&*self.game, colour)?;
            if self.game.turn().mover() != Some(seat) {
                self.push(Event::Turn(seat))?;
            }
        }
        Ok(())
    }

    fn play(&mut self, node: &Node, name: &str, value: &str) -> Result<(), String> {
        let (seat, action) = if name == "YA" {
            let (seat, action) = value.trim().split_once(' ').unwrap_or((value, ""));
            (seat, action.to_owned())
        } else {
            (name, parse_move(self.size, value)?.map_or("pass".into(), |point| point.to_string()))
        };
        let seat = seat_named(&*self.game, seat).ok_or("no such player")?;
        let action = self.game.parse_action(&action).map_err(|bad| bad.0)?;
        let elapsed = node.get("YT").map(|text| seconds(&text)).transpose()?;
        self.push(Event::Try(Try { seat, action, elapsed, comment: node.get("C") }))
    }

    fn push(&mut self, event: Event) -> Result<(), String> {
        event.apply(&mut *self.game)?;
        self.record.events.push(event);
        Ok(())
    }
}
