//! Neural nets: their files, their inputs, their arithmetic and play with them.

mod builtin;
mod features;
mod files;
mod human;
mod inference;
mod play;
mod search;
mod store;
mod twin;

use std::sync::Arc;
use twin::Shape;
use yose::internals::board::{Point, Size};
use yose::internals::go::{Go, Rules};
use yose::internals::net::{Evaluator, Features, Kernels, Net, NetPosition};
use yose::internals::random::Random;

/// A model file of this shape.
fn file(shape: Shape) -> Vec<u8> {
    let (planes, own, globals) = Default::default();
    shape.build(&Features { size: Size::square(2), planes, own, globals }).0
}

fn evaluator(file: &[u8], kernels: Kernels) -> Evaluator {
    Evaluator::new(Arc::new(Net::read(file, kernels).unwrap()))
}

fn features(go: &Go) -> Features {
    let scene = NetPosition::of(go);
    evaluator(&file(Shape::SMALL), Kernels::fastest()).features(&scene, &scene.choices())
}

/// Plays one of the legal points at random, or passes if there is none.
fn play_at_random(go: &mut Go, random: &mut Random) -> Option<Point> {
    let legal = go.legal_points(go.to_move());
    let point = legal.iter().nth(random.below(legal.len()));
    go.play(go.to_move(), point).unwrap();
    point
}

/// A board half covered by random play.
fn middle_game(size: &str) -> Go {
    let (mut go, mut random) =
        (Go::new(size.parse().unwrap(), Rules::CHINESE, 7.5), Random::new(3));
    for _ in 0..go.size().area() / 2 {
        play_at_random(&mut go, &mut random);
    }
    go
}
