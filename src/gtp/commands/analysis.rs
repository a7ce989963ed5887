//! Commands that show what the search thinks.

use std::sync::atomic::Ordering;
use std::time::Duration;

use super::moves::{self, Commitment};
use crate::game::Game;
use crate::gtp::info::{Dialect, Request};
use crate::gtp::{Reply, Session};
use crate::search::{Limits, NetOptions, Report};
use crate::wire::{Cut, Output};

/// How often analysis reports, if the client does not say.
const USUAL_INTERVAL: Duration = Duration::from_secs(1);

/// What streams each report, and stops the search when nobody is listening.
fn reporter<'a>(
    output: &'a mut Output,
    request: &'a Request,
    game: &'a dyn Game,
    limits: &Limits,
) -> impl FnMut(&Report) + use<'a> {
    let stop = limits.stop.clone();
    move |report| {
        if let Some(line) = request.line(game, report) {
            output.line(&line);
        }
        stop.fetch_or(!output.is_open(), Ordering::Relaxed);
    }
}

pub fn analyze(session: &mut Session, dialect: Dialect, words: &[&str]) -> Reply {
    let request = Request::parse(&session.engine, dialect, words)?;
    let known = session.engine.known(request.seat)?;
    session.engine.rest();
    session.begin_stream();
    if !session.output.is_open() || !session.input.is_idle() {
        return Ok(String::new());
    }
    let (interval, settings) =
        (request.interval.unwrap_or(USUAL_INTERVAL), &session.engine.settings);
    let limits = Limits {
        stop: session.input.watch(Cut::AnyInput),
        restrictions: request.restrictions.clone(),
        report_every: Some(interval),
        outlasts_proof: true,
        maps_moves: request.maps_moves(),
        net: NetOptions { wide_root_noise: settings.analysis_noise, ..settings.net_options },
        ..Limits::default()
    };
    let mut report = reporter(&mut session.output, &request, known.game(), &limits);
    let last = session.engine.player().analyse(&known, &limits, &mut report);
    // A solver ends by itself, but GUIs look at their clocks only when a report comes.
    while !limits.stop.load(Ordering::Relaxed) {
        report(&last);
        if !session.input.stays_idle_for(interval) {
            break;
        }
    }
    Ok(String::new())
}

pub fn genmove(
    session: &mut Session,
    dialect: Dialect,
    commitment: Commitment,
    words: &[&str],
) -> Reply {
    let request = Request::parse(&session.engine, dialect, words)?;
    if commitment == Commitment::Play {
        moves::reach_turn(&mut session.engine, request.seat)?;
    }
    let known = session.engine.known(request.seat)?;
    session.begin_stream();
    let limits = Limits {
        restrictions: request.restrictions.clone(),
        report_every: request.interval,
        maps_moves: request.maps_moves(),
        ..commitment.limits(session, request.seat)
    };
    let engine = &mut session.engine;
    let (game, end_policy) = (engine.game().duplicate(), engine.settings.end_policy);
    let mut report = reporter(&mut session.output, &request, &*game, &limits);
    if commitment != Commitment::Play {
        let (decision, said) = commitment.search(engine, &known, &limits, &mut report);
        report(&decision.report);
        return Ok(format!("play {said}"));
    }
    let decision = engine.genmove(request.seat, limits, end_policy, &mut report)?;
    session.lag_watch.moved(request.seat, engine.clock(request.seat));
    report(&decision.report);
    Ok(format!("play {}", moves::say(engine, decision.action)))
}

/// A search in one line, for people.
pub fn summary(game: &dyn Game, mover: &str, report: &Report) -> String {
    let line = report.candidates.first().map_or(&[][..], |best| &best.line);
    let line: Vec<_> = line.iter().take(10).map(|step| game.action_name(step.0)).collect();
    let proof = report
        .proven_win
        .map_or("", |wins| if wins { "; proved a win" } else { "; proved a loss" });
    format!(
        "estimate for {mover}: win rate {:.1}%, lead {:+.1}; {} visits in {:.2} s; line {}{proof}",
        100.0 * report.winrate,
        report.score,
        report.visits,
        report.elapsed.as_secs_f64(),
        line.join(" ")
    )
}

pub fn explain_last_move(session: &mut Session, _: &[&str]) -> Reply {
    let (game, last) = (session.engine.game(), session.engine.last_move());
    let explained = last.map(|(seat, choice)| summary(game, game.seat_name(*seat), &choice.report));
    Ok(explained.unwrap_or_default())
}

pub fn policy(session: &mut Session, _: &[&str]) -> Reply {
    let engine = &mut session.engine;
    let policy = match engine.game().odds() {
        _ if engine.game().turn().mover().is_none() => Vec::new(),
        odds if odds.is_empty() => engine.policy()?,
        odds => odds.into_iter().map(|(outcome, odds)| (outcome, odds as f32)).collect(),
    };
    let named =
        policy.into_iter().map(|(action, share)| (engine.game().action_name(action), share));
    Ok(serde_json::to_string(&named.collect::<std::collections::BTreeMap<_, _>>())?)
}
