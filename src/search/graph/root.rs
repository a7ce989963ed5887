//! The root, where visits serve to choose a move and not only to value a position.

use super::node::{Edge, Node};
use super::select::{Outlook, first_best};
use super::state::Evaluation;
use super::table::Table;
use super::utility::Goal;
use crate::game::Action;
use crate::random::Random;
use crate::search::{NetOptions, Tuning};

/// The least share of the leader's visits that a preferred move gets.
const PREFERRED_SHARE: f32 = 0.2;

/// The position that a search starts from.
pub struct Root<'a, S> {
    pub evaluation: Evaluation,
    pub goal: Goal,
    pub state: S,
    /// The most positions that one thread evaluates together.
    pub batch: usize,
    /// Which moves the caller would rather play if they were as good: those of a lower class. The
    /// search reads the best of each such class well enough to tell.
    pub class: &'a dyn Fn(Action) -> u8,
}

/// How the root's edges are chosen.
pub struct RootPlan {
    /// For each edge, its class and the prior by which it is explored.
    classes: Vec<u8>,
    priors: Vec<f32>,
    noise: f32,
    random: Random,
}

impl RootPlan {
    pub fn new<S>(root: &Root<S>, edges: &[Edge], options: &NetOptions, random: Random) -> Self {
        // As in KataGo, noise also raises the priors, and the small ones most.
        let noise = options.wide_root_noise;
        let widened = |edge: &Edge| edge.prior.powf(1.0 / (1.0 + 4.0 * noise));
        let classes = edges.iter().map(|edge| (root.class)(edge.action)).collect();
        Self { classes, priors: edges.iter().map(widened).collect(), noise, random }
    }

    /// For each class that is preferred to the `leader`'s, its most visited edge.
    pub fn preferred<'a>(
        &'a self,
        node: &'a Node,
        leader: usize,
    ) -> impl Iterator<Item = usize> + 'a {
        (0..self.classes[leader]).filter_map(move |class| {
            let members = (0..node.edges.len()).rev().filter(|&at| self.classes[at] == class);
            members.max_by_key(|&at| node.edges[at].visits)
        })
    }

    pub fn select(&mut self, table: &Table, node: &Node, tuning: &Tuning) -> usize {
        let begun =
            |at: usize| (node.edges[at].visits + u32::from(node.edges[at].in_flight)) as f32;
        let leader = first_best(node.edges.iter().map(|edge| edge.visits as f32));
        let due = PREFERRED_SHARE * node.edges[leader].visits as f32;
        if let Some(preferred) = self.preferred(node, leader).find(|&at| begun(at) < due) {
            return preferred;
        }
        let mut outlook = Outlook::new(table, node, tuning, tuning.root_first_play);
        outlook.exploration *= tuning.root_exploration;
        first_best(node.edges.iter().zip(&self.priors).map(|(edge, &prior)| {
            let bonus = if self.noise > 0.0 { self.noise * bonus(&mut self.random) } else { 0.0 };
            outlook.promise(table, edge, prior) + bonus
        }))
    }
}

/// Nothing half of the time, and else the size of a draw that is about normal.
fn bonus(random: &mut Random) -> f32 {
    (2.0 * (random.fraction() + random.fraction() + random.fraction() - 1.5)).max(0.0)
}
