//! The search at one state: its moves, the choice among them, and what their proofs add up to.
//!
//! Each open state has two estimates, of the work to prove that the mover wins and that the mover
//! loses. The search stays under the move that looks cheapest to win by until another looks much
//! cheaper, and an unlikely move's work counts for more.

use super::eyes::{self, Room};
use super::graph::{DEFENDER, Nodes, PASS, bit, each, lowest};
use super::ordering::{Ordering, Scene, Traits, power_of_two};
use super::relevance::{self, Refuted};
use super::state::{Liberties, State};
use super::table::ProofProgress;
use super::{Proof, Prover, Value};
use crate::board::tuned;
use crate::life::budget::Meter;

/// A longer line is left unread, which bounds the stack.
const DEEPEST: usize = 160;
/// More work than any search will do.
const ENDLESS: f32 = 1e30;
/// The work that a new state is taken to need.
const FIRST_WORK: f32 = 2.0;
/// No move's merit counts as further behind the first choice's than a pass's does.
const FURTHEST_BEHIND: f32 = 10.0;
/// The powers of the odds against a move by which it seems harder to win by, and easier to refute.
const HANDICAP_POWER: f32 = 0.8;
const SLIGHT_POWER: f32 = 0.4;
/// What is left of a move's handicap when the enemy has refuted another by playing there.
const KEY_POINT: f32 = 0.3;
/// The share of the work of further refutations that the hardest one does not do for them.
const OVERLAP: f32 = 0.7;
/// No estimate is more than so many times the work that has been done.
const WORK_AHEAD: f32 = 6.0;
/// The search stays with a move until it costs so many times the next, and so much more.
const STAY: (f32, f32) = (2.0, 8.0);
/// Each visit goes on until an estimate has grown by this factor.
const LEAST_STEP: f32 = 1.2;
/// The work that may go into a stone before a winning pass ends the game, or the ko threats.
const PATIENCE: f32 = 5.0;
const PATIENCE_FOR_THREATS: f32 = 100.0;

/// The estimates at which a search gives way to another.
#[derive(Clone, Copy)]
pub struct Limits {
    to_win: f32,
    to_lose: f32,
}

impl Limits {
    pub const NONE: Self = Self { to_win: ENDLESS, to_lose: ENDLESS };
}

#[derive(Clone, Copy)]
pub struct Child {
    node: usize,
    traits: Traits,
    /// The chance that this is the move to play.
    chance: f32,
    /// What its work counts for, as it is less likely than the first choice.
    handicap: f32,
    value: Value,
}

/// One visit to a state.
struct Visit<'a> {
    scene: Scene<'a>,
    /// Where its children start.
    first: usize,
    /// The meter's count if all the work on this state had been done in this visit.
    since: u64,
    refuted: Refuted,
    /// Those of the refutations that hold on any path.
    kept: Refuted,
    limits: Limits,
}

impl Prover {
    /// Works on a state until it is proved, or an estimate reaches its limit.
    pub(super) fn search(
        &mut self,
        state: &State,
        last: usize,
        limits: Limits,
        meter: &mut Meter,
    ) -> Value {
        tuned(
            #[inline(always)]
            || self.visit(state, last, limits, meter),
        )
    }

    #[inline(always)]
    fn visit(&mut self, state: &State, last: usize, limits: Limits, meter: &mut Meter) -> Value {
        let (key, tag) = (state.key(), state.tag());
        let stored = self.table.get(key, tag).copied();
        let since = meter.nodes().wrapping_sub(stored.map_or(0, |entry| entry.work.into()));
        meter.count();
        let room = &Room::of(&self.graph, state);
        if stored.is_none()
            && let Some((winner, zone)) = eyes::settled(&self.graph, state, room)
        {
            return Value::Proved(Proof { winner, best: None, zone, is_general: true, span: 0 });
        }
        if self.path.depth() > DEEPEST {
            let [to_win, to_lose] = [limits.to_win, limits.to_lose].map(|it| 2.0 * it.min(1e6));
            return Value::Open { to_win, to_lose };
        }
        let kept = match stored.filter(|entry| entry.winner.is_none()) {
            Some(ProofProgress { open, zone, is_general, .. }) => {
                Refuted { open, zone, is_general, span: 0 }
            }
            None => Refuted::none_of(room.reach & state.empty(&self.graph) | bit(PASS)),
        };
        let liberties = &Liberties::of(&self.graph, state);
        let (scene, first) = (Scene { state, liberties, room, last }, self.children.len());
        let mut visit = Visit { scene, first, since, refuted: kept, kept, limits };

        self.path.push(key, tag);
        self.expand(&visit);
        let value = self.descend(&mut visit, meter);
        self.children.truncate(first);
        self.path.pop();

        let work = u32::try_from(meter.nodes().wrapping_sub(since)).unwrap_or(u32::MAX);
        let entry = match value {
            Value::Open { to_win, to_lose } => {
                let Refuted { open, zone, is_general, .. } = visit.kept;
                ProofProgress {
                    open,
                    zone,
                    is_general,
                    to_win,
                    to_lose,
                    work,
                    ..ProofProgress::default()
                }
            }
            Value::Proved(Proof { winner, best, zone, is_general, span }) => {
                let (winner, best) = (Some(winner == DEFENDER), best.unwrap_or(PASS) as u8);
                let open = self.path.context(span).unwrap_or_default();
                ProofProgress {
                    open,
                    zone,
                    is_general,
                    winner,
                    best,
                    span,
                    work,
                    ..ProofProgress::default()
                }
            }
        };
        self.table.put(key, tag, entry);
        value
    }

    /// Lists the legal moves that are still open, with what is known or guessed of each.
    #[inline(always)]
    fn expand(&mut self, visit: &Visit) {
        let (scene @ Scene { state, liberties, room, last }, open) =
            (&visit.scene, visit.kept.open);
        let (mut total, mut highest) = (f32::MIN_POSITIVE, f32::MIN);
        for node in each(open & liberties.legal) {
            let (mut traits, mut merit, mut chance) = (Traits::default(), 0.0, 0.0);
            if node != PASS {
                traits = Ordering::traits(&self.graph, scene, node);
                merit = self.ordering.merit(&traits);
                chance = power_of_two(merit);
                (total, highest) = (total + chance, highest.max(merit));
            }
            let value = self.known(&state.after(&self.graph, node, liberties.captures));
            let value = value.unwrap_or(Value::Open { to_win: 0.0, to_lose: FIRST_WORK });
            self.children.push(Child { node, traits, chance, handicap: merit, value });
        }
        // A seki is shown soonest if the attacker fills the outside while the defender passes.
        let is_waiting = state.has_waited
            && state.holder(&self.graph) == state.mover
            && room.safe & bit(*last) != 0;
        let may_fill = state.passes > 0 && state.terms.seki_lives;
        let filler = if may_fill { lowest(scene.free(&self.graph) & open) } else { 0 };
        for child in &mut self.children[visit.first..] {
            let behind = match child.node {
                PASS if is_waiting => 0.0,
                PASS => FURTHEST_BEHIND,
                node if filler == bit(node) => 0.0,
                _ => (highest - child.handicap).min(FURTHEST_BEHIND),
            };
            child.chance /= total;
            child.handicap = power_of_two(HANDICAP_POWER * behind);
            if let Value::Open { to_win: to_win @ 0.0, .. } = &mut child.value {
                *to_win = power_of_two(-SLIGHT_POWER * behind);
            }
        }
    }

    /// Searches the most promising child again and again.
    #[inline(always)]
    fn descend(&mut self, visit: &mut Visit, meter: &mut Meter) -> Value {
        let Scene { state, liberties, .. } = visit.scene;
        loop {
            let (win, is_last_resort) = self.gather(visit);
            if let Some(proof) = win.filter(|_| !is_last_resort) {
                return Value::Proved(proof);
            }
            let (mut best, mut cost, mut second) = (None, f32::INFINITY, ENDLESS);
            let (mut sum, mut hardest) = (0.0, 0.0_f32);
            for (at, child) in self.children.iter().enumerate().skip(visit.first) {
                if let Value::Open { to_win, to_lose } = child.value
                    && visit.refuted.open & bit(child.node) != 0
                {
                    (sum, hardest) = (sum + to_win, hardest.max(to_win));
                    second = second.min(cost.max(to_lose * child.handicap));
                    if to_lose * child.handicap < cost {
                        (best, cost) = (Some((at, to_win)), to_lose * child.handicap);
                    }
                }
            }
            // Transpositions and cycles count the same work many times over, so the estimates are
            // held to what the work done so far can justify.
            let done = meter.nodes().wrapping_sub(visit.since) as f32;
            let most = WORK_AHEAD * (done + FIRST_WORK);
            let (to_win, to_lose) =
                (cost.min(most), (hardest + OVERLAP * (sum - hardest)).min(most));
            let limits = match win {
                // A stone that wins soon is worth finding, as its proof is of more use elsewhere.
                Some(proof) => {
                    let patience = if state.terms.threats > 0 && state.mover != DEFENDER {
                        PATIENCE_FOR_THREATS
                    } else {
                        PATIENCE
                    };
                    if best.is_none() || to_win >= patience || meter.is_spent() {
                        return Value::Proved(proof);
                    }
                    Limits { to_win: patience, ..Limits::NONE }
                }
                None => visit.limits,
            };
            let Some((best, own)) = best else { return Value::Proved(self.loss(visit)) };
            if to_win >= limits.to_win || to_lose >= limits.to_lose || meter.is_spent() {
                return Value::Open { to_win, to_lose };
            }
            let Child { node, handicap, .. } = self.children[best];
            let until = limits.to_win.min(second * STAY.0 + STAY.1);
            let limits = Limits {
                to_win: (limits.to_lose - to_lose + own).max(own * LEAST_STEP),
                to_lose: until.max(cost * LEAST_STEP) / handicap,
            };
            let after = state.after(&self.graph, node, liberties.captures);
            self.children[best].value = match self.known(&after) {
                Some(proved @ Value::Proved(_)) => proved,
                _ => self.search(&after, node, limits, meter),
            };
        }
    }

    /// Takes in the children that have been proved. Returns a proof of the state if one of them
    /// gives it, and whether that is only by a second pass.
    #[inline(always)]
    fn gather(&mut self, visit: &mut Visit) -> (Option<Proof>, bool) {
        let (Scene { state, liberties, .. }, first) = (visit.scene, visit.first);
        let mut last_resort = None;
        for at in first..self.children.len() {
            let Child { node, value: Value::Proved(proof), .. } = self.children[at] else {
                continue;
            };
            if visit.refuted.open & bit(node) == 0 {
                continue;
            }
            let step = (state, node, &state.after(&self.graph, node, liberties.captures));
            if proof.winner == state.mover {
                let win = relevance::win(&self.graph, step, proof);
                if node == PASS && state.passes > 0 && !win.is_general {
                    last_resort = Some(win);
                    continue;
                }
                for child in self.children[first..].iter().filter(|it| it.node.max(node) != PASS) {
                    self.ordering
                        .learn(&child.traits, f32::from(child.node == node) - child.chance);
                }
                return (Some(win), false);
            }
            // If the defender can ignore a stone that only strengthens the wall, the attacker
            // could do nothing with it, and so nothing without it.
            if proof.best == Some(PASS) && visit.scene.free(&self.graph) & bit(node) != 0 {
                return (
                    Some(Proof { best: None, span: proof.span.saturating_sub(1), ..proof }),
                    false,
                );
            }
            // A refutation that rests on everything waits, in case a better one makes it needless.
            if proof.zone != Nodes::MAX {
                visit.refuted.add(&self.graph, step, proof);
                if proof.span <= 1 {
                    visit.kept.add(&self.graph, step, proof);
                }
                // The enemy's best point is likely to be one's own.
                let is_key =
                    |child: &&mut Child| Some(child.node) == proof.best && child.node != PASS;
                if let Some(key) = self.children[first..].iter_mut().find(is_key) {
                    key.handicap = (key.handicap * KEY_POINT).max(1.0);
                }
            }
        }
        (last_resort, last_resort.is_some())
    }

    /// The proof of a state in which every move has been refuted.
    #[inline(always)]
    fn loss(&self, visit: &mut Visit) -> Proof {
        let Scene { state, liberties, .. } = visit.scene;
        for child in &self.children[visit.first..] {
            if let Value::Proved(proof) = child.value
                && visit.refuted.open & bit(child.node) != 0
            {
                let after = state.after(&self.graph, child.node, liberties.captures);
                visit.refuted.add(&self.graph, (state, child.node, &after), proof);
            }
        }
        visit.refuted.loss(&self.graph, state)
    }
}
