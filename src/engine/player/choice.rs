//! Which player takes which game.

use super::generic::GenericPlayer;
use super::{Player, Resources};
use crate::engine::catalogue::Variant;
use crate::search::Style;

impl Variant {
    /// The strongest player that Yose has for this game.
    pub fn player(&self, resources: Resources) -> Box<dyn Player> {
        let hidden = self.start().is_ok_and(|game| game.has_secrets());
        Box::new(GenericPlayer::new(resources, Style { hidden, ..Style::PLAIN }))
    }
}
