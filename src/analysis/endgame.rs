//! Yose's own fields: endgame values beside a search's figures.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde_json::Value;

use super::fields::{Fault, Fields};
use crate::endgame::Hints;
use crate::engine::Engine;

/// The fields of the hints, in the order of their [names](Hints::NAMES).
const HINTS: [&str; 3] = ["endgameRegion", "endgameAlive", "endgameDead"];

/// What a query with `includeEndgame` asks for.
pub struct Request {
    /// Vertices and rectangles, by hint.
    hints: Vec<Vec<String>>,
    time: Duration,
}

impl Request {
    pub fn parse(fields: Fields) -> Result<Option<Self>, Fault> {
        if fields.optional("includeEndgame")? != Some(true) {
            return Ok(None);
        }
        let field = "endgameTime";
        let seconds: f64 = fields.optional(field)?.unwrap_or(1.0);
        if !(0.01..=3600.0).contains(&seconds) {
            return Err(Fault { field, text: "expected seconds, from 0.01 to 3600".into() });
        }
        let hints = HINTS.map(|field| fields.optional(field).map(Option::unwrap_or_default));
        let hints = hints.into_iter().collect::<Result<_, _>>()?;
        Ok(Some(Self { hints, time: Duration::from_secs_f64(seconds) }))
    }

    /// Adds the values of the engine's position to its reply.
    pub fn answer(
        &self,
        engine: &mut Engine,
        stop: Arc<AtomicBool>,
        reply: &mut Value,
    ) -> Result<(), String> {
        let (game, mut hints) = (engine.variant().as_coupon_go(engine.game())?, Hints::default());
        for ((name, field), list) in Hints::NAMES.into_iter().zip(HINTS).zip(&self.hints) {
            if !list.is_empty() {
                let added = hints.add(name, &list.join(","), game.go().position());
                added.map_err(|cause| format!("{field}: {cause}"))?;
            }
        }
        let analysis = engine.endgame(&hints, Some(self.time), stop)?;
        reply["endgame"] = analysis.json();
        reply["rootInfo"]["endgameTemperature"] =
            analysis.temperature().map(|heat| heat.to_f64()).into();
        reply["rootInfo"]["ambientTemperature"] = analysis.ambient.into();
        for info in reply["moveInfos"].as_array_mut().into_iter().flatten() {
            let point = info["move"].as_str().and_then(|name| name.parse().ok());
            if let Some(entry) = point.and_then(|point| analysis.entry_at(point))
                && let Ok(value) = &entry.value
            {
                info["regionLetter"] = entry.letter.clone().into();
                info["miaiValue"] = value.thermograph.temperature().to_f64().into();
            }
        }
        Ok(())
    }
}
