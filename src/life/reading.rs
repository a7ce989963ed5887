//! Reading a group with each side first, and spending a budget on it in order of importance: the
//! results, then the same behind a wall that is doubted more, then the other moves.

use super::budget::{Budget, Meter};
use super::enclosure::{Enclosure, Width};
use super::estimate::Estimator;
use super::fight::{Fight, Rank};
use super::survey::is_sparse;
use super::{Certainty, Group, Outcome, Reading, Refutation, Status, Survey, tune};
use crate::board::{ByColour, Colour, Point, Points};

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
        Enclosure::around(&self.position, group, self.firm, width)
    }

    fn read_within(&self, group: &Group, to_move: Colour, meter: &mut Meter) -> Reading {
        let (start, narrow) = (meter.nodes(), self.enclosure(group, Width::Narrow));
        let mut estimator = Estimator::new(self, group, &narrow);
        let policies = ByColour::from_fn(|colour| estimator.policy(colour, meter));
        let open = |enclosure, memory_mb: usize| {
            let mut fight = Fight::new(self, enclosure, memory_mb / 2)?;
            Colour::BOTH.into_iter().for_each(|colour| fight.advise(colour, &policies[colour]));
            Some(fight)
        };
        let mut fight = open(narrow, meter.memory_mb);
        let mut ranks = ByColour([Err((Rank::DEAD, Rank::ALIVE)); 2]);
        if let Some(fight) = &mut fight {
            ranks = meter.share(tune(13, 0.75).into(), |meter| rank_both(fight, to_move, meter));
        }
        let wide = self.enclosure(group, Width::Wide);
        if ranks.0.iter().all(Result::is_ok)
            && wide != narrow
            && tune(14, 1.0) > 0.0
            && let Some(mut wider) = open(wide, meter.memory_mb)
        {
            let again = meter.share(0.6, |meter| rank_both(&mut wider, to_move, meter));
            if again.0.iter().all(Result::is_ok) {
                (fight, ranks) = (Some(wider), again);
            }
        }

        let enclosure = fight.as_ref().map_or(narrow, |fight| fight.enclosure);
        let is_exact = enclosure.is_sealed(&self.position)
            && fight.as_ref().is_some_and(|fight| !fight.is_simplified());
        let proved = if is_exact { Certainty::Exact } else { Certainty::Assumed };
        let mut outcome = |first: Colour, meter: &mut Meter| match (&mut fight, ranks[first]) {
            (Some(fight), Ok(rank)) => {
                let is_needed = ranks[!first] != Ok(rank);
                explain(fight, (first, rank, is_needed), &policies[first], proved, meter)
            }
            (fight, bounds) => {
                let (low, high) = bounds.map_or_else(|bounds| bounds, |rank| (rank, rank));
                let mut guess = estimator.search(first, meter);
                guess.status = guess.status.clamp(low.status(), high.status());
                // What has been proved for the mover is worth more than a guess at better.
                let sure = if first == group.colour { low } else { high };
                if let Some(fight) = fight
                    && let Some(point) = fight.found(&fight.start(first), sure)
                    && guess.best != [point]
                {
                    (guess.best, guess.line) = (vec![point], vec![Some(point)]);
                }
                guess
            }
        };
        let share = if ranks[to_move].is_ok() { 0.6 } else { 0.8 };
        let mut own = meter.share(share, |meter| outcome(to_move, meter));
        let mut other = outcome(!to_move, meter);
        let certainty = own.certainty.max(other.certainty);
        let (attack, defence) =
            if to_move == group.colour { (&mut other, &mut own) } else { (&mut own, &mut other) };
        if certainty == Certainty::Estimated {
            reconcile(attack, defence);
        }
        Reading {
            group: *group,
            certainty,
            attacker_first: attack.clone(),
            defender_first: defence.clone(),
            walls: if is_exact { Points::EMPTY } else { enclosure.walls(&self.position) },
            region: enclosure.inside,
            nodes: meter.nodes() - start,
        }
    }
}

/// Ranks the position with each colour first, `to_move` before the other.
fn rank_both(fight: &mut Fight, to_move: Colour, meter: &mut Meter) -> Ranks {
    let mut ranks = ByColour([Err((Rank::DEAD, Rank::ALIVE)); 2]);
    for first in [to_move, !to_move] {
        ranks[first] = fight.rank(&fight.start(first), meter);
    }
    ranks
}

/// Moving first is never worse, so a guess gives way to what is known with the other side first.
fn reconcile(attack: &mut Outcome, defence: &mut Outcome) {
    if attack.status > defence.status {
        match attack.certainty {
            Certainty::Estimated => attack.status = defence.status,
            _ => defence.status = attack.status,
        }
    }
    let is_settled = attack.status == defence.status && attack.status != Status::Ko;
    for guess in [attack, defence] {
        if is_settled && guess.certainty == Certainty::Estimated {
            guess.best.clear();
        }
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
