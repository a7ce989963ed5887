//! The engine's use of its player: choosing moves on the clock, analysing, pondering and counting.

use crate::net::Net;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::catalogue::Variant;
use super::clock::{Clock, TimeControl};
use super::level::Level;
use super::player::variants::AsGo;
use super::player::{Decision, EndPolicy, Player, Resources};
use super::record::{self, Event};
use super::{Engine, either_count};
use crate::board::Points;
use crate::game::{Action, Known, Refusal, Seat, Standing, Tried, Turn};
use crate::go::Go;
use crate::random::Random;
use crate::search::{Allowance, Limits, Report};

/// A client that never answers should not keep the cores busy for ever.
const LONGEST_PONDER: Duration = Duration::from_secs(600);

/// A player, and what it was made for.
pub(super) struct Seated {
    player: Box<dyn Player>,
    variant: Variant,
    resources: Resources,
    net: Option<Arc<Net>>,
}

impl Engine {
    /// The player for the present game and settings, made when it is first needed.
    pub fn player(&mut self) -> &mut dyn Player {
        self.player_by(self.settings.net.clone())
    }

    /// The same for the engine's own moves, which a level gives another net.
    pub(super) fn mover(&mut self) -> &mut dyn Player {
        self.player_by(self.settings.playing_net().cloned())
    }

    fn player_by(&mut self, net: Option<Arc<Net>>) -> &mut dyn Player {
        let (variant, resources) = (&self.record.variant, self.settings.resources);
        fn shape(variant: &Variant) -> (&str, Vec<(&str, &str)>) {
            let options = variant.options.iter().filter(|option| option.0 != "komi");
            (variant.entry.name, options.collect())
        }
        let size = self.size();
        let net = net.as_ref().filter(|net| net.suits(size));
        self.player.take_if(|old| {
            (old.resources, shape(&old.variant)) != (resources, shape(variant))
                || variant.takes_a_net() && old.net.as_ref() != net
        });
        let as_go = self.settings.as_go && self.game.part::<Go>().is_some();
        let new = || {
            let player = if as_go {
                Box::new(AsGo::new(resources, net))
            } else {
                variant.player_with(resources, net, self.settings.endgame)
            };
            Seated { player, variant: variant.clone(), resources, net: net.cloned() }
        };
        &mut *self.player.get_or_insert_with(new).player
    }

    /// Drops the player, with all that it has learnt and the memory that it took.
    pub fn dismiss_player(&mut self) {
        self.player = None;
    }

    /// Makes all that follows depend on `seed` alone.
    pub fn reseed(&mut self, seed: u64) {
        self.settings.resources.seed = seed;
        (self.random, self.whims) = (Random::new(seed), Random::new(!seed));
        self.dismiss_player();
    }

    /// What `seat` knows, if it may be asked to act.
    pub fn known(&self, seat: Seat) -> Result<Known, Refusal> {
        let is_held =
            self.remote_referee.as_ref().is_none_or(|remote_referee| remote_referee.seat == seat);
        let known = (is_held && seat != Seat::CHANCE).then(|| Known::new(self.game(), seat));
        let over = self.game.turn() == Turn::Over;
        known.filter(Known::may_act).ok_or(if over { Refusal::Over } else { Refusal::OutOfTurn })
    }

    /// The limits that the settings and the clock put on the next move of `seat`.
    pub fn limits(&mut self, seat: Seat) -> Limits {
        let clock = match self.game.time_left(seat) {
            Some(main) => Clock::new(TimeControl::Absolute { main }),
            None => *self.clock_mut(seat),
        };
        let allowance = clock.allowance(self.moves_left(), self.settings.lag + self.overrun);
        Limits { net: self.settings.net_options_of(seat), ..self.settings.limits(allowance) }
    }

    /// A guess at how many more moves one side will make.
    fn moves_left(&self) -> u32 {
        if !record::is_go_like(self.game()) {
            return 40;
        }
        // The guess must not depend on stones that the player cannot see.
        let viewer = self.game.has_secrets().then(|| self.seat_to_move());
        10 + record::stones(self.game(), viewer).empty().len() as u32 * 35 / 100
    }

    /// Chooses an action for `seat` and plays it, trying again for as long as it is rebuffed.
    pub fn genmove(
        &mut self,
        seat: Seat,
        mut limits: Limits,
        policy: EndPolicy,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Decision, Refusal> {
        let (start, allowance) = (Instant::now(), limits.time);
        let decision = loop {
            let (known, began) = (self.known(seat)?, Instant::now());
            let mut decision = self.choose(&known, &limits, policy, progress);
            if self.game.time_left(seat).is_some() {
                let _ = self.push(Event::Time(seat, began.elapsed()));
                decision.action.take_if(|_| self.game.time_left(seat) == Some(Duration::ZERO));
            }
            // Where someone else referees, the choice is only a proposal.
            let Some(action) = decision.action.filter(|_| self.remote_referee.is_none()) else {
                break decision;
            };
            if self.play(seat, action)? == Tried::Played || self.known(seat).is_err() {
                break decision;
            }
            // All the tries of a turn share its time.
            limits.time = allowance.map(|allowance| {
                let left = allowance.most.saturating_sub(start.elapsed());
                Allowance::fixed(allowance.usual.min(left / 2))
            });
        };
        let overrun = allowance.map(|allowance| start.elapsed().saturating_sub(allowance.most));
        self.overrun = overrun.unwrap_or_default().max(self.overrun.mul_f64(0.95));
        // Without `time_left` this is all that the engine knows of its clock.
        let charge = start.elapsed() + self.settings.lag;
        self.clock_mut(seat).spend(charge);
        self.expects_reply = decision.action.is_some();
        self.last_move = Some((seat, decision.clone()));
        Ok(decision)
    }

    /// The last choice of [`genmove`](Self::genmove) in this game.
    pub fn last_move(&self) -> Option<&(Seat, Decision)> {
        self.last_move.as_ref()
    }

    /// Whether the engine has moved, and should now think on its opponent's time.
    pub fn wants_to_ponder(&self) -> bool {
        self.settings.ponder
            && self.settings.level.is_none_or(|level| level == Level::BEST)
            && self.expects_reply
            && !self.game.has_secrets()
            && matches!(self.game.turn(), Turn::Seats(_))
    }

    /// Thinks about the opponent's move until `stop` is raised.
    pub fn ponder(&mut self, stop: Arc<AtomicBool>) {
        let Ok(mut known) = self.known(self.seat_to_move()) else { return };
        if self.plays_for_either_count() {
            known = either_count::by_territory(&known);
        }
        let time = Some(Allowance::fixed(LONGEST_PONDER));
        let net = self.settings.net_options_of((!known.seat().colour()).into());
        let limits = Limits { time, stop, net, ..Limits::default() };
        self.player().analyse(&known, &limits, &mut |_| {});
    }

    /// Ends pondering until the engine's next move.
    pub fn rest(&mut self) {
        self.expects_reply = false;
    }

    /// The probability of each action of the seat to move, before any search.
    pub fn policy(&mut self) -> Result<Vec<(Action, f32)>, Refusal> {
        let known = self.known(self.game.turn().mover().ok_or(Refusal::Over)?)?;
        Ok(self.player().policy(&known))
    }

    /// The stones that would come off if the game ended now.
    pub fn dead_stones(&mut self) -> Points {
        let counts_all = |go: &Go| go.passes() >= 2 && !go.rules.agreed_dead;
        if self.variant().entry.name == "go" && self.game.part().is_some_and(counts_all) {
            return Points::EMPTY;
        }
        let known = Known::new(self.game(), self.seat_to_move());
        self.player().dead_stones(&known)
    }

    /// The result if the game ended now.
    pub fn count(&mut self) -> Standing {
        let dead = self.dead_stones();
        self.game.standing_without(dead)
    }
}
