//! Who holds each point, which stones are dead, and which are in doubt.
//!
//! A net or playouts judge a full board. On a mostly empty one they would judge the game to come,
//! so there each point simply goes to the nearest sound chain.

use super::Hints;
use crate::board::{ByColour, Colour, Point, Points, Position};
use crate::endgame::exact::{Layout, Region};
use crate::eval::go::playout;
use crate::go::{immortal_stones, pass_alive_area};
use crate::life;
use crate::random::Random;

/// A chain's fate is known if its points go one way this surely, from 0 (a toss-up) to 1.
const SURE: f32 = 0.6;
/// A point that is held less surely than this is nobody's.
const NEUTRAL: f32 = 0.3;
/// Playouts for each first mover.
const PLAYOUTS: usize = 100;

pub struct Survey {
    pub position: Position,
    /// From 1 (Black's) to -1, by index.
    holds: Vec<f32>,
    pub dead: Points,
    pub doubtful: Points,
    /// The empty points in or beside wide open space, where play is no endgame.
    pub open: Points,
    pub is_sparse: bool,
}

impl Survey {
    /// `holds` are a net's, if there is one.
    pub fn new(position: Position, hints: &Hints, holds: Option<&[f32]>) -> Self {
        let grown = |points: Points| points.dilate() & position.empty();
        let is_sparse = life::is_sparse(&position);
        let sheltered = if is_sparse { under_stones(&position) } else { Points::EMPTY };
        let mut survey = Self {
            position,
            holds: vec![0.0; Point::LIMIT],
            dead: Points::EMPTY,
            doubtful: Points::EMPTY,
            open: grown(grown(life::wide_spaces(&position) - sheltered)),
            is_sparse,
        };
        match holds {
            Some(holds) => survey.holds.copy_from_slice(holds),
            None if survey.is_sparse => {}
            None => survey.play_out(),
        }
        if survey.is_sparse {
            // The outside of a diagram is nobody's territory, even if only one colour touches it.
            let is_vast = |space: &Points| 4 * space.len() > 3 * position.size().area();
            let vast = position.empty().components().find(is_vast).unwrap_or_default();
            let far = vast - position.occupied().dilate().dilate() - sheltered;
            let far = far.components().max_by_key(Points::len);
            survey.open |= grown(grown(far.unwrap_or_default()));
            survey.measure();
        } else {
            survey.open = survey.open.iter().filter(|&at| survey.hold(at).abs() < SURE).collect();
        }
        survey.judge(hints);
        survey
    }

    /// How surely Black gets a point, from -1 to 1.
    pub fn hold(&self, point: Point) -> f32 {
        self.holds[point.index()]
    }

    /// How surely a chain keeps its points.
    pub fn health(&self, colour: Colour, chain: Points) -> f32 {
        colour.sign() as f32 * chain.iter().map(|at| self.hold(at)).sum::<f32>()
            / chain.len() as f32
    }

    /// The points that each colour can rely on if they are out of play: its stones, its territory
    /// with the dead stones in it, and neutral points.
    pub fn ground(&self) -> ByColour<Points> {
        ByColour::from_fn(|colour| {
            let is_held = |at: &Point| colour.sign() as f32 * self.hold(*at) > -NEUTRAL;
            let empty: Points = self.position.empty().iter().filter(is_held).collect();
            empty
                | (self.position.stones(colour) - self.dead)
                | (self.position.stones(!colour) & self.dead)
        })
    }

    /// Black's lead in area on points that are out of play.
    pub fn area(&self, points: Points) -> i32 {
        let mut cleared = self.position;
        // Stones in doubt count by their chances, as empty points do.
        cleared.fill(if self.is_sparse { self.dead } else { self.dead | self.doubtful }, None);
        let [black, white] =
            Colour::BOTH.map(|colour| (cleared.stones(colour) & points).len() as i32);
        let unplayed = if self.is_sparse { self.open } else { Points::EMPTY };
        let worth = |hold: f32| if hold.abs() < SURE { hold } else { hold.signum() };
        let territory: f32 =
            ((points - unplayed) & cleared.empty()).iter().map(|at| worth(self.hold(at))).sum();
        black - white + territory.round() as i32
    }

    /// The board with these regions in play, and every living stone outside them as a wall.
    pub fn layout(&self, mut regions: Vec<Region>) -> Layout {
        let Self { position, dead, .. } = *self;
        let size = position.size();
        regions.sort_by_cached_key(|region| {
            region.points.iter().map(|at| size.reading_order(at)).min()
        });
        let outside = regions.iter().fold(size.all(), |rest, region| rest - region.points);
        let walls = (outside & position.occupied()) - dead;
        let proved =
            immortal_stones(&position, Colour::Black) | immortal_stones(&position, Colour::White);
        let (assumed, ignored) = (walls - proved, outside - walls);
        Layout { position, walls, assumed, regions, ignored, outside: self.area(outside) }
    }

    fn play_out(&mut self) {
        let mut random = Random::new(0);
        for first in Colour::BOTH.into_iter().cycle().take(2 * PLAYOUTS) {
            let end = playout(&self.position, first, &mut random);
            for colour in Colour::BOTH {
                let share = colour.sign() as f32 / (2 * PLAYOUTS) as f32;
                end.area(colour).iter().for_each(|at| self.holds[at.index()] += share);
            }
        }
    }

    /// Holds by distance. A chain is sound unless it is short of liberties or shut in.
    fn measure(&mut self) {
        let mut sound = Points::EMPTY;
        for (colour, chain) in self.position.chains() {
            let liberties = self.position.liberties(chain);
            let room = chain.flood(self.position.size().all() - self.position.stones(!colour));
            let is_free = room.meets(self.open) || (room & self.position.empty()).len() > 12;
            let is_sound = is_free
                && (liberties.len() > 2 || liberties.len() == 2 && liberties.meets(self.open));
            sound |= if is_sound { chain } else { Points::EMPTY };
        }
        let all = self.position.size().all();
        self.spread(self.position.occupied(), all);
        for point in (self.position.occupied() - sound).iter() {
            self.holds[point.index()] = 0.0;
        }
    }

    /// Gives each of `points` to the colour whose `sources` are nearer.
    fn spread(&mut self, sources: Points, points: Points) {
        let mut reach = ByColour::from_fn(|colour| self.position.stones(colour) & sources);
        loop {
            let free = self.position.size().all() - reach.0[0] - reach.0[1];
            let grown = reach.0.map(|reach| reach | (reach.neighbours() & free));
            if std::mem::replace(&mut reach.0, grown) == grown {
                break;
            }
        }
        for point in points.iter() {
            let [black, white] = reach.0.map(|reach| f32::from(reach.contains(point)));
            self.holds[point.index()] = black - white;
        }
    }

    /// Settles the fate of each chain. Proofs come before the user's word, and that before a guess.
    fn judge(&mut self, hints: &Hints) {
        let (position, mut corrected) = (self.position, Points::EMPTY);
        let proved = ByColour::from_fn(|colour| pass_alive_area(&position, colour));
        let judge = life::Survey::from_ownership(&position, &self.holds);
        let likely = judge.likely_dead();
        let overturned = if self.is_sparse { Points::EMPTY } else { likely ^ judge.dead_stones() };
        for (colour, chain) in position.chains() {
            let guess = self.health(colour, chain);
            let health = match () {
                _ if chain.meets(proved[colour]) => 1.0,
                _ if chain.meets(proved[!colour] | hints.dead) => -1.0,
                _ if chain.meets(hints.alive) => 1.0,
                _ if chain.meets(overturned & likely) => 1.0,
                _ if chain.meets(overturned) => -1.0,
                _ => guess,
            };
            if (health - guess).abs() > 1.0 - SURE {
                corrected |= chain;
            }
            chain.iter().for_each(|at| self.holds[at.index()] = colour.sign() as f32 * health);
            self.dead |= if health < -SURE { chain } else { Points::EMPTY };
            self.doubtful |= if health.abs() <= SURE { chain } else { Points::EMPTY };
        }
        let around = corrected.flood(corrected | position.empty()) - corrected;
        self.spread(position.occupied() - self.dead, around);
        for colour in Colour::BOTH {
            proved[colour].iter().for_each(|at| self.holds[at.index()] = colour.sign() as f32);
        }
    }
}

/// The points between the nearest edge and a stone on the first five lines.
fn under_stones(position: &Position) -> Points {
    let (size, mut under) = (position.size(), Points::EMPTY);
    let mut layer = Points::EMPTY;
    for line in (0..4).rev() {
        let above = layer | (position.occupied() & size.on_line(line + 1));
        layer = above.neighbours() & size.on_line(line);
        under |= layer;
    }
    under
}
