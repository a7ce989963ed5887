//! What is settled on a board: who owns each point, and which stones are dead.

use crate::board::{Colour, Point, Points, Position};
use crate::eval::go::{GoEvaluator, Setup, VariantRules, decided};
use crate::go::{Go, Rules, pass_alive_area};
use crate::random::Random;

/// A chain is dead if its points go to the enemy this surely, from 0 (a toss-up) to 1.
const DEAD: f32 = 0.25;

/// How much work a survey gets, where no net judges: the playouts for each first mover.
#[derive(Clone, Copy)]
pub enum Care {
    Glance = 32,
    Full = 256,
}

pub struct Survey {
    position: Position,
    /// From 1 (Black's) to -1, in reading order.
    ownership: Vec<f32>,
    pub dead: Points,
}

impl Survey {
    /// The same for the same position, whoever is to move and however it came about.
    pub fn new(evaluator: &GoEvaluator, position: &Position, care: Care) -> Self {
        let mut ownership = mean_ownership(evaluator, position, care as u32);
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

/// The mean with each colour to move.
fn mean_ownership(evaluator: &GoEvaluator, position: &Position, playouts: u32) -> Vec<f32> {
    let mut random = Random::new(0);
    let [black, white] = Colour::BOTH.map(|colour| {
        let go = Go::from_position(*position, colour, Rules::CHINESE, 7.5);
        evaluator.ownership(&Setup::new(go, VariantRules::default()), playouts, &mut random)
    });
    black.into_iter().zip(white).map(|(black, white)| black.midpoint(white)).collect()
}
