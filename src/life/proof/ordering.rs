//! Which move to try first. Rules of thumb and the net's policy give a start, and the rest is
//! learnt during the search, from the moves that win: the same shapes recur all over one proof.
//!
//! Every weight is a binary logarithm of odds, and a move's merit is the sum of its weights.

use super::eyes::Room;
use super::graph::{ATTACKER, DEFENDER, Graph, Nodes};
use super::state::{Liberties, State};

const WEIGHT_BITS: u32 = 14;
const LEARNING_RATE: f32 = 0.4;

/// The weights that a search starts with, in tenths, for the attacker and the defender.
#[rustfmt::skip]
const THUMB: [[i8; RULES]; 2] = [[
    // Not on a possible eye, and on one: by the possible eyes beside it.
    -5, 15, 29, 28, 36,  2, -5, 3, 10, 30,
    // The same by those at its corners.
    -3, 9, 24, 12, 16,  3, -1, -1, 11, 15,
    // Quiet, a capture, a rescue, and both: by the liberties that it gets.
    -10, -31, -10, -8,  26, 36, 38, 44,  0, 2, 12, 22,  32, 35, 32, 30,
    // The same with an atari.
    0, -33, -1, 8,  26, 37, 34, 31,  10, 0, 23, 20,  39, 41, 40, 40,
    // Beside no attacker, the wall, a loose one, and both: by the defenders beside it.
    -2, 3, -1, -5, 18,  -15, 2, 12, 8, 0,  -11, 4, -2, 2, 0,  0, 33, 5, 0, 0,
    // Away from the last move, at its corner, and beside it: by the empty points beside it.
    -5, -3, -4, 3, 16,  7, 11, 16, 18, 16,  20, 17, 9, 13, 16,
    // With 0, 1 and 2 attackers at its corners: by the defenders there.
    -8, 3, 5, 4, 11,  -7, 1, 5, 4, 0,  2, 4, 6, 0, 0,
], [
    -6, 21, 17, 27, 36,  -25, -3, 24, 28, 35,
    -4, 10, 11, 12, 16,  5, -3, 6, 14, 17,
    -10, -15, -13, -3,  20, 22, 16, 28,  0, -5, 13, 32,  30, 34, 36, 32,
    0, -20, 0, 24,  24, 32, 32, 30,  10, 7, 28, 22,  39, 40, 40, 40,
    -2, 5, 3, -7, -12,  -11, -7, 11, 6, 0,  0, 14, 10, 15, 0,  -9, 5, 3, 0, 0,
    -7, -6, -3, 2, 16,  6, 8, 4, 9, 16,  19, 24, 18, 12, 16,
    -8, -3, 12, 6, 12,  -10, 5, 6, 2, 0,  -4, 2, 3, 0, 0,
]];
const RULES: usize = 102;

/// The places of the weights that bear on a move.
#[derive(Clone, Copy, Default)]
pub struct Traits([u16; 10]);

pub struct Ordering {
    /// The rules of thumb, then a hint for each side and node, and then hashed particulars.
    weights: Box<[f32; 1 << WEIGHT_BITS]>,
}

/// A state as the ordering sees it.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub state: &'a State,
    pub liberties: &'a Liberties,
    pub room: &'a Room,
    /// The move before.
    pub last: usize,
}

impl Scene<'_> {
    /// The attacker's moves that only add a stone to the wall.
    #[inline(always)]
    pub fn free(&self, graph: &Graph) -> Nodes {
        if self.state.mover == DEFENDER || self.state.ko != 0 {
            return 0;
        }
        let walled = graph.neighbours(self.room.safe) | graph.anchored[ATTACKER];
        walled & self.state.empty(graph) & !self.liberties.captures
    }
}

impl Ordering {
    const HINTS: usize = 2 * RULES;
    const HASHED: usize = Self::HINTS + 128;

    pub fn new() -> Self {
        let mut weights: Vec<f32> =
            THUMB.as_flattened().iter().map(|&it| f32::from(it) / 10.0).collect();
        weights.resize(1 << WEIGHT_BITS, 0.0);
        Self { weights: weights.try_into().expect("the lengths agree") }
    }

    pub fn hint(&mut self, side: usize, node: usize, bonus: f32) {
        self.weights[Self::HINTS + 2 * node + side] = bonus;
    }

    #[inline(always)]
    pub fn traits(graph: &Graph, scene: &Scene, node: usize) -> Traits {
        let Scene { state, liberties, room, last } = *scene;
        let (side, beside, diagonal) = (state.mover & 1, graph.beside[node], graph.diagonal[node]);
        let is = |nodes: Nodes| (nodes >> node & 1) as usize;
        let count = |nodes: Nodes| nodes.count_ones() as usize;
        let (eyes, air) = (room.eyes(state), count(beside & state.empty(graph)));
        let breath = (air + is(liberties.extensions) + 2 * is(liberties.supported)).min(3);
        let tactics = is(liberties.captures) + 2 * is(liberties.rescues) + 4 * is(liberties.ataris);
        let is_walled = beside & room.safe != 0 || is(graph.anchored[ATTACKER]) > 0;
        let nearness = is(graph.diagonal[last]) + 2 * is(graph.beside[last]);
        let loose = count(beside & state.stones[ATTACKER] & !room.safe).min(1);
        let rules = [
            5 * is(eyes) + count(beside & eyes),
            10 + 5 * is(eyes) + count(diagonal & eyes),
            20 + 4 * tactics + breath,
            52 + 5 * (usize::from(is_walled) + 2 * loose) + count(beside & state.stones[DEFENDER]),
            72 + 5 * nearness.min(2) + air,
            87 + 5 * count(diagonal & state.stones[ATTACKER]).min(2)
                + count(diagonal & state.stones[DEFENDER]),
        ];
        let around = beside | diagonal;
        let pattern = (state.stones[ATTACKER] & around).wrapping_mul(0x2545_f491_4f6c_dd1d)
            ^ (state.stones[DEFENDER] & around).rotate_left(29)
            ^ ((4 * tactics + breath) as u64) << 58;
        let place = 2 * node + side;
        let hashed = |kind: u64, about: u64| {
            let mixed = (about ^ about >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 20;
            let mixed =
                (mixed ^ ((place as u64) << 2 | kind) << 44).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let room = (1 << WEIGHT_BITS) - Self::HASHED as u64;
            Self::HASHED as u16 + (((mixed >> 32) * room) >> 32) as u16
        };
        let rule = |at: usize| (RULES * side + rules[at]) as u16;
        let (hint, reply) = ((Self::HINTS + place) as u16, hashed(1, last as u64));
        Traits([
            rule(0),
            rule(1),
            rule(2),
            rule(3),
            rule(4),
            rule(5),
            hint,
            reply,
            hashed(2, pattern),
            hashed(3, eyes),
        ])
    }

    #[inline(always)]
    pub fn merit(&self, traits: &Traits) -> f32 {
        let mut merit = 0.0;
        for index in traits.0 {
            merit += self.weights[usize::from(index) % (1 << WEIGHT_BITS)];
        }
        merit
    }

    /// One step of gradient descent for a move whose chance to win was too low by `error`.
    #[inline(always)]
    pub fn learn(&mut self, traits: &Traits, error: f32) {
        for &index in &traits.0[6..] {
            self.weights[usize::from(index) % (1 << WEIGHT_BITS)] += LEARNING_RATE * error;
        }
    }
}

/// Within 6%, and the same on every machine.
#[inline(always)]
pub fn power_of_two(exponent: f32) -> f32 {
    f32::from_bits(((exponent.clamp(-30.0, 30.0) + 127.0) * (1 << 23) as f32) as u32)
}
