//! A review written into its game's SGF. All that the file held stays, but for an earlier review.

use std::iter::successors;

use super::{Review, Verdict, action_name, lead_text};
use crate::board::{Colour, Size};
use crate::engine::record::point_name;
use crate::sgf::{Node, NodeId, Tree};

/// Starts each line that a review adds to a comment, so that the next review can replace it.
pub const MARK: &str = "Yose review: ";
/// Names the judgement of a move that a review added, for the same reason.
const OWN_JUDGEMENT: &str = "YR";
/// A loss that is marked as a bad move, and not only as a doubtful one.
const BLUNDER: f32 = 3.0;

impl Review {
    /// Adds comments, marks and better lines to `tree`, from which the reviewed record was read.
    pub fn annotate(&self, tree: &mut Tree, size: Size) {
        let mut verdicts = &self.moves[..];
        for id in tree.main_line().collect::<Vec<_>>() {
            withdraw(tree, id);
            let node = &mut tree[id];
            let names: &[&str] = if node.get("YA").is_some() { &["YA"] } else { &["B", "W"] };
            let count = node.properties.iter().filter(|it| names.contains(&&*it.name)).count();
            let here;
            (here, verdicts) = verdicts.split_at(count.min(verdicts.len()));
            let mut lines = if id == Tree::ROOT { self.summary() } else { Vec::new() };
            lines.extend(here.iter().flat_map(|verdict| self.remarks(verdict)));
            comment(node, &lines);
            if let [verdict] = here {
                mark(node, verdict);
                if verdict.is_mistake() || self.lesson_at(verdict.number).is_some() {
                    branch(tree, id, verdict, size);
                }
            }
        }
    }

    fn summary(&self) -> Vec<String> {
        let total = |colour| {
            let totals = self.totals(colour);
            let (lost, late) = (totals.lost, totals.lost_in_endgame);
            format!("{colour} lost {lost:.1} points, {late:.1} of them in the endgame.")
        };
        let method = format!("all figures are estimates, from {}.", self.method());
        [method].into_iter().chain(Colour::BOTH.map(total)).collect()
    }

    fn remarks(&self, verdict: &Verdict) -> Vec<String> {
        let (score, temperature) = (lead_text(verdict.score), verdict.temperature);
        let top = verdict.top_coupon.map_or(String::new(), |top| format!(", top coupon {top}"));
        let mut lines = vec![format!("score {score}, temperature {temperature:.1}{top}.")];
        if let Some(&better) = verdict.better.first().filter(|_| verdict.lost >= Verdict::NOTABLE) {
            let (played, better) = (action_name(verdict.played), action_name(better));
            lines.push(format!("{played} loses {:.1} against {better}.", verdict.lost));
        }
        lines.extend(self.lesson_at(verdict.number).into_iter().flat_map(|it| it.values()));
        lines
    }
}

/// Removes an earlier review's judgement of the move at `id`, and its better line unless the user
/// has added to that.
fn withdraw(tree: &mut Tree, id: NodeId) {
    if let Some(judgement) = tree[id].get(OWN_JUDGEMENT) {
        tree[id].remove(OWN_JUDGEMENT);
        if ["BM", "DO"].contains(&&*judgement) {
            tree[id].remove(&judgement);
        }
    }
    let is_ours = |&first: &NodeId| {
        let comment = tree[first].get("C").unwrap_or_default();
        let mut line = successors(Some(first), |&at| tree.children(at).next());
        comment.starts_with(&format!("{MARK}better by"))
            && !comment.contains('\n')
            && line.all(|at| {
                tree.children(at).count() <= 1
                    && tree[at].properties.len() == 1 + usize::from(at == first)
            })
    };
    let rivals = tree.parent(id).into_iter().flat_map(|parent| tree.children(parent).skip(1));
    for line in rivals.filter(is_ours).collect::<Vec<_>>() {
        tree.cut(line);
    }
}

fn comment(node: &mut Node, lines: &[String]) {
    if lines.is_empty() {
        return;
    }
    let old = node.values("C").collect::<Vec<_>>().join("\n");
    let own = old.split('\n').filter(|line| !line.starts_with(MARK)).collect::<Vec<_>>().join("\n");
    let own = own.trim_end_matches('\n');
    let gap = if own.is_empty() { "" } else { "\n\n" };
    let new: Vec<String> = lines.iter().map(|line| format!("{MARK}{line}")).collect();
    node.set("C", format!("{own}{gap}{}", new.join("\n")));
}

fn mark(node: &mut Node, verdict: &Verdict) {
    // A node may bear only one judgement of its move, and the user's stands.
    let is_judged = ["BM", "DO", "IT", "TE"].iter().any(|name| node.get(name).is_some());
    if verdict.is_mistake() && !is_judged && node.get("YA").is_none() {
        let (name, value) = if verdict.lost >= BLUNDER { ("BM", "1") } else { ("DO", "") };
        node.set(name, value);
        node.set(OWN_JUDGEMENT, name);
    }
}

/// Adds the better line as the last variation beside the move at `id`, unless one starts alike.
fn branch(tree: &mut Tree, id: NodeId, verdict: &Verdict, size: Size) {
    let sets_up = ["AB", "AW", "AE", "YD", "YC", "YA"].iter().any(|it| tree[id].get(it).is_some());
    let Some(mut last) = tree.parent(id).filter(|_| !sets_up) else { return };
    let colours = [verdict.colour, !verdict.colour].into_iter().cycle();
    for (step, (action, colour)) in verdict.better.iter().zip(colours).enumerate() {
        let point = action.point().map_or(String::new(), |point| point_name(size, point));
        if tree.children(last).any(|it| tree[it].get(colour.letter()).as_ref() == Some(&point)) {
            return;
        }
        last = tree.add_child(last);
        tree[last].set(colour.letter(), point);
        if step == 0 {
            comment(&mut tree[last], &[format!("better by {:.1} points.", verdict.lost)]);
        }
    }
}
