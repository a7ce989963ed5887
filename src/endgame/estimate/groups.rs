//! Groups whose life hangs on the next move, by the life-and-death solver, for the fights that the
//! [reader](super::reader) does not see through.

use super::appraisal::{Appraisal, Move, Stage};
use crate::board::{ByColour, Colour, Points, Position};
use crate::cgt::{Rational, Side, Thermograph, Wall};
use crate::endgame::exact::walls::Outline;
use crate::endgame::exact::{Kos, Region};
use crate::endgame::{Budget, Certainty, Halt};
use crate::go::Go;
use crate::life::{self, Reading, Status};
use std::sync::Arc;

/// Fewer stones are simply captured or saved.
const LEAST_GROUP: usize = 4;
const NODES: u64 = 4_000_000;

/// The groups that the solver proves not to be safe, and the stones of those that are shut in but that
/// it could not read.
pub fn unsafe_groups(go: &Go, alive: Points, budget: &Budget) -> (Vec<Reading>, Points) {
    let mut survey = life::Survey::of(go, None);
    survey.assume_alive(alive);
    let budget = life::Budget {
        nodes: (NODES / if life::is_sparse(go.position()) { 1 } else { 8 })
            .min(budget.step_limit.saturating_mul(4)),
        time: Some(budget.time_left() / 2),
        stop: Some(Arc::clone(&budget.stop)),
        memory_mb: (budget.bytes_left() >> 21).clamp(1, 64),
    };
    let mut readings = survey.read_all(go.to_move(), &budget);
    readings.retain(|reading| reading.group.stones.len() >= LEAST_GROUP);
    let unread = readings.iter().filter(|it| it.certainty == Certainty::Estimated && !it.is_open);
    let unread = unread.fold(Points::EMPTY, |stones, reading| stones | reading.group.stones);
    readings.retain(|reading| {
        reading.certainty != Certainty::Estimated && reading.attacker_first.status <= Status::Ko
    });
    // Of equal attacks, that on the defender's own key point comes first.
    for Reading { attacker_first, defender_first, .. } in &mut readings {
        attacker_first.best.sort_by_key(|point| !defender_first.best.contains(point));
    }
    (readings, unread)
}

/// Whether a region's best moves are the solver's.
pub fn agrees(reading: &Reading, appraisal: &Appraisal) -> bool {
    Colour::BOTH.into_iter().all(|colour| {
        let (outcome, best) = (reading.outcome(colour), &appraisal.value.best[colour]);
        outcome.status != Status::Ko && best.first().is_some_and(|at| outcome.best.contains(at))
    })
}

/// The group with the points that are nearer to it than to the walls, all of which go with its life.
pub fn fight(reading: &Reading, position: &Position) -> Result<(Region, Appraisal), Halt> {
    let (defender, stones) = (reading.group.colour, reading.group.stones);
    let walls = position.stones(!defender) - reading.region;
    let (mut own, mut theirs) = (stones, walls);
    while (reading.region - own - theirs).meets(own.neighbours()) {
        theirs |= theirs.neighbours() & (position.size().all() - own);
        own |= own.neighbours() & (reading.region - theirs);
    }
    let first_moves =
        Colour::BOTH.map(|first| reading.outcome(first).best.iter().copied().collect());
    let points = own | first_moves[0] | first_moves[1];
    let region = Region::bare(points, position);
    let result = |status, mover: Colour, moves: i32| {
        let area = match status {
            Status::Alive => own.len() as i32,
            Status::Seki => stones.len() as i32,
            _ => -(own.len() as i32),
        };
        defender.sign() * area - region.stone_lead() - moves * mover.sign()
    };
    let needs_ko =
        Colour::BOTH.into_iter().find(|&first| reading.outcome(first).status == Status::Ko);
    let results = ByColour::from_fn(|first| match reading.outcome(first).status {
        Status::Ko if first == defender => result(Status::Alive, first, 2),
        Status::Ko => result(Status::Dead, first, 2),
        status => result(status, first, 1),
    });
    let gap = Rational::from(results[Colour::Black] - results[Colour::White]).max(Rational::ZERO);
    let temperature = gap.over(if needs_ko.is_some() { 3 } else { 2 })?;
    let finisher = !needs_ko.unwrap_or(defender);
    let mean =
        Rational::from(results[finisher]).minus(temperature.times(finisher.sign().into())?)?;
    let thermograph = match needs_ko {
        Some(taker) => Thermograph::of_ko(mean, temperature, Side::BOTH[taker as usize])?,
        None => {
            let scaffold = |at: usize| {
                Wall::upright(results.0[at].into()).after_move(Side::BOTH[at], Rational::ZERO)
            };
            Thermograph::from_scaffolds(&scaffold(0)?, &scaffold(1)?, mean)?
        }
    };
    let moves = ByColour::from_fn(|first| {
        let (to, gain) = if needs_ko == Some(first) { (2, 0) } else { (0, results[first]) };
        let gain = gain as f32;
        reading.outcome(first).best.iter().map(|&at| Move { point: Some(at), to, gain }).collect()
    });
    let mut stages = vec![Stage::number(), Stage::new(&thermograph, moves)];
    if let Some(taker) = needs_ko {
        stages.extend(ko(taker, &thermograph, results)?);
    }
    let kos = needs_ko.map_or(Kos::Harmless, |_| Kos::Unknown);
    let mut appraisal = Appraisal::of_stages(thermograph, stages, 1, kos)?;
    let has_line = |taker: &Colour| {
        reading.outcome(*taker).line.first() == Some(&reading.outcome(*taker).best.first().copied())
    };
    if let Some(taker) = needs_ko.filter(has_line) {
        let stones = reading.outcome(taker).line.iter().map_while(|&point| point);
        appraisal.value.lines[taker] = [taker, !taker].into_iter().cycle().zip(stones).collect();
    }
    Ok((region, appraisal))
}

/// The stages 2 to 4 of a ko that starts at stage 1: `taker` has just taken it, holds it, and has just
/// lost it again. The `results` are those of each side winning it.
fn ko(taker: Colour, start: &Thermograph, results: ByColour<i32>) -> Result<[Stage; 3], Halt> {
    let heat = start.temperature();
    let mean = start.mean().plus(heat.times(taker.sign().into())?)?;
    let held = Thermograph::of_ko(mean, heat, Side::BOTH[!taker as usize])?;
    let moves = ByColour::from_fn(|mover| {
        let (to, gain) = if mover == taker { (0, results[taker] as f32) } else { (4, 0.0) };
        vec![Move { point: None, to, gain }]
    });
    // The banned player can only wait, and leave the other to start.
    let banned = |plain: &Thermograph, other: Colour, lifted| Stage {
        walls: [(); 2].map(|()| Outline::of_wall(plain.wall(Side::BOTH[other as usize]))),
        lifted: Some(lifted),
        ..Stage::new(plain, ByColour::default())
    };
    Ok([banned(&held, taker, 3), Stage::new(&held, moves), banned(start, !taker, 1)])
}
