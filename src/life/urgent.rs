//! The last look before a pass: stones that count as alive, but that a move could still take.

use super::budget::Meter;
use super::enclosure::{Enclosure, Width};
use super::fight::{Fight, Rank};
use super::{Group, Survey};
use crate::board::{Colour, Point, Points};
use crate::go::immortal_stones;
use std::cmp::Reverse;

/// The most nodes for one question.
const NODES_EACH: u64 = 10_000;
/// A chain of a living group that has more liberties than this is not looked at.
const MOST_LIBERTIES: usize = 3;

impl Survey {
    /// The moves that save the largest group or chain of `colour` that the enemy would otherwise
    /// kill, or make a ko of. None if no such threat can be proved.
    pub fn urgent_moves(&self, colour: Colour) -> Vec<Point> {
        let meter = &mut self.meter();
        let mortal = self.position.stones(colour) - immortal_stones(&self.position, colour);
        let is_short = |chain: &Points| self.position.liberties(*chain).len() <= MOST_LIBERTIES;
        let groups = self.groups().into_iter().filter(|group| group.colour == colour);
        let chains: Vec<Points> = mortal.components().filter(is_short).collect();
        let mut stakes: Vec<_> = groups.map(|group| (group.stones, false)).collect();
        stakes.extend(chains.iter().map(|&chain| (chain, false)));
        // One move may threaten two chains, either of which could be saved.
        let reach = |chain: Points| self.position.liberties(chain).dilate() & self.position.empty();
        for (at, &one) in chains.iter().enumerate() {
            let near = chains[..at].iter().filter(|&&other| reach(one).meets(reach(other)));
            stakes.extend(near.map(|&other| (one | other, true)));
        }
        stakes.sort_by_key(|&(stones, needs_all)| (Reverse(stones.len()), stones, needs_all));
        stakes.dedup();
        for (stones, needs_all) in stakes {
            if meter.is_spent() {
                break;
            }
            let mut enclosure = self.enclosure(&Group { colour, stones }, Width::Wide);
            if needs_all {
                (enclosure.target, enclosure.needs_all) = (stones, true);
            }
            let defences = meter.at_most(NODES_EACH, |meter| self.defences(enclosure, meter));
            if let Some(moves) = defences.filter(|moves| !moves.is_empty()) {
                return moves;
            }
        }
        Vec::new()
    }

    fn defences(&self, enclosure: Enclosure, meter: &mut Meter) -> Option<Vec<Point>> {
        let mut fight = Fight::new(self, enclosure, meter.memory_mb)?;
        let (threat, start) = (fight.start(!enclosure.defender), fight.start(enclosure.defender));
        if fight.reaches(&threat, Rank::SEKI, meter)?
            || !fight.reaches(&start, Rank::SEKI, meter)?
        {
            return None;
        }
        let mut moves: Vec<_> = fight.found(&start, Rank::SEKI).into_iter().collect();
        for point in fight.moves(&start).into_iter().filter_map(|it| it.0) {
            if !moves.contains(&point)
                && fight.achieves(&start, point, Rank::SEKI, meter) == Some(true)
            {
                moves.push(point);
            }
        }
        Some(moves)
    }
}
