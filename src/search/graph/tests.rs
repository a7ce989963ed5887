//! The search on toy games, whose evaluations are what each test needs them to be.

use super::*;
use crate::board::Colour;
use crate::game::Action;
use crate::random::scatter;
use crate::search::{Limits, Report};
use std::sync::Mutex;

/// Each turn is one of some moves, for ever.
struct Toy {
    priors: &'static [f32],
    /// Black's `winloss` after these moves.
    judge: fn(&[u16]) -> f32,
    /// Whether the order of one side's moves makes no difference.
    transposes: bool,
    batch: usize,
    evaluated: Mutex<Vec<u64>>,
}

#[derive(Clone)]
struct Play<'a>(&'a Toy, Vec<u16>);

impl State for Play<'_> {
    fn restart(&mut self) {
        self.1.clear();
    }

    fn play(&mut self, action: Action) {
        self.1.push(action.0);
    }

    fn key(&mut self) -> u64 {
        let period = if self.0.transposes { 2 } else { u64::MAX };
        let codes = (0..).zip(&self.1).map(|(ply, &it)| scatter(ply % period * 99 + u64::from(it)));
        codes.fold(0, u64::wrapping_add)
    }

    fn evaluate(&mut self) -> Evaluation {
        let key = self.key();
        self.0.evaluated.lock().unwrap().push(key);
        std::thread::yield_now();
        let (mover, for_black) = (Colour::BOTH[self.1.len() % 2], (self.0.judge)(&self.1));
        let winloss = for_black * mover.sign() as f32;
        Evaluation {
            mover,
            value: Value { winloss, ..Value::default() },
            uncertainty: None,
            options: (0..).map(Action).zip(self.0.priors.iter().copied()).collect(),
            is_counted: false,
            ownership: vec![winloss],
            pattern: None,
        }
    }
}

impl Toy {
    fn new(priors: &'static [f32], judge: fn(&[u16]) -> f32) -> Self {
        Self { priors, judge, transposes: false, batch: 1, evaluated: Mutex::default() }
    }

    fn run(
        &self,
        search: &mut GraphSearch,
        limits: &Limits,
        class: &dyn Fn(Action) -> u8,
    ) -> Report {
        let evaluation = Play(self, Vec::new()).evaluate();
        let (state, batch) = (Play(self, Vec::new()), self.batch);
        search.run(&Root { evaluation, goal: Goal::Win, state, batch, class }, limits, &mut |_| {})
    }

    fn search(&self, count: u64) -> Report {
        self.run(&mut GraphSearch::new(1, 1 << 24, 0), &playouts(count), &|_| 0)
    }
}

fn playouts(count: u64) -> Limits {
    Limits { playouts: Some(count), maps_moves: true, ..Limits::default() }
}

fn order(report: &Report) -> Vec<u16> {
    report.candidates.iter().map(|choice| choice.action.0).collect()
}

fn visits(report: &Report, action: u16) -> u64 {
    report.candidates.iter().find(|choice| choice.action.0 == action).unwrap().visits
}

#[test]
fn among_equals_the_visits_follow_the_priors() {
    let report = Toy::new(&[0.1, 0.6, 0.3], |_| 0.0).search(300);
    assert_eq!(order(&report), [1, 2, 0]);
    assert!(visits(&report, 1) > 2 * visits(&report, 0) && visits(&report, 0) > 10);
}

#[test]
fn an_unlikely_move_that_is_better_comes_first() {
    let judge = |moves: &[u16]| if moves.first() == Some(&2) { 0.5 } else { 0.0 };
    let report = Toy::new(&[0.6, 0.3, 0.1], judge).search(100);
    assert_eq!(order(&report)[0], 2);
    let maps = [2, 0].map(|action| report.owners_by_move[&Action(action)].means().next().unwrap());
    assert!((maps[0] - 0.5).abs() < 0.01 && maps[1].abs() < 0.01, "{maps:?}");
}

#[test]
fn a_move_that_looks_best_is_dropped_once_it_is_refuted() {
    let judge = |moves: &[u16]| match moves {
        [0, 1, ..] => -0.8,
        [0, ..] => 0.4,
        _ => 0.0,
    };
    let report = Toy::new(&[0.7, 0.3], judge).search(100);
    assert_eq!(order(&report), [1, 0]);
    assert_eq!(report.candidates[1].line[1].0, Action(1));
}

#[test]
fn blunders_that_were_tried_weigh_less_than_their_visits() {
    let judge = |moves: &[u16]| if moves.first().is_some_and(|&it| it > 0) { -0.8 } else { 0.0 };
    let report = Toy::new(&[0.4, 0.3, 0.3], judge).search(200);
    let plain = -0.8 * (visits(&report, 1) + visits(&report, 2)) as f32 / report.visits as f32;
    assert!(0.9 * plain < report.utility && report.utility < 0.0, "{plain} {}", report.utility);
}

#[test]
fn one_lucky_visit_does_not_win_the_choice() {
    let judge = |moves: &[u16]| if moves == [1] { 0.1 } else { 0.0 };
    let toy = Toy::new(&[0.95, 0.05], judge);
    let report = (1..200).map(|count| toy.search(count)).find(|it| visits(it, 1) == 1).unwrap();
    assert!(report.candidates[1].utility > report.candidates[0].utility);
    assert_eq!(order(&report), [0, 1]);
}

#[test]
fn a_position_is_evaluated_once_whatever_way_thread_or_batch_comes_to_it() {
    for (threads, batch) in [(1, 1), (4, 1), (1, 4), (3, 3)] {
        let toy = Toy { transposes: true, batch, ..Toy::new(&[0.4, 0.3, 0.3], |_| 0.0) };
        let report = toy.run(&mut GraphSearch::new(threads, 1 << 24, 0), &playouts(300), &|_| 0);
        let mut keys = toy.evaluated.into_inner().unwrap();
        assert_eq!((report.playouts, keys.len()), (300, 301));
        keys.sort_unstable();
        assert!(keys.windows(2).all(|pair| pair[0] != pair[1]));
        assert!(report.visits > 400, "transpositions cost no playout: {}", report.visits);
        assert_eq!(report.visits, 1 + (0..3).map(|it| visits(&report, it)).sum::<u64>());
    }
}

#[test]
fn a_limit_on_visits_counts_those_that_were_kept() {
    let (toy, search) = (Toy::new(&[0.5, 0.5], |_| 0.0), &mut GraphSearch::new(2, 1 << 24, 0));
    assert_eq!(toy.run(search, &playouts(50), &|_| 0).visits, 51);
    assert_eq!(toy.run(search, &playouts(50), &|_| 0).visits, 101);
    let report = toy.run(search, &Limits { visits: Some(120), ..playouts(50) }, &|_| 0);
    assert_eq!((report.visits, report.playouts), (120, 19));
    search.forget();
    assert_eq!(toy.run(search, &playouts(5), &|_| 0).visits, 6);
}

#[test]
fn a_full_graph_sheds_nodes_and_keeps_what_they_showed() {
    let judge = |moves: &[u16]| if moves.first() == Some(&1) { 0.5 } else { 0.0 };
    let (toy, search) = (Toy::new(&[0.5, 0.5], judge), &mut GraphSearch::new(2, 0, 0));
    let report = toy.run(search, &playouts(6000), &|_| 0);
    assert_eq!((report.playouts, order(&report)[0]), (6000, 1));
    assert!((report.candidates[0].winrate - 0.75).abs() < 1e-3);
    assert!(search.bytes_used() < (1 << 20) + 4096, "{}", search.bytes_used());
}

#[test]
fn a_preferred_move_is_read_however_unlikely_and_short_the_search() {
    let (toy, class) =
        (Toy::new(&[0.9999, 0.0001], |_| 0.0), |action: Action| u8::from(action.0 == 0));
    assert_eq!(visits(&toy.search(100), 1), 0);
    for (count, least) in [(1, 1), (100, 15)] {
        let report = toy.run(&mut GraphSearch::new(1, 1 << 24, 0), &playouts(count), &class);
        assert!(visits(&report, 1) >= least, "{count}");
    }
}

#[test]
fn noise_and_temperature_widen_the_root() {
    let toy = Toy::new(&[0.998, 0.001, 0.001], |_| 0.0);
    let mut limits = [playouts(60), playouts(60), playouts(60)];
    (limits[1].net.wide_root_noise, limits[2].net.root_temperature) = (0.5, 10.0);
    let reports =
        limits.map(|limits| toy.run(&mut GraphSearch::new(1, 1 << 24, 0), &limits, &|_| 0));
    assert_eq!(reports.map(|report| visits(&report, 2) > 3), [false, true, true]);
}
