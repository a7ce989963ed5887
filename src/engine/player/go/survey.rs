//! What is settled on a board: who owns each point, and which stones are dead.

use crate::board::{Colour, Point, Points, Position};
use crate::eval::go::{GoEvaluator, Patterns, Setup, VariantRules, decided};
use crate::go::{Go, Rules, pass_alive_area};
use crate::random::Random;
use crate::search::Outcome;

/// A chain is dead if its points go to the enemy this surely, from 0 (a toss-up) to 1.
const DEAD: f32 = 0.25;

/// How much work a survey gets, in multiples of the evaluator's probes for each first mover.
#[derive(Clone, Copy)]
pub enum Care {
    Glance = 1,
    Full = 8,
}

pub struct Survey {
    position: Position,
    /// From 1 (Black's) to -1, in reading order.
    ownership: Vec<f32>,
    pub dead: Points,
}

impl Survey {
    /// The same for the same position, whoever is to move and however it came about.
    pub fn new(evaluator: &dyn GoEvaluator, position: &Position, care: Care) -> Self {
        let mut ownership = mean_ownership(evaluator, position, care as u32);
        if matches!(care, Care::Full) && evaluator.wants_second_opinion() {
            // A small net misreads capturing races, and playouts err elsewhere.
            let second = mean_ownership(&Patterns, position, 2);
            ownership.iter_mut().zip(second).for_each(|(own, second)| *own = own.midpoint(second));
        }
        for colour in Colour::BOTH {
            for point in pass_alive_area(position, colour).iter() {
                ownership[position.size().reading_order(point)] = colour.sign() as f32;
            }
        }
        let mut survey = Self { position: *position, ownership, dead: Points::EMPTY };
        for (colour, chain) in position.chains() {
            let lost: f32 = chain.iter().map(|point| survey.hold(!colour, point)).sum();
            if lost > DEAD * chain.len() as f32 {
                survey.dead |= chain;
            }
        }
        survey
    }

    /// How surely `colour` gets a point, from -1 to 1.
    pub fn hold(&self, colour: Colour, point: Point) -> f32 {
        colour.sign() as f32 * self.ownership[self.position.size().reading_order(point)]
    }

    /// The share of the board whose owner is known, from 0 to 1.
    pub fn decided(&self) -> f32 {
        decided(&self.ownership)
    }

    /// The board without its dead stones.
    pub fn cleared(&self) -> Position {
        self.position.without(self.dead)
    }
}

/// The mean over `rounds` of the evaluator's probes, with each colour to move.
fn mean_ownership(evaluator: &dyn GoEvaluator, position: &Position, rounds: u32) -> Vec<f32> {
    let mut sums = vec![0.0; position.size().area()];
    let (mut random, mut outcome, mut count) = (Random::new(0), Outcome::new(0), 0.0);
    for colour in Colour::BOTH {
        let go = Go::from_position(*position, colour, Rules::CHINESE, 7.5);
        let setup = Setup::new(go, VariantRules::default());
        let mut simulation = evaluator.simulation(&setup);
        for _ in 0..evaluator.style(&setup).probes * rounds {
            simulation.restart(&mut random);
            simulation.evaluate(&mut random, &mut outcome);
            simulation.add_ownership(&mut sums);
            count += 1.0;
        }
    }
    sums.into_iter().map(|sum| sum / count).collect()
}
