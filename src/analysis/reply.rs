//! A search's report as the protocol's JSON.

use serde_json::{Value, json};

use super::queue::Job;
use crate::engine::record::spoken_name;
use crate::engine::settings::Viewpoint;
use crate::game::{Action, Known};
use crate::search::{Candidate, Report};

/// A figure without the false digits that widening it would show.
fn figure(value: f32) -> f64 {
    value.to_string().parse().unwrap_or_default()
}

pub fn position(
    job: &Job,
    known: &Known,
    report: &Report,
    policy: Option<&[(Action, f32)]>,
    is_during_search: bool,
) -> Value {
    let (query, game, mover) = (&job.query, known.game(), known.seat().colour());
    let is_turned = query.view == Viewpoint::Of(!mover);
    let share = |share: f32| figure(if is_turned { 1.0 - share } else { share });
    let lead = |lead: f32| figure(if is_turned { 0.0 - lead } else { lead });
    let values = |visits: u64, winrate: f32, score: f32| {
        json!({
            "visits": visits,
            "weight": visits,
            "winrate": share(winrate),
            "utility": lead(2.0 * winrate - 1.0),
            "scoreLead": lead(score),
            "scoreMean": lead(score),
            "scoreSelfplay": lead(score),
            "scoreStdev": figure(report.score_stdev),
        })
    };
    let move_info = |(order, candidate): (usize, &Candidate)| {
        let mut info = values(candidate.visits, candidate.winrate, candidate.score);
        let first = [(candidate.action, candidate.visits)];
        let line = if candidate.line.is_empty() { &first[..] } else { &candidate.line };
        let steps = line.iter().take(query.line_length);
        info["move"] = spoken_name(game, candidate.action).into();
        info["order"] = order.into();
        info["prior"] = figure(candidate.prior).into();
        info["lcb"] = share(candidate.lcb).into();
        info["utilityLcb"] = lead(2.0 * candidate.lcb - 1.0).into();
        info["edgeVisits"] = candidate.visits.into();
        info["edgeWeight"] = candidate.visits.into();
        info["pv"] = steps.clone().map(|step| spoken_name(game, step.0)).collect();
        if query.includes_line_visits {
            info["pvVisits"] = steps.map(|step| step.1).collect();
            info["pvEdgeVisits"] = info["pvVisits"].clone();
        }
        info
    };
    let ranked = report.candidates.iter().enumerate();
    let shown = ranked.filter(|(order, candidate)| *order == 0 || candidate.visits > 0);
    let mut reply = json!({
        "id": query.id,
        "turnNumber": job.turn,
        "isDuringSearch": is_during_search,
        "rootInfo": values(report.visits, report.winrate, report.score),
        "moveInfos": shown.map(move_info).collect::<Value>(),
    });
    reply["rootInfo"]["currentPlayer"] = mover.letter().into();
    if query.includes_ownership && !report.ownership.is_empty() {
        let rounded = |owner: &f32| lead((owner * 1e4).round() / 1e4);
        reply["ownership"] = report.ownership.iter().map(rounded).collect();
    }
    if let Some(policy) = policy {
        let size = game.view(Some(known.seat())).size;
        let mut shares = vec![-1.0; size.area() + 1];
        let legal = game.actions(known.seat()).into_iter().map(|action| (action, 0.0));
        for (action, share) in legal.chain(policy.iter().copied()) {
            shares[action.point().map_or(size.area(), |at| size.reading_order(at))] = figure(share);
        }
        reply["policy"] = shares.into();
    }
    reply
}
