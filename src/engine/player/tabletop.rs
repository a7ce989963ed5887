//! The player of the board games: alpha-beta search, among the perfect moves if the game is small
//! enough to solve. It never resigns, for a lost game soon ends by itself.

use super::{Decision, EndPolicy, Player, Resources};
use crate::board::Points;
use crate::game::{Action, Game, Known, Seat};
use crate::random::Random;
use crate::search::{Limits, Report};
use crate::solve::{AlphaBeta, Finding, Problem, Root, Solution, Verdict};
use crate::tabletop::{Move, Tabletop};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

/// The most positions of a game that is solved outright. They take some 10 MB.
const MOST_POSITIONS: usize = 200_000;
/// The lead, in hundredths of a minor piece, that makes a move e times as likely in the policy.
const POLICY_SCALE: f32 = 60.0;

pub struct TabletopPlayer {
    /// How many of the best moves get a line. In a solved game only perfect ones do.
    pub lines: usize,
    search: AlphaBeta,
    random: Random,
    solution: Option<Solution>,
    /// False once the game has proved too large to solve.
    may_solve: bool,
    /// The time spent on tries at solving that were cut short. It keeps those few.
    wasted: Duration,
    /// Whether the values in the search's table allow for the move limit.
    minds_move_limit: bool,
}

fn table_of(known: &Known) -> &Tabletop {
    known.game().part().expect("this player is given board games")
}

impl TabletopPlayer {
    pub fn new(resources: Resources) -> Self {
        Self::with_table(resources, Self::table_mb(resources))
    }

    /// The usual size of the transposition table: at the default, room for two million positions.
    pub fn table_mb(resources: Resources) -> usize {
        (resources.memory_mb / 16).max(1)
    }

    pub fn with_table(resources: Resources, table_mb: usize) -> Self {
        let search = AlphaBeta::new(resources.threads, table_mb << 20);
        Self {
            lines: 1,
            search,
            random: Random::new(resources.seed),
            solution: None,
            may_solve: true,
            wasted: Duration::ZERO,
            minds_move_limit: true,
        }
    }

    /// This player, relying on its search even in a game that it could solve.
    #[cfg(feature = "internals")]
    pub fn without_solving(self) -> Self {
        Self { may_solve: false, ..self }
    }

    /// Searches for the mover's best line, to `most_depth` at most. It is empty at the end.
    pub fn think(
        &mut self,
        game: &Tabletop,
        limits: &Limits,
        most_depth: Option<i32>,
        progress: &mut dyn FnMut(&Finding),
    ) -> Finding {
        let (rules, state, start) = (game.rules(), game.position(), Instant::now());
        let mut moves = open_moves(game, limits);
        if moves.is_empty() {
            return Finding::default();
        }
        for index in 1..moves.len() {
            moves.swap(index, self.random.below(index + 1));
        }
        if game.is_choosing() {
            return Finding { line: vec![rules.action(moves[0])], ..Finding::default() };
        }
        if std::mem::replace(&mut self.minds_move_limit, game.has_move_limit())
            != game.has_move_limit()
        {
            self.search.forget();
        }
        let mut solved = None;
        if let Some(solution) = self.solve(game, limits, start)
            && let Some(best) = solution.best_moves(rules, state)
            && moves.iter().any(|mv| best.contains(mv))
        {
            moves.retain(|mv| best.contains(mv));
            solved = solution.value(rules, state);
        }
        let limits = limits.after(start.elapsed());
        // Among perfect moves, a short search is enough to set the opponent some problems.
        let most_depth = if solved.is_some() { most_depth.or(Some(12)) } else { most_depth };
        let root = Root { state, history: game.history(), moves, most_depth, lines: self.lines };
        let mut finding = self.search.run(rules, &root, &limits, progress);
        let correct = |line: &mut Finding| match solved {
            Some((Verdict::Draw, _)) => line.value = 0,
            Some((verdict, plies)) => line.set_proof(verdict == Verdict::Win, plies),
            None => {}
        };
        correct(&mut finding);
        finding.rivals.iter_mut().for_each(correct);
        finding
    }

    /// The solution of a small game, as far as it can be reached from the present position.
    fn solve(&mut self, game: &Tabletop, limits: &Limits, start: Instant) -> Option<&Solution> {
        let (rules, state) = (game.rules(), game.position());
        self.solution.take_if(|solution| solution.value(rules, state).is_none());
        let time = limits.time.map_or(Duration::MAX, |time| time.most * 3 / 4);
        let is_worth_a_try = self.may_solve && self.wasted / 3 < time;
        if self.solution.is_none() && is_worth_a_try && rules.is_small() {
            let mut hurried = false;
            self.solution = Solution::new(rules, state, MOST_POSITIONS, &mut || {
                let is_late = start.elapsed() > time;
                self.wasted += if is_late { time } else { Duration::ZERO };
                hurried = is_late || limits.stop.load(Ordering::Relaxed);
                hurried
            });
            self.may_solve = self.solution.is_some() || hurried;
        }
        self.solution.as_ref()
    }
}

/// The mover's moves, less those that the limits bar at the root, unless that is all of them.
fn open_moves(game: &Tabletop, limits: &Limits) -> Vec<Move> {
    let (rules, mut moves) = (game.rules(), Vec::new());
    let Some(seat) = game.turn().mover().filter(|&seat| seat != Seat::CHANCE) else { return moves };
    rules.moves(game.position(), &mut moves);
    let is_open = |&mv: &Move| {
        let mut binding =
            limits.restrictions.iter().filter(|rule| rule.seat == seat && rule.depth > 0);
        binding.all(|rule| rule.actions.contains(&rules.action(mv)) == rule.allow)
    };
    if moves.iter().any(is_open) {
        moves.retain(is_open);
    }
    moves
}

impl Player for TabletopPlayer {
    fn decide(
        &mut self,
        known: &Known,
        limits: &Limits,
        _: EndPolicy,
        progress: &mut dyn FnMut(&Report),
    ) -> Decision {
        let is_forced = known.game().actions(known.seat()).len() == 1;
        let limits = Limits {
            playouts: if is_forced { Some(1) } else { limits.playouts },
            ..limits.clone()
        };
        Decision::best(self.analyse(known, &limits, progress))
    }

    fn analyse(
        &mut self,
        known: &Known,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let (game, actions) = (table_of(known), known.game().actions(known.seat()));
        let report = |finding: &Finding| {
            // The search lets the opponent see our secret, so its proof of a loss is none.
            let mut report = finding.report(&actions);
            report.proven_win.take_if(|&mut won| !won && game.has_secrets());
            report
        };
        let mut tell = |finding: &Finding| {
            if limits.report_every.is_some() {
                progress(&report(finding));
            }
        };
        report(&self.think(game, limits, None, &mut tell))
    }

    fn policy(&mut self, known: &Known) -> Vec<(Action, f32)> {
        let (game, rules) = (table_of(known), table_of(known).rules());
        let weigh = |mv| {
            let next = rules.after(game.position(), mv);
            let value =
                rules.verdict(&next).map_or_else(|| rules.evaluate(&next), |end| end as i32 * 2000);
            let sign = if rules.side(&next) == rules.side(game.position()) { 1.0 } else { -1.0 };
            (rules.action(mv), sign * value as f32 / POLICY_SCALE)
        };
        let mut policy: Vec<_> =
            open_moves(game, &Limits::default()).into_iter().map(weigh).collect();
        let top = policy.iter().map(|move_| move_.1).fold(f32::MIN, f32::max);
        let total: f32 = policy.iter().map(|move_| (move_.1 - top).exp()).sum();
        policy.iter_mut().for_each(|move_| move_.1 = (move_.1 - top).exp() / total);
        policy
    }

    fn dead_stones(&mut self, _: &Known) -> Points {
        Points::EMPTY
    }

    fn forget(&mut self) {
        self.search.forget();
    }
}
