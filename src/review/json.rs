//! A review as JSON, as `docs/review.md` describes it.

use super::{MistakeKind, Review, ReviewedMove, action_name};
use crate::board::Colour;
use crate::endgame::Certainty;
use serde_json::{Value as Json, json};

impl Review {
    /// The version of the JSON.
    pub const FORMAT: u32 = 1;

    pub fn json(&self) -> Json {
        let totals = |colour| {
            let totals = self.totals(colour);
            json!({
                "moves": totals.moves,
                "lost": points(totals.lost),
                "lost_in_endgame": points(totals.lost_in_endgame),
                "mistakes": totals.mistakes,
            })
        };
        json!({
            "version": Self::FORMAT,
            "certainty": Certainty::Estimated.name(),
            "net": self.net,
            "playouts": self.playouts,
            "length": self.length,
            "from": self.numbers.start,
            "to": self.numbers.end - 1,
            "endgame_from": self.endgame().first().map(|first| first.number),
            "totals": {"B": totals(Colour::Black), "W": totals(Colour::White)},
            "moves": self.moves.iter().map(ReviewedMove::json).collect::<Vec<_>>(),
            "endgame_mistakes": self.lessons.iter().map(|lesson| lesson.json()).collect::<Vec<_>>(),
        })
    }
}

impl ReviewedMove {
    pub fn json(&self) -> Json {
        let line: Vec<String> = self.better.iter().copied().map(action_name).collect();
        json!({
            "number": self.number,
            "colour": self.colour.letter(),
            "played": action_name(self.played),
            "temperature": points(self.temperature),
            "cost_of_passing": points(self.cost_of_passing),
            "top_coupon": self.top_coupon.map(points),
            "score_before": points(self.score_before.0),
            "score": points(self.score.0),
            "lost": points(self.lost),
            "lost_range": self.lost_range.map(points),
            "is_mistake": self.is_mistake(),
            "kind": self.kind.map(MistakeKind::name),
            "better": line.first(),
            "better_line": line,
        })
    }
}

/// To hundredths, and never -0.
fn points(value: f32) -> f64 {
    (f64::from(value) * 100.0).round() / 100.0 + 0.0
}
