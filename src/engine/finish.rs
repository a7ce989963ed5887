//! Counting a game whose record stops before its end.

use super::Engine;
use super::player::go::GoPlayer;
use super::player::{EndPolicy, Player, Resources, for_points};
use crate::eval::go::GoEvaluator;
use crate::game::{Game, Known, Standing, Turn};
use crate::go::Go;
use crate::life::Survey;
use crate::net::NetService;
use crate::search::Limits;

/// For each move, with a net and without.
const PLAYOUTS: [u64; 2] = [24, 300];

impl Engine {
    /// The [count](Self::count), after the formalities that are left. It is the same every time.
    pub fn final_count(&mut self) -> Standing {
        self.finished().unwrap_or_else(|| self.count())
    }

    fn finished(&self) -> Option<Standing> {
        let go = self.game.part::<Go>().filter(|_| self.variant().entry.name == "go")?;
        let size = go.size();
        if go.passes() > 0 || 2 * go.moves().len() < size.area() {
            return None;
        }
        let net = self.settings.net.as_ref().filter(|_| self.net_plays());
        let survey = Survey::of(go, net);
        if !survey.is_nearly_over() {
            return None;
        }
        if let Some(end) = survey.finish(go) {
            return Some(end.standing_without(Survey::of(&end, net).dead_stones()));
        }
        // Where the net's first choices will not do, a short search makes each move.
        let resources = Resources { threads: 1, memory_mb: Resources::LEAST_MEMORY_MB, seed: 0 };
        // The net's cache and cores stay as the game's own player has set them.
        let by_net = |net| GoEvaluator::by_net(NetService::of(net), resources.seed);
        let evaluator = net.map_or(GoEvaluator::PLAYOUTS, by_net);
        let mut player = GoPlayer::new(resources, evaluator, for_points);
        let playouts = Some(PLAYOUTS[usize::from(net.is_none())]);
        let limits = Limits { playouts, ..Limits::default() };
        let end_policy = EndPolicy { resign_below: None, ..EndPolicy::default() };
        let mut go = go.clone();
        for _ in 0..size.area() / 3 {
            let seat = go.to_move().into();
            let known = Known::new(&go, seat);
            if go.turn() == Turn::Over {
                return Some(go.standing_without(player.dead_stones(&known)));
            }
            let decision = player.decide(&known, &limits, end_policy, &mut |_| {});
            go.force(seat, decision.action?).ok()?;
        }
        None
    }
}
