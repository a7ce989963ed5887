//! Cuts a board into local fights.
//!
//! Play is first allowed wherever either colour can get within a few moves, and around every chain
//! that may have to connect. What touches is one region, so fights that share a weak chain or a
//! territory are joined. A region that is too large to read then gives up its safest points, one
//! at a time, to their holders, until it shrinks or falls apart.

use super::Hints;
use super::survey::Survey;
use crate::board::{ByColour, Colour, Point, Points, Position};
use crate::endgame::exact::Region;
use crate::go::immortal_stones;

/// A region, with all else that its reading depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Zone {
    pub region: Region,
    pub dead: Points,
    /// The points on the first line.
    pub edge: Points,
    /// The points just outside the user's region, or a diagram's fight. They give stones their real liberties, and
    /// only a fight over those may spill into them.
    pub margin: Points,
    /// The points of the first line where a colour's territory goes on outside, but a chain that is
    /// chased along the edge would meet no friend.
    pub dead_ends: ByColour<Points>,
}

impl Zone {
    /// A region as it is, with no stone known to be dead.
    pub fn of(region: &Region, position: &Position) -> Self {
        let edge = position.size().on_line(0) & region.points;
        let (dead, margin, dead_ends) = Default::default();
        Self { region: region.clone(), dead, edge, margin, dead_ends }
    }

    pub fn empty(&self) -> Points {
        self.region.points - self.region.stones.0[0] - self.region.stones.0[1]
    }
}

pub struct Zones<'a> {
    pub survey: &'a Survey,
    ground: ByColour<Points>,
    edge: Points,
    margin: Points,
    /// By index, how much a point is in play: about 20 on the front, and 6 less for each step back.
    stakes: Vec<i32>,
    whole: Vec<Zone>,
}

impl<'a> Zones<'a> {
    /// The `proved` regions are taken as they are.
    pub fn new(survey: &'a Survey, hints: &Hints, proved: Vec<Zone>) -> Self {
        let (ground, position) = (survey.ground(), &survey.position);
        let (edge, stakes) = (position.size().on_line(0), vec![0; Point::LIMIT]);
        let mut zones = Self { survey, ground, edge, margin: Points::EMPTY, stakes, whole: proved };
        let front = zones.stake_fronts();
        let weak = zones.stake_chains(front, hints.alive);
        let mut points = hints.within;
        if points.is_empty() {
            let is_staked = |at: &Point| zones.stakes[at.index()] > 0;
            points = weak | (position.empty() - survey.open).iter().filter(is_staked).collect();
            points |= (points.neighbours() & survey.dead).flood(survey.dead);
        } else {
            // A point or two that the region shuts in belong to it, named or not.
            let is_hole = |part: &Points| {
                part.len() <= 2 && (part.dilate() & position.size().all()).is_within(points | *part)
            };
            let holes = (position.empty() - points).components().filter(is_hole);
            points = holes.fold(points, |a, b| a | b);
        }
        for colour in Colour::BOTH {
            points -= immortal_stones(position, colour) | hints.living(position, colour);
        }
        points = zones.whole.iter().fold(points, |rest, zone| rest - zone.region.points);
        if !hints.within.is_empty() || survey.is_sparse {
            points = zones.widen(zones.trimmed(points));
        }
        let found = zones.split(points);
        zones.whole.extend(found);
        zones
    }

    /// The regions before any shrinks.
    pub fn whole(&self) -> Vec<Zone> {
        self.whole.clone()
    }

    /// A zone's region without its margin, and Black's lead in area there.
    pub fn core(&self, zone: &Zone) -> (Region, i32) {
        let Region { points, stones, walled } = zone.region;
        let (points, held) =
            (points - zone.margin, self.ground.0.map(|ground| zone.margin & ground));
        let walled = ByColour::from_fn(|colour| {
            ((walled[colour] | held[colour as usize].neighbours()) & points) - stones[colour]
        });
        (Region { points, stones, walled }, held[0].len() as i32 - held[1].len() as i32)
    }

    /// Whether the zone may be only a piece of a fight: it has given up a point on the front, or
    /// one that joined it to another of the `hot` regions.
    pub fn is_cut(&self, zone: &Zone, hot: Points) -> bool {
        let own = zone.region.points;
        let beside = (own.neighbours() & self.survey.position.empty()) - own;
        beside.meets((hot - own).neighbours())
            || beside.iter().any(|at| self.stakes[at.index()] >= 20)
    }

    /// Adds the margin: the territory next to the core, short of where it meets the other's.
    fn widen(&mut self, core: Points) -> Points {
        let [black, white] = self.ground.0.map(|ground| (ground - core).dilate());
        self.margin = (core.neighbours() & self.survey.position.empty()) - core - (black & white);
        self.margin.iter().for_each(|at| self.stakes[at.index()] -= 8);
        core | self.margin
    }

    fn raise(&mut self, points: Points, stake: i32) {
        points.iter().for_each(|at| self.stakes[at.index()] = self.stakes[at.index()].max(stake));
    }

    /// Stakes the points by how soon the colour that does not hold them gets there, and returns
    /// those that it touches already.
    fn stake_fronts(&mut self) -> Points {
        let Survey { position, dead, doubtful, .. } = self.survey;
        let mut front = Points::EMPTY;
        for colour in Colour::BOTH {
            let theirs = self.ground[!colour] & position.empty();
            let way = position.empty() | *doubtful | (*dead & position.stones(colour));
            let mut reach = position.stones(colour) - *dead;
            for stake in [20, 14, 8, 2] {
                reach |= reach.neighbours() & way;
                reach = reach.flood(reach | (*dead & position.stones(colour)));
                self.raise(reach & theirs, if stake > 2 { stake } else { 0 });
                self.raise(reach & theirs & self.edge, stake + 3);
                front |= if stake == 20 { reach & theirs } else { Points::EMPTY };
            }
            if self.survey.is_sparse {
                // A diagram has few fights, so each can afford the room that a monkey jump needs.
                let deep = (reach & self.edge).dilate().dilate();
                self.raise(deep & theirs & self.edge.dilate(), 1);
            }
        }
        for point in position.empty().iter() {
            let doubt = (5.0 * (1.0 - self.survey.hold(point).abs())).round() as i32;
            self.stakes[point.index()] += 2 * doubt;
        }
        front
    }

    /// Finds the chains that are no walls, and stakes the points around them.
    fn stake_chains(&mut self, front: Points, alive: Points) -> Points {
        let (survey, mut weak) = (self.survey, Points::EMPTY);
        let (position, empty) = (&survey.position, survey.position.empty());
        for colour in Colour::BOTH {
            let stones = position.stones(colour) - survey.dead;
            let exposed = (position.stones(!colour) | front).neighbours();
            let is_weak = |chain: &Points| {
                let liberties = position.liberties(*chain);
                let inner = (liberties - front).len();
                let is_hemmed =
                    survey.is_sparse && liberties.len() <= 4 && !liberties.meets(survey.open);
                chain.meets(survey.doubtful)
                    || is_hemmed && chain.meets(exposed) && !chain.meets(alive)
                    || chain.meets(exposed)
                        && !chain.meets(alive)
                        && inner <= 2
                        && inner + liberties.len() / 4 <= 2
            };
            let mut own = stones.components().filter(is_weak).fold(Points::EMPTY, |a, b| a | b);
            // A group that surely lives needs a wall for the rest of it to connect to.
            for group in (stones | (self.ground[colour] - self.ground[!colour])).components() {
                let sure = ((group & stones) - survey.doubtful).components();
                let anchor =
                    sure.max_by_key(|&chain| chain.len() + 2 * position.liberties(chain).len());
                own -= anchor.filter(|_| (group & stones).is_within(own)).unwrap_or_default();
            }
            for chain in own.components() {
                let liberties = position.liberties(chain);
                let inner = (liberties - front).len() as i32;
                let stake = if chain.meets(survey.doubtful) {
                    19
                } else {
                    [16, 15, 7][inner.min(2) as usize]
                };
                self.raise(liberties, stake);
                self.raise(liberties.neighbours() & empty, stake - 6);
            }
            weak |= own;
        }
        for chain in (weak.neighbours() & survey.dead).flood(survey.dead).components() {
            self.raise(position.liberties(chain), 6);
        }
        weak
    }

    /// The points without the chains that touch their own ground outside, which are walls.
    fn trimmed(&self, mut points: Points) -> Points {
        let Survey { position, dead, .. } = self.survey;
        loop {
            let before = points;
            for colour in Colour::BOTH {
                let stones = position.stones(colour);
                let sheltered = (self.ground[colour] - points).dilate() & (stones - *dead);
                let breathing = ((points & position.empty()).neighbours() & stones).flood(stones);
                points -= (sheltered | (stones - points) | (stones - breathing)).flood(stones);
            }
            if points == before {
                return points;
            }
        }
    }

    fn split(&self, points: Points) -> Vec<Zone> {
        let (Survey { position, dead, .. }, all) = (self.survey, self.trimmed(points));
        let walled = ByColour::from_fn(|colour| {
            (self.ground[colour] - all).neighbours() - position.stones(colour)
        });
        let zone = |points: Points| Zone {
            region: Region {
                points,
                stones: ByColour::from_fn(|colour| position.stones(colour) & points),
                walled: ByColour::from_fn(|colour| walled[colour] & points),
            },
            dead: *dead & points,
            edge: self.edge & points,
            margin: self.margin & points,
            dead_ends: self.dead_ends(points, walled),
        };
        all.components().filter(|points| !points.is_within(self.margin)).map(zone).collect()
    }

    /// The `walled` points by which a chain could leave `points` along the edge, and run to no stone of its own
    /// on the first two lines.
    fn dead_ends(&self, points: Points, walled: ByColour<Points>) -> ByColour<Points> {
        let (position, size) = (&self.survey.position, self.survey.position.size());
        let is_corner = |at: &Point| (Points::single(*at).neighbours() & size.all()).len() < 3;
        let lane: Points =
            ((self.edge & position.empty()) - points).iter().filter(|at| !is_corner(at)).collect();
        // A chase ends at the first stone above the lane, of either colour.
        let clear = lane - (position.occupied() - self.edge).neighbours();
        let is_lonely = |start: Point, colour: Colour| {
            let start = Points::single(start);
            let run = start | (start.neighbours() & clear).flood(clear);
            let run = run | (run.neighbours() & lane);
            run != start && !run.neighbours().meets(position.stones(colour) - points)
        };
        let starts = points & self.edge & position.empty();
        ByColour::from_fn(|colour| {
            (starts & walled[colour]).iter().filter(|&at| is_lonely(at, colour)).collect()
        })
    }

    /// Some regions, each shrunk until it `fits`.
    pub fn carve(&self, mut waiting: Vec<Zone>, fits: impl Fn(&Zone) -> bool) -> Vec<Zone> {
        let mut done = Vec::new();
        while let Some(zone) = waiting.pop() {
            if fits(&zone) { done.push(zone) } else { waiting.extend(self.shrink(&zone)) }
        }
        done
    }

    /// What is left of a region without its safest point. Of equals, one on the rim goes first.
    pub fn shrink(&self, zone: &Zone) -> Vec<Zone> {
        let points = zone.region.points;
        let around = |at: Point| (Points::single(at).neighbours() & points).len();
        let safest = zone.empty().iter().min_by_key(|&at| (self.stakes[at.index()], around(at)));
        safest.map(|at| self.split(points - Points::single(at))).unwrap_or_default()
    }
}
