//! The end of a game: dead stones, disputes over them, and adjudication.

use super::outcome::Ending;
use super::referee::{Halt, Referee};
use super::seats::{Contestant, Fault};
use crate::board::{Colour, Points};
use crate::engine::clock::TimeControl;
use crate::engine::record::{Event, is_go_like, stones};
use crate::game::{Action, Game, Seat, Standing, Turn};
use crate::go::variants::coupon::Coupon;
use crate::go::{Go, Scoring};

/// The engines are asked for their estimates once in this many moves.
const ADJUDICATION_STEP: u32 = 10;

/// Whether the game's count depends on an agreement about dead stones.
fn has_dead_stones(game: &dyn Game) -> bool {
    let changes_the_count =
        |colour| game.standing_without(stones(game, None).stones(colour)) != game.standing();
    game.part::<Go>().is_none_or(|go| go.rules.agreed_dead)
        && !game.has_secrets()
        && is_go_like(game)
        && Colour::BOTH.into_iter().any(changes_the_count)
}

impl Referee<'_, '_> {
    /// Decides a game that is over, or at the move limit.
    pub fn count(&mut self) -> Result<Halt, Halt> {
        let is_over = self.game.turn() == Turn::Over;
        let (standing, how) = match self.plan.sides.len() == 2 && has_dead_stones(&*self.game) {
            true => self.settle(is_over)?,
            false => (self.game.standing(), String::new()),
        };
        let last = self.sheet.record.tries().last().map(|tried| tried.action);
        let is_count = match is_go_like(&*self.game) {
            // In Cardie, to `stop` before placing a stone is a pass.
            true => {
                last.is_some_and(|last| {
                    last == Action::PASS || self.game.action_name(last) == "stop"
                }) || self.plan.sides.len() > 2
            }
            false => standing.score != 0.0,
        };
        let details = self.game.view(None).details;
        let rule = details.get("ending").and_then(|ending| ending.as_str());
        let (ending, reason) = match (is_over, is_count) {
            (false, _) => (Ending::MoveLimit, "judged as it stood at the move limit"),
            (true, true) => (Ending::Count, rule.unwrap_or("counted")),
            (true, false) => (Ending::Rules, rule.unwrap_or("ended by the rules")),
        };
        let parts = self.game.part::<Coupon>().map(|game| format!(": {}", game.score_in_parts()));
        Ok(Halt::Decided(ending, standing, format!("{reason}{how}{}", parts.unwrap_or_default())))
    }

    /// The count without the dead stones, and how they were found.
    fn settle(&mut self, may_play_on: bool) -> Result<(Standing, String), Halt> {
        let ended = self.game.clone();
        let counted = |game: &dyn Game, dead: Points, how: &str| {
            let list: String = dead.iter().map(|point| format!(" {point}")).collect();
            let list = if dead.is_empty() { String::new() } else { format!("; dead:{list}") };
            Ok((game.standing_without(dead), format!("{how}{list}")))
        };
        let claims = self.claims()?;
        let is_mute = claims.iter().all(Option::is_none);
        if let Some(dead) =
            self.agreement(&claims).filter(|_| !is_mute || self.plan.judge.is_none())
        {
            return counted(&*ended, dead, "");
        }
        if let Some(judge) = self.plan.judge {
            return counted(&*ended, self.ruling(judge)?, " by the judge");
        }
        let tries = self.sheet.record.events.len();
        if !may_play_on || !self.resume() {
            return counted(&*ended, Points::EMPTY, " with every stone alive");
        }
        let (before, mut captured) = (stones(&*ended, None).occupied(), Points::EMPTY);
        let limit = self.tries + self.plan.move_limit;
        while self.game.turn() != Turn::Over && self.tries < limit {
            self.step(true)?;
            captured |= before - stones(&*self.game, None).occupied();
        }
        let claims = self.claims()?;
        let dead = self.agreement(&claims).unwrap_or_default();
        let how = " after a dispute was played out";
        if ended.part::<Go>().is_some_and(|go| go.rules.scoring == Scoring::Territory) {
            // Here a stone in one's own area costs a point, so the play-out only shows what is dead.
            self.sheet.truncate(tries);
            return counted(&*ended, captured | dead & before, how);
        }
        counted(&*self.game, dead, how)
    }

    /// Reopens the game for the seat after the one that passed last.
    fn resume(&mut self) -> bool {
        let last = self.sheet.record.tries().last().map_or(0, |tried| tried.seat.index());
        let seat = Seat(((last + 1) % self.game.seats().len()) as u8);
        let is_open = self.game.give_turn(seat);
        // In plain Go a move after two passes says as much.
        if is_open && self.plan.variant.entry.name != "go" {
            self.sheet.record.events.push(Event::Turn(seat));
        }
        is_open
    }

    /// Puts a question to the first seat of each side. A fault there loses the game.
    fn poll<T>(
        &mut self,
        question: fn(&mut dyn Contestant) -> Result<Option<T>, Fault>,
    ) -> Result<Vec<Option<T>>, Halt> {
        let mut answers = Vec::new();
        for seat in self.plan.sides.iter().map(|side| side[0]) {
            let Some(contestant) = &mut self.contestants[seat.index()] else { continue };
            match question(&mut **contestant) {
                Ok(answer) => answers.push(answer),
                Err(fault) => self.forfeit(seat, fault)?,
            }
        }
        Ok(answers)
    }

    fn claims(&mut self) -> Result<Vec<Option<Points>>, Halt> {
        let claims = self.poll(|contestant| contestant.dead_stones())?;
        Ok(claims.into_iter().map(|claim| claim.map(|dead| self.whole_chains(dead))).collect())
    }

    /// Some engines name only one stone of a chain.
    fn whole_chains(&self, named: Points) -> Points {
        let board = stones(&*self.game, None);
        let chains = |colour| (named & board.stones(colour)).flood(board.stones(colour));
        chains(Colour::Black) | chains(Colour::White)
    }

    /// The dead stones, if every claim gives the same count. Who makes none claims that all live.
    fn agreement(&self, claims: &[Option<Points>]) -> Option<Points> {
        let mut claims = claims.iter().map(|claim| claim.unwrap_or_default());
        let first = claims.next()?;
        let standing = self.game.standing_without(first);
        claims
            .all(|dead| dead == first || self.game.standing_without(dead) == standing)
            .then_some(first)
    }

    fn ruling(&mut self, engine: usize) -> Result<Points, Halt> {
        let mut judge = self.seat(engine, Seat(0), TimeControl::Unlimited)?;
        let fault = match judge.dead_stones() {
            Ok(Some(dead)) => {
                self.pool.put_back(engine, judge);
                return Ok(self.whole_chains(dead));
            }
            Ok(None) => Fault::Nonsense("gave no list for final_status_list dead".into()),
            Err(fault) => fault,
        };
        Err(self.plan.engines[engine].failure("cannot settle a game", &fault, judge.kill()).into())
    }

    /// Ends the game once both engines have seen one side far ahead twice running. `leads` holds
    /// their estimates so far that say so.
    pub fn adjudicate(&mut self, leads: &mut Vec<f64>) -> Result<(), Halt> {
        let Some(rule) = self.plan.adjudication else { return Ok(()) };
        let after = rule.after.unwrap_or_else(|| self.game.view(None).size.area() as u32 / 2);
        if self.tries < after || !(self.tries - after).is_multiple_of(ADJUDICATION_STEP) {
            return Ok(());
        }
        let estimates = self.poll(|contestant| contestant.estimate())?;
        let least = match estimates[..] {
            [Some(a), Some(b)] if a * b > 0.0 => a.signum() * a.abs().min(b.abs()),
            _ => 0.0,
        };
        leads.retain(|lead| lead * least > 0.0);
        if least.abs() < rule.margin {
            leads.clear();
            return Ok(());
        }
        leads.push(least);
        if leads.len() < 2 {
            return Ok(());
        }
        let side = usize::from(least < 0.0);
        let (name, points) = (&self.plan.manifest.sides[side], least.abs());
        let reason = format!("adjudicated: both engines see {name} ahead by {points} or more");
        let winners = self.plan.sides[side].iter().copied().collect();
        Err(Halt::Decided(Ending::Adjudication, Standing { score: 0.0, winners }, reason))
    }
}
