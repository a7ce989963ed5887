//! A first look at a board: who is likely to get each point, which stones are plainly alive, and
//! what groups the others form.

use super::budget::{Budget, Meter};
use super::{Group, diagonals, surroundings};
use crate::board::{ByColour, Colour, Point, Points, Position};
use crate::go::{Go, Move, Rules, pass_alive_area};
use crate::net::NetService;
use crate::net::{Net, NetPosition};
use std::sync::Arc;

/// A point is somebody's if it goes to them this surely, from 0 (a toss-up) to 1.
const SURE: f32 = 0.6;
/// Without a proof, a chain is dead if its points go to the enemy this surely.
const DEAD: f32 = 0.25;
/// An eye space of this many points is alive whatever its shape, if its walls are sound.
const ROOM_TO_LIVE: usize = 10;
/// So much open ground is the outside of a diagram.
const OPEN_GROUND: usize = 8;

/// A glance's playouts for each first mover, and its nodes for judging a whole board.
const PLAYOUTS: usize = 32;
const NODES: u64 = 15_000;
/// How many times as much work a full survey does.
const EFFORT: u64 = 8;

/// The way into this module. It is the same for the same position and net.
pub struct Survey {
    pub(super) position: Position,
    /// The move that may not be made at once, as it would retake a ko.
    pub(super) ko: Option<Move>,
    /// Only one that suits the board.
    pub(super) net: Option<Arc<NetService>>,
    /// From 1 (Black's) to -1, by index.
    holds: Vec<f32>,
    /// The stones that are plainly alive.
    pub(super) firm: Points,
    /// In a game, the empty points that each colour seems sure to get. A diagram has none.
    pub(super) ground: ByColour<Points>,
    effort: u64,
}

impl Survey {
    /// Takes two evaluations by the net, or without one some playouts.
    pub fn new(position: &Position, net: Option<&Arc<Net>>) -> Self {
        Self::with_effort(position, net, EFFORT)
    }

    /// The same for a player in a hurry, with an eighth of the playouts and of any reading.
    pub fn glance(position: &Position, net: Option<&Arc<Net>>) -> Self {
        Self::with_effort(position, net, 1)
    }

    /// From an ownership that is known already: from 1 (Black's) to -1, by [`Point::index`].
    pub fn from_ownership(position: &Position, holds: &[f32]) -> Self {
        Self::with_holds(position, holds.to_vec(), None)
    }

    fn with_effort(position: &Position, net: Option<&Arc<Net>>, effort: u64) -> Self {
        let net = net.filter(|net| net.suits(position.size())).map(NetService::of);
        let holds = match &net {
            Some(net) => holds_by_net(position, net),
            None => super::playouts::holds(position, PLAYOUTS * effort as usize),
        };
        Self { effort, ..Self::with_holds(position, holds, net) }
    }

    /// The same for a game, whose ko ban then holds for the player to move.
    pub fn of(go: &Go, net: Option<&Arc<Net>>) -> Self {
        let ko = go.ko().map(|point| Move { colour: go.to_move(), point: Some(point) });
        Self { ko, ..Self::new(go.position(), net) }
    }

    fn with_holds(position: &Position, holds: Vec<f32>, net: Option<Arc<NetService>>) -> Self {
        let mut survey = Self {
            position: *position,
            ko: None,
            net,
            holds,
            firm: Points::EMPTY,
            ground: ByColour::default(),
            effort: EFFORT,
        };
        let is_sparse = is_sparse(position);
        for colour in Colour::BOTH {
            let certain = pass_alive_area(position, colour);
            certain.iter().for_each(|point| survey.holds[point.index()] = colour.sign() as f32);
            survey.firm |= certain & position.stones(colour);
        }
        for colour in Colour::BOTH {
            survey.firm |= survey.roomy(colour, is_sparse);
            if !is_sparse {
                let is_held = |point: &Point| survey.hold(colour, *point) > SURE;
                survey.ground[colour] = position.empty().iter().filter(is_held).collect();
            }
        }
        if is_sparse {
            let free = |lines| {
                survey.firm | survey.free(Colour::Black, lines) | survey.free(Colour::White, lines)
            };
            // If that leaves nothing to read, the second line is no way out either.
            survey.firm = Some(free(1))
                .filter(|&firm| firm != position.occupied())
                .unwrap_or_else(|| free(2));
        }
        survey
    }

    /// How surely `colour` gets a point, from -1 to 1, before any reading.
    pub fn hold(&self, colour: Colour, point: Point) -> f32 {
        colour.sign() as f32 * self.holds[point.index()]
    }

    /// The share of the board whose owner is known, from 0 to 1.
    pub fn decided(&self) -> f32 {
        self.holds.iter().map(|hold| hold.abs()).sum::<f32>() / self.position.size().area() as f32
    }

    /// For one pass over the whole board.
    pub(super) fn meter(&self) -> Meter {
        Meter::new(&Budget { memory_mb: 2, ..Budget::nodes(NODES * self.effort) })
    }

    /// How surely `colour` keeps some stones, in the same way.
    pub fn health(&self, colour: Colour, stones: Points) -> f32 {
        stones.iter().map(|point| self.hold(colour, point)).sum::<f32>() / stones.len() as f32
    }

    /// Takes the user's word that the chains of these stones live.
    pub fn assume_alive(&mut self, stones: Points) {
        for own in Colour::BOTH.map(|colour| self.position.stones(colour)) {
            self.firm |= (stones & own).flood(own);
        }
    }

    /// The stones that look dead before any reading.
    pub fn likely_dead(&self) -> Points {
        let of = |colour| self.chains(colour, |health| health < -DEAD);
        of(Colour::Black) | of(Colour::White)
    }

    /// The groups that are not plainly alive, largest first.
    pub fn groups(&self) -> Vec<Group> {
        let mut groups = Vec::new();
        for colour in Colour::BOTH {
            let loose = self.position.stones(colour) - self.firm;
            groups.extend(
                self.clusters(colour, loose).into_iter().map(|stones| Group { colour, stones }),
            );
        }
        groups.sort_by_key(|group| std::cmp::Reverse(group.stones.len()));
        groups
    }

    /// The group of the stone on `point`, plainly alive or not. None if there is no stone.
    pub fn group_at(&self, point: Point) -> Option<Group> {
        let colour = self.position.at(point)?;
        let own = self.position.stones(colour);
        let alike = if self.firm.contains(point) { own & self.firm } else { own - self.firm };
        let stones =
            self.clusters(colour, alike).into_iter().find(|stones| stones.contains(point))?;
        Some(Group { colour, stones })
    }

    /// The groups that some stones of one colour form. In a diagram they are parted only where
    /// their liberties do not touch. In a game they are parted wherever they could be cut, and
    /// those that look dead from the rest.
    fn clusters(&self, colour: Colour, stones: Points) -> Vec<Points> {
        let position = &self.position;
        let near = |stones: Points| {
            (stones | position.liberties(stones)).components().map(move |it| it & stones)
        };
        if is_sparse(position) {
            return near(stones).collect();
        }
        let lost = stones & self.chains(colour, |health| health < -SURE);
        let prisoners = self.chains(!colour, |health| health < -SURE);
        let rest = stones - lost;
        let room = position.liberties(rest) | self.ground[colour] | prisoners;
        let parts = self.joined(rest, room - (position.stones(!colour) - prisoners).neighbours());
        parts
            .into_iter()
            .map(|part| part & rest)
            .filter(|it| !it.is_empty())
            .chain(near(lost))
            .collect()
    }

    /// The connected parts of some stones and their ground. Two that share two liberties are one.
    fn joined(&self, stones: Points, ground: Points) -> Vec<Points> {
        let liberties = |part: Points| self.position.liberties(part & stones);
        let mut parts: Vec<Points> = Vec::new();
        for mut part in (stones | ground).components() {
            while let Some(at) =
                parts.iter().position(|&it| (liberties(part) & liberties(it)).len() >= 2)
            {
                part |= parts.swap_remove(at);
            }
            parts.push(part);
        }
        parts
    }

    fn chains(&self, colour: Colour, has_health: impl Fn(f32) -> bool) -> Points {
        let chains = self.position.stones(colour).components();
        chains.filter(|&it| has_health(self.health(colour, it))).fold(Points::EMPTY, |a, b| a | b)
    }

    /// The sound stones whose territory is too large to kill, or is two true eyes.
    fn roomy(&self, colour: Colour, is_sparse: bool) -> Points {
        let (position, size) = (&self.position, self.position.size());
        let sound = self.chains(colour, |health| health > SURE);
        let prisoners = self.chains(!colour, |health| health < -SURE);
        let enemies = position.stones(!colour) - prisoners;
        let is_held = |point: &Point| self.hold(colour, *point) > SURE;
        let ground = (position.empty() - enemies.neighbours()).iter().filter(is_held);
        let ground = ground.collect::<Points>() | prisoners;
        let is_true = |point: Point| {
            let corners = diagonals(size, point);
            (corners & enemies).len() <= usize::from(corners.len() == 4)
        };
        let lives = |part: &Points| {
            let room =
                (*part & (ground - prisoners)).len().saturating_sub((*part & prisoners).len() / 2);
            let is_eye = |eye: &Points| {
                !eye.meets(prisoners)
                    && (eye.neighbours() & size.all()).is_within(*eye | sound)
                    && eye.iter().any(is_true)
            };
            // A diagram is there to be read, whatever the net thinks of it.
            if is_sparse {
                return room >= 4 * ROOM_TO_LIVE;
            }
            room >= ROOM_TO_LIVE || (*part & ground).components().filter(is_eye).count() >= 2
        };
        self.joined(sound, ground)
            .into_iter()
            .filter(lives)
            .fold(Points::EMPTY, |all, part| all | part & sound)
    }

    /// The chains that face open ground, with no enemy in the way, above the first so many lines.
    fn free(&self, colour: Colour, lines: usize) -> Points {
        let (position, size) = (&self.position, self.position.size());
        let clear = position.empty() - surroundings(size, position.stones(!colour));
        let is_open = |part: &Points| {
            part.len() >= OPEN_GROUND && !part.is_within(position.occupied().dilate().dilate())
        };
        let open = (clear & size.inland(lines)).components().filter(is_open);
        let open = open.fold(Points::EMPTY, |all, part| all | part);
        let own = self.chains(colour, |health| health > -SURE);
        (open.neighbours() & own).flood(own)
    }
}

/// Whether most of the game is still to be played, or left out of a diagram.
pub fn is_sparse(position: &Position) -> bool {
    let area = position.size().area();
    4 * wide_spaces(position).len() > area || 4 * position.occupied().len() < area
}

/// The middles of the large open spaces.
pub fn wide_spaces(position: &Position) -> Points {
    let [black, white] = Colour::BOTH.map(|colour| position.territory(colour));
    let enclosed = if black.is_empty() || white.is_empty() { Points::EMPTY } else { black | white };
    let far = position.empty() - position.occupied().dilate().dilate() - enclosed;
    far.components().filter(|part| part.len() >= 12).fold(Points::EMPTY, |a, b| a | b)
}

/// The mean of the net's ownership with each colour to move.
fn holds_by_net(position: &Position, net: &NetService) -> Vec<f32> {
    let (mut holds, mut komi) = (vec![0.0; Point::LIMIT], 7.5);
    for colour in Colour::BOTH {
        let output = net.evaluate(&NetPosition::new(*position, colour, Rules::CHINESE, komi));
        for (point, hold) in position.size().points().zip(&output.ownership) {
            holds[point.index()] += colour.sign() as f32 * hold / 2.0;
        }
        // A net reads best in a close game.
        komi += output.lead.round();
    }
    holds
}
