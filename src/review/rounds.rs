//! The work of one review, in rounds whose parts are shared out among the threads.

use super::judge::{Judge, Stage, after};
use super::turns::Turn;
use super::weighing::{Reply, Weighing};
use super::{Glance, Lesson, MistakeKind, Review, ReviewedMove, Reviewer, curve, lessons};
use crate::endgame::ambient;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;

/// The moves on either side that a move's temperature depends on.
const MARGIN: usize = 9;
/// A move that the curve charges this many of the judge's errors more than its weighing found is
/// weighed again.
const UNEXPLAINED: f32 = 4.0;
/// The most mistakes of the endgame whose places are valued.
const LESSONS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Round {
    Moves,
    Suspects,
    Lessons,
}

impl Round {
    /// What it counts.
    pub fn name(self) -> &'static str {
        match self {
            Self::Moves => "move",
            Self::Suspects => "suspect",
            Self::Lessons => "lesson",
        }
    }
}

/// How far a round has got.
pub struct Progress<'a> {
    pub round: Round,
    pub done: usize,
    pub all: usize,
    rounds: &'a Rounds<'a>,
}

impl Progress<'_> {
    pub fn so_far(&self) -> Review {
        self.rounds.review()
    }
}

struct Suspect {
    index: usize,
    at_least: Stage,
    reply: Option<Reply>,
    is_solved: bool,
}

pub(super) struct Rounds<'a> {
    reviewer: &'a Reviewer,
    judge: &'a Judge,
    /// Those that are asked for, and a margin.
    turns: &'a [Turn<'a>],
    /// How many of the record's turns come before those, and how many it has.
    skipped: usize,
    length: usize,
    /// The places in `turns` of those that are asked for.
    asked: Range<usize>,
    /// For each of `turns`, and for each that is asked for, as far as they have been found.
    glances: Vec<Glance>,
    weighings: Vec<Weighing>,
    lessons: Vec<Lesson>,
}

impl<'a> Rounds<'a> {
    pub fn new(
        reviewer: &'a Reviewer,
        judge: &'a Judge,
        all: &'a [Turn<'a>],
        indices: Range<usize>,
    ) -> Self {
        let (skipped, length) = (indices.start.saturating_sub(MARGIN), all.len());
        let turns = &all[skipped..length.min(indices.end + MARGIN)];
        let asked = indices.start - skipped..indices.end - skipped;
        let (glances, weighings, lessons) = Default::default();
        Self { reviewer, judge, turns, skipped, length, asked, glances, weighings, lessons }
    }

    pub fn run(mut self, progress: &mut dyn FnMut(&Progress)) -> Review {
        self.glance(progress);
        let mut suspects = self.suspects();
        // Each round takes its moves a stage further, so this ends.
        while !suspects.is_empty() && !self.judge.is_stopped() {
            self.weigh(&suspects, progress);
            suspects = self.unexplained();
        }
        self.teach(progress);
        self.review()
    }

    /// Does `work` on each item, and has `keep` take the results in order.
    fn round<T: Sync, R: Send>(
        &mut self,
        (round, items): (Round, &[T]),
        work: impl Fn(&T) -> R + Sync,
        keep: impl Fn(&mut Self, &T, R),
        progress: &mut dyn FnMut(&Progress),
    ) {
        let (mut done, all) = (0, items.len());
        progress(&Progress { round, done, all, rounds: self });
        in_order(items, self.judge, work, &mut |result| {
            keep(self, &items[done], result);
            done += 1;
            progress(&Progress { round, done, all, rounds: self });
        });
    }

    fn glance(&mut self, progress: &mut dyn FnMut(&Progress)) {
        let (reviewer, judge) = (self.reviewer, self.judge);
        let glance = |turn: &Turn| {
            reviewer.glances.get_or(turn.key, judge, || {
                let game = turn.before();
                let look_after = || judge.look(&*after(&*game, turn.played), Stage::GLANCE);
                Glance {
                    look: judge.look(&*game, Stage::GLANCE),
                    cost_of_passing: judge.cost_of_passing(&turn.go()),
                    after: (!turn.is_followed).then(look_after),
                }
            })
        };
        self.round(
            (Round::Moves, self.turns),
            glance,
            |this, _, it| this.take_glance(it),
            progress,
        );
    }

    /// Keeps a glance, and weighs by it the moves whose two positions are now known.
    fn take_glance(&mut self, glance: Glance) {
        self.glances.push(glance);
        for index in self.asked.start + self.weighings.len()..self.asked.end {
            let (turn, Some(mut own)) = (&self.turns[index], self.look_after(index).cloned())
            else {
                return;
            };
            own.line.insert(0, turn.played);
            let best = &self.glances[index].look;
            self.weighings.push(Weighing::new(self.judge, turn.colour, best, &own, Stage::GLANCE));
        }
    }

    fn look_after(&self, index: usize) -> Option<&super::Look> {
        let next = || self.glances.get(index + 1).map(|next| &next.look);
        self.glances.get(index)?.after.as_ref().or_else(next)
    }

    fn reply(&self, index: usize) -> Option<Reply> {
        let next = self.turns.get(index + 1).filter(|_| self.turns[index].is_followed)?;
        Some(Reply { action: next.played, score: self.look_after(index + 1)?.score })
    }

    /// Each move's place in `turns`, and the stage that it must reach.
    fn suspects(&self) -> Vec<(usize, Stage)> {
        let weighed = self.asked.clone().zip(&self.weighings);
        let suspects = weighed.filter(|(index, it)| it.is_suspect(self.judge, self.reply(*index)));
        suspects.filter_map(|(index, it)| Some((index, it.stage.next()?))).collect()
    }

    fn unexplained(&self) -> Vec<(usize, Stage)> {
        let weighed = self.asked.clone().zip(&self.weighings).zip(self.steps());
        let most = UNEXPLAINED * self.judge.error();
        let suspects = weighed.filter(|((_, it), step)| {
            step.lost - it.loss > most && it.least_loss() == 0.0 && !it.is_exact()
        });
        suspects.filter_map(|((index, it), _)| Some((index, it.stage.next()?))).collect()
    }

    fn weigh(&mut self, suspects: &[(usize, Stage)], progress: &mut dyn FnMut(&Progress)) {
        let (reviewer, judge, turns) = (self.reviewer, self.judge, self.turns);
        let describe = |&(index, at_least): &(usize, Stage)| {
            let is_solved = self.glances[index].look.playouts.is_none();
            Suspect { index, at_least, reply: self.reply(index), is_solved }
        };
        let items: Vec<_> = suspects.iter().map(describe).collect();
        let weigh = |&Suspect { index, at_least, reply, is_solved }: &Suspect| {
            let turn = &turns[index];
            let key = (turn.key, reply.map(|reply| reply.action), at_least);
            let find = || judge.weigh((&*turn.before(), is_solved), turn.played, reply, at_least);
            reviewer.weighings.get_or(key, judge, find)
        };
        let keep = |this: &mut Self, suspect: &Suspect, weighing| {
            this.weighings[suspect.index - this.asked.start] = weighing;
        };
        self.round((Round::Suspects, &items), weigh, keep, progress);
    }

    fn teach(&mut self, progress: &mut dyn FnMut(&Progress)) {
        let (reviewer, judge, turns, skipped) =
            (self.reviewer, self.judge, self.turns, self.skipped);
        let review = self.review();
        let mut mistakes = Review::worst(review.endgame());
        mistakes.truncate(LESSONS);
        let teach = |&mistake: &&ReviewedMove| -> Option<Lesson> {
            let turn = &turns[mistake.number - 1 - skipped];
            let analysis =
                reviewer.analyses.get_or(turn.key, judge, || lessons::analyse(judge, turn))?;
            let (played, better) = (mistake.played, mistake.better[0]);
            let mut mistake = mistake.clone();
            mistake.kind = Some(MistakeKind::of(&analysis, played, better, mistake.lost_range[0]));
            Some(Lesson { mistake, analysis })
        };
        let keep = |this: &mut Self, _: &&ReviewedMove, lesson: Option<Lesson>| {
            this.lessons.extend(lesson)
        };
        self.round((Round::Lessons, &mistakes), teach, keep, progress);
    }

    fn steps(&self) -> Vec<curve::Step> {
        let is_followed = |place: usize| self.turns[self.asked.start + place].is_followed;
        curve::steps(&self.weighings, is_followed, self.judge.error())
    }

    fn review(&self) -> Review {
        let costs: Vec<f32> = self.glances.iter().map(|glance| glance.cost_of_passing).collect();
        let (temperatures, first) = (ambient::curve(&costs), self.skipped + self.asked.start + 1);
        let judged = |((index, weighing), step): ((usize, &Weighing), _)| {
            let turn = (self.skipped + index + 1, &self.turns[index]);
            ReviewedMove::new(turn, (&self.glances[index], temperatures[index]), weighing, step)
        };
        let weighed = self.asked.clone().zip(&self.weighings).zip(self.steps());
        let mut moves: Vec<_> = weighed.map(judged).collect();
        for Lesson { mistake, .. } in &self.lessons {
            moves[mistake.number - first].kind = mistake.kind;
        }
        Review {
            moves,
            numbers: first..first + self.asked.len(),
            length: self.length,
            lessons: self.lessons.clone(),
            net: self.judge.net().map(|net| net.name().to_owned()),
            is_by_builtin_net: self.judge.net().is_some_and(|net| net.is_builtin()),
            playouts: self.judge.playouts(),
        }
    }
}

/// Does `work` on the judge's threads, and hands over the results in order until it is stopped.
fn in_order<T: Sync, R: Send>(
    items: &[T],
    judge: &Judge,
    work: impl Fn(&T) -> R + Sync,
    take: &mut dyn FnMut(R),
) {
    let (next, (sender, results)) = (AtomicUsize::new(0), mpsc::channel());
    std::thread::scope(|scope| {
        for _ in 0..judge.threads().min(items.len()) {
            let (sender, next, work) = (sender.clone(), &next, &work);
            scope.spawn(move || {
                loop {
                    let index = next.fetch_add(1, Relaxed);
                    let result = items.get(index).filter(|_| !judge.is_stopped()).map(work);
                    // Work that was cut short is worth nothing.
                    let Some(result) = result.filter(|_| !judge.is_stopped()) else { break };
                    let _ = sender.send((index, result));
                }
            });
        }
        drop(sender);
        let mut waiting: Vec<Option<R>> = items.iter().map(|_| None).collect();
        let mut due = 0;
        for (index, result) in results {
            waiting[index] = Some(result);
            while let Some(result) = waiting.get_mut(due).and_then(Option::take) {
                take(result);
                due += 1;
            }
        }
    });
}
