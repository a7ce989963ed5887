//! Play on the whole board: a search a few moves deep through the regions' trees and the stack,
//! with the orthodox forecast at its leaves.

use super::appraisal::{Appraisal, Move, Stage};
use crate::board::{Colour, Point};
use crate::cgt::Rational;
use crate::endgame::{Alternative, Budget, Certainty, Halt, Play, Step};
use crate::game::{Action, Game};
use crate::go::variants::coupon::Coupon;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// How many of the likeliest actions are tried below the root.
const WIDTH: usize = 5;
const DEEPEST: u8 = 40;
const LONGEST_LINE: usize = 60;
/// Results nearer than this are equal.
const HAIR: f32 = 0.005;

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
    pub game: &'a Coupon,
    /// The score so far with every region's mean.
    pub count: Rational,
    /// What to play when nothing gains anything.
    pub dame: Option<Point>,
    /// By index, how natural each move is.
    pub policy: &'a [f32],
}

pub struct Search<'a> {
    parts: &'a [Arc<Appraisal>],
    coupons: Vec<f32>,
    /// What the stack is worth to the mover, by the number of coupons taken.
    worths: Vec<f32>,
    /// The depth, and the least and the most for the mover.
    table: FxHashMap<Sum, (u8, [f32; 2])>,
    steps: u64,
    is_cut: bool,
}

impl<'a> Search<'a> {
    pub fn new(parts: &'a [Arc<Appraisal>], game: &Coupon) -> Self {
        let coupons: Vec<f32> = game.stack().iter().map(|coupon| coupon.to_f64() as f32).collect();
        let mut worths = vec![0.0; coupons.len() + 1];
        (0..coupons.len()).rev().for_each(|at| worths[at] = coupons[at] - worths[at + 1]);
        Self { parts, coupons, worths, table: FxHashMap::default(), steps: 0, is_cut: false }
    }

    /// Best play within about so many steps.
    pub fn play(mut self, start: &Start, steps: u64, budget: &Budget) -> Result<Play, Halt> {
        let Start { game, count, dame, policy } = *start;
        let (go, stages) = (game.go(), self.parts.iter().map(|part| part.start as u16).collect());
        let root = Sum { stages, taken: 0, mover: go.to_move() };
        let is_legal = |point| go.objection(root.mover, point).is_none();
        let mut acts = self.acts(&root);
        acts.retain(|act| !matches!(act, Act::Stone(_, step) if !step.point.is_some_and(is_legal)));
        let mut results = Vec::new();
        for depth in (1..DEEPEST).step_by(2) {
            self.is_cut = false;
            results = acts
                .iter()
                .map(|&act| (self.result(&root, act, depth, [f32::MIN, f32::MAX]), act))
                .collect();
            if !self.is_cut || 4 * self.steps > steps || budget.is_over() {
                break;
            }
        }
        // Of equal actions the net's choice comes first, and then the most urgent.
        let liking = |act| match act {
            Act::Stone(_, Move { point: Some(point), .. }) => policy[point.index()],
            // With coupons in play the net cannot say, and a move that can wait should.
            _ => f32::from(!game.stack().is_empty()),
        };
        let heat = |act| {
            if let Act::Stone(part, _) = act {
                self.parts[part].stages[self.parts[part].start].temperature
            } else {
                self.top(&root)
            }
        };
        results.sort_by_key(|&(result, act)| {
            [result, liking(act), heat(act)].map(|x| -(x / HAIR).round() as i32)
        });
        let (most, first) = results[0];
        let dame = dame.filter(|_| self.is_over(&root));
        let idle = if game.stack().is_empty() { dame.into() } else { Coupon::TAKE };
        let action = |act| if let Act::Stone(_, step) = act { step.point.into() } else { idle };
        let hundredths = |value: f32| Rational::new((100.0 * value).round() as i64, 100);
        let (mut alternatives, mut places) = (Vec::new(), Vec::new());
        for &(result, act) in &results {
            let place = if let Act::Stone(part, _) = act { Some(part) } else { None };
            if !places.contains(&place) {
                places.push(place);
                alternatives.push(Alternative {
                    action: action(act),
                    loss: hundredths((most - result).max(0.0))?,
                });
            }
        }
        // A pass may tie with the last small gains, but nobody means to leave those.
        let is_worthy = |act| {
            matches!(act, Act::Stone(..)) || idle != Action::PASS || matches!(first, Act::Elsewhere)
        };
        let best = results.iter().filter(|result| result.0 > most - HAIR && is_worthy(result.1));
        let means: f32 = self.stages(&root).map(|stage| stage.mean).sum();
        let (line, line_is_whole) = self.line(game.clone(), root.clone(), first);
        Ok(Play {
            value: Ok(hundredths(count.to_f64() as f32 + root.mover.sign() as f32 * most - means)?),
            certainty: Certainty::Estimated,
            counts_threats: true,
            bounds: None,
            best: best.map(|result| action(result.1)).collect(),
            safe: None,
            alternatives,
            line,
            line_is_whole,
            ends_in_seki: false,
        })
    }

    /// Plays on by shallow searches, and says whether that gets to the end.
    fn line(&mut self, mut game: Coupon, mut sum: Sum, mut act: Act) -> (Vec<Step>, bool) {
        let mut line = Vec::new();
        while line.len() < LONGEST_LINE + self.coupons.len() {
            let (colour, top) = (sum.mover, game.stack().top());
            let action = match act {
                Act::Stone(_, Move { point: Some(point), .. }) => point.into(),
                Act::Stone(..) => break,
                Act::Elsewhere if top.is_some() => Coupon::TAKE,
                Act::Elsewhere if self.is_over(&sum) => return (line, true),
                Act::Elsewhere => Action::PASS,
            };
            if game.attempt(colour.into(), action).is_err() {
                break;
            }
            line.push(Step { colour, action, top });
            sum = self.after(&sum, act).0;
            let mut most = f32::MIN;
            for next in self.acts(&sum).into_iter().take(WIDTH) {
                let result = self.result(&sum, next, 3, [most, f32::MAX]);
                if result > most + HAIR {
                    (most, act) = (result, next);
                }
            }
        }
        (line, false)
    }

    fn stages(&self, sum: &Sum) -> impl Iterator<Item = &'a Stage> {
        self.parts.iter().zip(&sum.stages).map(|(part, &at)| &part.stages[usize::from(at)])
    }

    fn top(&self, sum: &Sum) -> f32 {
        self.coupons.get(sum.taken).copied().unwrap_or(0.0)
    }

    fn is_over(&self, sum: &Sum) -> bool {
        self.stages(sum).all(|stage| stage.temperature == 0.0)
    }

    /// The hottest stage, and the temperature of all the rest.
    fn heat(&self, sum: &Sum) -> (Option<&'a Stage>, f32) {
        let (mut hottest, mut ambient) = (None::<&Stage>, self.top(sum));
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
    fn acts(&self, sum: &Sum) -> Vec<Act> {
        let (ambient, sign) = (self.heat(sum).1, sum.mover.sign() as f32);
        let mut acts = Vec::new();
        for (part, stage) in self.stages(sum).enumerate() {
            for &step in &stage.moves[sum.mover] {
                let reply = &self.parts[part].stages[step.to].walls[!sum.mover as usize];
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
        for act in self.acts(sum).into_iter().take(WIDTH) {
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
