//! Perpetual chase, by the rules of the Asian Xiangqi Federation. Where those leave room for
//! judgement, the rulings are the ones that Fairy-Stockfish gives.
//!
//! A move chases a piece if it newly threatens to win it. A player who chases one and the same piece
//! with every move of a repetition loses, unless the opponent does so too.

use super::cells::{Cell, CellSet, Cells, set_of};
use super::history::Trace;
use super::position::{Position, Side};
use super::rules::Rules;

/// A plain move, with the positions on either side of it.
struct Ply<'a> {
    rules: &'a Rules,
    before: &'a Position,
    after: &'a Position,
    from: Cell,
    to: Cell,
}

impl Rules {
    /// For each side, whether one of its pieces is chased throughout `cycle`, which starts and ends
    /// with `position`.
    pub(super) fn chased_throughout(&self, position: &Position, cycle: &[Trace]) -> [bool; 2] {
        let (mut after, mut prey) = (position.clone(), Side::BOTH.map(|side| position.side(side)));
        // A repetition has no captures, so the changes of occupancy give its moves, last first.
        for pair in cycle.windows(2).rev() {
            let (mover, changed) = (pair[0].mover, pair[0].occupied ^ pair[1].occupied);
            let [from, to] = [pair[0], pair[1]].map(|trace| changed & trace.occupied);
            if !from.is_power_of_two() || !to.is_power_of_two() || prey == [0; 2] {
                return [false; 2];
            }
            let (from, to, mut before) = (from.lowest(), to.lowest(), after.clone());
            let piece = before.lift(to);
            before.put(from, piece);
            before.mover = mover;
            let ply = Ply { rules: self, before: &before, after: &after, from, to };
            let chased = prey[(!mover).index()].cells().filter(|&cell| ply.chases(cell));
            prey[(!mover).index()] = set_of(chased);
            if prey[mover.index()].has(to) {
                prey[mover.index()] ^= changed;
            }
            after = before;
        }
        prey.map(|pieces| pieces != 0)
    }

    /// The pieces of either side that keep a check off the general of `side` by standing where they do.
    fn shields(&self, position: &Position, side: Side) -> Cells {
        let mut shields = 0;
        for cell in self.royals(position, side).cells() {
            self.for_each_threat(position, !side, cell, |route| {
                let passed = route.between & position.occupied();
                if passed.count_ones() == u32::from(route.over) + 1 {
                    shields |= passed;
                }
            });
        }
        shields
    }
}

impl Ply<'_> {
    fn chaser(&self) -> Side {
        self.before.mover
    }

    fn letter(&self, cell: Cell) -> char {
        self.rules.about(self.after.piece(cell).kind()).letter
    }

    /// Of two pieces, the higher is lost by any exchange. None for those that are free to chase.
    fn rank(&self, cell: Cell) -> Option<u8> {
        match self.letter(cell) {
            'K' | 'P' => None,
            'A' | 'B' => Some(1),
            'R' => Some(3),
            _ => Some(2),
        }
    }

    fn attackers(&self, cell: Cell) -> Cells {
        self.rules.attackers(self.after, self.chaser(), cell)
    }

    fn defenders(&self, cell: Cell) -> Cells {
        self.rules.attackers(self.after, !self.chaser(), cell)
    }

    fn chases(&self, victim: Cell) -> bool {
        let (rules, side) = (self.rules, !self.chaser());
        let attackers = self.attackers(victim);
        if attackers == 0 {
            return false;
        }
        let shields = rules.shields(self.after, side);
        let new_shields = shields & !rules.shields(self.before, side);
        let general = rules.royals(self.after, side);
        if (attackers & new_shields).cells().any(|shield| self.takes_with_check(shield, victim)) {
            return true;
        }
        let is_abroad = (rules.grid.rank(victim) >= rules.grid.height / 2) == (side == Side::First);
        if general.has(victim) || self.letter(victim) == 'P' && !is_abroad {
            return false;
        }
        let pins_a_defender = self.defenders(victim) & new_shields != 0
            && attackers & !rules.shields(self.after, !side) != 0;
        let pinned = shields | self.screen_of_generals();
        let threatens =
            |attacker| self.is_new(attacker, victim) && self.wins(attacker, victim, pinned);
        pins_a_defender || attackers.cells().any(threatens)
    }

    /// Whether a capture that discovers a check gains. Only the general could recapture.
    fn takes_with_check(&self, attacker: Cell, victim: Cell) -> bool {
        let general = self.defenders(victim) & self.rules.royals(self.after, !self.chaser());
        let mut board = self.after.clone();
        general.cells().chain([attacker]).for_each(|cell| _ = board.lift(cell));
        general == 0 || self.rules.attackers(&board, self.chaser(), victim) != 0
    }

    /// The chased side's one piece on a file that both generals are on.
    fn screen_of_generals(&self) -> Cells {
        let (rules, side) = (self.rules, !self.chaser());
        let [own, other] = [side, !side].map(|side| rules.royals(self.after, side));
        let is_on_file = |&cell: &Cell| other.cells().any(|at| rules.grid.offset(at, cell).0 == 0);
        let on_file = set_of(self.after.side(side).cells().filter(is_on_file));
        if on_file & own != 0 && on_file.count_ones() == 2 { on_file & !own } else { 0 }
    }

    /// Whether the move has made an attack, and has not merely brought it nearer.
    fn is_new(&self, attacker: Cell, victim: Cell) -> bool {
        let old = self.rules.attackers(self.before, self.chaser(), victim);
        if attacker != self.to {
            return !old.has(attacker);
        }
        !old.has(self.from) || self.to.abs_diff(victim) > self.from.abs_diff(victim)
    }

    /// Whether capturing would gain: a higher piece, or one that cannot strike first and has no
    /// defender that is free to recapture.
    fn wins(&self, attacker: Cell, victim: Cell, pinned: Cells) -> bool {
        let Some(rank) = self.rank(attacker) else { return false };
        if self.rank(victim) > Some(rank) {
            return true;
        }
        let is_offer = self.letter(attacker) == self.letter(victim)
            && (self.defenders(attacker) & !pinned).has(victim);
        if is_offer {
            return false;
        }
        let (rules, side, mut board) = (self.rules, !self.chaser(), self.after.clone());
        board.lift(attacker);
        let defenders = rules.attackers(&board, side, victim) & !pinned;
        if defenders == 0 || defenders != rules.royals(&board, side) {
            return defenders == 0;
        }
        // The general may not recapture into the other's sight.
        board.lift(victim);
        let general = board.lift(defenders.lowest());
        board.put(victim, general);
        rules.facing(&board)
    }
}
