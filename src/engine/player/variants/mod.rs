//! The players of the Go variants. Those that are nearly Go get [`GoPlayer`] with their rules, and
//! the others a [`Searcher`] with a simulation of their own.

mod as_go;
mod batoo;
mod capture;
mod rengo;
mod searcher;
mod time_is_money;

pub use as_go::AsGo;

use super::go::GoPlayer;
use super::{Player, Resources};
use crate::eval::go::{Count, VariantRules};
use crate::eval::variants::{cards, multi_player, paper, phantom};
use crate::game::Game;
use crate::go::variants::{Rengo, Sunjang, Tibetan, TimeIsMoney};
use crate::net::Net;
use searcher::Searcher;
use std::sync::Arc;

/// Writes the methods of `Player` that need no more than the field `inner` does.
macro_rules! as_inner_does {
    () => {
        fn policy(&mut self, known: &Known) -> Vec<($crate::game::Action, f32)> {
            self.inner.policy(known)
        }
        fn dead_stones(&mut self, known: &Known) -> $crate::board::Points {
            self.inner.dead_stones(known)
        }
        fn forget(&mut self) {
            self.inner.forget();
        }
    };
}
use as_inner_does;

/// The variants that the Go player plays, and so a net.
pub const NEARLY_GO: [&str; 6] =
    ["tibetan", "sunjang", "blind", "one-colour", "rengo", "time-is-money"];

/// The player of the named game, if it is one of these variants.
pub fn player(name: &str, resources: Resources, net: Option<&Arc<Net>>) -> Option<Box<dyn Player>> {
    let go = || {
        let (resources, evaluator) = resources.shared_with(net);
        GoPlayer::new(resources, evaluator, rules)
    };
    Some(match name {
        "rengo" => Box::new(rengo::Partner::new(go())),
        "time-is-money" => Box::new(time_is_money::Thrifty::new(go())),
        _ if NEARLY_GO.contains(&name) => Box::new(go()),
        "capture" => Box::new(capture::Captor::new(resources)),
        "batoo" => Box::new(batoo::Schemer::new(resources)),
        "paper" => Box::new(Searcher::new(resources, paper::style, paper::simulation)),
        "phantom" => Box::new(Searcher::new(resources, phantom::style, phantom::simulation)),
        "cards" | "cardie" => Box::new(Searcher::new(resources, cards::style, cards::simulation)),
        "multi-player" => {
            Box::new(Searcher::new(resources, multi_player::style, multi_player::simulation))
        }
        _ => return None,
    })
}

fn rules(game: &dyn Game) -> VariantRules {
    let mut rules = VariantRules::default();
    if let Some(&Tibetan { bonuses, .. }) = game.part() {
        (rules.bans_recapture, rules.count) = (true, Count::Tibetan(bonuses));
    } else if let Some(&Sunjang { count, .. }) = game.part() {
        rules.count = Count::Sunjang(count);
    } else if let Some(rengo) = game.part::<Rengo>() {
        rules.bonus = rengo.penalty_lead() as f32;
    } else if let Some(timed) = game.part::<TimeIsMoney>() {
        rules.bonus = timed.time_lead() as f32;
    }
    rules
}
