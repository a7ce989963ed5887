//! How one game ended: all that the statistics need of it. Its SGF file carries this as JSON.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Count,
    /// By a rule other than a count, such as mate.
    Rules,
    Resignation,
    MoveLimit,
    Adjudication,
    Time,
    Illegal,
    Crash,
    Hang,
    Flood,
    Nonsense,
    /// An engine answered a legal move, or the request for one, with an error.
    Refusal,
}

impl Ending {
    pub fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().to_owned()
    }

    /// Whether the loser broke a rule of the match.
    pub fn is_forfeit(self) -> bool {
        self >= Self::Time
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub number: u64,
    pub ending: Ending,
    /// The ending in a sentence.
    pub reason: String,
    /// The first side's lead, if the game was counted.
    pub score: Option<f64>,
    /// The part of that lead which is coupons, in Coupon Go.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub coupons: Option<f64>,
    pub sides: Vec<SideOutcome>,
    pub opening: Option<String>,
    /// Of the opening and every try, in hexadecimal.
    pub digest: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SideOutcome {
    /// No side has won a drawn game.
    pub won: bool,
    pub forfeited: bool,
    pub moves: u32,
    pub seconds: f64,
}

impl Outcome {
    pub fn is_draw(&self) -> bool {
        self.sides.iter().all(|side| !side.won)
    }

    /// A side's part of the one point that a game is worth.
    pub fn share(&self, side: usize) -> f64 {
        match self.sides.iter().filter(|side| side.won).count() {
            0 => 1.0 / self.sides.len() as f64,
            winners => f64::from(self.sides[side].won) / winners as f64,
        }
    }

    pub fn moves(&self) -> u64 {
        self.sides.iter().map(|side| u64::from(side.moves)).sum()
    }

    /// The result as SGF spells it. SGF has no form for three sides: the winners are listed.
    pub fn result(&self, side_names: &[String]) -> String {
        let winners = self.sides.iter().zip(side_names).filter(|(side, _)| side.won);
        let winners: Vec<&str> = winners.map(|(_, name)| name.as_str()).collect();
        if winners.is_empty() {
            return "0".to_owned();
        }
        if self.sides.len() > 2 {
            return winners.join("+") + "+";
        }
        let how = match (self.ending, self.score) {
            (Ending::Resignation, _) => "R".to_owned(),
            (Ending::Time, _) => "T".to_owned(),
            (ending, _) if ending.is_forfeit() => "F".to_owned(),
            (_, score) => score.map_or(String::new(), |score| score.abs().to_string()),
        };
        format!("{:.1}+{how}", winners[0])
    }
}
