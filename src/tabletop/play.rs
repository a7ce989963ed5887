//! What a ply does: pieces shift, enemies are flipped or removed, and goals are judged.

use super::cells::{Cell, CellSet, Cells, NOWHERE, only, set_of};
use super::position::{Move, Outcome, Piece, Position, Side, Sort};
use super::rules::{Flip, Goal, Placing, Rules, Shape, Stuck};

impl Rules {
    /// The position after a legal move.
    #[inline]
    pub(crate) fn after(&self, position: &Position, mv: Move) -> Position {
        let mut next = position.clone();
        match self.code {
            Some(code) => code.play(self, &mut next, mv),
            None => self.play_defined(&mut next, mv),
        }
        next
    }

    /// Plays a move as the definition alone would, and hands the turn over.
    #[inline]
    pub(super) fn play_defined(&self, position: &mut Position, mv: Move) {
        let side = position.mover;
        position.quiet = position.quiet.saturating_add(1);
        let captured = self.shift(position, mv);
        position.frozen = if mv.sort == Sort::Swap { mv.from } else { NOWHERE };
        if self.has_won(position, side, captured) {
            position.outcome = Some(Outcome::Win(side));
        } else if self.is_overdue(position) {
            position.outcome = Some(Outcome::Win(Side::Second));
        }
        if mv.sort != Sort::Drop || self.placing != Some(Placing::AtOnce) {
            position.mover = !side;
        }
    }

    /// Does to the board and the hands all that `mv` does. Gives the cells where it captured.
    #[inline]
    pub(super) fn shift(&self, position: &mut Position, mv: Move) -> Cells {
        let side = position.mover;
        let mut captured = 0;
        match mv.sort {
            Sort::Pass | Sort::Roll | Sort::Choose => return 0,
            Sort::Remove => return self.capture(position, mv.to),
            Sort::Drop => {
                let piece = Piece::new(side, mv.extra);
                // A piece that is rescued comes from no hand.
                position.set_hand(piece, position.in_hand(piece).saturating_sub(1));
                position.put(mv.to, piece);
                position.quiet = 0;
            }
            Sort::Swap => {
                let (own, enemy) = (position.lift(mv.from), position.lift(mv.to));
                position.put(mv.to, own);
                position.put(mv.from, enemy);
            }
            Sort::Plain | Sort::Take | Sort::Promote | Sort::Castle | Sort::Walk => {
                let piece = self.take_top(position, mv.from);
                while position.at(mv.to).is_some() {
                    captured |= self.capture(position, mv.to);
                }
                if mv.sort == Sort::Take {
                    captured |= self.capture(position, mv.extra);
                }
                let promoted = mv.sort == Sort::Promote;
                position.put(mv.to, if promoted { Piece::new(side, mv.extra) } else { piece });
            }
        }
        if let Some(flip) = self.flip {
            for cell in (self.flipped(flip, mv) & position.side(!side)).cells() {
                let kind = position.lift(cell).kind();
                position.put(cell, Piece::new(side, kind));
            }
        }
        if self.takes_on_lines() {
            let flanked = if self.flanks { self.flanked(position, side, mv.to) } else { 0 };
            for cell in (self.outnumbered(position, side, mv.to) | flanked).cells() {
                captured |= self.capture(position, cell);
            }
        }
        captured
    }

    /// Takes one piece off the board, and gives its cell as a set.
    #[inline]
    pub(super) fn capture(&self, position: &mut Position, cell: Cell) -> Cells {
        self.take_top(position, cell);
        position.quiet = 0;
        only(cell)
    }

    #[inline(always)]
    fn take_top(&self, position: &mut Position, cell: Cell) -> Piece {
        match self.pile(cell).filter(|&pile| position.buried[pile] > 0) {
            Some(pile) => {
                position.buried[pile] -= 1;
                position.piece(cell)
            }
            None => position.lift(cell),
        }
    }

    /// The cells on which `mv` turns an enemy.
    pub(super) fn flipped(&self, flip: Flip, mv: Move) -> Cells {
        if flip == Flip::BesideTarget || mv.from == NOWHERE {
            return self.neighbours[usize::from(mv.to)];
        }
        let (files, ranks) = self.grid.offset(mv.from, mv.to);
        let straight = files == 0 || ranks == 0 || files.abs() == ranks.abs();
        // A leap enters its target alone.
        let length = if straight { files.abs().max(ranks.abs()) as usize } else { 1 };
        let (x, y) = (files.signum(), ranks.signum());
        let entered = std::iter::once(mv.to).chain(self.grid.walk(mv.to, (-x, -y))).take(length);
        let flanks = |cell| [(y, -x), (-y, x)].map(|across| self.grid.shifted(cell, across));
        set_of(entered.flat_map(flanks).flatten())
    }

    /// Whether a move may capture by how pieces stand on the lines through its target.
    pub(super) fn takes_on_lines(&self) -> bool {
        self.flanks || !self.runs.is_empty()
    }

    /// The enemies that stand alone between `arrival` and another piece of `side`.
    fn flanked(&self, position: &Position, side: Side, arrival: Cell) -> Cells {
        let own = position.side(side);
        let lines = self.lines_through[usize::from(arrival)].iter();
        let threes = lines.flat_map(|&(line, _)| self.lines[line].windows(3));
        let is_pincer = |three: &&[Cell]| {
            let ends = [three[0], three[2]];
            ends.contains(&arrival) && ends.iter().all(|&end| own.has(end))
        };
        set_of(threes.filter(is_pincer).map(|three| three[1])) & position.side(!side)
    }

    /// The enemies that runs of `side` take, on the lines through `arrival`.
    fn outnumbered(&self, position: &Position, side: Side, arrival: Cell) -> Cells {
        let mut taken = 0;
        for &(line, cells) in &self.lines_through[usize::from(arrival)] {
            let (own, enemies) = (cells & position.side(side), cells & position.side(!side));
            if enemies == 0 {
                continue;
            }
            let counts = (own.count_ones() as u8, enemies.count_ones() as u8);
            let is_run = |window: &[Cell]| {
                let set = |cells: &[Cell]| set_of(cells.iter().copied());
                let ends = [&window[..counts.0.into()], &window[counts.1.into()..]];
                set(window) == own | enemies && ends.into_iter().any(|end| set(end) == own)
            };
            if self.runs.contains(&counts)
                && self.lines[line].windows((counts.0 + counts.1).into()).any(is_run)
            {
                taken |= enemies;
            }
        }
        taken
    }

    /// The shapes that `side` has complete.
    pub(super) fn shapes_of(
        &self,
        position: &Position,
        side: Side,
    ) -> impl Iterator<Item = &Shape> {
        let own = position.side(side);
        self.shapes.iter().filter(move |shape| shape.cells & !own == 0)
    }

    /// Whether `side` has reached a goal, by a ply that captured on `captured`.
    #[inline]
    pub(super) fn has_won(&self, position: &Position, side: Side, captured: Cells) -> bool {
        let met = |goal| self.meets(goal, position, side, captured);
        self.is_spent(position, !side) || self.goals.iter().any(met)
    }

    #[inline]
    pub(super) fn meets(
        &self,
        goal: &Goal,
        position: &Position,
        side: Side,
        captured: Cells,
    ) -> bool {
        let (own, enemies) = (position.side(side), position.side(!side));
        match *goal {
            Goal::Reach(kind, zone) => position.pieces(side, kind) & zone[side.index()] != 0,
            Goal::AllIn(zone) => own != 0 && own & !zone[side.index()] == 0,
            Goal::AloneIn(zone) => own != 0 && (own | enemies) & zone[side.index()] == own,
            Goal::CaptureIn(zone) => captured & zone[side.index()] != 0,
            Goal::Shape => self.shapes_of(position, side).next().is_some(),
        }
    }

    /// Whether `side` has lost its royal piece, or has too few pieces left.
    #[inline]
    pub(super) fn is_spent(&self, position: &Position, side: Side) -> bool {
        let left = || self.all_kinds().map(|kind| self.stock(position, side, kind)).sum::<u32>();
        self.royal.is_some() && self.royals(position, side) == 0
            || self
                .too_few
                .is_some_and(|few| position.side(side).count_ones() <= few && left() <= few)
    }

    /// The outcome of a position in which the mover has no move.
    pub(crate) fn when_stuck(&self, position: &Position) -> Outcome {
        match self.stuck {
            Stuck::Draws if !self.in_check(position, position.mover) => Outcome::Draw,
            Stuck::Counts if !self.in_check(position, position.mover) => Outcome::Count,
            _ => Outcome::Win(!position.mover),
        }
    }
}
