//! A line of alternating stones on the fast board, with Go's priors and playouts: the part that
//! paper, Batoo and Phantom Go share. It knows simple ko only.

use super::{action_at, add_pass, worse_for};
use crate::board::{Bitboard, Colour, FastBoard, NOWHERE, Point, Position};
use crate::game::{Action, Seat};
use crate::patterns::playout::{Playout, Recent};
use crate::patterns::prior::weigh;
use crate::random::Random;
use crate::search::Outcome;

#[derive(Clone, Copy)]
pub struct Course<const W: usize> {
    pub board: FastBoard<W>,
    pub colour: Colour,
    /// The colour to move at the root.
    searcher: Colour,
    recent: Recent,
    pub passes: u32,
    /// Whether the searcher's pass has left the game to end as it stands.
    is_conceded: bool,
}

impl<const W: usize> Course<W> {
    pub fn new(position: &Position, colour: Colour, last: Option<Point>, passes: u32) -> Self {
        let recent = Recent::default().then(last.map_or(NOWHERE, Bitboard::<W>::cell_of));
        let board = FastBoard::new(position);
        Self { board, colour, searcher: colour, recent, passes: passes.min(1), is_conceded: false }
    }

    pub fn mover(&self) -> Option<Seat> {
        (self.passes < 2).then(|| self.colour.into())
    }

    fn is_legal(&self, cell: usize) -> bool {
        self.board.empty().has(cell)
            && cell != self.board.ko()
            && self.board.breathes(self.colour, cell)
    }

    pub fn allows(&self, action: Action) -> bool {
        action.point().is_none_or(|point| self.is_legal(Bitboard::<W>::cell_of(point)))
    }

    /// Adds the legal stones, with their priors.
    pub fn stones(&self, options: &mut Vec<(Action, f32)>) {
        let mut moves = Bitboard::EMPTY;
        self.board.empty().cells().for_each(|cell| moves.set_if(cell, self.is_legal(cell)));
        weigh(&self.board, self.colour, self.recent, moves, options);
    }

    pub fn add_pass(&self, options: &mut Vec<(Action, f32)>) {
        add_pass(options, Action::PASS, self.board.size(), self.passes > 0);
    }

    pub fn play(&mut self, action: Action) {
        let cell = action.point().map_or(NOWHERE, Bitboard::<W>::cell_of);
        if cell == NOWHERE {
            self.board.pass();
            self.passes += 1;
            self.is_conceded |= self.colour == self.searcher;
        } else {
            self.board.play(self.colour, cell);
            (self.passes, self.is_conceded) = (0, false);
        }
        (self.colour, self.recent) = (!self.colour, self.recent.then(cell));
    }

    /// Plays to the end and judges by `lead`, which is Black's for each colour's area.
    pub fn finish(
        &mut self,
        playout: &mut Playout,
        lead: &dyn Fn([Bitboard<W>; 2]) -> f32,
        random: &mut Random,
        outcome: &mut Outcome,
    ) {
        let as_is = self.is_conceded.then(|| lead(self.board.areas().0));
        playout.run(&mut self.board, self.colour, self.recent, &[], random);
        let played_out = lead(self.board.areas().0);
        outcome.set_lead(worse_for(self.searcher, played_out, as_is.unwrap_or(played_out)));
        let seats = [self.colour.into(), (!self.colour).into()];
        for (turn, &cell) in playout.turns.iter().enumerate().rev() {
            if usize::from(cell) != NOWHERE {
                let weight = 255 - 160 * turn / playout.turns.len();
                outcome.note(seats[turn % 2], action_at::<W>(cell.into()), weight as u8);
            }
        }
    }

    pub fn add_ownership(&self, sums: &mut [f32]) {
        super::add_ownership(self.board.size(), self.board.areas().0, sums);
    }
}

pub fn area_lead<const W: usize>([black, white]: [Bitboard<W>; 2]) -> f32 {
    black.len() as f32 - white.len() as f32
}
