//! The player of any game that has none of its own.

use super::{Decision, EndPolicy, Player, Resources};
use crate::board::Points;
use crate::eval::generic::Generic;
use crate::game::{Action, Known};
use crate::search::{Limits, Report, Search, Style};

/// Searches with random playouts through the game's referee.
pub struct GenericPlayer {
    search: Search,
    style: Style,
}

impl GenericPlayer {
    /// For a game that hides something, set [`Style::hidden`].
    pub fn new(resources: Resources, style: Style) -> Self {
        Self { search: resources.search(), style }
    }
}

impl Player for GenericPlayer {
    fn decide(
        &mut self,
        known: &Known,
        limits: &Limits,
        _: EndPolicy,
        progress: &mut dyn FnMut(&Report),
    ) -> Decision {
        Decision::best(self.analyse(known, limits, progress))
    }

    fn analyse(
        &mut self,
        known: &Known,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        self.search.forget();
        self.search.run(&self.style, &|| Box::new(Generic::new(known)), limits, progress)
    }

    fn policy(&mut self, known: &Known) -> Vec<(Action, f32)> {
        let actions = known.game().actions(known.seat());
        actions.iter().map(|&action| (action, 1.0 / actions.len() as f32)).collect()
    }

    fn dead_stones(&mut self, _: &Known) -> Points {
        Points::EMPTY
    }

    fn forget(&mut self) {
        self.search.forget();
    }
}
