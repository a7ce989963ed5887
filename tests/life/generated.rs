//! Positions whose answers are known without the solver: eye spaces, and finished boards.

use super::minimax::Minimax;
use std::collections::BTreeSet;
use yose::internals::board::{Colour, Point, Points, Position, Size};
use yose::internals::life::{Budget, Group, Status, Survey};
use yose::internals::random::Random;

/// A board, the group at stake, and the points in play.
type Fight = (Position, Group, Points);
type Shape = BTreeSet<(usize, usize)>;

/// Corners of finished games, each with its dead stones in lower case. White's wall is outside.
const ENDINGS: [&str; 8] = [
    // Sekis with no eyes, and with an eye each.
    "OOOOOOO/XXXXXXO/.OOO.XO",
    "OOOOOOOO/XXXXXXXO/.OOOO.XO",
    "OOOOOOOO/XXXXXXXO/OOOXXXXO/.O.X.XXO",
    "OOOOOOO/XXXXOOO/OOOXXXO/.O.X.XO",
    // Bent fours, with and without an outside liberty.
    "OOOOO/xxxOO/.xxOO/OxxxO/OO.xO",
    "OOOOOO/xxxOOO/.xx.OO/OxxxOO/OO.xOO",
    // An eye against none, and a false eye.
    "OOOOOOO/xxxxxxO/OOOOxxO/.O..xxO",
    "OOOOOO/xxxOOO/.x.xxO",
];

/// Every eye space of so many points, in the corner, on the side and in the centre.
pub fn eye_spaces(points: usize) -> Vec<Points> {
    let mut shapes = BTreeSet::from([Shape::from([(0, 0)])]);
    for _ in 1..points {
        let grown = shapes.iter().flat_map(|shape| {
            let moved: Shape = shape.iter().map(|&(x, y)| (x + 1, y + 1)).collect();
            let beside =
                |&(x, y): &(usize, usize)| [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
            let new: Vec<_> =
                moved.iter().flat_map(beside).filter(|it| !moved.contains(it)).collect();
            new.into_iter().map(move |cell| settled(moved.iter().copied().chain([cell])))
        });
        shapes = grown.collect();
    }
    let mut spaces = Vec::new();
    for (left, bottom, symmetries) in
        [(0, 0, &[4][..]), (3, 0, &[1]), (3, 3, &[1, 2, 3, 4, 5, 6, 7])]
    {
        let image = |shape: &Shape, how| settled(shape.iter().map(|&cell| turned(cell, how, 9)));
        let distinct =
            shapes.iter().filter(|it| symmetries.iter().all(|&how| **it <= image(it, how)));
        let place =
            |it: &Shape| it.iter().map(|&(x, y)| Point::new(x + left, y + bottom)).collect();
        spaces.extend(distinct.map::<Points, _>(place));
    }
    spaces
}

/// The cells moved as far left and down as they go.
fn settled(cells: impl Iterator<Item = (usize, usize)> + Clone) -> Shape {
    let (left, bottom) = cells.clone().fold((99, 99), |low, it| (it.0.min(low.0), it.1.min(low.1)));
    cells.map(|(x, y)| (x - left, y - bottom)).collect()
}

fn turned((x, y): (usize, usize), how: usize, side: usize) -> (usize, usize) {
    let flip = |at: usize, bit: usize| if how & bit == 0 { at } else { side - 1 - at };
    if how & 4 == 0 { (flip(x, 1), flip(y, 2)) } else { (flip(y, 2), flip(x, 1)) }
}

/// A Black group round an eye space, with so many outside liberties, in a board of living White.
pub fn enclosed(space: Points, liberties: usize) -> Fight {
    let size = Size::square(15);
    let eyes: Points = [Point::new(14, 14), Point::new(12, 14)].into_iter().collect();
    let beyond = eyes.flood(size.all() - space.dilate_square());
    let group = Group { colour: Colour::Black, stones: size.all() - beyond - space };
    let outside: Points = (group.stones.neighbours() & beyond).iter().take(liberties).collect();
    let mut position = Position::new(size);
    position.fill(group.stones, Some(Colour::Black));
    position.fill(beyond - eyes - outside, Some(Colour::White));
    (position, group, (size.all() - beyond) | outside)
}

/// The points whose stones can come and go. The minimax takes three times as long for each.
pub fn free_points((_, group, region): &Fight) -> usize {
    region.len() - group.stones.components().map(|chain| chain.len()).max().unwrap_or(0)
}

/// What the solver and the plain minimax make of a fight, if they differ.
pub fn disagreement((position, group, region): Fight) -> Option<String> {
    let due = Minimax::new(&position, &group, region).statuses();
    let survey = Survey::from_ownership(&position, &[0.0; Point::LIMIT]);
    let reading = survey.read(&group, group.colour, &Budget::nodes(2_000_000));
    let found = [reading.attacker_first.status, reading.defender_first.status];
    (found != due).then(|| format!("{position}{found:?} should be {due:?}"))
}

/// A fight in one of these eye spaces, after some of White's stones have been thrown in.
pub fn random_fight(spaces: &[Points], random: &mut Random) -> Fight {
    loop {
        let space = spaces[random.below(spaces.len())];
        let (mut position, mut group, mut region) = enclosed(space, random.below(3));
        // Often a cutting point in the group's own wall, too.
        let outside = (position.stones(Colour::White) - region).neighbours();
        let corners = (group.stones & outside) - space.neighbours();
        if let Some(cut) = corners.iter().nth(random.below(2 * corners.len() + 1)) {
            position.put(cut, Some(Colour::White));
            group.stones.remove(cut);
            region.remove(cut);
        }
        for point in space.iter().filter(|_| random.below(2) == 0) {
            let mut next = position;
            if next.play(Colour::White, point) == Ok(Default::default()) {
                position = next;
            }
        }
        if position.breathless().is_empty() && free_points(&(position, group, region)) <= 8 {
            return (position, group, region);
        }
    }
}

/// A finished board with a seki or a dead group in a corner, and its dead stones.
pub fn finished_board(spaces: &[Points], random: &mut Random) -> (Position, Points) {
    let size = Size::square([13, 19][random.below(2)]);
    let (corner, dead) = if random.below(2) == 0 {
        let rows = ENDINGS[random.below(ENDINGS.len())];
        let marks: Position = rows.replace(['X', 'O'], ".").parse().expect("a diagram");
        (rows.parse().expect("a diagram"), marks.stones(Colour::Black))
    } else {
        settled_fight(spaces, random)
    };
    // White has the side with the corner, and Black the rest.
    let (mut board, border) = (Position::new(size), size.height() - 4 - random.below(2));
    let fight = corner.stones(Colour::Black).dilate_square() & size.all();
    board.fill(corner.stones(Colour::Black), Some(Colour::Black));
    let inner = size.all() - Points::single(Point::new(12, 12)).flood(size.all() - fight);
    board.fill(
        corner.stones(Colour::White) & inner | (inner - corner.size().all()),
        Some(Colour::White),
    );
    let row = |row| size.points().filter(|point| point.row() == row).collect();
    board.fill(row(border), Some(Colour::White));
    board.fill(row(border + 1), Some(Colour::Black));

    let (how, swaps) = (random.below(8), random.below(2) == 0);
    let image = |points: Points| -> Points {
        let cells = points.iter().map(|it| turned((it.column(), it.row()), how, size.width()));
        cells.map(|(x, y)| Point::new(x, y)).collect()
    };
    let mut position = Position::new(size);
    for colour in Colour::BOTH {
        position.fill(image(board.stones(colour)), Some(if swaps { !colour } else { colour }));
    }
    (position, image(dead))
}

/// A group by the edge that is dead or in seki whoever starts, and its dead stones.
fn settled_fight(spaces: &[Points], random: &mut Random) -> (Position, Points) {
    let due = [Status::Dead, Status::Seki, Status::Seki][random.below(3)];
    loop {
        let (position, group, region) = random_fight(spaces, random);
        let inner = position.stones(Colour::White) & region;
        if region.iter().all(|point| point.row() < 6 && point.column() < 11)
            && inner.components().count() == 1
            && (region - group.stones - inner).len() <= 4
            && Minimax::new(&position, &group, region).statuses() == [due; 2]
        {
            return (position, if due == Status::Dead { group.stones } else { Points::EMPTY });
        }
    }
}
