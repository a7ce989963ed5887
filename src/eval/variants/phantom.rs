//! Phantom Go for the search: each visit draws the enemy's stones afresh from the player's
//! [`Memory`], tries one move on that board and plays the game out.
//!
//! The tree is one move deep, since a deeper one would have the enemy answer a stone that it cannot
//! see. An illegal try costs nothing, so a move is judged only on the boards where it is legal.

use super::course::{Course, area_lead};
use super::{action_at, area_style, game_of, position_of};
use crate::board::{Bitboard, Colour, Size, in_size_class};
use crate::game::{Action, Known, Seat};
use crate::go::variants::Phantom;
use crate::go::variants::phantom::Memory;
use crate::patterns::playout::Playout;
use crate::random::Random;
use crate::search::{Coverage, Outcome, Simulation, Style};

/// The boards over which priors are averaged.
const PRIOR_BOARDS: usize = 12;

pub fn style(known: &Known) -> Style {
    let style = area_style(game_of::<Phantom>(known).size());
    Style { hidden: true, expand_after: u32::MAX, first_width: 24.0, ..style }
}

pub fn simulation(known: &Known) -> Box<dyn Simulation> {
    let (game, colour) = (game_of::<Phantom>(known), known.seat().colour());
    in_size_class!(game.size(), W => Box::new(Simulated::<W>::new(game, colour)))
}

struct Simulated<const W: usize> {
    size: Size,
    colour: Colour,
    memory: Memory<W>,
    passes: u32,
    komi: f32,
    course: Course<W>,
    playout: Playout,
}

impl<const W: usize> Simulated<W> {
    fn new(game: &Phantom, colour: Colour) -> Self {
        let (size, memory) = (game.size(), game.memory(colour).narrowed());
        let course = Course::new(&position_of::<W>(size, Default::default()), colour, None, 0);
        let (passes, komi) = (game.passes(), game.komi() as f32);
        Self { size, colour, memory, passes, komi, course, playout: Playout::new(size, false) }
    }

    fn imagine(&self, random: &mut Random) -> Course<W> {
        let mut stones = [self.memory.own, self.memory.imagine(Bitboard::board(self.size), random)];
        stones.rotate_left(self.colour as usize);
        Course::new(&position_of(self.size, stones), self.colour, None, self.passes)
    }
}

impl<const W: usize> Simulation for Simulated<W> {
    fn restart(&mut self, random: &mut Random) {
        self.course = self.imagine(random);
    }

    fn mover(&self) -> Option<Seat> {
        self.course.mover()
    }

    fn options(&mut self, options: &mut Vec<(Action, f32)>) -> Coverage {
        let Memory { own, found, refused, .. } = self.memory;
        let open = Bitboard::board(self.size) - own - found - refused;
        options.extend(open.cells().map(|cell| (action_at::<W>(cell), 1e-3)));
        let (mut random, mut priors) = (Random::new(0), Vec::new());
        for _ in 0..PRIOR_BOARDS {
            priors.clear();
            self.imagine(&mut random).stones(&mut priors);
            let total: f32 = priors.iter().map(|prior| prior.1.sqrt()).sum();
            for &(action, weight) in &priors {
                if let Ok(index) = options.binary_search_by_key(&action, |option| option.0) {
                    options[index].1 += weight.sqrt() / total;
                }
            }
        }
        self.course.add_pass(options);
        Coverage::Partial
    }

    fn allows(&self, action: Action) -> bool {
        self.course.allows(action)
    }

    fn play(&mut self, action: Action) {
        self.course.play(action);
    }

    fn evaluate(&mut self, random: &mut Random, outcome: &mut Outcome) {
        let lead = |areas| area_lead(areas) - self.komi;
        if self.course.passes >= 2 {
            outcome.set_lead(lead(self.course.board.areas().0));
        } else {
            self.course.finish(&mut self.playout, &lead, random, outcome);
        }
    }

    fn add_ownership(&self, sums: &mut [f32]) {
        self.course.add_ownership(sums);
    }
}
