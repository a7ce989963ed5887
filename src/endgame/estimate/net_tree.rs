//! The game of one place on a real board, with the net to propose its moves and value its leaves.
//!
//! Nothing is assumed to live: the net sees the whole board at each position. The place holds every
//! point whose ownership its moves change, so it grows to whatever they threaten, and a leaf is worth
//! the ownership of those points. A leaf in which the turn is worth much more than on the quiet board
//! is a switch between that ownership with each colour to move. Any other is a number, their mean.

use super::appraisal::{Appraisal, Move, Stage};
use super::net_view::{Look, Lookout};
use crate::board::{ByColour, Colour, Point, Points, Position};
use crate::cgt::{Rational, Side, Thermograph, Wall};
use crate::endgame::Halt;
use crate::endgame::exact::Kos;

/// Values are rounded to these parts of a point.
const GRAIN: i64 = 16;
/// A move belongs to a threat, however far off, if that makes it this many times as likely.
const RISE: f32 = 5.0;
/// Where the net gives no local move this chance, nothing is left to play.
const UNLIKELY: f32 = 2e-4;
/// A point belongs to the place once a move shifts its ownership this far.
const CHANGE: f32 = 0.3;
/// The most moves of a colour in one position, and in a line.
const WIDEST: usize = 5;
const DEEPEST: usize = 12;

struct Node {
    look: Look,
    parent: usize,
    depth: usize,
    /// The points near the moves that led here.
    nearby: Points,
    moves: ByColour<Vec<(Point, usize)>>,
    /// The moves that are not yet read, the likeliest last, each with its chance beside the first's.
    proposals: ByColour<Vec<(Point, f32)>>,
    /// The chance of the likeliest local move of either colour.
    interest: f32,
    thermograph: Thermograph,
}

/// The reading that would tell most: the next move of a colour at a node, or with none of both.
#[derive(Clone, Copy)]
pub struct Task {
    pub worth: f32,
    at: usize,
    colour: Option<Colour>,
}

pub struct NetTree {
    nodes: Vec<Node>,
    /// The points whose ownership is counted.
    points: Points,
    /// The board while nothing is urgent here.
    quiet: Look,
    /// The first moves of other places.
    foreign: Points,
}

/// The points whose play a stone on `point` may change: those within two steps, and the last
/// liberties of the chains that it touches.
pub fn surroundings(position: &Position, point: Point) -> Points {
    let (stone, empty) = (Points::single(point), position.empty());
    let mut near = stone | (stone.neighbours() & empty);
    near |= (near.neighbours() | stone.dilate_square()) & empty;
    for touched in (stone.dilate() & position.occupied()).iter() {
        let liberties = position.liberties(position.chain(touched)) - stone;
        near |= if liberties.len() <= 2 { liberties } else { Points::EMPTY };
    }
    near
}

fn rounded(value: f32) -> Result<Rational, Halt> {
    Ok(Rational::new((value * GRAIN as f32).round() as i64, GRAIN)?)
}

impl NetTree {
    /// The place around `seed`, as yet unread.
    pub fn new(root: &Look, quiet: &Look, seed: Point) -> Result<Self, Halt> {
        let mut tree = Self {
            nodes: Vec::new(),
            points: Points::EMPTY,
            quiet: quiet.clone(),
            foreign: Points::EMPTY,
        };
        tree.add(root.clone(), 0, surroundings(&root.spot.position, seed))?;
        Ok(tree)
    }

    /// What a move gains on the rest of the board.
    fn ambient(&self) -> f32 {
        self.quiet.turn().max(0.0)
    }

    /// Whether the turn is worth more than on a quiet board, by more than the net's usual error.
    pub fn is_urgent(look: &Look, ambient: f32) -> bool {
        look.turn() > 1.0 + 1.2 * ambient
    }

    fn is_hot(&self, at: usize) -> bool {
        Self::is_urgent(&self.nodes[at].look, self.ambient())
    }

    fn root(&self) -> &Look {
        &self.nodes[0].look
    }

    fn thermograph(&self) -> &Thermograph {
        &self.nodes[0].thermograph
    }

    pub fn temperature(&self) -> f32 {
        self.thermograph().temperature().to_f64() as f32
    }

    /// The first moves of a colour that have been read.
    pub fn first_moves(&self, colour: Colour) -> Points {
        self.nodes[0].moves[colour].iter().map(|step| step.0).collect()
    }

    /// The points in which a first move is local.
    pub fn nearby(&self) -> Points {
        self.nodes[0].nearby
    }

    fn add(&mut self, look: Look, parent: usize, nearby: Points) -> Result<usize, Halt> {
        let (at, depth) = (self.nodes.len(), self.nodes.get(parent).map_or(0, |it| it.depth + 1));
        let (moves, proposals, interest) = Default::default();
        let thermograph = Thermograph::of_number(Rational::ZERO);
        self.nodes.push(Node {
            look,
            parent,
            depth,
            nearby,
            moves,
            proposals,
            interest,
            thermograph,
        });
        self.propose(at);
        Ok(at)
    }

    /// Black's gain since the root in territory points, if `owner` says who gets each point.
    fn gain(&self, look: &Look, owner: impl Fn(Point) -> f32) -> f32 {
        let area: f32 = self.points.iter().map(|at| owner(at) - self.root().hold(at)).sum();
        area - (look.spot.stones_played() - self.root().spot.stones_played())
    }

    fn count(&self, at: usize) -> f32 {
        let look = &self.nodes[at].look;
        self.gain(look, |point| look.hold(point))
    }

    /// Lists the local moves by the policy. Captures and escapes are read even if it dislikes them.
    fn propose(&mut self, at: usize) {
        let (is_hot, Self { nodes, quiet, foreign, .. }) = (self.is_hot(at), self);
        let node = &mut nodes[at];
        let position = &node.look.spot.position;
        let near = node.nearby - *foreign;
        let last_liberties = position.chains().map(|chain| position.liberties(chain.1));
        let tactical = last_liberties.filter(|it| it.len() == 1).fold(Points::EMPTY, |a, b| a | b);
        node.interest = 0.0;
        for colour in Colour::BOTH {
            let has_risen = |point: &Point| {
                let prior = node.look.prior(colour, *point);
                is_hot && prior > 0.03 && prior > RISE * quiet.prior(colour, *point)
            };
            let local = near | position.empty().iter().filter(has_risen).collect();
            let mut moves = node.look.moves(colour, local);
            let top = moves.first().map_or(0.0, |it| it.1).max(f32::MIN_POSITIVE);
            node.interest = node.interest.max(top);
            for (point, share) in &mut moves {
                *share = (*share / top).max(if tactical.contains(*point) { 0.02 } else { 0.0 });
            }
            moves.sort_by(|a, b| b.1.total_cmp(&a.1));
            moves.truncate(WIDEST);
            moves.retain(|it| node.moves[colour].iter().all(|step| step.0 != it.0));
            moves.reverse();
            node.proposals[colour] = moves;
        }
    }

    /// Leaves these points to other places.
    pub fn keep_off(&mut self, foreign: Points) {
        self.foreign = foreign;
        (0..self.nodes.len()).for_each(|at| self.propose(at));
    }

    /// The board after a move at a node.
    fn look_after(&self, lookout: &Lookout, at: usize, colour: Colour, point: Point) -> Look {
        let (before, ambient) = (&self.nodes[at].look, self.ambient());
        let mean = before.leads[colour] + colour.sign() as f32 * ambient / 2.0;
        lookout.look(before.spot.after(colour, point), mean, ambient)
    }

    fn attach(&mut self, at: usize, colour: Colour, point: Point, look: Look) -> Result<(), Halt> {
        let nearby = self.nodes[at].nearby | surroundings(&look.spot.position, point);
        let before = self.root();
        let changed = self
            .changed(Points::single(point), |at| (look.hold(at) - before.hold(at)).abs() > CHANGE);
        let points = self.points | (changed.dilate() & look.spot.position.size().all());
        let to = self.add(look, at, nearby)?;
        self.nodes[at].moves[colour].push((point, to));
        self.nodes[at].proposals[colour].retain(|it| it.0 != point);
        if std::mem::replace(&mut self.points, points) != points {
            // A node comes after its parent.
            return (0..=to).rev().try_for_each(|at| self.revalue(at));
        }
        let path = std::iter::successors(Some(to), |&at| (at > 0).then(|| self.nodes[at].parent));
        path.collect::<Vec<_>>().into_iter().try_for_each(|at| self.revalue(at))
    }

    /// Reads a first move, whatever the policy thinks of it, unless it is illegal.
    pub fn insist(&mut self, lookout: &Lookout, colour: Colour, point: Point) -> Result<(), Halt> {
        if self.first_moves(colour).contains(point) || self.root().prior(colour, point) < 0.0 {
            return Ok(());
        }
        self.attach(0, colour, point, self.look_after(lookout, 0, colour, point))
    }

    /// Takes over the first moves of a tree on the same board that has no others.
    pub fn absorb(&mut self, other: Self) -> Result<(), Halt> {
        self.nodes[0].nearby |= other.nearby();
        for colour in Colour::BOTH {
            for &(point, to) in &other.nodes[0].moves[colour] {
                if !self.first_moves(colour).contains(point) {
                    self.attach(0, colour, point, other.nodes[to].look.clone())?;
                }
            }
        }
        Ok(())
    }

    /// The chance of its likeliest first move.
    pub fn interest(&self) -> f32 {
        self.nodes[0].interest
    }

    /// Gives each colour a first move, if it has none.
    pub fn open(&mut self, lookout: &Lookout) -> Result<(), Halt> {
        self.read(lookout, Task { worth: 1.0, at: 0, colour: None })
    }

    pub fn read(&mut self, lookout: &Lookout, Task { at, colour, .. }: Task) -> Result<(), Halt> {
        for mover in Colour::BOTH {
            let is_due = colour.map_or(self.nodes[at].moves[mover].is_empty(), |it| it == mover);
            if let Some((point, _)) = self.nodes[at].proposals[mover].pop_if(|_| is_due) {
                self.attach(at, mover, point, self.look_after(lookout, at, mover, point))?;
            }
        }
        Ok(())
    }

    /// Where a colour's play ends if the tree has none: after one stone if that is urgent.
    fn unread_result(&self, at: usize, colour: Colour) -> Result<Rational, Halt> {
        let look = &self.nodes[at].look;
        let played = || self.gain(look, |point| look.owner(colour, point)) - colour.sign() as f32;
        rounded(if self.is_hot(at) { played() } else { self.count(at) })
    }

    fn revalue(&mut self, at: usize) -> Result<(), Halt> {
        let scaffold = |colour: Colour| -> Result<Wall, Halt> {
            let side = Side::BOTH[colour as usize];
            let reply = |step: &(Point, usize)| self.nodes[step.1].thermograph.wall(!side);
            let mut walls = self.nodes[at].moves[colour].iter().map(reply);
            let best = match walls.next() {
                Some(first) => walls.try_fold(first.clone(), |best, wall| best.best(wall, side))?,
                None => Wall::upright(self.unread_result(at, colour)?),
            };
            Ok(best.after_move(side, Rational::ZERO)?)
        };
        let (black, white) = (scaffold(Colour::Black)?, scaffold(Colour::White)?);
        self.nodes[at].thermograph =
            Thermograph::from_scaffolds(&black, &white, rounded(self.count(at))?)?;
        Ok(())
    }

    /// What a node is worth to `mover`, who has just played, under a tax.
    fn result(&self, at: usize, mover: Colour, tax: Rational) -> f32 {
        let wall = self.nodes[at].thermograph.wall(Side::BOTH[!mover as usize]);
        mover.sign() as f32 * wall.at(tax).map_or(0.0, |value| value.to_f64() as f32)
    }

    /// The reading that is likeliest to change the root's values.
    pub fn task(&self) -> Option<Task> {
        let tax = rounded(self.temperature().min(self.ambient())).ok()?;
        self.task_below(0, Colour::Black, tax, 1.0)
    }

    /// A position's `weight` is its share in the root's values: an answer has nearly all of its
    /// parent's, and each of two gote moves has half.
    fn task_below(&self, at: usize, first: Colour, tax: Rational, weight: f32) -> Option<Task> {
        let node = &self.nodes[at];
        // A ko is left to the net, which sees the threats.
        if at > 0 && node.look.spot.ban.is_some() || node.depth >= DEEPEST {
            return None;
        }
        let is_hot = self.is_hot(at);
        if !is_hot && node.moves.0.iter().all(Vec::is_empty) {
            let has_moves = node.proposals.0.iter().any(|moves| !moves.is_empty());
            let worth = weight * (node.interest / self.nodes[0].interest).sqrt().min(1.0);
            return (has_moves && node.interest > UNLIKELY).then_some(Task {
                worth,
                at,
                colour: None,
            });
        }
        let own = node.thermograph.temperature();
        let is_threat = at > 0 && own.to_f64() > f64::from(self.temperature()) + 0.5;
        let mut tasks = Vec::new();
        for colour in Colour::BOTH {
            let weight = weight
                * match () {
                    _ if at == 0 => 1.0,
                    _ if is_threat && colour != first => 0.05,
                    _ if is_threat || is_hot && colour == first => 0.85,
                    _ => 0.5,
                };
            let worth = |share: f32| match node.moves[colour].is_empty() {
                true => 2.0 * weight,
                false => weight * share.powf(0.7),
            };
            let next = node.proposals[colour].last();
            tasks.extend(next.map(|it| Task { worth: worth(it.1), at, colour: Some(colour) }));
            let result = |step: &(Point, usize)| self.result(step.1, colour, tax);
            let most = node.moves[colour].iter().map(result).fold(f32::MIN, f32::max);
            for step in &node.moves[colour] {
                let weight = weight / (1.0 + 2.0 * (most - result(step))).powi(2);
                tasks.extend(self.task_below(step.1, !colour, tax, weight));
            }
        }
        tasks.into_iter().max_by(|a, b| a.worth.total_cmp(&b.worth))
    }

    /// A colour's best move at a node, and where it leads.
    fn best(&self, at: usize, colour: Colour) -> Option<(Point, usize)> {
        let tax = self.thermograph().temperature();
        let result = |step: &&(Point, usize)| self.result(step.1, colour, tax);
        self.nodes[at].moves[colour]
            .iter()
            .rev()
            .max_by(|a, b| result(a).total_cmp(&result(b)))
            .copied()
    }

    /// What the first moves gain if they are answered: the points that tell one place from another.
    pub fn stake(&self) -> Points {
        let gained = |colour: Colour, &(point, to): &(Point, usize)| {
            let (before, after) = (self.root(), &self.nodes[to].look);
            let change = |at| match self.is_hot(to) {
                true => after.owner(!colour, at) - before.owner(colour, at),
                false => after.hold(at) - before.hold(at),
            };
            self.changed(Points::single(point), |at| change(at).abs() > 0.35)
        };
        let moves = Colour::BOTH.into_iter().flat_map(|colour| {
            self.nodes[0].moves[colour].iter().map(move |step| gained(colour, step))
        });
        moves.fold(Points::EMPTY, |all, points| all | points)
    }

    /// The points of the best lines, and all that changes hands in them or is threatened.
    pub fn extent(&self) -> (Points, Points) {
        let (mut moves, mut looks) = (Points::EMPTY, vec![self.root()]);
        for first in Colour::BOTH {
            let (mut at, mut mover) = (0, first);
            while let Some((point, to)) = self.best(at, mover) {
                moves.insert(point);
                looks.push(&self.nodes[to].look);
                (at, mover) = (to, !mover);
                if self.nodes[at].thermograph.temperature().to_f64() < 0.75 {
                    break;
                }
            }
        }
        let spread = |at: Point| {
            let holds = looks.iter().map(|look| look.hold(at));
            holds.clone().fold(f32::MIN, f32::max) - holds.fold(f32::MAX, f32::min)
        };
        (moves, self.changed(moves, |at| spread(at) > 0.45))
    }

    /// The points that have changed and hang together with `moves`. Those further off have changed
    /// only with who gets the next move.
    fn changed(&self, moves: Points, has_changed: impl Fn(Point) -> bool) -> Points {
        let size = self.root().spot.position.size();
        let changed: Points = size.points().filter(|&at| has_changed(at)).collect();
        moves | (moves.dilate_square() & changed).flood(changed)
    }

    /// The tree as a plan of play, with its values moved so that its count is `mean`.
    pub fn appraisal(&self, mean: f32) -> Result<Appraisal, Halt> {
        let mut stages = vec![Stage::number()];
        for (at, node) in self.nodes.iter().enumerate() {
            let mut moves = ByColour::<Vec<Move>>::default();
            for colour in Colour::BOTH {
                let step = |&(point, to): &(Point, usize)| Move {
                    point: Some(point),
                    to: to + 1,
                    gain: 0.0,
                };
                moves[colour].extend(node.moves[colour].iter().map(step));
                if moves[colour].is_empty() && node.thermograph.temperature() > Rational::ZERO {
                    let gain = self.unread_result(at, colour)?.to_f64() as f32;
                    moves[colour].push(Move { point: None, to: 0, gain });
                }
            }
            let mut stage = Stage::new(&node.thermograph, moves);
            stage.likeliest =
                ByColour::from_fn(|colour| node.proposals[colour].last().map(|it| it.0));
            stages.push(stage);
        }
        let mut thermograph = self
            .thermograph()
            .cooled(Rational::ZERO, rounded(mean)?.minus(self.thermograph().mean())?)?;
        let takes_ko = |colour: &Colour| {
            self.best(0, *colour).is_some_and(|step| self.nodes[step.1].look.spot.ban.is_some())
        };
        let taker = Colour::BOTH.into_iter().find(takes_ko);
        if let Some(taker) = taker {
            let (mean, temperature) = (thermograph.mean(), thermograph.temperature());
            thermograph = Thermograph::of_ko(mean, temperature, Side::BOTH[taker as usize])?;
        }
        Appraisal::of_stages(thermograph, stages, 1, taker.map_or(Kos::Harmless, |_| Kos::Unknown))
    }
}
