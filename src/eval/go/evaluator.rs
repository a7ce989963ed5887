//! What judges Go positions: a net on the boards that it takes, and playouts elsewhere.

use super::net_state::{NetEvaluator, NetState};
use super::patterns;
use super::setup::Setup;
use crate::game::Action;
use crate::net::{Net, NetService};
use crate::search::NetOptions;
use crate::search::graph::State;
use std::sync::Arc;

/// With this share of the board [`decided`], the game may be over.
pub const NEARLY_OVER: f32 = 0.7;

/// Cheap to copy.
#[derive(Clone)]
pub struct GoEvaluator {
    net: Option<NetEvaluator>,
}

/// What a net makes of a position with no search, for the player to move.
pub struct Glance {
    pub lead: f32,
    /// The points that handing over the turn would lose, if the net says.
    pub turn: Option<f32>,
    /// The share of the board that is [`decided`].
    pub decided: f32,
}

impl GoEvaluator {
    pub const PLAYOUTS: Self = Self { net: None };

    /// `seed` decides in which orientation the net sees each position below a search's root.
    pub fn by_net(service: Arc<NetService>, seed: u64) -> Self {
        Self { net: Some(NetEvaluator { service, seed }) }
    }

    pub(super) fn net(&self, setup: &Setup) -> Option<&NetEvaluator> {
        self.net.as_ref().filter(|net| net.service.net().suits(setup.go.size()))
    }

    /// Its net, whether or not that suits a given board.
    pub fn own_net(&self) -> Option<&Arc<Net>> {
        self.net.as_ref().map(|net| net.service.net())
    }

    /// Whether a net judges this setup.
    pub fn is_net(&self, setup: &Setup) -> bool {
        self.net(setup).is_some()
    }

    fn state<'a>(&'a self, setup: &'a Setup) -> Option<NetState<'a>> {
        Some(NetState::new(self.net(setup)?, setup, &NetOptions::default(), 0.0))
    }

    /// None where playouts judge, as one of them says next to nothing.
    pub fn glance(&self, setup: &Setup) -> Option<Glance> {
        let mut state = self.state(setup)?;
        let (lead, output) = (state.evaluate().value.lead, state.output());
        Some(Glance { lead, turn: output.turn, decided: decided(&output.ownership) })
    }

    /// The probability of each action that a search would consider.
    pub fn policy(&self, setup: &Setup) -> Vec<(Action, f32)> {
        if let Some(mut state) = self.state(setup) {
            return state.policy();
        }
        let mut options = Vec::new();
        patterns::simulation(setup).options(&mut options);
        let total: f32 = options.iter().map(|option| option.1).sum();
        options.into_iter().map(|(action, weight)| (action, weight / total)).collect()
    }
}

/// The share of a board whose owner is known, from 0 to 1.
pub fn decided(ownership: &[f32]) -> f32 {
    ownership.iter().map(|owner| owner.abs()).sum::<f32>() / ownership.len().max(1) as f32
}
