//! The rival of alpha-beta: the tree search that plays Go, with proofs, priors from each move's
//! gain, and leaves valued by the same evaluation after a search of the captures.

use super::Chooser;
use yose::internals::engine::player::Resources;
use yose::internals::game::{Action, Seat};
use yose::internals::random::Random;
use yose::internals::search::{Coverage, Limits, Outcome, Simulation, Style};
use yose::internals::solve::{Problem, Verdict};
use yose::internals::tabletop::{Move, Position, Rules, Tabletop};

/// For sharp priors and steady values.
const STYLE: Style = Style {
    expand_after: 0,
    most_options: 96,
    exploration: 0.55,
    prior_bias: 0.0,
    first_play_penalty: 0.1,
    noise: 0.1,
    probes: 1,
    ..Style::PLAIN
};

struct Copy<'a> {
    rules: &'a Rules,
    root: &'a Position,
    position: Position,
    moves: Vec<Move>,
}

pub fn chooser(resources: Resources, limits: Limits) -> Chooser<'static> {
    let mut search = resources.search();
    Box::new(move |known| {
        let game = known.game().part::<Tabletop>().expect("a board game");
        let (rules, root) = (game.rules(), game.position());
        let copy =
            || Box::new(Copy { rules, root, position: root.clone(), moves: Vec::new() }) as _;
        search.forget();
        search.run(&STYLE, &copy, &limits, &mut |_| {}).candidates[0].action
    })
}

fn settled(rules: &Rules, position: &Position, mut alpha: i32, beta: i32, depth: u32) -> i32 {
    alpha = alpha.max(
        rules.verdict(position).map_or_else(|| rules.evaluate(position), |end| end as i32 * 3000),
    );
    let mut moves = Vec::new();
    if alpha < beta && depth > 0 {
        rules.loud_moves(position, &mut moves);
        moves.retain(|&mv| rules.gain(position, mv) > Some(0));
        moves.sort_by_cached_key(|&mv| std::cmp::Reverse(rules.gain(position, mv)));
    }
    for next in moves.into_iter().map(|mv| rules.after(position, mv)) {
        if alpha >= beta {
            break;
        }
        alpha = alpha.max(match rules.side(&next) == rules.side(position) {
            true => settled(rules, &next, alpha, beta, depth - 1),
            false => -settled(rules, &next, -beta, -alpha, depth - 1),
        });
    }
    alpha
}

impl Simulation for Copy<'_> {
    fn restart(&mut self, _: &mut Random) {
        self.position = self.root.clone();
        self.rules.moves(&self.position, &mut self.moves);
    }

    fn mover(&self) -> Option<Seat> {
        let seat = Seat(self.rules.side(&self.position) as u8);
        (!self.moves.is_empty()).then_some(if self.rules.is_chance(&self.position) {
            Seat::CHANCE
        } else {
            seat
        })
    }

    fn options(&mut self, options: &mut Vec<(Action, f32)>) -> Coverage {
        let weight = |mv| {
            self.rules
                .gain(&self.position, mv)
                .map_or(1.0, |gain| (1.0 + gain as f32 / 50.0).max(0.3))
        };
        options.extend(self.moves.iter().map(|&mv| (self.rules.action(mv), weight(mv))));
        Coverage::Complete
    }

    fn play(&mut self, action: Action) {
        let mv = self.moves.iter().find(|&&mv| self.rules.action(mv) == action).expect("an option");
        self.position = self.rules.after(&self.position, *mv);
        self.rules.moves(&self.position, &mut self.moves);
    }

    fn evaluate(&mut self, _: &mut Random, outcome: &mut Outcome) {
        let (rules, position, side) = (self.rules, &self.position, self.rules.side(&self.position));
        let end = self
            .moves
            .is_empty()
            .then(|| rules.verdict(position).unwrap_or_else(|| rules.when_stuck(position)));
        let win = match end {
            Some(end) => (end as i32 + 1) as f32 / 2.0,
            None => 1.0 / (1.0 + (-settled(rules, position, -9000, 9000, 6) as f32 / 350.0).exp()),
        };
        outcome.set_duel(if side == 0 { win } else { 1.0 - win }, 0.0);
        let decided = end.filter(|&end| end != Verdict::Draw);
        outcome.proven = decided.map(|end| Seat(side as u8 ^ u8::from(end == Verdict::Loss)));
    }
}
