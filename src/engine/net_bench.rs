//! How fast a net runs, alone and in a search.

use super::player::go::GoPlayer;
use super::player::{Player, Resources};
use crate::board::Size;
use crate::eval::go::VariantRules;
use crate::game::Known;
use crate::go::{Go, Rules};
use crate::net::{Evaluator, Net, NetPosition, Profile, Stage, Symmetry};
use crate::random::Random;
use crate::search::{Allowance, Limits};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// How many positions of the game are searched.
const POSITIONS: usize = 4;

pub struct NetSpeed {
    /// In a search, with features and the tree included, and hits in the cache not counted.
    pub evaluations_per_second: f64,
    pub playouts_per_second: f64,
    /// Of one thread that only evaluates.
    pub profile: Profile,
}

/// Searches positions of a game that the net plays itself, for `time` in all.
pub fn measure(net: &Arc<Net>, size: Size, threads: usize, time: Duration) -> NetSpeed {
    let (positions, profile) = sample_game(net, size, time / 2);
    let resources = Resources { threads, memory_mb: Resources::DEFAULT_MEMORY_MB, seed: 1 };
    let (resources, guide) = resources.shared_with(Some(net));
    let mut player = GoPlayer::new(resources, guide, |_| VariantRules::default());
    let time = Some(Allowance::fixed(time / POSITIONS as u32));
    let limits = Limits { time, ..Limits::default() };
    let (before, start, mut playouts) = (net.evaluations(), Instant::now(), 0);
    for part in 1..=POSITIONS {
        let go = &positions[(positions.len() - 1) * part / POSITIONS];
        playouts +=
            player.analyse(&Known::new(go, go.to_move().into()), &limits, &mut |_| {}).playouts;
    }
    let rate = |count: u64| count as f64 / start.elapsed().as_secs_f64();
    let evaluations_per_second = rate(net.evaluations() - before);
    NetSpeed { evaluations_per_second, playouts_per_second: rate(playouts), profile }
}

/// A quick measure of one thread that only evaluates.
pub fn evaluations_per_second(net: &Arc<Net>, size: Size) -> f64 {
    let (positions, profile) = sample_game(net, size, Duration::from_millis(300));
    let time: Duration = Stage::ALL.map(|stage| profile.time(stage)).iter().sum();
    (positions.len() - 1) as f64 / time.as_secs_f64()
}

/// Draws moves from the policy until the board is half full, or `time` is up.
fn sample_game(net: &Arc<Net>, size: Size, time: Duration) -> (Vec<Go>, Profile) {
    let (mut evaluator, mut random) = (Evaluator::new(Arc::clone(net)), Random::new(1));
    let (mut go, mut positions) = (Go::new(size, Rules::CHINESE, 7.5), Vec::new());
    net.prepare(size);
    let (mut scene, start) = (NetPosition::of(&go), Instant::now());
    while positions.len() < 2 || positions.len() < size.area() / 2 && start.elapsed() < time {
        let policy = evaluator.judge(&scene, &scene.choices(), Symmetry::PLAIN).policy;
        if positions.is_empty() {
            // The first pass also takes its memory.
            *evaluator.profile() = Profile::started();
        }
        let weights = policy[..size.area()].iter().map(|chance| chance.max(0.0));
        let point = size.points().nth(random.weighted(weights));
        let point = point.filter(|&point| go.objection(go.to_move(), point).is_none());
        go.play(go.to_move(), point).expect("the move is legal");
        scene.play(point);
        positions.push(go.clone());
    }
    evaluator.profile().lap(Stage::Other, 0);
    (positions, evaluator.profile().clone())
}
