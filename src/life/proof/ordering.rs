//! Which move to try first. A few rules of thumb and the net's policy give a start, and the rest is
//! learnt during the search, from the moves that win: the same shapes recur all over one proof.

use super::graph::{ATTACKER, DEFENDER, Graph, Nodes, bit};
use super::state::{Liberties, State};
use crate::life::tune;

const WEIGHT_BITS: u32 = 15;

/// The weights that bear on a move, and what the rules of thumb make of it.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    weights: [u16; 5],
    guess: f32,
}

pub struct Ordering {
    /// Binary logarithms of odds, by a hash of what they are about.
    weights: Box<[f32; 1 << WEIGHT_BITS]>,
    /// The same for each side and node, from the net.
    pub hints: [[f32; 64]; 2],
}

impl Ordering {
    pub fn new() -> Self {
        let weights = vec![0.0; 1 << WEIGHT_BITS].try_into().expect("the lengths agree");
        Self { weights, hints: [[0.0; 64]; 2] }
    }

    /// `eyes` are the points that could still be eyes, and `last` is the move before.
    #[inline(always)]
    pub fn traits(
        &self,
        graph: &Graph,
        (state, liberties): (&State, &Liberties),
        eyes: Nodes,
        last: usize,
        node: usize,
    ) -> Traits {
        let (side, beside, diagonal) = (state.mover & 1, graph.beside[node], graph.diagonal[node]);
        let is = |nodes: Nodes| nodes >> node & 1;
        let count = |nodes: Nodes| u64::from(nodes.count_ones());
        let (sides, corners) = (count(beside & eyes), count(diagonal & eyes));
        let air = count(beside & state.empty(graph));
        let breath = (air + is(liberties.extensions) + 2 * is(liberties.supported)).min(3);
        let (captures, rescues) = (is(liberties.captures), is(liberties.rescues));
        let tactics = captures | rescues << 1 | is(liberties.ataris) << 2 | breath << 3;
        let shape = sides | corners << 3 | is(eyes) << 6 | air << 7;
        let around = beside | diagonal;
        let pattern = (state.stones[ATTACKER] & around).wrapping_mul(0x2545_f491_4f6c_dd1d)
            ^ (state.stones[DEFENDER] & around).rotate_left(29);
        let place = (2 * node + side) as u64;
        let index = |kind: u64, about: u64, place: u64| {
            let mixed = (about ^ about >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 20;
            let mixed = (mixed ^ (place << 3 | kind) << 44).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (mixed >> (64 - WEIGHT_BITS)) as u16
        };
        let weights = [
            index(0, shape, side as u64),
            index(1, tactics | is(eyes) << 5 | sides.min(1) << 6, side as u64),
            index(2, pattern ^ tactics << 58, place),
            index(3, last as u64, place),
            index(4, eyes, place),
        ];
        let is_reckless = breath < 2 && captures == 0;
        let fills_eye = side == DEFENDER && sides == 0 && eyes & bit(node) != 0;
        let guess = tune(0, 0.9) * sides as f32
            + 0.4 * (corners + air) as f32
            + 2.0 * captures as f32
            + (rescues + is(liberties.ataris)) as f32
            - f32::from(is_reckless)
            - 3.0 * f32::from(fills_eye);
        Traits { weights, guess: guess + self.hints[side][node] }
    }

    /// The binary logarithm of the odds that the move is the one to play, but for a constant.
    #[inline(always)]
    pub fn merit(&self, traits: &Traits) -> f32 {
        let weight = |index: u16| self.weights[usize::from(index) % (1 << WEIGHT_BITS)];
        traits.weights.iter().fold(traits.guess, |sum, &index| sum + weight(index))
    }

    /// One step of gradient descent for a move that had this `chance`, and did or did not win.
    #[inline(always)]
    pub fn learn(&mut self, traits: &Traits, chance: f32, has_won: bool) {
        let step = tune(1, 0.3) * (f32::from(has_won) - chance);
        for index in traits.weights {
            self.weights[usize::from(index) % (1 << WEIGHT_BITS)] += step;
        }
    }
}

/// Within 6%, and the same on every machine.
#[inline(always)]
pub fn power_of_two(exponent: f32) -> f32 {
    f32::from_bits(((exponent.clamp(-30.0, 30.0) + 127.0) * (1 << 23) as f32) as u32)
}
