//! How a table's game ends: by resigning, or by a count that the people agree on.

use super::Problem;
use super::table::{Phase, Table};
use crate::board::{Point, Points};
use crate::engine::record::{self, Event, result_text};
use crate::game::{Refusal, Seat, Standing};

impl Table {
    pub fn dead(&self) -> Points {
        let names = self.facts.dead.iter().flatten();
        names.filter_map(|name| name.parse::<Point>().ok()).collect::<Points>()
            & record::stones(self.game(), None).occupied()
    }

    pub fn mark_dead(&mut self, dead: Points) {
        self.facts.dead = Some(dead.iter().map(|point| point.to_string()).collect());
        self.facts.accepted.clear();
    }

    pub fn standing(&self) -> Standing {
        let Some(loser) = self.facts.resigned.map(Seat) else {
            let counted = || self.game().standing_without(self.dead());
            return self.verdict().map_or_else(counted, |verdict| Standing::by_score(verdict.0));
        };
        let side = self.game().partners(loser);
        Standing {
            score: 0.0,
            winners: self.seats().filter(|&seat| !side.contains(seat)).collect(),
        }
    }

    /// The record as SGF, unless it would tell `seat` too much.
    pub fn record_for(&self, seat: Option<Seat>) -> Result<String, Problem> {
        if seat.is_some_and(|seat| self.is_veiled(seat)) {
            return Err(Problem::refused("the record shows everything, so it waits for the end"));
        }
        let mut record = self.engine.record().clone();
        let how = match self.facts.resigned.map(Seat) {
            Some(seat) if self.is_late(seat) => "T",
            Some(_) => "R",
            None => "",
        };
        let result = result_text(self.game(), self.standing()) + how;
        record.result = (self.phase() == Phase::Over).then_some(result);
        if let [black, white] = self.facts.levels[..] {
            for (name, level) in [("PB", black), ("PW", white)] {
                level.inspect(|level| record.info.set(name, format!("Yose, level {level}")));
            }
        }
        Ok(record.to_sgf()?.to_string())
    }

    /// A side resigns once all its people have. Where resigning is a move, it is that move.
    pub fn resign(&mut self, seat: Seat) -> Result<(), Problem> {
        if let Ok(action) = self.game().parse_action("resign") {
            self.check_due(seat)?;
            return self.attempt(seat, action);
        }
        if self.phase() == Phase::Over {
            return Err(Problem::refused(Refusal::Over));
        }
        if !self.facts.resigning.contains(&seat.0) {
            self.facts.resigning.push(seat.0);
        }
        let consents = |own: Seat| !self.is_person(own) || self.facts.resigning.contains(&own.0);
        if self.game().partners(seat).iter().all(consents) {
            self.facts.resigned = Some(seat.0);
            self.interrupt();
        }
        Ok(())
    }

    fn check_counting(&self) -> Result<(), Problem> {
        let is_counting = self.phase() == Phase::Count && self.facts.dead.is_some();
        is_counting.then_some(()).ok_or(Problem::refused("the game is not being counted"))
    }

    /// Marks the chain on a point as dead, or as alive again.
    pub fn toggle_dead(&mut self, point: Point) -> Result<(), Problem> {
        self.check_counting()?;
        let (board, dead) = (record::stones(self.game(), None), self.dead());
        if !board.occupied().contains(point) {
            return Err(Problem::refused(format!("there is no stone on {point}")));
        }
        let chain = board.chain(point);
        self.mark_dead(if dead.contains(point) { dead - chain } else { dead | chain });
        Ok(())
    }

    pub fn accept(&mut self, seat: Seat) -> Result<(), Problem> {
        self.check_counting()?;
        if !self.facts.accepted.contains(&seat.0) {
            self.facts.accepted.push(seat.0);
        }
        Ok(())
    }

    /// Settles a dispute by playing on, with `seat` to move if the game can give it the turn.
    pub fn resume(&mut self, seat: Seat) -> Result<(), Problem> {
        self.check_counting()?;
        if self.game().duplicate().give_turn(seat) {
            self.engine.push(Event::Turn(seat))?;
            self.interrupt();
        } else if !self.take_back(1) {
            return Err(Problem::refused("this game cannot be reopened"));
        }
        Ok(())
    }
}
