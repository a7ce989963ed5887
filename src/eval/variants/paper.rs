//! Paper Go for the search. A marked chain is as good as stones of its captor that cannot die, so
//! that is what the board makes of it, in the tree and in playouts.

use super::course::{Course, area_lead};
use super::{area_style, game_of};
use crate::board::{Bitboard, Colour, in_size_class};
use crate::game::{Action, Known, Seat};
use crate::go::Go;
use crate::go::variants::Paper;
use crate::patterns::playout::Playout;
use crate::random::Random;
use crate::search::{Coverage, Outcome, Simulation, Style};

pub fn style(known: &Known) -> Style {
    area_style(game_of::<Go>(known).size())
}

pub fn simulation(known: &Known) -> Box<dyn Simulation> {
    let (go, marked) = (game_of::<Go>(known), game_of::<Paper>(known).marked());
    in_size_class!(go.size(), W => Box::new(Simulated::<W>::new(go, marked.resized())))
}

struct Simulated<const W: usize> {
    root: Course<W>,
    course: Course<W>,
    playout: Playout,
    komi: f32,
}

impl<const W: usize> Simulated<W> {
    fn new(go: &Go, marked: Bitboard<W>) -> Self {
        let last = go.moves().last().and_then(|last| last.point);
        let mut root = Course::new(go.position(), go.to_move(), last, go.passes());
        for tomb in marked.components() {
            let walls = |&colour: &Colour| tomb.neighbours().meets(root.board.stones(colour));
            // Only a suicide that fills the whole board leaves no captor, and no move either.
            if let Some(captor) = Colour::BOTH.into_iter().find(walls) {
                root.board.entomb(captor, tomb);
            }
        }
        let mut playout = Playout::new(go.size(), false);
        playout.entombs = true;
        Self { root, course: root, playout, komi: go.white_bonus() as f32 }
    }
}

impl<const W: usize> Simulation for Simulated<W> {
    fn restart(&mut self, _: &mut Random) {
        self.course = self.root;
    }

    fn mover(&self) -> Option<Seat> {
        self.course.mover()
    }

    fn options(&mut self, options: &mut Vec<(Action, f32)>) -> Coverage {
        let Course { board, colour, .. } = &self.course;
        self.course.stones(options);
        // Any capture makes life, so no stone is small enough to give away.
        for (action, weight) in options.iter_mut() {
            let cell = Bitboard::<W>::cell_of(action.point().expect("a stone"));
            let takes = |colour: Colour| {
                let prey = Bitboard::<W>::single_cell(cell).neighbours() & board.stones(!colour);
                prey.cells().any(|stone| board.liberty_count(board.chain(stone)) == 1)
            };
            if takes(*colour) || takes(!*colour) {
                *weight *= 4.0;
            } else if board.liberties_after(*colour, cell).len() < 2 {
                *weight *= 0.1;
            }
        }
        self.course.add_pass(options);
        Coverage::Partial
    }

    fn play(&mut self, action: Action) {
        self.course.play(action);
        self.course.board.entomb(!self.course.colour, self.course.board.taken());
    }

    fn evaluate(&mut self, random: &mut Random, outcome: &mut Outcome) {
        let lead = |areas| area_lead(areas) - self.komi;
        self.course.finish(&mut self.playout, &lead, random, outcome);
    }

    fn add_ownership(&self, sums: &mut [f32]) {
        self.course.add_ownership(sums);
    }
}
