//! The last look before a pass: stones that count as alive, but that a move could still take.

use super::budget::{Budget, Meter};
use super::enclosure::Width;
use super::fight::{Fight, Rank};
use super::{Group, Survey};
use crate::board::{Colour, Point, Points};
use crate::go::immortal_stones;

/// For the whole board, and for one group or chain.
const NODES: u64 = 150_000;
const NODES_EACH: u64 = 20_000;
/// A chain of a living group that has more liberties than this is not looked at.
const MOST_LIBERTIES: usize = 3;

impl Survey {
    /// The moves that save the largest group or chain of `colour` that the enemy would otherwise
    /// kill, or make a ko of. None if no such threat can be proved.
    pub fn urgent_moves(&self, colour: Colour) -> Vec<Point> {
        let meter = &mut Meter::new(&Budget { memory_mb: 2, ..Budget::nodes(NODES) });
        let mortal = self.position.stones(colour) - immortal_stones(&self.position, colour);
        let is_short = |chain: &Points| self.position.liberties(*chain).len() <= MOST_LIBERTIES;
        let mut groups = self.groups();
        groups.retain(|group| group.colour == colour);
        for stones in mortal.components().filter(is_short) {
            if groups.iter().all(|group| group.stones != stones) {
                groups.push(Group { colour, stones });
            }
        }
        groups.sort_by_key(|group| std::cmp::Reverse(group.stones.len()));
        let mut defences = groups.iter().filter_map(|group| {
            meter
                .at_most(NODES_EACH, |meter| self.defences(group, meter))
                .filter(|it| !it.is_empty())
        });
        defences.next().unwrap_or_default()
    }

    fn defences(&self, group: &Group, meter: &mut Meter) -> Option<Vec<Point>> {
        let mut fight = Fight::new(self, self.enclosure(group, Width::Wide), meter.memory_mb)?;
        let (threat, start) = (fight.start(!group.colour), fight.start(group.colour));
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
