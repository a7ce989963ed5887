//! Each colour's area as KataGo's nets are shown it: the plain count, except that stones inside
//! pass-alive territory belong to its owner.
//!
//! This is Benson's algorithm with the nets' own details, which the referee's does not share: it
//! may allow for suicide, and it passes over regions that have no empty point.

use crate::board::{ByColour, Colour, Points, Position};

/// `safe` is what is [`pass_alive`] for each colour.
pub fn areas(position: &Position, safe: ByColour<Points>) -> ByColour<Points> {
    ByColour::from_fn(|colour| safe[colour] | (position.area(colour) - safe[!colour]))
}

/// `areas` less the territory of groups that touch a neutral point or have stones in `atari`.
pub fn without_seki(
    position: &Position,
    areas: ByColour<Points>,
    atari: Points,
) -> ByColour<Points> {
    let neutral = position.empty() - areas[Colour::Black] - areas[Colour::White];
    ByColour::from_fn(|colour| {
        let (area, stones) = (areas[colour], position.stones(colour));
        let seki = (area & (neutral.neighbours() | (atari & stones))).flood(area);
        area - (seki - stones)
    })
}

pub fn pass_alive(position: &Position, colour: Colour, suicide: bool) -> Points {
    let (own, empty) = (position.stones(colour), position.empty());
    let (others, walled) = (position.size().all() - own, own.neighbours());
    // Without suicide, the attacker's stones in an eye cannot be made to vanish.
    let fillable = if suicide { others } else { empty };
    let mut eyes: Vec<_> = (others - (fillable - walled).flood(others)).components().collect();
    eyes.retain(|eye| eye.meets(empty));
    if eyes.len() < 2 {
        return Points::EMPTY;
    }
    let beside_eyes = eyes.iter().fold(Points::EMPTY, |all, &eye| all | eye).neighbours();
    let mut alive = (own & beside_eyes).flood(own);
    let mut chains: Vec<_> = alive.components().collect();
    loop {
        let (before, beside_mortal) = (alive, (own - alive).neighbours());
        eyes.retain(|eye| !eye.meets(beside_mortal));
        chains.retain(|&chain| {
            let beside = chain.neighbours();
            let lives = eyes.iter().filter(|&&eye| (eye & fillable).is_within(beside)).count() >= 2;
            if !lives {
                alive -= chain;
            }
            lives
        });
        if alive.is_empty() {
            return alive;
        }
        if alive == before {
            let enclosed = (others - (others & beside_mortal).flood(others)).components();
            let is_safe = |&region: &Points| {
                region.meets(empty) && ((region - walled).len() <= 1 || region.is_within(empty))
            };
            return enclosed.filter(is_safe).fold(alive, |area, region| area | region);
        }
    }
}
