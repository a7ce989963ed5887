//! A report as JSON, which `docs/life.md` describes.

use super::{Outcome, Reading, Report};
use crate::board::Point;
use serde_json::{Value, json};

impl Report {
    pub fn json(&self) -> Value {
        json!({
            "to_move": self.to_move.letter(),
            "best": names(self.best().iter().copied()),
            "groups": self.groups.iter().map(Reading::json).collect::<Value>(),
        })
    }
}

impl Reading {
    pub fn json(&self) -> Value {
        json!({
            "colour": self.group.colour.letter(),
            "stones": names(self.group.stones.iter()),
            "certainty": self.certainty.name(),
            "walls": names(self.walls.iter()),
            "attacker_first": self.attacker_first.json(),
            "defender_first": self.defender_first.json(),
        })
    }
}

impl Outcome {
    fn json(&self) -> Value {
        let refutations = self.refutations.iter().map(|wrong| {
            let (point, result) = (wrong.point.to_string(), wrong.status.name());
            json!({"move": point, "result": result, "line": line(&wrong.line)})
        });
        json!({
            "result": self.status.name(),
            "certainty": self.certainty.name(),
            "ko_favours": self.ko_favours.map(|colour| colour.letter()),
            "best": names(self.best.iter().copied()),
            "line": line(&self.line),
            "refutations": refutations.collect::<Value>(),
            "unread": names(self.unread.iter().copied()),
        })
    }
}

fn names(points: impl Iterator<Item = Point>) -> Value {
    points.map(|point| point.to_string()).collect()
}

fn line(moves: &[Option<Point>]) -> Value {
    moves.iter().map(|point| point.map_or("pass".into(), |point| point.to_string())).collect()
}
