//! Solvers for games of two sides: alpha-beta search, and retrograde analysis of a whole game.
//!
//! Both know a game as a [`Problem`]. Values are for the side to move. Capture Go, where no
//! position repeats and only wins matter, has a proof-number search of its own in [`capture`].

pub mod capture;
mod driver;
mod retrograde;
pub mod sliding;
mod table;
mod tabletop;
mod worker;

pub use driver::{AlphaBeta, Finding, Root};
pub use retrograde::Solution;

use crate::game::Action;

/// How a game has ended, for the side that would move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Loss = -1,
    Draw = 0,
    Win = 1,
}

/// A game as the solvers see it. A side may move twice running.
pub trait Problem: Sync {
    type State: Clone + Send + Sync;
    type Move: Copy + PartialEq + Send + Sync;
    /// What the rules that look back, such as repetition, need to remember of a state.
    type Trace: Copy + Send + Sync;

    /// Equal for states that play alike, and all but surely different for others.
    fn key(&self, state: &Self::State) -> u64;

    /// The side, 0 or 1, that is to move, or that waits for chance.
    fn side(&self, state: &Self::State) -> usize;

    /// Whether the moves are outcomes of chance, all equally likely.
    fn is_chance(&self, state: &Self::State) -> bool;

    /// Replaces `list` by the legal moves.
    fn moves(&self, state: &Self::State, list: &mut Vec<Self::Move>);

    /// Replaces `list` by those legal moves that have a [`gain`](Self::gain).
    fn loud_moves(&self, state: &Self::State, list: &mut Vec<Self::Move>);

    fn after(&self, state: &Self::State, mv: Self::Move) -> Self::State;

    fn action(&self, mv: Self::Move) -> Action;

    /// The result, if the last move has ended the game.
    fn verdict(&self, state: &Self::State) -> Option<Verdict>;

    /// The result in a state that has no moves and no [`verdict`](Self::verdict).
    fn when_stuck(&self, state: &Self::State) -> Verdict;

    fn trace(&self, state: &Self::State) -> Self::Trace;

    /// Whether the mover must answer a threat, so that the state cannot be judged as it stands.
    fn is_threatened(&self, trace: Self::Trace) -> bool;

    /// The result that `history`, which ends with `state`, forces. What lies at `root` or later was
    /// only thought of, and one repetition of it stands for as many as it takes.
    fn by_history(
        &self,
        state: &Self::State,
        history: &[Self::Trace],
        root: usize,
    ) -> Option<Verdict>;

    /// A guess at the value, in hundredths of a minor piece.
    fn evaluate(&self, state: &Self::State) -> i32;

    /// For a move that changes the balance at once, a guess at by how much.
    fn gain(&self, state: &Self::State, mv: Self::Move) -> Option<i32>;

    /// Whether moves without a gain seldom change the value much, so that some may go unsearched.
    fn is_steady(&self) -> bool;

    /// The state with the turn given away, if the mover surely has something better than that.
    fn skipped(&self, state: &Self::State) -> Option<Self::State>;
}

/// The value of a game that is won now. One that is won `n` plies from the root has `WON - n`.
const WON: i32 = 30_000;
/// The most plies from the root.
const MAX_PLY: usize = 120;
/// Values beyond this are proofs.
const PROVEN: i32 = WON - 2 * MAX_PLY as i32;
/// No guess goes beyond this, nor does a result that holds only for the line that led to it.
const CRUSHING: i32 = 20_000;
