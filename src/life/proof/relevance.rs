//! Relevance zones (Shih, Wu, Wei and Wu, "A Novel Approach to Solving Goal-Achieving Problems for
//! Board Games", 2022): the nodes that a proof rests on. It holds wherever those are the same, so
//! once one move outside the zone has failed, all of them have.

use super::Proof;
use super::graph::{Graph, Nodes, PASS, bit, each, lowest};
use super::state::State;

/// A state, a move, and the state that it leads to.
type Step<'a> = (&'a State, usize, &'a State);

/// The moves of a state that have been refuted, and what their proofs have in common.
#[derive(Clone, Copy)]
pub struct Refuted {
    /// The moves that have not, legal or not.
    pub open: Nodes,
    pub zone: Nodes,
    pub is_general: bool,
    pub span: u8,
}

impl Refuted {
    pub fn none_of(open: Nodes) -> Self {
        Self { open, zone: 0, is_general: true, span: 0 }
    }

    #[inline(always)]
    pub fn add(&mut self, graph: &Graph, step: Step, proof: Proof) {
        let (before, node, after) = step;
        // A second pass is not like a move elsewhere: it ends the game, or the threats.
        let ends = before.passes > 0;
        self.open &= !bit(node);
        let zone = breathing(graph, after, proof.winner, proof.zone, proof.zone, 0);
        if is_outside(before, after, zone) && after.terms == before.terms {
            self.open &= zone | if ends { bit(PASS) } else { 0 };
            self.zone |= zone;
        } else {
            self.zone |= before_move(graph, step, proof.winner, zone);
        }
        self.is_general &= proof.is_general;
        self.span = self.span.max(proof.span.saturating_sub(1));
    }

    /// The proof, once only illegal moves are open.
    #[inline(always)]
    pub fn loss(&self, graph: &Graph, state: &State) -> Proof {
        Proof {
            winner: state.mover ^ 1,
            best: None,
            zone: of_loss(graph, state, self.open, self.zone),
            is_general: self.is_general && self.open & state.ko == 0,
            span: self.span,
        }
    }
}

/// The proof of a state, from that of the state after its winning move.
#[inline(always)]
pub fn win(graph: &Graph, step: Step, proof: Proof) -> Proof {
    let (before, node, after) = step;
    // To wait until the threats are gone, the winner must have nothing to fear anywhere.
    let has_waited = node == PASS && before.terms != after.terms && !proof.is_general;
    Proof {
        best: Some(node),
        zone: if has_waited {
            Nodes::MAX
        } else {
            before_move(graph, step, proof.winner, proof.zone)
        },
        is_general: proof.is_general && before.ko != bit(node),
        span: proof.span.saturating_sub(1),
        winner: proof.winner,
    }
}

/// The zone of `before`, given that of the state `after` a move in a proof that `winner` wins.
#[inline(always)]
fn before_move(
    graph: &Graph,
    (before, node, after): Step,
    winner: usize,
    mut zone: Nodes,
) -> Nodes {
    if node == PASS {
        return zone;
    }
    let enemy = after.mover & 1;
    let taken = before.stones[enemy] & !after.stones[enemy];
    zone |= bit(node);
    if taken != 0 {
        zone |= taken | graph.neighbours(taken);
        zone |= if after.ko != 0 { graph.beside[node] } else { 0 };
    }
    if enemy != winner {
        zone = breathing(graph, after, enemy, graph.beside[node] & zone, zone, 0);
    }
    breathing(graph, after, winner, zone, zone, 0)
}

/// Whether a move changed nothing in the zone of the proof that refutes it.
#[inline(always)]
fn is_outside(before: &State, after: &State, zone: Nodes) -> bool {
    ((before.stones[0] ^ after.stones[0]) | (before.stones[1] ^ after.stones[1])) & zone == 0
}

/// The zone of a state in which every legal move loses: it must also keep `illegal` moves so.
#[inline(always)]
fn of_loss(graph: &Graph, state: &State, illegal: Nodes, mut zone: Nodes) -> Nodes {
    let (loser, winner) = (state.mover & 1, !state.mover & 1);
    for node in each(illegal) {
        let (chain, border) = graph.flood_with_border(bit(node), state.stones[loser] | bit(node));
        zone = breathing(graph, state, winner, border, zone | chain | border, bit(node));
    }
    breathing(graph, state, winner, zone, zone, 0)
}

/// Adds to `zone` the chains of `side` that meet `seeds`, each with a liberty that is not `barred`.
#[inline(always)]
fn breathing(
    graph: &Graph,
    state: &State,
    side: usize,
    seeds: Nodes,
    mut zone: Nodes,
    barred: Nodes,
) -> Nodes {
    let empty = state.empty(graph) & !barred;
    for (chain, border) in graph.parts(seeds, state.stones[side & 1]) {
        zone |= chain;
        if chain & graph.anchored[side & 1] == 0 && border & empty & zone == 0 {
            zone |= lowest(border & empty);
        }
    }
    zone
}
