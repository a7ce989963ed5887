//! A few numbers for each point that sum up what the teacher's heads read from its trunk. They say
//! where on the board a judgement comes from, and so teach far more than the judgement alone.
//!
//! They are the principal components of those channels, which hardly change as the board is turned.

use crate::games::Games;
use yose::internals::go::Rules;
use yose::internals::net::Evaluator;
use yose::internals::random::Random;

/// With these alone, b10c128's heads find its lead to within 0.14 points.
pub const HINTS: usize = 32;
/// The positions from which the components are found. They are always the same, so that the hints
/// of all chunks agree.
const SAMPLES: usize = 64;
const ROUNDS: usize = 200;
/// The range of a hint, in deviations of the first.
const REACH: f32 = 5.0;

pub struct Hinter {
    mean: Vec<f32>,
    /// For each channel, what it adds to each hint.
    shares: Vec<[f32; HINTS]>,
}

impl Hinter {
    pub fn new(teacher: &mut Evaluator, games: &Games) -> Self {
        let (mut random, mut points) = (Random::new(0), Vec::new());
        for _ in 0..SAMPLES {
            let game = &games.large[random.below(games.large.len())];
            let scene = game.after(random.below(game.moves.len()), Rules::CHINESE, game.komi);
            let (_, channels) = teacher.judge_openly(&scene, &scene.choices());
            points.extend(channels.chunks(channels.len() / game.size.area()).map(<[f32]>::to_vec));
        }
        Self::of(&points, &mut random)
    }

    fn of(points: &[Vec<f32>], random: &mut Random) -> Self {
        let (channels, share) = (points[0].len(), (points.len() as f32).recip());
        let mut mean = vec![0.0; channels];
        points.iter().for_each(|point| add_scaled(&mut mean, point, share));
        let mut covariance = vec![vec![0.0; channels]; channels];
        for mut point in points.iter().cloned() {
            add_scaled(&mut point, &mean, -1.0);
            for (row, value) in covariance.iter_mut().zip(&point) {
                add_scaled(row, &point, share * value);
            }
        }
        let stretched =
            |axis: &[f32]| -> Vec<f32> { covariance.iter().map(|row| dot(row, axis)).collect() };
        // Power iteration, each axis at right angles to those before it.
        let mut axes: Vec<Vec<f32>> = Vec::new();
        for _ in 0..HINTS {
            let mut axis: Vec<f32> = (0..channels).map(|_| random.fraction() - 0.5).collect();
            for _ in 0..ROUNDS {
                axis = stretched(&axis);
                for earlier in &axes {
                    let overlap = dot(&axis, earlier);
                    add_scaled(&mut axis, earlier, -overlap);
                }
                let length = dot(&axis, &axis).sqrt().max(f32::MIN_POSITIVE);
                axis.iter_mut().for_each(|value| *value /= length);
            }
            axes.push(axis);
        }
        let scale = f32::from(i8::MAX) / (REACH * dot(&axes[0], &stretched(&axes[0])).sqrt());
        let shares = |channel: usize| std::array::from_fn(|hint| scale * axes[hint][channel]);
        Self { mean, shares: (0..channels).map(shares).collect() }
    }

    /// From the channels of all the points.
    pub fn hints(&self, channels: &[f32]) -> Vec<[i8; HINTS]> {
        channels.chunks(self.mean.len()).map(|point| self.of_point(point)).collect()
    }

    fn of_point(&self, channels: &[f32]) -> [i8; HINTS] {
        let mut hints = [0.0; HINTS];
        for ((value, mean), shares) in channels.iter().zip(&self.mean).zip(&self.shares) {
            add_scaled(&mut hints, shares, value - mean);
        }
        hints.map(|hint| hint.round() as i8)
    }
}

fn dot(left: &[f32], right: &[f32]) -> f32 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

fn add_scaled(sums: &mut [f32], values: &[f32], factor: f32) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}
