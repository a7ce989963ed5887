//! Problems of life and death, made at random, in which Black has one move that lives or kills.

use serde::{Deserialize, Serialize};

use super::Outlook;
use crate::board::{Colour, Point, Points, Position, Size};
use crate::game::Action;
use crate::go::{Go, Rules};
use crate::life::{Budget, Certainty, Group, Outcome, Reading, Status, Survey};
use crate::random::Random;
use crate::serve::Problem;
use crate::serve::study::{names, points};

const SIZE: Size = Size::square(11);
/// The fewest points of an eye space, and how many more it may have.
const ROOM: (usize, usize) = (5, 4);
/// The positions that a problem must be solved in, and those for each turn of it.
const NODES: (u64, u64) = (100_000, 3_000_000);

#[derive(Clone, Serialize, Deserialize)]
pub struct Tsumego {
    /// Whether the group is Black's own.
    pub is_to_live: bool,
    /// The stones at stake, and those around them, which are taken to live.
    group: Vec<String>,
    walls: Vec<String>,
}

fn pick(points: Points, random: &mut Random) -> Option<Point> {
    points.iter().nth(random.below(points.len().max(1)))
}

/// An eye space on the edge inside two rings of stones, with a few flaws, and the outer ring.
fn shape(owner: Colour, random: &mut Random) -> (Position, Points) {
    let ground: Points = SIZE.points().filter(|at| at.row() < 2 && at.column() < 7).collect();
    let mut room = Points::single(Point::new([0, 0, 4][random.below(3)], 0));
    for _ in 1..ROOM.0 + random.below(ROOM.1) {
        room |= pick(room.neighbours() & (ground - room), random).into_iter().collect();
    }
    let around = |points: Points| (points.dilate_square() & SIZE.all()) - points;
    let (ring, mut position) = (around(room), Position::new(SIZE));
    let walls = around(room | ring);
    position.fill(ring, Some(owner));
    position.fill(walls, Some(!owner));
    for _ in 0..1 + random.below(3) {
        let (among, stone) =
            [(ring, None), (ring, Some(!owner)), (room, Some(!owner))][random.below(3)];
        position.fill(pick(among, random).into_iter().collect(), stone);
    }
    (position, walls)
}

impl Tsumego {
    /// A new problem, and its board.
    pub fn new(random: &mut Random) -> (Self, Position) {
        let owner = Colour::BOTH[random.below(2)];
        loop {
            let (position, walls) = shape(owner, random);
            let group = Group { colour: owner, stones: position.stones(owner) }.backbone();
            let problem = Self {
                is_to_live: owner == Colour::Black,
                group: names(group),
                walls: names(walls),
            };
            let is_whole = 3 * group.len() >= 2 * position.stones(owner).len();
            if !is_whole || !position.breathless().is_empty() {
                continue;
            }
            let go = Go::from_position(position, Colour::Black, Rules::JAPANESE, 0.0);
            let Ok(Some(reading)) = problem.read(&go, NODES.0) else { continue };
            let Outcome { best, unread, .. } = reading.outcome(Colour::Black);
            if reading.certainty != Certainty::Estimated
                && (reading.attacker_first.status, reading.defender_first.status)
                    == (Status::Dead, Status::Alive)
                && (best.len(), unread.len()) == (1, 0)
            {
                return (problem, position);
            }
        }
    }

    /// None once the group has been captured.
    fn read(&self, go: &Go, nodes: u64) -> Result<Option<Reading>, Problem> {
        let colour = if self.is_to_live { Colour::Black } else { Colour::White };
        let own = go.position().stones(colour);
        let stones = points(&self.group, go.size())? & own;
        let mut survey = Survey::of(go, None);
        survey.assume_alive(points(&self.walls, go.size())? - own);
        let near = stones.flood(own | go.position().liberties(own)) & own;
        let read =
            || survey.read(&Group { colour, stones: near }, go.to_move(), &Budget::nodes(nodes));
        Ok((!stones.is_empty()).then(read))
    }

    /// Its lead is 1 while Black still solves the problem, and else -1.
    pub(super) fn outlook(&self, go: &Go) -> Result<Outlook, Problem> {
        let (reading, mover) = (self.read(go, NODES.1)?, go.to_move());
        let outcome = reading.as_ref().map(|reading| reading.outcome(mover));
        let status = outcome.map_or(Status::Dead, |outcome| outcome.status);
        let is_solved = status == if self.is_to_live { Status::Alive } else { Status::Dead };
        let line = outcome.iter().flat_map(|outcome| &outcome.line).map(|&at| Action::from(at));
        let line: Vec<_> = [mover, !mover].into_iter().cycle().zip(line).collect();
        // White plays on while it has a try, and Black while a move is needed.
        let is_over = match mover {
            Colour::Black => !is_solved || outcome.is_none_or(|outcome| outcome.best.is_empty()),
            Colour::White => line.first().is_none_or(|step| step.1 == Action::PASS),
        };
        Ok(Outlook {
            lead: if is_solved { 1.0 } else { -1.0 },
            doubt: 0.0,
            certainty: outcome.map_or(Certainty::Exact, |outcome| outcome.certainty),
            line,
            is_over,
            is_endgame: false,
            dead: None,
            fate: Some(status),
            analysis: None,
        })
    }
}
