//! One group in one enclosure: from the prover's yes or no to a result, its moves and its line.
//!
//! The defender's tasks form a ladder, from surviving with many ko threats to making two eyes
//! against as many. A position's [`Rank`] is how many of them the defender can do.

use super::budget::{Budget, Meter};
use super::enclosure::Enclosure;
use super::proof::{ATTACKER, DEFENDER, Graph, Liberties, PASS, Prover, State, Terms, bit};
use super::{Status, Survey};
use crate::board::{Colour, Point, Points};

const LADDER: [Terms; 6] = [
    Terms { threats: 4, seki_lives: true },
    Terms { threats: 1, seki_lives: true },
    Terms { threats: 0, seki_lives: true },
    Terms { threats: -1, seki_lives: true },
    Terms { threats: -4, seki_lives: true },
    Terms { threats: -4, seki_lives: false },
];

/// How far the net's policy orders the moves, from 0 (not at all) to 1.
const TRUST: f32 = 0.8;
/// Lines are cut off after so many moves.
const LONGEST_LINE: usize = 21;
/// The nodes for finding again what the table has lost of a line. They are spent even when late.
const LINE_NODES: u64 = 3_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(usize);

impl Rank {
    pub const DEAD: Self = Self(0);
    /// The lowest at which the group survives if nobody has a ko threat.
    pub const HOLDS: Self = Self(3);
    pub const SEKI: Self = Self(5);
    pub const ALIVE: Self = Self(LADDER.len());

    pub fn status(self) -> Status {
        match self {
            Self::DEAD => Status::Dead,
            Self::SEKI => Status::Seki,
            Self::ALIVE => Status::Alive,
            _ => Status::Ko,
        }
    }

    /// In a ko, whether it is the defender who has no need of the first threat.
    pub fn favours_defender(self) -> bool {
        self >= Self::HOLDS
    }

    /// The hardest task that a side wins at this rank.
    fn task(self, side: usize) -> Option<Terms> {
        LADDER.get(if side == DEFENDER { self.0.checked_sub(1)? } else { self.0 }).copied()
    }
}

pub struct Fight {
    prover: Prover,
    pub enclosure: Enclosure,
    /// With each side to move.
    starts: [State; 2],
}

impl Fight {
    /// None if the enclosure is open or too large.
    pub fn new(survey: &Survey, enclosure: Enclosure, memory_mb: usize) -> Option<Self> {
        let graph = Graph::new(&survey.position, Some(&enclosure).filter(|it| !it.is_open)?)?;
        let starts = [(ATTACKER, !enclosure.defender), (DEFENDER, enclosure.defender)];
        let starts = starts.map(|(mover, colour)| {
            let ban = survey.ko.filter(|ban| ban.colour == colour).and_then(|ban| ban.point);
            let ko = ban.and_then(|point| graph.node(point)).map_or(0, bit);
            State {
                stones: graph.stones,
                mover,
                ko,
                passes: 0,
                has_waited: false,
                terms: LADDER[0],
            }
        });
        Some(Self { prover: Prover::new(graph, memory_mb << 20), enclosure, starts })
    }

    pub fn start(&self, first: Colour) -> State {
        self.starts[usize::from(first == self.enclosure.defender)]
    }

    /// Whether a large chain had to be taken as one that neither side can afford to lose.
    pub fn is_simplified(&self) -> bool {
        self.prover.graph.heavy != 0
    }

    /// Has the search try moves sooner, as far as a `policy` likes them.
    pub fn advise(&mut self, first: Colour, policy: &[(Point, f32)]) {
        for &(point, chance) in policy {
            if let Some(node) = self.prover.graph.node(point) {
                let bonus = TRUST * (1.0 + 100.0 * chance).log2();
                self.prover.hint(self.start(first).mover, node, bonus);
            }
        }
    }

    /// The legal moves that stay inside, the pass last.
    pub fn moves(&self, state: &State) -> Vec<(Option<Point>, State)> {
        let graph = &self.prover.graph;
        let moves =
            Liberties::of(graph, state).moves(graph, *state, state.empty(graph) | bit(PASS));
        moves.map(|(node, after)| (graph.point(node), after)).collect()
    }

    /// The rank, or if the meter runs out the lowest and highest that it may be.
    pub fn rank(&mut self, state: &State, meter: &mut Meter) -> Result<Rank, (Rank, Rank)> {
        let (mut low, mut high) = (0, LADDER.len());
        while low < high {
            let step = Self::question(low, high);
            let asked = State { terms: LADDER[step], ..*state };
            let proof = self.prover.prove(&asked, meter).ok_or((Rank(low), Rank(high)))?;
            match (proof.winner, proof.is_general) {
                (DEFENDER, true) => return Ok(Rank::ALIVE),
                (_, true) => return Ok(Rank::DEAD),
                (DEFENDER, _) => low = step + 1,
                _ => high = step,
            }
        }
        Ok(Rank(low))
    }

    /// Whether the defender gets at least `rank`, which must be above the lowest.
    pub fn reaches(&mut self, state: &State, rank: Rank, meter: &mut Meter) -> Option<bool> {
        let asked = State { terms: rank.task(DEFENDER)?, ..*state };
        Some(self.prover.prove(&asked, meter)?.winner == DEFENDER)
    }

    /// Whether the defender is dead, however many ko threats there are.
    pub fn is_dead(&mut self, state: &State, meter: &mut Meter) -> Option<bool> {
        self.reaches(state, Rank(1), meter).map(|survives| !survives)
    }

    /// The move with which the search got `rank` for the mover, if it is a stone.
    pub fn found(&mut self, state: &State, rank: Rank) -> Option<Point> {
        let asked = State { terms: rank.task(state.mover)?, ..*state };
        let proof = self.prover.prove(&asked, &mut Meter::new(&Budget::nodes(LINE_NODES)))?;
        self.prover.graph.point(proof.best?)
    }

    /// Whether a move gets the mover `rank`, or better.
    pub fn achieves(
        &mut self,
        state: &State,
        point: Point,
        rank: Rank,
        meter: &mut Meter,
    ) -> Option<bool> {
        let asked = State { terms: rank.task(state.mover)?, ..*state };
        let after = self.moves(&asked).into_iter().find(|it| it.0 == Some(point));
        after.map_or(Some(false), |it| Some(self.prover.prove(&it.1, meter)?.winner == state.mover))
    }

    /// The moves that have been proved to fall short of what the mover may yet get.
    pub fn failures(&self, state: &State, (low, high): (Rank, Rank)) -> Points {
        let terms = LADDER[Self::question(low.0, high.0)];
        let is_lost = |after: &State| self.prover.winner(after) == Some(after.mover);
        let moves = self.moves(&State { terms, ..*state }).into_iter();
        moves.filter(|it| is_lost(&it.1)).filter_map(|it| it.0).collect()
    }

    /// The step of the ladder to ask about next. Most positions are no ko, so after the first
    /// question the extremes come next.
    fn question(low: usize, high: usize) -> usize {
        match (low, high) {
            (0, 6) => 2,
            (0, _) => 0,
            (_, 5 | 6) => high - 1,
            _ => low.midpoint(high),
        }
    }

    /// Whether a glance shows that a move gets the mover `rank`.
    pub fn is_known_to_achieve(&mut self, state: &State, point: Point, rank: Rank) -> bool {
        self.achieves(state, point, rank, &mut Meter::new(&Budget::nodes(LINE_NODES))) == Some(true)
    }

    /// How play goes from a state of this rank, until the result is plain or the ko is taken.
    pub fn line(&mut self, mut state: State, rank: Rank) -> Vec<Option<Point>> {
        let mut line = Vec::new();
        while line.len() < LONGEST_LINE && !self.prover.is_settled(&state) {
            if state.ko != 0 && rank.status() == Status::Ko && !line.is_empty() {
                break;
            }
            let Some((point, after)) = self.next(&state, rank) else { break };
            if point.is_none() && line.last().is_none_or(Option::is_none) {
                break;
            }
            line.push(point);
            state = after;
        }
        while line.pop_if(|last| last.is_none()).is_some() {}
        line
    }

    /// Of the moves that keep the rank, the one that the enemy's proof worked hardest to answer.
    fn next(&mut self, state: &State, rank: Rank) -> Option<(Option<Point>, State)> {
        let meter = &mut Meter::new(&Budget::nodes(LINE_NODES));
        let mut moves = self.moves(&State { terms: LADDER[2], passes: 0, ..*state });
        if let Some(terms) = rank.task(state.mover ^ 1) {
            let work = |after: &State| self.prover.work(&State { terms, ..*after });
            moves.sort_by_cached_key(|it| (it.0.is_none(), std::cmp::Reverse(work(&it.1))));
            if rank.task(state.mover).is_none() {
                return moves.first().filter(|it| work(&it.1) > 0).copied();
            }
            let terms = rank.task(state.mover)?;
            let mut keeps = |after: &State| {
                let asked = State { terms, ..*after };
                let proof = meter.share(0.5, |meter| self.prover.prove(&asked, meter));
                proof.is_some_and(|proof| proof.winner == state.mover)
            };
            // In a seki there is nothing to show once the mover need not play.
            if rank == Rank::SEKI && moves.last().is_some_and(|it| keeps(&it.1)) {
                return None;
            }
            if let Some(kept) = moves.iter().find(|it| keeps(&it.1)) {
                return Some(*kept);
            }
        }
        let found = self.found(state, rank)?;
        moves.into_iter().find(|it| it.0 == Some(found))
    }
}
