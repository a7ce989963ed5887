//! Where an attack on a real board is likeliest to do harm.

use crate::nets::Opinion;
use crate::problems::pick;
use yose::internals::board::{Colour, Point, Points};
use yose::internals::net::NetPosition;
use yose::internals::random::Random;

/// The fewest stones of a [`cramped_group`].
const LARGE_GROUP: usize = 12;

/// A liberty of a chain of either colour, most likely a large one with few.
pub fn scarce_liberty(scene: &NetPosition, stage: Points, random: &mut Random) -> Option<Point> {
    let (position, open) = (scene.position(), scene.choices().legal & stage);
    let threat = |(colour, chain): (Colour, Points)| {
        let liberties = position.liberties(chain);
        // A liberty that the enemy touches is a neutral point or a point of attack, not an eye.
        let outside = liberties & open & position.stones(!colour).neighbours();
        let weight = chain.len().min(12) as f32 / liberties.len().pow(2) as f32;
        (liberties.len() > 1 && !outside.is_empty()).then_some((outside, weight))
    };
    let targets: Vec<_> = position.chains().filter_map(threat).collect();
    let target = targets.get(random.weighted(targets.iter().map(|target| target.1)))?;
    Some(pick(target.0, random))
}

/// The stones of a large group that the mover takes for a living enemy, most likely one with
/// many stones and little room. It lives by small eyes, or by a connection that may be cut.
pub fn cramped_group(scene: &NetPosition, view: &Opinion, random: &mut Random) -> Option<Points> {
    let (position, size) = (scene.position(), scene.size());
    let is_living = |stone: &Point| view.ownership[size.reading_order(*stone)] < -0.5;
    let living: Points = position.stones(!scene.to_move).iter().filter(is_living).collect();
    let room = position.empty() - position.stones(scene.to_move).neighbours();
    let weight = |group: &Points| {
        ((*group & living).len().min(20) as f32 / (4 + (*group & room).len()) as f32).powi(2)
    };
    let is_large = |group: &Points| (*group & living).len() >= LARGE_GROUP;
    let groups: Vec<Points> = (living | room).components().filter(is_large).collect();
    Some(*groups.get(random.weighted(groups.iter().map(weight)))? & living)
}
