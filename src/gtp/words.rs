//! Reads the arguments that many commands share.

use std::str::FromStr;
use std::time::Duration;

use super::Fault;
use crate::board::{Point, Points};
use crate::engine::Engine;
use crate::game::Seat;
use crate::text::excerpt;

/// The wrong number of arguments. The reply quotes the command's row of the table.
#[derive(Debug, thiserror::Error)]
#[error("syntax error")]
pub struct Usage;

pub fn exactly<'a, const N: usize>(words: &[&'a str]) -> Result<[&'a str; N], Usage> {
    words.try_into().map_err(|_| Usage)
}

pub fn whole<T: FromStr>(word: &str) -> Result<T, Fault> {
    let bad = |_| format!("syntax error: {:?} is not a whole number in range", excerpt(word));
    Ok(word.parse().map_err(bad)?)
}

pub fn number(word: &str) -> Result<f64, Fault> {
    let number = word.parse().ok().filter(|number: &f64| number.is_finite());
    Ok(number.ok_or_else(|| format!("syntax error: {:?} is not a number", excerpt(word)))?)
}

/// Seconds. Servers send negative times after lag, which mean none.
pub fn time(word: &str) -> Result<Duration, Fault> {
    Ok(Duration::from_secs_f64(number(word)?.clamp(0.0, f64::from(u32::MAX))))
}

/// A seat, or chance.
pub fn mover(engine: &Engine, word: &str) -> Result<Seat, Fault> {
    Ok(engine.seat(word).ok_or_else(|| {
        let seats = engine.game().seats().join(", ");
        format!("invalid color {:?}: expected one of {seats}", excerpt(word))
    })?)
}

pub fn seat(engine: &Engine, word: &str) -> Result<Seat, Fault> {
    let seat = Some(mover(engine, word)?).filter(|&seat| seat != Seat::CHANCE);
    Ok(seat.ok_or("invalid color: chance is not a player")?)
}

pub fn point(engine: &Engine, word: &str) -> Result<Point, Fault> {
    let point = word.parse()?;
    Ok(engine.size().contains(point).then_some(point).ok_or(format!("{point} is off the board"))?)
}

/// Vertices, parted by spaces.
pub fn list(points: Points) -> String {
    points.iter().map(|point| point.to_string()).collect::<Vec<_>>().join(" ")
}
