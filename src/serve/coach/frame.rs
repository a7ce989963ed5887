//! How the positions of one practice game are valued. The way is chosen at its start and then kept,
//! so that the values of any two can be compared.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Outlook;
use super::tsumego::Tsumego;
use crate::board::{Colour, Point, Points, Position};
use crate::endgame::{Analysis, Certainty, Hints};
use crate::game::Game;
use crate::go::variants::coupon::Coupon;
use crate::go::{Go, Scoring};
use crate::review::{ENDGAME_DECIDED, Judge, Stage};
use crate::serve::Problem;
use crate::serve::searches::Permit;
use crate::serve::study::{names, points};

/// The most time for the analysis of one position.
const TIME: Duration = Duration::from_secs(5);
/// The most positions that are spent on proving a region between fixed walls.
const WALLED_POSITIONS: usize = 30_000;
const SEARCH_DOUBT: f64 = 1.5;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Frame {
    /// A whole game, by the searches of a review.
    Search,
    /// By the analysis of each position.
    Regions,
    /// A problem in one part of a board, by the analysis of that part.
    Walls(Walls),
    /// By the fate of one group.
    Life(Tsumego),
}

/// Play counts `within` these points. The rest stays as on the `board`, from which the `dead` stones
/// are taken, and is worth the `rest`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Walls {
    board: String,
    within: Vec<String>,
    dead: Vec<String>,
    rest: f64,
}

/// What valuing a position needs.
pub struct Valuer<'a, 'b> {
    pub permit: &'a mut Permit<'b>,
    pub judge: Judge,
    pub hints: Hints,
    pub stop: &'a Arc<AtomicBool>,
}

/// The game by its own rules.
pub fn plain(game: &Coupon) -> Box<dyn Game> {
    game.as_go().map_or_else(|| Box::new(game.clone()) as Box<dyn Game>, |go| Box::new(go))
}

/// If a ko has just been taken in `go`: `board` as it was before that, and the point that took it.
pub fn before_ko(go: &Go, board: &Position) -> Option<(Position, Point)> {
    let (taken, taker, mut board) = (go.ko()?, go.moves().last()?.point?, *board);
    board.put(taken, Some(go.to_move()));
    board.put(taker, None);
    Some((board, taker))
}

impl Valuer<'_, '_> {
    pub fn analyse(&mut self, game: &Coupon) -> Result<Analysis, Problem> {
        let budget = self.permit.searches.budget(TIME, self.stop);
        self.permit.analyse(game, &self.hints, &budget)
    }

    /// The frame for a problem that starts with `game`.
    pub fn frame(&mut self, game: &Coupon) -> Result<Frame, Problem> {
        let analysis = self.analyse(game)?;
        if !analysis.is_surveyed {
            return Ok(Frame::Regions);
        }
        let is_local = analysis.is_confined || analysis.is_sparse && !analysis.entries.is_empty();
        if !is_local {
            return Ok(Frame::Search);
        }
        let within = analysis.entries.iter().fold(Points::EMPTY, |all, it| all | it.region.points);
        let board = game.go().position().without(analysis.dead - within).to_string();
        let mut walls =
            Walls { board, within: names(within), dead: names(analysis.dead), rest: 0.0 };
        let Some(local) = self.between(&walls, game)? else { return Ok(Frame::Regions) };
        walls.rest = Outlook::of(analysis).map_or(0.0, |whole| (whole.lead - local.lead).round());
        Ok(Frame::Walls(walls))
    }

    pub fn outlook(&mut self, frame: &Frame, game: &Coupon) -> Result<Outlook, Problem> {
        let outlook = match frame {
            Frame::Search => Some(self.search(game)),
            Frame::Regions => Outlook::of(self.analyse(game)?),
            Frame::Life(problem) => Some(problem.outlook(game.go())?),
            Frame::Walls(walls) => self.between(walls, game)?,
        };
        outlook.ok_or(Problem::refused("this position is too hard to judge in the time"))
    }

    fn search(&self, game: &Coupon) -> Outlook {
        let (look, mover) = (self.judge.look(&*plain(game), Stage::LONGEST), game.go().to_move());
        let is_exact = look.playouts.is_none();
        Outlook {
            lead: look.score.0.into(),
            doubt: if is_exact { 0.0 } else { SEARCH_DOUBT * f64::from(self.judge.error()) },
            // The player's solver may rest on its model of ko.
            certainty: if is_exact { Certainty::Assumed } else { Certainty::Estimated },
            is_over: false,
            is_endgame: look.decided >= ENDGAME_DECIDED,
            line: [mover, !mover].into_iter().cycle().zip(look.line).collect(),
            dead: None,
            fate: None,
            analysis: None,
        }
    }

    fn between(&mut self, walls: &Walls, game: &Coupon) -> Result<Option<Outlook>, Problem> {
        let (real, board) = (game.go().position(), walls.board.parse::<Position>()?);
        let within = points(&walls.within, board.size())?;
        let mut position = closed(&board, within);
        let hints = Hints { within, alive: position.occupied(), dead: Points::EMPTY };
        let is_by_territory = game.as_go().is_none_or(|go| go.rules.scoring == Scoring::Territory);
        let mut rest = walls.rest;
        for colour in Colour::BOTH {
            position.fill(real.stones(colour) & within, Some(colour));
            // A stone in either side's territory costs a point: its own, or as a prisoner.
            let strays = real.stones(colour) & territory(&board, within);
            let cost = if is_by_territory {
                (strays - points(&walls.dead, board.size())?).len()
            } else {
                0
            };
            rest -= f64::from(colour.sign()) * cost as f64;
        }
        let mut game = game.clone();
        let go: &mut Go = (&mut game as &mut dyn Game).part_mut().expect("it is built on Go");
        let (mover, ko) = (go.to_move(), before_ko(go, &position));
        go.set_up(position, mover);
        // Taking the ko again brings back its ban, and a prisoner that is already counted.
        if let Some((board, taker)) = ko.filter(|ko| within.contains(ko.1)) {
            go.set_up(board, !mover);
            go.play(!mover, Some(taker))?;
            rest += if is_by_territory { f64::from(mover.sign()) } else { 0.0 };
        }
        let mut budget = self.permit.searches.budget(TIME, self.stop);
        budget.position_limit = WALLED_POSITIONS;
        let outlook = Outlook::of(self.permit.analyse(&game, &hints, &budget)?);
        Ok(outlook.map(|it| {
            let certainty = it.certainty.max(Certainty::Assumed);
            Outlook { lead: it.lead + rest, certainty, ..it }
        }))
    }
}

/// The empty points outside `within` that only one colour borders.
fn territory(board: &Position, within: Points) -> Points {
    let is_owned = |area: &Points| {
        let meets = |colour| area.neighbours().meets(board.stones(colour) - within);
        meets(Colour::Black) != meets(Colour::White)
    };
    (board.empty() - within).components().filter(is_owned).fold(Points::EMPTY, |all, it| all | it)
}

/// The board with nothing `within`, and each other point given to the nearest stones, but for two
/// eyes wherever there is room. However a position is analysed, nothing out there can then change.
fn closed(board: &Position, within: Points) -> Position {
    let (mut closed, all) = (*board, board.size().all());
    closed.fill(within, None);
    for colour in Colour::BOTH.into_iter().cycle().take(2 * all.len()) {
        closed.fill(closed.stones(colour).neighbours() & (closed.empty() - within), Some(colour));
    }
    for (_, chain) in closed.chains() {
        for _ in 0..2 {
            let is_inside = |at: &Point| {
                (Points::single(*at).dilate_square() & all).is_within(chain & closed.occupied())
            };
            let eye = (chain & board.empty()).iter().find(is_inside);
            closed.fill(eye.into_iter().collect(), None);
        }
    }
    closed
}
