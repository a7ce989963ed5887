//! One thread's principal-variation search.
//!
//! Moves are reduced or left out only while another move already avoids a proven loss, and a
//! skipped turn never yields a proof. So a value beyond `PROVEN` is a proof, whatever was pruned.

mod ordering;

use super::table::{Bound, SearchedPosition, Table};
use super::{CRUSHING, MAX_PLY, PROVEN, Problem, Verdict, WON};
use crate::game::Action;
use ordering::{HISTORY_LIMIT, LOUD, reduction};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

/// How many nodes pass between two looks at the clock.
const BATCH: u64 = 512;
/// The nodes that the first look at every move may take, whatever the limit.
const FIRST_LOOK: u64 = 20_000;
/// How far past its depth a line of loud moves is followed.
const LOUD_PLIES: i32 = 10;
/// What a certain win counts for among the outcomes of chance.
const JACKPOT: i32 = 2500;

/// What the threads of one search share.
pub struct Shared<'a, P: Problem> {
    pub problem: &'a P,
    pub table: &'a Table,
    pub stop: &'a AtomicBool,
    /// Raised when the main thread has its answer.
    pub done: AtomicBool,
    pub nodes: AtomicU64,
    pub most_nodes: u64,
    pub deadline: Option<Instant>,
}

/// The search must end.
pub struct Halt;

pub type Value = Result<i32, Halt>;

/// The values between which a search must be exact.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    pub const FULL: Self = Self { alpha: -WON - 1, beta: WON + 1 };

    /// The window that asks only whether the value is above `alpha`.
    pub fn above(alpha: i32) -> Self {
        Self { alpha, beta: alpha + 1 }
    }
}

/// What a worker keeps for one ply from the root.
struct Level<M> {
    moves: Vec<M>,
    /// How promising each of `moves` looks.
    ranks: Vec<i32>,
    /// The last two quiet moves that refuted a line here.
    killers: [Option<M>; 2],
    line: Vec<Action>,
}

pub struct Worker<'a, P: Problem> {
    shared: &'a Shared<'a, P>,
    /// The game so far, and then the line being searched.
    path: Vec<P::Trace>,
    root: usize,
    levels: Vec<Level<P::Move>>,
    /// For each side and action, how often it has refuted a line of late.
    history: Vec<[i16; 2]>,
    /// Nodes that are not yet in the shared count.
    uncounted: u64,
    /// While this is set the node limit waits, so that every move gets one look.
    pub is_first_look: bool,
}

impl<'a, P: Problem> Worker<'a, P> {
    /// `history` ends with the root.
    pub fn new(shared: &'a Shared<'a, P>, history: &[P::Trace]) -> Self {
        let level =
            || Level { moves: Vec::new(), ranks: Vec::new(), killers: [None; 2], line: Vec::new() };
        Self {
            shared,
            path: history.to_vec(),
            root: history.len() - 1,
            levels: std::iter::repeat_with(level).take(MAX_PLY + 2).collect(),
            history: vec![[0; 2]; 1 << u16::BITS],
            uncounted: 0,
            is_first_look: false,
        }
    }

    /// The nodes of all threads.
    pub fn nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed) + self.uncounted
    }

    /// The best line after the last move searched from the root.
    pub fn reply(&self) -> &[Action] {
        &self.levels[1].line
    }

    fn ply(&self) -> usize {
        self.path.len() - 1 - self.root
    }

    fn count_node(&mut self) -> Result<(), Halt> {
        let shared = self.shared;
        let least = if self.is_first_look { FIRST_LOOK } else { 0 };
        if self.nodes() >= shared.most_nodes.max(least) {
            return Err(Halt);
        }
        self.uncounted += 1;
        if self.uncounted == BATCH {
            shared.nodes.fetch_add(std::mem::take(&mut self.uncounted), Relaxed);
            let is_late = shared.deadline.is_some_and(|deadline| Instant::now() >= deadline);
            if is_late || shared.stop.load(Relaxed) || shared.done.load(Relaxed) {
                return Err(Halt);
            }
        }
        Ok(())
    }

    /// The value of `next` for the mover in `state`, which leads to it.
    pub fn descend(
        &mut self,
        state: &P::State,
        next: &P::State,
        depth: i32,
        window: Window,
    ) -> Value {
        let problem = self.shared.problem;
        self.count_node()?;
        self.path.push(problem.trace(next));
        let value = if problem.side(next) == problem.side(state) {
            self.search(next, depth, window)
        } else {
            let window = Window { alpha: -window.beta, beta: -window.alpha };
            self.search(next, depth, window).map(|value| -value)
        };
        self.path.pop();
        value
    }

    /// Like [`descend`](Self::descend) for a move that is expected to fail: it gets a cheap test,
    /// less deep by `reduction`, and a proper search only if it passes.
    pub fn scout(
        &mut self,
        state: &P::State,
        next: &P::State,
        (depth, reduction): (i32, i32),
        window: Window,
    ) -> Value {
        let test = Window::above(window.alpha);
        let mut value = self.descend(state, next, depth - reduction, test)?;
        if value > window.alpha && reduction > 0 {
            value = self.descend(state, next, depth, test)?;
        }
        if window.alpha < value && value < window.beta {
            value = self.descend(state, next, depth, window)?;
        }
        Ok(value)
    }

    fn ended(&self, verdict: Verdict) -> i32 {
        verdict as i32 * (WON - self.ply() as i32)
    }

    fn guess(&self, state: &P::State) -> i32 {
        self.shared.problem.evaluate(state).clamp(-CRUSHING + 1, CRUSHING - 1)
    }

    fn search(&mut self, state: &P::State, depth: i32, mut window: Window) -> Value {
        let (problem, ply) = (self.shared.problem, self.ply());
        self.levels[ply].line.clear();
        if let Some(verdict) = problem.verdict(state) {
            return Ok(self.ended(verdict));
        }
        if let Some(verdict) = problem.by_history(state, &self.path, self.root) {
            return Ok(verdict as i32 * CRUSHING);
        }
        if ply == MAX_PLY || depth < -LOUD_PLIES {
            return Ok(self.guess(state));
        }
        if problem.is_chance(state) {
            return self.average(state, depth, window);
        }
        // No line from here can end the game sooner than one that is already known.
        let is_principal = window.beta - window.alpha > 1;
        window.alpha = window.alpha.max(self.ended(Verdict::Loss));
        window.beta = window.beta.min(self.ended(Verdict::Win));
        if window.alpha >= window.beta {
            return Ok(window.alpha);
        }
        let threatened = problem.is_threatened(self.path[self.path.len() - 1]);
        let depth = depth + i32::from(threatened && depth >= 0);
        if depth <= 0 {
            return self.settle(state, depth, window, threatened);
        }
        let key = problem.key(state);
        let known = self.shared.table.get(key);
        if let Some(entry) = known.filter(|entry| !is_principal && i32::from(entry.depth) >= depth)
        {
            let value = shift_proof(entry.value.into(), -(ply as i32));
            let wrong = if value >= window.beta { Bound::Upper } else { Bound::Lower };
            if entry.bound != wrong {
                return Ok(value);
            }
        }
        let may_prune = problem.is_steady() && !is_principal && !threatened;
        let guess = (may_prune && window.beta.abs() < CRUSHING).then(|| self.guess(state));
        if let Some(guess) = guess
            && self.is_surely_above(state, depth, guess, window.beta)?
        {
            return Ok(window.beta);
        }
        let hint = known.and_then(|entry| entry.action);
        let (value, best) = self.try_moves(state, depth, window, (hint, guess, threatened))?;
        let bound = match value {
            _ if value >= window.beta => Bound::Lower,
            _ if value <= window.alpha => Bound::Upper,
            _ => Bound::Exact,
        };
        let stored = shift_proof(value, ply as i32) as i16;
        self.shared.table.put(
            key,
            SearchedPosition { action: best.or(hint), value: stored, depth: depth as u8, bound },
        );
        Ok(value)
    }

    /// Whether the mover stands so well that no move need be searched: by a wide margin near the
    /// horizon, or even after giving the turn away.
    fn is_surely_above(
        &mut self,
        state: &P::State,
        depth: i32,
        guess: i32,
        beta: i32,
    ) -> Result<bool, Halt> {
        if depth <= 3 && guess - 130 * depth >= beta {
            return Ok(true);
        }
        let is_worth_a_try = depth >= 2 && guess >= beta;
        let Some(next) = is_worth_a_try.then(|| self.shared.problem.skipped(state)).flatten()
        else {
            return Ok(false);
        };
        let (shallow, test) = (depth - 3 - depth / 5, Window::above(beta - 1));
        if self.descend(state, &next, shallow.max(0), test)? < beta {
            return Ok(false);
        }
        // Having to move can lose, so a deep cut is confirmed with real moves.
        Ok(shallow < 2 || self.try_moves(state, shallow, test, (None, None, false))?.0 >= beta)
    }

    /// Searches the moves, best first. Gives the value, and the move that raised `alpha` to it.
    /// `guess` is given where quiet moves may be left out.
    fn try_moves(
        &mut self,
        state: &P::State,
        depth: i32,
        mut window: Window,
        (hint, guess, threatened): (Option<Action>, Option<i32>, bool),
    ) -> Result<(i32, Option<Action>), Halt> {
        let (problem, ply) = (self.shared.problem, self.ply());
        problem.moves(state, &mut self.levels[ply].moves);
        if self.levels[ply].moves.is_empty() {
            return Ok((self.ended(problem.when_stuck(state)), None));
        }
        self.rank_moves(state, hint);
        let is_principal = window.beta - window.alpha > 1;
        let (mut best_value, mut best) = (-WON, None);
        for index in 0..self.levels[ply].moves.len() {
            let (mv, rank) = self.levels[ply].pick(index);
            let next = problem.after(state, mv);
            let is_late = index >= 2 && rank <= HISTORY_LIMIT && best_value > -PROVEN;
            let is_dull = is_late
                && !threatened
                && problem.verdict(&next).is_none()
                && !problem.is_threatened(problem.trace(&next));
            let is_futile = |guess| {
                depth <= 4
                    && (guess + 110 * depth <= window.alpha || index as i32 > 5 + 4 * depth * depth)
            };
            if is_dull && guess.is_some_and(is_futile) {
                continue;
            }
            let value = if index == 0 {
                self.descend(state, &next, depth - 1, window)?
            } else {
                let reduction = if is_dull { reduction(depth, index, is_principal) } else { 0 };
                self.scout(state, &next, (depth - 1, reduction), window)?
            };
            best_value = best_value.max(value);
            if value > window.alpha {
                (window.alpha, best) = (value, Some(problem.action(mv)));
                if is_principal {
                    self.extend_line(problem.action(mv));
                }
            }
            if value >= window.beta {
                self.learn(state, index, depth);
                break;
            }
        }
        Ok((best_value, best))
    }

    /// Past the horizon: the mover may accept the position as it stands, or make a loud move.
    fn settle(
        &mut self,
        state: &P::State,
        depth: i32,
        mut window: Window,
        threatened: bool,
    ) -> Value {
        let (problem, ply) = (self.shared.problem, self.ply());
        let standing = if threatened { -WON } else { self.guess(state) };
        if standing >= window.beta {
            return Ok(standing);
        }
        if threatened {
            problem.moves(state, &mut self.levels[ply].moves);
            if self.levels[ply].moves.is_empty() {
                return Ok(self.ended(problem.when_stuck(state)));
            }
        } else {
            problem.loud_moves(state, &mut self.levels[ply].moves);
        }
        self.rank_moves(state, None);
        let mut best_value = standing;
        for index in 0..self.levels[ply].moves.len() {
            window.alpha = window.alpha.max(best_value);
            let (mv, rank) = self.levels[ply].pick(index);
            let is_poor = rank < LOUD
                || problem.is_steady()
                    && standing + rank - LOUD + 250 < window.alpha
                    && !threatened;
            if best_value >= window.beta || is_poor && best_value > -PROVEN {
                break;
            }
            best_value = best_value.max(self.descend(
                state,
                &problem.after(state, mv),
                depth - 1,
                window,
            )?);
        }
        Ok(best_value)
    }

    /// The mean value of the outcomes of chance. The last needs only a narrow search, for the
    /// others tell what it must come to.
    fn average(&mut self, state: &P::State, depth: i32, window: Window) -> Value {
        let (problem, ply) = (self.shared.problem, self.ply());
        problem.moves(state, &mut self.levels[ply].moves);
        let (count, mut sum) = (self.levels[ply].moves.len() as i32, 0);
        for index in 0..count {
            let needed = |bound: i32| (bound * count - sum).clamp(-JACKPOT, JACKPOT);
            let (alpha, beta) = match index + 1 == count {
                true => (needed(window.alpha), needed(window.beta)),
                false => (-JACKPOT, JACKPOT),
            };
            let window = Window { alpha: alpha.min(beta - 1), beta };
            let next = problem.after(state, self.levels[ply].moves[index as usize]);
            sum += self
                .descend(state, &next, depth - i32::from(depth > 0), window)?
                .clamp(-JACKPOT, JACKPOT);
        }
        Ok(sum / count)
    }

    fn extend_line(&mut self, action: Action) {
        let ply = self.ply();
        let [here, next, ..] = &mut self.levels[ply..] else { unreachable!("a level is spare") };
        here.line.clear();
        here.line.push(action);
        here.line.extend_from_slice(&next.line);
    }
}

impl<P: Problem> Drop for Worker<'_, P> {
    fn drop(&mut self) {
        self.shared.nodes.fetch_add(self.uncounted, Relaxed);
    }
}

/// Moves a proof's distance by `plies`: the table counts it from the node, the search from the root.
fn shift_proof(value: i32, plies: i32) -> i32 {
    if value.abs() > PROVEN { value + value.signum() * plies } else { value }
}
