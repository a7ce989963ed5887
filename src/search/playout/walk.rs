//! One visit: down the tree, an evaluation, and back up.

use super::census::{Census, Spread};
use super::node::{Children, Proof};
use super::select::{draw, select, width};
use super::summary::ranking;
use super::tree::{Arena, ROOT};
use super::utility::Utility;
use super::{Coverage, Outcome, Simulation, Style};
use crate::game::{Action, Seat};
use crate::random::Random;
use crate::search::Limits;

/// What all the threads of one search share.
pub struct Ground<'a> {
    pub arena: &'a Arena,
    pub style: &'a Style,
    pub utility: Utility,
    pub limits: &'a Limits,
}

/// A step of the way down.
#[derive(Clone, Copy)]
struct Step {
    node: usize,
    siblings: Children,
    parent_visits: u32,
}

/// One thread's means of visiting the tree. Aligned so that no two share a cache line.
#[repr(align(128))]
pub struct Walker<'a> {
    simulation: Box<dyn Simulation + 'a>,
    random: Random,
    outcome: Outcome,
    path: Vec<Step>,
    pub options: Vec<(Action, f32)>,
    pub census: Census,
}

impl<'a> Walker<'a> {
    pub fn new(simulation: Box<dyn Simulation + 'a>, style: &Style, random: Random) -> Self {
        let (outcome, census) = (Outcome::new(style.rave_actions), Census::new(style.points));
        Self { simulation, random, outcome, path: Vec::new(), options: Vec::new(), census }
    }

    /// Goes to the root, and says who acts there.
    pub fn restart(&mut self) -> Option<Seat> {
        self.path.clear();
        self.outcome.clear();
        self.simulation.restart(&mut self.random);
        self.simulation.mover()
    }

    /// Evaluates the position reached.
    pub fn evaluate(&mut self) -> &Outcome {
        self.simulation.evaluate(&mut self.random, &mut self.outcome);
        self.census.add(&self.outcome, &*self.simulation);
        &self.outcome
    }

    /// Fills `options` with at most `most` of the position's, likeliest first, with their priors.
    /// Returns whether they are complete.
    pub fn list(&mut self, mover: Seat, limits: &Limits, most: usize) -> bool {
        self.options.clear();
        let mut complete = self.simulation.options(&mut self.options) == Coverage::Complete;
        assert!(!self.options.is_empty(), "a mover has an option");
        complete &= !limits.restrict(mover, self.path.len(), &mut self.options);
        let total: f32 = self.options.iter().map(|option| option.1).sum();
        // Positive floats sort as their bits do, and the action settles ties on every system.
        let rank = |option: &(Action, f32)| (!option.1.to_bits(), option.0);
        if self.options.len() > most && mover != Seat::CHANCE {
            self.options.select_nth_unstable_by_key(most, rank);
            self.options.truncate(most);
            complete = false;
        }
        self.options.sort_unstable_by_key(rank);
        self.options.iter_mut().for_each(|option| option.1 /= total);
        complete
    }

    /// `root_visits` is the number of visits that the root has had.
    pub fn visit(&mut self, ground: &Ground, root_visits: u32) {
        self.restart();
        let Ground { arena, style, .. } = *ground;
        let (mut index, mut visits) = (ROOT, root_visits);
        let mut known = None;
        while let Some(mover) = self.simulation.mover() {
            let Some(children) = self.children(ground, index, mover, visits) else { break };
            let simulation = &self.simulation;
            let chosen = match mover {
                Seat::CHANCE => Some(draw(arena, children, &mut self.random))
                    .filter(|&child| simulation.allows(arena.nodes[child].action())),
                _ if style.hidden => {
                    select(arena, style, children, visits, |action| simulation.allows(action))
                }
                // The move that a proof has picked should not trail in visits.
                _ if index == ROOT && visits % 2 == 0 && arena.nodes[ROOT].proof().is_some() => {
                    Some(ranking(arena, style, children)[0])
                }
                _ => select(arena, style, children, visits, |_| true),
            };
            let Some(child) = chosen else { break };
            self.path.push(Step { node: child, siblings: children, parent_visits: visits });
            (index, visits) = (child, arena.nodes[child].enter());
            self.simulation.play(arena.nodes[child].action());
            known = arena.nodes[child].proof();
            if known.is_some() {
                break;
            }
        }
        let lead = Spread::of(self.evaluate().scores[0]);
        if let Some(first) = self.path.first() {
            self.census.below(first.node - first.siblings.first as usize).absorb(lead);
        }
        if let Some(first) =
            self.path.first().filter(|_| ground.limits.maps_moves && style.points > 0)
        {
            let mut ownership = vec![0.0; style.points];
            self.simulation.add_ownership(&mut ownership);
            let sign = first.siblings.mover.colour().sign() as f32;
            let owners = self.census.owners_by_move.entry(arena.nodes[first.node].action());
            owners.or_default().add(1.0, ownership.iter().map(|owner| sign * owner));
        }
        if let Some(Proof { winner, .. }) = known {
            self.outcome.wins = std::array::from_fn(|seat| f32::from(seat == winner.index()));
        }
        let provable = !style.hidden && ground.utility.values_wins();
        let found = self.outcome.proven.filter(|_| provable);
        self.back_up(ground, known.or(found.map(|winner| Proof { winner, plies: 0 })));
    }

    /// The children of a node, listed now if they are due; none if the visit ends here.
    fn children(
        &mut self,
        ground: &Ground,
        index: usize,
        mover: Seat,
        visits: u32,
    ) -> Option<Children> {
        let node = &ground.arena.nodes[index];
        if let Some(children) = node.children() {
            // Where something is hidden, the same actions may lead to another seat's turn.
            return Some(children).filter(|children| children.mover == mover);
        }
        let is_due = visits >= ground.style.expand_after || mover == Seat::CHANCE;
        if !is_due || !node.claim() {
            return None;
        }
        let complete = self.list(mover, ground.limits, ground.style.most_options);
        let children = ground.arena.grow(mover, &self.options, complete);
        node.link(children);
        children.filter(|_| visits > 0 || mover == Seat::CHANCE)
    }

    fn back_up(&mut self, ground: &Ground, mut proof: Option<Proof>) {
        let Ground { arena, style, .. } = *ground;
        for &Step { node, siblings, parent_visits } in self.path.iter().rev() {
            if let Some(found) = proof {
                arena.nodes[node].prove(found);
                proof = deduce(arena, siblings);
            }
            let seat = siblings.mover;
            if seat == Seat::CHANCE {
                continue;
            }
            let (win, lead) = (self.outcome.wins[seat.index()], self.outcome.scores[seat.index()]);
            let utility = ground.utility.of(seat, win, lead);
            arena.nodes[node].add_utility(utility);
            arena.tallies[node].add(win, lead);
            if style.rave_actions > 0 {
                self.outcome.note(seat, arena.nodes[node].action(), u8::MAX);
                // Options soon to be weighed gather evidence too.
                let reach = 2 * width(style, siblings, parent_visits);
                let nodes = arena.nodes[siblings.range()].iter();
                for (sibling, rave) in nodes.zip(&arena.raves[siblings.range()]).take(reach) {
                    rave.add(self.outcome.evidence(seat, sibling.action()), utility);
                }
                // A pass later on says nothing about passing now.
                self.outcome.note(seat, Action::PASS, 0);
            }
        }
        if let Some(found) = proof {
            arena.nodes[ROOT].prove(found);
        }
    }
}

/// What the proofs of some children say of their parent.
pub fn deduce(arena: &Arena, children: Children) -> Option<Proof> {
    let mut proofs = arena.nodes[children.range()].iter().map(|node| node.proof());
    let wins = proofs.clone().flatten().filter(|proof| proof.winner == children.mover);
    let quickest = wins.min_by_key(|proof| proof.plies).filter(|_| children.mover != Seat::CHANCE);
    let proof = quickest.or_else(|| {
        let first = proofs.next()?.filter(|_| children.complete)?;
        proofs.try_fold(first, |slowest, proof| {
            let proof = proof.filter(|proof| proof.winner == first.winner)?;
            Some(if proof.plies > slowest.plies { proof } else { slowest })
        })
    })?;
    Some(Proof { plies: proof.plies.saturating_add(1), ..proof })
}
