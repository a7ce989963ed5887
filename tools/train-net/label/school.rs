//! Has the teacher judge positions, and drills the student on those that it gets most wrong.

use crate::sheet::{Sheet, Source};
use yose::internals::board::{Point, Size};
use yose::internals::net::{Evaluator, NetOutput, NetPosition, Symmetry};
use yose::internals::random::Random;

/// The share of positions that also get a label with the other colour to move.
const PAIRED: f32 = 0.16;
/// The share of positions, those with the greatest [`surprise`], that start a drill.
const DRILLED: f32 = 0.06;
/// How many moves deep a drill follows a mistake that lasts.
const DRILL_DEPTH: u32 = 3;

pub struct School {
    teacher: Evaluator,
    student: Evaluator,
    pub random: Random,
    pub sheet: Sheet,
    /// How many of the sheet's positions are of drills.
    pub drills: usize,
    /// The surprise that a share of [`DRILLED`] of recent positions have passed.
    bar: f32,
}

impl School {
    pub fn new(teacher: Evaluator, student: Evaluator) -> Self {
        let (random, sheet) = (Random::new(0), Sheet::new(Size::square(19)));
        Self { teacher, student, random, sheet, drills: 0, bar: 0.0 }
    }

    /// Starts a new sheet, which depends on nothing but the seed and the nets.
    pub fn begin(&mut self, size: Size, seed: u64) {
        (self.random, self.sheet) = (Random::new(seed), Sheet::new(size));
        (self.drills, self.bar) = (0, 5.0);
    }

    /// Labels a position, and some near it if the student misjudges it badly.
    pub fn teach(&mut self, scene: &NetPosition, played: Option<Point>) -> NetOutput {
        let is_paired = self.chance(PAIRED);
        let label = self.label(scene, Source { played, is_paired });
        let (before, answer) = (self.sheet.len(), self.glance(scene));
        let is_hard = surprise(scene, &label, &answer) > self.bar;
        self.bar *= 1.0 + 0.1 * (f32::from(is_hard) - DRILLED);
        if is_hard {
            self.drill(scene, [&label, &answer], DRILL_DEPTH);
        }
        self.drills += self.sheet.len() - before;
        label
    }

    /// Labels what follows the first choice of each, and goes on while they still differ.
    fn drill(&mut self, scene: &NetPosition, judgements: [&NetOutput; 2], depth: u32) {
        let [right, mut chosen] =
            judgements.map(|judgement| self.draw(judgement, scene.size(), 0.2));
        if chosen == right {
            chosen = self.draw(judgements[1], scene.size(), 2.0);
        }
        for point in [Some(right), (chosen != right).then_some(chosen)].into_iter().flatten() {
            let mut next = scene.clone();
            next.play(point);
            if next.passes >= 2 {
                continue;
            }
            let label = self.label(&next, Source { played: None, is_paired: point != right });
            if point == right && depth > 1 {
                let answer = self.glance(&next);
                if surprise(&next, &label, &answer) > self.bar {
                    self.drill(&next, [&label, &answer], depth - 1);
                }
            }
        }
    }

    /// Adds the teacher's judgement to the sheet, and that of the pair if there is to be one.
    pub fn label(&mut self, scene: &NetPosition, source: Source) -> NetOutput {
        let (choices, symmetry) = (scene.choices(), Symmetry::new(self.random.bits()));
        let judgement = self.teacher.judge(scene, &choices, symmetry);
        self.sheet.add(&self.student.features(scene, &choices), &judgement, source);
        if source.is_paired {
            let mut other = bare(scene);
            other.to_move = !scene.to_move;
            self.label(&other, Source::default());
        }
        judgement
    }

    /// The student's judgement, which costs a third as much.
    pub fn glance(&mut self, scene: &NetPosition) -> NetOutput {
        self.student.judge(scene, &scene.choices(), Symmetry::new(self.random.bits()))
    }

    /// A move by a policy, which is flatter with more `heat` than 1.
    pub fn draw(&mut self, judgement: &NetOutput, size: Size, heat: f32) -> Option<Point> {
        let weights: Vec<f32> =
            judgement.policy.iter().map(|p| p.max(0.0).powf(heat.recip())).collect();
        size.points().nth(self.random.weighted(weights.iter().copied()))
    }

    pub fn chance(&mut self, odds: f32) -> bool {
        self.random.fraction() < odds
    }
}

/// The board with no history, as diagrams, surveys and temperatures ask about it.
pub fn bare(scene: &NetPosition) -> NetPosition {
    let mut bare = NetPosition::new(*scene.position(), scene.to_move, scene.rules, 0.0);
    (bare.area_komi, bare.rules.button) = (scene.area_komi, scene.has_button());
    bare
}

/// About how many points the student has wrong where the teacher is sure. Where the teacher too is
/// in doubt, the position is merely hard, and more like it would teach little.
fn surprise(scene: &NetPosition, label: &NetOutput, answer: &NetOutput) -> f32 {
    let stones = scene.position().occupied().iter().map(|at| scene.size().reading_order(at));
    let misread = |at: usize| {
        let (due, found) = (label.ownership[at], answer.ownership[at]);
        due * due * ((due - found).abs() - 0.4).max(0.0)
    };
    let deviation = (label.score_square - label.score.powi(2)).max(0.0).sqrt();
    let miscounted = (label.lead - answer.lead).abs() / (1.0 + 0.25 * deviation);
    let policies = label.policy.iter().zip(&answer.policy);
    let overlooked: f32 = policies
        .map(|(due, found)| if *due > 0.3 { due * (due / found.max(1e-4)).ln() } else { 0.0 })
        .sum();
    stones.map(misread).sum::<f32>().sqrt() + miscounted + overlooked.max(0.0) / 2.0
}
