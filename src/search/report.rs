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
    /// What those visits count for. A net's count for more where it is surer.
    pub weight: f32,
    /// From 0 to 1, a draw counting as a half. Without visits, the position's own.
    pub winrate: f32,
    /// A lower confidence bound on `winrate`.
    pub lcb: f32,
    /// The chance of a cycle that voids the game.
    pub no_result: f32,
    /// What the search maximises: about 1 for a win and -1 for a loss. And its lower bound.
    pub utility: f32,
    pub utility_lcb: f32,
    /// The expected lead in points.
    pub score: f32,
    /// The mean final score, which the risks that a losing side takes make larger than the lead.
    pub selfplay_score: f32,
    pub score_stdev: f32,
    pub prior: f32,
    /// The expected line of play, starting with `action`, with the visits of each step.
    pub line: Vec<(Action, u64)>,
    /// The action that was searched in its place, if it is the mirror image of one.
    pub image_of: Option<Action>,
}

impl Candidate {
    /// One with no spread, of which only this is known. Its line is the action alone.
    pub fn new(action: Action, visits: u64, winrate: f32, score: f32) -> Self {
        Self {
            action,
            visits,
            weight: visits as f32,
            winrate,
            lcb: winrate,
            no_result: 0.0,
            utility: 2.0 * winrate - 1.0,
            utility_lcb: 2.0 * winrate - 1.0,
            score,
            selfplay_score: score,
            score_stdev: 0.0,
            prior: 1.0,
            line: vec![(action, visits)],
            image_of: None,
        }
    }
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
    /// These mean what they do in a [`Candidate`].
    pub weight: f32,
    pub winrate: f32,
    pub utility: f32,
    pub score: f32,
    pub selfplay_score: f32,
    pub score_stdev: f32,
    /// Whether the seat wins, if the search has proved a win or a loss.
    pub proven_win: Option<bool>,
    /// For each point in reading order, from 1 (the seat's) to -1 (its opponent's). Empty in games
    /// without ownership.
    pub ownership: Vec<f32>,
    /// The same below each action that this search visited, if its limits asked for that.
    pub owners_by_move: BTreeMap<Action, Owners>,
}

impl Report {
    /// One with no candidates and no spread, of which only this is known.
    pub fn new(visits: u64, winrate: f32, score: f32) -> Self {
        let (weight, utility) = (visits as f32, 2.0 * winrate - 1.0);
        Self { visits, weight, winrate, utility, score, selfplay_score: score, ..Self::default() }
    }

    /// Who got each point below all the moves in `owners_by_move`.
    pub fn owners(&self) -> Owners {
        let mut all = Owners::default();
        self.owners_by_move.values().for_each(|owners| all.absorb(owners));
        all
    }

    /// Puts the candidate at this place first.
    pub fn promote(&mut self, place: usize) {
        self.candidates[..=place].rotate_right(1);
    }
}
