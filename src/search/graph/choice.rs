//! The choice of move: the order of the root's edges.
//!
//! Among the moves that are well read, the best has the highest lower bound on its utility. After a
//! few visits the prior still knows something that the search does not, so it has a say that fades.

use super::node::Node;
use super::table::{Child, Table};
use super::utility::Goal;
use crate::search::Tuning;

/// The square of the largest utility. The first few visits are taken to have nearly that variance,
/// however well they agree.
const WIDEST_VARIANCE: f32 = 1.96;

/// The standard error of a child's utility.
pub fn standard_error(child: &Child) -> f32 {
    let mean = &child.node.mean;
    if child.node.is_counted {
        return 0.0;
    }
    let samples = (mean.samples() * child.weight / mean.weight).max(1.0);
    ((mean.utility_variance() + WIDEST_VARIANCE / (1.0 + samples.powi(3))) / samples).sqrt()
}

/// Whether the child is the end of a game that its parent's mover has won.
pub fn is_won(child: &Child) -> bool {
    child.node.is_counted && child.node.own.value.winloss < 0.0
}

/// The places of a node's edges, best first. Those with no visit come last, by their priors.
pub fn ranking(table: &Table, node: &Node, goal: Goal, tuning: &Tuning) -> Vec<usize> {
    let most = table.children(node).map(|(_, child)| child.weight).fold(0.0, f32::max);
    let standing = |at: usize| {
        let edge = &node.edges[at];
        let Some(child) = table.child(edge) else { return (0, 0.0) };
        let merit = child.utility - tuning.caution * standard_error(&child)
            + tuning.trust * edge.prior.ln() / child.weight.sqrt();
        match () {
            () if goal == Goal::Win && is_won(&child) => (3, merit),
            () if child.weight >= tuning.least_share * most => (2, merit),
            () => (1, child.weight),
        }
    };
    let mut order = Vec::from_iter((0..node.edges.len()).map(|at| (standing(at), at)));
    order.sort_by(|(one, _), (other, _)| other.0.cmp(&one.0).then(other.1.total_cmp(&one.1)));
    order.into_iter().map(|(_, at)| at).collect()
}
