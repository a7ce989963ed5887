//! Boards made at random on which small groups are shut in. Games reach their like too seldom:
//! every small eye space, sekis, bent fours and capturing races.

use yose::internals::board::{Colour, Point, Points, Position, Size};
use yose::internals::random::Random;

/// A board, and the points in and around its small groups. A `lone` problem stands on an empty
/// board, as in a book; otherwise the rest is settled.
pub fn compose(size: Size, lone: bool, random: &mut Random) -> (Position, Points) {
    let all = size.all();
    let mut black = half(size, random);
    let mut pockets = Points::EMPTY;
    for _ in 0..if lone { 1 + random.below(2) } else { 1 + random.below(1 + size.area() / 70) } {
        let mut seed = pick(places(size, random), random);
        // A second pocket beside the first, of the other colour, makes a race or a seki.
        let mut is_black = !black.contains(seed);
        for _ in 0..1 + usize::from(random.below(3) == 0) {
            let points = (7 + 4 * size.line(seed).min(3) + random.below(16)).min(size.area() / 3);
            let pocket = grow(seed, points, all - pockets, random);
            // Whatever is around a pocket must be the enemy's.
            let wall = ((pocket.dilate_square() & all).dilate_square() & all) - pocket - pockets;
            black = if is_black { (black | pocket) - wall } else { (black | wall) - pocket };
            pockets |= pocket;
            let beside = (pocket.neighbours() & all) - pockets;
            if beside.is_empty() {
                break;
            }
            (seed, is_black) = (pick(beside, random), !is_black);
        }
    }

    let near = pockets.dilate_square() & all;
    let outskirts = near.dilate_square();
    let (gaps, clutter) = (0.14 * random.fraction(), 0.5 * random.fraction().powi(2));
    let mut position = Position::new(size);
    for (colour, own) in [(Colour::Black, black), (Colour::White, all - black)] {
        let (front, corners) = ((all - own).neighbours(), (all - own).dilate_square());
        for point in own.iter() {
            let (is_inside, is_near) = (pockets.contains(point), near.contains(point));
            let (friend, enemy) = match () {
                _ if lone && !is_near => (if outskirts.contains(point) { 0.12 } else { 0.0 }, 0.0),
                _ if front.contains(point) => (1.0 - gaps, 0.0),
                _ if corners.contains(point) => (0.7, 0.03),
                _ if is_inside => (0.08, clutter),
                _ => (0.25, 0.01),
            };
            let roll = random.fraction();
            position.put(
                point,
                (roll < friend + enemy).then_some(if roll < friend { colour } else { !colour }),
            );
        }
    }
    while let Some(stone) = position.breathless().first() {
        position.put(pick(position.chain(stone), random), None);
    }
    (position, near)
}

/// The points on one side of a wavy line across the board.
fn half(size: Size, random: &mut Random) -> Points {
    let mut edge = size.width() / 4 + random.below(size.width() / 2 + 1);
    let mut left = Points::EMPTY;
    for row in 0..size.height() {
        (0..edge).for_each(|column| left.insert(Point::new(column, row)));
        edge = (edge + random.below(3)).saturating_sub(1).clamp(2, size.width() - 2);
    }
    if random.below(2) == 0 { left } else { size.all() - left }
}

/// The corners, the edges or the whole board.
fn places(size: Size, random: &mut Random) -> Points {
    let ends = |point: &Point| {
        let is_end = |line: usize, side: usize| usize::from(line == 0 || line + 1 == side);
        is_end(point.column(), size.width()) + is_end(point.row(), size.height())
    };
    let least = [2, 2, 2, 1, 1, 0][random.below(6)];
    size.points().filter(|point| ends(point) >= least).collect()
}

/// A compact set of about so many points.
fn grow(seed: Point, points: usize, within: Points, random: &mut Random) -> Points {
    let mut grown = Points::single(seed);
    while grown.len() < points {
        let frontier: Vec<Point> = ((grown.neighbours() & within) - grown).iter().collect();
        let touches =
            |&point: &Point| (Points::single(point).dilate_square() & grown).len().pow(3) as f32;
        let Some(&next) = frontier.get(random.weighted(frontier.iter().map(touches))) else {
            break;
        };
        grown.insert(next);
    }
    grown
}

/// One of some points, of which there must be one.
pub fn pick(points: Points, random: &mut Random) -> Point {
    points.iter().nth(random.below(points.len())).expect("there is a point")
}
