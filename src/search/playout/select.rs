//! Choosing which child to visit.

use super::Style;
use super::node::Children;
use super::tree::Arena;
use crate::game::Action;
use crate::random::Random;

/// The samples' worth of belief that an option is as good as its siblings, with which RAVE starts.
const RAVE_INERTIA: f32 = 6.0;
/// The visits by which the prior's bonus has lost 30% of its weight.
const BIAS_FADE: f32 = 8.0;

/// How many of a position's options are weighed after `visits`.
pub fn width(style: &Style, children: Children, visits: u32) -> usize {
    let width = style.first_width + style.widening * (visits as f32).sqrt();
    (width as usize).min(children.count.into())
}

/// The most promising child among those that `allows` lets through.
pub fn select(
    arena: &Arena,
    style: &Style,
    children: Children,
    visits: u32,
    allows: impl Fn(Action) -> bool,
) -> Option<usize> {
    let (nodes, raves) = (&arena.nodes[children.range()], &arena.raves[children.range()]);
    let mut width = width(style, children, visits);

    let (mut total, mut utility, mut explored) = (0.0, 0.0, 0.0);
    for node in &nodes[..width] {
        total += node.visits() as f32;
        utility += node.utility_sum();
        explored += if node.visits() > 0 { node.prior() } else { 0.0 };
    }
    let usual = if total > 0.0 { utility / total } else { 0.5 };
    let unvisited = usual - style.first_play_penalty * explored.sqrt();
    let exploration = style.exploration * (total + 1.0).sqrt();

    let mut best = (f32::NEG_INFINITY, None);
    for (index, (node, rave)) in nodes.iter().zip(raves).enumerate() {
        if index >= width {
            break;
        }
        let lost = node.proof().is_some_and(|proof| proof.winner != children.mover);
        if !allows(node.action()) {
            width += 1;
            continue;
        }
        let (visits, prior) = (node.visits() as f32, node.prior());
        let value = if style.rave_actions > 0 {
            let (weight, mean) = rave.get();
            let samples = weight + RAVE_INERTIA;
            let rave_sum = weight * mean + RAVE_INERTIA * unvisited;
            // Silver's schedule: RAVE's samples count for less as real ones come in.
            let real = 1.0 + samples / style.rave_equivalence;
            (rave_sum + real * node.utility_sum()) / (samples + real * visits)
        } else if visits > 0.0 {
            node.utility_sum() / visits
        } else {
            unvisited
        };
        let mut promise = value
            + exploration * prior / (1.0 + visits)
            + style.prior_bias * (prior * BIAS_FADE / (BIAS_FADE + visits)).sqrt();
        if lost {
            width += 1;
            promise -= 1e3;
        }
        if promise > best.0 {
            best = (promise, Some(children.first as usize + index));
        }
    }
    best.1
}

/// A child drawn by its prior, for chance.
pub fn draw(arena: &Arena, children: Children, random: &mut Random) -> usize {
    let priors = arena.nodes[children.range()].iter().map(|node| node.prior());
    children.first as usize + random.weighted(priors)
}
