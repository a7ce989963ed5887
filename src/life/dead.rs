//! The one judge of dead stones. The survey guesses, and every guess that can be read is read.

use super::Survey;
use super::budget::Meter;
use super::enclosure::{Enclosure, Width};
use super::fight::{Fight, Rank};
use crate::board::Points;

/// The most nodes for one question.
const NODES_EACH: u64 = 15_000;

impl Survey {
    /// The stones that come off if the game ends here.
    ///
    /// A chain is dead if it cannot live even by moving first, and alive if it cannot be captured
    /// even when the enemy moves first, as in a seki. What hangs on the next move, or is too open
    /// to read, goes by the net or the playouts.
    pub fn dead_stones(&self) -> Points {
        let meter = &mut self.meter();
        let mut dead = self.likely_dead() - self.firm;
        for group in self.groups() {
            let enclosure = self.enclosure(&group, Width::Narrow);
            let mut chains: Vec<Points> = group.stones.components().collect();
            chains.sort_by_key(|chain| std::cmp::Reverse(chain.len()));
            if !group.stones.is_within(dead) && self.is_lost(enclosure, meter) {
                dead |= enclosure.target;
                chains.retain(|chain| !chain.meets(enclosure.target));
            }
            for chain in chains {
                let enclosure = Enclosure { target: chain, ..enclosure };
                if chain.meets(dead) && self.is_held(enclosure, meter) {
                    dead -= chain;
                } else if chain != group.stones
                    && !chain.meets(dead)
                    && self.is_lost(enclosure, meter)
                {
                    dead |= chain;
                }
            }
        }
        dead
    }

    fn is_lost(&self, enclosure: Enclosure, meter: &mut Meter) -> bool {
        Fight::new(self, enclosure, meter.memory_mb).is_some_and(|mut fight| {
            let start = fight.start(enclosure.defender);
            meter.at_most(NODES_EACH, |meter| fight.is_dead(&start, meter)) == Some(true)
        })
    }

    fn is_held(&self, enclosure: Enclosure, meter: &mut Meter) -> bool {
        Fight::new(self, enclosure, meter.memory_mb).is_some_and(|mut fight| {
            let start = fight.start(!enclosure.defender);
            meter.at_most(NODES_EACH, |meter| fight.reaches(&start, Rank::HOLDS, meter))
                == Some(true)
        })
    }
}
