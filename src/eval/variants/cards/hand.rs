//! A game of cards and dice on plain bitboards, and the quick way that playouts play it.

use crate::board::{Bitboard, ByColour, Colour};
use crate::eval::variants::light::Light;
use crate::go::variants::cardie::BLANK;
use crate::go::variants::cards::FACES;
use crate::go::variants::cards::{DECK, Pile, REMOVALS, Step};
use crate::go::variants::common::smothered;
use crate::go::variants::multi_player::Stones;
use crate::random::Random;
use std::sync::Arc;

/// The placements that a playout compares, anywhere and on its target.
const LOOKS: usize = 5;

/// The referee's phase, without its lists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Choose,
    Draw,
    Roll,
    Card(usize),
    Stones { left: u8, any_placed: bool },
    Ordinary,
}

#[derive(Clone)]
pub struct Hand<const W: usize> {
    /// Every placement of each card.
    pub placements: Arc<[Vec<Bitboard<W>>; DECK.len()]>,
    pub has_die: bool,
    pub board: Light<W>,
    pub colour: Colour,
    pub stage: Stage,
    /// The stones of the card that have been named.
    pub named: Bitboard<W>,
    pub piles: ByColour<Pile>,
    pub passes: u32,
}

impl<const W: usize> Hand<W> {
    pub fn has_cards(&self) -> bool {
        self.piles[self.colour].iter().any(|&copies| copies > 0)
    }

    pub fn enemies(&self) -> Bitboard<W> {
        self.board.stones[!self.colour as usize]
    }

    fn end_turn(&mut self, passed: bool) {
        self.passes = if passed { self.passes + 1 } else { 0 };
        (self.colour, self.named) = (!self.colour, Bitboard::EMPTY);
        self.stage = match (self.has_die, self.has_cards()) {
            (true, _) => Stage::Choose,
            (false, true) => Stage::Draw,
            (false, false) => Stage::Ordinary,
        };
    }

    /// The board after `shape` goes down on empty points, unless that is suicide.
    pub fn after(&self, shape: Bitboard<W>) -> Option<Stones<W>> {
        let (mut stones, own, enemies) = (self.board.stones, self.colour as usize, self.enemies());
        let empty = self.board.empty() - shape;
        let taken = smothered((shape.neighbours() & enemies).flood(enemies), empty);
        (stones[own], stones[1 - own]) = (stones[own] | shape, enemies - taken);
        smothered(shape.flood(stones[own]), empty | taken).is_empty().then_some(stones)
    }

    /// What a placement does at once: above 0 it is better than a discard.
    pub fn merit(&self, shape: Bitboard<W>, after: &Stones<W>) -> i32 {
        let (own, was) = (after[self.colour as usize], self.board.stones[self.colour as usize]);
        let empty = self.board.all - after[0] - after[1];
        let captures = (self.enemies() - after[!self.colour as usize]).len() as i32;
        let safety =
            shape.flood(own).components().map(|chain| match (chain.neighbours() & empty).len() {
                1 => -2 * chain.len() as i32,
                2 => -1,
                _ => 0,
            });
        let eyes = shape.cells().filter(|&cell| self.board.is_eye(was, was, cell)).count() as i32;
        let contact = (shape & self.enemies().neighbours()).len() as i32;
        2 + 3 * captures + contact + safety.sum::<i32>() - 8 * eyes
    }

    /// Takes a step that is legal here.
    pub fn take(&mut self, step: Step) {
        match (self.stage, step) {
            (_, Step::Pass) => self.end_turn(true),
            (_, Step::Discard | Step::Rolled(BLANK)) => self.end_turn(false),
            (_, Step::ChooseCard) => self.stage = Stage::Draw,
            (_, Step::ChooseDie) => self.stage = Stage::Roll,
            (_, Step::Rolled(left)) => self.stage = Stage::Stones { left, any_placed: false },
            (_, Step::Drawn(card)) => {
                self.piles[self.colour][card] -= 1;
                self.stage = Stage::Card(card);
            }
            (stage, Step::Stop) => {
                self.end_turn(matches!(stage, Stage::Stones { any_placed: false, .. }))
            }
            (_, Step::Remove(point)) => {
                self.named.insert(point);
                if self.named.len() == REMOVALS || self.named == self.enemies() {
                    self.board
                        .show(self.board.stones.map(|stones| stones - self.named), self.named);
                    self.end_turn(false);
                }
            }
            (stage, Step::Stone(point)) => {
                self.named.insert(point);
                if !matches!(stage, Stage::Card(card) if self.named.len() < DECK[card].stones.len())
                {
                    self.board.show(self.after(self.named).expect("the step is legal"), self.named);
                    self.count_stone();
                }
            }
        }
    }

    /// Moves on from stones that have gone down.
    fn count_stone(&mut self) {
        self.named = Bitboard::EMPTY;
        match self.stage {
            Stage::Stones { left: left @ 2.., .. } => {
                self.stage = Stage::Stones { left: left - 1, any_placed: true }
            }
            _ => self.end_turn(false),
        }
    }

    /// Takes one step, or finishes a card, as a playout does. Gives the stones that it placed.
    pub fn improvise(&mut self, random: &mut Random) -> Bitboard<W> {
        let step = match self.stage {
            Stage::Choose
                if self.has_cards()
                    && random.below(5) == 0
                    && 3 * self.board.empty().len() > self.board.all.len() =>
            {
                Step::ChooseCard
            }
            Stage::Choose => Step::ChooseDie,
            Stage::Roll => Step::Rolled(FACES.start() + random.below(FACES.len()) as u8),
            Stage::Draw => Step::Drawn(
                random.weighted(self.piles[self.colour].iter().map(|&left| left.into())),
            ),
            Stage::Card(card) if DECK[card].stones.is_empty() => {
                let rest = self.enemies() - self.named;
                let pressing = rest & self.board.stones[self.colour as usize].neighbours();
                let among = if pressing.is_empty() { rest } else { pressing };
                among.iter().nth(random.below(among.len())).map_or(Step::Discard, Step::Remove)
            }
            Stage::Card(card) => {
                let chosen = self.choose_placement(card, random);
                chosen.inspect(|&(shape, after)| self.board.show(after, shape));
                self.end_turn(false);
                return chosen.map_or(Bitboard::EMPTY, |chosen| chosen.0);
            }
            stage => match self.board.play(self.colour as usize, random) {
                Some(cell) => {
                    self.count_stone();
                    return Bitboard::single_cell(cell);
                }
                None if stage == Stage::Ordinary => Step::Pass,
                None => Step::Stop,
            },
        };
        self.take(step);
        Bitboard::EMPTY
    }

    /// The best of a few placements at random, and of a few that fill a weak chain's liberties.
    fn choose_placement(
        &self,
        card: usize,
        random: &mut Random,
    ) -> Option<(Bitboard<W>, Stones<W>)> {
        let (empty, all) = (self.board.empty(), &self.placements[card]);
        let near = (self.board.last.dilate() & self.enemies()).flood(self.enemies());
        let target =
            near.components().map(|chain| chain.neighbours() & empty).min_by_key(Bitboard::len);
        let target = target.filter(|liberties| liberties.len() <= DECK[card].stones.len());
        let mut best = (if self.named.is_empty() { 0 } else { i32::MIN }, None);
        for needed in
            [Some(self.named), target.map(|target| target | self.named)].into_iter().flatten()
        {
            // A prime stride visits each placement once, and none straight after its neighbour.
            let start = random.below(all.len());
            let shapes = (0..all.len()).map(|step| all[(start + step * 7919) % all.len()]);
            let shapes = shapes.filter(|shape| shape.is_within(empty) && needed.is_within(*shape));
            for (shape, after) in
                shapes.filter_map(|shape| Some((shape, self.after(shape)?))).take(LOOKS)
            {
                let merit = self.merit(shape, &after);
                if merit > best.0 {
                    best = (merit, Some((shape, after)));
                }
            }
        }
        best.1
    }
}
