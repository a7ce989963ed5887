//! What a player needs to guess: how a position stands, and what a move is likely to gain.
//!
//! The unit is a hundredth of a minor piece such as a soldier. All weights that are particular to
//! a game stand in its definition; the few here serve any game with a royal piece or with shapes.

use super::Wanted;
use super::cells::{CellSet, Cells, EVERYWHERE, NOWHERE};
use super::position::{Kind, Move, Phase, Position, Side, Sort};
use super::rules::{Rules, Stuck};

const TEMPO: i32 = 8;
/// For a piece that would check if one piece left its way, or if one came into it as a screen.
const PIN: i32 = 15;
const OPEN_CANNON: i32 = 70;
/// By the number of enemy pieces that bear on the cells near a royal piece.
const SIEGE: [i32; 6] = [0, 10, 45, 110, 190, 260];
/// For a shape with no enemy in it that lacks one piece, or two.
const SHAPE: [i32; 3] = [0, 30, 10];
/// For a removal that is due, and for each point that a shape is worth.
const REMOVAL: i32 = 100;
const STUCK: i32 = 3000;
/// A side with a piece worth this much can almost always make a harmless move.
const OFFICER: i32 = 300;
/// What taking the last royal piece counts as, in ordering moves.
const REGICIDE: i32 = 4000;

impl Rules {
    /// How the position stands for its mover.
    pub(crate) fn evaluate(&self, position: &Position) -> i32 {
        let side = position.mover;
        let ((own, can_move), (other, _)) =
            (self.assets(position, side), self.assets(position, !side));
        let may_be_stuck = !can_move && self.royal.is_none() && self.stuck == Stuck::Loses;
        if may_be_stuck && self.all_moves(position).is_empty() {
            return -STUCK;
        }
        let due = if position.phase == Phase::Remove { i32::from(position.note[0]) } else { 0 };
        let komi = (self.komi * 100.0) as i32 * side.sign();
        let territory =
            if self.territory > 0 { self.territory * self.lead_in_room(position) } else { 0 };
        let race = self.race.as_ref().map_or(0, |race| race.lead(position));
        own - other + territory + race + due * REMOVAL - komi + TEMPO
    }

    /// The empty points that are fewer steps from a piece of the mover's, less the opponent's.
    fn lead_in_room(&self, position: &Position) -> i32 {
        let mut fronts = [position.mover, !position.mover].map(|side| position.side(side));
        let (mut open, mut lead) = (self.empty(position), 0);
        while open != 0 && fronts != [0; 2] {
            fronts = fronts.map(|front| self.beside(front) & open);
            open &= !(fronts[0] | fronts[1]);
            lead += fronts[0].count_ones() as i32 - fronts[1].count_ones() as i32;
        }
        lead
    }

    /// All that speaks for one side, and whether it was seen to have a move.
    fn assets(&self, position: &Position, side: Side) -> (i32, bool) {
        let royals = self.royals(position, !side);
        let near_royal =
            royals.cells().fold(0, |near, cell| near | self.surroundings[usize::from(cell)]);
        let (mut total, mut besiegers, mut all_targets) = (0, 0, 0);
        for kind in self.all_kinds() {
            let about = self.about(kind);
            for cell in position.pieces(side, kind).cells() {
                total += about.worth[side.index()][usize::from(cell)];
                if about.mobility > 0 || near_royal.has(cell) {
                    let targets = self.plain_targets(position, cell, EVERYWHERE);
                    total += about.mobility * targets.count_ones() as i32;
                    besiegers += usize::from(targets & near_royal != 0);
                    all_targets |= targets;
                }
            }
            if self.placing.is_some() || self.piles != 0 {
                let unseen =
                    self.stock(position, side, kind) - position.pieces(side, kind).count_ones();
                total += about.value * unseen as i32;
            }
        }
        total += SIEGE[besiegers.min(SIEGE.len() - 1)] + self.aim(position, side, royals);
        for shape in self.shapes.iter().filter(|shape| shape.cells & position.side(!side) == 0) {
            let lacking = (shape.cells & !position.side(side)).count_ones() as usize;
            total += SHAPE.get(lacking).map_or(0, |weight| weight * i32::from(shape.worth));
        }
        (total, all_targets != 0)
    }

    /// What the pieces of `side` gain by being lined up on `royals`.
    fn aim(&self, position: &Position, side: Side, royals: Cells) -> i32 {
        let mut total = 0;
        for cell in royals.cells() {
            self.for_each_threat(position, side, cell, |route| {
                let passed = (route.between & position.occupied()).count_ones();
                if passed == u32::from(route.over) + 1 {
                    total += PIN;
                } else if passed < u32::from(route.over) && route.between.count_ones() > 1 {
                    total += OPEN_CANNON;
                }
            });
        }
        total
    }

    /// Whether pieces are taken by where a move ends, and not only by what it lands on or jumps.
    fn captures_indirectly(&self) -> bool {
        self.takes_on_lines() || !self.shapes.is_empty()
    }

    /// The legal moves that may change the balance at once.
    pub(crate) fn loud_moves(&self, position: &Position, list: &mut Vec<Move>) {
        if self.captures_indirectly() {
            self.legal_moves(position, Wanted::All, list);
            list.retain(|&mv| self.gain(position, mv).is_some());
        } else {
            self.legal_moves(position, Wanted::Loud, list);
        }
    }

    /// For a loud move, about what it wins; negative if it looks like losing more than that.
    #[inline]
    pub(crate) fn gain(&self, position: &Position, mv: Move) -> Option<i32> {
        let side = position.mover;
        let value = |kind: Kind| match self.royal {
            Some(royal) if royal.kind == kind => REGICIDE,
            _ => self.about(kind).value.max(1),
        };
        let victim = match mv.sort {
            Sort::Plain | Sort::Promote => position.at(mv.to),
            Sort::Take => position.at(mv.extra),
            Sort::Drop if position.phase == Phase::Rescue => return Some(value(mv.extra)),
            Sort::Drop => None,
            _ => return None,
        };
        let promotion = (mv.sort == Sort::Promote).then(|| value(mv.extra));
        let Some(won) =
            victim.map(|victim| value(victim.kind()) + promotion.unwrap_or(0)).or(promotion)
        else {
            return self.captures_indirectly().then(|| self.indirect_gain(position, mv))?;
        };
        let risked = self.about(position.piece(mv.from).kind()).value;
        let is_risky = risked > won + won / 4 && self.attackers(position, !side, mv.to) != 0;
        Some(if is_risky { won - risked } else { (won - risked / 16).max(1) })
    }

    fn indirect_gain(&self, position: &Position, mv: Move) -> Option<i32> {
        let (side, mut next) = (position.mover, position.clone());
        let taken = self.shift(&mut next, mv).count_ones() as i32;
        let made = self.shapes_of(&next, side).filter(|shape| shape.cells.has(mv.to));
        let gain = REMOVAL * (taken + made.map(|shape| i32::from(shape.worth)).sum::<i32>());
        (gain > 0).then_some(gain)
    }

    /// Whether having to move is seldom a burden, and a move that takes nothing seldom a big gain.
    pub(crate) fn is_chess_like(&self) -> bool {
        self.royal.is_some() && self.flip.is_none() && self.goals.is_empty()
    }

    /// The position with the other side to move, where the mover would surely do better than that.
    pub(crate) fn skipped(&self, position: &Position) -> Option<Position> {
        let side = position.mover;
        let is_officer = |kind| {
            self.about(kind).value >= OFFICER
                && position.pieces(side, kind) & !self.royals(position, side) != 0
        };
        let is_calm = position.phase == Phase::Move && !self.facing(position);
        (is_calm && self.all_kinds().any(is_officer)).then(|| {
            let mut next = self.after(position, Move::PASS);
            (next.quiet, next.frozen, next.outcome) = (0, NOWHERE, None);
            next
        })
    }
}
