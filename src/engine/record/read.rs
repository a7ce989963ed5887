//! Turns the main line of an SGF game into a record, by the conventions of `docs/sgf.md`.

use std::time::Duration;

use super::heading::Heading;
use super::position::Loaded;
use super::values::{parse_move, points};
use super::{Error, Event, Record, Try, is_go_like, seat_named, stones};
use crate::board::{Colour, Points, Position, Size};
use crate::engine::catalogue::Variant;
use crate::game::{Game, Seat};
use crate::go::Go;
use crate::sgf::{Node, NodeId, Tree};
use crate::text::excerpt;

/// The root properties that describe a game, and stay true whatever is played next.
const INFO: [&str; 20] = [
    "AN", "BR", "BT", "CP", "DT", "EV", "GC", "GN", "ON", "OT", "PB", "PC", "PW", "RO", "SO", "TM",
    "US", "WR", "WT", "C",
];

impl Record {
    /// The record of [`Loaded::from_sgf`].
    pub fn from_sgf(
        tree: &Tree,
        base: &Variant,
        before_move: Option<usize>,
    ) -> Result<Self, Error> {
        Loaded::from_sgf(tree, base, before_move).map(|loaded| loaded.record)
    }
}

impl Loaded {
    /// The main line, stopping before move `before_move` if there is one. A file that names no
    /// variant is a game of `base`, whose chosen options also stand for what the file leaves out.
    pub fn from_sgf(
        tree: &Tree,
        base: &Variant,
        before_move: Option<usize>,
    ) -> Result<Self, Error> {
        let heading = Heading::read(tree, base)?;
        let game = heading.variant.start()?;
        if !heading.names_variant && !is_go_like(&*game) {
            let name = heading.variant.entry.name;
            return Err(Error::Content(format!("this is a record of Go, and the game is {name}")));
        }
        let mut record = Record::new(heading.variant.clone());
        record.result = heading.header.get("RE").filter(|result| !result.trim().is_empty());
        let info = heading.header.properties.iter().filter(|it| INFO.contains(&it.name.as_str()));
        record.info.properties = info.cloned().collect();
        let (size, (moves, pending, marked, stops)) = (game.view(None).size, Default::default());
        let mut reader = Reader { record, game, size, heading, moves, pending, marked, stops };
        let stop = before_move.map_or(usize::MAX, |number| number.saturating_sub(1));
        reader.main_line(tree, stop).map_err(Error::Content)?;
        let Reader { record, game, marked, heading, stops, moves, .. } = reader;
        // Squares on stones alone belong to a comment, and leave nothing to play.
        let has_room = game.part::<Go>().is_some_and(|go| marked.meets(go.position().empty()));
        // So do a few scattered ones, which a game's commentary is full of.
        let least = if moves == 0 { 2 } else { 4 };
        let is_area = marked.components().any(|part| part.len() >= least);
        let marked = if has_room && is_area { marked } else { Points::EMPTY };
        Ok(Self { record, game, marked, labels: Vec::new(), notes: heading.notes, stops })
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.0..1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or(format!("{:?} is not a time", excerpt(text)))
}

struct Reader {
    record: Record,
    game: Box<dyn Game>,
    size: Size,
    heading: Heading,
    moves: usize,
    /// The board and the player that set-up properties have asked for since the last move.
    pending: Option<(Position, Option<Colour>)>,
    marked: Points,
    stops: Vec<(NodeId, usize)>,
}

impl Reader {
    fn main_line(&mut self, tree: &Tree, stop: usize) -> Result<(), String> {
        let mut last = Tree::ROOT;
        for id in tree.main_line() {
            if !self.node(&tree[id], tree.parent(id), stop)? {
                break;
            }
            if self.pending.is_none() {
                self.stops.push((id, self.record.events.len()));
            }
            last = id;
        }
        self.settle(None)?;
        self.stops.push((last, self.record.events.len()));
        Ok(())
    }

    /// Reads one node. False once `stop` moves are read and another is next.
    fn node(&mut self, node: &Node, parent: Option<NodeId>, stop: usize) -> Result<bool, String> {
        // The root of a variant's record shows its opening stones, for viewers that know only Go.
        if !self.heading.names_variant || parent.is_some() {
            self.set_up(node).map_err(|cause| match self.moves {
                0 => format!("in the set-up, {cause}"),
                moves => format!("in the set-up after move {moves}, {cause}"),
            })?;
        }
        let names: &[&str] = if node.get("YA").is_some() { &["YA"] } else { &["B", "W"] };
        for property in node.properties.iter().filter(|found| names.contains(&&*found.name)) {
            let name = &*property.name;
            let before = self.record.events.len();
            self.settle(Colour::parse(name))?;
            let after = self.record.events.len();
            self.stops.extend(parent.filter(|_| after > before).map(|parent| (parent, after)));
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
        // What was asked for earlier happens first.
        let has = |names: &[&str]| names.iter().any(|name| node.get(name).is_some());
        let is_own_event = has(&["YS", "YC", "YD", "YP"]) || self.heading.is_ours() && has(&["PL"]);
        if is_own_event && self.pending.is_some() {
            self.settle(None)?;
        }
        if let Some(text) = node.get("YP") {
            let seat = self.player(&text).ok_or("YP: no such player")?;
            return self.push(Event::Turn(seat));
        }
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

    /// Whether nothing has touched the board yet.
    fn is_start(&self) -> bool {
        matches!(self.record.events[..], [] | [Event::Coupons(_)])
    }

    fn pending(&mut self) -> &mut (Position, Option<Colour>) {
        let is_start = self.is_start();
        self.pending.get_or_insert_with(|| {
            // A file that places stones shows the whole opening position, even of a variant.
            (if is_start { Position::new(self.size) } else { stones(&*self.game, None) }, None)
        })
    }

    /// Turns the set-up since the last move into events, now that the next mover is known.
    fn settle(&mut self, next: Option<Colour>) -> Result<(), String> {
        let is_start = self.is_start();
        let has_handicap = is_start && self.heading.handicap >= 2;
        if self.pending.is_none() && !has_handicap {
            return Ok(());
        }
        let (now, pending) = (stones(&*self.game, None), self.pending.take());
        let (mut position, player) = pending.unwrap_or((Position::new(self.size), None));
        let white_starts = player.or(next) == Some(Colour::White);
        if is_start && position.occupied().is_empty() {
            position = now;
            if has_handicap && now.occupied().is_empty() && white_starts {
                let stars = self.heading.implied_handicap(self.size);
                position.fill(stars.into_iter().collect(), Some(Colour::Black));
            }
        }
        let black = position.stones(Colour::Black);
        let only_black = is_start && black.len() >= 2 && black == position.occupied();
        let seat = |game: &dyn Game, colour: Colour| {
            seat_named(game, colour.letter()).ok_or(format!("the game has no {colour}"))
        };
        let is_handicap = has_handicap || white_starts && !self.heading.is_ours();
        if position != now && only_black && is_handicap {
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
