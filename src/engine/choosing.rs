//! From a player's search to the move that the engine makes. Analysis goes through none of this.
//!
//! In order: the count that the client may use (`either_count`), the `level`, variety in the
//! `opening`, `teaching`, and last a `human` net's say. Each step keeps a pass or a resignation,
//! which only the player's own search decides on.

use std::time::Instant;

use super::level::Level;
use super::player::{Decision, EndPolicy};
use super::{Engine, either_count, opening, teaching};
use crate::game::Known;
use crate::go::{Go, Scoring};
use crate::search::{Limits, Report};

impl Engine {
    /// The action that the engine would take.
    pub fn choose(
        &mut self,
        known: &Known,
        limits: &Limits,
        policy: EndPolicy,
        progress: &mut dyn FnMut(&Report),
    ) -> Decision {
        let (start, human) = (Instant::now(), self.settings.human.clone());
        let imitates = human.net.is_some() && f64::from(self.random.fraction()) < human.share;
        let person = imitates.then(|| self.human_output(known)).flatten();
        let limits = if person.is_some() { &limits.after(start.elapsed()) } else { limits };

        let (level, has_net) = (self.settings.level.unwrap_or(Level::BEST), self.net_plays());
        let (is_go, is_count_open) = (self.variant().takes_a_net(), self.plays_for_either_count());
        let mut in_style = |known: &Known, limits: &Limits| {
            let half = (self.settings.teaches && is_go).then(|| limits.share(1, 2));
            let (terms, random) =
                ((half.as_ref().unwrap_or(limits), policy), &mut self.whims.fork());
            let mut decision =
                level.decide((self.mover(), has_net), known, terms, random, progress);
            if is_go && limits.restrictions.is_empty() {
                opening::vary(&mut decision, known, random);
            }
            match half {
                Some(half) => teaching::ease(decision, self.mover(), known, &half),
                None => decision,
            }
        };
        let mut decision = if is_count_open {
            either_count::decide(known, limits, &mut in_style)
        } else {
            in_style(known, limits)
        };
        if let Some(person) = person {
            human.imitate(&mut decision, &person, known, limits, &mut self.random);
        }
        decision
    }

    /// Whether a client counts the game, by rules that it has not named.
    pub(super) fn plays_for_either_count(&self) -> bool {
        let options = &self.variant().options;
        let is_by_area = |go: &Go| go.rules.scoring == Scoring::Area;
        self.settings.has_outside_referee
            && options.offers("rules")
            && !options.is_chosen("rules")
            && self.game.part().is_some_and(is_by_area)
    }
}
