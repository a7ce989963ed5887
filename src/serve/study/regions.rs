//! The endgame values of a position under study.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::{Query, REPORT_EVERY, last_move};
use crate::board::Points;
use crate::draw::board::tint;
use crate::draw::{endgame, regions};
use crate::endgame::{Analysis, Budget, Hints, ValuedRegion};
use crate::go::variants::coupon::Coupon;
use crate::review::{ENDGAME_DECIDED, Stage};
use crate::serve::Problem;
use crate::serve::http::Emit;
use crate::serve::searches::{Permit, Searches};

/// A first look, and if that did not finish a long one.
const LOOKS: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(20)];

impl Query {
    /// Streams the work done so far, and an analysis after each look.
    pub fn analyse(
        &self,
        searches: &Searches,
        stop: &Arc<AtomicBool>,
        emit: Emit,
    ) -> Result<(), Problem> {
        let game = self.sound_game()?;
        let size = game.go().size();
        let (hints, drawn) = (self.marks.hints(size)?, self.marks.regions(size)?);
        let (mut permit, start, mut earlier) = (searches.admit(None, stop)?, Instant::now(), 0);
        for time in LOOKS {
            let budget = searches.budget(time, stop);
            let (done, waiting) = mpsc::channel::<()>();
            let analysis = std::thread::scope(|scope| {
                let budget = &budget;
                scope.spawn(move || {
                    while waiting.recv_timeout(REPORT_EVERY) == Err(mpsc::RecvTimeoutError::Timeout)
                    {
                        let (positions, seconds) =
                            (earlier + budget.positions(), start.elapsed().as_secs());
                        emit(json!({"progress": {"positions": positions, "seconds": seconds}}));
                    }
                });
                let _done = done;
                with_regions(&mut permit, &game, &hints, &drawn, budget)
            })?;
            earlier += budget.positions();
            let mut json = describe(&analysis, !drawn.is_empty());
            let glance = || permit.judge(size, stop).look(&game, Stage::GLANCE);
            let is_whole = analysis.is_surveyed && !analysis.is_confined;
            json["is_early"] = (is_whole && glance().decided < ENDGAME_DECIDED).into();
            emit(json!({"analysis": json}));
            if budget.time_left() > time / 4 || stop.load(Relaxed) {
                break;
            }
        }
        Ok(())
    }
}

/// An analysis in which each region that the user has `drawn` replaces those that it overlaps.
fn with_regions(
    permit: &mut Permit,
    game: &Coupon,
    hints: &Hints,
    drawn: &[Points],
    budget: &Budget,
) -> Result<Analysis, Problem> {
    let mut entries = Vec::new();
    for &within in drawn {
        let share = budget.time_left() / (drawn.len() as u32 + 1);
        let budget = permit.searches.budget(share, &budget.stop);
        entries.extend(permit.analyse(game, &Hints { within, ..*hints }, &budget)?.entries);
    }
    let mut analysis = permit.analyse(game, hints, budget)?;
    if !drawn.is_empty() {
        let is_kept =
            |entry: &ValuedRegion| !drawn.iter().any(|own| own.meets(entry.region.points));
        entries.extend(analysis.entries.drain(..).filter(is_kept));
        analysis.take_entries(entries);
    }
    Ok(analysis)
}

pub fn thermograph(entry: &ValuedRegion) -> Option<String> {
    endgame::thermograph(entry.value.as_ref().ok()?, "")
}

/// The JSON of `yose endgame`, and its pictures.
fn describe(analysis: &Analysis, is_redrawn: bool) -> Value {
    let mut json = analysis.json();
    json["svg"] = regions::board(analysis, last_move(&analysis.game)).svg("").into();
    let valued = analysis.entries.iter().enumerate().filter(|(_, entry)| entry.value.is_ok());
    for (region, (index, entry)) in json["regions"].as_array_mut().into_iter().flatten().zip(valued)
    {
        region["tint"] = tint(index).into();
        region["svg"] = thermograph(entry).into();
    }
    // The figures of the whole board rest on the regions that were replaced.
    if is_redrawn {
        (json["count"], json["forecast"]) = (Value::Null, Value::Null);
        json["play"] = json!({"value": null, "best": [], "certainty": null});
    }
    json
}
