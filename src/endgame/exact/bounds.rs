//! What each colour can make sure of in a region, whatever the ko rule and the ko threats.
//!
//! Captures make the graph cyclic, so its positions are not short games. But each lies between
//! two that are. Black's is the value if White may retake every ko at once and endless play gives
//! White everything. It is found by sidling: start every position at the worst, and recompute it
//! from its options until nothing changes. Each round is a valid bound, since it describes a
//! strategy that never repeats a position. Where the two bounds meet, cycles do not matter and
//! the position is that short game in every sum. The stops are sidled first, as plain numbers.

use super::forms::{Form, Forms};
use super::graph::{Edge, Graph, Node};
use super::layout::Region;
use crate::board::{ByColour, Colour};
use crate::endgame::budget::{Budget, Halt};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// Rounds after which a bound is left as it is.
const MAX_ROUNDS: u8 = 60;
/// The depth beyond which a bound that is still improving is left as it is.
const MAX_DEPTH: u32 = 64;
/// In a graph of more positions than this, large forms cost more than searching in their place.
pub const LARGE_GRAPH: usize = 100_000;
const MAX_SIZE_IF_LARGE: u16 = 8;

/// A region with bounds on each of its positions, in area.
pub struct Bounded {
    pub graph: Graph,
    pub forms: Forms,
    /// The graph's [order](Graph::order).
    pub order: Vec<Node>,
    /// Each node's place in `bounds`. Millions of positions have only thousands of different ones.
    bounds_at: Vec<u32>,
    bounds: Vec<Bounds>,
}

/// What each colour can make sure of in one position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Bounds {
    sure: ByColour<Form>,
    stops: ByColour<Stops>,
}

impl Bounded {
    pub fn new(region: &Region, suicide: bool, budget: &Budget) -> Result<Self, Halt> {
        let graph = Graph::explore(region, suicide, budget)?;
        let mut meter = budget.meter();
        // The order, with its keys while it is sorted and the bounds afterwards.
        meter.hold(graph.bytes() + 28 * graph.len())?;
        let order = graph.order();
        let max_size = if graph.len() > LARGE_GRAPH { MAX_SIZE_IF_LARGE } else { u16::MAX };
        let bound = |keeper| -> Result<_, Halt> {
            let stops = sidle_stops(&graph, &order, keeper, budget)?;
            Ok((sidle((&graph, &order), (keeper, &stops), max_size, budget)?, stops))
        };
        let (black, white) = rayon::join(|| bound(Colour::Black), || bound(Colour::White));
        let ((black, black_stops), (white, white_stops)) = (black?, white?);
        // Both bounds are held while they are copied, and a copy is smaller than its source.
        meter
            .hold(graph.bytes() + 28 * graph.len() + (black.0.bytes() + white.0.bytes()) * 3 / 2)?;
        let mut forms = Forms::default();
        let (mut copies, mut index, mut bounds) =
            (ByColour::<FxHashMap<_, _>>::default(), FxHashMap::default(), Vec::new());
        let sides = ByColour([black, white]);
        let place = |node: usize| {
            let sure = ByColour::from_fn(|keeper| {
                let (scratch, values) = &sides[keeper];
                forms.import((scratch, values[node]), None, &mut copies[keeper])
            });
            let found = Bounds { sure, stops: ByColour([black_stops[node], white_stops[node]]) };
            *index.entry(found).or_insert_with(|| {
                bounds.push(found);
                bounds.len() as u32 - 1
            })
        };
        let bounds_at = (0..graph.len()).map(place).collect();
        Ok(Self { graph, forms, order, bounds_at, bounds })
    }

    pub fn bytes(&self) -> usize {
        self.graph.bytes()
            + self.forms.bytes()
            + 8 * self.graph.len()
            + size_of_val(&self.bounds[..])
    }

    fn at(&self, node: Node) -> &Bounds {
        &self.bounds[self.bounds_at[node as usize] as usize]
    }

    /// What `keeper` can make sure of on the open points.
    pub fn sure(&self, node: Node, keeper: Colour) -> Form {
        self.at(node).sure[keeper]
    }

    /// The same after a move, with what the move settles.
    pub fn sure_after(&self, edge: Edge, keeper: Colour) -> Form {
        self.sure(edge.to(), keeper).plus(edge.gain())
    }

    /// The position's value, if cycles do not matter.
    pub fn value(&self, node: Node) -> Option<Form> {
        Some(self.sure(node, Colour::Black)).filter(|&low| low == self.sure(node, Colour::White))
    }

    /// The best stop that `first` can hope for, less the worst that the other can: the most swing.
    pub fn gap(&self, node: Node) -> i32 {
        let stop = |first: Colour| i32::from(self.at(node).stops[!first][first as usize]);
        stop(Colour::Black) - stop(Colour::White)
    }

    /// The [places](Graph::places) of the moves of `colour`, less those that are worse than a pass, or
    /// no better than another, even if every ko goes well for them. Some of those may still serve as ko
    /// threats. The moves elsewhere gain at most `ceiling`.
    pub fn sensible_moves(
        &mut self,
        node: Node,
        colour: Colour,
        ceiling: i32,
    ) -> SmallVec<[usize; 16]> {
        let own = self.at(node).stops[colour].map(|stop| colour.sign() * i32::from(stop));
        // A tax lowers the best move's result by at most itself, and raises no move's.
        let least = own[!colour as usize].max(own[colour as usize] - ceiling);
        let gaining = self.graph.places(node, colour).filter_map(|place| {
            let edge = self.graph.edges()[place];
            let Bounds { sure, stops } = self.at(edge.to());
            let hope = i32::from(stops[!colour][!colour as usize]) + edge.gain();
            let sure = ByColour(sure.0.map(|form| form.plus(edge.gain())));
            (colour.sign() * hope >= least).then_some((place, edge.takes_ko(), sure))
        });
        let gaining: SmallVec<[_; 16]> = gaining.collect();
        // A move that takes a ko may be banned, so it stands in for no other.
        let mut beats = |a: usize, b: usize| {
            let ((_, takes_ko, a), (.., b)) = (gaining[a], gaining[b]);
            !takes_ko && self.forms.as_good(colour, a[colour], b[!colour])
        };
        let mut kept = SmallVec::<[usize; 16]>::new();
        for at in 0..gaining.len() {
            if !kept.iter().any(|&rival| beats(rival, at)) {
                kept.retain(|rival| !beats(at, *rival));
                kept.push(at);
            }
        }
        kept.into_iter().map(|at| gaining[at].0).collect()
    }
}

/// The stops of a position, with Black and with White to start.
type Stops = [i8; 2];

/// The keeper's stops in every position. They cost little, and show which moves can matter.
fn sidle_stops(
    graph: &Graph,
    order: &[Node],
    keeper: Colour,
    budget: &Budget,
) -> Result<Vec<Stops>, Halt> {
    let worst = |node| [(-keeper.sign() * graph.open_points(node)) as i8; 2];
    let (mut stops, mut meter) =
        (Vec::from_iter((0..graph.len() as Node).map(worst)), budget.meter());
    for group in order.chunk_by(|&a, &b| graph.may_recur(a, b)) {
        // Stops only ever move the keeper's way, so this ends.
        let mut settled = false;
        while !std::mem::replace(&mut settled, true) {
            for &node in group {
                meter.tick()?;
                let results = |colour: Colour| {
                    let result = |edge: &Edge| stop_after(&stops, *edge, !colour);
                    graph
                        .moves(node, colour)
                        .iter()
                        .map(result)
                        .fold(-1000, |best, result| best.max(colour.sign() * result))
                };
                let (black, white) = (results(Colour::Black), -results(Colour::White));
                let found = if black < white {
                    [graph.count(node).clamp(black, white); 2]
                } else {
                    [black, white]
                };
                let found = found.map(|stop| stop as i8);
                settled &= std::mem::replace(&mut stops[node as usize], found) == found;
            }
        }
    }
    Ok(stops)
}

fn stop_after(stops: &[Stops], edge: Edge, first: Colour) -> i32 {
    i32::from(stops[edge.to() as usize][first as usize]) + edge.gain()
}

/// The keeper's bound on every position. It starts as the keeper's worse stop, and stays that where
/// the form would be larger than `max_size`.
fn sidle(
    (graph, order): (&Graph, &[Node]),
    (keeper, stops): (Colour, &[Stops]),
    max_size: u16,
    budget: &Budget,
) -> Result<(Forms, Vec<Form>), Halt> {
    /// In place of a round: the position was given up.
    const COARSE: u8 = u8::MAX;
    let (mut forms, mut meter) = (Forms::default(), budget.meter());
    let worst = |stops: &Stops| Form::number(stops[!keeper as usize].into());
    let mut values: Vec<Form> = stops.iter().map(worst).collect();
    let mut changed_in = vec![0; graph.len()];
    let (mut hot, mut options) = (Vec::new(), [Vec::new(), Vec::new()]);
    for group in order.chunk_by(|&a, &b| graph.may_recur(a, b)) {
        hot.clear();
        hot.extend(
            group.iter().filter(|&&node| stops[node as usize][0] != stops[node as usize][1]),
        );
        for round in 1..=MAX_ROUNDS {
            let mut settled = true;
            for &node in &hot {
                if changed_in[node as usize] == COARSE {
                    continue;
                }
                let (mut has_news, mut is_coarse) = (round == 1, false);
                for (colour, options) in Colour::BOTH.into_iter().zip(&mut options) {
                    // A move that does no better than a pass is reversible, and leaves no trace.
                    let passed = i32::from(stops[node as usize][!colour as usize]);
                    let gains = |edge: &&Edge| {
                        colour.sign() * (stop_after(stops, **edge, !colour) - passed) > 0
                    };
                    options.clear();
                    for edge in graph.moves(node, colour).iter().filter(gains) {
                        let changed = changed_in[edge.to() as usize];
                        is_coarse |= changed == COARSE;
                        has_news |= !edge.is_irreversible() && changed >= round - 1;
                        options.push(values[edge.to() as usize].plus(edge.gain()));
                    }
                }
                if is_coarse {
                    changed_in[node as usize] = COARSE;
                } else if has_news {
                    meter.step(|| forms.bytes())?;
                    let value = forms.make([&options[0], &options[1]], || graph.count(node));
                    let old = values[node as usize];
                    if forms.size(value) > max_size || forms.depth(value) > MAX_DEPTH {
                        changed_in[node as usize] = COARSE;
                    } else if value != old && forms.as_good(keeper, value, old) {
                        (values[node as usize], changed_in[node as usize]) = (value, round);
                        settled = false;
                    }
                }
            }
            if settled {
                break;
            }
        }
    }
    Ok((forms, values))
}
