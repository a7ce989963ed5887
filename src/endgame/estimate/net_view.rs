//! What a net makes of a position, with each colour to move.
//!
//! It is shown no earlier moves, so that both views share any bias, and is told a komi that makes
//! the board about even, where it cares most for a point.

use crate::board::{ByColour, Colour, Point, Points, Position};
use crate::endgame::Budget;
use crate::eval::go::{GoEvaluator, GoSearch, Setup, VariantRules};
use crate::go::{Go, Rules};
use crate::net::{NetOutput, NetPosition, NetService, NetView, Symmetry};
use crate::search::{Allowance, Limits, Report};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The megabytes for a search, most of which it leaves to the process.
const SEARCH_MB: usize = 20;

/// A position in which either colour may move.
#[derive(Clone, Copy)]
pub struct Spot {
    pub position: Position,
    /// Who may not retake a ko, and where.
    pub ban: Option<(Colour, Point)>,
    /// Black's lead in prisoners, less komi.
    banked: f32,
}

impl Spot {
    pub fn of(go: &Go) -> Self {
        let taken = go.prisoners(Colour::Black) as f32 - go.prisoners(Colour::White) as f32;
        let ban = go.ko().map(|point| (go.to_move(), point));
        Self { position: *go.position(), ban, banked: taken - go.white_bonus() as f32 }
    }

    /// Black's stones less White's, with those that were captured, and less a constant.
    pub fn stones_played(&self) -> f32 {
        let stones = |colour| self.position.stones(colour).len() as f32;
        stones(Colour::Black) - stones(Colour::White) - self.banked
    }

    /// After a legal move.
    pub fn after(&self, colour: Colour, point: Point) -> Self {
        let mut position = self.position;
        let captured = position.play(colour, point).expect("the point is empty").captured;
        let stone = Points::single(point);
        let takes_ko = position.chain(point) == stone && position.liberties(stone) == captured;
        let ban = captured.first().filter(|_| takes_ko && captured.len() == 1);
        let banked = self.banked + (colour.sign() * captured.len() as i32) as f32;
        Self { position, ban: ban.map(|point| (!colour, point)), banked }
    }
}

#[derive(Clone)]
pub struct Look {
    pub spot: Spot,
    /// With each colour to move, Black's lead at the end.
    pub leads: ByColour<f32>,
    outputs: ByColour<Arc<NetOutput>>,
}

impl Look {
    /// The count: Black's lead if it is not yet known who moves.
    pub fn mean(&self) -> f32 {
        self.leads.0[0].midpoint(self.leads.0[1])
    }

    /// What it is worth to have the move.
    pub fn turn(&self) -> f32 {
        self.leads.0[0] - self.leads.0[1]
    }

    /// The net's chance of a move; below 0 if it is illegal.
    pub fn prior(&self, colour: Colour, point: Point) -> f32 {
        self.outputs[colour].policy[self.spot.position.size().reading_order(point)]
    }

    /// The legal moves among `points`, the likeliest first.
    pub fn moves(&self, colour: Colour, points: Points) -> Vec<(Point, f32)> {
        let moves = (points & self.spot.position.empty()).iter();
        let mut moves: Vec<_> = moves.map(|at| (at, self.prior(colour, at))).collect();
        moves.retain(|it| it.1 >= 0.0);
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        moves
    }

    /// How surely Black gets a point with `first` to move, from -1 to 1.
    pub fn owner(&self, first: Colour, point: Point) -> f32 {
        let order = self.spot.position.size().reading_order(point);
        first.sign() as f32 * self.outputs[first].ownership[order]
    }

    /// The mean of those, so that what the next move decides comes out as doubtful.
    pub fn hold(&self, point: Point) -> f32 {
        self.owner(Colour::Black, point).midpoint(self.owner(Colour::White, point))
    }
}

/// One position in several orientations, in each of which a net errs differently.
pub struct Views(pub Vec<Look>);

impl Views {
    pub fn average(&self, figure: impl Fn(&Look) -> f32) -> f32 {
        self.0.iter().map(figure).sum::<f32>() / self.0.len() as f32
    }

    /// [`Look::hold`] for each point, by index.
    pub fn holds(&self) -> Vec<f32> {
        let mut holds = vec![0.0; Point::LIMIT];
        for point in self.0[0].spot.position.size().points() {
            holds[point.index()] = self.average(|look| look.hold(point));
        }
        holds
    }

    /// How far the net's counts of this board scatter, in points, if its errors on different points
    /// have nothing to do with each other.
    pub fn noise(&self) -> f32 {
        let (holds, size) = (self.holds(), self.0[0].spot.position.size());
        let squares = |look: &Look| -> f32 {
            size.points().map(|at| (look.hold(at) - holds[at.index()]).powi(2)).sum()
        };
        (self.0.iter().map(squares).sum::<f32>() / (self.0.len() - 1).max(1) as f32).sqrt()
    }
}

/// A net, and the count of what it has been asked.
pub struct Lookout {
    service: Arc<NetService>,
    seed: u64,
    evaluations: AtomicU64,
}

impl Lookout {
    pub fn new(service: &Arc<NetService>, seed: u64) -> Self {
        Self { service: Arc::clone(service), seed, evaluations: AtomicU64::new(0) }
    }

    pub fn evaluations(&self) -> u64 {
        self.evaluations.load(Relaxed)
    }

    /// Given a guess at its count, and at the worth of the turn.
    pub fn look(&self, spot: Spot, mean: f32, turn: f32) -> Look {
        self.look_as(spot, mean, turn, Symmetry::PLAIN)
    }

    fn look_as(&self, spot: Spot, mean: f32, turn: f32, symmetry: Symmetry) -> Look {
        let view = |colour: Colour| {
            let komi = (mean + colour.sign() as f32 * turn / 2.0 - spot.banked).floor() + 0.5;
            let mut position = NetPosition::new(spot.position, colour, Rules::JAPANESE, komi);
            position.boards[0].ko = spot.ban.filter(|ban| ban.0 == colour).map(|ban| ban.1);
            let view = NetView { symmetry, optimism: 0.0 };
            let output = self.service.evaluate_as(&position, &position.choices(), view);
            let lead = output.lead_for_points(position.own_komi());
            (colour.sign() as f32 * lead + komi + spot.banked, output)
        };
        self.evaluations.fetch_add(2, Relaxed);
        let (black, white) = rayon::join(|| view(Colour::Black), || view(Colour::White));
        Look { spot, leads: ByColour([black.0, white.0]), outputs: ByColour([black.1, white.1]) }
    }

    /// With a first guess that may be far out.
    pub fn look_afresh(&self, spot: Spot, mean: f32, turn: f32) -> Look {
        let first = self.look(spot, mean, turn);
        let is_near = (first.mean() - mean).abs() + (first.turn() - turn).abs() / 2.0 < 3.0;
        if is_near { first } else { self.look(spot, first.mean(), first.turn()) }
    }

    /// A look, and so many more in other orientations.
    pub fn views(&self, first: &Look, more: usize) -> Views {
        let (mean, turn) = (first.mean(), first.turn());
        let other = |number| self.look_as(first.spot, mean, turn, Symmetry::new(number));
        Views(
            [first.clone()]
                .into_iter()
                .chain([7, 3, 4].into_iter().take(more).map(other))
                .collect(),
        )
    }

    /// A search of the whole board for points, on one thread so that it repeats.
    pub fn search(&self, go: &Go, playouts: u64, budget: &Budget) -> Report {
        let mut go = go.clone();
        if go.passes() > 0 {
            let komi = -f64::from(Spot::of(&go).banked);
            go = Go::from_position(*go.position(), go.to_move(), go.rules, komi);
        }
        go.rules = Rules::JAPANESE;
        let setup = Setup::new(go, VariantRules { for_points: true, ..VariantRules::default() });
        let limits = Limits {
            playouts: Some(playouts),
            time: Some(Allowance::fixed(budget.time_left() / 4)),
            stop: Arc::clone(&budget.stop),
            ..Limits::default()
        };
        self.evaluations.fetch_add(playouts, Relaxed);
        let evaluator = GoEvaluator::by_net(Arc::clone(&self.service), self.seed);
        GoSearch::new(evaluator, 1, SEARCH_MB, self.seed).run(&setup, &(), &limits, &mut |_| {})
    }
}
