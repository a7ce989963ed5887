//! A line of play from the root of a search, with the history that the fast board gives up.

use super::count::Count;
use super::setup::Setup;
use crate::board::{Bitboard, Colour, FastBoard, NOWHERE, Position, stone};
use crate::game::{Action, Seat};
use crate::go::{Go, Tax};
use crate::patterns::playout::Recent;

#[derive(Clone)]
pub struct Line<'a, const W: usize> {
    pub setup: &'a Setup,
    pub board: FastBoard<W>,
    pub colour: Colour,
    pub recent: Recent,
    /// Passes in a row.
    pub passes: u32,
    /// The actions since the root.
    pub depth: usize,
    pub coupons: &'a [f32],
    pub has_button: bool,
    /// Black's lead but for the final area: komi, coupons or button taken, and any tax on stones.
    pub offset: f32,
    hash: u64,
    /// The marks of the positions since the root, or a coupon or button, which lifts every ban.
    marks: Vec<u64>,
    trodden: Bitboard<W>,
}

impl<'a, const W: usize> Line<'a, W> {
    pub fn new(setup: &'a Setup) -> Self {
        let go = &setup.go;
        let mut board = FastBoard::new(go.position());
        board.set_ko(go.ko().map_or(NOWHERE, Bitboard::<W>::cell_of));
        // A client may set a position up as a run of one colour's moves, which says nothing.
        let latest = go.moves().iter().rev().zip([!go.to_move(), go.to_move(), !go.to_move()]);
        let latest = latest.take_while(|(turn, colour)| turn.colour == *colour);
        let mut recent = Recent::default();
        for (cell, (turn, _)) in recent.0.iter_mut().zip(latest) {
            *cell = turn.point.map_or(NOWHERE, Bitboard::<W>::cell_of) as u16;
        }
        Self {
            setup,
            board,
            colour: go.to_move(),
            recent,
            passes: go.passes().min(1),
            depth: 0,
            coupons: setup.coupons(),
            has_button: go.has_button(),
            offset: setup.offset(),
            hash: go.position().zobrist(),
            marks: Vec::new(),
            trodden: setup.trodden.resized(),
        }
    }

    /// Becomes a copy of `root`, a [new](Self::new) line, without allocating.
    pub fn rewind(&mut self, root: &Self) {
        self.board = root.board;
        self.marks.clear();
        (self.colour, self.recent, self.passes) = (root.colour, root.recent, root.passes);
        (self.depth, self.coupons, self.offset) = (0, root.coupons, root.offset);
        (self.hash, self.trodden, self.has_button) = (root.hash, root.trodden, root.has_button);
    }

    pub fn mover(&self) -> Option<Seat> {
        (self.passes < 2).then(|| self.colour.into())
    }

    /// Taking a coupon while there is one, and otherwise passing.
    pub fn pass(&self) -> Action {
        let coupons = self.setup.variant.coupons.as_ref().filter(|_| !self.coupons.is_empty());
        coupons.map_or(Action::PASS, |coupons| coupons.take)
    }

    /// The legal cells, less suicide and any that repeats a position.
    #[inline(always)]
    pub fn moves(&self) -> Bitboard<W> {
        let board = &self.board;
        let mut moves = board.empty();
        for cell in (moves - moves.neighbours()).cells() {
            if !board.breathes(self.colour, cell) {
                moves.clear(cell);
            }
        }
        moves.clear(board.ko());
        if self.depth == 0 {
            moves &= self.setup.legal.resized();
        } else if self.setup.variant.bans_recapture {
            moves -= board.taken();
        }
        let remembers_root = self.coupons.len() == self.setup.coupons().len()
            && self.has_button == self.setup.go.has_button();
        for cell in (moves & self.trodden).cells() {
            let mark = self.setup.mark(self.hash_after(cell), !self.colour);
            if self.marks.contains(&mark) || (remembers_root && self.setup.seen.contains(&mark)) {
                moves.clear(cell);
            }
        }
        moves
    }

    fn hash_after(&self, cell: usize) -> u64 {
        let key = |colour, cell| Position::key(colour, Bitboard::<W>::point_at(cell));
        let chains = FastBoard::<W>::sides(cell).map(|side| self.board.chain(side));
        let mut hash = self.hash ^ key(self.colour, cell);
        for (index, &chain) in chains.iter().enumerate() {
            if self.board.liberty_count(chain) == 1
                && self.board.content(chain) == stone(!self.colour)
                && !chains[..index].contains(&chain)
            {
                hash = self.board.members(chain).fold(hash, |h, cell| h ^ key(!self.colour, cell));
            }
        }
        hash
    }

    /// Plays one of the [`moves`](Self::moves), or the [`pass`](Self::pass).
    pub fn play(&mut self, action: Action) {
        let sign = self.colour.sign() as f32;
        let cell = action.point().map_or(NOWHERE, Bitboard::<W>::cell_of);
        self.passes = if cell == NOWHERE { self.passes + 1 } else { 0 };
        if cell != NOWHERE {
            self.hash = self.hash_after(cell);
            self.board.play(self.colour, cell);
            self.trodden.set(cell);
            self.offset -= sign * f32::from(self.setup.taxes_stones());
        } else {
            self.board.pass();
            let button = std::mem::take(&mut self.has_button).then_some(Go::BUTTON as f32);
            if let Some(prize) = self.coupons.split_off_first().copied().or(button) {
                self.offset += sign * prize;
                self.passes = 0;
                self.marks.clear();
            }
        }
        (self.colour, self.recent) = (!self.colour, self.recent.then(cell));
        self.depth += 1;
        self.marks.push(self.setup.mark(self.hash, self.colour));
    }

    /// Whether the game is over, with a result that the board as it stands decides.
    pub fn is_counted(&self) -> bool {
        self.passes >= 2 && self.setup.counts_as_is()
    }

    /// Black's lead if every stone on the board is alive, and each colour's area.
    #[inline(always)]
    pub fn count(&self) -> (f32, [Bitboard<W>; 2]) {
        let areas = self.board.areas().0;
        let count = &self.setup.variant.count;
        let counted = (*count != Count::Go).then(|| count.lead(&self.board.position())).flatten();
        let lead =
            counted.unwrap_or_else(|| areas[0].len() as f32 - areas[1].len() as f32 - self.tax());
        (lead + self.offset, areas)
    }

    /// What Black loses to the rules' tax. Seki is too rare to look for after every playout.
    fn tax(&self) -> f32 {
        let tax = self.setup.go.rules.tax;
        let is_due = tax == Tax::All || tax == Tax::Seki && self.is_counted();
        if is_due { tax.cost_to_black(&self.board.position()) as f32 } else { 0.0 }
    }
}
