//! Playing like a person of a chosen rank, by one of KataGo's human-imitation nets.
//!
//! The move is drawn from that net's policy. The usual search still runs, and decides when to pass
//! and when to resign, which such a net does badly.

use std::sync::Arc;

use super::Engine;
use super::player::Decision;
use crate::game::{Action, Known};
use crate::go::Go;
use crate::net::{HumanProfile, Net, NetOutput, NetPosition, NetService};
use crate::random::Random;
use crate::search::{Limits, Report};

#[derive(Clone, Debug, PartialEq)]
pub struct Imitation {
    pub net: Option<Arc<Net>>,
    pub profile: Option<HumanProfile>,
    /// The share of moves that are drawn from the net.
    pub share: f64,
    /// A move that is worse by this much, on a scale from -1 to 1, is e times less likely.
    pub tolerance: f64,
    /// Below 1 it favours the likelier moves, and at 0 it takes the likeliest.
    pub temperature: f64,
    /// Only moves that are less likely than this feel the temperature.
    pub cooled_below: f64,
}

impl Default for Imitation {
    fn default() -> Self {
        let (share, tolerance, temperature, cooled_below) = (1.0, 1e9, 1.0, 1.0);
        Self { net: None, profile: None, share, tolerance, temperature, cooled_below }
    }
}

impl Imitation {
    /// Replaces a move of the engine's by one drawn from what the net says of a `person`.
    pub(super) fn imitate(
        &self,
        decision: &mut Decision,
        person: &NetOutput,
        known: &Known,
        limits: &Limits,
        random: &mut Random,
    ) {
        let (seat, size) = (known.seat(), known.game().view(None).size);
        let chance = |action: Action| {
            let place = action.point().map_or(size.area(), |point| size.reading_order(point));
            (action, person.policy[place])
        };
        let actions = known.game().actions(seat).into_iter();
        let moves: Vec<_> = actions.filter(|&it| limits.permits(seat, it)).map(chance).collect();
        if decision.action.is_some_and(|action| action != Action::PASS) && !moves.is_empty() {
            let drawn =
                moves[random.weighted(self.weights(&moves, &decision.report).into_iter())].0;
            // Where a person would pass too soon, the search's move finishes the work.
            decision.action = Some(drawn).filter(|&it| it != Action::PASS).or(decision.action);
        }
    }

    /// The weight of each move, given its probability and what the search has found.
    fn weights(&self, moves: &[(Action, f32)], report: &Report) -> Vec<f32> {
        let winrate = |action| {
            let read = report.candidates.iter().find(|it| it.action == action && it.visits > 0);
            f64::from(read.map_or(report.winrate, |read| read.winrate))
        };
        let log_weight = |&(action, chance): &(Action, f32)| {
            f64::from(chance.max(1e-30)).ln() + 2.0 * winrate(action) / self.tolerance.max(1e-9)
        };
        let logs: Vec<f64> = moves.iter().map(log_weight).collect();
        let top = logs.iter().copied().fold(f64::MIN, f64::max);
        let total: f64 = logs.iter().map(|log| (log - top).exp()).sum();
        let threshold = (self.cooled_below * total).clamp(1e-50, 1.0).ln();
        let tempered =
            |log: f64| log.max(threshold) + (log - threshold).min(0.0) / self.temperature.max(1e-4);
        logs.iter().map(|log| tempered(log - top).exp() as f32).collect()
    }
}

impl Engine {
    /// Tells the nets of the settings' profile.
    pub fn follow_profile(&mut self) {
        let profile = self.settings.human.profile.unwrap_or(HumanProfile::USUAL);
        let renew = |net: &mut Option<Arc<Net>>| {
            let stale = net.take_if(|net| net.human_profile().is_some_and(|own| own != profile));
            stale.map(|stale| *net = Some(Arc::new(stale.imitating(profile)))).is_some()
        };
        renew(&mut self.settings.human.net);
        if renew(&mut self.settings.net) {
            self.dismiss_player();
        }
    }

    /// The net of `-human-model`, once it has any profile that it needs.
    pub fn human_net(&self) -> Result<&Arc<Net>, &'static str> {
        let Imitation { net, profile, .. } = &self.settings.human;
        let net =
            net.as_ref().ok_or("no human net is loaded: start Yose with -human-model FILE")?;
        let is_ready = profile.is_some() || net.human_profile().is_none();
        is_ready.then_some(net).ok_or("humanSLProfile is not set")
    }

    /// What that net says of a position of plain Go.
    pub fn human_output(&self, known: &Known) -> Option<NetOutput> {
        let net = self.human_net().ok().filter(|_| self.variant().entry.name == "go")?;
        let position =
            NetPosition::of(known.game().part::<Go>().filter(|go| Net::takes(go.size()))?);
        Some(Arc::unwrap_or_clone(NetService::of(net).evaluate(&position)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Candidate;

    fn odds(imitation: Imitation) -> [f32; 2] {
        let moves = [(Action(1), 0.8), (Action(2), 0.16), (Action(3), 0.04)];
        let bad = Candidate::new(Action(1), 9, 0.1, 0.0);
        let report = Report { candidates: vec![bad], winrate: 0.6, ..Report::default() };
        let weights = imitation.weights(&moves, &report);
        [1, 2].map(|at| (weights[at] / weights[0] * 1e3).round() / 1e3)
    }

    #[test]
    fn the_policy_is_bent_only_as_far_as_asked() {
        let plain = Imitation::default;
        assert_eq!(odds(plain()), [0.2, 0.05]);
        assert_eq!(odds(Imitation { temperature: 0.0, ..plain() }), [0.0, 0.0]);
        assert_eq!(odds(Imitation { temperature: 0.5, cooled_below: 0.1, ..plain() }), [0.2, 0.02]);
        assert_eq!(odds(Imitation { tolerance: 1.0, ..plain() }), [0.544, 0.136]);
    }
}
