//! The random mover: a baseline for any game, that needs no process.

use super::{Contestant, Fault, Request, Start};
use crate::board::Points;
use crate::engine::record::{Event, is_go_like, side_name};
use crate::game::{Action, Game, Seat};
use crate::random::Random;

pub struct RandomMover(Random);

impl Default for RandomMover {
    fn default() -> Self {
        Self(Random::new(0))
    }
}

/// Any of the seat's actions, all equally likely. On a Go board where it may pass, it fills no
/// point that only its own stones touch, and passes only when nothing else is left: otherwise it
/// would kill its own groups, and games would hardly end.
pub fn action(game: &dyn Game, seat: Seat, random: &mut Random) -> Option<Action> {
    let mut actions = game.actions(seat);
    if actions.contains(&Action::PASS) && is_go_like(game) {
        let view = game.view(Some(seat));
        let own = view.stones.iter().find(|(name, _)| *name == side_name(game, seat));
        let open = (view.size.all() - own.map_or(Points::EMPTY, |own| own.1)).neighbours();
        let is_idle = |action: Action| match action.point() {
            Some(point) => !open.contains(point),
            None => game.action_name(action) == "pass",
        };
        actions.retain(|&action| !is_idle(action));
        if actions.is_empty() {
            return Some(Action::PASS);
        }
    }
    actions.get(random.below(actions.len())).copied()
}

impl Contestant for RandomMover {
    fn name(&self) -> String {
        "random".into()
    }

    fn begin(&mut self, start: &Start) -> Result<(), Fault> {
        self.0 = Random::new(start.seed.into());
        Ok(())
    }

    fn tell(&mut self, _: &dyn Game, _: &Event, _: bool) {}

    fn choose(&mut self, request: &Request) -> Result<Option<Action>, Fault> {
        Ok(action(request.game, request.seat, &mut self.0))
    }
}
