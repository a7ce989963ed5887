//! What each colour can make sure of in a region, whatever the ko rule and the ko threats.
//!
//! Captures make the graph cyclic, so its positions are not short games. But each lies between
//! two that are. Black's is the value if White may retake every ko at once and endless play gives
//! White everything. It is found by sidling: start every position at the worst, and recompute it
//! from its options until nothing changes. Each round is a valid bound, since it describes a
//! strategy that never repeats a position. Where the two bounds meet, cycles do not matter and
//! the position is that short game in every sum.

use super::forms::{Form, Forms};
use super::graph::{Edge, Graph, Node};
use super::layout::Region;
use crate::board::{ByColour, Colour};
use crate::endgame::budget::{Budget, Halt};
use rustc_hash::FxHashMap;

/// Rounds after which a bound is left as it is.
const MAX_ROUNDS: u8 = 60;
/// The depth beyond which a bound that is still improving is left as it is.
const MAX_DEPTH: u32 = 64;

/// A region with bounds on each of its positions, in area.
pub struct Bounded {
    pub graph: Graph,
    pub forms: Forms,
    sure: ByColour<Vec<Form>>,
}

impl Bounded {
    pub fn new(region: &Region, suicide: bool, budget: &Budget) -> Result<Self, Halt> {
        let graph = Graph::explore(region, suicide, budget)?;
        let mut meter = budget.meter();
        // The order, with its keys while it is sorted and the bounds afterwards.
        meter.hold(graph.bytes() + 24 * graph.len())?;
        let mut order: Vec<Node> = (0..graph.len() as Node).collect();
        graph.sort(&mut order);
        let sidle = |keeper| sidle(&graph, &order, keeper, budget);
        let (black, white) = rayon::join(|| sidle(Colour::Black), || sidle(Colour::White));
        let mut forms = Forms::default();
        let sure = ByColour([black?, white?].map(|(scratch, mut values)| {
            let mut copies = FxHashMap::default();
            for value in &mut values {
                *value = forms.import((&scratch, *value), None, &mut copies);
            }
            values
        }));
        Ok(Self { graph, forms, sure })
    }

    pub fn bytes(&self) -> usize {
        self.graph.bytes() + self.forms.bytes() + 2 * size_of::<Form>() * self.graph.len()
    }

    /// What `keeper` can make sure of on the open points.
    pub fn sure(&self, node: Node, keeper: Colour) -> Form {
        self.sure[keeper][node as usize]
    }

    /// The same after a move, with what the move settles.
    pub fn sure_after(&self, edge: Edge, keeper: Colour) -> Form {
        self.sure(edge.to, keeper).plus(edge.gain())
    }

    /// The position's value, if cycles do not matter.
    pub fn value(&self, node: Node) -> Option<Form> {
        Some(self.sure(node, Colour::Black)).filter(|&low| low == self.sure(node, Colour::White))
    }

    /// The moves of `colour` less those that are no better than another even if every ko goes
    /// well for them. Some of those may still serve as ko threats.
    pub fn sensible_moves(&mut self, node: Node, colour: Colour) -> Vec<Edge> {
        let Self { graph, forms, sure } = self;
        let after = |edge: Edge, keeper| sure[keeper][edge.to as usize].plus(edge.gain());
        // A move that takes a ko may be banned, so it stands in for no other.
        let mut beats = |a: Edge, b: Edge| {
            !a.takes_ko() && forms.as_good(colour, after(a, colour), after(b, !colour))
        };
        let mut kept: Vec<Edge> = Vec::new();
        for &edge in graph.moves(node, colour) {
            if !kept.iter().any(|&rival| beats(rival, edge)) {
                kept.retain(|&rival| !beats(edge, rival));
                kept.push(edge);
            }
        }
        kept
    }
}

fn sidle(
    graph: &Graph,
    order: &[Node],
    keeper: Colour,
    budget: &Budget,
) -> Result<(Forms, Vec<Form>), Halt> {
    let (mut forms, mut meter) = (Forms::default(), budget.meter());
    let worst = |node| Form::number(-keeper.sign() * graph.open_points(node));
    let mut values: Vec<Form> = (0..graph.len() as Node).map(worst).collect();
    let mut changed_in = vec![0; graph.len()];
    let mut options = [Vec::new(), Vec::new()];
    for group in order.chunk_by(|&a, &b| graph.may_recur(a, b)) {
        for round in 1..=MAX_ROUNDS {
            let mut settled = true;
            for &node in group {
                let moves = Colour::BOTH.map(|colour| graph.moves(node, colour));
                let is_news = |edge: &Edge| {
                    !edge.is_irreversible() && changed_in[edge.to as usize] + 1 >= round
                };
                if round > 1 && !moves.iter().any(|moves| moves.iter().any(is_news)) {
                    continue;
                }
                meter.step(|| forms.bytes())?;
                for (options, moves) in options.iter_mut().zip(moves) {
                    options.clear();
                    options.extend(
                        moves.iter().map(|edge| values[edge.to as usize].plus(edge.gain())),
                    );
                }
                let value = forms.make([&options[0], &options[1]], || graph.count(node));
                if value != values[node as usize] && forms.depth(value) <= MAX_DEPTH {
                    (values[node as usize], changed_in[node as usize]) = (value, round);
                    settled = false;
                }
            }
            if settled {
                break;
            }
        }
    }
    Ok((forms, values))
}
