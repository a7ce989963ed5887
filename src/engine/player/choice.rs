//! Which player takes which game.

use super::exact::ExactPlayer;
use super::generic::GenericPlayer;
use super::go::GoPlayer;
use super::tabletop::TabletopPlayer;
use super::{Player, Resources};
use crate::engine::catalogue::Variant;
use crate::eval::go::House;
use crate::eval::net::Net;
use crate::game::Game;
use crate::go::variants::coupon::Coupon;
use crate::search::Style;
use std::sync::Arc;

impl Variant {
    /// The strongest player that Yose has for this game.
    pub fn player(&self, resources: Resources) -> Box<dyn Player> {
        self.player_with(resources, None)
    }

    /// Whether its player uses a net, given one.
    pub fn takes_a_net(&self) -> bool {
        let name = self.entry.name;
        ["go", "coupon"].contains(&name) || super::variants::NEARLY_GO.contains(&name)
    }

    /// The same, with a net for the games that it can judge.
    pub fn player_with(&self, resources: Resources, net: Option<&Arc<Net>>) -> Box<dyn Player> {
        if self.entry.definition().is_some() {
            return Box::new(TabletopPlayer::new(resources));
        }
        let go = |house| {
            let (resources, evaluator) = resources.shared_with(net);
            Box::new(GoPlayer::new(resources, evaluator, house))
        };
        match self.entry.name {
            "go" => Box::new(ExactPlayer::new(go(plain as fn(&dyn Game) -> House), resources)),
            "coupon" => Box::new(ExactPlayer::new(go(coupons), resources)),
            name => super::variants::player(name, resources, net).unwrap_or_else(|| {
                let hidden = self.start().is_ok_and(|game| game.has_secrets());
                Box::new(GenericPlayer::new(resources, Style { hidden, ..Style::PLAIN }))
            }),
        }
    }
}

fn plain(_: &dyn Game) -> House {
    House::default()
}

/// Go or Coupon Go, played for points alone.
pub fn for_points(game: &dyn Game) -> House {
    let house = if game.part::<Coupon>().is_some() { coupons(game) } else { plain(game) };
    House { for_points: true, ..house }
}

fn coupons(game: &dyn Game) -> House {
    let game = game.part::<Coupon>().expect("a game of Coupon Go");
    House {
        bonus: game.bonus() as f32,
        coupons: game.stack().iter().map(|coupon| coupon.to_f64() as f32).collect(),
        coupon: Some(Coupon::TAKE),
        counts_as_is: Some(game.is_cleaning_up()),
        free_stones: game.is_cleaning_up(),
        ..House::default()
    }
}
