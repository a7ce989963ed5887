//! Proves who wins the local game, by depth-first proof-number search (Nagai, 2002).
//!
//! Read `graph` (the board), `state` (the rules) and `eyes` (where lines end) first. `relevance`
//! spares the search most moves, `ordering` says which to try first, and `table` remembers.
//!
//! A line that repeats is won by whoever wins when nothing more happens. Such a proof is only
//! reused at the end of the same moves, as in Kishimoto and Müller's "A General Solution to the
//! Graph History Interaction Problem" (2004).

mod eyes;
mod graph;
mod ordering;
mod relevance;
mod state;
mod table;

pub use graph::{ATTACKER, DEFENDER, Graph, Nodes, PASS, bit, each};
pub use state::{Liberties, State, Terms};

use super::budget::Meter;
use super::tune;
use crate::board::tuned;
use eyes::Room;
use ordering::{Ordering, Traits, power_of_two};
use table::{Entry, Table};

/// A longer line is left unread, which bounds the stack.
const DEEPEST: usize = 160;
/// More work than any search will do.
const ENDLESS: f32 = 1e30;

#[derive(Clone, Copy, Debug)]
pub struct Proof {
    pub winner: usize,
    /// The move that wins, if it is the mover who does and the position was not settled already.
    pub best: Option<usize>,
    pub zone: Nodes,
    /// Whether it holds under any terms: no ko or seki has a part in it.
    pub is_general: bool,
    /// How many plies before this state the earliest one is that the proof repeats.
    span: u8,
}

#[derive(Clone, Copy)]
enum Value {
    Proved(Proof),
    /// The estimated work to prove that the mover wins, and that the mover loses.
    Open {
        to_win: f32,
        to_lose: f32,
    },
}

#[derive(Clone, Copy)]
struct Child {
    node: usize,
    traits: Traits,
    /// The chance that this is the move to play.
    chance: f32,
    /// What its work to win counts for, as it is less likely than the first choice.
    handicap: f32,
    value: Value,
}

/// The moves of a state that have been refuted.
#[derive(Clone, Copy)]
struct Refuted {
    /// Those that have not, legal or not.
    open: Nodes,
    zone: Nodes,
    is_general: bool,
    span: u8,
}

pub struct Prover {
    pub graph: Graph,
    table: Table,
    ordering: Ordering,
    /// The running sum of the hashes of the states before this one, from zero.
    path: Vec<u64>,
    /// How many of those hashes end in each byte.
    on_path: [u8; 256],
    /// The children of every state on the path.
    children: Vec<Child>,
}

impl Prover {
    pub fn new(graph: Graph, table_bytes: usize) -> Self {
        let (table, ordering) = (Table::new(table_bytes), Ordering::new());
        Self { graph, table, ordering, path: vec![0], on_path: [0; 256], children: Vec::new() }
    }

    /// Makes a move of `side` likelier to be tried, by the binary logarithm of a factor.
    pub fn hint(&mut self, side: usize, node: usize, bonus: f32) {
        self.ordering.hints[side][node] = bonus;
    }

    /// None if the meter runs out first. A later call goes on from there.
    pub fn prove(&mut self, state: &State, meter: &mut Meter) -> Option<Proof> {
        match self.known(state).unwrap_or(Value::Open { to_win: 1.0, to_lose: 1.0 }) {
            Value::Proved(proof) => Some(proof),
            Value::Open { .. } => match self.search(state, PASS, (ENDLESS, ENDLESS), meter) {
                Value::Proved(proof) => Some(proof),
                Value::Open { .. } => None,
            },
        }
    }

    /// The nodes that have been spent on a state, as far as the table remembers.
    pub fn work(&self, state: &State) -> u32 {
        self.table.get(state.key(), state.tag()).map_or(0, |entry| entry.work)
    }

    /// Whether the position needs no reading.
    pub fn is_settled(&self, state: &State) -> bool {
        eyes::settled(&self.graph, state, &Room::of(&self.graph, state)).is_some()
    }

    /// The value of a state at the end of the path, if it needs no search.
    #[inline(always)]
    fn known(&self, state: &State) -> Option<Value> {
        let standstill = |span| {
            let (winner, zone) = (state.holder(&self.graph), Nodes::MAX);
            Some(Value::Proved(Proof { winner, best: None, zone, is_general: false, span }))
        };
        if state.passes == 2 {
            return standstill(0);
        }
        let (key, tag) = (state.key(), state.tag());
        let hash = key ^ u64::from(tag);
        if self.on_path[usize::from(hash as u8)] > 0 {
            let mut hashes = self.path.windows(2).rev().map(|sums| sums[1].wrapping_sub(sums[0]));
            if let Some(back) = hashes.position(|earlier| earlier == hash) {
                return standstill(back as u8 + 1);
            }
        }
        let entry = self.table.get(key, tag)?;
        let Entry { zone, is_general, span, to_win, to_lose, .. } = *entry;
        let Some(winner) = entry.winner.map(usize::from) else {
            return Some(Value::Open { to_win, to_lose });
        };
        let best = Some(usize::from(entry.best)).filter(|_| winner == state.mover);
        (span == 0 || self.context(span) == Some(entry.open)).then_some(Value::Proved(Proof {
            winner,
            best,
            zone,
            is_general,
            span,
        }))
    }

    /// A hash of the last states of the path.
    fn context(&self, span: u8) -> Option<u64> {
        let start = self.path.len().checked_sub(usize::from(span) + 1)?;
        Some(self.path[self.path.len() - 1].wrapping_sub(self.path[start]))
    }

    /// Works on a state until it is proved, or the work to win or to lose reaches its limit.
    fn search(
        &mut self,
        state: &State,
        last: usize,
        limits: (f32, f32),
        meter: &mut Meter,
    ) -> Value {
        tuned(
            #[inline(always)]
            || self.visit(state, last, limits, meter),
        )
    }

    #[inline(always)]
    fn visit(
        &mut self,
        state: &State,
        last: usize,
        limits: (f32, f32),
        meter: &mut Meter,
    ) -> Value {
        let (key, tag, start) = (state.key(), state.tag(), meter.nodes());
        meter.count();
        let room = Room::of(&self.graph, state);
        let stored = self.table.get(key, tag).copied();
        if stored.is_none()
            && let Some((winner, zone)) = eyes::settled(&self.graph, state, &room)
        {
            return Value::Proved(Proof { winner, best: None, zone, is_general: true, span: 0 });
        }
        if self.path.len() > DEEPEST {
            return Value::Open {
                to_win: 2.0 * limits.0.min(1e6),
                to_lose: 2.0 * limits.1.min(1e6),
            };
        }
        let mut refuted = match stored.filter(|entry| entry.winner.is_none()) {
            Some(Entry { open, zone, is_general, .. }) => {
                Refuted { open, zone, is_general, span: 0 }
            }
            None => {
                let open = room.reach & state.empty(&self.graph) | bit(PASS);
                Refuted { open, zone: 0, is_general: true, span: 0 }
            }
        };

        let (hash, first) = (key ^ u64::from(tag), self.children.len());
        self.path.push(self.path[self.path.len() - 1].wrapping_add(hash));
        self.on_path[usize::from(hash as u8)] += 1;
        let liberties = Liberties::of(&self.graph, state);
        self.expand((state, &liberties), room.eyes(state), last, refuted.open);
        let since = start.wrapping_sub(stored.map_or(0, |entry| entry.work.into()));
        let value = self.descend((state, &liberties), (first, since), &mut refuted, limits, meter);
        self.children.truncate(first);
        self.on_path[usize::from(hash as u8)] -= 1;
        self.path.pop();

        let work = u32::try_from(meter.nodes().wrapping_sub(since)).unwrap_or(u32::MAX);
        let entry = match value {
            Value::Open { to_win, to_lose } => {
                let Refuted { open, zone, is_general, .. } = refuted;
                Entry { open, zone, is_general, to_win, to_lose, work, ..Entry::default() }
            }
            Value::Proved(Proof { winner, best, zone, is_general, span }) => {
                let (winner, best) = (Some(winner == DEFENDER), best.unwrap_or(PASS) as u8);
                let open = self.context(span).unwrap_or_default();
                Entry { open, zone, is_general, winner, best, span, work, ..Entry::default() }
            }
        };
        self.table.put(key, tag, entry);
        value
    }

    /// Lists the legal moves among `open`, with what is known or guessed of each.
    #[inline(always)]
    fn expand(&mut self, at: (&State, &Liberties), eyes: Nodes, last: usize, open: Nodes) {
        let ((state, liberties), first) = (at, self.children.len());
        let (mut total, mut highest) = (f32::MIN_POSITIVE, f32::MIN);
        for node in each(open & liberties.legal) {
            let (mut traits, mut merit, mut chance) = (Traits::default(), 0.0, 0.0);
            if node != PASS {
                traits = self.ordering.traits(&self.graph, at, eyes, last, node);
                merit = self.ordering.merit(&traits);
                chance = power_of_two(merit);
                (total, highest) = (total + chance, highest.max(merit));
            }
            let value = self.known(&state.after(&self.graph, node, liberties.captures));
            let value = value.unwrap_or(Value::Open { to_win: 0.0, to_lose: tune(2, 2.0) });
            self.children.push(Child { node, traits, chance, handicap: merit, value });
        }
        for child in &mut self.children[first..] {
            let behind = if child.node == PASS { tune(3, 10.0) } else { highest - child.handicap };
            let behind = behind.min(tune(4, 10.0));
            child.chance /= total;
            child.handicap = power_of_two(tune(5, 0.8) * behind);
            if let Value::Open { to_win: to_win @ 0.0, .. } = &mut child.value {
                *to_win = power_of_two(-tune(6, 0.4) * behind);
            }
        }
    }

    /// Searches the most promising child again and again. `kept` gets the refutations that hold on
    /// any path.
    #[inline(always)]
    fn descend(
        &mut self,
        (state, liberties): (&State, &Liberties),
        (first, since): (usize, u64),
        kept: &mut Refuted,
        (mut win_limit, mut loss_limit): (f32, f32),
        meter: &mut Meter,
    ) -> Value {
        let (mut refuted, mut may_stop) = (*kept, true);
        loop {
            for at in first..self.children.len() {
                let Child { node, value: Value::Proved(proof), .. } = self.children[at] else {
                    continue;
                };
                if refuted.open & bit(node) == 0 {
                    continue;
                }
                let after = state.after(&self.graph, node, liberties.captures);
                if proof.winner == state.mover {
                    if node == PASS && after.passes == 2 && self.has_hope(first, refuted.open) {
                        (win_limit, loss_limit, may_stop) = (tune(10, 5.0), ENDLESS, false);
                        continue;
                    }
                    self.learn(first, node);
                    return Value::Proved(self.win((state, node, &after), proof));
                }
                refuted.add(&self.graph, (state, node, &after), proof);
                if proof.span <= 1 {
                    kept.add(&self.graph, (state, node, &after), proof);
                }
            }
            if refuted.open & liberties.legal == 0 {
                return Value::Proved(refuted.loss(&self.graph, state));
            }

            let (mut best, mut to_win, mut second) = (first, f32::INFINITY, ENDLESS);
            let (mut sum, mut hardest, mut own) = (0.0, 0.0_f32, 0.0);
            for (at, child) in self.children.iter().enumerate().skip(first) {
                if let Value::Open { to_win: theirs, to_lose } = child.value
                    && refuted.open & bit(child.node) != 0
                {
                    (sum, hardest) = (sum + theirs, hardest.max(theirs));
                    let cost = to_lose * child.handicap;
                    second = second.min(cost.max(to_win));
                    if cost < to_win {
                        (best, to_win, own) = (at, cost, theirs);
                    }
                }
            }
            // Transpositions and cycles count the same work many times over, so the estimates are
            // held to what the work done so far can justify.
            let most = tune(17, 6.0) * (meter.nodes().wrapping_sub(since) as f32 + tune(18, 2.0));
            let (cost, to_win) = (to_win, to_win.min(most));
            let to_lose = (hardest + tune(7, 0.7) * (sum - hardest)).min(most);
            if may_stop && (to_win >= win_limit || to_lose >= loss_limit) || meter.is_spent() {
                return Value::Open { to_win, to_lose };
            }
            let Child { node, handicap, .. } = self.children[best];
            let until = win_limit.min(second * tune(8, 2.0) + tune(9, 8.0));
            let limits = (
                (loss_limit - to_lose + own).max(own * tune(19, 1.2)),
                until.max(cost * tune(19, 1.2)) / handicap,
            );
            let after = state.after(&self.graph, node, liberties.captures);
            self.children[best].value = match self.known(&after) {
                Some(proved @ Value::Proved(_)) => proved,
                _ => self.search(&after, node, limits, meter),
            };
        }
    }

    /// Whether a stone may yet win soon. That is worth a try before passing, as it needs no terms.
    #[inline(always)]
    fn has_hope(&self, first: usize, open: Nodes) -> bool {
        self.children[first..].iter().any(|child| match child.value {
            Value::Open { to_lose, .. } => {
                open & bit(child.node) != 0 && to_lose * child.handicap < tune(10, 5.0)
            }
            Value::Proved(_) => false,
        })
    }

    #[inline(always)]
    fn learn(&mut self, first: usize, winner: usize) {
        for child in self.children[first..].iter().filter(|it| it.node != PASS && winner != PASS) {
            self.ordering.learn(&child.traits, child.chance, child.node == winner);
        }
    }

    /// The proof of a state, from that of the state after its winning move.
    #[inline(always)]
    fn win(&self, step: (&State, usize, &State), proof: Proof) -> Proof {
        let (before, node, _) = step;
        Proof {
            best: Some(node),
            zone: relevance::before_move(&self.graph, step, proof.winner, proof.zone),
            is_general: proof.is_general && before.ko != bit(node),
            span: proof.span.saturating_sub(1),
            winner: proof.winner,
        }
    }
}

impl Refuted {
    #[inline(always)]
    fn add(&mut self, graph: &Graph, step: (&State, usize, &State), proof: Proof) {
        let (before, node, after) = step;
        // A second pass is not like a move elsewhere: it ends the game, or the threats.
        let ends = before.passes > 0;
        self.open &= !bit(node);
        let zone = relevance::breathing(graph, after, proof.winner, proof.zone, proof.zone, 0);
        if relevance::is_outside(before, after, zone) && after.terms == before.terms {
            self.open &= zone | if ends { bit(PASS) } else { 0 };
            self.zone |= zone;
        } else {
            self.zone |= relevance::before_move(graph, step, proof.winner, zone);
        }
        self.is_general &= proof.is_general;
        self.span = self.span.max(proof.span.saturating_sub(1));
    }

    /// The proof, once only illegal moves are open.
    #[inline(always)]
    fn loss(&self, graph: &Graph, state: &State) -> Proof {
        Proof {
            winner: state.mover ^ 1,
            best: None,
            zone: relevance::of_loss(graph, state, self.open, self.zone),
            is_general: self.is_general && self.open & state.ko == 0,
            span: self.span,
        }
    }
}
