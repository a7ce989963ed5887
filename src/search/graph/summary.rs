//! Reading the graph into a report.

use super::backup::weighed;
use super::choice::{is_won, ranking, standard_error};
use super::node::{Edge, Node};
use super::state::Value;
use super::table::Table;
use super::utility::Goal;
use crate::game::Action;
use crate::search::{Candidate, Limits, Owners, Report, Tuning};

/// The longest line of play reported.
const LINE: usize = 30;
/// The standard errors between a mean and its reported lower bound, as KataGo's clients expect.
const BOUND: f32 = 5.0;
/// A node with less than this share of a map of ownership stands for all that is below it.
const FINEST_SHARE: f32 = 0.004;

/// The report on the root, but for the playouts and time that it took.
pub fn report(table: &Table, root: &Node, goal: Goal, limits: &Limits) -> Report {
    let tuning = &limits.net.tuning;
    let order = ranking(table, root, goal, tuning);
    let is_won = goal == Goal::Win && table.children(root).any(|(_, child)| is_won(&child));
    let owners = |node, is_movers| {
        let mut owners = Owners::default();
        gather(table, node, (1.0, is_movers), tuning, &mut owners);
        owners.weighing(node.mean.weight)
    };
    let best = |node: &Node| ranking(table, node, goal, tuning).first().copied();
    let candidate = |edge| candidate(table, root, edge, line(table, edge, best));
    let mapped = table.children(root).filter(|_| limits.maps_moves);
    let mut by_move: Vec<_> =
        mapped.map(|(edge, it)| (edge.action, owners(it.node, false))).collect();
    if limits.maps_moves && by_move.is_empty() {
        // With no move read, the first has the root's figures.
        by_move.extend(order.first().map(|&at| (root.edges[at].action, owners(root, true))));
    }
    let value = root.mean.value;
    Report {
        candidates: order.iter().map(|&at| candidate(&root.edges[at])).collect(),
        visits: root.visits.into(),
        weight: root.mean.weight,
        winrate: if is_won { 1.0 } else { value.winrate() },
        utility: root.mean.utility,
        score: value.lead,
        selfplay_score: value.score,
        score_stdev: value.score_variance().sqrt(),
        proven_win: is_won.then_some(true),
        ownership: owners(root, true).means().collect(),
        owners_by_move: by_move.into_iter().collect(),
        ..Report::default()
    }
}

fn candidate(table: &Table, root: &Node, edge: &Edge, line: Vec<(Action, u64)>) -> Candidate {
    let child = table.child(edge);
    let value: Value = child.map_or(root.mean.value, |child| -child.node.mean.value);
    let utility = child.map_or(root.mean.utility, |child| child.utility);
    let margin = child.map_or(2.0, |child| BOUND * standard_error(&child));
    Candidate {
        action: edge.action,
        visits: edge.visits.into(),
        weight: child.map_or(0.0, |child| child.weight),
        winrate: value.winrate(),
        lcb: (value.winrate() - margin / 2.0).max(0.0),
        no_result: value.no_result,
        utility,
        utility_lcb: utility - margin,
        score: value.lead,
        selfplay_score: value.score,
        score_stdev: value.score_variance().sqrt(),
        prior: edge.prior,
        line,
        image_of: None,
    }
}

/// The line in which each side makes the move that it would choose.
fn line(table: &Table, first: &Edge, best: impl Fn(&Node) -> Option<usize>) -> Vec<(Action, u64)> {
    let edges = std::iter::successors(Some(first), |edge| {
        let node = &table[edge.child?];
        Some(&node.edges[best(node)?]).filter(|edge| edge.visits > 0)
    });
    edges.take(LINE).map(|edge| (edge.action, edge.visits.into())).collect()
}

/// Adds a `share` of the ownership at and below `node`, with the weights that its mean has.
fn gather(
    table: &Table,
    node: &Node,
    (share, is_movers): (f32, bool),
    tuning: &Tuning,
    owners: &mut Owners,
) {
    let mut own = share;
    if share >= FINEST_SHARE {
        for child in weighed(table, node, tuning) {
            let part = share * child.weight / node.mean.weight;
            gather(table, child.node, (part, !is_movers), tuning, owners);
            own -= part;
        }
    }
    owners.add(own.max(0.0), node.ownership().map(|owner| if is_movers { owner } else { -owner }));
}
