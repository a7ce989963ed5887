//! A node's mean, recomputed from its own evaluation and its children.
//!
//! A plain mean would count every blunder that exploration tried. So a child weighs less if it is
//! worse than likelier moves and has more visits than its prior deserves, and again if it is worse
//! than its siblings.

use super::node::{Bias, Mean, Node, NodeId};
use super::state::Value;
use super::table::{Child, Table};
use crate::search::Tuning;
use smallvec::SmallVec;

/// A child keeps this many times the weight that its prior deserves. KataGo's figure, as is the next.
const LENIENCE: f32 = 2.0;
/// A node speaks for its pattern with its children's weight to this power.
const BIAS_POWER: f32 = 0.85;

/// The visited children of a node, each with the weight that it has in the node's mean.
pub fn weighed<'a>(table: &'a Table, node: &'a Node, tuning: &Tuning) -> SmallVec<[Child<'a>; 16]> {
    let mut children = SmallVec::<[Child; 16]>::new();
    let (mut total, mut utilities, mut priors) = (0.0, 0.0, 0.0);
    for (edge, mut child) in table.children(node) {
        if total > 0.0 {
            let excess = child.weight - LENIENCE * total * edge.prior / priors;
            let gap = utilities / total - child.utility;
            if excess > 0.0 && gap > 0.0 {
                child.weight -= excess * (1.0 - (-tuning.pruning * gap).exp());
            }
        }
        total += child.weight;
        utilities += child.weight * child.utility;
        priors += edge.prior;
        children.push(child);
    }
    let mut skewed = 0.0;
    for child in &mut children {
        // A lead over the siblings is the surer, the more weight the child has.
        let lead =
            tuning.sharpness * (child.utility - utilities / total) * child.weight.sqrt().sqrt();
        child.weight *= if lead < 0.0 { (1.0 - lead).recip() } else { 2.0 - (1.0 + lead).recip() };
        skewed += child.weight;
    }
    children.iter_mut().for_each(|child| child.weight *= total / skewed);
    children
}

pub fn recompute(table: &mut Table, id: NodeId, tuning: &Tuning) {
    let node = &table[id];
    let mut sum = Sum::default();
    for child in weighed(table, node, tuning) {
        let Mean { value, utility, .. } = child.node.mean;
        sum.add(&Mean { value: -value, utility: -utility, ..child.node.mean }, child.weight);
    }
    let mut own = node.own;
    if node.is_end() {
        own.weight *= node.visits as f32;
        own.weight_square *= node.visits as f32;
    }
    let shift = tuning.bias * share_error(table, id, &sum.0);
    own.utility_square += shift * (2.0 * own.utility + shift);
    own.utility += shift;
    sum.add(&own, own.weight);
    table[id].mean = sum.mean();
}

/// Tells the node's pattern how far its `children` differ from its own evaluation, and returns that
/// error's mean over all the nodes of the pattern.
fn share_error(table: &mut Table, id: NodeId, children: &Mean) -> f32 {
    let node = &mut table[id];
    let Some(pattern) = node.pattern else { return 0.0 };
    let mut new = Bias::default();
    if children.weight > 0.0 {
        new.weight = children.weight.powf(BIAS_POWER);
        new.error_sum = new.weight * (children.utility / children.weight - node.own.utility);
    }
    let old = std::mem::replace(&mut node.bias, new);
    let all = table.biases.entry(pattern).or_default();
    all.error_sum += new.error_sum - old.error_sum;
    all.weight += new.weight - old.weight;
    if all.weight > 0.01 { all.error_sum / all.weight } else { 0.0 }
}

/// A [`Mean`] that is yet to be divided by its weight.
#[derive(Default)]
struct Sum(Mean);

impl Sum {
    fn add(&mut self, part: &Mean, weight: f32) {
        self.0.value.add(part.value, weight);
        self.0.utility += weight * part.utility;
        self.0.utility_square += weight * part.utility_square;
        self.0.weight += weight;
        self.0.weight_square += weight * weight / part.samples();
    }

    fn mean(&self) -> Mean {
        let (sum, share) = (self.0, self.0.weight.recip());
        let mut value = Value::default();
        value.add(sum.value, share);
        Mean {
            value,
            utility: sum.utility * share,
            utility_square: sum.utility_square * share,
            ..sum
        }
    }
}
