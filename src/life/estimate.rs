//! Where nothing can be proved: a search by the net that stays near the group and cares only about
//! who gets its stones.

use super::budget::Meter;
use super::enclosure::Enclosure;
use super::frame::Frame;
use super::{Certainty, Group, Outcome, Status, Survey};
use crate::board::{Colour, Point, Points};
use crate::net::NetPosition;
use crate::net::NetService;

/// What an evaluation counts as, in the prover's nodes for each point of its board.
const NODES_PER_POINT: u64 = 10;
/// A result this sure, from 0 (a toss-up) to 1, is no ko.
const CLEAR: f32 = 0.6;
/// One this sure needs only a tenth of the visits.
const PLAIN: f32 = 0.9;
/// The power to which the policy is raised, as the moves that kill are often unlikely ones.
const SOFTNESS: f32 = 0.7;
const EXPLORATION: f32 = 1.2;

pub struct Estimator<'a> {
    survey: &'a Survey,
    group: Group,
    /// Where the moves are.
    region: Points,
    frame: Option<Frame>,
}

struct Node {
    /// The move that leads here, on the frame's board.
    point: Option<Point>,
    prior: f32,
    visits: u32,
    /// The defender's hold on the group, from -1 to 1, as the best moves from here have it.
    value: f32,
    /// The net's own view of that.
    first_value: f32,
    children: Vec<Node>,
}

impl Node {
    fn new(point: Option<Point>, prior: f32) -> Self {
        Self { point, prior, visits: 0, value: 0.0, first_value: 0.0, children: Vec::new() }
    }

    fn favourite(&self) -> Option<&Self> {
        let weight = |node: &Self| node.visits as f32 + node.prior;
        self.children.iter().max_by(|one, other| weight(one).total_cmp(&weight(other)))
    }
}

impl<'a> Estimator<'a> {
    /// The most visits for a group in the open, and for one that should have been provable.
    pub const GLANCE: u32 = 200;
    pub const THOROUGH: u32 = 10_000;

    pub fn new(survey: &'a Survey, group: &Group, enclosure: &Enclosure) -> Self {
        let near =
            (0..4).fold(group.stones, |near, _| near.dilate() & survey.position.size().all());
        let region = if enclosure.is_open { near } else { enclosure.inside };
        Self { survey, group: *group, region, frame: None }
    }

    fn prepare(&mut self, meter: &mut Meter) -> Option<(&NetService, &Frame)> {
        let net = self.survey.net.as_deref()?;
        let frame = self.frame.get_or_insert_with(|| {
            let frame = Frame::new(self.survey, net, &self.group, self.region);
            meter.charge(frame.position.size().area() as u64 * NODES_PER_POINT);
            frame
        });
        Some((net, frame))
    }

    /// The net's chances for the moves near the group. None without a net, or with no budget.
    pub fn policy(&mut self, first: Colour, meter: &mut Meter) -> Vec<(Point, f32)> {
        if meter.is_spent() {
            return Vec::new();
        }
        let Some((net, frame)) = self.prepare(meter) else { return Vec::new() };
        let mut root = Node::new(None, 1.0);
        visit(&mut root, &mut frame.start(first), (net, frame), meter);
        let moves = root.children.iter();
        moves.filter_map(|child| Some((frame.on_board(child.point?), child.prior))).collect()
    }

    /// The outcome if `first` starts anywhere but on the points that are known to be `failures`.
    pub fn search(
        &mut self,
        first: Colour,
        failures: Points,
        visits: u32,
        meter: &mut Meter,
    ) -> Outcome {
        let by_sign = |value: f32| if value < 0.0 { Status::Dead } else { Status::Alive };
        let health = self.survey.health(self.group.colour, self.group.backbone());
        let prepared =
            if meter.is_spent() && self.frame.is_none() { None } else { self.prepare(meter) };
        let Some((net, frame)) = prepared else {
            return Outcome::bare(by_sign(health), Certainty::Estimated);
        };
        let mut root = Node::new(None, 1.0);
        let is_plain = |root: &Node| root.visits >= visits / 10 && root.value.abs() > PLAIN;
        visit(&mut root, &mut frame.start(first), (net, frame), meter);
        root.children.retain(|it| it.point.is_none_or(|at| !failures.contains(frame.on_board(at))));
        while root.visits < visits && !is_plain(&root) && !meter.is_spent() {
            visit(&mut root, &mut frame.start(first), (net, frame), meter);
        }

        let (mut position, mut has_ko) = (frame.start(first), false);
        let path = std::iter::successors(root.favourite(), |node| {
            node.favourite().filter(|next| next.visits > 1)
        });
        let mut line = Vec::new();
        for point in path.map_while(|node| node.point) {
            position.play(Some(point));
            has_ko |= position.boards[0].ko.is_some();
            line.push(Some(frame.on_board(point)));
        }
        let value = root.favourite().filter(|it| it.visits > 0).map_or(root.value, |it| it.value);
        let status = if has_ko && value.abs() < CLEAR { Status::Ko } else { by_sign(value) };
        let best = line.first().copied().flatten().into_iter().collect();
        Outcome { best, line, ..Outcome::bare(status, Certainty::Estimated) }
    }
}

/// Adds one position to the tree below `node`, which stands for `position`.
fn visit(
    node: &mut Node,
    position: &mut NetPosition,
    (net, frame): (&NetService, &Frame),
    meter: &mut Meter,
) {
    let sign = if position.to_move == frame.defender { 1.0 } else { -1.0 };
    node.visits += 1;
    if node.children.is_empty() {
        let (size, output) = (position.size(), net.evaluate(position));
        meter.charge(size.area() as u64 * NODES_PER_POINT);
        let hold = |point| output.ownership[size.reading_order(point)];
        node.value = sign * frame.target.iter().map(hold).sum::<f32>() / frame.target.len() as f32;
        node.first_value = node.value;
        if position.passes < 2 {
            let prior = |point| output.policy[size.reading_order(point)];
            let moves = frame.region.iter().filter(|&point| prior(point) >= 0.0);
            let soft = |point| prior(point).powf(SOFTNESS);
            node.children = moves.map(|point| Node::new(Some(point), soft(point))).collect();
            let total: f32 = node.children.iter().map(|child| child.prior).sum();
            node.children.iter_mut().for_each(|child| child.prior /= total.max(f32::MIN_POSITIVE));
            node.children.push(Node::new(None, 0.02));
        }
        return;
    }
    let (urge, unknown) = (EXPLORATION * (node.visits as f32).sqrt(), sign * node.value - 0.1);
    let appeal = |child: &Node| {
        let value = if child.visits == 0 { unknown } else { sign * child.value };
        value + urge * child.prior / (1 + child.visits) as f32
    };
    let children = node.children.iter_mut();
    let child = children.max_by(|a, b| appeal(a).total_cmp(&appeal(b))).expect("there is a pass");
    position.play(child.point);
    visit(child, position, (net, frame), meter);

    // Squares of the visits, so that the moves tried and dropped count for little.
    let weight = |child: &Node| (child.visits as f32).powi(2);
    let sum: f32 = node.children.iter().map(|child| weight(child) * child.value).sum();
    node.value = (node.first_value + sum) / (1.0 + node.children.iter().map(weight).sum::<f32>());
}
