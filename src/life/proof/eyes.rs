//! Where a line ends: the defender has two eyes, or no room left for them.

use super::graph::{ATTACKER, DEFENDER, Graph, Nodes, bit, each, lowest, several};
use super::state::State;

/// What the attacker's safe stones leave to the defender.
#[derive(Clone, Copy)]
pub struct Room {
    /// The stones that the attacker cannot lose.
    pub safe: Nodes,
    /// All that the target could ever be joined to. A move elsewhere is a pass.
    pub reach: Nodes,
    /// The points of it that could be true eyes, but for the defender's own stones on some.
    space: Nodes,
}

impl Room {
    #[inline(always)]
    pub fn of(graph: &Graph, state: &State) -> Self {
        Self::within(graph, graph.flood(graph.anchored[ATTACKER], state.stones[ATTACKER]))
    }

    #[inline(always)]
    fn within(graph: &Graph, safe: Nodes) -> Self {
        let reach = graph.flood(graph.target, graph.all & !safe);
        let mut space = reach & !(graph.neighbours(safe) | graph.anchored[ATTACKER]);
        for node in each(space) {
            let corners = (graph.diagonal[node] & safe).count_ones();
            space ^= u64::from(corners >= graph.sound_corners[node].into()) << node;
        }
        Self { safe, reach, space }
    }

    #[inline(always)]
    pub fn eyes(&self, state: &State) -> Nodes {
        self.space & !state.stones[DEFENDER]
    }

    /// If the defender can neither get out nor make two eyes, the nodes that see to it.
    #[inline(always)]
    fn doom(&self, graph: &Graph, state: &State) -> Option<Nodes> {
        let (eyes, attackers) = (self.eyes(state), state.stones[ATTACKER]);
        if eyes.count_ones() > 6
            || self.reach & (graph.anchored[DEFENDER] | graph.heavy & attackers) != 0
        {
            return None;
        }
        let zone = self.safe | self.space & state.stones[DEFENDER];
        let rest = eyes ^ lowest(eyes);
        if !several(rest) && rest & !graph.beside[eyes.trailing_zeros() as usize % 64] == 0 {
            return Some(zone);
        }
        each(eyes & attackers).find_map(|vital| Some(zone | nakade(graph, attackers, eyes, vital)?))
    }
}

/// The nodes that make one eye of `eyes`, if the attacker's stone on `vital` does so.
///
/// That takes every point to be beside it, so that whatever the defender captures is a smaller
/// shape of the same kind. One empty point may be a step further, if it cannot be split off.
#[inline(always)]
fn nakade(graph: &Graph, attackers: Nodes, eyes: Nodes, vital: usize) -> Option<Nodes> {
    let far = eyes & !(graph.beside[vital] | bit(vital));
    if far == 0 {
        return Some(bit(vital));
    }
    let ways = graph.beside[far.trailing_zeros() as usize % 64] & eyes;
    let is_kept = !several(far) && far & attackers == 0 && (ways & attackers != 0 || several(ways));
    is_kept.then_some(bit(vital) | far | ways)
}

/// The winner, if the position needs no reading, and the nodes that make it so.
#[inline(always)]
pub fn settled(graph: &Graph, state: &State, room: &Room) -> Option<(usize, Nodes)> {
    let (attackers, defenders) = (state.stones[ATTACKER], state.stones[DEFENDER]);
    if graph.heavy & !(attackers | defenders) != 0 {
        return Some((state.mover ^ 1, graph.all));
    }
    if let Some(zone) = room.doom(graph, state) {
        return Some((ATTACKER, zone));
    }
    let linked = graph.flood(graph.anchored[DEFENDER], defenders);
    if graph.is_kept_by(linked) {
        return Some((DEFENDER, graph.flood(graph.target, linked)));
    }
    let alive = two_eyed(graph, state, DEFENDER, linked);
    if graph.is_kept_by(alive | linked) {
        return Some((DEFENDER, alive | linked));
    }

    let (mut safe, mut zone) = (room.safe, 0);
    // Only an attacker who is shut in as well has any need of eyes.
    if graph.anchored[DEFENDER] != 0 || graph.anchored[ATTACKER] == 0 {
        zone = two_eyed(graph, state, ATTACKER, safe);
        safe |= zone & attackers;
        if graph.target & !zone == 0 {
            return Some((ATTACKER, zone | safe));
        }
    }
    let (joined, links) = joinable(graph, state, safe);
    (safe, zone) = (safe | joined, zone | links);
    let lost = graph.target & !defenders;
    // A group that has lost most of its stones is dead, whatever might be made under them.
    if graph.needs_all && lost != 0 || 3 * lost.count_ones() > 2 * graph.target.count_ones() {
        let border = graph.neighbours(lost);
        let is_in_atari = |(chain, border): (Nodes, Nodes)| {
            chain & safe == 0 && !several(border & state.empty(graph))
        };
        let is_final = border & safe | lost & graph.anchored[ATTACKER] != 0;
        if is_final && !graph.parts(border, attackers).any(is_in_atari) {
            return Some((
                ATTACKER,
                zone | safe | lost | graph.neighbours(border & attackers) | border,
            ));
        }
    }
    let room = Some(safe).filter(|&safe| safe != room.safe).map(|it| Room::within(graph, it))?;
    Some((ATTACKER, zone | room.doom(graph, state)?))
}

/// The attacker's chains that cannot be cut off from the `safe` ones, and the points that see to
/// it: for each chain two of its own, so that when the defender takes one the other connects.
#[inline(always)]
fn joinable(graph: &Graph, state: &State, safe: Nodes) -> (Nodes, Nodes) {
    let (attackers, empty) = (state.stones[ATTACKER], state.empty(graph));
    let (mut joined, mut links) = (0, 0);
    loop {
        let (held, before) = (safe | joined, joined);
        let doors = (graph.neighbours(held) | graph.anchored[ATTACKER]) & empty & !links;
        for (chain, border) in graph.parts(graph.neighbours(doors), attackers & !held) {
            let ways = border & doors & !links;
            let other = if several(ways) {
                ways ^ lowest(ways)
            } else if ways != 0 && is_shut(graph, ways, held | chain) {
                border & empty & !links & !ways
            } else {
                0
            };
            if other != 0 {
                joined |= chain;
                links |= lowest(ways) | lowest(other);
            }
        }
        if joined == before {
            return (joined, links);
        }
    }
}

/// Whether a defender's stone on the one node of `point` would have only `stones` around it.
#[inline(always)]
fn is_shut(graph: &Graph, point: Nodes, stones: Nodes) -> bool {
    graph.beside[point.trailing_zeros() as usize % 64] & !stones == 0
        && point & graph.anchored[DEFENDER] == 0
}

/// The chains of a side that live by Benson's test, given that those of `safe` do, and their eyes.
#[inline(always)]
fn two_eyed(graph: &Graph, state: &State, side: usize, safe: Nodes) -> Nodes {
    let (own, empty) = (state.stones[side], state.empty(graph));
    let others = graph.all & !own;
    let exposed = empty & !graph.neighbours(own) | graph.anchored[side ^ 1];
    let mut eyes = others & !graph.flood(exposed, others);
    let mut alive = own & !safe;
    while several(eyes) {
        let before = alive;
        alive = 0;
        for (chain, border) in graph.parts(graph.neighbours(eyes), before) {
            let mut vital = graph.parts(border, eyes).filter(|eye| eye.0 & empty & !border == 0);
            if vital.nth(1).is_some() {
                alive |= chain;
            }
        }
        let spoilt = graph.flood(graph.neighbours(own & !safe & !alive), eyes);
        if spoilt == 0 || alive == 0 {
            return alive | graph.flood(graph.neighbours(alive), eyes);
        }
        eyes &= !spoilt;
    }
    0
}
