//! Which rule has ended a board game.

use super::Tabletop;
use super::position::Outcome;
use super::rules::Goal;

impl Tabletop {
    /// The [`ending`](Self::ending), with the goal that was reached or what called for the count.
    pub fn reason(&self) -> Option<&'static str> {
        let (rules, position) = (self.rules(), self.position());
        let winner = match position.outcome {
            Some(Outcome::Win(side)) => side,
            Some(Outcome::Count) if rules.facing(position) => return Some("facing generals"),
            Some(Outcome::Count) => return Some("two passes"),
            _ => return self.ending(),
        };
        let is_met = |goal: &&Goal| rules.meets(goal, position, winner, 0);
        Some(match rules.goals.iter().find(is_met) {
            _ if rules.royal.is_some() && rules.royals(position, !winner) == 0 => "royal lost",
            _ if rules.is_spent(position, !winner) => "too few pieces",
            Some(Goal::Reach(..)) => "goal reached",
            Some(Goal::AllIn(_) | Goal::AloneIn(_)) => "all in the goal",
            Some(Goal::Shape) => "shape",
            _ if rules.has_secrets() => "true general lost",
            _ => "capture in the goal",
        })
    }
}
