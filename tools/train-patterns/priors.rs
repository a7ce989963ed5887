//! Learning the priors: which diamonds to keep, and every weight by maximum likelihood.

use crate::examples::{Cells, Example, replay};
use crate::games::Game;
use crate::learn::{Learner, Shapes, softmax_gradient, stored};
use rustc_hash::FxHashMap;
use yose::internals::board::MEDIUM;
use yose::internals::patterns::bucket::{BUCKETS, Bucket};
use yose::internals::patterns::playout::Shape;
use yose::internals::patterns::prior::{DIAMONDS, Surroundings, traits};
use yose::internals::patterns::weights::TRAITS;
use yose::internals::patterns::weights::Weights;

/// A diamond is kept if it was played this often, and there is room.
const FEWEST_PLAYS: u32 = 14;
const SLOTS: usize = BUCKETS * Bucket::SLOTS;

pub struct Priors {
    /// A weight for each slot of the diamonds' table, then for each trait.
    features: Learner,
    /// For each slot, that of the next smaller diamond.
    inner: Vec<Option<usize>>,
    shapes: Shapes,
    /// The features of each cell of the position at hand.
    found: Vec<Vec<u32>>,
}

fn slot(weights: &Weights, key: u32) -> Option<usize> {
    let bucket = Bucket::of(key);
    Some(bucket * Bucket::SLOTS + weights.diamonds[bucket].find(key)?)
}

impl Priors {
    /// Enters the diamonds most often played in `games` into the table of `weights`.
    pub fn new(games: &[&Game], weights: &mut Weights) -> Self {
        let mut plays: Vec<[u32; DIAMONDS.len()]> = Vec::new();
        for game in games {
            replay(game, |Example { board, colour, played, .. }| {
                let (mut keys, mut level) = ([0; DIAMONDS.len()], 0);
                Surroundings::new(board, colour).keys::<MEDIUM>(played, |key| {
                    keys[level] = key;
                    level += 1;
                    true
                });
                plays.push(keys);
            });
        }
        let mut inner = vec![None; SLOTS];
        for level in 0..DIAMONDS.len() {
            let mut counts: FxHashMap<(u32, Option<usize>), u32> = FxHashMap::default();
            for keys in &plays {
                let within = level.checked_sub(1).and_then(|smaller| slot(weights, keys[smaller]));
                *counts.entry((keys[level], within)).or_default() += 1;
            }
            let mut common: Vec<_> = counts.into_iter().filter(|c| c.1 >= FEWEST_PLAYS).collect();
            common.sort_unstable_by_key(|&(pattern, count)| (std::cmp::Reverse(count), pattern));
            let mut kept = 0;
            for ((key, within), _) in common {
                if let Some(place) = weights.diamonds[Bucket::of(key)].insert(key) {
                    inner[Bucket::of(key) * Bucket::SLOTS + place] = within;
                    kept += 1;
                }
            }
            eprintln!("{kept} diamonds of {} points", DIAMONDS[level]);
            plays.retain(|keys| slot(weights, keys[level]).is_some());
        }
        let (features, shapes) = (Learner::new(SLOTS + TRAITS), Shapes::in_every_orientation());
        Self { features, inner, shapes, found: vec![Vec::new(); Cells::CELLS] }
    }

    pub fn learn(&mut self, example: Example, weights: &Weights) {
        let Example { board, colour, recent, played } = example;
        let moves = example.moves();
        self.found.iter_mut().for_each(Vec::clear);
        traits(board, colour, recent, moves, &mut |cell, index| {
            self.found[cell].push((SLOTS + index) as u32);
        });
        let surroundings = Surroundings::new(board, colour);
        let shape = |cell: usize| Shape::at(board, colour, cell).index();
        let mut gradients: Vec<f32> = Vec::with_capacity(moves.len());
        for cell in moves.cells() {
            let found = &mut self.found[cell];
            surroundings.keys::<MEDIUM>(cell, |key| {
                slot(weights, key).map(|slot| found.push(slot as u32)).is_some()
            });
            let log: f32 = found.iter().map(|&index| self.features.get(index as usize)).sum();
            gradients.push(log + self.shapes.get(shape(cell)));
        }
        let chosen = moves.cells().position(|cell| cell == played).expect("a legal move");
        softmax_gradient(&mut gradients, chosen);
        for (cell, gradient) in moves.cells().zip(gradients) {
            // Most moves are so unlikely already that there is next to nothing to learn from them.
            if gradient.abs() > 1e-4 {
                self.shapes.climb(shape(cell), gradient);
                self.found[cell].iter().for_each(|&at| self.features.climb(at as usize, gradient));
            }
        }
    }

    pub fn write(&self, weights: &mut Weights) {
        for slot in 0..SLOTS {
            let nested = std::iter::successors(Some(slot), |&slot| self.inner[slot]);
            let log = nested.map(|slot| self.features.get(slot)).sum();
            weights.diamonds[slot / Bucket::SLOTS].weights[slot % Bucket::SLOTS] = stored(log);
        }
        for (shape, log) in weights.shapes.iter_mut().enumerate() {
            *log = stored(self.shapes.get(shape));
        }
        weights.traits = std::array::from_fn(|index| stored(self.features.get(SLOTS + index)));
    }
}
