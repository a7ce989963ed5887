//! Play on the whole board: a search a few moves deep through the regions' trees and the stack,
//! with the orthodox forecast at its leaves.

use super::Question;
use super::appraisal::{Appraisal, Move, Stage};
use crate::board::{ByColour, Colour, Point, Points};
use crate::cgt::{Rational, Side, Thermograph, Wall};
use crate::endgame::{Alternative, Budget, Certainty, Halt, Play, Step, ThreatMove, Trial};
use crate::game::Action;
use crate::go::variants::coupon::Coupon;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// How many of the likeliest actions are tried below the root.
const WIDTH: usize = 5;
const DEEPEST: u8 = 40;
const STEPS: u64 = 300_000;
const LONGEST_LINE: usize = 60;
/// Results nearer than this are equal.
const HAIR: f32 = 0.005;
/// A move that the net likes less than this is not one that people play.
pub const NATURAL: f32 = 0.02;

#[derive(Clone, Copy)]
enum Act {
    Stone(usize, Move),
    /// The top coupon, or a pass.
    Elsewhere,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Sum {
    stages: Vec<u16>,
    taken: usize,
    mover: Colour,
}

/// What the root needs beside its regions.
pub struct Start<'a> {
    pub question: &'a Question<'a>,
    /// The score so far with every region's mean.
    pub count: Rational,
    /// What to play when nothing gains anything.
    pub dame: Option<Point>,
    /// By index, how natural each move is.
    pub liking: &'a [f32],
    /// The temperature below which play is not searched, but shared by the orthodox rule.
    pub floor: f32,
    /// Moves whose results are nearer than this cannot be told apart.
    pub error: f32,
    /// The moves that are weighed but never chosen.
    pub dismissed: Points,
}

impl Start<'_> {
    fn dismisses(&self, act: Act) -> bool {
        matches!(act, Act::Stone(_, Move { point: Some(point), .. }) if self.dismissed.contains(point))
    }
}

struct Search<'a> {
    /// The stages of each region, and then of each outside threat.
    parts: Vec<&'a [Stage]>,
    threats: Vec<(Colour, u16)>,
    floor: f32,
    coupons: Vec<f32>,
    /// What the stack is worth to the mover, by the number of coupons taken.
    worths: Vec<f32>,
    /// The depth, and the least and the most for the mover.
    table: FxHashMap<Sum, (u8, [f32; 2])>,
    steps: u64,
    is_cut: bool,
}

/// The stages of an outside threat: spent, unplayed and played.
fn threat(owner: Colour, size: u16) -> Result<[Stage; 3], Halt> {
    let gain = owner.sign() * i32::from(size);
    let results = [gain.max(0), gain.min(0)];
    let scaffold =
        |at: usize| Wall::upright(results[at].into()).after_move(Side::BOTH[at], Rational::ZERO);
    let thermograph = Thermograph::from_scaffolds(&scaffold(0)?, &scaffold(1)?, Rational::ZERO)?;
    let ends =
        ByColour(results.map(|result| vec![Move { point: None, to: 0, gain: result as f32 }]));
    let mut unplayed = Stage::number();
    unplayed.moves[owner].push(Move { point: None, to: 2, gain: 0.0 });
    Ok([Stage::number(), unplayed, Stage::new(&thermograph, ends)])
}

/// What having the move adds to Black's count by the orthodox rule, with no coupons.
pub fn worth_of_moving(regions: &[Arc<Appraisal>], floor: f32, mover: Colour) -> f32 {
    let mut stages: Vec<&Stage> = regions.iter().map(|part| &part.stages[part.start]).collect();
    stages.sort_by(|a, b| b.temperature.total_cmp(&a.temperature));
    let ambient = stages.get(1).map_or(floor, |second| second.temperature.max(floor));
    let first = stages.first().map_or(0.0, |it| it.walls[mover as usize].at(ambient) - it.mean);
    first + mover.sign() as f32 * ambient / 2.0
}

/// Best play in the sum of some regions.
pub fn play(regions: &[Arc<Appraisal>], start: &Start, budget: &Budget) -> Result<Play, Halt> {
    let Question { game, threats, .. } = *start.question;
    let threats =
        Colour::BOTH.map(|owner| threats.of(owner).iter().map(move |&size| (owner, size)));
    let threats: Vec<_> = threats.into_iter().flatten().collect();
    let outside =
        threats.iter().map(|&(owner, size)| threat(owner, size)).collect::<Result<Vec<_>, _>>()?;
    let parts = regions
        .iter()
        .map(|part| &part.stages[..])
        .chain(outside.iter().map(|it| &it[..]))
        .collect();
    let stages =
        regions.iter().map(|part| part.start as u16).chain(threats.iter().map(|_| 1)).collect();
    let coupons: Vec<f32> = game.stack().iter().map(|coupon| coupon.to_f64() as f32).collect();
    let mut worths = vec![0.0; coupons.len() + 1];
    (0..coupons.len()).rev().for_each(|at| worths[at] = coupons[at] - worths[at + 1]);
    let (floor, table) = (start.floor, FxHashMap::default());
    let search = Search { parts, threats, floor, coupons, worths, table, steps: 0, is_cut: false };
    search.play(start, &Sum { stages, taken: 0, mover: game.go().to_move() }, budget)
}

impl<'a> Search<'a> {
    /// The result of each legal action, the best first.
    fn results(&mut self, start: &Start, root: &Sum, budget: &Budget) -> Vec<(f32, Act)> {
        let go = start.question.game.go();
        let is_legal = |point| go.objection(root.mover, point).is_none();
        let mut acts = self.acts(root, go.ko().is_some());
        acts.retain(|&act| match act {
            Act::Stone(part, step) => {
                step.point.is_some_and(is_legal) || self.threat_at(part).is_some()
            }
            Act::Elsewhere => true,
        });
        let mut results = Vec::new();
        for depth in (1..DEEPEST).step_by(2) {
            self.is_cut = false;
            results = acts
                .iter()
                .map(|&act| (self.result(root, act, depth, [f32::MIN, f32::MAX]), act))
                .collect();
            if !self.is_cut || 4 * self.steps > STEPS.min(budget.step_limit) || budget.is_over() {
                break;
            }
        }
        // Of equal actions the net's choice comes first, and then the most urgent.
        let liking = |act| match act {
            Act::Stone(_, step) => step.point.map_or(-1.0, |point| start.liking[point.index()]),
            // With coupons in play the net cannot say, and a move that can wait should.
            Act::Elsewhere => f32::from(!self.coupons.is_empty()),
        };
        let heat = |act| match act {
            Act::Stone(part, _) => self.parts[part][usize::from(root.stages[part])].temperature,
            Act::Elsewhere => self.top(root),
        };
        results.sort_by_key(|&(result, act)| {
            (
                start.dismisses(act),
                [result, liking(act), heat(act)].map(|x| -(x / HAIR).round() as i32),
            )
        });
        let (most, first) = results[0];
        let close = results
            .iter()
            .take_while(|it| it.0 >= most - start.error && !start.dismisses(it.1))
            .count();
        let is_stone = |&at: &usize| matches!(results[at].1, Act::Stone(..));
        let takes_coupon = matches!(first, Act::Elsewhere) && !self.coupons.is_empty();
        let likeliest = (0..close)
            .rev()
            .filter(is_stone)
            .max_by(|&a, &b| liking(results[a].1).total_cmp(&liking(results[b].1)));
        let is_liked = |&at: &usize| {
            !takes_coupon && start.error > 0.0 && liking(results[at].1) > liking(first).max(NATURAL)
        };
        let chosen = likeliest.filter(is_liked).unwrap_or(0);
        results[..=chosen].rotate_right(1);
        results
    }

    fn play(mut self, start: &Start, root: &Sum, budget: &Budget) -> Result<Play, Halt> {
        let (game, results) = (start.question.game, self.results(start, root, budget));
        let (most, first) = results[0];
        let dame =
            start.dame.filter(|_| self.stages(root).all(|stage| stage.temperature <= start.error));
        let idle = if game.stack().is_empty() { dame.into() } else { Coupon::TAKE };
        let actions: Vec<Action> =
            results.iter().map(|it| self.stone(root, it.1).unwrap_or(idle)).collect();
        let hundredths = |value: f32| Rational::new((100.0 * value).round() as i64, 100);
        let means: f32 = self.stages(root).map(|stage| stage.mean).sum();
        let highest =
            results.iter().filter(|it| !start.dismisses(it.1)).map(|it| it.0).fold(most, f32::max);
        let value =
            hundredths(start.count.to_f64() as f32 + root.mover.sign() as f32 * highest - means)?;
        let (mut play, mut places) = (Play::bare(Ok(value), Certainty::Estimated), Vec::new());
        self.floor = 0.0;
        self.table.clear();
        for (&(result, act), &action) in results.iter().zip(&actions) {
            let loss = Alternative { action, loss: hundredths((most - result).max(0.0))? };
            let place = if let Act::Stone(part, _) = act { Some(part) } else { None };
            play.losses.push(loss);
            if !places.contains(&place) {
                places.push(place);
                play.alternatives.push(loss);
            }
            // A pass may tie with the last small gains, but nobody means to leave those.
            let is_worthy = match action.point() {
                Some(point) => start.error == 0.0 || start.liking[point.index()] > NATURAL,
                None => action == Coupon::TAKE,
            };
            if play.best.is_empty() || result > most - HAIR && is_worthy {
                play.best.push(action);
            }
            if start.question.tried == Some(action) {
                let line = self.line(game.clone(), root.clone(), act).0;
                play.trial =
                    Some(Trial { action, loss: loss.loss, certainty: Certainty::Estimated, line });
            }
        }
        play.alternatives.sort_by_key(|alternative| alternative.loss);
        (play.line, play.line_is_whole) = self.line(game.clone(), root.clone(), first);
        Ok(play)
    }

    fn threat_at(&self, part: usize) -> Option<(Colour, u16)> {
        Some(self.threats[(part + self.threats.len()).checked_sub(self.parts.len())?])
    }

    /// The action of a move in a part, if the tree names one.
    fn stone(&self, sum: &Sum, act: Act) -> Option<Action> {
        let Act::Stone(part, step) = act else { return None };
        let Some((owner, size)) = self.threat_at(part) else { return step.point.map(Action::from) };
        let kind = match step.to {
            0 if owner == sum.mover => ThreatMove::CarryOut,
            0 => ThreatMove::Answer,
            _ => ThreatMove::Make,
        };
        Some(kind(size).action())
    }

    /// Plays on by shallow searches, and says whether that gets to the end.
    fn line(&mut self, mut game: Coupon, mut sum: Sum, mut act: Act) -> (Vec<Step>, bool) {
        let mut line = Vec::new();
        while line.len() < LONGEST_LINE + self.coupons.len() {
            let action = match act {
                Act::Stone(..) => self.stone(&sum, act),
                Act::Elsewhere if !game.stack().is_empty() => Some(Coupon::TAKE),
                Act::Elsewhere if self.is_over(&sum) => return (line, true),
                Act::Elsewhere => Some(Action::PASS),
            };
            let Some(step) = action.and_then(|action| Step::take(&mut game, action)) else { break };
            line.push(step);
            sum = self.after(&sum, act).0;
            let mut most = f32::MIN;
            for next in self.acts(&sum, false).into_iter().take(WIDTH) {
                let result = self.result(&sum, next, 3, [most, f32::MAX]);
                if result > most + HAIR {
                    (most, act) = (result, next);
                }
            }
        }
        (line, false)
    }

    fn stages(&self, sum: &Sum) -> impl Iterator<Item = &'a Stage> {
        self.parts.iter().zip(&sum.stages).map(|(part, &at)| &part[usize::from(at)])
    }

    fn top(&self, sum: &Sum) -> f32 {
        self.coupons.get(sum.taken).copied().unwrap_or(0.0)
    }

    fn is_over(&self, sum: &Sum) -> bool {
        self.stages(sum).all(|stage| stage.temperature <= self.floor)
    }

    /// The hottest stage, and the temperature of all the rest.
    fn heat(&self, sum: &Sum) -> (Option<&'a Stage>, f32) {
        let (mut hottest, mut ambient) = (None::<&Stage>, self.top(sum).max(self.floor));
        for stage in self.stages(sum) {
            let is_hotter = hottest.is_none_or(|other| stage.temperature > other.temperature);
            let cooler = if is_hotter { hottest.replace(stage) } else { Some(stage) };
            ambient = ambient.max(cooler.map_or(0.0, |stage| stage.temperature));
        }
        (hottest, ambient)
    }

    /// The mover's result by the temperatures alone.
    fn forecast(&self, sum: &Sum) -> f32 {
        let (hottest, ambient) = self.heat(sum);
        let means: f32 = self.stages(sum).map(|stage| stage.mean).sum();
        let start =
            hottest.map_or(0.0, |stage| stage.walls[sum.mover as usize].at(ambient) - stage.mean);
        sum.mover.sign() as f32 * (means + start) + self.worths[sum.taken].max(ambient / 2.0)
    }

    /// The mover's actions, by what they gain if they are answered only when that is urgent.
    /// Outside threats are among them only while a ko may not be retaken.
    fn acts(&self, sum: &Sum, is_banned: bool) -> Vec<Act> {
        let is_banned = is_banned || self.stages(sum).any(|stage| stage.lifted.is_some());
        let (ambient, sign) = (self.heat(sum).1, sum.mover.sign() as f32);
        let mut acts = Vec::new();
        for (part, stage) in self.stages(sum).enumerate() {
            let is_threat = stage.temperature == 0.0 && self.threat_at(part).is_some();
            for &step in stage.moves[sum.mover].iter().filter(|_| is_banned || !is_threat) {
                let reply = &self.parts[part][step.to].walls[!sum.mover as usize];
                let gain = sign * (step.gain + reply.at(ambient) - stage.mean);
                acts.push((gain + stage.temperature / 64.0, Act::Stone(part, step)));
            }
        }
        acts.push((self.top(sum), Act::Elsewhere));
        acts.sort_by(|a, b| b.0.total_cmp(&a.0));
        acts.into_iter().map(|act| act.1).collect()
    }

    /// The sum after an action, and the mover's gain.
    fn after(&self, sum: &Sum, act: Act) -> (Sum, f32) {
        let lifted = |(stage, &at): (&Stage, &u16)| stage.lifted.map_or(at, |at| at as u16);
        let stages = self.stages(sum).zip(&sum.stages).map(lifted).collect();
        let mut next = Sum { stages, taken: sum.taken, mover: !sum.mover };
        match act {
            Act::Stone(part, step) => {
                next.stages[part] = step.to as u16;
                (next, sum.mover.sign() as f32 * step.gain)
            }
            Act::Elsewhere => {
                (Sum { taken: self.coupons.len().min(sum.taken + 1), ..next }, self.top(sum))
            }
        }
    }

    fn result(&mut self, sum: &Sum, act: Act, depth: u8, [low, high]: [f32; 2]) -> f32 {
        let (next, gain) = self.after(sum, act);
        gain - self.search(&next, depth, [gain - high, gain - low])
    }

    fn search(&mut self, sum: &Sum, depth: u8, [low, high]: [f32; 2]) -> f32 {
        self.steps += 1;
        if depth == 0 || self.is_over(sum) {
            self.is_cut |= !self.is_over(sum);
            return self.forecast(sum);
        }
        let mut bounds = [f32::MIN, f32::MAX];
        if let Some(&(_, known)) = self.table.get(sum).filter(|known| known.0 >= depth) {
            if known[0] >= high || known[1] <= low || known[0] == known[1] {
                return if known[0] >= high { known[0] } else { known[1] };
            }
            bounds = known;
        }
        let mut most = f32::MIN;
        for act in self.acts(sum, false).into_iter().take(WIDTH) {
            most = most.max(self.result(sum, act, depth - 1, [low.max(most), high]));
            if most >= high {
                break;
            }
        }
        bounds =
            [if most > low { most } else { bounds[0] }, if most < high { most } else { bounds[1] }];
        self.table.insert(sum.clone(), (depth, bounds));
        most
    }
}
