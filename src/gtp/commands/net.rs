//! What the net says before any search.

use std::sync::Arc;

use crate::engine::record::Event;
use crate::gtp::words::{self, Usage};
use crate::gtp::{Reply, Session};
use crate::net::{Evaluator, Net, Symmetry};

pub fn raw_outputs(session: &mut Session, words: &[&str]) -> Reply {
    outputs(session, None, words)
}

pub fn human_outputs(session: &mut Session, words: &[&str]) -> Reply {
    let net = Arc::clone(session.engine.human_net()?);
    outputs(session, Some(net), words)
}

fn outputs(session: &mut Session, human: Option<Arc<Net>>, words: &[&str]) -> Reply {
    let engine = &mut session.engine;
    let (seat, words) = match words {
        [colour, rest @ ..] if engine.seat(colour).is_some() => {
            (words::seat(engine, colour)?, rest)
        }
        _ => (engine.seat_to_move(), words),
    };
    let (which, optimism) = match words {
        [which] => (which, Evaluator::USUAL_OPTIMISM),
        [which, optimism] => (which, words::number(optimism)? as f32),
        _ => return Err(Usage.into()),
    };
    if !(0.0..=1.0).contains(&optimism) {
        return Err("the policy's optimism must be from 0 to 1".into());
    }
    let all: Vec<_> = (0..Symmetry::COUNT.into()).map(Symmetry::new).collect();
    let symmetries = match which.parse::<usize>() {
        Ok(number) => all.get(number..=number).ok_or(Usage)?,
        Err(_) if which.eq_ignore_ascii_case("all") => &all,
        Err(_) => return Err(Usage.into()),
    };
    if seat == engine.seat_to_move() {
        return Ok(engine.raw_reports(human, symmetries, optimism)?.join("\n"));
    }
    let record = engine.record().clone();
    engine.push(Event::Turn(seat))?;
    let reports = engine.raw_reports(human, symmetries, optimism);
    engine.rewrite(record)?;
    Ok(reports?.join("\n"))
}
