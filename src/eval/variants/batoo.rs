//! Batoo's open play for the search: stones and passes, with marks and bases in the count. While
//! the enemy hides a stone, each visit draws its place afresh from the [`belief`].

use super::course::{Course, area_lead};
use super::{area_style, game_of};
use crate::board::{Bitboard, Colour, Point, in_size_class};
use crate::eval::go::priors;
use crate::game::{Action, Known, Seat};
use crate::go::variants::Batoo;
use crate::go::variants::batoo::{Hidden, MARK};
use crate::patterns::playout::Playout;
use crate::random::Random;
use crate::search::{Coverage, Outcome, Simulation, Style};

pub fn style(known: &Known) -> Style {
    let game = game_of::<Batoo>(known);
    Style { hidden: game.is_hiding(!known.seat().colour()), ..area_style(game.size()) }
}

pub fn simulation(known: &Known) -> Box<dyn Simulation> {
    let (game, colour) = (game_of::<Batoo>(known), known.seat().colour());
    in_size_class!(game.size(), W => Box::new(Simulated::<W>::new(game, colour)))
}

/// Where `owner`'s hidden stone may be, each place with its probability: that of the move when
/// it was made, but flatter, as the owner wants a surprise.
pub fn belief(game: &Batoo, owner: Colour) -> Vec<(Point, f32)> {
    let Hidden::Secret { turn, .. } = game.hidden[owner] else { return Vec::new() };
    let (mut then, earlier) = (*game.board().start(), &game.board().moves()[..turn]);
    for played in earlier {
        played.point.inspect(|&point| _ = then.play(played.colour, point));
    }
    let moves = priors(&then, owner, earlier.last().and_then(|last| last.point));
    let total: f32 = moves.iter().map(|option| option.1).sum();
    let weight = |point: Point| {
        let prior = moves.iter().find(|option| option.0 == point.into());
        let share = prior.map_or(0.0, |prior| prior.1 / total);
        with_mark(share, game.mark(point)).powf(0.75) + 1e-3
    };
    let mut places: Vec<_> = game.hiding_places(owner).iter().map(|at| (at, weight(at))).collect();
    let total: f32 = places.iter().map(|place| place.1).sum();
    places.iter_mut().for_each(|place| place.1 /= total);
    places
}

/// A move's share of the prior, given what the mark under it gains.
fn with_mark(share: f32, mark: i32) -> f32 {
    match mark.signum() {
        1 => share + 0.08,
        -1 => share * 0.15,
        _ => share,
    }
}

/// What the count needs beside the board.
#[derive(Clone, Copy)]
struct Ledger<const W: usize> {
    plus: Bitboard<W>,
    minus: Bitboard<W>,
    bases: [Bitboard<W>; 2],
    /// Black's points for marks, bid and scan, less White's.
    bonus: i32,
}

impl<const W: usize> Ledger<W> {
    fn mark(&self, cell: usize) -> i32 {
        MARK * (i32::from(self.plus.has(cell)) - i32::from(self.minus.has(cell)))
    }

    fn trigger(&mut self, colour: Colour, cell: usize) {
        self.bonus += colour.sign() * self.mark(cell);
        self.plus.clear(cell);
        self.minus.clear(cell);
    }

    /// Playouts are blind to marks, so the stones that they put on them trigger nothing.
    fn lead(&self, [black, white]: [Bitboard<W>; 2]) -> f32 {
        let bases = area_lead([black & self.bases[0], white & self.bases[1]]);
        let area = area_lead([black - self.minus, white - self.minus]);
        area + (MARK - 1) as f32 * bases + self.bonus as f32
    }
}

struct Simulated<const W: usize> {
    root: (Course<W>, Ledger<W>),
    belief: Vec<(Point, f32)>,
    course: Course<W>,
    ledger: Ledger<W>,
    /// The root's options are those of the board as it looks, without the stone that was drawn.
    is_at_root: bool,
    playout: Playout,
}

impl<const W: usize> Simulated<W> {
    fn new(game: &Batoo, colour: Colour) -> Self {
        let go = game.board();
        let last = go.moves().last().and_then(|last| last.point);
        let course = Course::new(go.position(), colour, last, game.passes);
        let mut ledger = Ledger {
            plus: game.plus.resized(),
            minus: game.minus.resized(),
            bases: game.bases.0.map(|bases| bases.resized()),
            bonus: game.bonus[Colour::Black] - game.bonus[Colour::White],
        };
        game.secret(colour).inspect(|&own| ledger.trigger(colour, Bitboard::<W>::cell_of(own)));
        let (belief, playout) = (belief(game, !colour), Playout::new(go.size(), false));
        Self { root: (course, ledger), belief, course, ledger, is_at_root: true, playout }
    }
}

impl<const W: usize> Simulation for Simulated<W> {
    fn restart(&mut self, random: &mut Random) {
        (self.course, self.ledger) = self.root;
        let place = self.belief.get(random.weighted(self.belief.iter().map(|place| place.1)));
        self.is_at_root = true;
        if let Some(cell) = place.map(|place| Bitboard::<W>::cell_of(place.0)) {
            self.course.board.play(!self.course.colour, cell);
            self.ledger.trigger(!self.course.colour, cell);
        }
    }

    fn mover(&self) -> Option<Seat> {
        self.course.mover()
    }

    fn options(&mut self, options: &mut Vec<(Action, f32)>) -> Coverage {
        let (course, ledger) = if self.is_at_root {
            (&self.root.0, &self.root.1)
        } else {
            (&self.course, &self.ledger)
        };
        course.stones(options);
        let total: f32 = options.iter().map(|option| option.1).sum();
        for (action, weight) in options.iter_mut() {
            let cell = Bitboard::<W>::cell_of(action.point().expect("a stone"));
            *weight = with_mark(*weight / total, ledger.mark(cell));
        }
        course.add_pass(options);
        Coverage::Partial
    }

    fn allows(&self, action: Action) -> bool {
        self.course.allows(action)
    }

    fn play(&mut self, action: Action) {
        let mover = self.course.colour;
        action.point().inspect(|&point| self.ledger.trigger(mover, Bitboard::<W>::cell_of(point)));
        self.course.play(action);
        self.ledger.bases[!mover as usize] -= self.course.board.taken();
        self.is_at_root = false;
    }

    fn evaluate(&mut self, random: &mut Random, outcome: &mut Outcome) {
        self.course.finish(&mut self.playout, &|areas| self.ledger.lead(areas), random, outcome);
    }

    fn add_ownership(&self, sums: &mut [f32]) {
        self.course.add_ownership(sums);
    }
}
