//! Reading a group with each side first, and spending a budget on it in order of importance: the
//! results, then the same behind a wall that is doubted more, then the other moves.

use super::budget::{Budget, Meter};
use super::enclosure::{Enclosure, Width};
use super::estimate::Estimator;
use super::fight::{Fight, Rank};
use super::survey::is_sparse;
use super::{Certainty, Group, Outcome, Reading, Refutation, Report, Status, Survey};
use crate::board::{ByColour, Colour, Point, Points};
use crate::go::pass_alive_area;

/// How many wrong moves are refuted.
const REFUTATIONS: usize = 3;
/// On a diagram, fewer stones than this in another group's fight are no group of their own.
const LEAST_INNER_GROUP: usize = 4;
/// Nor are fewer than this that may be cut off from a living group.
const LEAST_PART: usize = 3;

/// A rank, or the lowest and highest that it may be.
type Bounded = Result<Rank, (Rank, Rank)>;

impl Survey {
    /// Reads one group with each side first. If the budget is short, `to_move` gets most of it.
    pub fn read(&self, group: &Group, to_move: Colour, budget: &Budget) -> Reading {
        self.read_within(group, to_move, &mut Meter::new(budget))
    }

    /// Reads the groups that are not plainly alive. Those whose status hangs on the next move come
    /// first, and among them the largest, so the first is the one that a problem is about.
    pub fn read_all(&self, to_move: Colour, budget: &Budget) -> Vec<Reading> {
        let (groups, meter) = (self.groups_at_stake(), &mut Meter::new(budget));
        // A problem is about one group, and a game about many.
        let power = if is_sparse(&self.position) { 2 } else { 1 };
        let weight = |group: &Group| (group.stones.len() as f64).powi(power);
        let mut readings = Vec::new();
        for (at, group) in groups.iter().enumerate() {
            let share = weight(group) / groups[at..].iter().map(weight).sum::<f64>();
            readings.push(meter.share(share, |meter| self.read_within(group, to_move, meter)));
        }
        let is_settled = |reading: &Reading| reading.outcome(to_move).best.is_empty();
        if is_sparse(&self.position) && readings.iter().all(is_settled) {
            // The problem may be about a part of a group that lives.
            let living = readings.iter().filter(|it| it.attacker_first.status == Status::Alive);
            let parts: Vec<Group> = living.flat_map(|reading| parts(&reading.group)).collect();
            let mut parts =
                parts.iter().map(|part| meter.share(0.6, |it| self.read_within(part, to_move, it)));
            readings
                .extend(parts.find(|it| it.certainty != Certainty::Estimated && !is_settled(it)));
        }
        readings.sort_by_key(is_settled);
        readings
    }

    /// Reads the group of the stone on a point, or else [all](Self::read_all).
    pub fn report(
        &self,
        stone: Option<Point>,
        to_move: Colour,
        budget: &Budget,
    ) -> Result<Report, String> {
        let groups = match stone {
            None => self.read_all(to_move, budget),
            Some(point) if !self.position.size().contains(point) => {
                return Err(format!("{point} is off the board"));
            }
            Some(point) => {
                let group = self.group_at(point).ok_or(format!("no stone stands on {point}"))?;
                vec![self.read(&group, to_move, budget)]
            }
        };
        Ok(Report { position: self.position, to_move, groups })
    }

    fn groups_at_stake(&self) -> Vec<Group> {
        let mut groups = self.groups();
        if is_sparse(&self.position) {
            let mut covered = ByColour([Points::EMPTY; 2]);
            groups.retain(|group| {
                let is_part = group.stones.len() < LEAST_INNER_GROUP
                    && group.stones.meets(covered[!group.colour]);
                if !is_part {
                    covered[group.colour] |= self.enclosure(group, Width::Narrow).inside;
                }
                !is_part
            });
        }
        groups
    }

    pub(super) fn enclosure(&self, group: &Group, width: Width) -> Enclosure {
        Enclosure::around(self, group, width)
    }

    fn read_within(&self, group: &Group, to_move: Colour, meter: &mut Meter) -> Reading {
        let (start, narrow) = (meter.nodes(), self.enclosure(group, Width::Narrow));
        if let Some(status) = self.unconditional(group) {
            let outcome = Outcome::bare(status, Certainty::Exact);
            return Reading::new(group, ByColour([outcome.clone(), outcome]), Points::EMPTY);
        }
        let mut estimator = Estimator::new(self, group, &narrow);
        let policies = ByColour::from_fn(|colour| estimator.policy(colour, meter));
        let memory_mb = meter.memory_mb / 2;
        let open = |enclosure| {
            let mut fight = Fight::new(self, enclosure, memory_mb)?;
            Colour::BOTH.into_iter().for_each(|colour| fight.advise(colour, &policies[colour]));
            Some(fight)
        };
        let mut fights: Vec<Fight> = open(narrow).into_iter().collect();
        if fights.is_empty() {
            let mut outcomes = [(to_move, 0.6), (!to_move, 1.0)].map(|(first, share)| {
                meter.share(share, |it| {
                    estimator.search(first, Points::EMPTY, Estimator::GLANCE, it)
                })
            });
            outcomes.rotate_left(to_move as usize);
            let reading =
                Reading::new(group, reconciled(ByColour(outcomes), group, true), narrow.inside);
            return Reading { is_open: true, nodes: meter.nodes() - start, ..reading };
        }
        fights.extend(
            Some(self.enclosure(group, Width::Wide)).filter(|&it| it != narrow).and_then(open),
        );

        let own = prove(&mut fights, to_move, meter);
        let share = if own.1.is_ok() { 0.7 } else { 0.15 };
        let mut found = ByColour([own; 2]);
        found[!to_move] = meter.share(share, |meter| prove(&mut fights, !to_move, meter));
        let is_exact = narrow.is_sealed(&self.position) && !fights[0].is_simplified();
        let mut outcomes = ByColour::from_fn(|_| Outcome::bare(Status::Dead, Certainty::Estimated));
        for (first, share) in [(to_move, 0.85), (!to_move, 1.0)] {
            let ((index, rank), other) = (found[first], found[!first].1);
            let fight = &mut fights[index];
            outcomes[first] = match rank {
                Ok(rank) => {
                    let gains =
                        |other| if first == group.colour { rank > other } else { rank < other };
                    let task = (first, rank, other.ok().is_none_or(gains));
                    let proved = if is_exact { Certainty::Exact } else { Certainty::Assumed };
                    let share = if other.is_ok() { share } else { 0.5 };
                    meter
                        .share(share, |meter| explain(fight, task, &policies[first], proved, meter))
                }
                Err(bounds) => {
                    meter.share(share, |it| guess(fight, &mut estimator, first, bounds, it))
                }
            };
        }
        let [one, other] = found.0.map(|it| fights[it.0].enclosure);
        let walls = one.walls(&self.position) | other.walls(&self.position);
        Reading {
            walls: if is_exact { Points::EMPTY } else { walls },
            nodes: meter.nodes() - start,
            ..Reading::new(group, reconciled(outcomes, group, false), one.inside | other.inside)
        }
    }

    /// The status of a group that no number of moves in a row can change.
    fn unconditional(&self, group: &Group) -> Option<Status> {
        let is_in = |colour| group.backbone().is_within(pass_alive_area(&self.position, colour));
        let fates = [(group.colour, Status::Alive), (!group.colour, Status::Dead)];
        fates.into_iter().find(|fate| is_in(fate.0)).map(|fate| fate.1)
    }
}

/// The chains of a group that are more than a tail, if it has others.
fn parts(group: &Group) -> impl Iterator<Item = Group> {
    let chains = group.stones.components();
    let large = chains.filter(|&chain| chain.len() >= LEAST_PART && chain != group.stones);
    large.map(|stones| Group { stones, ..*group })
}

/// The rank with one side first, and which of the fights, narrow or wide, it is from.
fn prove(fights: &mut [Fight], first: Colour, meter: &mut Meter) -> (usize, Bounded) {
    let mut rank =
        |fight: &mut Fight, share| meter.share(share, |it| fight.rank(&fight.start(first), it));
    let narrow = rank(&mut fights[0], 0.65);
    let (Ok(known), Some(wider)) = (narrow, fights.get_mut(1)) else { return (0, narrow) };
    // A narrow enclosure favours the attacker, so it is not trusted that the defender's move fails.
    let is_lost = first == wider.enclosure.defender && known == Rank::DEAD;
    match rank(wider, if is_lost { 0.8 } else { 0.6 }) {
        Err((low, high)) if !is_lost && (low..=high).contains(&known) => (0, narrow),
        wide => (1, wide),
    }
}

impl Reading {
    fn new(group: &Group, outcomes: ByColour<Outcome>, region: Points) -> Self {
        let (attacker_first, defender_first) =
            (outcomes[!group.colour].clone(), outcomes[group.colour].clone());
        let certainty = attacker_first.certainty.max(defender_first.certainty);
        let (group, walls) = (*group, Points::EMPTY);
        Self {
            group,
            certainty,
            attacker_first,
            defender_first,
            walls,
            region,
            is_open: false,
            nodes: 0,
        }
    }
}

/// The net's view of a fight, within the bounds that have been proved.
fn guess(
    fight: &mut Fight,
    estimator: &mut Estimator,
    first: Colour,
    (low, high): (Rank, Rank),
    meter: &mut Meter,
) -> Outcome {
    let failures = fight.failures(&fight.start(first), (low, high));
    let mut guess = estimator.search(first, failures, Estimator::THOROUGH, meter);
    guess.status = guess.status.clamp(low.status(), high.status());
    let (start, sure) =
        (fight.start(first), if first == fight.enclosure.defender { low } else { high });
    // A move that is proved to get something is worth more than a guess at better.
    if let Some(point) = fight.found(&start, sure)
        && guess.best.first().is_none_or(|&own| !fight.is_known_to_achieve(&start, own, sure))
    {
        (guess.best, guess.line) = (vec![point], vec![Some(point)]);
    }
    guess
}

/// Moving first is never worse, so a guess gives way to what is known with the other side first.
/// In the open, where any move is of some use, none is named unless the status hangs on it.
fn reconciled(mut outcomes: ByColour<Outcome>, group: &Group, is_open: bool) -> ByColour<Outcome> {
    let defender = group.colour;
    let (attack, defence) = (outcomes[!defender].status, outcomes[defender].status);
    if attack > defence {
        match outcomes[!defender].certainty {
            Certainty::Estimated => outcomes[!defender].status = defence,
            _ => outcomes[defender].status = attack,
        }
    }
    if is_open && attack >= defence && attack != Status::Ko {
        outcomes.0.iter_mut().for_each(|outcome| outcome.best.clear());
    }
    outcomes
}

/// The moves and lines of a proved rank. `is_needed` is whether a pass might do worse.
fn explain(
    fight: &mut Fight,
    (first, rank, is_needed): (Colour, Rank, bool),
    policy: &[(Point, f32)],
    certainty: Certainty,
    meter: &mut Meter,
) -> Outcome {
    let (start, defender) = (fight.start(first), fight.enclosure.defender);
    let mut outcome = Outcome::bare(rank.status(), certainty);
    if rank.status() == Status::Ko {
        outcome.ko_favours = Some(if rank.favours_defender() { defender } else { !defender });
    }
    let Some(found) = fight.found(&start, rank).filter(|_| is_needed) else {
        let is_hopeless = rank == if first == defender { Rank::DEAD } else { Rank::ALIVE };
        outcome.line = if is_hopeless { fight.line(start, rank) } else { Vec::new() };
        return outcome;
    };
    let chance = |point| policy.iter().find(|it| it.0 == point).map_or(0.0, |it| it.1);
    let moves = fight.moves(&start).into_iter();
    let mut moves: Vec<_> = moves.filter_map(|(point, after)| Some((point?, after))).collect();
    moves.sort_by(|one, other| chance(other.0).total_cmp(&chance(one.0)));

    let mut works: Vec<_> = moves.iter().map(|it| (it.0 == found).then_some(true)).collect();
    // A hard move must not keep the easy ones from being read.
    for share in [0.1, 0.4, 1.0] {
        for (&(point, _), works) in moves.iter().zip(&mut works).filter(|it| it.1.is_none()) {
            *works = meter.share(share, |meter| fight.achieves(&start, point, rank, meter));
        }
    }
    let judged =
        |verdict| moves.iter().zip(&works).filter(move |it| *it.1 == verdict).map(|it| it.0);
    outcome.best = judged(Some(true)).map(|it| it.0).collect();
    outcome.unread = judged(None).map(|it| it.0).collect();
    for &(point, after) in judged(Some(true)).take(1) {
        outcome.line = [Some(point)].into_iter().chain(fight.line(after, rank)).collect();
    }
    for &(point, after) in judged(Some(false)).take(REFUTATIONS) {
        if let Ok(rank) = meter.share(0.5, |meter| fight.rank(&after, meter)) {
            let line = [Some(point)].into_iter().chain(fight.line(after, rank)).collect();
            outcome.refutations.push(Refutation { point, status: rank.status(), line });
        }
    }
    outcome
}
