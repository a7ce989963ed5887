//! A position of the local game, and its rules.
//!
//! The rest of the board is a number of ko threats, each of which lets its owner retake a ko at
//! once. Two passes end the game, unless the defender still has threats: the attacker has then had
//! all the time needed to remove them, and play goes on without. That is what kills a bent four.

use super::graph::{ATTACKER, DEFENDER, Graph, Nodes, PASS, bit, each, several};
use crate::random::scatter;

/// What the defender has to do, and with what help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    /// The defender's ko threats, or if negative the attacker's. At most 7.
    pub threats: i8,
    /// Whether it is enough not to be captured.
    pub seki_lives: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    pub stones: [Nodes; 2],
    pub mover: usize,
    /// Where the mover would retake a ko.
    pub ko: Nodes,
    /// Passes in a row, not counting one that a ko ban forced.
    pub passes: u8,
    /// Whether the mover passed last time. Only the order of moves depends on it.
    pub has_waited: bool,
    pub terms: Terms,
}

impl State {
    /// A hash of the board, the turn and the ko.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        let turn = (self.mover as u64) << PASS;
        scatter(scatter(self.stones[ATTACKER] | turn) ^ self.stones[DEFENDER])
            ^ self.ko.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(self.ko.trailing_zeros())
    }

    /// All that the [`key`](Self::key) leaves out, in seven bits.
    #[inline(always)]
    pub fn tag(&self) -> u8 {
        (self.terms.threats + 8) as u8 | u8::from(self.terms.seki_lives) << 4 | self.passes << 5
    }

    #[inline(always)]
    pub fn empty(&self, graph: &Graph) -> Nodes {
        graph.all & !(self.stones[ATTACKER] | self.stones[DEFENDER])
    }

    #[inline(always)]
    fn has_threat(&self) -> bool {
        if self.mover == DEFENDER { self.terms.threats > 0 } else { self.terms.threats < 0 }
    }

    /// Who has won if nothing more happens.
    pub fn holder(&self, graph: &Graph) -> usize {
        usize::from(self.terms.seki_lives && graph.is_kept_by(self.stones[DEFENDER]))
    }

    /// The state after a legal move. `captures` are the [`Liberties`]' own.
    #[inline(always)]
    pub fn after(&self, graph: &Graph, node: usize, captures: Nodes) -> Self {
        let (own, enemy) = (self.mover & 1, !self.mover & 1);
        let mut next =
            Self { mover: enemy, ko: 0, passes: 0, has_waited: self.passes > 0, ..*self };
        if node == PASS {
            next.passes = if self.ko == 0 { self.passes + 1 } else { 0 };
            if next.passes == 2 && self.terms.threats > 0 {
                (next.passes, next.terms.threats) = (0, 0);
            }
            return next;
        }
        next.stones[own] |= bit(node);
        if captures & bit(node) != 0 {
            let (empty, mut taken) = (next.empty(graph), 0);
            for (chain, border) in graph.parts(graph.beside[node], self.stones[enemy]) {
                if border & empty == 0 && chain & graph.anchored[enemy] == 0 {
                    taken |= chain;
                }
            }
            next.stones[enemy] &= !taken;
            let is_alone = graph.beside[node] & !self.stones[enemy] == 0
                && bit(node) & graph.anchored[own] == 0;
            if is_alone && !several(taken) {
                next.ko = taken;
            }
            if self.ko == bit(node) {
                next.terms.threats -= self.terms.threats.signum();
            }
        }
        next
    }
}

/// What the liberties of the chains mean for the mover. Each field is a set of empty nodes.
#[derive(Clone, Copy, Default)]
pub struct Liberties {
    /// With the pass.
    pub legal: Nodes,
    pub captures: Nodes,
    pub ataris: Nodes,
    /// The last liberties of the mover's chains, and those of chains with two.
    pub rescues: Nodes,
    pub extensions: Nodes,
    /// Where a stone would join a chain that has liberties to spare.
    pub supported: Nodes,
}

impl Liberties {
    #[inline(always)]
    pub fn of(graph: &Graph, state: &State) -> Self {
        let empty = state.empty(graph);
        let by_count = |side: usize| {
            let (stones, anchored) = (state.stones[side & 1], graph.anchored[side & 1]);
            let mut sets = [0, 0, anchored & empty];
            for (chain, border) in graph.parts(stones, stones) {
                let liberties = border & empty;
                let count = if chain & anchored != 0 { 3 } else { liberties.count_ones() };
                sets[count.clamp(1, 3) as usize - 1] |= liberties;
            }
            sets
        };
        let [rescues, extensions, supported] = by_count(state.mover);
        let [captures, ataris, _] = by_count(state.mover ^ 1);
        let breathing = graph.neighbours(empty) & empty | extensions | supported | captures;
        let banned = if state.has_threat() { 0 } else { state.ko };
        let legal = breathing & !banned | bit(PASS);
        Self { legal, captures, ataris, rescues, extensions, supported }
    }

    /// Every legal move among `nodes`, with the state that it leads to.
    pub fn moves(
        self,
        graph: &Graph,
        state: State,
        nodes: Nodes,
    ) -> impl Iterator<Item = (usize, State)> {
        each(self.legal & nodes).map(move |node| (node, state.after(graph, node, self.captures)))
    }
}
