//! Commands that start a game or put stones on the board without playing them.

use std::io::Write;
use std::path::Path;

use crate::board::{Colour, Point, Points, Position, Size};
use crate::engine::Engine;
use crate::engine::catalogue::Variant;
use crate::engine::record::{self, Event, Record, position};
use crate::gtp::words::{self, Usage, exactly};
use crate::gtp::{Fault, Reply, Session};
use crate::text::excerpt;

/// Starts a game of `variant`, from a set-up if there is one.
fn start(engine: &mut Engine, variant: Variant, set_up: Option<Event>) -> Reply {
    let mut record = Record::new(variant);
    record.variant.options.forget_assumptions();
    if let Some(event) = set_up {
        event.apply(&mut *record.variant.start()?)?;
        record.events.push(event);
    }
    engine.load(record)?;
    Ok(String::new())
}

/// The engine's variant on another board, if that is an option of its.
fn resized(engine: &Engine, size: Size) -> Result<Variant, Fault> {
    let mut variant = engine.variant().clone();
    if size != engine.size() || variant.entry.name == "go" {
        variant.options.set("size", &size.to_string())?;
    }
    Ok(variant)
}

pub fn boardsize(session: &mut Session, words: &[&str]) -> Reply {
    let text = match words {
        [side] => (*side).to_owned(),
        [width, height] => format!("{width}x{height}"),
        _ => return Err(Usage.into()),
    };
    let is_number = |word: &&str| word.trim_start_matches('-').bytes().all(|b| b.is_ascii_digit());
    let size = match text.parse() {
        Ok(size) => size,
        Err(_) if words.iter().all(is_number) => return Err("unacceptable size".into()),
        Err(_) => return Err(format!("syntax error: {:?} is not a size", excerpt(&text)).into()),
    };
    let engine = &mut session.engine;
    let variant = resized(engine, size).map_err(|_| "unacceptable size")?;
    start(engine, variant, None).map_err(|cause| format!("unacceptable size: {cause}").into())
}

pub fn clear_board(session: &mut Session, _: &[&str]) -> Reply {
    let variant = session.engine.variant().clone();
    start(&mut session.engine, variant, None)
}

pub fn variant(session: &mut Session, words: &[&str]) -> Reply {
    let (name, options) = words.split_first().ok_or(Usage)?;
    let mut variant = Variant::named(name)?;
    let old = &session.engine.variant().options;
    if session.engine.settings.keeps_rules && old.offers("rules") && variant.entry.name == "go" {
        variant.options.set("rules", old.text("rules"))?;
        variant.options.insist("rules");
    }
    for option in options {
        let (name, value) = option.split_once('=').ok_or(Usage)?;
        variant.options.set(name, value)?;
    }
    start(&mut session.engine, variant, None)
}

fn handicap(engine: &mut Engine, stones: Option<Vec<Point>>) -> Reply {
    if engine.game().view(None).stones.iter().any(|stones| !stones.1.is_empty()) {
        return Err("board not empty".into());
    }
    let stones = stones.ok_or("invalid number of stones")?;
    start(
        engine,
        engine.variant().clone(),
        Some(Event::handicap(stones.iter().copied().collect())),
    )?;
    Ok(stones.iter().map(Point::to_string).collect::<Vec<_>>().join(" "))
}

pub fn fixed_handicap(session: &mut Session, words: &[&str]) -> Reply {
    let [count] = exactly(words)?;
    let stones = crate::go::fixed_handicap(session.engine.size(), words::whole(count)?);
    handicap(&mut session.engine, stones)
}

pub fn place_free_handicap(session: &mut Session, words: &[&str]) -> Reply {
    let [count] = exactly(words)?;
    let stones = crate::go::free_handicap(session.engine.size(), words::whole(count)?);
    handicap(&mut session.engine, stones)
}

pub fn set_free_handicap(session: &mut Session, words: &[&str]) -> Reply {
    let engine = &mut session.engine;
    let bad = |cause: &dyn std::fmt::Display| format!("bad vertex list: {cause}");
    let mut stones = Points::EMPTY;
    for word in words {
        let point = words::point(engine, word).map_err(|cause| bad(&cause))?;
        if stones.contains(point) {
            return Err(bad(&format!("{point} is named twice")).into());
        }
        stones.insert(point);
    }
    if !(2..engine.size().area()).contains(&stones.len()) {
        return Err(bad(&"a handicap has two stones or more, and leaves a point empty").into());
    }
    handicap(engine, Some(stones.iter().collect())).map(|_| String::new())
}

fn check_liberties(position: &Position) -> Result<(), String> {
    let stone = position.breathless().first();
    stone.map_or(Ok(()), |stone| Err(format!("the chain at {stone} has no liberty")))
}

/// `position` with the stones of a list of colours and vertices.
fn with_stones(engine: &Engine, mut position: Position, words: &[&str]) -> Result<Position, Fault> {
    let own_set_up = record::stones(&*engine.variant().start()?, None);
    for pair in words.chunks(2) {
        let [colour, vertex] = exactly(pair)?;
        let colour = Colour::parse(colour).ok_or(format!("invalid color {:?}", excerpt(colour)))?;
        let point = words::point(engine, vertex)?;
        // A variant's own set-up stones are there before the GUI sends them.
        let is_set_up = own_set_up.at(point) == Some(colour);
        if position.at(point).is_some_and(|stone| stone != colour || !is_set_up) {
            return Err(format!("{point} is occupied").into());
        }
        position.put(point, Some(colour));
    }
    check_liberties(&position)?;
    Ok(position)
}

pub fn set_position(session: &mut Session, words: &[&str]) -> Reply {
    let engine = &mut session.engine;
    let position = with_stones(engine, Position::new(engine.size()), words)?;
    let set_up = Event::set_up(&position, Colour::Black.into());
    start(engine, engine.variant().clone(), Some(set_up).filter(|_| !words.is_empty()))
}

pub fn gogui_setup(session: &mut Session, words: &[&str]) -> Reply {
    let engine = &mut session.engine;
    let position = with_stones(engine, record::stones(engine.game(), None), words)?;
    engine.push(Event::set_up(&position, engine.seat_to_move()))?;
    Ok(String::new())
}

pub fn setup_player(session: &mut Session, words: &[&str]) -> Reply {
    let [colour] = exactly(words)?;
    let seat = words::seat(&session.engine, colour)?;
    session.engine.known(seat)?;
    session.engine.push(Event::Turn(seat))?;
    Ok(String::new())
}

pub fn position(session: &mut Session, words: &[&str]) -> Reply {
    let engine = &mut session.engine;
    let (colour, rest) = match (words, engine.variant().entry.definition()) {
        // FEN says who is to move, and calls the second player `b`.
        (["fen", fen @ ..], Some(_)) | (fen, Some(_))
            if fen.first().is_some_and(|at| at.contains('/')) =>
        {
            (
                if fen.get(1).is_some_and(|side| side.eq_ignore_ascii_case("b")) {
                    "W"
                } else {
                    "B"
                },
                fen,
            )
        }
        ([colour, rest @ ..], _) if !rest.is_empty() => (*colour, rest),
        _ => return Err(Usage.into()),
    };
    let to_move = words::seat(engine, colour)?;
    let diagram = rest.join(" ");
    let mut variant = engine.variant().clone();
    if record::is_go_like(engine.game()) {
        let rows: Vec<_> = diagram.split('/').filter(|row| !row.trim().is_empty()).collect();
        let width = rows.first().map_or(0, |row| row.replace(' ', "").chars().count());
        variant = resized(engine, Size::new(width, rows.len())?)?;
        diagram.parse().map_or(Ok(()), |position| check_liberties(&position))?;
    }
    start(engine, variant, Some(Event::SetUp { diagram, to_move }))
}

pub fn loadsgf(session: &mut Session, words: &[&str]) -> Reply {
    // GTP has no quoting, so a name with spaces arrives as several words.
    let file = |words: &[&str]| words.join(" ").trim_matches('"').to_owned();
    let (name, before_move) = match words {
        [] => return Err(Usage.into()),
        [name @ .., number] if !name.is_empty() && !Path::new(&file(words)).exists() => {
            let is_move = number.parse::<f64>().is_ok() || Path::new(&file(name)).is_file();
            if is_move { (file(name), Some(words::whole(number)?)) } else { (file(words), None) }
        }
        _ => (file(words), None),
    };
    let engine = &mut session.engine;
    load(engine, Path::new(&name), before_move)
        .map_err(|cause| format!("cannot load file: {cause}"))?;
    Ok(String::new())
}

fn load(engine: &mut Engine, path: &Path, before_move: Option<usize>) -> Result<(), Fault> {
    // Reading a pipe, or the engine's own input, would never end.
    if !path.metadata()?.is_file() {
        return Err("it is not a regular file".into());
    }
    let loaded = position::read(&Path::new(".").join(path), engine.variant(), before_move)?;
    for note in &loaded.notes {
        let _ = writeln!(std::io::stderr(), "note: {note}");
    }
    Ok(engine.load(loaded.record)?)
}
