//! Learning the playout policy: the odds on each reply against tenuki, and the weight of each
//! shape among moves that are no reply.

use crate::examples::Example;
use crate::learn::{Learner, Shapes, softmax_gradient, stored};
use yose::internals::board::NOWHERE;
use yose::internals::patterns::playout::{Shape, URGENT, VITAL, near_shapes, tactics};
use yose::internals::patterns::weights::{NEVER, Weights};
use yose::internals::patterns::weights::{SHAPES, TACTICS};
use yose::internals::random::Random;

/// Every reply starts this far below tenuki, so that one never seen stays unlikely.
const UNSEEN: f32 = -3.0;
/// Games stop before dead shapes are played out, so the odds on a vital point cannot be learnt.
const VITAL_ODDS: f32 = 4.0;
/// The other points against which a tenuki's shape is compared.
const RIVALS: usize = 5;
/// The power that flattens tenuki's weights, since a playout must also finish the game.
const FLATTENING: f32 = 0.7;
/// The share of random points that a playout should accept, which bounds a move's cost.
const ACCEPTED: f32 = 0.3;

#[derive(Clone, Copy)]
enum Reply {
    Near { diagonal: usize, shape: usize },
    Tactic(usize),
}

pub struct Playouts {
    near: [Shapes; 2],
    tactics: Learner,
    far: Shapes,
    /// How often each shape was a rival.
    met: Vec<f32>,
    replies: Vec<(usize, Reply, f32)>,
}

impl Playouts {
    pub fn new() -> Self {
        Self {
            near: [Shapes::new(&[(0, 1), (0, 7)]), Shapes::new(&[(0, 1), (2, 7)])],
            tactics: Learner::new(TACTICS),
            far: Shapes::in_every_orientation(),
            met: vec![0.0; SHAPES],
            replies: Vec::new(),
        }
    }

    pub fn learn(&mut self, example: Example, random: &mut Random) {
        let Example { board, colour, recent, played } = example;
        self.replies.clear();
        if usize::from(recent.0[0]) != NOWHERE {
            near_shapes(board, colour, recent.0[0].into(), |cell, diagonal, shape| {
                let shape = shape.index();
                let odds = (UNSEEN + self.near[diagonal].get(shape)).exp();
                self.replies.push((cell, Reply::Near { diagonal, shape }, odds));
            });
        }
        tactics(board, colour, recent, URGENT, &mut |cell, tactic| {
            let odds = (UNSEEN + self.tactics.get(tactic)).exp();
            self.replies.push((cell, Reply::Tactic(tactic), odds));
        });
        self.replies.retain(|reply| example.is_legal(reply.0));

        // A point may be offered several times, and its chance is the sum.
        let total = 1.0 + self.replies.iter().map(|reply| reply.2).sum::<f32>();
        let right: f32 = self.replies.iter().filter(|r| r.0 == played).map(|r| r.2).sum();
        for &(cell, reply, odds) in &self.replies {
            let gradient = if cell == played { odds / right } else { 0.0 } - odds / total;
            match reply {
                Reply::Near { diagonal, shape } => self.near[diagonal].climb(shape, gradient),
                Reply::Tactic(tactic) => self.tactics.climb(tactic, gradient),
            }
        }
        if right == 0.0 {
            self.learn_tenuki(example, random);
        }
    }

    fn learn_tenuki(&mut self, example: Example, random: &mut Random) {
        let Example { board, colour, played, .. } = example;
        let shapes: [usize; 1 + RIVALS] = std::array::from_fn(|place| {
            let rival = board.vacancies()[random.below(board.vacancies().len())];
            Shape::at(board, colour, if place == 0 { played } else { rival.into() }).index()
        });
        let mut gradients = shapes.map(|shape| self.far.get(shape));
        softmax_gradient(&mut gradients, 0);
        shapes.iter().zip(gradients).for_each(|(&shape, gradient)| self.far.climb(shape, gradient));
        shapes[1..].iter().for_each(|&shape| self.met[shape] += 1.0);
    }

    pub fn write(&self, weights: &mut Weights) {
        let chance = |shape: usize, ceiling: f32| {
            (FLATTENING * (self.far.get(shape) - ceiling)).exp().min(1.0)
        };
        let met: f32 = self.met.iter().sum();
        let accepted = |ceiling: f32| {
            (0..SHAPES).map(|shape| self.met[shape] * chance(shape, ceiling)).sum::<f32>() / met
        };
        let mut ceilings = (-100..100).map(|tenths| tenths as f32 / 10.0);
        let ceiling = ceilings.find(|&ceiling| accepted(ceiling) < ACCEPTED).unwrap_or(10.0);
        for shape in 0..SHAPES {
            let is_taboo = Shape::is_taboo(Shape::unpack(shape));
            let far = (255.0 * chance(shape, ceiling)).max(2.0) as u8;
            weights.far[shape] = if is_taboo { 0 } else { far };
            for (table, near) in weights.near.iter_mut().zip(&self.near) {
                table[shape] = if is_taboo { NEVER } else { stored(UNSEEN + near.get(shape)) };
            }
        }
        weights.tactics = std::array::from_fn(|tactic| stored(UNSEEN + self.tactics.get(tactic)));
        weights.tactics[VITAL].fill(stored(VITAL_ODDS.ln()));
    }
}
