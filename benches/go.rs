//! Criterion benchmarks of the board, the playouts, the priors and the search.

use criterion::{Criterion, criterion_group, criterion_main};
use std::time::Duration;
use yose::internals::board::{Colour, MEDIUM, Position, SMALL, Size};
use yose::internals::engine::bench::{light_playouts, self_play};
use yose::internals::eval::go::GoEvaluator;
use yose::internals::eval::go::{playout, priors};
use yose::internals::random::Random;

fn board<const W: usize>(criterion: &mut Criterion, side: usize) {
    let size = Size::square(side);
    let empty = Position::new(size);
    let mut group = criterion.benchmark_group(format!("{side}x{side}"));
    group.sample_size(20).measurement_time(Duration::from_secs(3));
    group.bench_function("100 light playouts", |bencher| {
        bencher.iter(|| assert!(light_playouts::<W>(size, 100) > 100 * size.area() as u64));
    });
    group.bench_function("pattern playout", |bencher| {
        let mut random = Random::new(1);
        bencher
            .iter(|| assert!(!playout(&empty, Colour::Black, &mut random).occupied().is_empty()));
    });
    group.bench_function("priors", |bencher| {
        bencher.iter(|| assert_eq!(priors(&empty, Colour::Black, None).len(), size.area()));
    });
    group.bench_function("search of 1000 playouts", |bencher| {
        let digest = self_play(GoEvaluator::PLAYOUTS, size, 1, 1000, 1);
        bencher.iter(|| assert_eq!(self_play(GoEvaluator::PLAYOUTS, size, 1, 1000, 1), digest));
    });
    group.finish();
}

fn boards(criterion: &mut Criterion) {
    board::<SMALL>(criterion, 9);
    board::<MEDIUM>(criterion, 19);
}

criterion_group!(benches, boards);
criterion_main!(benches);
