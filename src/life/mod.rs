//! Life and death: whether a group lives, and which stones are dead.
//!
//! Everything starts from a [`Survey`] of the position:
//!
//! | To get | Call |
//! |---|---|
//! | the groups that are not plainly alive | [`Survey::groups`] |
//! | the group of one stone | [`Survey::group_at`] |
//! | one group's status with each side first, its best moves and lines | [`Survey::read`] |
//! | the same for a whole board or a problem, the group at stake first | [`Survey::read_all`] |
//! | the dead stones of a finished board | [`Survey::dead_stones`] |
//! | a game with its neutral points filled | [`Survey::finish`] |
//! | the moves that must be made before passing | [`Survey::urgent_moves`] |
//!
//! `enclosure` bounds a group's fight, `proof` solves it and `fight` grades the result. Where that
//! fails, `estimate` asks the net.
//!
//! Play is confined to what the group can reach about as soon as its enemy, and then again with more
//! of the wall open to cuts. Depth-first proof-number search asks a few questions, each with some ko
//! threats for one side. Lines end at Benson's life, or when the room left is one eye. A relevance zone,
//! the points that a refutation rests on, refutes every move outside it at once. The net's policy only
//! orders moves.

mod budget;
mod certainty;
mod dead;
mod enclosure;
mod estimate;
mod fight;
mod formalities;
mod frame;
mod json;
mod playouts;
mod proof;
mod reading;
mod survey;
mod urgent;

pub use budget::Budget;
pub use certainty::Certainty;
pub use survey::{Survey, is_sparse, wide_spaces};

use crate::board::{Colour, Point, Points, Position, Size};

/// What becomes of a group, from worst to best for its owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Dead,
    /// It goes to whoever has the ko threats.
    Ko,
    /// It cannot be captured, but cannot make two eyes either.
    Seki,
    Alive,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Dead => "dead",
            Self::Ko => "ko",
            Self::Seki => "seki",
            Self::Alive => "alive",
        }
    }
}

/// Whole chains of one colour that live or die together. It lives if its larger chains do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Group {
    pub colour: Colour,
    pub stones: Points,
}

impl Group {
    /// The chains that are more than half as large as the largest. The rest can be given up.
    pub fn backbone(&self) -> Points {
        let largest = self.stones.components().map(|chain| chain.len()).max().unwrap_or(0);
        let large = self.stones.components().filter(|chain| 2 * chain.len() > largest);
        large.fold(Points::EMPTY, |all, chain| all | chain)
    }
}

/// The groups of a position that have been read, the one that matters most first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub position: Position,
    pub to_move: Colour,
    pub groups: Vec<Reading>,
}

impl Report {
    /// The mover's best moves for the first group. None if no move changes anything.
    pub fn best(&self) -> &[Point] {
        self.groups.first().map_or(&[], |reading| &reading.outcome(self.to_move).best)
    }
}

/// A group's fate with each side first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub group: Group,
    /// The less sure of the two outcomes'.
    pub certainty: Certainty,
    pub attacker_first: Outcome,
    pub defender_first: Outcome,
    /// The stones around it that were taken to live.
    pub walls: Points,
    /// The points on which play was read.
    pub region: Points,
    /// Whether it has too much room for a proof to be tried.
    pub is_open: bool,
    /// What it took of the [`Budget`].
    pub nodes: u64,
}

impl Reading {
    /// The outcome if `first` moves first.
    pub fn outcome(&self, first: Colour) -> &Outcome {
        if first == self.group.colour { &self.defender_first } else { &self.attacker_first }
    }
}

/// What happens when one side moves first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub status: Status,
    pub certainty: Certainty,
    /// In a proved ko, the side that wins it if neither has a threat.
    pub ko_favours: Option<Colour>,
    /// The moves that get this result, the most natural first. None if a pass gets it too.
    pub best: Vec<Point>,
    /// Best play, in which `None` is a move elsewhere. Where every move fails, the hardest try.
    pub line: Vec<Option<Point>>,
    /// The likeliest of the moves that do worse.
    pub refutations: Vec<Refutation>,
    /// The moves that the budget did not reach, which may be as good as the best.
    pub unread: Vec<Point>,
}

impl Outcome {
    fn bare(status: Status, certainty: Certainty) -> Self {
        let (best, line, refutations, unread) = Default::default();
        Self { status, certainty, ko_favours: None, best, line, refutations, unread }
    }
}

/// A wrong move, and what comes of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refutation {
    pub point: Point,
    pub status: Status,
    /// It starts with the wrong move.
    pub line: Vec<Option<Point>>,
}

/// The points that touch `point` only at a corner.
fn diagonals(size: Size, point: Point) -> Points {
    let single = Points::single(point);
    surroundings(size, single) - single.dilate()
}

/// The set with all that touches it, at a side or a corner.
fn surroundings(size: Size, points: Points) -> Points {
    points.dilate_square() & size.all()
}
