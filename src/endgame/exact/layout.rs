//! A position taken apart into walls and the regions between them.

use crate::board::{ByColour, Colour, Point, Points, Position};
use crate::endgame::Budget;
use crate::go::{Go, immortal_stones};

/// A connected set of points, with all that play in it depends on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    pub points: Points,
    pub stones: ByColour<Points>,
    /// The points at which a stone would join a wall of its colour, and so be safe.
    pub walled: ByColour<Points>,
}

impl Region {
    /// The most that the solver takes: a point is a bit of one word.
    pub const MAX_POINTS: usize = 64;

    /// Points of a board, with no walls around them.
    pub(in crate::endgame) fn bare(points: Points, position: &Position) -> Self {
        let stones = ByColour::from_fn(|colour| position.stones(colour) & points);
        Self { points, stones, walled: ByColour::default() }
    }

    /// The colour that gets every point whatever is played: the other has no wall here, and no
    /// room for two eyes.
    pub fn owner(&self) -> Option<Colour> {
        Colour::BOTH.into_iter().find(|&colour| {
            self.walled[!colour].is_empty() && (self.points - self.walled[colour]).len() <= 1
        })
    }

    /// Whether it is only an eye of a wall, of which there is nothing to say.
    pub fn is_eye(&self) -> bool {
        let is_bare = self.stones.0.iter().all(Points::is_empty);
        is_bare && self.owner().is_some_and(|owner| self.walled[owner] == self.points)
    }

    /// Black's stones less White's.
    pub fn stone_lead(&self) -> i32 {
        lead(self.stones)
    }

    /// Its stones that are dead, if a `count` in territory points gives it wholly to their enemy.
    pub(in crate::endgame) fn doomed(&self, count: i32) -> Points {
        let (area, all) = (count + self.stone_lead(), self.points.len() as i32);
        let loser = Colour::BOTH.into_iter().find(|colour| colour.sign() * area == -all);
        loser.map_or(Points::EMPTY, |colour| self.stones[colour])
    }

    /// Roughly the fewest positions that play here can reach: the ways to fill the empty points
    /// with stones that join no wall, of which at least a fifth or so are legal.
    pub fn least_positions(&self) -> f64 {
        if self.owner().is_some() {
            return 1.0;
        }
        self.fillings(self.points - self.stones.0[0] - self.stones.0[1]) / 5.0
    }

    /// Whether it is likely to have fewer than so many positions. Captures may empty all its
    /// points, though many end play at once.
    pub fn looks_smaller_than(&self, positions: usize) -> bool {
        let positions = positions as f64;
        self.least_positions() <= positions && self.fillings(self.points) <= 100.0 * positions
    }

    /// Whether it is worth trying to solve it.
    pub(in crate::endgame) fn may_be_solved(&self, budget: &Budget) -> bool {
        /// What one position costs at the least, in bytes and in seconds.
        const LEAST_COST: (f64, f64) = (64.0, 5e-7);
        let (positions, (bytes, seconds)) = (self.least_positions(), LEAST_COST);
        self.points.len() <= Self::MAX_POINTS
            && positions * bytes <= budget.bytes_left() as f64
            && positions * seconds <= budget.time_left().as_secs_f64().max(0.01)
    }

    fn fillings(&self, points: Points) -> f64 {
        let ways = |point| 1 + self.walled.0.iter().filter(|set| !set.contains(point)).count();
        points.iter().map(|point| ways(point) as f64).product()
    }
}

#[derive(Clone, Debug)]
pub struct Layout {
    pub position: Position,
    /// The stones that are never captured.
    pub walls: Points,
    /// The walls that are only assumed to live.
    pub assumed: Points,
    /// In reading order, eyes included.
    pub regions: Vec<Region>,
    /// The points that are left out of play and hold no wall.
    pub ignored: Points,
    /// Black's lead in area outside the regions.
    pub(in crate::endgame) outside: i32,
}

impl Layout {
    /// Walls by Benson's algorithm, with nothing assumed.
    pub fn of(position: &Position) -> Self {
        Self::assuming(position, Points::EMPTY, position.size().all())
    }

    /// Play is confined to `within`. Chains that have a stone outside it, or on `alive`, are
    /// assumed to live. An empty area outside shelters the stones of the colour that surrounds it,
    /// or of both if neither does.
    pub fn assuming(position: &Position, alive: Points, within: Points) -> Self {
        let (size, mut assumed, mut walls) = (position.size(), Points::EMPTY, Points::EMPTY);
        let ignored = position.empty() - within;
        let mut shelter = ByColour::from_fn(|colour| {
            let (own, proved) = (position.stones(colour), immortal_stones(position, colour));
            assumed |= (own & (alive | (size.all() - within))).flood(own) - proved;
            walls |= proved;
            proved | (assumed & own)
        });
        let borders = shelter.0.map(|walls| walls.neighbours());
        for area in ignored.components() {
            let meets = borders.map(|border| border.meets(area));
            for colour in Colour::BOTH {
                if meets[colour as usize] || meets == [false; 2] {
                    let own = position.stones(colour);
                    let sheltered = (area.neighbours() & own).flood(own);
                    assumed |= sheltered - walls;
                    shelter[colour] |= area | sheltered;
                }
            }
        }
        walls |= assumed;
        let region = |points: Points| Region {
            points,
            stones: ByColour::from_fn(|colour| position.stones(colour) & points),
            walled: ByColour::from_fn(|colour| shelter[colour].neighbours() & points),
        };
        let mut regions: Vec<_> = (size.all() - walls - ignored).components().map(region).collect();
        regions.sort_by_cached_key(|region| {
            region.points.iter().map(|point| size.reading_order(point)).min()
        });
        let mut bare = *position;
        bare.fill(bare.occupied() - walls, None);
        let outside = lead(ByColour::from_fn(|colour| bare.area(colour) & (walls | ignored)));
        Self { position: *position, walls, assumed, regions, ignored, outside }
    }

    /// Whether a region's value rests on no assumed wall and no ignored point.
    pub fn proves(&self, region: &Region) -> bool {
        !region.points.neighbours().meets(self.assumed | self.ignored)
    }

    /// Whether play outside the regions can change nothing.
    pub fn proves_all(&self) -> bool {
        let whole = || Self::of(&self.position).regions;
        let is_settled = |region: &Region| self.regions.contains(region) || region.is_eye();
        (self.assumed | self.ignored).is_empty() || whole().iter().all(is_settled)
    }

    /// Whether the walls would live if suicide were allowed, by which stones in an eye can clear
    /// points that are not the wall's liberties.
    pub fn survives_suicide(&self) -> bool {
        self.regions.iter().all(|region| {
            Colour::BOTH.into_iter().all(|colour| {
                let inner = region.stones[!colour] - region.walled[colour];
                inner.is_empty()
                    || region.walled[colour].is_empty()
                    || !region.walled[!colour].is_empty()
            })
        })
    }

    /// A move towards capturing dead stones in the mover's settled territory, which leaves every
    /// wall alive.
    pub fn capturing_move(&self, go: &Go) -> Option<Point> {
        let (mover, position) = (go.to_move(), &self.position);
        let owned = self.regions.iter().filter(|region| region.owner() == Some(mover));
        let mut liberties = owned.flat_map(|region| {
            let liberties = position.liberties(region.stones[!mover]);
            // Inside liberties come last, when filling one captures.
            (liberties & region.walled[mover])
                .iter()
                .chain((liberties - region.walled[mover]).iter())
        });
        let walls = (self.walls - self.assumed) & position.stones(mover);
        liberties.find(|&point| {
            let mut next = *position;
            go.objection(mover, point).is_none()
                && next.play(mover, point).is_ok()
                && walls.is_within(immortal_stones(&next, mover))
        })
    }

    /// Takes a region out of play, at a count in territory points.
    pub(in crate::endgame) fn leave_out(&mut self, region: &Region, count: i32) {
        self.regions.retain(|other| other != region);
        self.ignored |= region.points;
        self.outside += count + region.stone_lead();
    }

    /// Black's lead in area outside the regions.
    pub fn outside_area(&self) -> i32 {
        self.outside
    }

    /// Black's stones on the board less White's.
    pub fn stone_lead(&self) -> i32 {
        lead(ByColour::from_fn(|colour| self.position.stones(colour)))
    }
}

fn lead(points: ByColour<Points>) -> i32 {
    points[Colour::Black].len() as i32 - points[Colour::White].len() as i32
}
