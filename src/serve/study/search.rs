//! The best moves of a position under study, as a search finds them.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde_json::{Value, json};

use super::{Query, REPORT_EVERY};
use crate::eval::go::decided;
use crate::game::Game;
use crate::go::variants::coupon::Coupon;
use crate::review::{ENDGAME_DECIDED, Judge};
use crate::search::{Allowance, Candidate, Limits, NetOptions, Report};
use crate::serve::Problem;
use crate::serve::http::Emit;
use crate::serve::searches::Searches;

const LONGEST: Duration = Duration::from_secs(15);
/// How far the search spreads beyond its favourite, as KataGo's does for analysis.
const SPREAD: f32 = 0.04;
const MOST_MOVES: usize = 8;
const LONGEST_LINE: usize = 12;
/// A move is shown if it has this share of the best one's visits. The figures of the rest are mere
/// first impressions.
const LEAST_SHARE: u64 = 50;

impl Query {
    pub fn search(
        &self,
        searches: &Searches,
        stop: &Arc<AtomicBool>,
        emit: Emit,
    ) -> Result<(), Problem> {
        let mut game = self.sound_game()?;
        // A game that passes have ended can be played on from here.
        game.give_turn(game.go().to_move().into());
        let (settings, _permit) = (searches.settings(), searches.admit(None, stop)?);
        let limits = Limits {
            playouts: settings.playouts,
            time: Some(Allowance::fixed(LONGEST)),
            stop: Arc::clone(stop),
            report_every: Some(REPORT_EVERY),
            net: NetOptions { wide_root_noise: SPREAD, ..NetOptions::default() },
            ..Limits::default()
        };
        let (judge, plain) = (Judge::new(settings, game.go().size(), stop), game.as_go());
        let played = plain.as_ref().map_or(&game as &dyn Game, |go| go);
        let mut tell = |report: &Report| emit(json!({"search": describe(&game, report)}));
        let report = judge.analyse(played, &limits, &mut tell);
        tell(&report);
        Ok(())
    }
}

fn describe(game: &Coupon, report: &Report) -> Value {
    let (mover, size) = (game.go().to_move(), game.go().size());
    let hundredths = |value: f32| (f64::from(value) * 100.0).round() / 100.0 + 0.0;
    let for_black = |value: f32| hundredths(value * mover.sign() as f32);
    let best = report.candidates.first();
    let (score, visits) = best.map_or((report.score, 0), |best| (best.score, best.visits));
    let choice = |it: &Candidate| {
        let colours = [mover, !mover].into_iter().cycle();
        let line = it.line.iter().zip(colours).take(LONGEST_LINE).map(
            |(step, colour)| json!({"colour": colour.letter(), "action": game.action_name(step.0)}),
        );
        json!({
            "action": game.action_name(it.action),
            "lead": for_black(it.score),
            "loss": hundredths((score - it.score).max(0.0)),
            "visits": it.visits,
            "line": line.collect::<Value>(),
        })
    };
    let is_shown = |&(place, it): &(usize, &Candidate)| {
        place == 0 || it.visits >= (visits / LEAST_SHARE).max(2)
    };
    let shown = report.candidates.iter().enumerate().filter(is_shown).take(MOST_MOVES);
    let owners = size.points().zip(&report.ownership);
    let owners = owners.map(|(point, &owner)| (point.to_string(), for_black(owner).into()));
    json!({
        "visits": report.visits,
        "lead": for_black(score),
        "is_endgame": decided(&report.ownership) >= ENDGAME_DECIDED,
        "moves": shown.map(|it| choice(it.1)).collect::<Value>(),
        "ownership": owners.collect::<serde_json::Map<_, _>>(),
    })
}
