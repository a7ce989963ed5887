//! The board on which the net is asked about a group. On an empty board it would think of the
//! other corners, so a diagram is cut out and what is left around it is filled with living stones.

use super::survey::is_sparse;
use super::{Group, Survey};
use crate::board::{Colour, Point, Points, Position, Size};
use crate::go::{Move, Rules};
use crate::net::NetPosition;
use crate::net::NetService;

/// The lines that are kept around the stones of a diagram.
const MARGIN: usize = 4;

pub struct Frame {
    pub position: Position,
    pub defender: Colour,
    /// The stones at stake and the points in play, on this board.
    pub target: Points,
    pub region: Points,
    /// The columns and rows that were cut off at the left and the bottom.
    offset: (usize, usize),
    ko: Option<Move>,
    /// It makes the game hang on the group.
    komi: f32,
}

impl Frame {
    /// Takes one evaluation.
    pub fn new(survey: &Survey, net: &NetService, group: &Group, region: Points) -> Self {
        let (whole, size) = (&survey.position, survey.position.size());
        let is_cut = is_sparse(whole);
        let fight = region & whole.occupied() | region.neighbours() & whole.occupied();
        let span = |of: fn(Point) -> usize, side: usize| {
            let ends = fight.iter().map(of).min().zip(fight.iter().map(of).max());
            let (low, high) = ends.filter(|_| is_cut).unwrap_or((0, side - 1));
            // An edge that is near belongs to the fight.
            let start = low.saturating_sub(MARGIN);
            let end = (high + 1 + MARGIN).min(side);
            (if start <= 1 { 0 } else { start }, if end + 1 >= side { side } else { end })
        };
        let (columns, rows) = (span(Point::column, size.width()), span(Point::row, size.height()));
        let small = Size::new(columns.1 - columns.0, rows.1 - rows.0).expect("it holds the margin");
        let offset = (columns.0, rows.0);
        let moved = |points: Points| -> Points {
            small.points().filter(|&point| points.contains(shifted(point, offset))).collect()
        };
        let mut position = Position::new(small);
        for colour in Colour::BOTH {
            position.fill(moved(whole.stones(colour)), Some(colour));
        }
        let (target, region) = (moved(group.backbone()), moved(region));
        if is_cut {
            fill_outside(&mut position, moved(survey.firm - group.stones), region);
            position = position.without(position.breathless() - region);
        }
        let ko = survey
            .ko
            .map(|ban| Move { point: moved(ban.point.into_iter().collect()).first(), ..ban });
        let mut frame =
            Self { position, defender: group.colour, target, region, offset, ko, komi: 0.5 };

        let output = net.evaluate(&frame.start(Colour::Black));
        let beyond = (small.all() - region).iter();
        frame.komi +=
            beyond.map(|at| output.ownership[small.reading_order(at)]).sum::<f32>().round();
        frame
    }

    pub fn start(&self, first: Colour) -> NetPosition {
        let mut start = NetPosition::new(self.position, first, Rules::CHINESE, self.komi);
        start.boards[0].ko = self.ko.filter(|ban| ban.colour == first).and_then(|ban| ban.point);
        start
    }

    /// Where a point of the frame is on the real board.
    pub fn on_board(&self, point: Point) -> Point {
        shifted(point, self.offset)
    }
}

fn shifted(point: Point, (columns, rows): (usize, usize)) -> Point {
    Point::new(point.column() + columns, point.row() + rows)
}

/// Fills what is far from the `region` with the colour of the nearest `firm` stones, and eyes.
fn fill_outside(position: &mut Position, firm: Points, region: Points) {
    let size = position.size();
    let far = size.all() - super::surroundings(size, position.occupied()) - region;
    let mut reach = Colour::BOTH.map(|colour| position.stones(colour) & firm);
    let free = position.empty() - region;
    for _ in 0..size.width() + size.height() {
        for side in 0..2 {
            reach[side] |= reach[side].neighbours() & (free - reach[1 - side]);
        }
    }
    for (colour, reach) in Colour::BOTH.into_iter().zip(reach) {
        let ground = far & reach;
        let inner = ground - (size.all() - ground).neighbours();
        let eyes = inner.iter().filter(|at| (at.column() + 2 * at.row()).is_multiple_of(5));
        position.fill(ground - eyes.collect(), Some(colour));
    }
}
