//! What the search needs of a game and its net.

use crate::board::Colour;
use crate::game::Action;
use std::ops::Neg;

/// A copy of a game, which a thread plays forward from the root over and over.
pub trait State: Clone + Send + Sync {
    fn restart(&mut self);

    /// Plays an option, which hands the turn to the other side.
    fn play(&mut self, action: Action);

    /// Positions with one key share a node. No line of play may come to the same key twice.
    fn key(&mut self) -> u64;

    fn evaluate(&mut self) -> Evaluation;

    /// Called before several states are evaluated, where that is faster done together.
    fn prepare(_states: &mut [&mut Self]) {}
}

/// How a game stands for one side. Its negative is how it stands for the other.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Value {
    /// The chance of a win less that of a loss.
    pub winloss: f32,
    pub no_result: f32,
    /// In points: the change of komi that would make the game even.
    pub lead: f32,
    /// The mean of the final score, and of its square.
    pub score: f32,
    pub score_square: f32,
}

impl Value {
    /// A game that has ended with this lead.
    pub fn counted(lead: f32) -> Self {
        let winloss = if lead == 0.0 { 0.0 } else { lead.signum() };
        Self { winloss, no_result: 0.0, lead, score: lead, score_square: lead * lead }
    }

    pub fn winrate(self) -> f32 {
        (0.5 + 0.5 * self.winloss).clamp(0.0, 1.0)
    }

    pub fn score_variance(self) -> f32 {
        (self.score_square - self.score * self.score).max(0.0)
    }

    /// With so many more points, and the same spread and odds.
    pub fn shifted(self, points: f32) -> Self {
        let (lead, score) = (self.lead + points, self.score + points);
        Self { lead, score, score_square: score * score + self.score_variance(), ..self }
    }

    pub(super) fn add(&mut self, other: Self, share: f32) {
        self.winloss += share * other.winloss;
        self.no_result += share * other.no_result;
        self.lead += share * other.lead;
        self.score += share * other.score;
        self.score_square += share * other.score_square;
    }
}

impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        Self { winloss: -self.winloss, lead: -self.lead, score: -self.score, ..self }
    }
}

/// The likely error of a [`Value`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Uncertainty {
    pub winloss: f32,
    pub points: f32,
}

/// What is known of a position before any search. All of it is for the mover.
#[derive(Clone, Debug)]
pub struct Evaluation {
    pub mover: Colour,
    pub value: Value,
    /// None for every position, if the net does not say.
    pub uncertainty: Option<Uncertainty>,
    /// Each with a positive weight to which its prior is proportional. None once the game is over.
    pub options: Vec<(Action, f32)>,
    /// Whether the game is over, and `value` is its result and no estimate.
    pub is_counted: bool,
    /// From 1 to -1 for each point.
    pub ownership: Vec<f32>,
    /// Positions with one pattern are taken to share the net's error.
    pub pattern: Option<u64>,
}
