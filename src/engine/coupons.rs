//! Coupons for the engine's game.

use super::Engine;
use super::catalogue::Variant;
use super::record::position::Loaded;
use super::record::{Error, Event};
use crate::game::Game;
use crate::go::Go;
use crate::go::variants::coupon::{Coupon, Stack};

impl Variant {
    /// A game of this variant as one of Coupon Go. Plain Go is that without coupons.
    pub fn as_coupon_go(&self, game: &dyn Game) -> Result<Coupon, String> {
        let is_plain = ["go", "rengo", "blind", "one-colour"].contains(&self.entry.name);
        let plain = || {
            game.part::<Go>()
                .filter(|_| is_plain)
                .map(|go| Coupon::continuing(go.clone(), Stack::default()))
        };
        let name = self.entry.name;
        game.part()
            .cloned()
            .or_else(plain)
            .ok_or(format!("endgame values are for Go and Coupon Go, not for {name}"))
    }
}

impl Loaded {
    /// The position as a game of Coupon Go. A diagram is a problem with no game behind it, so it is
    /// counted by territory, as in the books, unless rules were chosen for it.
    pub fn as_coupon_go(&self) -> Result<Coupon, String> {
        let variant = &self.record.variant;
        let game = variant.as_coupon_go(&*self.game)?;
        let is_bare = self.is_diagram() && !variant.options.is_chosen("rules");
        Ok(match game.as_go() {
            Some(_) if is_bare => Coupon::continuing(game.go().clone(), Stack::default()),
            _ => game,
        })
    }
}

impl Engine {
    /// Replaces the coupons that are left, and those that a new game starts with. Go becomes
    /// Coupon Go. The moves, the prisoners and the coupons already taken stay.
    pub fn restack(&mut self, stack: Stack) -> Result<(), Error> {
        let mut record = self.record.clone();
        let before: Stack = match record.variant.entry.name {
            "coupon" => record.variant.options.get("coupons")?,
            "go" => {
                let old = std::mem::replace(&mut record.variant, Variant::named("coupon")?).options;
                for name in ["size", "komi"] {
                    record.variant.options.set(name, old.text(name))?;
                }
                Stack::default()
            }
            name => return Err(Error::Content(format!("{name} has no coupons"))),
        };
        record.variant.options.set("coupons", &stack.to_string())?;
        let is_restacked = |event: &Event| matches!(event, Event::Coupons(_));
        if record.tries().any(|tried| tried.action.point().is_none())
            || record.events.iter().any(is_restacked)
        {
            // The passes so far must go on meaning what they meant.
            if !is_restacked(&record.events[0]) {
                record.events.insert(0, Event::Coupons(before));
            }
            record.events.push(Event::Coupons(stack));
        }
        self.rewrite(record)
    }
}
