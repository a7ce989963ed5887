//! Weights that learn by AdaGrad, and tables of 3×3 shapes whose rare entries borrow from commoner.

use yose::internals::patterns::playout::Shape;
use yose::internals::patterns::weights::SHAPES;
use yose::internals::patterns::weights::{Log, NEVER, STEPS};

const RATE: f32 = 0.12;
/// Where each weight's sum of squared gradients starts, which keeps rare weights near zero.
const CAUTION: f32 = 0.3;

/// Natural logarithms of weights, each with its sum of squared gradients.
pub struct Learner(Vec<(f32, f32)>);

impl Learner {
    pub fn new(count: usize) -> Self {
        Self(vec![(0.0, CAUTION); count])
    }

    pub fn get(&self, index: usize) -> f32 {
        self.0[index].0
    }

    pub fn climb(&mut self, index: usize, gradient: f32) {
        let (value, squares) = &mut self.0[index];
        *squares += gradient * gradient;
        *value += RATE * gradient / squares.sqrt();
    }
}

/// A natural logarithm as the file stores it.
pub fn stored(log: f32) -> Log {
    (log / std::f32::consts::LN_2 * STEPS as f32).round().max(f32::from(NEVER + 1)) as Log
}

/// A weight for each shape: the sum of one for the whole, one for its stones without their
/// liberties, and one for its sides alone. Shapes that mirror or turn into each other share all.
pub struct Shapes {
    parts: Vec<[u32; 3]>,
    learner: Learner,
}

impl Shapes {
    /// A symmetry `(start, step)` reads the ring from `start`, forwards for 1 and backwards for 7.
    pub fn new(symmetries: &[(usize, usize)]) -> Self {
        let least = |ring: [u8; 8]| {
            let image = |&(start, step): &(usize, usize)| {
                Shape::pack(std::array::from_fn(|place| ring[(start + step * place) % 8])).index()
            };
            symmetries.iter().map(image).min().expect("the identity is a symmetry")
        };
        let parts = (0..SHAPES).map(Shape::unpack).map(|ring| {
            let (mut stones, mut sides) = (ring, ring);
            for turn in 0..4 {
                stones[2 * turn] = match ring[2 * turn] {
                    Shape::ENEMY.. => Shape::ENEMY,
                    Shape::FRIEND.. => Shape::FRIEND,
                    other => other,
                };
                sides[2 * turn + 1] = 0;
            }
            [least(ring), SHAPES + least(stones), 2 * SHAPES + least(sides)].map(|part| part as u32)
        });
        Self { parts: parts.collect(), learner: Learner::new(3 * SHAPES) }
    }

    pub fn in_every_orientation() -> Self {
        Self::new(&[(0, 1), (2, 1), (4, 1), (6, 1), (0, 7), (2, 7), (4, 7), (6, 7)])
    }

    pub fn get(&self, shape: usize) -> f32 {
        self.parts[shape].iter().map(|&part| self.learner.get(part as usize)).sum()
    }

    pub fn climb(&mut self, shape: usize, gradient: f32) {
        self.parts[shape].iter().for_each(|&part| self.learner.climb(part as usize, gradient));
    }
}

/// Turns logarithms into the gradient of the log-likelihood that `chosen` is drawn by them.
pub fn softmax_gradient(logs: &mut [f32], chosen: usize) {
    logs.iter_mut().for_each(|log| *log = log.exp());
    let total: f32 = logs.iter().sum();
    logs.iter_mut().for_each(|weight| *weight /= -total);
    logs[chosen] += 1.0;
}
