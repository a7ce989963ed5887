//! Positions to study. The page holds the record and what has been tried on it, and sends both with
//! each request, so the server keeps nothing but what its analysts have learnt.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Problem;
use super::http::Emit;
use super::searches::Searches;
use crate::board::{Colour, Point, Points, Size};
use crate::draw::board::tint;
use crate::draw::game::{self, Marks};
use crate::draw::{curves, endgame, regions};
use crate::endgame::{Analysis, Entry, Hints};
use crate::engine::catalogue::Variant;
use crate::engine::record::documents;
use crate::engine::record::position::{self, Loaded};
use crate::game::Game;
use crate::go::variants::coupon::Coupon;
use crate::review::{Review, Reviewer};
use crate::sgf;
use crate::text::excerpt;

/// A first look, and if that did not finish a long one.
const LOOKS: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(20)];
const REPORT_EVERY: Duration = Duration::from_millis(400);
const MOST_STEPS: usize = 2000;
const INFO: [&str; 8] = ["GN", "PB", "BR", "PW", "WR", "RE", "EV", "DT"];

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default)]
pub struct Query {
    /// SGF or a diagram.
    pub record: String,
    /// How many of its moves are played; by default all.
    pub at: Option<usize>,
    /// A stack in place of the record's.
    pub coupons: Option<String>,
    /// What follows: actions, and `black D4`, `white D4`, `empty D4` or `turn W`.
    pub line: Vec<String>,
    pub marks: Corrections,
}

/// What the user knows better than the analysis, as vertices.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Corrections {
    within: Vec<String>,
    alive: Vec<String>,
    dead: Vec<String>,
}

fn vertex(name: &str, size: Size) -> Result<Point, Problem> {
    let point = name.parse().ok().filter(|&point| size.contains(point));
    point.ok_or_else(|| Problem::bad(format!("{:?} is not a point of the board", excerpt(name))))
}

fn names(points: Points) -> Value {
    points.iter().map(|point| point.to_string()).collect()
}

impl Corrections {
    pub fn hints(&self, size: Size) -> Result<Hints, Problem> {
        let points = |names: &[String]| -> Result<Points, Problem> {
            names.iter().map(|name| vertex(name, size)).collect()
        };
        let (alive, dead) = (points(&self.alive)?, points(&self.dead)?);
        Ok(Hints { within: points(&self.within)?, alive, dead })
    }
}

/// A file in any format and encoding as text that [`Query::record`] takes, with its first game alone.
pub fn read(bytes: &[u8]) -> Result<Value, Problem> {
    let text = documents::first_text(bytes)?;
    let record = match sgf::first_game(&text) {
        Ok(tree) => tree.to_string(),
        Err(sgf::Error::NoGame) => text,
        Err(error) => return Err(error.into()),
    };
    let query = Query { record, ..Query::default() };
    let Loaded { marked, notes, .. } = query.load(None)?;
    query.game()?;
    Ok(json!({"record": query.record, "within": names(marked), "notes": notes}))
}

impl Query {
    fn load(&self, at: Option<usize>) -> Result<Loaded, Problem> {
        let before = at.unwrap_or(usize::MAX).min(Reviewer::MOST_MOVES + 1) + 1;
        let loaded = position::parse_text(&self.record, &Variant::default(), Some(before))?;
        if loaded.record.tries().count() > Reviewer::MOST_MOVES {
            return Err(Problem::bad(format!(
                "a record may have at most {} moves",
                Reviewer::MOST_MOVES
            )));
        }
        Ok(loaded)
    }

    /// The position, as a game of Coupon Go.
    pub fn game(&self) -> Result<Coupon, Problem> {
        let loaded = self.load(self.at)?;
        let mut game = loaded.as_coupon_go().map_err(Problem::bad)?;
        if let Some(stack) = &self.coupons {
            game.restack(stack.parse()?);
        }
        if self.line.len() > MOST_STEPS {
            return Err(Problem::bad(format!("a line may have at most {MOST_STEPS} steps")));
        }
        self.line.iter().try_for_each(|step| take(&mut game, step))?;
        Ok(game)
    }

    /// The same, if it could arise in play.
    pub fn sound_game(&self) -> Result<Coupon, Problem> {
        let game = self.game()?;
        match game.go().position().breathless().first() {
            Some(stone) => Err(Problem::bad(format!("the chain at {stone} has no liberty"))),
            None => Ok(game),
        }
    }

    pub fn position(&self) -> Result<Value, Problem> {
        let (record, game) = (self.load(None)?.record, self.game()?);
        let moves = record.tries().count();
        let at = self.at.unwrap_or(moves).min(moves);
        let comment = match at.checked_sub(1) {
            Some(index) => record.tries().nth(index).and_then(|tried| tried.comment.clone()),
            None => record.info.get("C"),
        };
        let info =
            INFO.iter().filter_map(|&name| Some((name.into(), record.info.get(name)?.into())));
        let mut info: serde_json::Map<_, _> = info.collect();
        info.extend(record.result.map(|result| ("RE".into(), result.into())));
        let (go, view) = (game.go(), game.view(None));
        let marks = Marks { last: last_move(&game), ..Marks::default() };
        Ok(json!({
            "svg": game::board(&game, None, &marks).svg(""),
            "moves": moves,
            "at": at,
            "info": info,
            "comment": comment,
            "to_move": go.to_move().letter(),
            "legal": names(go.legal_points(go.to_move())),
            "chains": go.position().chains().map(|chain| names(chain.1)).collect::<Value>(),
            "komi": view.komi,
            "details": view.details,
        }))
    }

    /// Streams the work done so far, and an analysis after each look.
    pub fn analyse(
        &self,
        searches: &Searches,
        stop: &Arc<AtomicBool>,
        emit: Emit,
    ) -> Result<(), Problem> {
        let game = self.sound_game()?;
        let hints = self.marks.hints(game.go().size())?;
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
                permit.analyse(&game, &hints, budget)
            })?;
            earlier += budget.positions();
            emit(json!({"analysis": describe(&analysis)}));
            if budget.time_left() > time / 4 || stop.load(Relaxed) {
                break;
            }
        }
        Ok(())
    }

    /// Streams the curves of the record's game as they grow.
    pub fn review(
        &self,
        searches: &Searches,
        stop: &Arc<AtomicBool>,
        emit: Emit,
    ) -> Result<(), Problem> {
        let record = self.load(None)?.record;
        let report = |review: &Review| {
            let charts =
                [curves::temperature, curves::score, curves::losses].map(|draw| draw(review));
            emit(json!({"review": review.json(), "charts": charts}));
        };
        let mut reported: Option<Instant> = None;
        let review = searches.admit(None, stop)?.review(&record, stop, &mut |review| {
            if reported.is_none_or(|then| then.elapsed() > REPORT_EVERY) {
                report(review);
                reported = Some(Instant::now());
            }
        });
        review.map(|review| report(&review))
    }
}

fn take(game: &mut Coupon, step: &str) -> Result<(), Problem> {
    let (mover, mut position) = (game.go().to_move(), *game.go().position());
    match step.split_once(' ') {
        Some(("turn", colour)) => {
            game.give_turn(
                Colour::parse(colour).ok_or(Problem::bad("expected turn B or turn W"))?.into(),
            );
        }
        Some((stone @ ("black" | "white" | "empty"), point)) => {
            position.put(vertex(point, position.size())?, Colour::parse(stone));
            *game = Coupon::new(position, mover, game.stack().clone(), game.go().komi);
        }
        _ => _ = game.attempt(mover.into(), game.parse_action(step)?)?,
    }
    Ok(())
}

fn last_move(game: &Coupon) -> Points {
    game.go().moves().last().and_then(|last| last.point).into_iter().collect()
}

pub fn thermograph(entry: &Entry) -> Option<String> {
    endgame::thermograph(entry.value.as_ref().ok()?, "")
}

/// The JSON of `yose endgame`, and its pictures.
fn describe(analysis: &Analysis) -> Value {
    let mut json = analysis.json();
    json["svg"] = regions::board(analysis, last_move(&analysis.game)).svg("").into();
    let valued = analysis.entries.iter().enumerate().filter(|(_, entry)| entry.value.is_ok());
    for (region, (index, entry)) in json["regions"].as_array_mut().into_iter().flatten().zip(valued)
    {
        region["tint"] = tint(index).into();
        region["svg"] = thermograph(entry).into();
    }
    json
}
