//! The points in play, as a graph of at most 63 nodes, so that any set of them is one word.

use crate::board::{Colour, Point, Points, Position};
use crate::life::enclosure::Enclosure;

/// A set of nodes, one bit each.
pub type Nodes = u64;

/// The node that stands for a pass.
pub const PASS: usize = 63;

/// Indexes whatever the two sides have one each of.
pub const ATTACKER: usize = 0;
pub const DEFENDER: usize = 1;

/// No eye space of this many stones can be reduced to one eye.
const LEAST_HEAVY: usize = 7;

pub struct Graph {
    /// The points of each node: one, or a whole heavy chain.
    points: Vec<Points>,
    pub all: Nodes,
    pub beside: [Nodes; 64],
    pub diagonal: [Nodes; 64],
    /// The neighbours of every set, a byte at a time.
    spread: Box<[[Nodes; 256]; 8]>,
    /// For each side, the nodes beside stones of its own that cannot be captured.
    pub anchored: [Nodes; 2],
    /// How many more diagonals the attacker needs to make an eye here false.
    pub sound_corners: [u8; 64],
    /// The points that the defender must keep one of.
    pub target: Nodes,
    /// Or all of.
    pub needs_all: bool,
    /// Large chains that were made one node to fit. Whoever captures one has won.
    pub heavy: Nodes,
    pub stones: [Nodes; 2],
}

impl Graph {
    /// None if the enclosure is too large.
    pub fn new(position: &Position, enclosure: &Enclosure) -> Option<Self> {
        let points = nodes(position, enclosure.inside)?;
        let meeting = |set: Points| {
            (0..points.len()).fold(0, |nodes, at| nodes | u64::from(points[at].meets(set)) << at)
        };
        let colours = [!enclosure.defender, enclosure.defender];
        let mut graph = Self {
            all: meeting(enclosure.inside),
            beside: [0; 64],
            diagonal: [0; 64],
            spread: Box::new([[0; 256]; 8]),
            anchored: colours.map(|colour| meeting(enclosure.held[colour].neighbours())),
            sound_corners: [u8::MAX; 64],
            target: meeting(enclosure.target),
            needs_all: enclosure.needs_all,
            heavy: (0..points.len()).fold(0, |all, at| all | u64::from(points[at].len() > 1) << at),
            stones: colours.map(|colour: Colour| meeting(position.stones(colour))),
            points: Vec::new(),
        };
        let (size, wall) = (position.size(), enclosure.held[!enclosure.defender]);
        let has_false_eyes = !enclosure.surrounds_a_wall(size);
        for (node, &set) in points.iter().enumerate() {
            graph.beside[node] = meeting(set.neighbours() - set);
            if let Some(point) = set.first().filter(|_| set.len() == 1) {
                let corners = crate::life::diagonals(size, point);
                graph.diagonal[node] = meeting(corners);
                if has_false_eyes {
                    let needed: u8 = if corners.len() == 4 { 2 } else { 1 };
                    graph.sound_corners[node] = needed.saturating_sub((corners & wall).len() as u8);
                }
            }
        }
        for (byte, spread) in graph.spread.iter_mut().enumerate() {
            for set in 1..256_usize {
                let lowest = 8 * byte + set.trailing_zeros() as usize;
                spread[set] = spread[set & (set - 1)] | graph.beside[lowest];
            }
        }
        Some(Self { points, ..graph })
    }

    /// The point of a move, or none for the pass.
    pub fn point(&self, node: usize) -> Option<Point> {
        self.points.get(node)?.first()
    }

    pub fn node(&self, point: Point) -> Option<usize> {
        self.points.iter().position(|points| points.contains(point))
    }

    /// Whether the defender who gets these nodes has enough of the target.
    #[inline(always)]
    pub fn is_kept_by(&self, nodes: Nodes) -> bool {
        if self.needs_all { self.target & !nodes == 0 } else { self.target & nodes != 0 }
    }

    #[inline(always)]
    pub fn neighbours(&self, nodes: Nodes) -> Nodes {
        let of = |byte: usize| self.spread[byte][usize::from((nodes >> (8 * byte)) as u8)];
        of(0) | of(1) | of(2) | of(3) | of(4) | of(5) | of(6) | of(7)
    }

    /// The nodes of `within` that are connected to `seed`.
    #[inline(always)]
    pub fn flood(&self, seed: Nodes, within: Nodes) -> Nodes {
        self.flood_with_border(seed, within).0
    }

    /// The same, and all their neighbours.
    #[inline(always)]
    pub fn flood_with_border(&self, seed: Nodes, within: Nodes) -> (Nodes, Nodes) {
        let mut part = seed & within;
        loop {
            let border = self.neighbours(part);
            if border & within & !part == 0 {
                return (part, border);
            }
            part |= border & within;
        }
    }

    /// The connected parts of `within` that meet `seeds`, each with its neighbours.
    #[inline(always)]
    pub fn parts(&self, seeds: Nodes, within: Nodes) -> impl Iterator<Item = (Nodes, Nodes)> {
        let mut left = seeds & within;
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let part = (left != 0).then(|| self.flood_with_border(lowest(left), within))?;
                left &= !part.0;
                Some(part)
            },
        )
    }
}

/// A node for each point, but one for each of as many large chains as it takes to fit.
fn nodes(position: &Position, inside: Points) -> Option<Vec<Points>> {
    let chains = position.chains().map(|chain| chain.1);
    let mut large: Vec<_> =
        chains.filter(|chain| chain.len() >= LEAST_HEAVY && chain.is_within(inside)).collect();
    large.sort_by_key(Points::len);
    let (mut nodes, mut single) = (Vec::new(), inside);
    while nodes.len() + single.len() > PASS {
        nodes.push(large.pop()?);
        single -= nodes[nodes.len() - 1];
    }
    nodes.extend(single.iter().map(Points::single));
    Some(nodes)
}

#[inline(always)]
pub const fn bit(node: usize) -> Nodes {
    1 << node
}

/// The set of just the first of `nodes`.
#[inline(always)]
pub const fn lowest(nodes: Nodes) -> Nodes {
    nodes & nodes.wrapping_neg()
}

#[inline(always)]
pub const fn several(nodes: Nodes) -> bool {
    nodes & nodes.wrapping_sub(1) != 0
}

#[inline(always)]
pub fn each(mut nodes: Nodes) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let node = (nodes != 0).then(|| nodes.trailing_zeros() as usize % 64)?;
        nodes &= nodes - 1;
        Some(node)
    })
}
