//! What a search has found. Every value is an estimate, for the seat that is to act.

use super::Owners;
use crate::game::Action;
use std::collections::BTreeMap;
use std::time::Duration;

/// One action at the root.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub action: Action,
    pub visits: u64,
    /// From 0 to 1, a draw counting as a half. Without visits, the position's own.
    pub winrate: f32,
    /// A lower confidence bound on `winrate`.
    pub lcb: f32,
    /// The expected lead in points.
    pub score: f32,
    pub prior: f32,
    /// The expected line of play, starting with `action`, with the visits of each step.
    pub line: Vec<(Action, u64)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// Every action considered, best first; those not yet visited come last.
    pub candidates: Vec<Candidate>,
    /// All the visits of the root, with those of a reused tree.
    pub visits: u64,
    /// The playouts of this search alone.
    pub playouts: u64,
    pub elapsed: Duration,
    pub winrate: f32,
    pub score: f32,
    pub score_stdev: f32,
    /// Whether the seat wins, if the search has proved a win or a loss.
    pub proven_win: Option<bool>,
    /// For each point in reading order, from 1 (the seat's) to -1 (its opponent's). Empty in games
    /// without ownership.
    pub ownership: Vec<f32>,
    /// The same below each action that this search visited, if its limits asked for that.
    pub owners_by_move: BTreeMap<Action, Owners>,
}
