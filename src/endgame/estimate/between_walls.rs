//! The report where the regions lie between assumed walls: in a diagram, where the user has a say,
//! and on any board without a net.
//!
//! Stones that are cut off from their walls are dead, unless four or more have room for two eyes. A
//! region of up to 3,000 positions, or 40,000 for a ko, also goes to the exact solver.

use super::appraisal::{self, Appraisal};
use super::net_view::Views;
use super::rounds::{Part, Rounds};
use super::survey::Survey;
use super::zones::{Zone, Zones};
use super::{Hints, Question, groups, sum};
use crate::board::{BlackLead, Point, Points, Position};
use crate::endgame::exact::Layout;
use crate::endgame::{Analysis, Budget, Certainty, Halt, ValuedRegion};
use crate::go::Go;
use crate::life::{Reading, Status};
use std::sync::Arc;

/// The most empty points of a region on a full board. Larger ones only join unrelated fights.
const LARGEST: usize = 21;
/// A move with more of the net's policy than this is always read.
const LIKED: f32 = 0.1;

pub struct Effort<'a> {
    pub rounds: &'a mut Rounds,
    /// Whether reading goes on for as long as the budget allows, and not for a usual count of steps.
    pub is_timed: bool,
}

/// The `proved` regions are taken as they are.
pub fn analyse(
    question: &Question,
    hints: &Hints,
    views: Option<&Views>,
    proved: Vec<Zone>,
    effort: Effort,
    budget: &Budget,
) -> Analysis {
    let (game, go, is_confined) = (question.game, question.game.go(), !hints.within.is_empty());
    let (position, mover) = (go.position(), go.to_move());
    let (mut groups, unread) = if is_confined {
        Default::default()
    } else {
        groups::unsafe_groups(go, hints.alive, budget)
    };
    groups.retain(|reading| !reading.group.stones.meets(hints.dead));
    let lost = groups.iter().filter(|reading| reading.defender_first.status == Status::Dead);
    let known = Hints {
        dead: lost.fold(hints.dead, |dead, reading| dead | reading.group.stones),
        ..*hints
    };
    let survey = Survey::new(*position, &known, views.map(Views::holds).as_deref());
    let mut liking = vec![0.0; Point::LIMIT];
    for (views, point) in
        views.iter().flat_map(|views| position.empty().iter().map(move |at| (views, at)))
    {
        liking[point.index()] = views.average(|look| look.prior(mover, point));
    }

    let zones = Zones::new(&survey, &known, proved);
    let has_few = is_confined || survey.is_sparse;
    let mut reading = budget.part(0.85);
    if !effort.is_timed {
        let share = if is_confined {
            1
        } else if has_few {
            4
        } else {
            8
        };
        reading.step_limit = reading.step_limit.min(Rounds::USUAL_STEPS / share);
    }
    let mut found = effort.rounds.run(&zones, if has_few { usize::MAX } else { LARGEST }, &reading);
    groups.iter().for_each(|reading| add_fight(&mut found, reading, position));

    let mut layout = survey.layout(found.iter().map(|part| zones.core(&part.0).0).collect());
    let (dame, mut dead) = (dame(go, &layout), survey.dead);
    let (mut entries, mut parts, wishing) = (Vec::new(), Vec::new(), budget.part(0.7));
    let hot = found.iter().filter(|part| part.1.temperature() > 0.0);
    let hot = hot.fold(Points::EMPTY, |all, part| all | part.0.region.points);
    for (zone, appraisal) in &found {
        let (region, mean) = (zones.core(zone).0, appraisal.value.thermograph.mean());
        // A real board has dozens of settled scraps, of which there is nothing to say.
        let is_scrap = !is_confined || region.is_eye();
        if is_scrap && appraisal.temperature() == 0.0 && mean.denominator() == 1 {
            layout.leave_out(&region, mean.numerator() as i32);
            dead |= region.doomed(mean.numerator() as i32);
            continue;
        }
        let mut value = appraisal.reported();
        if !layout.proves(&region) {
            value.certainty = value.certainty.max(Certainty::Assumed);
        }
        if !is_confined && zones.is_cut(zone, hot) {
            value.certainty = Certainty::Estimated;
            value.range = appraisal::range(&value.thermograph).ok();
        }
        entries.push(ValuedRegion::new(region, Ok(value)));
        // The net's choice is weighed too, as of equal moves it is the one that people play.
        let is_wanted =
            |at: &Point| liking[at.index()] > LIKED || question.tried == Some((*at).into());
        let wishes =
            zone.empty().iter().filter(is_wanted).filter(|&at| !appraisal.offers(mover, at));
        let wishes: Vec<_> = wishes.map(|at| (mover, at)).collect();
        let has_walls = zone.region.walled.0.iter().any(|walled| !walled.is_empty());
        let wished = (!wishes.is_empty() && has_walls)
            .then(|| Appraisal::new(zone, 0, &wishes, reading.step_limit, &wishing).ok());
        parts.push(wished.flatten().map_or_else(|| Arc::clone(appraisal), Arc::new));
    }

    let mut analysis = Analysis::of_entries(game, layout, entries, question.threats);
    (analysis.dead, analysis.groups) = (dead, groups);
    analysis.unread = if survey.is_sparse { unread - dead } else { Points::EMPTY };
    (analysis.is_surveyed, analysis.is_confined, analysis.is_sparse) =
        (true, is_confined, survey.is_sparse);
    analysis.is_open = !is_confined && !survey.open.is_empty();
    // The net knows nothing of the user's hints.
    let views = views.filter(|_| *hints == Hints::default());
    analysis.net_lead = views.map(|views| BlackLead(views.average(|look| look.leads[mover])));
    analysis.play = analysis.count.ok_or(Halt::Overflow).and_then(|count| {
        if analysis.is_open && parts.is_empty() {
            return Err(Halt::Open);
        }
        // The sum counts each region as if nobody had a threat, and then plays the threats.
        let komasters = analysis.entries.iter().filter_map(|entry| {
            let part = found.iter().find(|part| zones.core(&part.0).0 == entry.region)?;
            part.1
                .value
                .thermograph
                .mean()
                .minus(entry.value.as_ref().ok()?.thermograph.mean())
                .ok()
        });
        let count = komasters.into_iter().try_fold(count, |count, change| count.plus(change))?;
        sum::play(
            &parts,
            &sum::Start {
                question,
                count,
                dame,
                liking: &liking,
                floor: 0.0,
                error: 0.0,
                dismissed: Points::EMPTY,
            },
            budget,
        )
    });
    analysis.restated(dame.is_some())
}

/// Puts the solver's fight over a group in the place of any regions that miss it.
fn add_fight(found: &mut Vec<Part>, reading: &Reading, position: &Position) {
    let is_read = |part: &Part| {
        part.0.region.points.meets(reading.group.stones) && groups::agrees(reading, &part.1)
    };
    if reading.defender_first.status > reading.attacker_first.status
        && !found.iter().any(is_read)
        && let Ok((region, appraisal)) = groups::fight(reading, position)
    {
        found.retain(|part| !part.0.region.points.meets(region.points));
        found.push((Zone::of(&region, position), Arc::new(appraisal)));
    }
}

/// A neutral point that the mover can fill from a wall.
fn dame(go: &Go, layout: &Layout) -> Option<Point> {
    let (mover, position) = (go.to_move(), go.position());
    let beside = position.empty() & position.stones(!mover).neighbours();
    let mut points = layout.regions.iter().flat_map(|region| {
        let theirs = region.walled[!mover].flood(region.points - region.stones[mover]);
        (region.walled[mover] & theirs & beside).iter()
    });
    points.find(|&point| go.objection(mover, point).is_none())
}
