//! What a reply says of a position before any search: its hashes, and what the nets make of it.

use serde_json::{Map, Value};

use crate::board::{Colour, Point};
use crate::engine::Engine;
use crate::engine::record::stones;
use crate::game::{Action, Known};
use crate::go::Go;
use crate::net::NetOutput;
use crate::random::scatter;

pub struct Root {
    pub policy: Option<Vec<(Action, f32)>>,
    pub raw: Option<NetOutput>,
    pub human: Option<NetOutput>,
    /// `thisHash` and `symHash`.
    pub hashes: Map<String, Value>,
}

impl Root {
    pub fn new(engine: &mut Engine, known: &Known, includes_policy: bool) -> Self {
        let hashes: Vec<u128> = (0..8).map(|symmetry| hash(known, symmetry)).collect();
        let least = hashes.iter().fold(u128::MAX, |least, &hash| least.min(hash));
        let named = |(name, hash): (&str, u128)| (name.to_owned(), format!("{hash:032X}").into());
        Self {
            policy: includes_policy.then(|| engine.player().policy(known)),
            raw: engine.raw_output(known),
            human: engine.human_output(known),
            hashes: [("thisHash", hashes[0]), ("symHash", least)].into_iter().map(named).collect(),
        }
    }
}

/// Of the board, the player to move and any ko, turned over in one of eight ways.
fn hash(known: &Known, symmetry: u8) -> u128 {
    let position = stones(known.game(), Some(known.seat()));
    let (width, height) = (position.size().width(), position.size().height());
    let key = |kind: u64, x: usize, y: usize| {
        let (x, y) = if symmetry & 4 == 0 { (x, y) } else { (y, x) };
        let code = kind << 32 | (x as u64) << 16 | y as u64;
        u128::from(scatter(code)) << 64 | u128::from(scatter(!code))
    };
    let key_at = |kind: u64, point: Point| {
        let x = if symmetry & 1 == 0 { point.column() } else { width - 1 - point.column() };
        let y = if symmetry & 2 == 0 { point.row() } else { height - 1 - point.row() };
        key(kind, x, y)
    };
    let ko = known.game().part::<Go>().and_then(Go::ko).map_or(0, |point| key_at(3, point));
    let mut hash = key(4 + known.seat().index() as u64, width, height) ^ ko;
    for colour in Colour::BOTH {
        position.stones(colour).iter().for_each(|point| hash ^= key_at(1 + colour as u64, point));
    }
    hash
}
