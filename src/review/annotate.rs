//! A review written into its game's SGF. All that the file held stays, but for an earlier review.

use std::collections::BTreeSet;
use std::iter::successors;

use super::{Review, ReviewedMove};
use crate::board::{Colour, Size};
use crate::engine::record::{REVIEW_WRITING, point_name};
use crate::files;
use crate::sgf::{Node, NodeId, Tree};

/// Starts each line that a review adds to a comment.
const MARK: &str = "Yose review: ";
/// Names the judgement of a move that a review added, so that the next review can replace it.
const OWN_JUDGEMENT: &str = "YR";
const JUDGEMENTS: [(&str, &str); 2] = [("DO", ""), ("BM", "1")];
/// A loss that is marked as a bad move, and not only as a doubtful one.
const BLUNDER: f32 = 3.0;

/// Fingerprints of what a review wrote. The next one replaces only what still matches, as the rest
/// holds a user's work.
#[derive(Default)]
struct Own(BTreeSet<String>);

impl Own {
    fn key(text: &str) -> String {
        format!("{:.8}", files::fingerprint(text))
    }

    fn add(&mut self, text: &str) {
        self.0.insert(Self::key(text));
    }

    fn has(&self, text: &str) -> bool {
        self.0.contains(&Self::key(text))
    }
}

impl Review {
    /// Adds comments, marks and better lines to `tree`, from which the reviewed record was read.
    pub fn annotate(&self, tree: &mut Tree, size: Size) {
        let (mut later, mut passed) = (&self.moves[..], 0);
        let listed = tree[Tree::ROOT].get(REVIEW_WRITING).unwrap_or_default();
        let (old, mut new) =
            (Own(listed.split_whitespace().map(String::from).collect()), Own::default());
        for id in tree.main_line().collect::<Vec<_>>() {
            let node = &tree[id];
            let names: &[&str] = if node.get("YA").is_some() { &["YA"] } else { &["B", "W"] };
            let count = node.properties.iter().filter(|it| names.contains(&&*it.name)).count();
            passed += count;
            let here;
            (here, later) = later.split_at(later.partition_point(|it| it.number <= passed));
            withdraw(tree, id, &old);
            let node = &mut tree[id];
            let mut lines = if id == Tree::ROOT { self.summary() } else { Vec::new() };
            lines.extend(here.iter().flat_map(|judged| self.remarks(judged)));
            comment(node, &lines, &old, &mut new);
            if let [judged] = here {
                mark(node, judged);
                if judged.is_mistake() {
                    let line = branch(tree, id, judged, size);
                    line.and_then(|first| spelling(tree, first)).inspect(|line| new.add(line));
                }
            }
        }
        tree[Tree::ROOT].set(REVIEW_WRITING, Vec::from_iter(new.0).join(" "));
    }

    fn summary(&self) -> Vec<String> {
        let total = |colour| {
            let totals = self.totals(colour);
            let (lost, late) = (totals.lost, totals.lost_in_endgame);
            format!("{colour} clearly lost {lost:.1} points, {late:.1} of them in the endgame.")
        };
        let method = format!("all figures are estimates, from {}.", self.method());
        [method].into_iter().chain(Colour::BOTH.map(total)).collect()
    }

    fn remarks(&self, judged: &ReviewedMove) -> Vec<String> {
        let (score, temperature) = (judged.score, judged.temperature);
        let gain = judged.cost_of_passing;
        let beside = |top| format!(", top coupon {top} against {gain:.1} on the board");
        let top = judged.top_coupon.map_or(String::new(), beside);
        let mut lines = vec![format!("score {score}, temperature {temperature:.1}{top}.")];
        if let Some(&better) = judged.better.first().filter(|_| judged.is_clear()) {
            let (played, better) = (judged.name(judged.played), judged.name(better));
            let kind = judged.kind.map_or(String::new(), |kind| format!(": {}", kind.words()));
            lines.push(format!("{played} loses {} against {better}{kind}.", judged.loss_text()));
        }
        lines.extend(self.lesson_at(judged.number).into_iter().flat_map(|it| it.values()));
        lines
    }
}

/// Removes an earlier review's judgement of the move at `id`, and its better line unless the user
/// has added to that.
fn withdraw(tree: &mut Tree, id: NodeId, old: &Own) {
    let node = &mut tree[id];
    for (name, value) in JUDGEMENTS {
        if node.get(OWN_JUDGEMENT).is_some_and(|it| it == name)
            && node.get(name).is_some_and(|it| it == value)
        {
            node.remove(name);
        }
    }
    node.remove(OWN_JUDGEMENT);
    let is_ours = |&first: &NodeId| spelling(tree, first).is_some_and(|line| old.has(&line));
    let rivals = tree.parent(id).into_iter().flat_map(|parent| tree.children(parent).skip(1));
    for line in rivals.filter(is_ours).collect::<Vec<_>>() {
        tree.cut(line);
    }
}

/// All that a variation holds, in whichever order an editor has saved its properties. None if it
/// branches.
fn spelling(tree: &Tree, first: NodeId) -> Option<String> {
    let node = |id: NodeId| {
        let properties = tree[id].properties.iter();
        let values = properties
            .flat_map(|it| it.values.iter().map(|value| format!("{}[{}]", it.name, value.text())));
        let sorted: BTreeSet<String> = values.collect();
        (tree.children(id).count() <= 1).then(|| String::from_iter(sorted) + ";")
    };
    successors(Some(first), |&id| tree.first_child(id)).map(node).collect()
}

fn comment(node: &mut Node, lines: &[String], old: &Own, new: &mut Own) {
    let before = node.values("C").collect::<Vec<_>>().join("\n");
    if lines.is_empty() && !before.contains(MARK) {
        return;
    }
    let theirs = before.split('\n').filter(|line| !(line.starts_with(MARK) && old.has(line)));
    let theirs = theirs.collect::<Vec<_>>().join("\n");
    let theirs = theirs.trim_end_matches('\n');
    let gap = if theirs.is_empty() || lines.is_empty() { "" } else { "\n\n" };
    let ours: Vec<String> = lines.iter().map(|line| format!("{MARK}{line}")).collect();
    ours.iter().for_each(|line| new.add(line));
    match format!("{theirs}{gap}{}", ours.join("\n")) {
        all if all.is_empty() => node.remove("C"),
        all => node.set("C", all),
    }
}

fn mark(node: &mut Node, judged: &ReviewedMove) {
    // A node may bear only one judgement of its move, and the user's stands.
    let is_judged = ["BM", "DO", "IT", "TE"].iter().any(|name| node.get(name).is_some());
    if judged.is_mistake() && !is_judged && node.get("YA").is_none() {
        let (name, value) = JUDGEMENTS[usize::from(judged.lost >= BLUNDER)];
        node.set(name, value);
        node.set(OWN_JUDGEMENT, name);
    }
}

/// Adds the better line as the last variation beside the move at `id`, unless one starts alike, and
/// gives its first node.
fn branch(tree: &mut Tree, id: NodeId, judged: &ReviewedMove, size: Size) -> Option<NodeId> {
    let sets_up = ["AB", "AW", "AE", "YD", "YC", "YA"].iter().any(|it| tree[id].get(it).is_some());
    let (mut last, mut first) = (tree.parent(id).filter(|_| !sets_up)?, None);
    let colours = [judged.colour, !judged.colour].into_iter().cycle();
    for (action, colour) in judged.better.iter().zip(colours) {
        let point = action.point().map_or(String::new(), |point| point_name(size, point));
        if tree.children(last).any(|it| tree[it].get(colour.letter()).as_ref() == Some(&point)) {
            return None;
        }
        last = tree.add_child(last);
        tree[last].set(colour.letter(), point);
        first.get_or_insert(last);
    }
    tree[first?].set("C", format!("{MARK}better by {:.1} points.", judged.lost));
    first
}
