//! How a table's game ends: by resigning, or by a count that the people agree on.

use super::Problem;
use super::table::{Phase, Table};
use crate::board::{Point, Points};
use crate::engine::Engine;
use crate::engine::record::{self, Event, result_text};
use crate::game::{EarlyEnd, Refusal, Seat, Seats, Standing};
use crate::go::variants::Capture;
use crate::go::variants::coupon::Coupon;
use crate::tabletop::Tabletop;

impl Table {
    fn stones_named(&self, names: &[String]) -> Points {
        names.iter().filter_map(|name| name.parse::<Point>().ok()).collect::<Points>()
            & record::stones(self.game(), None).occupied()
    }

    pub fn dead(&self) -> Points {
        self.facts.dead.as_ref().map_or(Points::EMPTY, |names| self.stones_named(names))
    }

    pub fn mark_dead(&mut self, dead: Points) {
        self.facts.dead = Some(dead.iter().map(|point| point.to_string()).collect());
        self.facts.accepted.clear();
        self.outdate(Seats::default());
    }

    /// The engine lets people correct its dead stones, unless that costs it the game.
    pub fn accepts(&self, seat: Seat) -> bool {
        if self.is_person(seat) {
            return self.facts.accepted.contains(&seat.0);
        }
        let game = self.game();
        let payoff = |dead| game.standing_without(dead).payoff(seat);
        let has_partner = game.partners(seat).iter().any(|own| self.is_person(own));
        let proposed = self.facts.proposed.as_ref().filter(|_| !has_partner);
        proposed.is_none_or(|names| payoff(self.dead()) >= payoff(self.stones_named(names)))
    }

    pub fn standing(&self) -> Standing {
        let Some(loser) = self.facts.resigned.map(Seat) else {
            let Some(result) = self.practice_result() else {
                return self.game().standing_without(self.dead());
            };
            // A problem of life and death has no margin.
            let score = if self.problem().is_some() { 0.0 } else { result.0 };
            return Standing { score, ..Standing::by_score(result.0) };
        };
        let side = self.game().partners(loser);
        Standing {
            score: 0.0,
            winners: self.seats().filter(|&seat| !side.contains(seat)).collect(),
        }
    }

    pub fn problem(&self) -> Option<&'static str> {
        self.facts.practice.as_ref()?.problem()
    }

    /// Why the game has the result that it has.
    pub fn reason(&self) -> &'static str {
        let game = self.game();
        match (self.facts.resigned.map(Seat), game.early_end()) {
            (Some(seat), _) if self.is_late(seat) => "time",
            (Some(_), _) | (_, Some(EarlyEnd::Resignation)) => "resignation",
            (_, Some(EarlyEnd::Time)) => "time",
            (_, Some(EarlyEnd::IllegalMoves)) => "illegal moves",
            (_, Some(EarlyEnd::Capture)) => "capture",
            (_, Some(EarlyEnd::NoMove)) => "no move",
            _ if self.facts.practice.as_ref().is_some_and(|it| it.is_broken_off) => "broken off",
            _ if self.problem().is_some() => "life and death",
            _ if self.practice_result().is_some() => "nothing left to gain",
            _ if game.part::<Capture>().is_some() => "captures",
            _ => game.part::<Tabletop>().and_then(Tabletop::reason).unwrap_or("count"),
        }
    }

    /// The result as SGF spells it.
    pub fn result_text(&self) -> String {
        let how = self.facts.resigned.map(|seat| if self.is_late(Seat(seat)) { "T" } else { "R" });
        result_text(self.game(), self.standing()) + how.unwrap_or_default()
    }

    /// Whether this is the first game of a match of Coupon Go, and has left that open.
    pub fn opens_match(&self) -> bool {
        self.is_in_match() && self.facts.first_game.is_none() && self.facts.resigned.is_none()
    }

    fn is_in_match(&self) -> bool {
        self.game().part::<Coupon>().is_some() && self.facts.practice.is_none()
    }

    /// The result of the match of Coupon Go that this game has ended. A game that is lost by
    /// resigning or on time has no margin, and loses the match.
    pub fn match_standing(&self) -> Option<Standing> {
        if !self.is_in_match() || self.phase() != Phase::Over || self.opens_match() {
            return None;
        }
        Some(match self.facts.first_game.filter(|_| self.facts.resigned.is_none()) {
            Some(first) => {
                Standing::by_score(((self.standing().score - first) * 1e6).round() / 1e6)
            }
            None => self.standing(),
        })
    }

    /// A side resigns once all its people have. Where resigning is a move, it is that move.
    /// Practice is only broken off, with the result that best play would give.
    pub fn resign(&mut self, seat: Seat) -> Result<(), Problem> {
        if let Ok(action) = self.game().parse_action("resign") {
            self.attempt(seat, action)?;
            self.interrupt();
            return Ok(());
        }
        if self.phase() == Phase::Over {
            return Err(Problem::refused(Refusal::Over));
        }
        let pupil = self.pupil();
        if let Some(practice) = &mut self.facts.practice
            && let Some(balance) = practice.balance(pupil)
        {
            (practice.result, practice.is_broken_off) = (Some(balance), true);
            practice.examined = Some(self.news.len());
            self.interrupt();
            return Ok(());
        }
        if !self.facts.resigning.contains(&seat.0) {
            self.facts.resigning.push(seat.0);
        }
        let consents = |own: Seat| !self.is_person(own) || self.facts.resigning.contains(&own.0);
        if self.game().partners(seat).iter().all(consents) {
            self.stop_clocks();
            self.facts.resigned = Some(seat.0);
            self.interrupt();
        }
        Ok(())
    }

    fn check_counting(&self) -> Result<(), Problem> {
        let is_counting = self.phase() == Phase::Count && self.facts.dead.is_some();
        is_counting.then_some(()).ok_or(Problem::refused("the game is not being counted"))
    }

    /// Marks the chain on a point as dead or alive, or if neither is said as what it was not.
    pub fn mark_chain(&mut self, point: Point, is_dead: Option<bool>) -> Result<(), Problem> {
        self.check_counting()?;
        let (board, dead) = (record::stones(self.game(), None), self.dead());
        if !board.occupied().contains(point) {
            return Err(Problem::refused(format!("there is no stone on {point}")));
        }
        let chain = board.chain(point);
        let marked =
            if is_dead.unwrap_or(!dead.contains(point)) { dead | chain } else { dead - chain };
        if marked != dead {
            self.mark_dead(marked);
        }
        Ok(())
    }

    pub fn accept(&mut self, seat: Seat) -> Result<(), Problem> {
        self.check_counting()?;
        if self.visitors[seat.index()].dead_sent.unwrap_or_default() != self.dead() {
            return Err(Problem::refused("the dead stones have changed; look again"));
        }
        if !self.facts.accepted.contains(&seat.0) {
            self.facts.accepted.push(seat.0);
        }
        Ok(())
    }

    /// Settles a dispute by playing on, with `seat` to move if the game can give it the turn.
    pub fn resume(&mut self, seat: Seat) -> Result<(), Problem> {
        self.check_counting()?;
        self.keep_shown();
        // A game whose rules must hear of the count has an action for this.
        if let Ok(action) = self.game().parse_action("resume") {
            self.tell(seat, action, Engine::play)?;
            self.interrupt();
        } else if self.game().duplicate().give_turn(seat) {
            self.engine.push(Event::Turn(seat))?;
            self.interrupt();
        } else if !self.take_back(1) {
            return Err(Problem::refused("this game cannot be reopened"));
        }
        Ok(())
    }
}
