//! Choosing which edge to visit: by its child's utility, and a bonus that its prior earns and its
//! visits wear away (PUCT).

use super::node::{Edge, Node};
use super::table::Table;
use crate::search::Tuning;

/// The weight at which exploration starts to grow. KataGo's figure, as are the next two.
const GROWTH_WEIGHT: f32 = 500.0;
/// The usual deviation of the utilities below a node, and how many evaluations that belief is worth.
const USUAL_SPREAD: f32 = 0.4;
const SPREAD_INERTIA: f32 = 2.0;
/// How much worse a visit in flight is taken to come out, which sends other threads elsewhere.
const VIRTUAL_LOSS: f32 = 0.3;

/// What the promise of an edge owes to its node.
pub struct Outlook {
    pub exploration: f32,
    /// The utility expected of an edge that has had no visit.
    unvisited: f32,
    weight_per_visit: f32,
}

impl Outlook {
    /// `first_play` is how much worse than its siblings an unvisited move is taken to be.
    pub fn new(table: &Table, node: &Node, tuning: &Tuning, first_play: f32) -> Self {
        let (mut weight, mut explored) = (0.0, 0.0);
        for (edge, child) in table.children(node) {
            weight += child.weight;
            explored += edge.prior;
        }
        let mean = &node.mean;
        let squares = USUAL_SPREAD.powi(2) * SPREAD_INERTIA + mean.utility_variance() * mean.weight;
        let spread = (squares / (SPREAD_INERTIA + (mean.weight - 1.0).max(0.0))).sqrt();
        let growth = tuning.exploration_growth * (weight / GROWTH_WEIGHT).ln_1p();
        let exploration = (tuning.exploration + growth)
            * (1.0 + tuning.spread_share * (spread / USUAL_SPREAD - 1.0))
            * (weight + 0.01).sqrt();
        // While the likely moves are unread, one bad child says little about the others.
        let expected = node.own.utility + explored * explored * (mean.utility - node.own.utility);
        Self {
            exploration,
            unvisited: expected - first_play * explored.sqrt(),
            weight_per_visit: mean.weight / node.visits as f32,
        }
    }

    pub fn promise(&self, table: &Table, edge: &Edge, prior: f32) -> f32 {
        let (utility, weight) =
            table.child(edge).map_or((self.unvisited, 0.0), |child| (child.utility, child.weight));
        let flying = f32::from(edge.in_flight) * self.weight_per_visit;
        let loss = if edge.in_flight > 0 { VIRTUAL_LOSS * flying / (flying + weight) } else { 0.0 };
        utility - loss + self.exploration * prior / (1.0 + weight + flying)
    }
}

/// The most promising edge of a node below the root.
pub fn select(table: &Table, node: &Node, tuning: &Tuning) -> usize {
    let outlook = Outlook::new(table, node, tuning, tuning.first_play);
    // Edges are first visited in their order, so only one of the untried can be the best.
    let untried = node.edges.iter().rposition(|edge| edge.child.is_some() || edge.in_flight > 0);
    let edges = node.edges.iter().take(untried.map_or(1, |last| last + 2));
    first_best(edges.map(|edge| outlook.promise(table, edge, edge.prior)))
}

/// The place of the highest figure, or of the first of several.
pub fn first_best(figures: impl Iterator<Item = f32>) -> usize {
    let better = |best: (usize, f32), next: (usize, f32)| if next.1 > best.1 { next } else { best };
    figures.enumerate().reduce(better).map_or(0, |best| best.0)
}
