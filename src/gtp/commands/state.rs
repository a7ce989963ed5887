//! Commands that read the game, and count it.

use std::sync::atomic::Ordering;
use std::time::Duration;

use serde_json::{Value, json};

use crate::board::Points;
use crate::draw::diagram::diagram;
use crate::engine::record::{self, is_go_like, result_text, side_name};
use crate::game::{Game, Turn};
use crate::go::in_seki;
use crate::gtp::words::{self, Usage, exactly};
use crate::gtp::{Fault, Reply, Session};
use crate::random::Random;
use crate::text::excerpt;
use crate::wire::Cut;

pub fn showboard(session: &mut Session, _: &[&str]) -> Reply {
    Ok(format!("\n{}", diagram(session.engine.game())))
}

pub fn list_stones(session: &mut Session, words: &[&str]) -> Reply {
    let [colour] = exactly(words)?;
    let game = session.engine.game();
    let side = side_name(game, words::seat(&session.engine, colour)?);
    let stones = game.view(None).stones.into_iter().find(|stones| stones.0 == side);
    Ok(words::list(stones.map_or(Points::EMPTY, |stones| stones.1)))
}

/// The stones that a side has captured, in a game that counts them.
pub fn prisoners(game: &dyn Game, side: &str) -> Option<u64> {
    game.view(None).details.get("captures")?.get(side)?.as_u64()
}

pub fn captures(session: &mut Session, words: &[&str]) -> Reply {
    let [colour] = exactly(words)?;
    let game = session.engine.game();
    let side = side_name(game, words::seat(&session.engine, colour)?);
    Ok(prisoners(game, side).ok_or("this game does not count captures")?.to_string())
}

pub fn final_score(session: &mut Session, _: &[&str]) -> Reply {
    let engine = &mut session.engine;
    if !is_go_like(engine.game()) && engine.game().turn() != Turn::Over {
        return Err("cannot score".into());
    }
    let standing = engine.final_count();
    Ok(result_text(engine.game(), standing))
}

pub fn final_status_list(session: &mut Session, words: &[&str]) -> Reply {
    let [status] = exactly(words)?;
    let status = status.to_ascii_lowercase();
    let statuses = ["alive", "dead", "seki"];
    let index = statuses.iter().position(|known| *known == status).ok_or(Usage)?;
    let dead = session.engine.dead_stones();
    let game = session.engine.game();
    let living = record::stones(game, None).without(dead);
    let seki = if is_go_like(game) { in_seki(&living) } else { Points::EMPTY };
    let chains = game.view(None).stones.into_iter().flat_map(|(_, stones)| {
        [stones - dead - seki, stones & dead, stones & seki][index].components()
    });
    Ok(chains.map(words::list).collect::<Vec<_>>().join("\n"))
}

pub fn printsgf(session: &mut Session, words: &[&str]) -> Reply {
    let record = session.engine.record();
    if matches!(words, [] | ["-"]) {
        return Ok(record.to_sgf()?.to_string());
    }
    let name = words.join(" ");
    let written = record.save(name.trim_matches('"').as_ref());
    written.map_err(|cause| format!("cannot write {}: {cause}", excerpt(&name)))?;
    Ok(String::new())
}

pub fn pgn(session: &mut Session, words: &[&str]) -> Reply {
    let (notation, name) = words.split_first().ok_or(Usage)?;
    let (record, notation, name) = (session.engine.record(), notation.parse()?, name.join(" "));
    if name.is_empty() {
        let text = record.to_pgn(notation, &[])?;
        // An empty line would end the reply.
        return Ok(Vec::from_iter(text.lines().filter(|line| !line.trim().is_empty())).join("\n"));
    }
    let written = record.save_pgn(name.trim_matches('"').as_ref(), notation);
    written.map_err(|cause| format!("cannot write {}: {cause}", excerpt(&name)))?;
    Ok(String::new())
}

/// The names of what the first mover may do.
pub fn action_names(game: &dyn Game) -> Vec<String> {
    let actions = game.choices().map(|choices| choices.1).unwrap_or_default();
    actions.into_iter().map(|action| game.action_name(action)).collect()
}

pub fn actions(session: &mut Session, _: &[&str]) -> Reply {
    Ok(action_names(session.engine.game()).join("\n"))
}

pub fn state(session: &mut Session, words: &[&str]) -> Reply {
    let viewer = match words {
        [] => None,
        [colour] => Some(words::seat(&session.engine, colour)?),
        _ => return Err(Usage.into()),
    };
    let game = session.engine.game();
    let view = game.view(viewer);
    let names = |points: Points| points.iter().map(|point| point.to_string()).collect::<Value>();
    let stones = view.stones.iter().map(|&(name, points)| (name.to_owned(), names(points)));
    let winner = (game.turn() == Turn::Over).then(|| {
        let winners = game.standing().winners.iter();
        let mut sides: Vec<_> = winners.map(|seat| side_name(game, seat)).collect();
        sides.dedup();
        if sides.is_empty() { "draw".into() } else { sides.join("+") }
    });
    let mut state = json!({
        "variant": session.engine.variant().entry.name,
        "size": [view.size.width(), view.size.height()],
        "komi": view.komi,
        "to_move": game.turn().mover().map(|seat| game.seat_name(seat)),
        "stones": stones.collect::<serde_json::Map<_, _>>(),
        "score": view.score,
        "winner": winner,
    });
    for (name, value) in view.details {
        state[name] = value;
    }
    Ok(state.to_string())
}

pub fn perft(session: &mut Session, words: &[&str]) -> Reply {
    let [depth] = exactly(words)?;
    let (game, depth) = (session.engine.game(), words::whole(depth)?);
    check_perft(game, depth)?;
    let stop = session.input.watch(Cut::Interrupt { grace: Duration::from_secs(60) });
    let count = game.perft(depth, &mut || stop.load(Ordering::Relaxed));
    Ok(count.ok_or("interrupted")?.to_string())
}

/// Refuses a count that would take hours. A few random lines tell its size (Knuth, 1975).
fn check_perft(game: &dyn Game, depth: u32) -> Result<(), Fault> {
    const DEEPEST: u32 = 64;
    const LARGEST: f64 = 1e10;
    const LINES: usize = 16;
    if depth > DEEPEST {
        return Err(format!("the depth is past the limit of {DEEPEST}").into());
    }
    let mut random = Random::new(0);
    let mut sample = || {
        let (mut game, mut count) = (game.duplicate(), 1.0);
        for _ in 0..depth {
            let (seat, actions) = game.choices().filter(|choices| !choices.1.is_empty())?;
            count *= actions.len() as f64;
            game.attempt(seat, actions[random.below(actions.len())]).ok()?;
            if count > LARGEST * LINES as f64 {
                break;
            }
        }
        Some(count)
    };
    if (0..LINES).filter_map(|_| sample()).sum::<f64>() > LARGEST * LINES as f64 {
        return Err(
            format!("depth {depth} has more than the limit of {LARGEST:e} sequences").into()
        );
    }
    Ok(())
}
