//! Plays one game: asks, checks, times and relays each try, and throws the dice.

use std::time::Duration;

use super::engine_pool::EnginePool;
use super::outcome::{Ending, Outcome, SideOutcome};
use super::schedule::Fixture;
use super::score_sheet::ScoreSheet;
use super::seats::{Contestant, Fault, Request, Start, awake, random};
use super::time_control::Timer;
use super::{Error, Plan};
use crate::engine::clock::TimeControl;
use crate::engine::record::{Event, Record, Try};
use crate::game::{Action, Game, Refusal, Seat, Standing, Tried, Turn};
use crate::go::variants::coupon::Coupon;
use crate::random::{Random, scatter};

/// A finished game, ready to be saved.
pub struct Played {
    pub fixture: Fixture,
    pub outcome: Outcome,
    pub sgf: String,
    /// The last lines of the engines that forfeited.
    pub log: String,
}

/// Why a game goes no further.
pub enum Halt {
    /// Only one side is left.
    Conceded,
    /// This ending, with its result and its reason.
    Decided(Ending, Standing, String),
    /// The game is void, and the match stops.
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub struct Referee<'a, 'b> {
    pub plan: &'a Plan,
    pub game: Box<dyn Game>,
    pub sheet: ScoreSheet,
    /// By seat; none once it has forfeited.
    pub contestants: Vec<Option<Box<dyn Contestant>>>,
    /// Tries since the opening.
    pub tries: u32,
    pub pool: &'a mut EnginePool<'b>,
    fixture: &'a Fixture,
    names: &'a [String],
    seating: Vec<usize>,
    timers: Vec<Timer>,
    dice: Random,
    sides: Vec<SideOutcome>,
    /// The sides that have resigned or forfeited, in that order, with how.
    departures: Vec<(usize, Ending, String)>,
    log: String,
}

/// Plays a game between the entrants called `names`. An error leaves no result.
pub fn play(
    plan: &Plan,
    names: &[String],
    fixture: Fixture,
    pool: &mut EnginePool,
) -> Result<Played, Error> {
    let seating = plan.seating(&fixture);
    let timer = |&engine: &usize| Timer::new(plan.engines[engine].control, plan.lag);
    let mut referee = Referee {
        plan,
        game: plan.variant.start().map_err(Error::new)?,
        sheet: ScoreSheet::new(Record::new(plan.variant.clone())),
        contestants: Vec::new(),
        tries: 0,
        pool,
        fixture: &fixture,
        names,
        timers: seating.iter().map(timer).collect(),
        seating,
        // Both games of a pair have the same random opening and the same luck.
        dice: Random::new(scatter(plan.seed) ^ fixture.deal),
        sides: vec![SideOutcome::default(); plan.sides.len()],
        departures: Vec::new(),
        log: String::new(),
    };
    referee.open()?;
    let outcome = match referee.play_to_the_end() {
        Halt::Failed(error) => return Err(error),
        Halt::Conceded => referee.outcome(None),
        Halt::Decided(ending, standing, reason) => {
            referee.outcome(Some((ending, standing, reason)))
        }
    };
    let Referee { sheet, contestants, seating, pool, log, .. } = referee;
    for (engine, contestant) in seating.into_iter().zip(contestants) {
        // Each hears the last move. One that fails now has finished its game, and is only replaced.
        if let Some(mut contestant) = contestant
            && contestant.catch_up().is_ok()
        {
            pool.put_back(engine, contestant);
        }
    }
    let sgf = sheet.write(plan, names, &fixture, &outcome)?;
    Ok(Played { fixture, outcome, sgf, log })
}

impl Referee<'_, '_> {
    /// Plays the opening, and seats the engines.
    fn open(&mut self) -> Result<(), Error> {
        for event in self.plan.opening(self.fixture).iter().flat_map(|opening| &opening.events) {
            event.apply(&mut *self.game).map_err(Error)?;
            self.sheet.record.events.push(event.clone());
        }
        for _ in 0..self.plan.random_moves {
            let Some(seat) = self.game.turn().mover() else { break };
            let action = match seat {
                Seat::CHANCE => Some(self.throw()),
                _ => random::action(&*self.game, seat, &mut self.dice),
            };
            let (Some(action), mut next) = (action, self.game.clone()) else { break };
            if next.attempt(seat, action).is_err() || next.turn() == Turn::Over {
                break;
            }
            self.game = next;
            self.sheet.record.events.push(Event::Try(Try::new(seat, action)));
        }
        for (index, engine) in self.seating.clone().into_iter().enumerate() {
            let contestant =
                self.seat(engine, Seat(index as u8), self.plan.engines[engine].control)?;
            if let Some(net) = contestant.net().filter(|_| self.plan.variant.takes_a_net()) {
                self.sheet.note_net(self.game.seat_name(Seat(index as u8)), &net);
            }
            self.contestants.push(Some(contestant));
        }
        Ok(())
    }

    /// A process of `engine` that knows the game so far.
    pub fn seat(
        &mut self,
        engine: usize,
        seat: Seat,
        control: TimeControl,
    ) -> Result<Box<dyn Contestant>, Error> {
        let mixed =
            scatter(scatter(self.plan.seed) ^ scatter(self.fixture.number) ^ u64::from(seat.0));
        // Engines read a seed as a C int, and some take 0 to mean the time of day.
        let seed = ((mixed >> 33) as u32).max(1);
        let (variant, events) = (&self.plan.variant, &self.sheet.record.events);
        let brief = |contestant: &mut dyn Contestant| {
            let mut game = variant.start().expect("the plan has started this game before");
            contestant.begin(&Start { variant, game: &*game, seat, control, seed })?;
            for event in events {
                let tried = event.apply(&mut *game).expect("these events have happened before");
                if tried == Tried::Played || game.has_secrets() {
                    contestant.tell(&*game, event, false);
                }
            }
            contestant.catch_up()
        };
        // A process may have died since its last game, which costs it nothing.
        if let Some(mut used) = self.pool.reuse(engine)
            && brief(&mut *used).is_ok()
        {
            return Ok(used);
        }
        let mut fresh = self.pool.start(engine, seed)?;
        match brief(&mut *fresh) {
            Ok(()) => Ok(fresh),
            Err(fault) => {
                let what = format!("cannot start game {}", self.fixture.number);
                Err(self.plan.engines[engine].failure(&what, &fault, fresh.kill()))
            }
        }
    }

    fn play_to_the_end(&mut self) -> Halt {
        let mut agreements = Vec::new();
        let mut play = || {
            while self.game.turn() != Turn::Over && self.tries < self.plan.move_limit {
                self.adjudicate(&mut agreements)?;
                self.step(false)?;
            }
            self.count()
        };
        play().unwrap_or_else(|halt| halt)
    }

    /// Gets one try from whoever is to act.
    pub fn step(&mut self, clean_up: bool) -> Result<(), Halt> {
        let Some(seat) = self.game.turn().mover() else { return Ok(()) };
        if seat == Seat::CHANCE {
            let action = self.throw();
            return self.impose(seat, action);
        }
        let side = self.plan.side_of(seat);
        if self.has_left(side) {
            // The others play on. A game that cannot take a resignation gets passes.
            let actions = self.game.actions(seat);
            let resign = self
                .game
                .parse_action("resign")
                .ok()
                .filter(|&resign| self.game.clone().attempt(seat, resign).is_ok());
            let pass = actions.contains(&Action::PASS).then_some(Action::PASS);
            return self.impose(
                seat,
                resign.or(pass).or(actions.first().copied()).unwrap_or(Action::PASS),
            );
        }

        let own_clock = self.game.time_left(seat);
        let limit = own_clock.or(self.timers[seat.index()].limit());
        let clocks: Vec<_> = self.timers.iter().map(|timer| timer.clock).collect();
        let request = Request { game: &*self.game, seat, clocks: &clocks, limit, clean_up };
        let contestant = self.contestants[seat.index()].as_mut().expect("its side has not left");
        let start = awake::now();
        let choice = contestant.choose(&request);
        // Rounded as the record keeps it, so that a game whose rules count time replays the same.
        let elapsed = Duration::from_micros((awake::now() - start).as_micros() as u64);
        self.sides[side].seconds += elapsed.as_secs_f64();
        let is_late = limit.is_some_and(|limit| elapsed >= limit);
        let action = match choice {
            Err(Fault::Silent(_)) | Ok(_) if is_late => return self.forfeit(seat, Fault::Late),
            Err(fault) => return self.forfeit(seat, fault),
            Ok(None) => return self.depart(seat, Ending::Resignation, "resigned"),
            Ok(Some(action)) => action,
        };
        self.timers[seat.index()].spend(elapsed);
        self.game.spend(seat, elapsed);
        match self.game.attempt(seat, action) {
            Ok(tried) => {
                self.sides[side].moves += 1;
                let event = Try { elapsed: Some(elapsed), ..Try::new(seat, action) };
                self.announce(event, tried, true);
                let left = self.game.time_left(seat).map(|time| (time, 0));
                if limit.is_some() {
                    self.sheet.note_clock(left.unwrap_or(self.timers[seat.index()].clock.left()));
                }
                Ok(())
            }
            Err(refusal) => {
                let why = match refusal {
                    Refusal::Illegal(why) => why,
                    other => other.to_string(),
                };
                let name = self.game.action_name(action);
                self.forfeit(seat, Fault::Illegal(format!("{name}: {why}")))
            }
        }
    }

    fn throw(&mut self) -> Action {
        let odds = self.game.odds();
        odds[self.dice.weighted(odds.iter().map(|odds| odds.1 as f32))].0
    }

    /// Makes a try that no engine chose.
    fn impose(&mut self, seat: Seat, action: Action) -> Result<(), Halt> {
        let tried = self.game.attempt(seat, action).map_err(Error::new)?;
        self.announce(Try::new(seat, action), tried, false);
        Ok(())
    }

    fn announce(&mut self, event: Try, tried: Tried, was_chosen: bool) {
        let (mover, event) = (event.seat, Event::Try(event));
        if tried == Tried::Played || self.game.has_secrets() {
            for (index, contestant) in self.contestants.iter_mut().enumerate() {
                if let Some(contestant) = contestant {
                    contestant.tell(&*self.game, &event, was_chosen && index == mover.index());
                }
            }
        }
        self.sheet.record.events.push(event);
        self.tries += 1;
    }

    /// Ends a seat's process, and puts its side out of the game.
    pub fn forfeit(&mut self, seat: Seat, fault: Fault) -> Result<(), Halt> {
        if let Fault::Stopped = fault {
            return Err(Error::new("stopped").into());
        }
        let words = self.contestants[seat.index()].take().map(|it| it.kill()).unwrap_or_default();
        let engine = self.plan.engines[self.seating[seat.index()]].describe();
        self.log += &format!(
            "{engine}, as {}, {fault}\n\nThe last lines to it (>) and from it (<):\n{}\n\n\
             The last lines of its standard error:\n{}\n\n",
            self.game.seat_name(seat),
            words.conversation.join("\n"),
            words.stderr.join("\n")
        );
        self.sides[self.plan.side_of(seat)].forfeited = true;
        self.depart(seat, fault.ending(), &fault.to_string())
    }

    fn depart(&mut self, seat: Seat, ending: Ending, how: &str) -> Result<(), Halt> {
        let side = self.plan.side_of(seat);
        let name = &self.names[self.fixture.lineup[side]];
        let reason = format!("{name} ({}) {how}", self.game.seat_name(seat));
        self.departures.push((side, ending, reason));
        if self.departures.len() + 1 == self.sides.len() { Err(Halt::Conceded) } else { Ok(()) }
    }

    fn has_left(&self, side: usize) -> bool {
        self.departures.iter().any(|departure| departure.0 == side)
    }

    fn outcome(&self, decision: Option<(Ending, Standing, String)>) -> Outcome {
        let mut reasons: Vec<_> =
            self.departures.iter().map(|departure| departure.2.clone()).collect();
        let mut ending = self.departures.last().map_or(Ending::Count, |departure| departure.1);
        let (mut sides, mut score) = (self.sides.clone(), None);
        if let Some((how, standing, reason)) = decision {
            for (index, (side, seats)) in sides.iter_mut().zip(&self.plan.sides).enumerate() {
                side.won = !self.has_left(index) && standing.winners.contains(seats[0]);
            }
            // The lead is the margin only if it is what decided the game.
            let lead = (standing.score * 1e6).round() / 1e6 + 0.0;
            let won: Vec<_> = sides.iter().map(|side| side.won).collect();
            score = (won == [lead > 0.0, lead < 0.0] && how != Ending::Rules).then_some(lead);
            reasons.push(reason);
            ending = how;
        }
        if !self.departures.is_empty() && sides.iter().all(|side| !side.won) {
            sides.iter_mut().enumerate().for_each(|(index, side)| side.won = !self.has_left(index));
        }
        sides.iter_mut().for_each(|side| side.seconds = (side.seconds * 1e6).round() / 1e6);
        Outcome {
            number: self.fixture.number,
            ending,
            reason: reasons.join("; "),
            score,
            coupons: score.and(self.game.part().map(Coupon::coupon_lead)),
            sides,
            opening: self.plan.opening(self.fixture).map(|opening| opening.name.clone()),
            digest: format!(
                "{:016x}",
                super::digest::of_events(&*self.game, &self.sheet.record.events)
            ),
        }
    }
}
