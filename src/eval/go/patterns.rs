//! The evaluator that needs no net: learnt priors in the tree, and a playout at each leaf.

use super::line::Line;
use super::setup::Setup;
use crate::board::{
    Bitboard, Colour, FastBoard, Grid, NOWHERE, Point, Position, in_size_class, tuned,
};
use crate::game::{Action, Seat};
use crate::go::Go;
use crate::patterns::playout::{Playout, Recent};
use crate::patterns::prior::weigh;
use crate::random::Random;
use crate::search::{Aim, Coverage, Outcome, Simulation, Style};

pub fn style(setup: &Setup) -> Style {
    let points = setup.go.size().area();
    // About how far the scores of playouts stray.
    let scale = 0.8 * (points as f32).sqrt();
    let aim = if setup.is_for_points() {
        Aim::Points { scale: 2.0 * scale }
    } else {
        Aim::WinAndPoints { scale }
    };
    Style { aim, rave_actions: Point::LIMIT, points, ..Style::PATTERNS }
}

/// Black is seat 0, and ownership is in reading order.
pub fn simulation(setup: &Setup) -> Box<dyn Simulation + '_> {
    in_size_class!(setup.go.size(), W => Box::new(Simulated::<W>::new(setup)))
}

/// The board at the end of one playout.
pub fn playout(position: &Position, to_move: Colour, random: &mut Random) -> Position {
    in_size_class!(position.size(), W => {
        let mut board = FastBoard::<W>::new(position);
        Playout::new(position.size(), false).run(&mut board, to_move, Recent::default(), &[], random);
        board.position()
    })
}

/// The weight of each move that is no suicide, given the enemy's `last`. Ko is not considered.
pub fn priors(position: &Position, to_move: Colour, last: Option<Point>) -> Vec<(Action, f32)> {
    let mut options = Vec::new();
    in_size_class!(position.size(), W => {
        let board = FastBoard::<W>::new(position);
        let mut moves = Bitboard::EMPTY;
        board.empty().cells().for_each(|cell| moves.set_if(cell, board.breathes(to_move, cell)));
        let recent = Recent::default().then(last.map_or(NOWHERE, Bitboard::<W>::cell_of));
        weigh(&board, to_move, recent, moves, &mut options);
    });
    options
}

struct Simulated<'a, const W: usize> {
    root: Line<'a, W>,
    line: Line<'a, W>,
    playout: Playout,
    /// Black's and White's, in the last evaluation.
    areas: [Bitboard<W>; 2],
}

impl<'a, const W: usize> Simulated<'a, W> {
    fn new(setup: &'a Setup) -> Self {
        let root = Line::new(setup);
        let playout = Playout::new(setup.go.size(), setup.variant.bans_recapture);
        Self { line: root.clone(), root, playout, areas: [Bitboard::EMPTY; 2] }
    }

    /// The playout's turns, up to the last that ended on a border. Real players would stop there.
    fn real_turns(&self) -> &[u16] {
        let [black, white] = self.areas;
        let border = (black & white.neighbours()) | (white & black.neighbours());
        let turns = &self.playout.turns;
        &turns[..turns.iter().rposition(|&cell| border.has(cell.into())).map_or(0, |at| at + 1)]
    }

    /// Black's stones less White's in those turns, each of which costs a point of territory.
    fn paid_stones(&self) -> f32 {
        let signs = [1, -1].into_iter().cycle().zip(self.real_turns());
        let own: i32 = signs.map(|(sign, &cell)| sign * i32::from(cell != NOWHERE as u16)).sum();
        (own * self.line.colour.sign()) as f32
    }

    /// Tells RAVE who played where first. Early moves say more about the position than late ones.
    #[inline(always)]
    fn note_turns(&self, outcome: &mut Outcome) {
        let turns = &self.playout.turns;
        let fading = (160 << 16) / turns.len().max(1);
        let seats = [self.line.colour.into(), (!self.line.colour).into()];
        for (turn, &cell) in turns.iter().enumerate().rev() {
            let weight = (255 - ((turn * fading) >> 16)) as u8;
            outcome.note(seats[turn % 2], Action(Self::ACTIONS[cell.into()]), weight);
        }
    }

    /// The action of each cell. Those off the board have one that RAVE ignores.
    const ACTIONS: &'static Grid<u16, W> = &Grid::point_indices();
}

impl<const W: usize> Simulation for Simulated<'_, W> {
    fn restart(&mut self, _: &mut Random) {
        self.line.rewind(&self.root);
    }

    fn mover(&self) -> Option<Seat> {
        self.line.mover()
    }

    fn options(&mut self, options: &mut Vec<(Action, f32)>) -> Coverage {
        let line = &self.line;
        weigh(&line.board, line.colour, line.recent, line.moves(), options);
        let total: f32 = options.iter().map(|option| option.1).sum();
        // The games that the priors were learnt from stop before anybody passes.
        let filled = 1.0 - options.len() as f32 / line.board.size().area() as f32;
        let is_due = line.passes > 0 || !line.coupons.is_empty();
        let odds = if is_due { 0.3 } else { 1e-5 + 0.2 * filled.powi(12) };
        options.push((line.pass(), if options.is_empty() { 1.0 } else { odds * total }));
        if line.setup.go.rules.suicide { Coverage::Partial } else { Coverage::Complete }
    }

    fn play(&mut self, action: Action) {
        self.line.play(action);
    }

    fn evaluate(&mut self, random: &mut Random, outcome: &mut Outcome) {
        let line = &mut self.line;
        if line.is_counted() {
            let lead;
            (lead, self.areas) = line.count();
            outcome.set_lead(lead);
            outcome.proven = (lead != 0.0).then(|| Colour::BOTH[usize::from(lead < 0.0)].into());
            return;
        }
        self.playout.run(&mut line.board, line.colour, line.recent, line.coupons, random);
        let mut lead = self.playout.coupon_lead;
        tuned(
            #[inline(always)]
            || {
                let (counted, areas) = self.line.count();
                (lead, self.areas) = (lead + counted, areas);
                self.note_turns(outcome);
            },
        );
        if self.line.setup.taxes_stones() {
            lead -= self.paid_stones();
        }
        if self.line.has_button {
            let mover = self.line.colour;
            let taker = [mover, !mover][self.real_turns().len() % 2];
            lead += taker.sign() as f32 * Go::BUTTON as f32;
        }
        outcome.set_lead(lead);
    }

    fn add_ownership(&self, sums: &mut [f32]) {
        let width = self.line.board.size().width();
        tuned(
            #[inline(always)]
            || {
                for (row, sums) in sums.chunks_exact_mut(width).rev().enumerate() {
                    let [black, white] = [self.areas[0].row(row), self.areas[1].row(row)];
                    for (column, sum) in (0..32).zip(sums) {
                        *sum +=
                            ((black >> column & 1) as i32 - (white >> column & 1) as i32) as f32;
                    }
                }
            },
        );
    }
}
