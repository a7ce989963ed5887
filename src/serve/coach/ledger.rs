//! The account of a practice game, which always adds up: the first result, less the losses and with
//! anything regained, is the present one within the first one's range.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Outlook;
use super::Practice;
use crate::board::Colour;
use crate::cgt::Rational;
use crate::endgame::Certainty;

/// What is said of one of the person's moves.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Lesson {
    pub played: Value,
    pub best: Value,
    /// A decimal or a fraction.
    pub loss: Option<String>,
    /// The least and the most that an estimated loss is likely to be.
    #[serde(default)]
    pub range: Option<[f64; 2]>,
    /// What came back after it, through a slip of Yose's in playing or in judging.
    #[serde(default)]
    pub regained: f64,
    /// In a problem of life and death, what becomes of the group after it.
    #[serde(default)]
    pub fate: Option<String>,
    pub certainty: Option<String>,
    pub reason: String,
    pub line: Value,
    pub svg: Option<String>,
}

/// The result that best play gave at the start.
#[derive(Clone, Serialize, Deserialize)]
pub struct Opening {
    /// Black's, and half its range.
    lead: f64,
    doubt: f64,
    certainty: String,
}

pub fn hundredths(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}

impl Lesson {
    fn lost(&self) -> f64 {
        let loss = self.loss.as_ref().and_then(|loss| loss.parse::<Rational>().ok());
        loss.map_or(0.0, Rational::to_f64)
    }
}

impl Practice {
    /// What the person has lost, and regained.
    fn totals(&self) -> [f64; 2] {
        let add = |[lost, regained]: [f64; 2], (_, it): &(usize, Lesson)| {
            [lost + it.lost(), regained + it.regained]
        };
        self.lessons.iter().fold([0.0; 2], add).map(hundredths)
    }

    /// Opens the account, unless it is open, with the outlook that follows the lessons so far.
    pub(super) fn open(&mut self, outlook: &Outlook, person: Colour) {
        let [lost, regained] = self.totals();
        self.first.get_or_insert(Opening {
            lead: hundredths(outlook.lead + f64::from(person.sign()) * (lost - regained)),
            doubt: hundredths(outlook.doubt),
            certainty: outlook.certainty.name().into(),
        });
    }

    /// Black's lead by the account, and its grade.
    pub fn balance(&self, person: Colour) -> Option<(f64, String)> {
        let (first, [lost, regained]) = (self.first.as_ref()?, self.totals());
        let lead = first.lead - f64::from(person.sign()) * (lost - regained);
        Some((hundredths(lead), first.certainty.clone()))
    }

    /// Books to the last move whatever has taken the game out of the account's range.
    pub(super) fn settle(&mut self, lead: f64, person: Colour) {
        let Some(((balance, _), first)) = self.balance(person).zip(self.first.as_ref()) else {
            return;
        };
        let gap = hundredths((balance - lead) * f64::from(person.sign()));
        let Some((_, last)) = self.lessons.last_mut().filter(|_| gap.abs() > first.doubt) else {
            return;
        };
        if gap < 0.0 {
            last.regained = hundredths(last.regained - gap);
            return;
        }
        let (before, lost) = (last.lost(), hundredths(last.lost() + gap));
        if before == 0.0 {
            last.reason = "misjudged".into();
        }
        (last.loss, last.range) = (Some(lost.to_string()), Some([before, lost + first.doubt]));
        last.certainty = Some(Certainty::Estimated.name().into());
    }

    pub fn account(&self) -> Option<Value> {
        let (Opening { lead, doubt, certainty }, [lost, regained]) =
            (self.first.as_ref()?, self.totals());
        Some(json!({
            "first": lead,
            "range": doubt,
            "certainty": certainty,
            "lost": lost,
            "regained": regained,
        }))
    }
}
