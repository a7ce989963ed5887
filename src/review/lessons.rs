//! A second look at the worst moves, and the values of the places where the endgame went wrong.

use super::study::Judge;
use super::turns::Turn;
use super::{Review, Reviewer, Verdict, action_name, in_order};
use crate::board::Position;
use crate::endgame::exact::Value;
use crate::endgame::{Analysis, Budget, Entry, Estimator, Hints, thread_pool};
use crate::engine::record::Record;
use crate::game::Action;
use crate::go::variants::coupon::{Coupon, Stack};
use serde_json::{Value as Json, json};
use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

/// How many moves are searched again, of the whole game and of the endgame, and how much longer.
/// The largest of many noisy losses are the likeliest to be overstated.
const SUSPECTS: usize = 8;
const EFFORT: u32 = 4;
/// A change of the score, in points, that calls for a second look as a large loss does.
const SURPRISE: f32 = 5.0;
const LESSONS: usize = 5;

/// The work for each region of a lesson's board, in reading and in exact solving. The time is only
/// a backstop, so that a review repeats.
const STEPS: u64 = 300_000;
const POSITIONS: usize = 100_000;
const LONGEST: Duration = Duration::from_secs(20);

/// A mistake in the endgame.
#[derive(Clone, Debug)]
pub struct Lesson {
    pub verdict: Verdict,
    /// Before the move.
    pub position: Position,
    /// None if the board could not be taken apart.
    pub analysis: Option<Analysis>,
}

impl Lesson {
    pub fn better(&self) -> Action {
        self.verdict.better[0]
    }

    /// The region in which an action is played, if it has a value.
    pub fn region(&self, action: Action) -> Option<(&Entry, &Value)> {
        let entry = self.analysis.as_ref()?.entry_at(action.point()?)?;
        Some((entry, entry.value.as_ref().ok()?))
    }

    /// A sentence on the value of the better move's region, and one on the played move's.
    pub fn values(&self) -> Vec<String> {
        let (better, played) = (self.better(), self.verdict.played);
        let letter = |action| self.region(action).map(|(entry, _)| &entry.letter);
        let sentence = |action: Action| {
            let (point, (_, value)) = (action.point()?, self.region(action)?);
            let (miai, grade) = (value.thermograph.temperature(), value.certainty);
            let kind = match value.kind() {
                "settled" => {
                    return Some(format!("The region of {point} is settled ({}).", grade.name()));
                }
                "sente-B" => "Black's sente",
                "sente-W" => "White's sente",
                kind => kind,
            };
            let (miai, grade) = (grade.show(miai), grade.name());
            Some(format!("The region of {point} is {kind}, with a miai value of {miai} ({grade})."))
        };
        let unvalued = |point| format!("The fight around {point} could not be valued.");
        let first = sentence(better).or(better.point().map(unvalued));
        let second = match letter(played) {
            Some(_) if letter(played) == letter(better) => {
                Some("Both moves are in that region.".into())
            }
            _ => sentence(played),
        };
        first.into_iter().chain(second).collect()
    }

    pub(super) fn json(&self) -> Json {
        let regions = self.analysis.as_ref().map(|analysis| analysis.json()["regions"].take());
        let region = |action| {
            let (letter, regions) = (&self.region(action)?.0.letter, regions.as_ref()?.as_array()?);
            regions.iter().find(|region| region["letter"] == **letter)
        };
        json!({
            "number": self.verdict.number,
            "better": action_name(self.better()),
            "better_region": region(self.better()),
            "played_region": region(self.verdict.played),
        })
    }
}

impl Reviewer {
    /// Corrects the largest losses of a review of `record` by longer searches, and adds its
    /// [lessons](Review::lessons). `progress` is told the steps done, and about how many there are.
    pub fn explain(
        &self,
        record: &Record,
        review: &mut Review,
        stop: &Arc<AtomicBool>,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<(), String> {
        let (turns, judge) = (Turn::all(record)?, Judge::new(&self.settings, record, stop)?);
        let worst = [&review.moves[..], review.endgame()]
            .map(|moves| Review::worst(moves, SUSPECTS, Verdict::NOTABLE));
        let mut suspects: Vec<Verdict> = worst.concat().into_iter().cloned().collect();
        suspects.extend(surprises(&review.moves).flatten().cloned());
        suspects.sort_by_key(|verdict| verdict.number);
        suspects.dedup_by_key(|verdict| verdict.number);
        let (mut done, steps) = (0, suspects.len() + LESSONS);
        let mut step = || {
            done += 1;
            progress(done, steps);
        };

        let start = review.endgame().first().map_or(usize::MAX, |verdict| verdict.number);
        let mut late = Vec::new();
        let again = |verdict: &Verdict| look_again(&judge, &turns[verdict.number - 1], verdict);
        in_order(&suspects, &judge, again, &mut |verdict| {
            late.extend((verdict.number >= start).then(|| verdict.clone()));
            let index = verdict.number - 1;
            review.moves[index] = verdict;
            step();
        });

        let lesson = |&verdict: &&Verdict| {
            let turn = &turns[verdict.number - 1];
            let (position, analysis) = (*turn.go().position(), analyse(&judge, turn));
            Lesson { verdict: verdict.clone(), position, analysis }
        };
        // A move that both sides overlook for a while makes one lesson.
        let (mut worst, mut taught) =
            (Review::worst(&late, late.len(), Verdict::NOTABLE), HashSet::new());
        worst.retain(|verdict| verdict.better[0].point().is_none_or(|point| taught.insert(point)));
        worst.truncate(LESSONS);
        review.lessons.clear();
        in_order(&worst, &judge, lesson, &mut |lesson| {
            review.lessons.push(lesson);
            step();
        });
        Ok(())
    }
}

/// The last moves before the sharpest turns of the score that no loss accounts for. Some search
/// there overlooked something.
fn surprises(moves: &[Verdict]) -> impl Iterator<Item = &[Verdict]> {
    let size =
        |it: &Verdict| (it.score - it.score_before + it.lost * it.colour.sign() as f32).abs();
    let mut turns: Vec<_> = moves.iter().filter(|it| size(it) > SURPRISE).collect();
    turns.sort_by(|a, b| size(b).total_cmp(&size(a)));
    turns.into_iter().take(3).map(|it| &moves[it.number.saturating_sub(2)..it.number])
}

fn look_again(judge: &Judge, turn: &Turn, verdict: &Verdict) -> Verdict {
    let mut verdict = Verdict { lost: 0.0, better: Vec::new(), ..verdict.clone() };
    let best = judge.look(&*turn.before(), EFFORT).line.first().copied();
    if let Some(best) = best.filter(|&best| best != turn.played) {
        let [after, instead] = [turn.played, best].map(|it| judge.look(&*turn.after(it), EFFORT));
        verdict.compare(&after, best, &instead);
    }
    verdict
}

fn analyse(judge: &Judge, turn: &Turn) -> Option<Analysis> {
    let plain = || Coupon::continuing(turn.go(), Stack::default());
    let game = turn.before().part().cloned().unwrap_or_else(plain);
    let mut budget = Budget::new(LONGEST, judge.share().endgame_mb(judge.net));
    (budget.step_limit, budget.position_limit) = (STEPS, POSITIONS);
    budget.stop = Arc::clone(judge.stop);
    let mut estimator = Estimator::new(judge.net.cloned());
    estimator.playouts = 0;
    Some(thread_pool(1).ok()?.install(|| estimator.analyse(&game, &Hints::default(), &budget)))
}
