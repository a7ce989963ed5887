//! Which player takes which game.

use super::exact::ExactPlayer;
use super::generic::GenericPlayer;
use super::go::GoPlayer;
use super::tabletop::TabletopPlayer;
use super::{Endgame, Player, Resources};
use crate::engine::catalogue::Variant;
use crate::eval::go::{Coupons, VariantRules};
use crate::game::Game;
use crate::go::variants::coupon::Coupon;
use crate::net::Net;
use crate::search::Style;
use std::sync::Arc;

impl Variant {
    /// The strongest player that Yose has for this game.
    #[cfg(feature = "internals")]
    pub fn player(&self, resources: Resources) -> Box<dyn Player> {
        self.player_with(resources, None, None)
    }

    /// Whether its player uses a net, given one.
    pub fn takes_a_net(&self) -> bool {
        let name = self.entry.name;
        ["go", "coupon"].contains(&name) || super::variants::NEARLY_GO.contains(&name)
    }

    /// The same, with a net for the games that it can judge.
    pub fn player_with(
        &self,
        resources: Resources,
        net: Option<&Arc<Net>>,
        endgame: Option<Endgame>,
    ) -> Box<dyn Player> {
        if self.entry.definition().is_some() {
            return Box::new(TabletopPlayer::new(resources));
        }
        let go = |rules: fn(&dyn Game) -> VariantRules| -> Box<dyn Player> {
            let (rest, evaluator) = resources.shared_with(net);
            let searcher = Box::new(GoPlayer::new(rest, evaluator, rules));
            if endgame == Some(Endgame::Off) {
                searcher
            } else {
                Box::new(ExactPlayer::new(searcher, resources))
            }
        };
        match self.entry.name {
            "go" => go(plain),
            "coupon" => go(coupons),
            name => super::variants::player(name, resources, net).unwrap_or_else(|| {
                let hidden = self.start().is_ok_and(|game| game.has_secrets());
                Box::new(GenericPlayer::new(resources, Style { hidden, ..Style::PLAIN }))
            }),
        }
    }
}

fn plain(_: &dyn Game) -> VariantRules {
    VariantRules::default()
}

/// Go or Coupon Go, played for points alone.
pub fn for_points(game: &dyn Game) -> VariantRules {
    let rules = if game.part::<Coupon>().is_some() { coupons(game) } else { plain(game) };
    VariantRules { for_points: true, ..rules }
}

fn coupons(game: &dyn Game) -> VariantRules {
    let game = game.part::<Coupon>().expect("a game of Coupon Go");
    let left = game.stack().iter().map(|coupon| coupon.to_f64() as f32).collect();
    VariantRules {
        bonus: game.bonus() as f32,
        coupons: Some(Coupons { take: Coupon::TAKE, left, ambient: 0.0 }),
        is_cleaning_up: game.is_cleaning_up(),
        ..VariantRules::default()
    }
}
