//! The search's board: bitboards, with each chain's liberties kept up to date beside them.
//!
//! It gives up history, superko and suicide. Points are *cells* of its size class. A mispredicted
//! branch costs more than anything else in a playout, so a move that neither joins two chains nor
//! captures runs straight through: every cell without a stone belongs to a dummy chain, which
//! takes the updates meant for a neighbour that is not there.

use super::{Bitboard, ByColour, Colour, Grid, Position, Size};

/// What a cell holds: this, [`EDGE`], or the [`stone`] of a colour.
pub const EMPTY: u8 = 0;
pub const EDGE: u8 = 3;
/// A cell that is on no board. It stands for a pass, for no ko and for the dummy chain.
pub const NOWHERE: usize = 0;

#[inline(always)]
pub const fn stone(colour: Colour) -> u8 {
    colour as u8 + 1
}

#[derive(Clone, Copy)]
pub struct FastBoard<const W: usize> {
    size: Size,
    stones: ByColour<Bitboard<W>>,
    empty: Bitboard<W>,
    content: Grid<u8, W>,
    /// The chain of each stone, named by one of its cells, which indexes the next three.
    chain: Grid<u16, W>,
    liberties: Grid<Bitboard<W>, W>,
    liberty_count: Grid<u16, W>,
    stone_count: Grid<u16, W>,
    /// The stones of a chain form a ring.
    next: Grid<u16, W>,
    /// The empty cells in no order, of which the first `shelved` are set aside, and where each is.
    vacant: Grid<u16, W>,
    vacant_count: usize,
    shelved: usize,
    slot: Grid<u16, W>,
    ko: usize,
    /// The number of stones that the last move captured, and if any, which.
    captured: usize,
    taken: Bitboard<W>,
}

impl<const W: usize> FastBoard<W> {
    pub const STRIDE: usize = Bitboard::<W>::STRIDE;

    /// The position must [fit](Bitboard::fits) this size class.
    pub fn new(position: &Position) -> Self {
        let stones = ByColour::from_fn(|colour| position.stones(colour).resized());
        let empty: Bitboard<W> = position.empty().resized();
        let mut board = Self {
            size: position.size(),
            stones,
            empty,
            content: Grid::filled(EDGE),
            chain: Grid::filled(0),
            liberties: Grid::filled(Bitboard::EMPTY),
            liberty_count: Grid::filled(0),
            stone_count: Grid::filled(0),
            next: Grid::filled(0),
            vacant: Grid::filled(0),
            vacant_count: 0,
            shelved: 0,
            slot: Grid::filled(0),
            ko: NOWHERE,
            captured: 0,
            taken: Bitboard::EMPTY,
        };
        board.liberty_count[NOWHERE] = u16::MAX;
        empty.cells().for_each(|cell| board.vacate(cell));
        for colour in Colour::BOTH {
            for members in stones[colour].components() {
                let chain = members.cells().next().expect("a chain has a stone");
                board.liberties[chain] = members.neighbours() & empty;
                board.liberty_count[chain] = board.liberties[chain].len() as u16;
                board.stone_count[chain] = members.len() as u16;
                for (cell, next) in members.cells().zip(members.cells().skip(1).chain([chain])) {
                    board.content[cell] = stone(colour);
                    (board.chain[cell], board.next[cell]) = (chain as u16, next as u16);
                }
            }
        }
        board
    }

    pub fn position(&self) -> Position {
        let mut position = Position::new(self.size);
        for colour in Colour::BOTH {
            position.fill(self.stones[colour].resized(), Some(colour));
        }
        position
    }

    #[inline(always)]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The four cells beside one that is on the board: below, left, right and above.
    #[inline(always)]
    pub const fn sides(cell: usize) -> [usize; 4] {
        [cell - Self::STRIDE, cell - 1, cell + 1, cell + Self::STRIDE]
    }

    /// The four diagonal cells: lower left, lower right, upper left and upper right.
    #[inline(always)]
    pub const fn corners(cell: usize) -> [usize; 4] {
        let (below, above) = (cell - Self::STRIDE, cell + Self::STRIDE);
        [below - 1, below + 1, above - 1, above + 1]
    }

    #[inline(always)]
    pub fn stones(&self, colour: Colour) -> Bitboard<W> {
        self.stones[colour]
    }

    #[inline(always)]
    pub fn empty(&self) -> Bitboard<W> {
        self.empty
    }

    #[inline(always)]
    pub fn content(&self, cell: usize) -> u8 {
        self.content[cell]
    }

    /// The chain of the stone on `cell`, or else the dummy, which has no end of liberties.
    #[inline(always)]
    pub fn chain(&self, cell: usize) -> usize {
        self.chain[cell].into()
    }

    #[inline(always)]
    pub fn liberties(&self, chain: usize) -> Bitboard<W> {
        self.liberties[chain]
    }

    #[inline(always)]
    pub fn liberty_count(&self, chain: usize) -> usize {
        self.liberty_count[chain].into()
    }

    /// The lowest liberty of a chain that has one.
    #[inline(always)]
    pub fn liberty(&self, chain: usize) -> usize {
        self.liberties[chain].cells().next().unwrap_or(NOWHERE)
    }

    #[inline(always)]
    pub fn stone_count(&self, chain: usize) -> usize {
        self.stone_count[chain].into()
    }

    /// The cells of a chain.
    #[inline(always)]
    pub fn members(&self, chain: usize) -> impl Iterator<Item = usize> {
        let mut cell = chain;
        (0..self.stone_count(chain)).map(move |_| {
            cell = self.next[cell].into();
            cell
        })
    }

    #[inline(always)]
    pub fn member_set(&self, chain: usize) -> Bitboard<W> {
        let mut set = Bitboard::EMPTY;
        self.members(chain).for_each(|cell| set.set(cell));
        set
    }

    /// Where the player to move would retake a ko at once.
    #[inline(always)]
    pub fn ko(&self) -> usize {
        self.ko
    }

    pub fn set_ko(&mut self, cell: usize) {
        self.ko = cell;
    }

    /// How many stones the last move captured.
    #[inline(always)]
    pub fn captured(&self) -> usize {
        self.captured
    }

    /// The stones that the last move captured.
    #[inline(always)]
    pub fn taken(&self) -> Bitboard<W> {
        if self.captured > 0 { self.taken } else { Bitboard::EMPTY }
    }

    /// The empty cells.
    #[inline(always)]
    pub fn vacancies(&self) -> &[u16] {
        &self.vacant.as_slice()[..self.vacant_count]
    }

    /// The empty cells that are not [shelved](Self::shelve).
    #[inline(always)]
    pub fn open_vacancies(&self) -> &[u16] {
        &self.vacancies()[self.shelved..]
    }

    /// Sets an open cell aside, so that a playout need not keep looking at the same eyes.
    #[inline(always)]
    pub fn shelve(&mut self, cell: usize) {
        let (from, other) = (self.slot[cell], self.vacant[self.shelved]);
        self.list(other.into(), from.into());
        self.list(cell, self.shelved);
        self.shelved += 1;
    }

    /// How many of the four cells beside `cell` hold `content`.
    #[inline(always)]
    pub fn count_sides(&self, cell: usize, content: u8) -> usize {
        let [a, b, c, d] = Self::sides(cell);
        let holds = |side: usize| usize::from(self.content[side] == content);
        holds(a) + holds(b) + holds(c) + holds(d)
    }

    /// Whether a stone on an empty cell would have a liberty. Ko is not considered.
    #[inline(always)]
    pub fn breathes(&self, colour: Colour, cell: usize) -> bool {
        let mut breathes = false;
        for side in Self::sides(cell) {
            let (content, in_atari) =
                (self.content[side], self.liberty_count(self.chain(side)) == 1);
            breathes |= (content != EDGE) & (in_atari == (content == stone(!colour)));
        }
        breathes
    }

    /// Whether an empty cell has only stones of `colour` beside it, and too few enemy stones at
    /// its corners to make it a false eye.
    #[inline(always)]
    pub fn is_eye(&self, colour: Colour, cell: usize) -> bool {
        // An edge has the bits of both colours.
        let sides = Self::sides(cell).map(|side| self.content[side]);
        if sides[0] & sides[1] & sides[2] & sides[3] & stone(colour) == 0 {
            return false;
        }
        let corners = Self::corners(cell).map(|corner| self.content[corner]);
        let enemies = corners.iter().filter(|&&content| content == stone(!colour)).count();
        enemies + usize::from(corners.contains(&EDGE)) < 2
    }

    /// The liberties that a stone on an empty cell would have. Of those won by capturing, only
    /// the ones beside the cell itself are included.
    #[inline(always)]
    pub fn liberties_after(&self, colour: Colour, cell: usize) -> Bitboard<W> {
        let mut liberties = Bitboard::EMPTY;
        for side in Self::sides(cell) {
            let (content, chain) = (self.content[side], self.chain(side));
            liberties |= self.liberties[if content == stone(colour) { chain } else { NOWHERE }];
        }
        for side in Self::sides(cell) {
            let content = self.content[side];
            let falls = (content == stone(!colour)) & (self.liberty_count(self.chain(side)) == 1);
            liberties.set_if(side, (content == EMPTY) | falls);
        }
        liberties.clear(cell);
        liberties
    }

    #[inline(always)]
    pub fn pass(&mut self) {
        (self.ko, self.captured) = (NOWHERE, 0);
    }

    /// Plays on an empty cell where the stone [breathes](Self::breathes).
    #[inline(always)]
    pub fn play(&mut self, colour: Colour, cell: usize) {
        debug_assert!(self.content[cell] == EMPTY && self.breathes(colour, cell));
        self.pass();
        self.occupy(cell);
        self.content[cell] = stone(colour);
        self.stones[colour].set(cell);
        self.empty.clear(cell);

        let sides = Self::sides(cell);
        let chains = sides.map(|side| self.chain(side));
        let contents = sides.map(|side| self.content[side]);
        let (mut highest, mut lowest, mut kills) = (0, usize::MAX, false);
        for (chain, content) in chains.into_iter().zip(contents) {
            let had = self.liberties[chain].take(cell);
            self.liberty_count[chain] -= u16::from(had);
            let is_friend = content == stone(colour);
            kills |= !is_friend & (self.liberty_count[chain] == 0);
            highest = highest.max(if is_friend { chain } else { 0 });
            lowest = lowest.min(if is_friend { chain } else { usize::MAX });
        }

        // The stone starts a chain of its own, then enters a friend's if there is one.
        self.liberties[cell] = Bitboard::EMPTY;
        (self.liberty_count[cell], self.stone_count[cell]) = (0, 0);
        self.next[cell] = cell as u16;
        let mut home = if highest == 0 { cell } else { highest };
        self.chain[cell] = home as u16;
        self.next[cell] = self.next[home];
        self.next[home] = cell as u16;
        self.stone_count[home] += 1;
        self.liberty_count[home] += self.liberties[home].add_sides(cell, &self.empty) as u16;

        if lowest < highest {
            for side in sides {
                if self.content[side] == stone(colour) && self.chain(side) != home {
                    home = self.merge(home, self.chain(side));
                }
            }
        }
        if kills {
            self.taken = Bitboard::EMPTY;
            for side in sides {
                if self.content[side] == stone(!colour) && self.liberty_count(self.chain(side)) == 0
                {
                    self.capture(self.chain(side));
                }
            }
            self.stones[!colour] -= self.taken;
            self.empty |= self.taken;
            if self.captured == 1 && self.stone_count[home] == 1 && self.liberty_count[home] == 1 {
                self.ko = self.liberty(home);
            }
        }
    }

    /// Fills empty `cells`, around which there are only stones of `captor`, with more of those, and
    /// gives their chains liberties off the board that nobody can take: a capture in paper Go.
    pub fn entomb(&mut self, captor: Colour, cells: Bitboard<W>) {
        for stone in (cells.neighbours() & self.stones[captor]).cells() {
            let chain = self.chain(stone);
            (1..=6).for_each(|padding| self.liberties[chain].set(padding));
            self.liberty_count[chain] = self.liberties[chain].len() as u16;
        }
        cells.cells().for_each(|cell| self.play(captor, cell));
    }

    /// Joins two chains under the larger one's name, which it returns.
    #[inline(always)]
    fn merge(&mut self, one: usize, other: usize) -> usize {
        let is_larger = self.stone_count[one] >= self.stone_count[other];
        let (large, small) = if is_larger { (one, other) } else { (other, one) };
        let mut cell = small;
        for _ in 0..self.stone_count[small] {
            self.chain[cell] = large as u16;
            cell = self.next[cell].into();
        }
        (self.next[large], self.next[small]) = (self.next[small], self.next[large]);
        self.stone_count[large] += self.stone_count[small];
        self.liberties[large] = self.liberties[large] | self.liberties[small];
        self.liberty_count[large] = self.liberties[large].len() as u16;
        large
    }

    #[inline(always)]
    fn capture(&mut self, chain: usize) {
        let mut cell = chain;
        self.captured += self.stone_count(chain);
        for _ in 0..self.stone_count(chain) {
            self.chain[cell] = NOWHERE as u16;
            self.vacate(cell);
            self.taken.set(cell);
            for side in Self::sides(cell) {
                // The captured chain may gain liberties too: nobody will read them.
                let other = self.chain(side);
                let is_new = (other != NOWHERE) & !self.liberties[other].has(cell);
                self.liberties[other].set_if(cell, is_new);
                self.liberty_count[other] += u16::from(is_new);
            }
            cell = self.next[cell].into();
        }
    }

    #[inline(always)]
    fn list(&mut self, cell: usize, slot: usize) {
        (self.vacant[slot], self.slot[cell]) = (cell as u16, slot as u16);
    }

    #[inline(always)]
    fn vacate(&mut self, cell: usize) {
        self.content[cell] = EMPTY;
        self.list(cell, self.vacant_count);
        self.vacant_count += 1;
    }

    #[inline(always)]
    fn occupy(&mut self, cell: usize) {
        let mut slot = usize::from(self.slot[cell]);
        if slot < self.shelved {
            self.shelved -= 1;
            self.list(self.vacant[self.shelved].into(), slot);
            slot = self.shelved;
            self.list(cell, slot);
        }
        self.vacant_count -= 1;
        self.list(self.vacant[self.vacant_count].into(), slot);
    }

    /// Each colour's stones and the empty cells that only it reaches.
    #[inline(always)]
    pub fn areas(&self) -> ByColour<Bitboard<W>> {
        let [black, white] = self.stones.0;
        let by_black = (black.neighbours() & self.empty).flood(self.empty);
        let by_white = (white.neighbours() & self.empty).flood(self.empty);
        ByColour([black | (by_black - by_white), white | (by_white - by_black)])
    }
}
