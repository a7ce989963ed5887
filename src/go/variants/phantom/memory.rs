//! All that one player of Phantom Go knows, built from the referee's news alone, and the boards
//! that agree with it.

use super::News;
use crate::board::{Bitboard, Colour, Points, Position, Size};
use crate::go::variants::common::smothered;
use crate::random::Random;

/// The sets are [`Points`] for the referee, and of the board's own class in a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Memory<const W: usize> {
    pub own: Bitboard<W>,
    /// Enemy stones that are certain.
    pub found: Bitboard<W>,
    /// Points that probably hold enemy stones: refused without a reason, or found before a
    /// capture that was not shown.
    pub suspected: Bitboard<W>,
    /// Points known to be empty, until the enemy moves again.
    pub vacant: Bitboard<W>,
    /// Points refused in this turn.
    pub refused: Bitboard<W>,
    /// How many stones the enemy has on the board.
    pub enemies: usize,
    /// Whether the enemy's last stone was called as an atari on us.
    pub in_atari: bool,
}

impl Memory<{ crate::board::LARGE }> {
    /// A player shown their own stones of a position. Nobody says how many the enemy has, so
    /// they guess as many.
    pub fn of(position: &Position, colour: Colour) -> Self {
        let own = position.stones(colour);
        Self { own, enemies: own.len(), ..Self::default() }
    }

    /// Takes in the news of a try, which was our own if `mine`. We play `colour`.
    pub fn learn(&mut self, size: Size, colour: Colour, mine: bool, news: News) {
        let around = |points: Points| (points.neighbours() & size.all()) - points;
        match news {
            News::Refused(Some((point, reason))) => {
                let tried = Points::single(point);
                self.refused |= tried;
                match reason {
                    "occupied" => self.found |= tried,
                    "suicide" => self.found |= around(tried.flood(self.own | tried)),
                    "illegal" => self.suspected |= tried - self.vacant,
                    _ => {}
                }
                if matches!(reason, "suicide" | "ko") {
                    self.vacant |= tried;
                }
            }
            News::Played { point: Some(point), taken, captured, .. } if mine => {
                self.own.insert(point);
                self.vacant |= captured;
                self.enemies = self.enemies.saturating_sub(taken);
                if taken > captured.len() {
                    // A found chain is safe only if it cannot be joined to a point beside ours.
                    let reach = around(Points::single(point)) - self.own;
                    let doubtful =
                        self.found & reach.flood((size.all() - self.own - self.vacant) | reach);
                    self.found -= doubtful;
                    self.suspected |= doubtful - reach.flood(doubtful | reach);
                }
                self.in_atari = false;
            }
            News::Played { captured, atari, .. } => {
                self.own -= captured;
                self.found |= around(captured);
                (self.vacant, self.in_atari) = (captured, atari[colour]);
                self.enemies += 1;
            }
            News::Pass | News::Refused(None) => {}
        }
        if !matches!(news, News::Refused(_)) {
            self.refused = Points::EMPTY;
        }
        self.vacant -= self.own;
        self.found -= self.own | self.vacant;
        self.suspected -= self.own | self.vacant | self.found;
        self.enemies = self.enemies.max(self.found.len());
    }

    /// The same memory in a smaller class, which the board must fit.
    pub fn narrowed<const W: usize>(&self) -> Memory<W> {
        let narrow = |points: Points| points.iter().collect();
        Memory {
            own: narrow(self.own),
            found: narrow(self.found),
            suspected: narrow(self.suspected),
            vacant: narrow(self.vacant),
            refused: narrow(self.refused),
            enemies: self.enemies,
            in_atari: self.in_atari,
        }
    }
}

impl<const W: usize> Memory<W> {
    /// Enemy stones for the board `all`, drawn at random: the right number if they fit, every one
    /// that was found, none on a point known to be empty, and no chain of either side smothered.
    pub fn imagine(&self, all: Bitboard<W>, random: &mut Random) -> Bitboard<W> {
        let mut enemy = self.found;
        let mut open = all - self.own - self.found - self.vacant;
        let mut left = self.enemies.saturating_sub(enemy.len());
        let mut scatter = |among: Bitboard<W>, mut most: usize, enemy: &mut Bitboard<W>| {
            let mut cells: smallvec::SmallVec<[u16; 128]> =
                (among & open).cells().map(|cell| cell as u16).collect();
            while left > 0 && most > 0 && !cells.is_empty() {
                let stone =
                    Bitboard::single_cell(cells.swap_remove(random.below(cells.len())).into());
                open -= stone;
                let (with, beside) = (*enemy | stone, stone.neighbours());
                let empty = all - self.own - with;
                let fits = (beside.meets(empty) || smothered(stone.flood(with), empty).is_empty())
                    && (!beside.meets(self.own) || smothered(self.own, empty).is_empty());
                if fits {
                    (*enemy, left, most) = (with, left - 1, most - 1);
                }
            }
        };
        scatter(self.suspected & self.refused, usize::MAX, &mut enemy);
        scatter(self.suspected, usize::MAX, &mut enemy);
        if self.in_atari {
            let empty = all - self.own - enemy;
            let liberties = self.own.components().map(|chain| chain.neighbours() & empty);
            if let Some(fewest) = liberties.min_by_key(Bitboard::len) {
                scatter(fewest, fewest.len().saturating_sub(1), &mut enemy);
            }
        }
        scatter(all, usize::MAX, &mut enemy);
        enemy
    }
}
