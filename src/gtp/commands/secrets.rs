//! Commands by which a referee tells the engine only what its player may know.

use crate::gtp::words::{self, Usage, exactly};
use crate::gtp::{Reply, Session};

pub fn seat(session: &mut Session, words: &[&str]) -> Reply {
    let [colour] = exactly(words)?;
    let seat = words::seat(&session.engine, colour)?;
    session.engine.sit(seat)?;
    Ok(String::new())
}

pub fn observe(session: &mut Session, words: &[&str]) -> Reply {
    let [colour, _, ..] = *words else { return Err(Usage.into()) };
    let mover = words::mover(&session.engine, colour)?;
    session.engine.observe(mover, &words[1..].join(" "))?;
    Ok(String::new())
}
