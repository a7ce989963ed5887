//! The player of Capture Go: the exact solver where it may finish, and otherwise the search.
//!
//! With a target of 1, no passing, up to 9×9 and at most 32 empty points, the solver gets half of the
//! time first.

use super::as_inner_does;
use super::searcher::Searcher;
use crate::board::Size;
use crate::engine::player::{Decision, EndPolicy, Player, Resources};
use crate::eval::variants::capture::{simulation, style};
use crate::game::{Action, Known};
use crate::go::Go;
use crate::go::variants::Capture;
use crate::search::{Candidate, Limits, Report, Restriction};
use crate::solve::capture::{CaptureProof, Solver};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

/// With more empty points than this, the solver is not worth its share of the time.
const MOST_OPEN: usize = 32;
/// The positions that the solver searches in about the time of a playout.
const NODES_PER_PLAYOUT: u64 = 2;

pub struct Captor {
    inner: Searcher,
    table_bytes: usize,
    solver: Option<(Size, Solver)>,
}

impl Captor {
    pub fn new(resources: Resources) -> Self {
        let table_mb =
            (resources.memory_mb.saturating_sub(Resources::LEAST_MEMORY_MB) / 2).clamp(1, 256);
        let resources = Resources { memory_mb: resources.memory_mb - table_mb, ..resources };
        Self {
            inner: Searcher::new(resources, style, simulation),
            table_bytes: table_mb << 20,
            solver: None,
        }
    }

    /// The solver's verdict within `limits`, and the positions that it searched.
    fn solve(&mut self, known: &Known, limits: &Limits) -> Option<(Option<CaptureProof>, u64)> {
        let (go, game) = (known.game().part::<Go>()?, known.game().part::<Capture>()?);
        let is_plain = game.target == 1 && !game.may_pass && limits.restrictions.is_empty();
        let is_small = go.position().empty().len() <= MOST_OPEN;
        (is_plain && is_small && known.may_act() && go.position().breathless().is_empty())
            .then_some(())?;
        if self.solver.as_ref().is_none_or(|solver| solver.0 != go.size()) {
            self.solver = Some((go.size(), Solver::new(go.size(), self.table_bytes)?));
        }
        let (start, solver) = (Instant::now(), &mut self.solver.as_mut()?.1);
        let before = solver.nodes;
        let verdict = solver.solve(go.position(), go.to_move(), &mut |nodes| {
            limits.stop.load(Relaxed)
                || limits.time.is_some_and(|time| start.elapsed() >= time.usual)
                || limits.playouts.is_some_and(|most| (nodes - before) / NODES_PER_PLAYOUT >= most)
        });
        Some((verdict, solver.nodes - before))
    }
}

/// The report on a win that the solver proved.
fn proven(action: Action, visits: u64, start: Instant) -> Report {
    let candidates = vec![Candidate::new(action, visits, 1.0, 1.0)];
    let report = Report { candidates, playouts: visits, ..Report::new(visits, 1.0, 1.0) };
    Report { elapsed: start.elapsed(), proven_win: Some(true), ..report }
}

/// A search's report on a game that the solver proved lost.
fn lost(report: &Report, start: Instant) -> Report {
    let mut report = report.clone();
    report.candidates.iter_mut().for_each(|choice| (choice.winrate, choice.lcb) = (0.0, 0.0));
    Report { winrate: 0.0, proven_win: Some(false), elapsed: start.elapsed(), ..report }
}

impl Player for Captor {
    as_inner_does!();

    /// A lost game is played out, as the winner has yet to show the way.
    fn decide(
        &mut self,
        known: &Known,
        limits: &Limits,
        _: EndPolicy,
        progress: &mut dyn FnMut(&Report),
    ) -> Decision {
        Decision::best_legal(self.analyse(known, limits, progress), known)
    }

    fn analyse(
        &mut self,
        known: &Known,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        // An analysis without a limit must not go silent for longer than a proof of 5×5 takes.
        let (start, mut share) = (Instant::now(), limits.share(1, 2));
        share.playouts = share.playouts.or(share.time.is_none().then_some(1 << 20));
        let Some((verdict, nodes)) = self.solve(known, &share) else {
            return self.inner.analyse(known, limits, progress);
        };
        match verdict {
            Some(CaptureProof::Win(point)) if !limits.outlasts_proof => {
                proven(point.into(), nodes.max(1), start)
            }
            Some(CaptureProof::Win(point)) => {
                let (seat, actions) = (known.seat(), vec![point.into()]);
                let restrictions = vec![Restriction { seat, actions, allow: true, depth: 1 }];
                let won = |report: &Report| proven(point.into(), report.visits.max(1), start);
                let only = Limits { restrictions, ..limits.clone() };
                won(&self.inner.analyse(known, &only, &mut |report| progress(&won(report))))
            }
            // The search finds the move that is hardest to refute.
            Some(CaptureProof::Loss) => {
                let playouts = Some(share.playouts.unwrap_or(u64::MAX).min(2000));
                let rest = if limits.outlasts_proof {
                    limits.clone()
                } else {
                    Limits { playouts, ..share }
                };
                lost(
                    &self.inner.analyse(known, &rest, &mut |report| progress(&lost(report, start))),
                    start,
                )
            }
            None => self.inner.analyse(known, &limits.share(1, 2), progress),
        }
    }
}
