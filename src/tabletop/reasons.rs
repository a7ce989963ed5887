//! Which rule has ended a board game, stops a move, or is about to decide it.

use super::Tabletop;
use super::Wanted;
use super::cells::CellSet;
use super::position::{Move, Outcome, Side, Sort};
use super::rules::Goal;
use super::tables::Landing;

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
            _ if rules.is_overdue(position) => "deadline",
            _ if rules.has_secrets() => "true general lost",
            _ => "capture in the goal",
        })
    }

    /// Why a piece of the mover's may not make a move that is not listed.
    pub(super) fn obstacle(&self, mv: Move) -> &'static str {
        let (rules, position) = (self.rules(), self.position());
        let target = position.at(mv.to).map(|piece| piece.side());
        let mut defined = Vec::new();
        rules.defined_moves(position, Wanted::All, &mut defined);
        let is_defined = defined.iter().any(|other| (other.from, other.to) == (mv.from, mv.to));
        let ways = rules.tables.ways(position.piece(mv.from), mv.from, mv.to);
        let lands = |landing| match landing {
            Landing::Move | Landing::TakeScreen => target.is_none(),
            Landing::Capture | Landing::Swap => target.is_some(),
            Landing::MoveOrCapture => true,
        };
        let fitting: Vec<_> = ways.iter().filter(|way| lands(way.0.landing)).collect();
        let is_permitted = |terms| {
            rules.permitted(position, (position.mover, mv.from), terms, rules.points).has(mv.to)
        };
        match fitting.iter().find(|way| is_permitted(&way.0)) {
            _ if target == Some(position.mover) => "a piece of its own side is there",
            _ if rules.tagged == Some(Sort::Walk) => "no walk of the right length ends there",
            _ if is_defined && rules.facing(position) => "the generals would still be facing",
            Some((_, false)) => "its way is blocked",
            Some((_, true)) => "it has not the right pieces to pass over",
            None if ways.is_empty() => "it does not move that way",
            None => match fitting.first() {
                None if target.is_some() => "it does not capture that way",
                None => "it goes that way only to capture",
                Some(way) if way.0.beside_enemy => "it must stop next to an enemy",
                Some(way) if way.0.guard.is_some() => "the condition for that move is not met",
                Some(_) => "it may not take that piece",
            },
        }
    }

    /// Each side's points, with the komi, in a game that may go to a count.
    pub fn points(&self) -> Option<[f64; 2]> {
        let rules = self.rules();
        let total = |side| {
            let worth =
                |kind| rules.stock(self.position(), side, kind) as i32 * rules.about(kind).points;
            let komi = if side == Side::Second { rules.komi } else { 0.0 };
            // Each side always has its royal piece, which players do not count.
            let counted = rules
                .all_kinds()
                .filter(|&kind| rules.royal.is_none_or(|royal| royal.kind != kind || !royal.check));
            f64::from(counted.map(worth).sum::<i32>()) + komi
        };
        rules.has_count().then(|| Side::BOTH.map(total))
    }

    pub fn are_generals_facing(&self) -> bool {
        self.rules().facing(self.position())
    }

    /// Whether a pass would now end the game with a count.
    pub fn would_pass_count(&self) -> bool {
        let (rules, position) = (self.rules(), self.position());
        rules.all_moves(position).contains(&Move::PASS)
            && rules.after(position, Move::PASS).outcome == Some(Outcome::Count)
    }
}
