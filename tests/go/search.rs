//! The search itself, on a game whose answers are known.

use std::sync::atomic::Ordering;
use std::time::Duration;
use yose::internals::board::Size;
use yose::internals::engine::bench::self_play;
use yose::internals::eval::go::GoEvaluator;
use yose::internals::game::{Action, Seat};
use yose::internals::random::Random;
use yose::internals::search::{
    Coverage, Limits, Outcome, Report, Restriction, Search, Simulation, Style,
};

/// Take one to three from a heap; whoever takes the last wins. A multiple of four is lost.
struct Heap {
    start: u16,
    left: u16,
    mover: Seat,
}

impl Simulation for Heap {
    fn restart(&mut self, _: &mut Random) {
        (self.left, self.mover) = (self.start, Seat(0));
    }

    fn mover(&self) -> Option<Seat> {
        (self.left > 0).then_some(self.mover)
    }

    fn options(&mut self, options: &mut Vec<(Action, f32)>) -> Coverage {
        options.extend((1..=self.left.min(3)).map(|count| (Action(count), 1.0)));
        Coverage::Complete
    }

    fn play(&mut self, action: Action) {
        (self.left, self.mover) = (self.left - action.0, Seat(1 - self.mover.0));
    }

    fn evaluate(&mut self, random: &mut Random, outcome: &mut Outcome) {
        outcome.proven = (self.left == 0).then_some(Seat(1 - self.mover.0));
        let win = outcome.proven.map_or(random.fraction(), |winner| f32::from(winner == Seat(0)));
        outcome.set_duel(win, 0.0);
    }
}

fn run(search: &mut Search, start: u16, limits: &Limits, see: &mut dyn FnMut(&Report)) -> Report {
    search.run(&Style::PLAIN, &|| Box::new(Heap { start, left: 0, mover: Seat(0) }), limits, see)
}

fn playouts(count: u64) -> Limits {
    Limits { playouts: Some(count), ..Limits::default() }
}

#[test]
fn wins_and_losses_are_proved_and_end_the_search() {
    for (start, threads) in (1..=13).zip([1, 3].into_iter().cycle()) {
        let report = run(&mut Search::new(threads, 16, 1), start, &playouts(1 << 20), &mut |_| {});
        assert_eq!(report.proven_win, Some(start % 4 != 0), "{start}");
        assert!(report.playouts < 1 << 20);
        assert!(start % 4 == 0 || report.candidates[0].action == Action(start % 4));
    }
}

#[test]
fn threads_make_exactly_the_playouts_asked_for_through_a_full_memory() {
    let report = run(&mut Search::new(3, 1, 1), 1000, &playouts(60_000), &mut |_| {});
    assert_eq!((report.playouts, report.visits), (60_000, 60_000));
    assert!(report.candidates[0].line.len() > 4, "the best line was thrown away");
}

#[test]
fn the_tree_below_a_move_is_kept_for_the_next_search() {
    let mut search = Search::new(1, 16, 1);
    let line = run(&mut search, 1000, &playouts(2000), &mut |_| {}).candidates.remove(0).line;
    line[..2].iter().for_each(|step| search.advance(step.0));
    let left = 1000 - line[0].0.0 - line[1].0.0;
    // The visit that first reached the position went no further.
    assert_eq!(run(&mut search, left, &playouts(10), &mut |_| {}).visits, line[1].1 - 1 + 10);
    search.forget();
    assert_eq!(run(&mut search, left, &playouts(10), &mut |_| {}).visits, 10);
}

#[test]
fn a_restriction_binds_to_its_depth_and_proves_no_loss() {
    let avoid = Restriction { seat: Seat(0), actions: vec![Action(1)], allow: false, depth: 1 };
    let limits = Limits { restrictions: vec![avoid], ..playouts(500) };
    let report = run(&mut Search::new(1, 16, 1), 5, &limits, &mut |_| {});
    assert!(report.candidates.iter().all(|choice| choice.action != Action(1)));
    assert_eq!((report.candidates[0].winrate, report.proven_win), (0.0, None));
}

#[test]
fn a_search_without_limits_reports_until_it_is_stopped() {
    let limits = Limits { report_every: Some(Duration::from_millis(1)), ..Limits::default() };
    let mut visits = Vec::new();
    run(&mut Search::new(2, 16, 1), 1000, &limits, &mut |report| {
        visits.push(report.visits);
        limits.stop.store(visits.len() >= 3, Ordering::Relaxed);
    });
    assert!(visits.len() == 3 && visits[0] < visits[1] && visits[1] < visits[2], "{visits:?}");
}

#[test]
fn one_thread_with_a_seed_repeats_exactly() {
    let digest = |playouts| self_play(GoEvaluator::PLAYOUTS, Size::square(9), 4, playouts, 1);
    assert_eq!(digest(200), digest(200));
    assert_ne!(digest(200), digest(201));
}
