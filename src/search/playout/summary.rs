//! Reading the tree: which action is best, and the report.

use super::Style;
use super::census::Census;
use super::node::{Children, Node};
use super::tree::{Arena, ROOT};
use crate::game::Action;
use crate::search::{Candidate, Report};

/// The longest line of play reported.
const LINE: usize = 30;

/// How proofs rank a child for `children.mover`: quick wins first, quick losses last.
fn proven_rank(node: &Node, children: Children) -> i32 {
    node.proof().map_or(0, |proof| {
        let nearness = 256 - i32::from(proof.plies);
        if proof.winner == children.mover { nearness } else { -nearness }
    })
}

/// The children, best first. That is by visits, except that a well-visited child leads if its
/// utility has the highest lower bound.
pub fn ranking(arena: &Arena, style: &Style, children: Children) -> Vec<usize> {
    let mut order: Vec<usize> = children.range().collect();
    // Other threads may be adding visits, and a sort needs keys that hold still.
    order.sort_by_cached_key(|&child| {
        let node = &arena.nodes[child];
        std::cmp::Reverse((proven_rank(node, children), node.visits()))
    });
    let leader = &arena.nodes[order[0]];
    let is_rival = |&&child: &&usize| {
        let node = &arena.nodes[child];
        node.proof().is_none() && node.visits() >= (leader.visits() / 3).max(8)
    };
    let bound = |child: usize| {
        let visits = arena.nodes[child].visits() as f32;
        arena.nodes[child].utility_sum() / visits - 2.5 * style.noise / visits.sqrt()
    };
    let rivals = order.iter().take_while(is_rival).count();
    if let Some(best) =
        (0..rivals).rev().max_by(|&a, &b| bound(order[a]).total_cmp(&bound(order[b])))
    {
        order[..=best].rotate_right(1);
    }
    order
}

fn line(arena: &Arena, mut index: usize) -> Vec<(Action, u64)> {
    let mut line = Vec::new();
    loop {
        let node = &arena.nodes[index];
        line.push((node.action(), node.visits().into()));
        let next = node.children().and_then(|children| {
            children.range().rev().max_by_key(|&child| {
                (proven_rank(&arena.nodes[child], children), arena.nodes[child].visits())
            })
        });
        match next {
            Some(child) if arena.nodes[child].visits() > 0 && line.len() < LINE => index = child,
            _ => return line,
        }
    }
}

/// The mean payoff and lead of the mover over all visits to `children`, with their number.
pub fn means(arena: &Arena, children: Children) -> (f32, f32, u64) {
    let (mut wins, mut leads, mut total) = (0.0, 0.0, 0);
    for child in children.range() {
        let visits = arena.nodes[child].visits();
        let (win, lead) = arena.tallies[child].means(visits);
        wins += f64::from(win) * f64::from(visits);
        leads += f64::from(lead) * f64::from(visits);
        total += u64::from(visits);
    }
    let divisor = total.max(1) as f64;
    (if total == 0 { 0.5 } else { (wins / divisor) as f32 }, (leads / divisor) as f32, total)
}

/// The report on the root, but for the playouts and time that it took.
pub fn report(arena: &Arena, style: &Style, top: Children, census: &Census) -> Report {
    let is_won = |node: &Node| node.proof().map(|proof| proof.winner == top.mover);
    let proven_win = is_won(&arena.nodes[ROOT]);
    let (winrate, score, visits) = means(arena, top);
    let winrate = proven_win.map_or(winrate, f32::from);
    let count = census.count.max(1.0);
    let variance = census.squares / count - (census.leads / count).powi(2);
    let score_stdev = variance.max(0.0).sqrt() as f32;
    let utilities: f32 = arena.nodes[top.range()].iter().map(Node::utility_sum).sum();
    let utility = if visits > 0 { 2.0 * utilities / visits as f32 - 1.0 } else { 0.0 };
    let candidate = |child: usize| {
        let node = &arena.nodes[child];
        let visits = node.visits();
        let own = if visits > 0 { arena.tallies[child].means(visits) } else { (winrate, score) };
        // Two made-up visits keep a short run of wins from looking certain.
        let share = (own.0 * visits as f32 + 1.0) / (visits as f32 + 2.0);
        let doubt = 4.0 * style.noise * (share * (1.0 - share) / (visits as f32 + 1.0)).sqrt();
        let utility =
            if visits > 0 { 2.0 * node.utility_sum() / visits as f32 - 1.0 } else { utility };
        let leads = census.leads_by_move.get(child - top.first as usize);
        let winrate = is_won(node).map_or(own.0, f32::from);
        Candidate {
            lcb: is_won(node).map_or((own.0 - doubt).max(0.0), f32::from),
            utility,
            utility_lcb: utility - 2.0 * doubt,
            score_stdev: leads.and_then(|leads| leads.deviation()).unwrap_or(score_stdev),
            prior: node.prior(),
            line: line(arena, child),
            ..Candidate::new(node.action(), visits.into(), winrate, own.1)
        }
    };
    let share = top.mover.colour().sign() as f32 / count as f32;
    Report {
        candidates: ranking(arena, style, top).into_iter().map(candidate).collect(),
        utility,
        score_stdev,
        proven_win,
        ownership: census.ownership.iter().map(|sum| (sum * share).clamp(-1.0, 1.0)).collect(),
        owners_by_move: census.owners_by_move.clone(),
        ..Report::new(visits, winrate, score)
    }
}
