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

/// The rank with each colour first, or its bounds.
type Ranks = ByColour<Result<Rank, (Rank, Rank)>>;

impl Survey {
    /// Reads one group with each side first. If the budget is short, `to_move` gets most of it.
    pub fn read(&self, group: &Group, to_move: Colour, budget: &Budget) -> Reading {
        self.read_within(group, to_move, &mut Meter::new(budget))
    }

    /// Reads the groups that are not plainly alive. Those whose status hangs on the next move come
    /// first, and among them the largest, so the first is the one that a problem is about.
    pub fn read_all(&self, to_move: Colour, budget: &Budget) -> Vec<Reading> {
        let (groups, meter) = (self.groups_at_stake(), &mut Meter::new(budget));
        let weight = |group: &Group| (group.stones.len() as f64).powi(2);
        let mut readings = Vec::new();
        for (at, group) in groups.iter().enumerate() {
            let share = weight(group) / groups[at..].iter().map(weight).sum::<f64>();
            readings.push(meter.share(share, |meter| self.read_within(group, to_move, meter)));
        }
        readings.sort_by_key(|reading| reading.outcome(to_move).best.is_empty());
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
        let (mut fight, ranks) = self.prove(group, narrow, to_move, &policies, meter);

        let enclosure = fight.as_ref().map_or(narrow, |fight| fight.enclosure);
        let is_exact = enclosure.is_sealed(&self.position)
            && fight.as_ref().is_some_and(|fight| !fight.is_simplified());
        let proved = if is_exact { Certainty::Exact } else { Certainty::Assumed };
        let mut outcomes = ByColour::from_fn(|_| Outcome::bare(Status::Dead, proved));
        for (first, share) in [(to_move, 0.85), (!to_move, 1.0)] {
            outcomes[first] = meter.share(share, |meter| match (&mut fight, ranks[first]) {
                (None, _) => estimator.search(first, Points::EMPTY, Estimator::GLANCE, meter),
                (Some(fight), Ok(rank)) => {
                    let is_needed = ranks[!first] != Ok(rank);
                    let share = if ranks[!first].is_ok() { 1.0 } else { 0.6 };
                    let task = (first, rank, is_needed);
                    meter
                        .share(share, |meter| explain(fight, task, &policies[first], proved, meter))
                }
                (Some(fight), Err(bounds)) => guess(fight, &mut estimator, first, bounds, meter),
            });
        }
        reconcile(&mut outcomes, group.colour, fight.is_none());
        Reading {
            walls: if is_exact || fight.is_none() {
                Points::EMPTY
            } else {
                enclosure.walls(&self.position)
            },
            is_open: fight.is_none(),
            nodes: meter.nodes() - start,
            ..Reading::new(group, outcomes, enclosure.inside)
        }
    }

    /// The status of a group that no number of moves in a row can change.
    fn unconditional(&self, group: &Group) -> Option<Status> {
        let is_in = |colour| group.backbone().is_within(pass_alive_area(&self.position, colour));
        let fates = [(group.colour, Status::Alive), (!group.colour, Status::Dead)];
        fates.into_iter().find(|fate| is_in(fate.0)).map(|fate| fate.1)
    }

    /// The widest enclosure in which `to_move`'s result could be proved, and what was.
    fn prove(
        &self,
        group: &Group,
        narrow: Enclosure,
        to_move: Colour,
        policies: &ByColour<Vec<(Point, f32)>>,
        meter: &mut Meter,
    ) -> (Option<Fight>, Ranks) {
        let (mut ranks, memory_mb) =
            (ByColour([Err((Rank::DEAD, Rank::ALIVE)); 2]), meter.memory_mb);
        let open = |enclosure| {
            let mut fight = Fight::new(self, enclosure, memory_mb / 2)?;
            Colour::BOTH.into_iter().for_each(|colour| fight.advise(colour, &policies[colour]));
            Some(fight)
        };
        let rank = |fight: &mut Fight, first, share: f64, meter: &mut Meter| {
            meter.share(share, |meter| fight.rank(&fight.start(first), meter))
        };
        let Some(mut fight) = open(narrow) else { return (None, ranks) };
        ranks[to_move] = rank(&mut fight, to_move, 0.65, meter);
        // A narrow enclosure favours the attacker, so it is least to be trusted when the defender's
        // move does nothing.
        let is_lost = to_move == group.colour && ranks[to_move] == Ok(Rank::DEAD);
        let wide = self.enclosure(group, Width::Wide);
        let mut wider = None;
        if ranks[to_move].is_ok()
            && wide != narrow
            && let Some(mut second) = open(wide)
        {
            let own = rank(&mut second, to_move, if is_lost { 0.8 } else { 0.6 }, meter);
            let bounds = own.map_or_else(|bounds| bounds, |rank| (rank, rank));
            let is_possible = |rank| (bounds.0..=bounds.1).contains(&rank);
            if own == ranks[to_move] {
                wider = Some(second);
            } else if is_lost || !ranks[to_move].is_ok_and(is_possible) {
                (fight, ranks[to_move]) = (second, own);
            }
        }
        let share = if ranks[to_move].is_ok() { 0.5 } else { 0.1 };
        ranks[!to_move] = rank(&mut fight, !to_move, share, meter);
        if let Some(mut wider) = wider.filter(|_| ranks[!to_move].is_ok())
            && let Ok(other) = rank(&mut wider, !to_move, 0.4, meter)
        {
            (fight, ranks[!to_move]) = (wider, Ok(other));
        }
        (Some(fight), ranks)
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
fn reconcile(outcomes: &mut ByColour<Outcome>, defender: Colour, is_open: bool) {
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
