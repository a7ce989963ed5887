//! Relevance zones (Shih, Wu, Wei and Wu, "A Novel Approach to Solving Goal-Achieving Problems for
//! Board Games", 2022): the nodes that a proof rests on. It holds wherever those are the same, so
//! once one move outside the zone has failed, all of them have.

use super::graph::{Graph, Nodes, PASS, bit, each, lowest};
use super::state::State;

/// The zone of `before`, given that of the state `after` a move in a proof that `winner` wins.
#[inline(always)]
pub fn before_move(
    graph: &Graph,
    (before, node, after): (&State, usize, &State),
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
pub fn is_outside(before: &State, after: &State, zone: Nodes) -> bool {
    ((before.stones[0] ^ after.stones[0]) | (before.stones[1] ^ after.stones[1])) & zone == 0
}

/// The zone of a state in which every legal move loses: it must also keep `illegal` moves so.
#[inline(always)]
pub fn of_loss(graph: &Graph, state: &State, illegal: Nodes, mut zone: Nodes) -> Nodes {
    let (loser, winner) = (state.mover & 1, !state.mover & 1);
    for node in each(illegal) {
        let (chain, border) = graph.flood_with_border(bit(node), state.stones[loser] | bit(node));
        zone = breathing(graph, state, winner, border, zone | chain | border, bit(node));
    }
    breathing(graph, state, winner, zone, zone, 0)
}

/// Adds to `zone` the chains of `side` that meet `seeds`, each with a liberty that is not `barred`.
#[inline(always)]
pub fn breathing(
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
