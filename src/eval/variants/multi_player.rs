//! Go of many colours for the search. Every seat is paid its own team's result, so each colour in
//! the tree plays for itself and its partners, and against all the rest.

use super::light::Light;
use super::{action_at, add_pass, area_style, game_of, position_of};
use crate::board::{Bitboard, Colour, Point, Size, in_size_class};
use crate::eval::go::priors;
use crate::game::{Action, Known, Seat};
use crate::go::variants::MultiPlayer;
use crate::go::variants::multi_player::MOST_COLOURS;
use crate::random::Random;
use crate::search::{Coverage, Outcome, Simulation, Style};

pub fn style(known: &Known) -> Style {
    Style { points: 0, first_width: 12.0, ..area_style(game_of::<MultiPlayer>(known).size) }
}

pub fn simulation(known: &Known) -> Box<dyn Simulation> {
    let game = game_of::<MultiPlayer>(known);
    in_size_class!(game.size, W => Box::new(Simulated::<W>::new(game)))
}

#[derive(Clone, Copy)]
struct Round<const W: usize> {
    board: Light<W>,
    colour: usize,
    passes: usize,
}

struct Simulated<const W: usize> {
    size: Size,
    resigned: [bool; MOST_COLOURS],
    root: Round<W>,
    round: Round<W>,
    turns: Vec<(usize, usize)>,
}

impl<const W: usize> Simulated<W> {
    fn new(game: &MultiPlayer) -> Self {
        let board = Light::new(game.table, game.size, game.stones.map(|stones| stones.resized()));
        let root = Round { board, colour: game.to_move, passes: game.passes };
        Self { size: game.size, resigned: game.resigned, root, round: root, turns: Vec::new() }
    }

    fn end_turn(&mut self, passed: bool) {
        let (round, players) = (&mut self.round, self.root.board.table.players);
        round.passes = if passed { round.passes + 1 } else { 0 };
        round.colour = (round.colour + 1) % players;
        if self.resigned[round.colour] {
            self.end_turn(true);
        }
    }
}

impl<const W: usize> Simulation for Simulated<W> {
    fn restart(&mut self, _: &mut Random) {
        self.round = self.root;
    }

    fn mover(&self) -> Option<Seat> {
        (self.round.passes < self.round.board.table.players)
            .then_some(Seat(self.round.colour as u8))
    }

    /// The priors are Go's, for the mover's team against all others as one colour.
    fn options(&mut self, options: &mut Vec<(Action, f32)>) -> Coverage {
        let Round { board, colour, passes } = &self.round;
        let (empty, friends) = (board.empty(), board.table.allied(&board.stones, *colour));
        let enemies = board.all - empty - friends;
        let duel = priors(
            &position_of(self.size, [friends, enemies]),
            Colour::Black,
            (board.last & enemies).first(),
        );
        let total: f32 = duel.iter().map(|prior| prior.1.sqrt()).sum();
        let mut shares = [0.0; Point::LIMIT];
        duel.iter().for_each(|prior| shares[usize::from(prior.0.0)] = prior.1.sqrt() / total);
        for cell in empty.cells() {
            let Some(after) = board.after(*colour, cell) else { continue };
            let captures = after.iter().fold(enemies, |gone, &stones| gone - stones).len();
            let action = action_at::<W>(cell);
            options.push((action, 1e-4 + shares[usize::from(action.0)] + 0.1 * captures as f32));
        }
        add_pass(options, Action::PASS, self.size, *passes > 0);
        Coverage::Partial
    }

    fn play(&mut self, action: Action) {
        if let Some(cell) = action.point().map(Bitboard::<W>::cell_of) {
            let after =
                self.round.board.after(self.round.colour, cell).expect("an option is legal");
            self.round.board.show(after, Bitboard::single_cell(cell));
        }
        self.end_turn(action == Action::PASS);
    }

    fn evaluate(&mut self, random: &mut Random, outcome: &mut Outcome) {
        let (table, all) = (self.round.board.table, self.round.board.all);
        let as_is = table.areas(&self.round.board.stones, all);
        // Once the searcher has passed, the others end the game at once if that hurts it.
        let ahead = (self.round.colour + table.players - self.root.colour) % table.players;
        let has_passed = ahead > 0 && self.round.passes >= ahead;
        self.turns.clear();
        while self.mover().is_some() && self.turns.len() < 3 * self.size.area() {
            let placed = self.round.board.play(self.round.colour, random);
            self.turns.extend(placed.map(|cell| (self.round.colour, cell)));
            self.end_turn(placed.is_none());
        }
        let lead = |areas: &[Bitboard<W>; MOST_COLOURS], colour: usize| {
            let is_rival =
                |&other: &usize| table.team[other] != table.team[colour] && !self.resigned[other];
            let best = (0..table.players).filter(is_rival).map(|rival| areas[rival].len()).max();
            areas[colour].len() as f32 - best.unwrap_or(0) as f32
        };
        let mut areas = table.areas(&self.round.board.stones, all);
        if has_passed && lead(&as_is, self.root.colour) < lead(&areas, self.root.colour) {
            areas = as_is;
        }
        let is_draw = (0..table.players).all(|colour| lead(&areas, colour) == 0.0);
        for colour in 0..table.players {
            outcome.scores[colour] = lead(&areas, colour);
            outcome.wins[colour] =
                if is_draw { 0.5 } else { f32::from(outcome.scores[colour] >= 0.0) };
        }
        for (turn, &(colour, cell)) in self.turns.iter().enumerate().rev() {
            outcome.note(
                Seat(colour as u8),
                action_at::<W>(cell),
                (255 - 160 * turn / self.turns.len()) as u8,
            );
        }
    }
}
