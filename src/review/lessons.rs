//! The values of the places where the endgame went wrong.

use super::judge::Judge;
use super::turns::Turn;
use super::{ReviewedMove, action_name, kind};
use crate::endgame::exact::Value;
use crate::endgame::{Analysis, Budget, Estimator, Hints, ValuedRegion, thread_pool};
use crate::game::Action;
use crate::go::variants::coupon::{Coupon, Stack};
use serde_json::{Value as Json, json};
use std::sync::Arc;
use std::time::Duration;

/// The work for each region of a lesson's board, in reading and in exact solving. The time is only
/// a backstop, so that a review repeats.
const STEPS: u64 = 300_000;
const POSITIONS: usize = 100_000;
const LONGEST: Duration = Duration::from_secs(60);

/// A mistake in the endgame.
#[derive(Clone, Debug)]
pub struct Lesson {
    pub mistake: ReviewedMove,
    /// Of the position before it.
    pub analysis: Arc<Analysis>,
}

impl Lesson {
    pub fn better(&self) -> Action {
        self.mistake.better[0]
    }

    /// The region in which an action is played, if it has a value.
    pub fn region(&self, action: Action) -> Option<(&ValuedRegion, &Value)> {
        kind::region(&self.analysis, action)
    }

    /// Whether the regions' values account for the loss.
    pub fn is_explained(&self) -> bool {
        self.mistake.kind != Some(kind::MistakeKind::Danger)
    }

    /// A sentence on the value of the better move's region, and one on the played move's.
    pub fn values(&self) -> Vec<String> {
        if !self.is_explained() {
            return vec!["More was at stake than the values of the regions show.".into()];
        }
        let (better, played) = (self.better(), self.mistake.played);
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
        let second = match letter(played) {
            Some(_) if letter(played) == letter(better) => {
                Some("Both moves are in that region.".into())
            }
            _ => sentence(played),
        };
        sentence(better).into_iter().chain(second).collect()
    }

    pub(super) fn json(&self) -> Json {
        let regions = self.analysis.json()["regions"].take();
        let region = |action| {
            let (letter, regions) = (&self.region(action)?.0.letter, regions.as_array()?);
            regions.iter().find(|region| region["letter"] == **letter)
        };
        json!({
            "number": self.mistake.number,
            "kind": self.mistake.kind.map(kind::MistakeKind::name),
            "better": action_name(self.better()),
            "better_region": region(self.better()),
            "played_region": region(self.mistake.played),
        })
    }
}

pub(super) fn analyse(judge: &Judge, turn: &Turn) -> Option<Arc<Analysis>> {
    let plain = || Coupon::continuing(turn.go(), Stack::default());
    let game = turn.before().part().cloned().unwrap_or_else(plain);
    let mut budget = Budget::new(LONGEST, judge.share().endgame_mb(judge.net()));
    (budget.step_limit, budget.position_limit) = (STEPS, POSITIONS);
    budget.stop = Arc::clone(&judge.stop);
    let mut estimator = Estimator::new(judge.net().cloned());
    estimator.playouts /= 4;
    Some(
        thread_pool(1)
            .ok()?
            .install(|| estimator.analyse(&game, &Hints::default(), &budget))
            .into(),
    )
}
