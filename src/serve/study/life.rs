//! The life and death of one group of a position under study.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde_json::{Value, json};

use super::{Query, names, vertex};
use crate::board::Colour;
use crate::game::{Action, Game};
use crate::life::{Budget, Certainty, Outcome, Survey};
use crate::serve::Problem;
use crate::serve::http::Emit;
use crate::serve::searches::Searches;

/// A first look, and if that proved nothing a long one.
const LOOKS: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(10)];

impl Query {
    /// Streams a reading after each look.
    pub fn life(
        &self,
        searches: &Searches,
        stop: &Arc<AtomicBool>,
        emit: Emit,
    ) -> Result<(), Problem> {
        let game = self.sound_game()?;
        let (go, name) = (game.go(), self.group.as_ref().ok_or(Problem::bad("no group is named"))?);
        let (point, _permit) = (vertex(name, go.size())?, searches.admit(None, stop)?);
        let survey = Survey::of(go, searches.settings().net.as_ref());
        let group = survey.group_at(point);
        let group = group.ok_or_else(|| Problem::bad(format!("there is no stone on {point}")))?;
        let outcome = |outcome: &Outcome, first: Colour| {
            let step = |(&point, colour): (&Option<_>, Colour)| json!({"colour": colour.letter(), "action": game.action_name(Action::from(point))});
            let steps = outcome.line.iter().zip([first, !first].into_iter().cycle()).map(step);
            let best: Value = outcome.best.iter().map(|point| point.to_string()).collect();
            json!({"result": outcome.status.name(), "best": best, "steps": steps.collect::<Value>()})
        };
        for time in LOOKS {
            let mut budget = Budget { stop: Some(Arc::clone(stop)), ..Budget::time(time) };
            budget.memory_mb = budget.memory_mb.min(searches.settings().resources.memory_mb / 2);
            let reading = survey.read(&group, go.to_move(), &budget);
            emit(json!({"group": {
                "colour": group.colour.letter(),
                "stones": names(reading.group.stones),
                "certainty": reading.certainty.name(),
                "attacker_first": outcome(&reading.attacker_first, !group.colour),
                "defender_first": outcome(&reading.defender_first, group.colour),
            }}));
            if reading.certainty != Certainty::Estimated {
                break;
            }
        }
        Ok(())
    }
}
