//! Unconditional life (Benson, "Life in the Game of Go", 1976): the stones that cannot be captured
//! even if their owner always passes, given that suicide is forbidden.

use crate::board::{Colour, Points, Position};

/// A connected set of points that holds none of the owner's stones.
struct Region {
    points: Points,
    empty: Points,
}

/// The stones of `colour` that can never be captured.
pub fn immortal_stones(position: &Position, colour: Colour) -> Points {
    survivors(position, colour).0
}

/// The immortal stones of `colour`, with the regions they enclose in which no enemy can live:
/// those with at most one point that is not beside an immortal stone, so no room for two eyes.
pub fn pass_alive_area(position: &Position, colour: Colour) -> Points {
    let (stones, regions) = survivors(position, colour);
    if stones.is_empty() {
        return stones;
    }
    let walled = stones.neighbours();
    let is_cramped = |region: &&Region| (region.points - walled).len() <= 1;
    regions.iter().filter(is_cramped).fold(stones, |area, region| area | region.points)
}

/// The immortal stones, and the regions that touch no other stone of their colour.
fn survivors(position: &Position, colour: Colour) -> (Points, Vec<Region>) {
    let (own, empty) = (position.stones(colour), position.empty());
    let mut chains: Vec<Points> = own.components().collect();
    let mut regions: Vec<Region> = (position.size().all() - own)
        .components()
        .map(|points| Region { points, empty: points & empty })
        .collect();
    let mut alive = own;
    loop {
        let before = alive;
        chains.retain(|&chain| {
            let beside = chain.neighbours();
            let is_vital =
                |region: &&Region| !region.empty.is_empty() && region.empty.is_within(beside);
            let has_two_eyes = regions.iter().filter(is_vital).nth(1).is_some();
            if !has_two_eyes {
                alive -= chain;
            }
            has_two_eyes
        });
        if alive == before {
            return (alive, regions);
        }
        let beside_mortal = (before - alive).neighbours();
        regions.retain(|region| !region.points.meets(beside_mortal));
    }
}
