//! Iterative deepening within limits. Further threads search the same root, and help only by what
//! they leave in the table.

use super::table::Table;
use super::worker::{Halt, Shared, Window, Worker};
use super::{MAX_PLY, PROVEN, Problem, WON};
use crate::game::Action;
use crate::search::{Candidate, Limits, Report};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// The lead at which the odds of winning are taken to be e to 1.
const SCALE: f32 = 350.0;
/// How far from the last value the next is first looked for.
const ASPIRATION: i32 = 40;
const STACK_BYTES: usize = 4 << 20;

/// The best line that a search has found so far.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Finding {
    pub line: Vec<Action>,
    /// For the side to move, in hundredths of a minor piece.
    pub value: i32,
    pub depth: i32,
    pub nodes: u64,
    pub elapsed: Duration,
    /// The next best lines, in order, if [more were asked for](Root::lines).
    pub rivals: Vec<Finding>,
}

impl Finding {
    /// The plies to the end if the game is proved won, or their negative if it is proved lost.
    pub fn proof(&self) -> Option<i32> {
        (self.value.abs() > PROVEN).then(|| self.value.signum() * (WON - self.value.abs()))
    }

    /// Makes this a proof that the game ends in `plies`, won or else lost.
    pub fn set_proof(&mut self, won: bool, plies: u16) {
        let value = WON - i32::from(plies).min(WON - PROVEN - 1);
        self.value = if won { value } else { -value };
    }

    /// Only the best of `actions` gets a value of its own: alpha-beta merely bounds the others.
    pub fn report(&self, actions: &[Action]) -> Report {
        let guess = 1.0 / (1.0 + (-self.value as f32 / SCALE).exp());
        let proven_win = self.proof().map(|plies| plies > 0);
        let winrate = proven_win.map_or(guess.clamp(0.001, 0.999), f32::from);
        let score = self.value.clamp(-9900, 9900) as f32 / 100.0;
        let candidate = |line: &[Action], visits| Candidate {
            prior: 1.0 / actions.len() as f32,
            line: line.iter().map(|&action| (action, visits)).collect(),
            ..Candidate::new(line[0], visits, winrate, score)
        };
        let best = (!self.line.is_empty()).then(|| candidate(&self.line, self.nodes.max(1)));
        let others = actions.iter().filter(|&action| self.line.first() != Some(action));
        Report {
            candidates: best
                .into_iter()
                .chain(others.map(|&action| candidate(&[action], 0)))
                .collect(),
            playouts: self.nodes,
            elapsed: self.elapsed,
            proven_win,
            ..Report::new(self.nodes, winrate, score)
        }
    }
}

/// Where a search starts.
pub struct Root<'a, P: Problem> {
    pub state: &'a P::State,
    /// The game so far, ending with `state`.
    pub history: &'a [P::Trace],
    /// The moves to choose from, which are not empty. Of equal ones the first is taken.
    pub moves: Vec<P::Move>,
    pub most_depth: Option<i32>,
    /// How many of the best moves get a line and a value of their own.
    pub lines: usize,
}

/// An alpha-beta searcher, which keeps its table from one search to the next.
pub struct AlphaBeta {
    threads: usize,
    table_bytes: usize,
    table: Option<Table>,
}

impl AlphaBeta {
    pub fn new(threads: usize, table_bytes: usize) -> Self {
        Self { threads, table_bytes, table: None }
    }

    pub fn forget(&mut self) {
        self.table = None;
    }

    /// Searches until a limit is reached or the game is proved, counting playouts as nodes. Every
    /// move is looked at once, however few nodes are allowed. `progress` hears of each depth.
    pub fn run<P: Problem>(
        &mut self,
        problem: &P,
        root: &Root<P>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Finding),
    ) -> Finding {
        let start = Instant::now();
        let table = self.table.get_or_insert_with(|| Table::new(self.table_bytes));
        table.begin_search();
        let shared = Shared {
            problem,
            table,
            stop: &limits.stop,
            done: AtomicBool::new(false),
            nodes: AtomicU64::new(0),
            most_nodes: limits.playouts.unwrap_or(u64::MAX),
            deadline: limits.time.and_then(|time| start.checked_add(time.most.min(time.usual * 2))),
        };
        // A depth that starts after half the usual time would mostly be cut short.
        let enough = limits.time.filter(|time| time.saves).map(|time| match root.moves.len() {
            1 => Duration::ZERO,
            _ => time.usual / 2,
        });
        // Threads would spend a small budget before they had shared anything.
        let helpers = (self.threads - 1).min((shared.most_nodes / 20_000) as usize);
        let mut finding = std::thread::scope(|scope| {
            for helper in 0..helpers {
                let (shared, first_depth) = (&shared, 2 + helper as i32 % 3);
                let help = move || deepen(shared, root, first_depth, start, &mut |_| true);
                // Without its helpers the search is only slower.
                let _ =
                    std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, help);
            }
            let finding = deepen(&shared, root, 1, start, &mut |finding| {
                progress(finding);
                let is_proved = [finding].into_iter().chain(&finding.rivals).all(|line| {
                    line.proof().is_some_and(|plies| finding.depth >= 2 * plies.abs() + 2)
                });
                !is_proved && enough.is_none_or(|enough| finding.elapsed < enough)
            });
            shared.done.store(true, Relaxed);
            finding
        });
        (finding.nodes, finding.elapsed) = (shared.nodes.load(Relaxed), start.elapsed());
        finding
    }
}

/// Searches ever deeper, for as long as `go_on` says so after each depth.
fn deepen<P: Problem>(
    shared: &Shared<P>,
    root: &Root<P>,
    first_depth: i32,
    start: Instant,
    go_on: &mut dyn FnMut(&Finding) -> bool,
) -> Finding {
    let (mut worker, mut moves) = (Worker::new(shared, root.history), root.moves.clone());
    let unsearched = |&mv| Finding { line: vec![shared.problem.action(mv)], ..Finding::default() };
    let mut lines: Vec<Finding> = moves.iter().take(root.lines.max(1)).map(unsearched).collect();
    let mut finding = lines[0].clone();
    let deepest = root.most_depth.unwrap_or(i32::MAX).clamp(1, MAX_PLY as i32 - 20);
    for depth in first_depth..=deepest {
        worker.is_first_look = depth == 1;
        // Each line is the best of the moves that the earlier ones leave.
        for rank in 0..lines.len() {
            let (rest, line) = (&mut moves[rank..], &mut lines[rank]);
            if aspire(&mut worker, shared.problem, root.state, rest, depth, line).is_err() {
                // Lines of two depths could start with the same move.
                return if finding.rivals.is_empty() { lines.swap_remove(0) } else { finding };
            }
        }
        let mut ranked: Vec<_> = lines.drain(..).zip(moves.clone()).collect();
        ranked.sort_by_key(|(line, _)| -line.value);
        for (place, (line, mv)) in moves.iter_mut().zip(ranked) {
            *place = mv;
            lines.push(line);
        }
        let (nodes, elapsed, rivals) = (worker.nodes(), start.elapsed(), lines[1..].to_vec());
        finding = Finding { nodes, elapsed, rivals, ..lines[0].clone() };
        if !go_on(&finding) {
            break;
        }
    }
    finding
}

/// Finds the best of `moves` at one depth, looking first near the value in `finding`.
fn aspire<P: Problem>(
    worker: &mut Worker<P>,
    problem: &P,
    state: &P::State,
    moves: &mut [P::Move],
    depth: i32,
    finding: &mut Finding,
) -> Result<(), Halt> {
    let mut margin = if depth > 3 && finding.proof().is_none() { ASPIRATION } else { 2 * WON };
    loop {
        let alpha = (finding.value - margin).max(Window::FULL.alpha);
        let window = Window { alpha, beta: (finding.value + margin).min(Window::FULL.beta) };
        let value = search_root(worker, problem, state, moves, depth, window, finding)?;
        if window.alpha < value && value < window.beta {
            return Ok(());
        }
        margin *= 4;
    }
}

/// Searches each move once. A move that raises `alpha` goes to the front, and into `finding`.
fn search_root<P: Problem>(
    worker: &mut Worker<P>,
    problem: &P,
    state: &P::State,
    moves: &mut [P::Move],
    depth: i32,
    mut window: Window,
    finding: &mut Finding,
) -> Result<i32, Halt> {
    for index in 0..moves.len() {
        let (mv, next) = (moves[index], problem.after(state, moves[index]));
        let value = if index == 0 {
            worker.descend(state, &next, depth - 1, window)?
        } else {
            let is_dull = depth > 3 && index > 3 && problem.gain(state, mv).is_none();
            worker.scout(state, &next, (depth - 1, is_dull.into()), window)?
        };
        if value > window.alpha {
            moves[..=index].rotate_right(1);
            finding.line = [&[problem.action(mv)], worker.reply()].concat();
            (finding.value, finding.depth, window.alpha) = (value, depth, value);
        }
        if value >= window.beta {
            break;
        }
    }
    Ok(window.alpha)
}
