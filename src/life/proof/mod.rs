//! Proves who wins the local game, by depth-first proof-number search (Nagai, 2002).
//!
//! Read `graph` (the board), `state` (the rules) and `eyes` (where lines end) first, then `search`.
//! `relevance` spares it most moves, `ordering` says which to try first, `table` remembers, and
//! `path` deals with repetition.

mod eyes;
mod graph;
mod ordering;
mod path;
mod relevance;
mod search;
mod state;
mod table;

pub use graph::{ATTACKER, DEFENDER, Graph, PASS, bit};
pub use state::{Liberties, State, Terms};

use super::budget::Meter;
use eyes::Room;
use graph::Nodes;
use ordering::Ordering;
use path::Path;
use search::{Child, Limits};
use table::{ProofProgress, Table};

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

pub struct Prover {
    pub graph: Graph,
    table: Table,
    ordering: Ordering,
    path: Path,
    /// The children of every state on the path.
    children: Vec<Child>,
}

impl Prover {
    pub fn new(graph: Graph, table_bytes: usize) -> Self {
        let (table, ordering) = (Table::new(table_bytes), Ordering::new());
        Self { graph, table, ordering, path: Path::new(), children: Vec::new() }
    }

    /// Makes a move of `side` likelier to be tried, by the binary logarithm of a factor.
    pub fn hint(&mut self, side: usize, node: usize, bonus: f32) {
        self.ordering.hint(side, node, bonus);
    }

    /// None if the meter runs out first. A later call goes on from there.
    pub fn prove(&mut self, state: &State, meter: &mut Meter) -> Option<Proof> {
        let known = self.known(state).filter(|value| matches!(value, Value::Proved(_)));
        match known.unwrap_or_else(|| self.search(state, PASS, Limits::NONE, meter)) {
            Value::Proved(proof) => Some(proof),
            Value::Open { .. } => None,
        }
    }

    /// Who wins, if that has been proved.
    pub fn winner(&self, state: &State) -> Option<usize> {
        let Value::Proved(proof) = self.known(state)? else { return None };
        Some(proof.winner)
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
        if let Some(span) = self.path.find(key, tag) {
            return standstill(span);
        }
        let entry = self.table.get(key, tag)?;
        let ProofProgress { zone, is_general, span, to_win, to_lose, .. } = *entry;
        let Some(winner) = entry.winner.map(usize::from) else {
            return Some(Value::Open { to_win, to_lose });
        };
        let best = Some(usize::from(entry.best)).filter(|_| winner == state.mover);
        (span == 0 || self.path.context(span) == Some(entry.open)).then_some(Value::Proved(Proof {
            winner,
            best,
            zone,
            is_general,
            span,
        }))
    }
}
