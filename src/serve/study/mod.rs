//! Positions to study. The page holds the game tree, and sends the way to a position with each
//! request. A position has its `search`, its `regions` and its `life`; a record has its
//! `reviews`; and the `library` keeps the trees.

mod library;
mod life;
mod regions;
mod reviews;
mod search;

pub use library::Library;
pub use regions::thermograph;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Problem;
use crate::board::{Colour, Point, Points, Size};
use crate::draw::game::{self, Marks};
use crate::endgame::Hints;
use crate::engine::catalogue::Variant;
use crate::engine::record::documents;
use crate::engine::record::position::{self, Loaded};
use crate::game::Game;
use crate::go::Go;
use crate::go::variants::coupon::Coupon;
use crate::review::Reviewer;
use crate::sgf;
use crate::text::excerpt;

const REPORT_EVERY: Duration = Duration::from_millis(400);
const MOST_STEPS: usize = 2000;
const MOST_REGIONS: usize = 32;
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
    /// A stone of the group whose life is in question.
    pub group: Option<String>,
    /// The title of a report.
    pub name: Option<String>,
}

/// What the user knows better than the analysis, as vertices.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Corrections {
    within: Vec<String>,
    alive: Vec<String>,
    dead: Vec<String>,
    /// Each is one region, whatever the analysis would make of those points.
    regions: Vec<Vec<String>>,
}

fn vertex(name: &str, size: Size) -> Result<Point, Problem> {
    let point = name.parse().ok().filter(|&point| size.contains(point));
    point.ok_or_else(|| Problem::bad(format!("{:?} is not a point of the board", excerpt(name))))
}

pub fn names(points: Points) -> Vec<String> {
    points.iter().map(|point| point.to_string()).collect()
}

pub fn points(names: &[String], size: Size) -> Result<Points, Problem> {
    names.iter().map(|name| vertex(name, size)).collect()
}

impl Corrections {
    pub fn hints(&self, size: Size) -> Result<Hints, Problem> {
        let (alive, dead) = (points(&self.alive, size)?, points(&self.dead, size)?);
        Ok(Hints { within: points(&self.within, size)?, alive, dead })
    }

    fn regions(&self, size: Size) -> Result<Vec<Points>, Problem> {
        if self.regions.len() > MOST_REGIONS {
            return Err(Problem::bad(format!("at most {MOST_REGIONS} regions may be drawn")));
        }
        self.regions.iter().filter(|it| !it.is_empty()).map(|it| points(it, size)).collect()
    }
}

/// A file in any format and encoding as plainly written SGF, with its first game alone.
pub fn read(bytes: &[u8]) -> Result<Value, Problem> {
    let query = Query { record: documents::first_text(bytes)?, ..Query::default() };
    let mut loaded = query.load(None)?;
    // A game of xiangqi cannot be studied, but can be played on.
    let game = loaded.record.variant.entry.name;
    if game != "xiangqi" {
        loaded.as_coupon_go().map_err(Problem::bad)?;
    }
    let tree = if loaded.is_diagram() {
        // A diagram is counted by territory, as in the books.
        loaded.record.variant.options.set("rules", "japanese")?;
        loaded.record.to_sgf()?
    } else {
        sgf::first_game(&query.record)?
    };
    Ok(
        json!({"game": game, "record": tree.to_string(), "within": names(loaded.marked), "notes": loaded.notes}),
    )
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
            "chains": go.position().chains().map(|chain| names(chain.1)).collect::<Vec<_>>(),
            "size": [go.size().width(), go.size().height()],
            "komi": view.komi,
            "details": view.details,
        }))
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
            let go: &mut Go = (game as &mut dyn Game).part_mut().expect("it is built on Go");
            go.set_up(position, mover);
        }
        _ => _ = game.attempt(mover.into(), game.parse_action(step)?)?,
    }
    Ok(())
}

fn last_move(game: &Coupon) -> Points {
    game.go().moves().last().and_then(|last| last.point).into_iter().collect()
}
