//! Card Go and Cardie for the search. Cards and rolls are chance nodes, and each stone or removal is
//! one step of a turn. Playouts draw and roll too, and turn to Go's once the piles are empty.

mod hand;

use super::course::area_lead;
use super::light::Light;
use super::{action_at, add_ownership, add_pass, area_style, game_of, position_of, worse_for};
use crate::board::{Bitboard, Colour, FastBoard, Point, Size, in_size_class};
use crate::eval::go::priors;
use crate::game::{Action, Known, Seat};
use crate::go::variants::cards::FACES;
use crate::go::variants::cards::{Cards, DECK, Phase, Step};
use crate::go::variants::multi_player::{Seating, Stones};
use crate::patterns::playout::{Playout, Recent};
use crate::random::Random;
use crate::search::{Coverage, Outcome, Simulation, Style};
use hand::{Hand, Stage};
use std::sync::Arc;

const DUEL: Seating =
    Seating { players: 2, team: [0, 1, 2, 3, 4, 5], joined: false, suicide: false };

pub fn style(known: &Known) -> Style {
    let style = area_style(game_of::<Cards>(known).position.size());
    Style { first_width: 10.0, expand_after: 3, ..style }
}

pub fn simulation(known: &Known) -> Box<dyn Simulation> {
    let game = game_of::<Cards>(known);
    in_size_class!(game.position.size(), W => Box::new(Simulated::<W>::new(game)))
}

struct Simulated<const W: usize> {
    size: Size,
    komi: f32,
    root: Hand<W>,
    hand: Hand<W>,
    /// Whether the searcher's pass has left the game to end as it stands.
    is_conceded: bool,
    playout: Playout,
    turns: Vec<(Colour, usize)>,
    areas: [Bitboard<W>; 2],
}

impl<const W: usize> Simulated<W> {
    fn new(game: &Cards) -> Self {
        let size = game.position.size();
        let mut stones = Stones::default();
        stones[..2]
            .copy_from_slice(&Colour::BOTH.map(|colour| game.position.stones(colour).resized()));
        let (stage, named) = match game.phase {
            Phase::Choose => (Stage::Choose, None),
            Phase::Draw => (Stage::Draw, None),
            Phase::Roll => (Stage::Roll, None),
            Phase::Shape { card, named, .. } => (Stage::Card(card), Some(named)),
            Phase::Remove { named } => (Stage::Card(DECK.len() - 1), Some(named)),
            Phase::Stones { left, any_placed } => (Stage::Stones { left, any_placed }, None),
            Phase::Ordinary => (Stage::Ordinary, None),
        };
        let root = Hand {
            placements: Arc::new(DECK.map(|card| card.placements(size))),
            has_die: game.has_die,
            board: Light::new(DUEL, size, stones),
            colour: game.to_move,
            stage,
            named: named.unwrap_or_default().resized(),
            piles: game.piles,
            passes: game.passes.min(1),
        };
        let (playout, komi) = (Playout::new(size, false), game.komi as f32);
        let (turns, areas) = Default::default();
        Self { size, komi, hand: root.clone(), root, is_conceded: false, playout, turns, areas }
    }

    /// The weight in Go of a stone on each point, by its index.
    fn stone_priors(&self) -> [f32; Point::LIMIT] {
        let Hand { board, colour, .. } = &self.hand;
        let position = position_of(self.size, [board.stones[0], board.stones[1]]);
        let moves = priors(&position, *colour, (board.last & self.hand.enemies()).first());
        let total: f32 = moves.iter().map(|prior| prior.1).sum();
        let mut shares = [1e-4; Point::LIMIT];
        moves.iter().for_each(|prior| shares[usize::from(prior.0.0)] += prior.1 / total);
        shares
    }

    /// Each next stone of a shape is as likely as the best placement that has it.
    fn shape_options(&self, card: usize, options: &mut Vec<(Action, f32)>) {
        let (hand, empty, priors) = (&self.hand, self.hand.board.empty(), self.stone_priors());
        let mut best = [0.0f32; Point::LIMIT];
        for &shape in &hand.placements[card] {
            let is_open = shape.is_within(empty) && hand.named.is_within(shape);
            let Some(after) = is_open.then(|| hand.after(shape)).flatten() else { continue };
            let stones: f32 = shape.iter().map(|point| priors[point.index()].sqrt()).sum();
            let merit = hand.merit(shape, &after) as f32;
            let weight = stones * stones * if merit > 0.0 { merit } else { 0.2 / (1.0 - merit) };
            for point in (shape - hand.named).iter() {
                best[point.index()] = best[point.index()].max(weight);
            }
        }
        options.extend(
            empty
                .iter()
                .map(|point| (point.into(), best[point.index()]))
                .filter(|option| option.1 > 0.0),
        );
    }

    /// Stones that press on ours are likelier to go.
    fn removal_options(&self, options: &mut Vec<(Action, f32)>) {
        let own = self.hand.board.stones[self.hand.colour as usize] | self.hand.named;
        for point in (self.hand.enemies() - self.hand.named).iter() {
            let contact = (Bitboard::single(point).neighbours() & own).len();
            options.push((Step::Remove(point).into(), (1 + contact * contact) as f32));
        }
    }

    fn areas_now(&self) -> [Bitboard<W>; 2] {
        let areas = DUEL.areas(&self.hand.board.stones, self.hand.board.all);
        [areas[0], areas[1]]
    }
}

impl<const W: usize> Simulation for Simulated<W> {
    fn restart(&mut self, _: &mut Random) {
        (self.hand, self.is_conceded) = (self.root.clone(), false);
    }

    fn mover(&self) -> Option<Seat> {
        let is_chance = matches!(self.hand.stage, Stage::Draw | Stage::Roll);
        (self.hand.passes < 2)
            .then(|| if is_chance { Seat::CHANCE } else { self.hand.colour.into() })
    }

    fn options(&mut self, options: &mut Vec<(Action, f32)>) -> Coverage {
        let hand = &self.hand;
        match hand.stage {
            Stage::Choose => {
                options.extend(hand.has_cards().then_some((Step::ChooseCard.into(), 0.4)));
                options.push((Step::ChooseDie.into(), 0.6));
                options.push((Action::PASS, if hand.passes > 0 { 0.3 } else { 0.01 }));
            }
            Stage::Draw => {
                let left =
                    hand.piles[hand.colour].into_iter().enumerate().filter(|card| card.1 > 0);
                options
                    .extend(left.map(|(card, copies)| (Step::Drawn(card).into(), copies.into())));
            }
            Stage::Roll => options.extend(FACES.map(|face| (Step::Rolled(face).into(), 1.0))),
            Stage::Card(card) => {
                if DECK[card].stones.is_empty() {
                    self.removal_options(options);
                } else {
                    self.shape_options(card, options);
                }
                if hand.named.is_empty() {
                    add_pass(options, Step::Discard.into(), self.size, false);
                }
            }
            stage => {
                let priors = self.stone_priors();
                let legal = hand
                    .board
                    .empty()
                    .cells()
                    .filter(|&cell| hand.board.after(hand.colour as usize, cell).is_some());
                options.extend(
                    legal.map(action_at::<W>).map(|action| (action, priors[usize::from(action.0)])),
                );
                let rest = if stage == Stage::Ordinary { Step::Pass } else { Step::Stop };
                add_pass(options, rest.into(), self.size, hand.passes > 0);
            }
        }
        Coverage::Partial
    }

    fn play(&mut self, action: Action) {
        let (mover, passes) = (self.hand.colour, self.hand.passes);
        self.hand.take(Step::of(action).expect("an option is a step"));
        self.is_conceded |= mover == self.root.colour && self.hand.passes > passes;
        self.is_conceded &= self.hand.passes > 0;
    }

    fn evaluate(&mut self, random: &mut Random, outcome: &mut Outcome) {
        let as_is = self.is_conceded.then(|| area_lead(self.areas_now()));
        let hand = &mut self.hand;
        self.turns.clear();
        hand.passes = 0;
        while hand.passes < 2
            && hand.stage != Stage::Ordinary
            && self.turns.len() < 4 * self.size.area()
        {
            let mover = hand.colour;
            self.turns.extend(hand.improvise(random).cells().map(|cell| (mover, cell)));
        }
        self.areas = if hand.stage == Stage::Ordinary {
            let mut board = FastBoard::<W>::new(&position_of(
                self.size,
                [hand.board.stones[0], hand.board.stones[1]],
            ));
            self.playout.run(&mut board, hand.colour, Recent::default(), &[], random);
            let turns = [hand.colour, !hand.colour].into_iter().cycle().zip(&self.playout.turns);
            self.turns.extend(
                turns
                    .map(|(colour, &cell)| (colour, cell.into()))
                    .filter(|turn| hand.board.all.has(turn.1)),
            );
            board.areas().0
        } else {
            self.areas_now()
        };
        let lead = area_lead(self.areas);
        outcome.set_lead(worse_for(self.root.colour, lead, as_is.unwrap_or(lead)) - self.komi);
        for (turn, &(colour, cell)) in self.turns.iter().enumerate().rev() {
            outcome.note(
                colour.into(),
                action_at::<W>(cell),
                (255 - 200 * turn / self.turns.len()) as u8,
            );
        }
    }

    fn add_ownership(&self, sums: &mut [f32]) {
        add_ownership(self.size, self.areas, sums);
    }
}
